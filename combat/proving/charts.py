"""A trial's figures, laid out for drawing. Lengths are percentages, so a chart fits any screen."""

from itertools import groupby
from math import ceil
from typing import NamedTuple

from combat.proving.figures import Figures, Rate
from combat.proving.trials import TriedBattle
from combat.rules.aftermath import End

MOST_COLUMNS = 20
MOST_LABELS = 7
GONE = (End.WITHDRAWN, End.JUMPED)


class Bar(NamedTuple):
    label: str
    side: int | None
    """Its place among the sides, which gives its colour."""
    value: str
    length: float
    faint: float = 0
    """A paler bar that reaches this far."""
    interval: tuple[float, float] | None = None
    detail: str = ""


class Group(NamedTuple):
    heading: str
    bars: list[Bar]


class Column(NamedTuple):
    rounds: str
    battles: int
    left: float
    width: float
    top: float
    labelled: bool
    tallest: bool

    @property
    def middle(self) -> float:
        return round(self.left + self.width / 2, 2)

    @property
    def height(self) -> float:
        return round(100 - self.top, 2)


class Sample(NamedTuple):
    label: str
    battle: TriedBattle


def percent(share: float) -> str:
    """Nothing that happened is shown as 0%, and nothing that failed once as 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def mean(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 or not number else f"{number:.1f}" if number >= 10 else f"{number:.2f}"


def _length(part: float, whole: float = 1) -> float:
    return round(100 * part / whole, 2) if whole else 0


def _place(found: Figures, side: str | None) -> int | None:
    return None if side is None else list(found.wins).index(side)


def verdict(found: Figures) -> str:
    first, second, *_ = sorted(found.rates[:-1], key=lambda rate: -rate.count)
    if not first.count:
        return "Nobody wins: every battle is drawn."
    if first.low > second.high:
        return f"{first.side} wins {percent(first.share)} of the battles."
    return f"Too close to call between {first.side} and {second.side}."


def win_rates(found: Figures) -> list[Group]:
    def bar(rate: Rate) -> Bar:
        value = f"{percent(rate.share)} ({percent(rate.low)} to {percent(rate.high)})"
        interval = _length(rate.low), _length(rate.high)
        return Bar(rate.side or "Drawn", _place(found, rate.side), value, _length(rate.share), interval=interval)

    return [Group("", [bar(rate) for rate in found.rates])]


def losses(found: Figures) -> list[Group]:
    groups = []
    for side, classes in groupby(found.losses, lambda loss: loss.side):
        bars = []
        for loss in classes:
            destroyed = loss.fates.get(End.DESTROYED, 0)
            parts = {"destroyed": destroyed, "got away": sum(loss.fates.get(fate, 0) for fate in GONE)}
            detail = "; ".join(f"{mean(count)} {words}" for words, count in parts.items() if count)
            value = f"{mean(loss.lost)} of {loss.ships:,}"
            lengths = _length(destroyed, loss.ships), _length(loss.lost, loss.ships)
            bars.append(Bar(loss.class_name, _place(found, side), value, *lengths, detail=detail))
        groups.append(Group(side, bars))
    return groups


def killers(found: Figures) -> list[Group]:
    return [
        Group(
            f"Losses of {side}",
            [
                Bar(each.cause.capitalize(), _place(found, side), percent(each.share), _length(each.share))
                for each in causes
            ],
        )
        for side, causes in groupby(found.killers, lambda killer: killer.side)
    ]


def ammunition(found: Figures) -> list[Group]:
    groups = []
    for name, users in groupby(found.spent, lambda spent: spent.ammunition):
        means = dict.fromkeys(found.wins, 0.0) | {each.side: each.mean for each in users}
        bars = [Bar(side, _place(found, side), mean(n), _length(n, max(means.values()))) for side, n in means.items()]
        groups.append(Group(name.capitalize(), bars))
    return groups


def endings(found: Figures) -> list[Group]:
    bars = []
    for result in found.results:
        label, share = f"{result.winner} won. " if result.winner else "Drawn. ", result.count / found.games
        bars.append(Bar(label + result.reason, _place(found, result.winner), percent(share), _length(share)))
    return [Group("", bars)]


def lengths(found: Figures) -> list[Column]:
    """A histogram. Where battles differ widely, a column takes several rounds."""
    least, most = max(1, min(found.rounds) - 1), max(found.rounds) + 1
    span = ceil((most - least + 1) / MOST_COLUMNS)
    bins = [range(first, first + span) for first in range(least, most + 1, span)]
    counts = [sum(found.rounds.get(rounds, 0) for rounds in each) for each in bins]
    pitch, every = 100 / len(bins), ceil(len(bins) / MOST_LABELS)
    return [
        Column(
            rounds=f"{each[0]}–{each[-1]}" if span > 1 else str(each[0]),
            battles=count,
            left=round(pitch * (nth + 0.08), 2),
            width=round(pitch * 0.84, 2),
            top=round(100 - max(_length(count, max(counts)), bool(count)), 2),
            tallest=nth == counts.index(max(counts)),
            labelled=nth % every == every // 2,
        )
        for nth, (each, count) in enumerate(zip(bins, counts, strict=True))
    ]


def samples(found: Figures, battles: list[TriedBattle]) -> list[Sample]:
    """The battles most worth watching: for each result one of median length, and the two extremes."""
    by_length = sorted(battles, key=lambda battle: battle.rounds)
    chosen: dict[TriedBattle, str] = {}
    for side in (*found.wins, None):
        if alike := [battle for battle in by_length if battle.winner == side]:
            chosen[alike[len(alike) // 2]] = f"A typical win for {side}" if side else "A typical draw"
    for battle, label in (by_length[0], "The shortest"), (by_length[-1], "The longest"):
        chosen.setdefault(battle, label)
    return [Sample(label, battle) for battle, label in chosen.items()]
