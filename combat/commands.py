"""`traveller scenarios` and `traveller simulate`."""

import os
import sys
from pathlib import Path

import click
import msgspec

from combat import simulator
from combat.scenarios import Scenario, ScenarioError, built_in, read

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@as_json
def scenarios(as_json: bool) -> None:
    """List the built-in scenarios."""
    rows = [{"id": key, "ruleset": scenario.ruleset, "title": scenario.title} for key, scenario in built_in().items()]
    if as_json:
        click.echo(msgspec.json.encode(rows))
        return
    for key, scenario in built_in().items():
        click.echo(f"{key:<16}{scenario.ruleset:<9}{scenario.title}. {scenario.summary}")


@click.command()
@click.argument("scenario")
@click.option("--games", default=100, show_default=True, type=click.IntRange(1, 1_000_000))
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same battles.")
@click.option("--jobs", default=1, show_default=True, type=click.IntRange(1, 60), help="Processes to use.")
@as_json
def simulate(scenario: str, games: int, seed: int, jobs: int, as_json: bool) -> None:
    """Play SCENARIO, an id or a file, between computer captains."""
    chosen = _find(scenario)
    setup = chosen.setup()
    playing = simulator.play_many(chosen.ruleset, setup, seed, games, jobs)
    with click.progressbar(playing, length=games, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        summary = simulator.summarise(chosen.ruleset, setup, list(progress))
    if as_json:
        click.echo(msgspec.json.encode(summary))
        return
    click.echo(f"{chosen.title}: {games:,} played, with a median of {summary.median_rounds:g} rounds")
    for name, count in [*summary.wins.items(), ("Drawn", summary.draws)]:
        click.echo(f"  {name:<16}{count:>8,}{count / games:>8.1%}")


def _find(name: str) -> Scenario:
    if name in built_in():
        return built_in()[name]
    if not os.path.exists(name):
        raise click.ClickException(f"{name} is neither a file nor a built-in scenario ({', '.join(built_in())})")
    try:
        return read(Path(name))
    except ScenarioError as error:
        raise click.ClickException(str(error)) from error
