"""`traveller verify`, which needs no Django."""

from pathlib import Path

import click

from campaign.theatres import register_theatres
from combat.rulesets import register_rulesets
from tabletop.rules.verify import Unverified
from tabletop.rules.verify import verify as verify_export

LARGEST_EXPORT = 200_000_000


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def verify(file: Path) -> None:
    """Check an exported battle's or campaign's dice and results."""
    if file.stat().st_size > LARGEST_EXPORT:
        raise click.ClickException(f"{file}: The file is over the limit of {LARGEST_EXPORT // 10**6} MB.")
    register_rulesets()
    register_theatres()
    try:
        verdict = verify_export(file.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise click.ClickException(f"{file}: This is not UTF-8 text. Use the file as it was exported.") from None
    except (Unverified, OSError) as error:
        raise click.ClickException(f"{file}: {error}") from None
    click.echo(f"{file}: all {verdict.rolls} rolls come from the key whose hash was shown at the start.")
    if verdict.not_rerun:
        click.echo(f"The results were not checked: {verdict.not_rerun}.")
    else:
        click.echo(f"All {verdict.steps} steps give the same results when played again.")
    if verdict.reworded:
        click.echo(f"Warning: {verdict.reworded} of the sentences have been reworded. Go by the other fields.")
