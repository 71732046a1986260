"""Two battles that differ only in what a seat may not know give that seat the same bytes."""

import msgspec
import pytest

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_orders import Aim, FireOrder, LaunchOrder, Preset
from combat.rules.vector.orders import DetectionOrder, Intent, Plot, Sensor
from combat.rules.vector.setup import Stops
from shipyard.rules.condition import System
from tabletop.rules.match import Match
from tests.combat.rules.positions import LASER, MISSILE, Battle, declared, duel, lasers_at, setup_of, ship, triples

PHASES = [phase for phase, order in ruleset.PHASES.items() if order]
HAWK, KITE = ship("Hawk", "Navy"), ship("Kite", "Raiders", (12, 0))


def sent(match, state, records, seat="Navy"):
    viewer = match.viewer(seat)
    view = match.view(state, viewer)
    suggested = {phase: ruleset.suggest(view, phase) for phase in PHASES}
    defaults = {phase: ruleset.default_order(view, phase) for phase in PHASES}
    told = match.told(records, viewer, view)
    return msgspec.json.encode([match.status(state), view, told, ruleset.preview(view, suggested), suggested, defaults])


def transcript(ships, stops, key):
    """What the Navy is sent until a ship of the duel falls. Only the hidden ships are left without orders."""
    match = Match(ruleset, setup_of(*ships, stops=stops), key)
    step, frames = match.start(()), []
    while not any(each.fate for each in step.state.ships.values()) and step.state.round < 6:
        frames.append(sent(match, step.state, step.records))
        commits = {}
        for seat in ("Navy", "Raiders"):
            view = match.view(step.state, match.viewer(seat))
            orders = match.suggested_orders(view, match.status(step.state))
            commits[seat] = {
                phase: {id: order for id, order in given.items() if view.ships[id].name in ("Hawk", "Kite")}
                for phase, given in orders.items()
            }
        step = match.advance(step.state, commits, ())
    return frames


def hidden(name, seat, at, **figures):
    return ship(name, seat, at, known=False, silent=True, **figures)


@pytest.mark.parametrize("stops", Stops)
@pytest.mark.parametrize("key", [b"1", b"2", b"3"])
def test_hidden_ships_change_nothing_that_a_seat_is_sent(stops, key):
    # Far out of sensor reach. One is the equal of Hawk, and so has a Tactics contest with it.
    one = [HAWK, KITE, hidden("Crow", "Raiders", (9_000, 0)), hidden("Rook", "Pirates", (0, 9_000))]
    other = [
        HAWK,
        hidden("Jay", "Raiders", (-8_000, 0), tons=100, maneuver=2, vector=(3, 3)),
        hidden("Daw", "Raiders", (-8_000, 5), mounts=()),
        KITE,
        hidden("Pie", "Pirates", (9_000, 0), tons=200),
    ]
    frames = transcript(one, stops, key)
    assert len(frames) > 1
    assert frames == transcript(other, stops, key)


def test_a_bare_detection_shows_nothing_of_the_ship_within():
    def seen(**figures):
        battle = duel(30, known=False, **figures).harm("Kite", hull_lost=figures.get("armor", 0))
        battle.play("detection", {"Hawk": DetectionOrder(sensors=(Sensor.RADSCANNER,))}, radscanner=[16])
        assert "Kite" in battle.view("Navy").contacts
        frames = [sent(battle.match, battle.state, battle.records)]
        for phase in list(ruleset.PHASES)[1:]:
            battle.play(phase, repair=[9])
            frames.append(sent(battle.match, battle.state, battle.records))
        return frames

    assert seen() == seen(tons=900, armor=7, computer=9, maneuver=1, mounts=(triples(1, LASER),), missiles=0)


@pytest.mark.parametrize("now", PHASES)
@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("fire", lambda target: FireOrder(target=target)),
        ("fire", lambda target: lasers_at(target)),
        ("fire", lambda target: declared((MISSILE, [5], target))),
        ("maneuver", lambda target: Plot(intent=Intent.INTERCEPT, target=target)),
        ("launch", lambda target: LaunchOrder(changes=(Aim(turret=5, target=target),))),
    ],
)
def test_naming_an_unseen_ship_fails_exactly_as_for_an_id_that_does_not_exist(now, phase, order):
    view = duel(known=False).play("fire").at(now).view("Navy")

    def answers(target):
        given = {"Hawk": order(target)}
        assert ruleset.check(view, phase, given)
        found = [
            ruleset.check(view, phase, given),
            ruleset.preview(view, {phase: given}),
            ruleset.settle(view, phase, given),
        ]
        return msgspec.json.encode(found).replace(target.encode(), b"?")

    assert answers("Kite") == answers("Nobody")


def test_ordering_an_enemy_ship_fails_exactly_as_for_an_id_that_does_not_exist():
    view = duel(known=False).view("Navy")
    real, false = (
        ruleset.check(view, "maneuver", {name: Plot()})[0].message.replace(name, "?") for name in ("Kite", "Nobody")
    )
    assert real == false


def test_an_unseen_firer_stays_unseen_and_so_does_its_roll():
    battle = duel(known=False).play("fire", {"Kite": FireOrder(grouping=Preset.SINGLY)}, attack=[9])
    attack = battle.told("Navy", "attack")[0]
    assert (attack["ship"], attack["dice"], attack["modifiers"]) == (None, (), {})
    assert b"Kite" not in sent(battle.match, battle.state, battle.records)
    battle.play("launch")
    assert (len(battle.state.salvos), battle.view("Navy").salvos) == (3, ())


def test_a_salvos_target_is_secret_until_it_attacks_and_then_known_to_its_victim_alone():
    battle = Battle(HAWK, KITE, ship("Rook", "Pirates", (0, 9))).play(
        "fire", {"Kite": declared((MISSILE, [5], "Hawk"))}
    )
    assert [event["target"] for event in battle.play("launch").told("Navy", "launched")] == [None]
    assert battle.play("movement").view("Navy").salvos[0].target is None
    battle.play("movement")
    assert [battle.view(seat).salvos[0].target for seat in ("Navy", "Pirates")] == ["Hawk", None]


def test_a_third_side_does_not_learn_a_computer_from_anothers_attack():
    def seen(computer):
        battle = Battle(HAWK, ship("Rook", "Pirates", (0, 30)), ship("Kite", "Raiders", (3, 0), known=False))
        battle.harm("Kite", lowered={System.COMPUTER: 4 - computer})
        passive = {"Rook": DetectionOrder(sensors=(Sensor.RADSCANNER,))}
        battle.play("detection", passive, aesa={"Hawk": [3, 3]}, radscanner=[3, 16])
        return battle.play("fire", {"Hawk": lasers_at("Kite")}).told("Pirates", "attack")

    assert len(seen(4)) == 1
    assert seen(4) == seen(1)


def test_the_order_of_events_does_not_follow_the_enemys_order_of_battle():
    crow = ship("Crow", "Raiders", (5, 5))
    one, other = Battle(HAWK, KITE, crow).play("movement"), Battle(HAWK, crow, KITE).play("movement")
    assert sent(one.match, one.state, one.records) == sent(other.match, other.state, other.records)
