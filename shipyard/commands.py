"""`traveller ship` and `traveller vessel`."""

from collections.abc import Iterator
from typing import BinaryIO

import click
import msgspec

from shipyard import ship_files, text_files
from shipyard.rules.comparison import batteries_in_words
from shipyard.rules.digits import figure
from shipyard.rules.exchange.reading import Imported, Unreadable
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.rules.sheet import sheet_of
from shipyard.rules.vessels.reader import read_vessels
from shipyard.rules.vessels.sheet import vessel_sheet
from shipyard.rules.vessels.writer import write_vessel


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--usp", "as_usp", is_flag=True, help="Print only the USP blocks, ready for a forum.")
def ship(file: BinaryIO, as_json: bool, as_usp: bool) -> None:
    """Print the sheets of the ships in FILE: USP text, an .hgs file, or a design or fleet file."""
    if as_json and as_usp:
        raise click.UsageError("Choose --json or --usp, not both.")
    try:
        reading = ship_files.read_file(file.read(text_files.MOST_BYTES + 1))
    except (Unreadable, OSError) as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    if as_json:
        ships = [ship_files.report(each) for each in reading.ships]
        click.echo(msgspec.json.encode({"ships": ships, "skipped": reading.skipped}))
        return
    blocks = (_block(each) if as_usp else "\n".join(_sheet(each)) + "\n" for each in reading.ships)
    click.echo("\n".join(blocks).encode(), nl=False)
    for remark in reading.skipped:
        click.echo(f"{file.name}: passed over {remark}", err=True)


def _block(imported: Imported) -> str:
    return usp_block(imported.design, imported.count if imported.count > 1 else None)


def _sheet(imported: Imported) -> Iterator[str]:
    sheet, report = sheet_of(imported.design), ship_files.report(imported)
    yield _block(imported)
    yield f"  {'By our sums':<52}{'Tons':>13}{'MCr':>15}{'EP':>9}"
    for line in sheet.lines:
        tons, price, energy = (figure(round(n, 3)) if n else "" for n in (line.tons, line.price, line.energy))
        yield f"  {line.name:<52}{tons:>13}{price:>15}{energy:>9}".rstrip()
    totals = (figure(round(n, 3)) for n in (sheet.tons.used, sheet.sums.price, sheet.energy.used))
    yield "  {:<52}{:>13}{:>15}{:>9}".format("In all", *totals)
    remarks = {
        "Weapons": [f"{b.weapon.plural.capitalize()}: {batteries_in_words(b)}" for b in sheet.figures.batteries],
        "Assumed": report.assumed,
        "Our sums differ": [f"{each.figure}: printed {each.printed}, ours {each.ours}" for each in report.differences],
        "Broken rules": report.problems,
    }
    for heading, lines in remarks.items():
        if lines:
            yield f"\n  {heading}"
            yield from (f"    {line}" for line in lines)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the figures that follow from each sheet.")
def vessel(file: BinaryIO, as_json: bool) -> None:
    """Check the surface vessels in FILE, and print them as they were understood."""
    try:
        vessels = read_vessels(text_files.text_of(file.read(text_files.MOST_BYTES + 1)))
    except (Unreadable, OSError) as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    if as_json:
        click.echo(msgspec.json.encode({"vessels": [{"vessel": v, "sheet": vessel_sheet(v)} for v in vessels]}))
        return
    for each in vessels:
        remarks = (f"# {' '.join(problem.text.split())}\n" for problem in vessel_sheet(each).problems)
        click.echo(f"{write_vessel(each)}{''.join(remarks)}".encode())
