"""Play the convoy war between computer admirals and captains, and count who wins."""

from collections import Counter
from statistics import median

import click

from campaign.scenarios.files import ready_made, setup_of
from tests.campaign.sea.drill import Sea


@click.command()
@click.option("--games", default=100)
def main(games: int) -> None:
    setup, winners, turns = setup_of(ready_made()["convoy-war"]), Counter[str](), []
    for game in range(games):
        war = Sea(setup, str(game).encode())
        while not war.state.outcome:
            war.by_computer()
        winners[war.state.outcome.winner or "Drawn"] += 1
        turns.append(war.state.turn)
    click.echo(f"{dict(winners)}; median {median(turns)} turns")


if __name__ == "__main__":
    main()
