"""`traveller sector`."""

from collections.abc import Iterator
from typing import BinaryIO

import click
import msgspec

from campaign import sector_files
from campaign.rules.sectors.star_map import Sector
from campaign.rules.sectors.worlds import Zone
from shipyard.rules.digits import counted
from shipyard.rules.exchange.reading import Unreadable
from shipyard.text_files import MOST_BYTES


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def sector(file: BinaryIO, as_json: bool) -> None:
    """Print the worlds of the sector or subsector in FILE: tab-delimited, Second Survey columns or legacy SEC."""
    try:
        reading = sector_files.read_file(file.read(MOST_BYTES + 1), getattr(file, "name", ""))
    except (Unreadable, OSError) as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    if as_json:
        worlds = [sector_files.report(world) for world in reading.sector.worlds]
        click.echo(msgspec.json.encode({"worlds": worlds, "skipped": reading.skipped}))
    else:
        click.echo("\n".join(_listing(reading.sector)).encode())
    for line in reading.skipped:
        click.echo(f"{file.name}: passed over {line}", err=True)


def _listing(sector: Sector) -> Iterator[str]:
    worlds = sector.worlds
    row = f"{{:<5}}{{:<{max(len(world.name) for world in worlds) + 5}}}{{:<11}}{{:<7}}{{:<8}}{{:<7}}{{:<12}}{{}}"
    yield row.format("Hex", "Name", "UWP", "Bases", "Giants", "Zone", "Allegiance", "Remarks")
    for world in worlds:
        giants, zone = "?" if world.gas_giants is None else world.gas_giants, world.zone.removeprefix(Zone.GREEN)
        fields = world.number, world.name, world.uwp, world.bases, giants, zone, world.allegiance, world.remarks
        yield row.format(*fields).rstrip()
    yield (
        f"\n{sector.name}: {counted(len(worlds), 'world')}, {sum(world.has_gas_giant for world in worlds)} with a gas "
        f"giant, {sum(world.starport == 'A' for world in worlds)} with a class A starport."
    )
