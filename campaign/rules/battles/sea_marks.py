"""What a referee can mark on a vessel after a tabletop battle."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from campaign.rules.battles.marks import Mark, Marks
from campaign.rules.sea.damage import all_boxes, as_reported
from campaign.rules.sea.stores import Hull
from combat.rules.surface.condition import Condition
from shipyard.rules.vessels.vessel import Vessel


def _wholes(sheet: Vessel) -> dict[str, tuple[str, int | Decimal]]:
    """By the field of a condition that counts down from it, each figure and its label."""
    return {
        "flotation": ("Lift" if sheet.kind.flies else "Flotation", all_boxes(sheet)),
        "engine": ("Engine", 0 if sheet.masts or sheet.rowers else 1),
        "masts_lost": ("Masts", sheet.masts),
        "pumps_lost": ("Pumps", sheet.pumps),
        "casualties": ("Crew", sheet.crew),
        "fuel_spent": ("Bunkers (tonnes)", sheet.fuel),
        "cargo_lost": ("Hold (tonnes)", sheet.cargo),
    }


def marks(sheet: Vessel, hull: Hull) -> Marks:
    was, found = as_reported(sheet, hull), {}
    for field, (label, whole) in _wholes(sheet).items():
        left = int(whole - getattr(was, field))
        if most := left if field == "cargo_lost" else int(whole):
            found[field] = Mark(label, left, most)
    for nth, weapon in enumerate(sheet.weapons):
        found[f"mounts_{nth}"] = Mark(weapon.name, weapon.count - was.mounts_lost.get(nth, 0), weapon.count)
        shots = weapon.count * weapon.ammunition
        found[f"shots_{nth}"] = Mark("Its shots", shots - was.ammunition_spent.get(nth, 0), shots)
    return found


def marked(sheet: Vessel, hull: Hull, changes: Mapping[str, int]) -> Condition:
    was = as_reported(sheet, hull)
    lost = {field: whole - changes[field] for field, (_, whole) in _wholes(sheet).items() if field in changes}
    mounts, shots = dict(was.mounts_lost), dict(was.ammunition_spent)
    for nth, weapon in enumerate(sheet.weapons):
        if f"mounts_{nth}" in changes:
            mounts[nth] = weapon.count - changes[f"mounts_{nth}"]
        if f"shots_{nth}" in changes:
            shots[nth] = weapon.count * weapon.ammunition - changes[f"shots_{nth}"]
    lost["engine"] = bool(lost.get("engine", was.engine))
    return replace(was, **lost, mounts_lost=mounts, ammunition_spent=shots)
