"""Backups of a ship's systems, and fittings of the architect's own."""

from shipyard.rules import controls, drives, screens
from shipyard.rules.computers import COMPUTERS, Computer
from shipyard.rules.design import Backup, Design, Part
from shipyard.rules.digits import times
from shipyard.rules.ledger import Entries, Line, Problem, Section, line, needs_tech


def _one(design: Design, backup: Backup) -> tuple[Line, int] | None:
    """One such backup and its tech level, unless there is nothing to copy."""
    if backup.part is Part.BRIDGE:
        return controls.bridge(design), 0
    if backup.part is Part.COMPUTER:
        model = backup.computer or design.computer
        return None if model is Computer.NONE else (controls.computer(model), COMPUTERS[model].tech_level)
    if not (rating := backup.rating or getattr(design, backup.part)):
        return None
    if backup.part in drives.DRIVES:
        return drives.drive(design, backup.part, rating), drives.drive_tech(backup.part, rating)
    return screens.screen(design, backup.part, rating), screens.screen_tech(backup.part, rating)


def entries(design: Design) -> Entries:
    for index, backup in enumerate(design.backups):
        if found := _one(design, backup):
            one, tech_level = found
            name = times(backup.count, f"{one.name} (backup)")
            yield line(one.section, name, one.tons * backup.count, one.price * backup.count)
            yield from needs_tech(design, f"backups.{index}", "This backup", tech_level)
        else:
            yield Problem(f"backups.{index}", "The ship has no main one to copy: say what the backup is.")
    for fitting in design.fittings:
        count = fitting.count
        totals = fitting.tons * count, fitting.price * count, fitting.energy * count, fitting.hardpoints * count
        yield line(Section.DRIVES if fitting.replaces else Section.FITTINGS, times(count, fitting.name), *totals)
