"""A weapon or a phase that is added must reach every place that docs/architecture.md lists."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from combat import simulator
from combat.muster import Force, Terms
from combat.rules.surface.weapon_words import WEAPON_WORDS
from combat.rules.vector.house import BEAM_REACH
from combat.rules.vector.phases import DUTIES, RESOLVE
from combat.rules.vector.setup import Phase
from combat.rulesets import RULEBOOKS
from combat.rulesets.mustering import FOR_FLEETS, mustered
from shipyard.rules.condition import Condition
from shipyard.rules.design import Bays, Turrets
from shipyard.rules.exchange.formats import read_ships
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.rules.fleet import Fleet, Squadron
from shipyard.rules.sheet import sheet_of
from shipyard.rules.vessels.vessel import WeaponType
from shipyard.rules.weapons import DEFENSIVE, TURRET_WEAPONS, Weapon
from shipyard.stock import stock_designs

STATIC = Path(__file__).parents[2] / "static"


def keys(file, table):
    """Of a table in a script."""
    body = re.search(rf"const {table} = \{{(.*?)\}};", (STATIC / file).read_text("utf-8"), re.DOTALL)[1]
    return re.findall(r"(?:^  |^ |, )(\w+): ", body, re.MULTILINE)


def armed_with(weapon):
    turrets = (Turrets(count=4, weapons=(weapon,)),) if weapon in TURRET_WEAPONS else ()
    bays = () if turrets else (Bays(count=1, tons=100, weapon=weapon),)
    return replace(stock_designs()["carrier"], tech_level=15, power_plant=6, maneuver=4, turrets=turrets, bays=bays)


def test_every_weapon_has_its_words_and_its_reach():
    assert keys("table/weapons.js", "WEAPONS") == list(Weapon)
    assert set(BEAM_REACH) == set(Weapon) - {Weapon.MISSILE, *DEFENSIVE}
    assert set(WEAPON_WORDS) == set(WeaponType)


@pytest.mark.parametrize("weapon", Weapon)
def test_every_weapon_comes_back_from_a_usp_block(weapon):
    (ship,) = read_ships(usp_block(armed_with(weapon))).ships
    assert [battery.weapon for battery in sheet_of(ship.design).figures.batteries] == [weapon]


@pytest.mark.parametrize("book", FOR_FLEETS, ids=lambda book: book.name)
@pytest.mark.parametrize("weapon", [weapon for weapon in Weapon if weapon not in DEFENSIVE])
def test_every_weapon_can_damage_a_trader_that_fights_back(weapon, book):
    designs = {
        "Navy": armed_with(weapon),
        "Prey": replace(stock_designs()["free-trader"], turrets=(Turrets(weapons=(Weapon.PULSE_LASER,)),), jump=0),
    }
    forces = [
        Force(seat=seat, side=seat, fleet=Fleet(name=seat, squadrons=(Squadron(design=design),)))
        for seat, design in designs.items()
    ]
    setup = mustered(book, forces, Terms(allow_rule_breaking=True))
    ships = (ship for game in range(20) for ship in simulator.play(book.name, setup, 0, game).combatants)
    assert any(ship.side == "Prey" and ship.condition != Condition() for ship in ships)


@pytest.mark.parametrize(("name", "file"), [("vector", "names.js"), ("line", "names.js"), ("surface", "words.js")])
def test_the_screen_names_every_phase(name, file):
    assert keys(f"{name}/{file}", "PHASES") == list(RULEBOOKS[name].rules.PHASES)


def test_every_vector_phase_is_resolved_and_each_that_takes_orders_has_a_panel():
    assert set(RESOLVE) == set(Phase)
    assert set(DUTIES) <= set(keys("vector/orders.js", "SECTIONS"))
