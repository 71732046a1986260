"""A subsector from a seed, by the throws of Classic Traveller's world creation."""

from hashlib import sha256

from campaign.rules.sectors import places
from campaign.rules.sectors.star_map import Sector
from campaign.rules.sectors.worlds import World, Zone
from shipyard.rules.digits import digit
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex

STARPORTS = "AAABBCCDEEX"
"""By a throw of 2 to 12."""
BASES = {"N": {"A": 8, "B": 8}, "S": {"A": 10, "B": 9, "C": 8, "D": 7}}
"""The throw for a naval and a scout base, by starport."""
MOST_FOR_GAS_GIANT = 9
LONGEST_LANE = 4

# What each part of the profile adds to the throw for tech level.
TECH_OF_STARPORT = {"A": 6, "B": 4, "C": 2, "X": -4}
TECH_OF_SIZE = {0: 2, 1: 2, 2: 1, 3: 1, 4: 1}
TECH_OF_ATMOSPHERE = dict.fromkeys((0, 1, 2, 3, 10, 11, 12, 13, 14), 1)
TECH_OF_HYDROGRAPHICS = {9: 1, 10: 2}
TECH_OF_POPULATION = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 9: 2, 10: 4}
TECH_OF_GOVERNMENT = {0: 1, 5: 1, 13: -2}

# Six by six, for two dice read apart.
_OPENINGS = (
    ("Al", "Ar", "Bel", "Bran", "Cal", "Cor"),
    ("Dar", "Dun", "El", "Esk", "Fal", "Gar"),
    ("Hal", "Ish", "Jor", "Kar", "Kel", "Lor"),
    ("Mar", "Mir", "Nor", "Ol", "Or", "Pel"),
    ("Quar", "Ral", "Sar", "Sel", "Tal", "Tor"),
    ("Ul", "Var", "Ves", "Wen", "Yar", "Zan"),
)
_ENDINGS = (
    ("a", "ad", "ak", "an", "ar", "ath"),
    ("bek", "da", "den", "dor", "el", "en"),
    ("esh", "eth", "gan", "ia", "ik", "il"),
    ("in", "is", "kai", "lan", "mar", "mir"),
    ("na", "nes", "o", "on", "or", "os"),
    ("ra", "rin", "sha", "ta", "us", "vik"),
)
_LINKS = ("", "", "", "a", "e", "i")


class _Throws:
    """The dice of one hex, so that no world depends on another."""

    def __init__(self, dice: Dice, subject: str) -> None:
        self._dice, self._subject = dice, subject

    def __call__(self, count: int, plus: int = 0, most: int = 15) -> int:
        return max(0, min(most, self._dice.roll(count, self._subject, "survey").total + plus))

    def name(self) -> str:
        opening, ending = (table[self(1, -1)][self(1, -1)] for table in (_OPENINGS, _ENDINGS))
        return opening + ("" if ending[0] in "aeiou" else _LINKS[self(1, -1)]) + ending


def generate_sector(seed: str | int, letters: str = places.LETTERS, name: str = "") -> Sector:
    """Those subsectors of the sector at (0, 0). The same seed gives the same worlds, no two of one name."""
    dice = Dice(sha256(str(seed).encode(errors="replace")).digest(), "sector")
    worlds: dict[str, World] = {}
    for letter in letters:
        left, top = places.corner_of(letter)
        for column in range(left, left + places.SUBSECTOR_COLUMNS):
            for row in range(top, top + places.SUBSECTOR_ROWS):
                at = places.place(column, row)
                throw = _Throws(dice, places.number_of(at))
                if throw(1) >= 4:
                    naming = _Throws(dice, f"{places.number_of(at)} name")
                    called = next(each for each in iter(naming.name, "") if each not in worlds)
                    worlds[called] = _world(at, called, throw)
    names = {letter: _Throws(dice, letter).name() for letter in letters}
    name = name or (names[letters] if len(letters) == 1 else f"{_Throws(dice, 'sector').name()} Reach")
    listed = tuple(sorted(worlds.values(), key=lambda world: world.at))
    return Sector(name, listed, subsectors=names, lanes=_lanes(listed))


def _world(at: Hex, name: str, throw: _Throws) -> World:
    starport = STARPORTS[throw(2, -2)]
    size = throw(2, -2)
    atmosphere = throw(2, size - 7) if size else 0
    hydrographics = throw(2, atmosphere - 7 - (0 if 2 <= atmosphere <= 9 else 4), most=10) if size > 1 else 0
    population = throw(2, -2)
    government = throw(2, population - 7) if population else 0
    law = throw(2, government - 7) if population else 0
    advantages = (
        TECH_OF_STARPORT.get(starport, 0)
        + TECH_OF_SIZE.get(size, 0)
        + TECH_OF_ATMOSPHERE.get(atmosphere, 0)
        + TECH_OF_HYDROGRAPHICS.get(hydrographics, 0)
        + TECH_OF_POPULATION.get(population, 0)
        + TECH_OF_GOVERNMENT.get(government, 0)
    )
    profile = "".join(map(digit, (size, atmosphere, hydrographics, population, government, law)))
    bases = "".join(base for base, needs in BASES.items() if starport in needs and throw(2) >= needs[starport])
    # House values: the counts of giants and belts, the multiplier, and the zones.
    troubled = population and (atmosphere in (11, 12) or law >= 12 or (government == 0 == law and population >= 5))
    return World(
        at,
        name,
        f"{starport}{profile}-{digit(throw(1, advantages) if population else 0)}",
        gas_giants=throw(1, 1) // 2 if throw(2) <= MOST_FOR_GAS_GIANT else 0,
        belts=max(throw(1, -4), 0 if size else 1),
        multiplier=max(1, throw(2, -3)) if population else 0,
        bases=bases,
        zone=Zone.RED if starport == "X" and population >= 4 else Zone.AMBER if troubled else Zone.GREEN,
    )


def _lanes(worlds: tuple[World, ...]) -> tuple[tuple[Hex, Hex], ...]:
    """House value: two class A ports are joined unless they are far apart, or a third is nearer to both."""
    ports = [world.at for world in worlds if world.starport == "A"]
    return tuple(
        (one, other)
        for index, one in enumerate(ports)
        for other in ports[index + 1 :]
        if (apart := one.distance(other)) <= LONGEST_LANE
        and not any(max(third.distance(one), third.distance(other)) < apart for third in ports)
    )
