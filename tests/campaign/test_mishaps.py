"""A jump out of a vector battle keeps the luck that it had there."""

from msgspec.structs import replace

from campaign.rules.stars import ruleset
from campaign.rules.stars.orders import FleetOrder, Jump, Orders
from campaign.scenarios.files import setup_of, shaped
from combat.rules.jump import Disaster, Mishap, Voyage
from combat.rules.vector import ruleset as vector
from combat.rules.vector.ships import Fate
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex
from tabletop.rules.match import Match
from tabletop.rules.ruleset import Outcome
from tests.campaign.wars import CINDER, small_war


def test_a_ship_that_was_lost_in_jumping_out_of_battle_never_arrives():
    war = Match(ruleset, setup := setup_of(shaped(small_war())), b"key")
    orders = Orders(fleets={"First Fleet": FleetOrder(tasks=(Jump(to=Hex(*CINDER)),))})
    state = war.advance(war.start(()).state, {"Ardent League": {"orders": orders}}, ()).state
    (call,) = war.calls(state)
    battle = Match(vector, ruleset.plan(setup, state, call.id).setup, b"key")
    last = battle.start(()).state
    (magpie,) = (ship for ship in last.ships.values() if ship.name == "=Magpie")
    last = replace(
        last,
        ships=last.ships | {magpie.id: replace(magpie, fate=Fate.JUMPED)},
        voyages={magpie.id: Voyage(hours=168, mishap=Mishap.FAILED, disaster=Disaster.LOST)},
        outcome=Outcome("Ardent League", "It fled."),
    )
    state, _ = ruleset.edit(setup, state, ruleset.result(setup, state, call.id, battle, last), Dice(b"key", "result"))
    assert "=Magpie" in state.forces["Cinder Combine"].ships
    assert "=Magpie" not in war.advance(state, {}, ()).state.forces["Cinder Combine"].ships
