"""Weighs what the admiral of a vector fleet is sent: `python -m bench.payloads --help`."""

import gzip

import click
import msgspec

from bench.rig import echo_table
from bench.rounds import fleets
from combat.rules.vector import ruleset
from tabletop.rules.match import Match

SEAT = "Navy"


@click.command()
@click.option("--ships", default=120, show_default=True, help="On each side.")
@click.option("--design", default="mercenary-cruiser", show_default=True)
@click.option("--stops", default=4, show_default=True)
def main(ships: int, design: str, stops: int) -> None:
    """The largest state and preview of the first stops, with the computer captain's orders as the draft."""
    match = Match(ruleset, fleets(2 * ships, [design]), b"payloads")
    step, viewer, largest = match.start(()), match.viewer(SEAT), dict[str, bytes]()
    for _ in range(stops):
        view, status = match.view(step.state, viewer), match.status(step.state)
        draft, told = match.suggested_orders(view, status), match.told(step.records, viewer, view)
        sent = {
            "A state": [view, ruleset.choices(view, match.covered(status)), told, match.default_orders(view, status)],
            "A preview": ruleset.preview(view, draft),
            "A preview with a `focus`": ruleset.preview(ruleset.focused(view, next(iter(view.ships))), draft),
        }
        largest = {name: max(largest.get(name, b""), msgspec.json.encode(sent[name]), key=len) for name in sent}
        step = match.advance(step.state, {}, match.sides)
    rows = [
        [name, *(f"{len(each) // 1000:,} kB" for each in (it, gzip.compress(it, 6)))] for name, it in largest.items()
    ]
    echo_table(["At most", "As JSON", "Compressed, as over HTTP"], rows)


if __name__ == "__main__":
    main()
