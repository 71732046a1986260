"""Vessel files, as people type them."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.vessels.reader import read_vessels
from shipyard.rules.vessels.vessel import Arc, Armor, Charges, Devices, Mount, Weapon, WeaponType
from shipyard.rules.vessels.writer import write_vessel
from shipyard.stock import stock_vessels
from tests.plumbing.server import ROOT

HEAD = "Vessel: Test\nTonnes: 100\nDisplacement: 30\n"
QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def read(lines):
    (vessel,) = read_vessels(HEAD + lines)
    return vessel


def test_a_sheet_as_a_gamer_would_type_it():
    (vessel,) = read_vessels(
        "# From my notebook\r\n\r\nNAME = St. Elmo: the second\r\ntonnage\t2,500 tons\r\n- Displacement: 1 200\r\n"
        "speed: 35 knots\r\nDraught: 10 ft\r\nArmor: 4/1/2/1/3\r\nEndurance: 10 days\r\nCargo: 2,5\r\n"
        "Devices: Ram, nets, 2 balloons, 4 tether mines\r\nPassengers: none\r\n"
        "Gun: 3 × 4.7-inch QF, casemate, arcs fore, port, range 1,000 yds, pen 5, AA\r\n"
    )
    assert (vessel.name, vessel.tonnes, vessel.displacement) == ("St. Elmo: the second", 2_500, 1_200)
    assert (vessel.speed, vessel.draft, vessel.endurance, vessel.cargo) == (65, Decimal("3.048"), 240, Decimal("2.5"))
    assert vessel.armor == Armor(belt=4, hull=1, deck=2, superstructure=1, turret=3)
    assert vessel.devices == Devices(ram=True, torpedo_nets=True, barrage_balloons=2, tether_mines=Charges(count=4))
    gun = {"count": 3, "mount": Mount.HULL, "arcs": (Arc.BOW, Arc.PORT), "range": 914, "penetration": 5}
    assert vessel.weapons == (Weapon(name="4.7-inch QF", high_angle=True, **gun),)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Sped: 30", "line 4: “Sped” is not a term of a vessel sheet. Did you mean “Speed”?"),
        ("Speed 30", "line 4: “Speed 30” needs a term and a colon"),
        ("\nSpeed: fast", "line 5: Speed needs a number"),
        ("Speed: -3", "line 4: Speed needs a number from 0 up"),
        ("Speed: 3 furlongs", "line 4: “furlongs” is not a unit of speed"),
        ("Speed: 9000", "line 4: Speed must be from 0 to 5,000 km/h"),
        ("Cargo: 2.500", "line 4: 2.500 could be read two ways. Write 2500, or 2.5000."),
        ("Pumps: 2.5", "line 4: Pumps must be a whole number"),
        ("Crew: 5\nCrew: 6", "line 5: Crew is given twice"),
        ("Draft: 200\nCrew: 6", "line 4: Draft must be at most 100"),
        ("Kind: raft", "line 4: “raft” is not a choice for kind"),
        ("Armour: 1/2", "line 4: Armour needs five numbers"),
        ("Weapon: Torpedo tubes; range 600", "line 4: Say what type of weapon “Torpedo tubes” is"),
        ("Weapon: Gun; range", "line 4: Range needs a value"),
        ("Weapon: Gun; penetraton 4", "line 4: “penetraton” is not part of a weapon. Did you mean “penetration”?"),
        ("Weapon: 100 x A\nWeapon: 21 x B", "line 5: Weapons may have at most 120 mounts"),
        ("Vessel: Second\nTonnes: 5", "line 4: “Second” needs a line “Displacement: …”"),
        (HEAD * 200, "line 601: A file has at most 200 vessels"),
    ],
)
def test_an_error_names_the_line_and_the_cause(lines, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read(lines)


def test_every_stock_vessel_comes_back_from_one_file():
    stock = list(stock_vessels().values())
    assert read_vessels("\n".join(map(write_vessel, stock))) == stock


@QUICK
@given(
    name=st.text('ab #:;,"x2×=<&é', min_size=1, max_size=12).map(str.strip).filter(bool),
    tonnes=st.decimals("0.001", 20_000, places=3),
    type=st.sampled_from(WeaponType),
)
def test_any_name_and_figure_come_back(name, tonnes, type):
    weapons = (Weapon(name=name, type=type, ammunition=0),)
    vessel = replace(read(""), name=name, role=name, notes=f"{name}\n\n{name}", tonnes=tonnes, weapons=weapons)
    assert read_vessels(write_vessel(vessel)) == [vessel]


@QUICK
@given(st.data())
def test_a_mangled_file_is_read_or_refused(data):
    text = write_vessel(stock_vessels()["aerial-cruiser"])
    at = data.draw(st.integers(0, len(text)))
    try:
        vessels = read_vessels(text[:at] + data.draw(st.text(';:,"\n\x00 9.x', max_size=4)) + text[at + 3 :])
    except Unreadable as error:
        refusal = str(error)
    else:
        assert read_vessels(write_vessel(vessels[0])) == vessels
        return
    assert refusal.startswith("line ")


def test_the_manuals_example_is_read():
    (vessel,) = read_vessels((ROOT / "docs/vessels.md").read_text().split("```text\n")[1].split("```")[0])
    assert (vessel.speed, len(vessel.weapons)) == (50, 2)
