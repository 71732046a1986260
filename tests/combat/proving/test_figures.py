import pytest

from combat.proving import charts
from combat.proving.figures import figures, rate
from combat.proving.tally import Tally, unpack_tally
from combat.rules.aftermath import Aftermath, Combatant, End
from tabletop.rules.codec import pack
from tabletop.rules.ruleset import Outcome


def hull(side, class_name, fate="in_action", killed_by=None, **spent):
    return Combatant(
        name="", side=side, class_name=class_name, fate=End(fate), condition=None, spent=spent, killed_by=killed_by
    )


def battle(winner, rounds, *hulls):
    return Aftermath(outcome=Outcome(winner, f"Won by {winner}."), rounds=rounds, combatants=hulls)


BATTLES = [
    battle("A", 3, hull("A", "Cruiser", missiles=10), hull("B", "Boat", "destroyed", "missiles"), hull("B", "Boat")),
    battle("A", 5, hull("A", "Cruiser", missiles=5), *[hull("B", "Boat", "disabled", "meson guns")] * 2),
    battle("B", 9, hull("A", "Cruiser", "captured", "boarding"), *[hull("B", "Boat", missiles=1)] * 2),
    battle(None, 60, hull("A", "Cruiser", "jumped"), *[hull("B", "Boat", "withdrawn")] * 2),
]


def tally_of(battles):
    tally = Tally(("A", "B"))
    for each in battles:
        tally.count(each)
    return tally


# Newcombe, "Two-sided confidence intervals for the single proportion" (1998), has these examples.
@pytest.mark.parametrize(
    ("count", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_the_interval_is_wilsons(count, games, low, high):
    assert (rate("A", count, games).low, rate("A", count, games).high) == (low, high)


def test_four_battles_by_hand():
    found = figures(tally_of(BATTLES))
    assert (found.games, found.wins, found.draws, found.median_rounds) == (4, {"A": 2, "B": 1}, 1, 7)
    assert [(loss.class_name, loss.ships, loss.lost) for loss in found.losses] == [
        ("Cruiser", 1, 0.25),
        ("Boat", 2, 0.75),
    ]
    assert [(each.side, each.mean) for each in found.spent] == [("A", 3.75), ("B", 0.5)]
    killers = [(each.side, each.cause, each.count, each.share) for each in found.killers]
    assert killers == [("A", "boarding", 1, 1), ("B", "meson guns", 2, 0.6667), ("B", "missiles", 1, 0.3333)]
    assert sum(column.battles for column in charts.lengths(found)) == 4
    assert charts.verdict(found) == "Too close to call between A and B."


@pytest.mark.parametrize("cut", range(5))
def test_batches_add_up_to_the_whole(cut):
    joined = unpack_tally(pack(tally_of(BATTLES[:cut])))
    joined.extend(tally_of(BATTLES[cut:]))
    assert figures(joined) == figures(tally_of(BATTLES))


def test_one_loss_in_ten_thousand_is_not_rounded_away():
    assert [charts.percent(share) for share in (0, 0.0001, 0.9999, 1)] == ["0%", "0.1%", "99.9%", "100%"]
