"""`traveller scenarios` and `traveller simulate`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from combat import simulator
from combat.muster import Flotilla, Force
from combat.proving import contests
from combat.proving.figures import Figures, figures
from combat.proving.files import read_entrant
from combat.rulesets import RULEBOOKS
from combat.scenarios import Scenario, ScenarioError, built_in, read
from tabletop.garbage import collect_seldom
from tabletop.refusals import Refusal

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@as_json
def scenarios(as_json: bool) -> None:
    """List the built-in scenarios."""
    rows = [{"id": key, "ruleset": scenario.ruleset, "title": scenario.title} for key, scenario in built_in().items()]
    if as_json:
        click.echo(msgspec.json.encode(rows))
        return
    width = max(map(len, built_in())) + 2
    for key, scenario in built_in().items():
        click.echo(f"{key:<{width}}{scenario.ruleset:<9}{scenario.title}. {scenario.summary}")


@click.command()
@click.argument("first", metavar="SCENARIO|FIRST")
@click.argument("second", required=False)
@click.option("--games", default=100, show_default=True, type=click.IntRange(1, 1_000_000))
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same battles.")
@click.option("--jobs", default=1, show_default=True, type=click.IntRange(1, 60), help="Processes to use.")
@click.option("--ruleset", type=click.Choice(list(RULEBOOKS)), help="By default, the first that can take the ships.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the referee's options.")
@click.option("--round-limit", type=click.IntRange(1, 500), help="In place of the usual one.")
@as_json
def simulate(
    first: str,
    second: str | None,
    games: int,
    seed: int,
    jobs: int,
    ruleset: str | None,
    options: tuple[str, ...],
    round_limit: int | None,
    as_json: bool,
) -> None:
    """Have computer captains play SCENARIO, or FIRST against SECOND, many times.

    SCENARIO is an id or a file. FIRST and SECOND are each a file of ships, a fleet or a vessel, or a stock id.
    """
    try:
        contest = contests.of_scenario(_find(first), ruleset) if second is None else _match(first, second, ruleset)
        title, book, setup = contest.varied(dict(map(_option, options)), round_limit)
    except (Refusal, ScenarioError) as error:
        raise click.ClickException(str(error)) from error
    collect_seldom()
    tally = simulator.blank_tally(book.name, setup)
    with click.progressbar(length=games, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        for batch in simulator.play_many(book.name, setup, seed, games, jobs):
            tally.extend(batch)
            progress.update(batch.games)
    click.echo(msgspec.json.encode(figures(tally)) if as_json else "\n".join(_report(title, figures(tally))))


def _find(name: str) -> Scenario:
    if name in built_in():
        return built_in()[name]
    if not os.path.exists(name):
        raise click.ClickException(f"{name} is neither a file nor a built-in scenario ({', '.join(built_in())})")
    return read(Path(name))


def _match(first: str, second: str, ruleset: str | None) -> contests.Contest:
    match read_entrant(first), read_entrant(second):
        case Force() as one, Force() as other:
            return contests.of_fleets([one, other], ruleset)
        case Flotilla() as some, Flotilla() as others:
            return contests.of_vessels([some, others], ruleset)
    raise Refusal(f"One of {first} and {second} is a vessel and the other has starships. No ruleset takes both.")


def _option(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals:
        raise Refusal(f"Give --option as NAME=VALUE, such as {name}=true.")
    try:
        return name, msgspec.json.decode(value.lower())
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return name, value


def _report(title: str, found: Figures) -> Iterator[str]:
    rounds = "round" if found.median_rounds == 1 else "rounds"
    yield f"{title}: {found.games:,} played, with a median of {found.median_rounds:g} {rounds}"
    tables = {
        "Wins, with the 95% interval": [
            (rate.side or "Drawn", f"{rate.count:>9,}{rate.share:>8.1%}  {rate.low:.1%} to {rate.high:.1%}")
            for rate in found.rates
        ],
        "Lost in an average battle": [
            (f"{loss.side}: {loss.class_name}", f"{loss.lost:>9,.2f} of {loss.ships:,}") for loss in found.losses
        ],
        "Spent in an average battle": [(f"{e.side}: {e.ammunition}", f"{e.mean:>9,.1f}") for e in found.spent],
        "What did the killing": [
            (f"{e.side}: lost to {e.cause}", f"{e.count:>9,}{e.share:>8.1%}") for e in found.killers
        ],
    }
    width = max(len(label) for rows in tables.values() for label, _ in rows)
    for heading, rows in tables.items():
        if rows:
            yield f"\n{heading}"
            yield from (f"  {label:<{width}}{numbers}" for label, numbers in rows)
    yield "\nHow it ended"
    yield from (f"  {each.count:>9,}  {each.winner or 'Drawn'}: {each.reason}" for each in found.results)
