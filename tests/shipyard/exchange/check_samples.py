"""Checks the readers against published ships: `python -m tests.shipyard.exchange.check_samples FOLDER`.

The ships are other people's work and are not in the repository. Without the folder, this does nothing.
"""

import sys
from collections import Counter
from pathlib import Path

from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.rules.fitting_out import profile_of
from shipyard.ship_files import report
from tests.shipyard.exchange.posts import POSTED, SAVED, batteries, ships

KINUNIR = (
    {"usp": "BC-A2447G2-000510-50202-0", "name": "Kinunir", "tons": 1250, "tech_level": 15, "cost_mcr": 1336.63},
    {"beam_laser": (5, 2), "particle": (2, 2), "missile": (2, 2)},
)
KETCH = {"tons": 100, "tech_level": 9, "fuel": 21, "cargo": 37, "cost_mcr": 38.138}
# For each ship of each file, some of its figures, and each weapon's factor and number of batteries.
RIGHT_READINGS = {
    "kinunir.txt": [KINUNIR],
    "shipyard-export.txt": [KINUNIR],
    "tournament-fleet.txt": [
        (
            {"name": "Garter", "count": 4, "tons": 12_000, "tech_level": 12, "cost_mcr": 17584.104},
            {"sand": (4, 12), "repulsor": (6, 1), "beam_laser": (3, 14), "fusion": (4, 14), "missile": (9, 7)},
        ),
        (
            {"name": "Eurisko", "count": 75, "tons": 11_100, "armor": 18, "cost_mcr": 13030.385},
            {"sand": (4, 1), "beam_laser": (3, 1), "fusion": (4, 1), "missile": (3, 29)},
        ),
        ({"name": "Wasp", "count": 7, "maneuver": 6, "power_plant": 6, "agility": 6}, {"missile": (9, 1)}),
    ],
    "forum-spreadsheet.txt": [({"usp": "XT-B366662-000000-00000-0", "tons": 2000, "cost_mcr": 1368}, {})],
    "wiki-lines.txt": [
        ({"usp": "S-12222R1-000000-00000-0", "tons": 100}, {}),
        ({"usp": "R-4211111-000000-10001-0", "tons": 400}, {"beam_laser": (1, 1), "missile": (1, 1)}),
    ],
    "kuniko-inoguchi.hgs": [({"usp": "AK-1611121-000000-00000-0", **KETCH}, {})],
    "kuniko-inoguchi-components.txt": [({"usp": "1611121-000000-00000-0", **KETCH}, {})],
    "noble.hgs": [
        (
            {"usp": "DD-B2167C2-040000-40007-0", "fuel": 540, "energy": 140, "agility": 6},
            {"sand": (4, 4), "beam_laser": (4, 1), "missile": (7, 1)},
        )
    ],
}


def check(data, expected):
    for imported, (figures, weapons) in zip(ships(data), expected, strict=True):
        ship, arms = report(imported), armament(profile_of(imported.design), Condition())
        assert {name: getattr(ship, name) for name in figures} == figures, ship
        assert batteries(ship) == weapons, ship
        fighting = Counter((battery.weapon, arms.factor(battery)) for battery in arms.default)
        assert fighting == {(weapon, factor): count for weapon, (factor, count) in weapons.items()}, fighting
        (again,) = map(report, ships(usp_block(imported.design)))
        assert (again.usp, again.cost_mcr, batteries(again)) == (ship.usp, ship.cost_mcr, weapons), again


def main(folder):
    if not folder.is_dir():
        return print("Skipped: there is no folder of sample ships.")
    unknown = {path.name for path in folder.iterdir() if path.suffix != ".md"} - RIGHT_READINGS.keys()
    assert not unknown, f"There is no right reading for {unknown}"
    checked = 0
    for name, expected in RIGHT_READINGS.items():
        data = (folder / name).read_bytes()
        text = data.decode().replace("\r\n", "\n")
        harms = SAVED if name.endswith(".hgs") else SAVED | POSTED
        for harm, mangled in {"as it is": data, **{harm: mangle(text) for harm, mangle in harms.items()}}.items():
            try:
                check(mangled, expected)
            except Exception as error:
                error.add_note(f"In {name}: {harm}")
                raise
            checked += 1
    return print(f"{len(RIGHT_READINGS)} files of sample ships read rightly, in {checked} forms.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
