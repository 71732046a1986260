"""How far a fleet goes in eight hours, and what that burns."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from campaign.rules.sea import house
from campaign.rules.sea.chart import KM_TO_A_HEX, Depth
from campaign.rules.sea.stores import FUEL, Hull, kilograms
from combat.rules.surface.craft import figures_of, halved, has_engine
from combat.rules.surface.helm import tow_halvings
from combat.rules.surface.options import Options
from shipyard.rules.vessels.vessel import ZERO, Kind, Vessel

HOURS_TO_A_TURN, TURNS_TO_A_WEEK = 8, 21
ARTICLE_HEXES = 3
"""For each centimetre of combat move."""

_LARGE_SCALE = Options(large_scale=True)

Crewed = Sequence[tuple[Vessel, Hull]]


def is_fixed(sheet: Vessel) -> bool:
    """A fort, or an aircraft: the article gives campaign moves only to watercraft and long-endurance flyers."""
    return sheet.kind is Kind.AIRCRAFT or not (sheet.speed or sheet.draft or sheet.kind.flies)


def depth_needed(sheets: Iterable[Vessel]) -> Depth:
    draft = max((sheet.draft for sheet in sheets if not sheet.kind.flies and not is_fixed(sheet)), default=None)
    return Depth.LAND if draft is None else Depth.SEA if draft > house.SHOAL_DEPTH else Depth.SHOAL


def hexes_a_turn(speed: int | Fraction, *, article: bool) -> Fraction:
    """Of a speed in km/h."""
    if article:
        return Fraction(ARTICLE_HEXES * _LARGE_SCALE.move(ceil(speed)), _LARGE_SCALE.cm)
    return Fraction(speed) * HOURS_TO_A_TURN / KM_TO_A_HEX


def burn(sheet: Vessel) -> Fraction:
    """Kilograms of fuel in a turn under way."""
    burns = sheet.endurance and has_engine(sheet)
    return Fraction(kilograms(sheet.fuel) * HOURS_TO_A_TURN, sheet.endurance) if burns else Fraction(0)


def best_speed(sheet: Vessel, hull: Hull) -> int:
    """As a battle would have it, given fuel. House: a hungry crew makes half."""
    return halved(figures_of(sheet, hull.condition).speed, bool(hull.hungry))


class Pace(NamedTuple):
    speed: Fraction
    """In km/h."""
    rate: Fraction
    """Hexes a turn."""
    movers: Crewed
    """Those under their own power. The rest are towed."""
    why_not: str | None = None

    def fuel(self, sheet: Vessel, hexes: int) -> int:
        """A vessel burns by the hour, however slow its company."""
        return ceil(burn(sheet) * hexes / self.rate)

    def towed(self, ships: Iterable[str]) -> tuple[str, ...]:
        moving = {hull.name for _, hull in self.movers}
        return tuple(name for name in ships if name not in moving)

    def endurance(self) -> int | None:
        """The hexes until the first vessel is dry. None if none burns fuel."""
        burning = ((burn(sheet), hull.stores.get(FUEL, 0)) for sheet, hull in self.movers)
        return min((floor(fuel * self.rate / each) for each, fuel in burning if each), default=None)

    def hexes(self, spent: int) -> int:
        """In the turn after so many, with the fractions of those carried over."""
        due, left = floor(self.rate * (spent + 1)) - floor(self.rate * spent), self.endurance()
        return due if left is None else min(due, left)


def pace(ships: Crewed, *, article: bool, replenishing: bool = False) -> Pace:
    """The slowest sets it. The heaviest of those that can move tows all that cannot."""
    if fixed := next((hull.name for sheet, hull in ships if is_fixed(sheet)), None):
        return Pace(Fraction(0), Fraction(0), (), f"{fixed} stays at its base. Split it off first.")
    speeds = {hull.name: best_speed(sheet, hull) for sheet, hull in ships}
    movers = [(sheet, hull) for sheet, hull in ships if speeds[hull.name]]
    why_not = "No vessel of it can move. Another fleet can join it and tow it."
    while movers:
        tug, towing = max(movers, key=lambda ship: ship[0].tonnes)
        towed = sum((sheet.tonnes for sheet, _ in ships), ZERO) - sum(sheet.tonnes for sheet, _ in movers)
        tows = halved(speeds[towing.name], tow_halvings(tug.tonnes, towed)) if towed else speeds[towing.name]
        speed = Fraction(min(tows, *(speeds[hull.name] for _, hull in movers)), 2 if replenishing else 1)
        found = Pace(speed, hexes_a_turn(speed, article=article), movers)
        movers = [(sheet, hull) for sheet, hull in movers if found.fuel(sheet, 1) <= hull.stores.get(FUEL, 0)]
        if len(movers) == len(found.movers):
            return found
        why_not = "It is out of fuel. Another fleet can bring it some, or tow it."
    return Pace(Fraction(0), Fraction(0), (), why_not)
