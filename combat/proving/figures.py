"""What a tally comes to. The page, the API and `traveller simulate` all give these figures."""

from collections import Counter, defaultdict
from math import sqrt
from statistics import NormalDist, median
from typing import Annotated

from msgspec import Meta, Struct

from combat.proving.tally import DRAWN, Tally
from combat.rules.aftermath import LOST, End

CONFIDENCE = 0.95
MOST_RESULTS = 12

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

PerBattle = Annotated[float, Meta(description="The mean for one battle.")]


class Rate(Struct, frozen=True):
    """`low` and `high` bound Wilson's 95% interval."""

    side: Annotated[str | None, Meta(description="Null for draws.")]
    count: int
    share: float
    low: float
    high: float


class Loss(Struct, frozen=True):
    side: str
    class_name: str
    ships: int
    lost: Annotated[float, Meta(description="The mean number destroyed, disabled, surrendered or captured.")]
    fates: dict[End, PerBattle]


class Spent(Struct, frozen=True):
    side: str
    ammunition: str
    mean: PerBattle


class Killer(Struct, frozen=True):
    side: Annotated[str, Meta(description="The side whose ships were lost.")]
    cause: str
    count: int
    share: Annotated[float, Meta(description="Of that side's losses.")]


class Result(Struct, frozen=True):
    winner: str | None
    reason: str
    count: int


class Figures(Struct, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    median_rounds: float
    rates: list[Rate]
    rounds: Annotated[dict[int, int], Meta(description="How many battles lasted each number of rounds.")]
    losses: list[Loss]
    spent: list[Spent]
    killers: list[Killer]
    results: Annotated[list[Result], Meta(description="The commonest.")]
    endings: Annotated[dict[str, int], Meta(description="How often a battle ended for each reason, whoever won.")]


def rate(side: str | None, count: int, games: int) -> Rate:
    """Wilson's interval, unlike the usual one, holds for few battles and for a side that always wins."""
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Rate(side, count, *(round(abs(each), 4) for each in (count / games, middle - reach, middle + reach)))


def figures(tally: Tally) -> Figures:
    """Of at least one battle."""
    games, won, place = tally.games, Counter(tally.winners), tally.sides.index
    wins = {side: won[nth] for nth, side in enumerate(tally.sides)}
    lost = Counter[str]()
    for (side, _), count in tally.killers.items():
        lost[side] += count
    spent = (Spent(side, ammunition, round(count / games, 4)) for (side, ammunition), count in tally.spent.items())
    killers = (Killer(side, cause, n, round(n / lost[side], 4)) for (side, cause), n in tally.killers.items())
    return Figures(
        games=games,
        wins=wins,
        draws=won[DRAWN],
        median_rounds=median(tally.rounds),
        rates=[*(rate(side, count, games) for side, count in wins.items()), rate(None, won[DRAWN], games)],
        rounds=dict(sorted(Counter(tally.rounds).items())),
        losses=sorted(_losses(tally), key=lambda loss: place(loss.side)),
        spent=sorted(spent, key=lambda each: (each.ammunition, place(each.side))),
        killers=sorted(killers, key=lambda each: (place(each.side), -each.count, each.cause)),
        results=[Result(*ending, count) for ending, count in Counter(tally.endings).most_common(MOST_RESULTS)],
        endings=dict(Counter(reason for _, reason in Counter(tally.endings).elements()).most_common()),
    )


def _losses(tally: Tally) -> list[Loss]:
    classes: defaultdict[tuple[str, str], Counter[End]] = defaultdict(Counter)
    for (side, class_name, fate), count in tally.fates.items():
        classes[side, class_name][End(fate)] = count
    return [
        Loss(
            side,
            class_name,
            round(fates.total() / tally.games),
            round(sum(fates[fate] for fate in LOST) / tally.games, 4),
            {fate: round(fates[fate] / tally.games, 4) for fate in End if fates[fate]},
        )
        for (side, class_name), fates in classes.items()
    ]
