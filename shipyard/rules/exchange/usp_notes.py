"""What the notes under a USP can add: craft, drop tanks, backups and the kinds of weapon."""

import re
from decimal import Decimal

from shipyard.rules.design import MOST_ROWS, ZERO, Backup, Batteries, Craft, LaunchTubes, Part
from shipyard.rules.exchange.numbers import NUMBER, nearest, readings, whole_number
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.weapons import Weapon

_LIST = re.compile(r"\s*(craft|backups?|other batteries|notes?)\s*:(.*)", re.IGNORECASE)
_CRAFT = re.compile(
    rf"(?<![\d.])(\d{{1,6}})(?: ?x)? +({NUMBER})[ -]?(?:t|tons?) +([^,;(]{{1,80}})(?:\(([^)]{{0,80}})\))?",
    re.IGNORECASE,
)
_WEAPONS = {weapon.singular: weapon for weapon in Weapon}
_OTHER = re.compile(rf"(\d{{1,5}}) x ({'|'.join(_WEAPONS)}) (\d\d?)(?: \((\d{{1,5}}) bearing\))?")
_TANKS = re.compile(
    rf"(?:drop|l-hyd)\s+tanks?\b[^.\d]{{0,40}}?({NUMBER})[\s-]*d?tons"
    rf"|(?<![\d.,])({NUMBER})[\s-]*d?tons?\s+(?:of\s+|in\s+)?(?:l-hyd\s+)?drop\s+tank",
    re.IGNORECASE,
)
_KINDS = {
    Weapon.BEAM_LASER: re.compile(r"\b(?:(?P<beam_laser>beam)|(?P<pulse_laser>pulse))[\s-]*laser"),
    Weapon.PLASMA: re.compile(r"\b(?:(?P<plasma>plasma)|(?P<fusion>fusion))[\s-]*(?:gun|turret|bay|batter|weapon)"),
}
_WATCHES = re.compile(r"(?<!no )frozen watch(?: \(x(\d\d?)\))?")
_BACKUPS = {
    Part.BRIDGE: r"bridge",
    Part.MANEUVER: r"([1-6])g maneuver",
    Part.JUMP: r"jump ([1-6])",
    Part.POWER_PLANT: r"factor ([1-9]\d?) power plant",
    Part.NUCLEAR_DAMPER: r"factor ([1-9]) nuclear damper",
    Part.MESON_SCREEN: r"factor ([1-9]) meson screen",
    Part.BLACK_GLOBE: r"factor ([1-9]) black globe",
    Part.COMPUTER: r"(?:model/\w+ )?computer",
}


class Notes:
    def __init__(self, lines: list[str]) -> None:
        self.lines: list[str] = []
        """All but the lists, in which a name could pass for a figure."""
        self._lists: dict[str, str] = {}
        self.remark = ""
        for index, line in enumerate(lines):
            listed = _LIST.match(line) if index else None
            if listed and not listed[1].lower().startswith("note"):
                key = listed[1].lower().removesuffix("s")
                self._lists[key] = f"{self._lists.get(key, '')}, {listed[2]}"
                continue
            self.lines.append(line)
            if listed or (self.remark and not self.remark.endswith(".")):
                self.remark = one_line(f"{self.remark} {listed[2] if listed else line}", 2_000)
        self._text = "\n".join(self.lines).lower()

    def mention(self, words: str) -> bool:
        return words in self._text and f"no {words}" not in self._text and f"no fuel {words}" not in self._text

    def kind(self, column: Weapon) -> Weapon | None:
        """Which of the two weapons that share a column is meant, if the notes say."""
        found = _KINDS[column].search(self._text) if column in _KINDS else None
        return Weapon(found.lastgroup) if found and found.lastgroup else None

    def drop_tanks(self, tons: int) -> Decimal:
        found = _TANKS.search(self._text) if "tank" in self._text else None
        return nearest(found[1] or found[2], tons // 3) if found else ZERO

    def frozen_watches(self) -> int:
        found = _WATCHES.search(self._text)
        return int(found[1] or 1) if found else 0

    def other_batteries(self) -> list[Batteries]:
        return [
            Batteries(weapon=_WEAPONS[name], factor=int(factor), count=int(count), bearing=int(bearing or count))
            for count, name, factor, bearing in _OTHER.findall(self._lists.get("other batterie", ""))
        ]

    def backups(self) -> tuple[Backup, ...]:
        if not (text := self._lists.get("backup", "").lower()):
            return ()
        matches = ((part, re.search(rf"([1-9]\d?) x {words}", text)) for part, words in _BACKUPS.items())
        return tuple(
            Backup(part=part, count=int(found[1]), rating=int(found[2]) if found.lastindex == 2 else None)
            for part, found in matches
            if found
        )

    def hangars(self) -> tuple[tuple[Craft, ...], tuple[LaunchTubes, ...]]:
        craft, tubes = [], []
        for count, tons, name, more in _CRAFT.findall(self._lists.get("craft", "")):
            if "launch tube" in name.lower():
                tubes.append(LaunchTubes(count=int(count), craft_tons=readings(tons)[0]))
                continue
            crew, price = re.search(r"crew (\d{1,5})", more), re.search(rf"MCr ?({NUMBER})", more)
            craft.append(
                Craft(
                    name=one_line(name).rstrip(".") or "Craft",
                    count=int(count),
                    tons=readings(tons)[0],
                    crew=whole_number(crew[1]) if crew else 0,
                    price=readings(price[1])[0] if price else ZERO,
                    vehicle="vehicle" in more,
                )
            )
        return tuple(craft[:MOST_ROWS]), tuple(tubes[:MOST_ROWS])
