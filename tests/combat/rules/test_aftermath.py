from msgspec.structs import replace

from combat.rules.vector.aftermath import aftermath
from combat.rules.vector.orders import DetectionOrder
from tabletop.rules.ruleset import Outcome
from tests.combat.rules.positions import MISSILE, Battle, declared, duel, lasers_at, ship
from tests.combat.rules.test_ending import SURRENDER


def reckoned(battle, records):
    state = replace(battle.state, outcome=battle.state.outcome or Outcome(None, "Stopped."))
    return {each.name: each for each in aftermath(battle.setup, state, records).combatants}


def test_the_weapon_that_disables_a_ship_did_the_killing():
    battle = duel().harm("Kite", hull_lost=530).play("fire", {"Hawk": lasers_at("Kite")}, attack=[13])
    hawk, kite = reckoned(battle, battle.records).values()
    assert (hawk.side, hawk.class_name, hawk.fate, hawk.killed_by) == ("Navy", "Escort", "in_action", None)
    assert kite.fate in ("disabled", "destroyed")
    assert (kite.killed_by, kite.condition) == ("beam lasers", battle["Kite"].condition)


def test_missiles_are_spent_when_launched_and_kill_when_they_strike():
    battle = duel().harm("Hawk", hull_lost=530)
    battle.play("fire", {"Kite": declared((MISSILE, [5, 6, 7], "Hawk"))}).play("launch").play("movement")
    battle.play("fire").play("point_defence", strike=[10], evade=[11])
    after = reckoned(battle, battle.records)
    assert (after["Kite"].spent, after["Hawk"].killed_by) == ({"missiles": 9}, "missiles")


def test_what_was_fired_before_the_battle_is_not_spent_in_it():
    plan = ship("Hawk", "Navy")
    short = replace(plan, condition=replace(plan.condition, fired={MISSILE: {5: 3}}))
    assert reckoned(Battle(short, ship("Kite", "Raiders", (3, 0))), [])["Hawk"].spent == {}


def test_a_craft_aboard_shares_the_surrender_of_its_carrier():
    boat = replace(ship("Gig", "Raiders", (3, 0), tons=20), aboard="Kite")
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (3, 0)), boat)
    battle.play("detection", {"Kite": SURRENDER, "Gig": DetectionOrder()})
    after = reckoned(battle, battle.records)
    assert (after["Kite"].fate, after["Kite"].killed_by) == ("surrendered", "surrender")
    assert (after["Gig"].fate, after["Gig"].killed_by) == ("surrendered", "loss of the carrier")
