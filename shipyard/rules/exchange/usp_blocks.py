"""Cuts a post into blocks, one for each USP, and finds what each ship is called and how many there are."""

import re

from msgspec import Struct

from shipyard.rules.exchange.numbers import IN_WORDS, whole_number
from shipyard.rules.exchange.reading import check_count
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.exchange.usp_string import USP, Usp, refuse_misshapen, traveller_5_remark, usp_of

MOST_LINES = 30
"""Of a block, above and below its USP."""
WIDEST = 1_000

_FILLER = re.compile(r"[\W_]*(?:(?:usp|code|quote)\W*)?", re.IGNORECASE)
_HEADER = re.compile(r"\s*([A-Za-z][A-Za-z ]{0,20}?)\s*[:=](.*)")
_NAMING = ("class", "ship", "name")
_TANKS = re.compile(r"\bwith(?:out)? .{0,20}\btanks\b[^.]{0,20}$|\btanks\b.{0,80}\($", re.IGNORECASE)
_COUNT = rf"(?:^\W*(?P<digits>\d{{1,5}})(?: ?x)? +|\b(?P<words>{IN_WORDS}) +)(?!(?i:[dk]?tons?|dt|t)\b)"
_CAPITAL = r"[^\W\d_a-zß-ÿ]"
"""Or a letter of some other alphabet."""
_WORD = rf"\b{_CAPITAL}[\w'-]{{0,40}}"
_CLASS = re.compile(
    rf"(?:{_COUNT})?(?:\b(?:The|My|Our|An?) )?(?P<name>(?:{_WORD} ){{0,3}}?{_WORD})"
    r"[- ](?i:class)\b(?P<role>[A-Za-z -]{0,40}(?=\W*$))?"
)
_TIMES = re.compile(r"^\W*(\d{1,5}) ?x +|\(?\bx ?(\d{1,5})\)?\W*$|\((\d{1,5}) (?:ships|built)\)\W*$")
_TITLE = re.compile(rf"(?:{_CAPITAL}|\d)[\w'./&-]*(?: (?:[\w'./&-]+ ){{0,4}}(?:{_CAPITAL}|[\d(])[\w'./)-]*)?")
_HULL_NUMBER = re.compile(r"^[A-Z]{1,4}-[A-Z]?\d[\d-]*(?: |$)")


class Block(Struct, kw_only=True):
    usp: Usp
    found: re.Match[str]
    line: int
    before: str
    """What stands to the left of the USP."""
    below: list[tuple[int, str]]
    """The rest of its line and the lines under it, each with its number. Blank ones are left out."""
    headers: dict[str, str] = {}
    name: str = ""
    role: str = ""
    count: int = 1
    variant: "Block | None" = None
    """The same ship, printed again with its drop tanks on or off."""


def blocks_in(text: str) -> tuple[list[Block], list[str]]:
    """The blocks, and remarks on what was passed over."""
    blocks: list[Block] = []
    skipped = []
    loose: list[tuple[int, str]] = []
    last: Block | None = None
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        end = 0
        for found in USP.finditer(line):
            before = line[end : found.start()]
            if end:
                loose = [(number, before)]
            block = Block(usp=usp_of(found, number), found=found, line=number, before=before[-WIDEST:], below=[])
            above = [each for each in loose[1 if last else 0 :][-MOST_LINES:] if not _FILLER.fullmatch(each[1])]
            lead_in = before.strip() or (above[-1][1].strip() if above else "")
            if last and _same_ship(blocks[-1].usp, block.usp) and _TANKS.search(lead_in[-WIDEST:]):
                blocks[-1].variant = block
                last.below = _below([*loose, (number, before)], number + 1)
            else:
                first_line = _read_head(block, above)
                if last:
                    last.below = _below(loose, first_line if not end else number + 1)
                blocks.append(block)
                check_count(len(blocks))
            last, end = block, found.end()
        if end:
            loose = [(number, line[end : end + WIDEST])]
        else:
            if "-" in line:
                refuse_misshapen(line, number)
                if remark := traveller_5_remark(line):
                    skipped.append(f"line {number}: {remark}")
            loose.append((number, line[:WIDEST]))
    if last:
        last.below = _below(loose, loose[-1][0] + 1)
    return blocks, skipped


def _below(lines: list[tuple[int, str]], next_block: int) -> list[tuple[int, str]]:
    return [(number, line[:WIDEST]) for number, line in lines[:MOST_LINES] if number < next_block]


def _same_ship(one: Usp, other: Usp) -> bool:
    """Drop tanks change the size and the drives, and nothing else."""
    return one.characters[1] == other.characters[1] and one.characters[7:] == other.characters[7:]


def _read_head(block: Block, above: list[tuple[int, str]]) -> int:
    """Fills in what the lines above say, and gives the number of the first that is this block's."""
    first_line, headers, taken = block.line, {}, 0
    for depth, (number, line) in enumerate(reversed(above), 1):
        header = _HEADER.match(line)
        if not header or header[1].lower() in headers:
            break
        headers[header[1].lower()] = header[2].strip()
        if header[1].lower() in _NAMING:
            first_line, block.headers, taken = number, dict(headers), depth
    block.role = one_line(block.headers.get("type", ""))
    block.name = one_line(block.headers.get("class") or _name_beside(block))
    titled = one_line(block.headers.get("ship") or block.headers.get("name", ""))
    if not block.name and not _read_class(block, titled):
        block.name = titled
    if len(above) > taken and _read_heading(block, one_line(above[-taken - 1][1], WIDEST)):
        return above[-taken - 1][0]
    return first_line


def _name_beside(block: Block) -> str:
    text = re.sub(r"(?i)\busp\W*$", "", one_line(block.before, WIDEST)).strip(' :=,;(-"{')
    if not text:
        return ""
    if _read_class(block, text):
        return block.name
    text = _read_times(block, text)
    if numbered := _HULL_NUMBER.match(text):
        return text[numbered.end() :]
    if text.upper().startswith(f"{block.usp.type_code}-"):
        return text[len(block.usp.type_code) + 1 :]
    return text if _TITLE.fullmatch(text) and not text.rstrip(".)").isdecimal() else ""


def _read_class(block: Block, text: str) -> bool:
    """Such as "Four Garter class tenders"."""
    if "class" not in text.lower() or not (found := _CLASS.search(text[-200:])):
        return False
    if count := found["digits"] or found["words"]:
        block.count = whole_number(count)
    _read_times(block, text)
    block.name = block.name or one_line(found["name"])
    role = (found["role"] or "").strip(" -")
    block.role = block.role or (role[:1].upper() + role[1:] if len(role.split()) <= 3 else "")
    return True


def _read_times(block: Block, text: str) -> str:
    """Takes a "4 x" or an "x4" off the text."""
    if found := _TIMES.search(text):
        block.count = int(found[1] or found[2] or found[3])
        return (text[: found.start()] + text[found.end() :]).strip()
    return text


def _read_heading(block: Block, text: str) -> bool:
    """A sentence that does not name this ship is the end of something else."""
    if "=" in text or (text.endswith(".") and not (block.name and block.name.lower() in text.lower())):
        return False
    if _read_class(block, text):
        return True
    title = _read_times(block, text)
    if not block.name and _TITLE.fullmatch(title.rstrip(" :")) and not re.search(r"\d|(?i:batt|lasers)", title):
        block.name = one_line(title.rstrip(" :"))
        return True
    return title != text and ":" not in title.rstrip(" :")
