"""Undoes what forums, mail programs and word processors do to text."""

import html
import re
import unicodedata

from shipyard.rules.exchange.reading import Unreadable

_LINE_BREAK = re.compile(r"(?:<br ?/?>)?(?:\r\n?|[\n\x0b\x0c\x85\u2028\u2029])|<br ?/?>", re.IGNORECASE)
_TAGS = "code|pre|tt|quote|blockquote|font|size|color|b|i|u|em|strong|span|div|p|center|spoiler|table|tr|td|nowiki"
_MARKUP = re.compile(
    rf"\[/?(?:{_TAGS})(?:[ =][^\[\]\n]{{0,200}})?\]|</?(?:{_TAGS})(?: [^<>\n]{{0,200}})?>"
    r"|\x1b\[[\d;]{0,20}m|[*`\ufeff\u00ad\u200b-\u200f\u2060]",
    re.IGNORECASE,
)
_QUOTING = re.compile(r"^(?: {0,3}>)+ ?", re.MULTILINE)
_FENCE = re.compile(r"\A(\s*)(?:```\w*|\[code\b[^\]\n]{0,40}\])|(?:```|\[/code\])\Z", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
# What a hard space between thousands becomes in the wrong encoding. The figure would be read only as far as that.
_GARBLED = re.compile(r"\d(?:[\u00c0-\u00ff\ufffd]|\u00c2 |\u00e2\u20ac.{1,2})\d{3}\b")
_LOOK_ALIKES = (
    (re.compile("[\u2010-\u2015\u2212]"), "-"),
    (re.compile("[“”„]"), '"'),
    (re.compile("[‘’]"), "'"),
    (re.compile("×"), "x"),
    (re.compile(r"\|"), " "),
    (_CONTROL, " "),
)


def plain(text: str) -> str:
    """The same lines, with one kind of space, hyphen and quotation mark, and no markup."""
    text = html.unescape(_MARKUP.sub("", _LINE_BREAK.sub("\n", text)))
    text = _QUOTING.sub("", unicodedata.normalize("NFKC", text))
    for look_alike, meant in _LOOK_ALIKES:
        text = look_alike.sub(meant, text)
    if not text.isascii() and (found := _GARBLED.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable(line, f"The number at “{found[0]}” is garbled. Type it again, or save the file as UTF-8.")
    return text


def unfenced(text: str) -> str:
    """Without a forum's code tags around the whole of it."""
    return _FENCE.sub(r"\1", text.rstrip())


def one_line(text: str, most: int = 80) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())[:most].strip()
