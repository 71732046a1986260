import json
import re
from pathlib import Path

import pytest

from combat.rules.vector import ruleset
from tabletop.rules.codec import Codec, MalformedOrders
from tests.combat.rules.positions import Battle, duel, ship

DOCS = Path(__file__).parents[3] / "docs"
HUGE = 10**30


def read(orders):
    return Codec(ruleset).read_orders(json.dumps(orders).encode())


def test_the_manuals_examples_cover_every_phase_and_are_legal():
    examples = [
        json.loads(block)
        for block in re.findall(
            r"```json\n(.*?)```",
            "".join(page.read_text("utf-8") for page in (DOCS / "orders.md", DOCS / "orders-guns.md")),
            re.S,
        )
    ]
    assert {phase for example in examples for phase in example} == {p for p, order in ruleset.PHASES.items() if order}
    for example in examples:
        battle = Battle(ship("k3xq7mfa", "Navy", vector=(2, 0), engineers=6), ship("r5tw2bze", "Raiders", (6, 0)))
        battle.harm("k3xq7mfa", hull_lost=30)
        for phase, order in read(example).items():
            assert battle.match.check(battle.at(phase).view("Navy"), {phase: order}) == []
            battle.play(phase, order)


@pytest.mark.parametrize(
    ("phase", "order", "cause"),
    [
        ("maneuver", {"to": [HUGE, 0]}, "to[0]"),
        ("maneuver", {"intent": "warp"}, "warp"),
        ("maneuver", {"intent": "hold_range", "range": -1}, "range"),
        ("fire", {"batteries": [{"weapon": "missile", "turrets": [HUGE]}]}, "turrets[0]"),
        ("fire", {"batteries": [{"weapon": "missile", "turrets": [5] * 70_000}]}, "length"),
        ("fire", {"target": "x" * 101}, "target"),
        ("launch", {"changes": [{"turret": -HUGE, "target": None}]}, "turret"),
        ("repair", {"job": "hull"}, "unknown field `job`"),
    ],
)
def test_a_malformed_order_is_told_its_cause(phase, order, cause):
    with pytest.raises(MalformedOrders, match=re.escape(cause)):
        read({phase: {"Hawk": order}})


@pytest.mark.parametrize(
    ("phase", "order", "cause"),
    [
        ("detection", {"sensors": ["aesa", "aesa"]}, "named twice"),
        ("maneuver", {"to": [10**9, 10**9]}, "the ship can make 4"),
        ("maneuver", {"to": [1, 0], "intent": "stop"}, "not both"),
        ("maneuver", {"intent": "go_to"}, "needs one within"),
        ("maneuver", {"intent": "go_to", "to": [10**9, 0]}, "needs one within"),
        ("fire", {"target": ""}, "not a contact"),
        ("fire", {"batteries": [{"weapon": "sand", "turrets": [8], "target": "Kite"}]}, "only defend"),
        ("fire", {"batteries": [{"weapon": "meson", "turrets": [1]}]}, "no meson guns in turret 1"),
        ("fire", {"batteries": [{"weapon": "missile", "turrets": [5]}] * 5_000}, "named twice"),
        ("fire", {"batteries": [{"weapon": "missile", "turrets": [n]} for n in range(5_000)]}, "no turret 0"),
        ("launch", {"changes": [{"turret": 1, "target": "Kite"}]}, "no missiles in turret 1"),
        ("repair", {"jobs": ["hull", "hull"]}, "named twice"),
    ],
)
def test_an_illegal_order_is_told_its_cause_and_can_still_be_previewed_and_settled(phase, order, cause):
    view, orders = duel().play("fire").at(phase).view("Navy"), read({phase: {"Hawk": order}})
    problems = ruleset.check(view, phase, orders[phase])
    assert cause in problems[0].message
    assert len(problems) <= 10
    assert "Hawk" in getattr(ruleset.preview(view, orders), phase)
    assert ruleset.check(view, phase, ruleset.settle(view, phase, orders[phase])[0]) == []


def test_a_long_list_of_strange_ships_gets_a_short_answer():
    orders = read({"maneuver": {str(n): {} for n in range(5_000)}})
    assert len(ruleset.check(duel().view("Navy"), "maneuver", orders["maneuver"])) == 50
