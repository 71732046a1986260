"""High Guard Shipyard's files, and our own."""

import json
import re
import subprocess
import sys

import pytest

from shipyard.rules.exchange.reading import Unreadable
from tests.shipyard.exchange.posts import LANTERN, SAVED, batteries, one, ships

NO_CRAFT = '0,0.0000,"None",0,0,0.0000,'
NO_FITTING = '0,0.0000,"None",0,0.0000,0.0000,0,0,0,0,'
HGS = {
    "version": "20000",
    "ship": '"Wren","Heron, Mk II","Frigate","Nobody","FM",13,5000.0000,0.0000,0,1,1,0,8,0.0000,0,0,0',
    "hull": "8,2,1,1,0.0000,0,0",
    "drives": "3,2,5,1,0,0,1,0,0,0.0000",
    "fuel": "28,2,1,0,0,1,12.5000,0.0000,0",
    "controls": "14,4,1,0,0,1,0",
    "spinal": "1,5,0.0000",
    "large bays": "0,0,0,1,0,0",
    "small bays": "0,0,0,0,2,0,0,0",
    "turrets": "1,3,0,0,0,4,3,2,1,2,2,2,1,6,3,3,0,0,0,1,0,0,0,0,0,-42,0,0,0",
    "screens": "2,1,0,0,0,0,0,0,0,0.0000",
    "craft": '2,30.0000,"Boat",2,0,16.0000,' + NO_CRAFT * 7 + "0,0,0.0000,0,0.0000",
    "quarters": "0,1,0,0,0,40.0,0.0,0,0,0,25.0000,0,10,0,0,0,0,0,0",
    "fittings": '1,8.0000,"Laboratory",2,1.0000,3.0000,0,0,0,0,' + NO_FITTING * 7,
    "options": "0,0,0,0,0.0000",
    "rest": "Reserved for future expansion\n" * 3 + "Built for picket duty.",
}

COMPONENTS = """\
Tadpole Class Picket

HULL
Hull: 0.000 Td; MCr 14.000; Crew 0
Armour Factor-0: 0.000 Td; MCr 0.000
M-Drive Factor-2: 10.000 Td; MCr 7.000
P-Plant Factor-2: 8.000 Td; MCr 24.000; +4.000 EP
P-Fuel: 4.000 Td; MCr 0,000
Bridge: 20.000 Td; MCr 1.000
Computer Model/2fib: 4.000 Td; MCr 14.000; -0 EP
2 x Missile Turrets: 2.000 Td; MCr 4.500
4.0 x Staterooms: 16.000 Td; MCr 2.000
Cargo: 136.000 Td; MCr 0.000
"""


def hgs(**lines):
    return "\n".join((HGS | lines).values()) + "\n"


def test_an_hgs_file_is_worked_out_from_its_choices():
    ship, design = one(hgs()), ships(hgs())[0].design
    # A planetoid adds 3 to the armour. At TL13: 6 sandcasters give 5, 6 pulse lasers 4, and 2 fusion guns 4.
    assert (ship.name, ship.usp, ship.tons) == ("Heron, Mk II", "FM-E8235F2-551207-440E8-0", 5000)
    assert batteries(ship) == {
        "meson": (14, 1),
        "repulsor": (7, 1),
        "missile": (8, 2),
        "pulse_laser": (4, 2),
        "fusion": (4, 2),
        "sand": (5, 3),
    }
    assert (ship.fuel, design.fuel.drop_tanks, design.fuel.scoops, design.fuel.purifier) == (1262.5, 500, False, True)
    assert [(backup.part, backup.rating or backup.computer) for backup in design.backups] == [
        ("maneuver", 1),
        ("computer", "2"),
        ("bridge", None),
    ]
    assert [(craft.name, craft.count, craft.price) for craft in design.craft] == [("Boat", 2, 16)]
    assert [(each.name, each.tons, each.price, each.energy) for each in design.fittings] == [("Laboratory", 8, 3, 1)]
    assert (design.cargo, design.quarters.troops, design.notes) == (25, 10, "Built for picket duty.")
    assert design.printed is None


def test_each_weapon_of_a_mixed_turret_is_a_battery():
    mixed = hgs(turrets="0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3,1,3,2,1,-42,0,0", **{"small bays": "0"})
    assert batteries(one(mixed)).items() >= {"missile": (2, 4), "beam_laser": (2, 2)}.items()


@pytest.mark.parametrize("harm", SAVED)
def test_a_resaved_hgs_file_reads_as_the_clean_one(harm):
    assert one(SAVED[harm](hgs())) == one(hgs())


def test_an_hgs_file_written_with_decimal_commas():
    assert one(re.sub(r"(?<=\d)\.(?=\d)", ",", hgs())) == one(hgs())


def test_a_list_of_components_gives_its_hull_and_tech_level():
    # MCr14 for 200 tons is a sphere, and a plant of 2% a number is TL13, where six launchers give 4.
    ship = one(COMPONENTS)
    assert (ship.name, ship.usp, ship.tons, ship.tech_level) == ("Tadpole", "25022B1-000000-00004-0", 200, 13)
    assert (ship.cost_mcr, ship.differences) == (66.5, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (hgs(drives="3,two,5"), "line 4: Field 2 of the drives is “two”"),
        (hgs(controls="21"), "line 6: .* from 0 to 20"),
        (hgs(hull="0,0"), "line 2: This ship's configuration"),
        ("\n".join(hgs().split("\n")[:7]), "line 7: The .hgs file ends here, before its 100-ton bays"),
        (COMPONENTS.replace("Missile Turrets", "Mixed Turrets"), "line 11: .* Import the USP"),
        ('{\n "name": "A",\n "tons": 100,,\n}', "line 3: This is not valid JSON"),
        ('{\n "name": "A",\n "tech_level": 9,\n "tons": -4\n}', r"line 4: .*\$.tons"),
        ('{\n "name": "A",\n "tonz": 4\n}', "line 3: .*unknown field `tonz`"),
        ('{"format": 2, "name": "A", "tech_level": 9, "tons": 4}', "format"),
        ('{"name": "Nobody", "squadrons": []}', "no ships"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_broken_file_is_refused_with_its_line(text, cause):
    with pytest.raises(Unreadable, match=cause):
        ships(text)


def test_a_design_file_may_come_in_code_tags():
    text = '{"name": "A*", "tech_level": 9, "tons": 40}'
    assert {one(fenced).name for fenced in (f"```json\n{text}\n```\n", f"[CODE]{text}[/CODE]")} == {"A*"}


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "traveller", "ship", *arguments], capture_output=True, encoding="utf-8"
    )


def test_the_command(tmp_path):
    path = tmp_path / "lantern.txt"
    path.write_text(LANTERN)
    (ship,) = json.loads(run(path, "--json").stdout)["ships"]
    expected = {"name": "Lantern", "tons": 3600, "tech_level": 12, "jump": 3, "armor": 4, "cost_mcr": 2950.25}
    assert ship.items() >= expected.items()
    assert ship["batteries"][0] == {"weapon": "sand", "factor": 6, "count": 3, "bearing": 3}
    assert run(path, "--usp").stdout.startswith(f"CL-Lantern         {ship['usp']}")

    path.write_text(LANTERN.replace("TL=12", "TL=11"))
    sheet = run(path)
    assert sheet.returncode == 0
    assert all(words in sheet.stdout for words in (ship["usp"], "Jump-3 drive", "Assumed", "needs TL12"))

    path.write_text("\nA shopping list")
    failed = run(path)
    assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
    assert f"{path}: line 2: There is no ship" in failed.stderr
