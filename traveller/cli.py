"""The `traveller` command."""

from pathlib import Path
from pkgutil import resolve_name

import click

from traveller.datadir import data_option

# Imported only when called, so that no command pays for another's start-up.
COMMANDS = {
    "serve": "traveller.cli:serve",
    "scenarios": "combat.commands:scenarios",
    "simulate": "combat.commands:simulate",
    "ship": "shipyard.commands:ship",
    "sector": "campaign.commands:sector",
    "vessel": "shipyard.commands:vessel",
    "verify": "traveller.verify:verify",
    "backup": "traveller.backups:backup",
    "restore": "traveller.backups:restore",
    "move-to-postgres": "traveller.backups:move_to_postgres",
    "operator": "traveller.accounts.commands:operator",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=Commands)
@click.version_option(package_name="traveller-table")
def main() -> None:
    """Traveller ship combat in the browser, with secret and simultaneous orders."""


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others on your network play.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--metrics-port", type=click.IntRange(1, 65535), help="Serve Prometheus metrics there, on loopback.")
@data_option
def serve(host: str, port: int, metrics_port: int | None, data: Path | None) -> None:
    """Set up the database if need be, and serve."""
    from traveller import launcher

    launcher.serve(host, port, metrics_port, data)
