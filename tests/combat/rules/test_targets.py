"""Which contact is the best target."""

from msgspec.structs import replace

from combat.rules.vector.standing import Doctrine, Priority
from tests.combat.rules.positions import Battle, ship


def test_each_priority_picks_its_own_contact_from_one_view():
    battle = Battle(
        ship("Hawk", "Navy"),
        ship("Gnat", "Raiders", (5, 0), tons=100),
        ship("Kite", "Raiders", (6, 0), tons=10_000),
        ship("Whale", "Raiders", (500, 0), tons=100_000),
        ship("Wreck", "Raiders", (400, 0)),
    ).harm("Wreck", hull_lost=300)
    view = battle.view("Navy")
    picked = {each: view.best_target(replace(battle["Hawk"], doctrine=Doctrine(priority=each))).id for each in Priority}
    assert picked == {"easiest": "Kite", "nearest": "Gnat", "largest": "Whale", "weakest": "Wreck"}


def test_a_locked_contact_comes_before_an_easier_one():
    battle = Battle(ship("Hawk", "Navy"), ship("Near", "Raiders", (1, 0)), ship("Far", "Raiders", (30, 0)))
    view, hawk = battle.view("Navy"), battle["Hawk"]
    assert view.best_target(hawk).id == "Near"
    assert view.best_target(replace(hawk, holds={"Far": hawk.holds["Far"]})).id == "Far"
