"""What a vessel can put out or switch on, and whom it can tow."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, replace

from combat.rules.surface import house
from combat.rules.surface.craft import Craft
from combat.rules.surface.geometry import slant
from combat.rules.surface.offers import GearChoice
from combat.rules.surface.orders import HIGHEST_BALLOON, LONGEST_CABLE, Gear
from shipyard.rules.vessels.vessel import Kind, Sensor

STOWED = Gear()

_CHOICES = {
    key: GearChoice(key=key, label=label, effect=effect, most=most)
    for key, label, effect, most in (
        ("nets", "Torpedo nets", "Quarter speed. They stop 12 torpedoes in 20 from abeam.", None),
        ("ping", "Active sonar", "Twice the reach, but every enemy sonar hears it.", None),
        ("periscope", "Periscope", "At periscope depth it can see, and be seen.", None),
        ("snorkel", "Snorkel", "At periscope depth it runs faster, and can be seen.", None),
        ("tether_mines", "Tether mines", "They attack an enemy flyer that passes this close above.", LONGEST_CABLE),
        ("drogue", "Drogue torpedo", "Half speed. It attacks an enemy that is this close below.", LONGEST_CABLE),
        ("balloons", "Barrage balloons", "Any flyer that passes this close above hits one.", HIGHEST_BALLOON),
    )
}


def _fitted(craft: Craft) -> dict[str, object]:
    now, sheet = craft.figures, craft.sheet
    dives = sheet.kind is Kind.SUBMARINE
    return {
        "nets": sheet.devices.torpedo_nets and not sheet.kind.flies,
        "ping": Sensor.ACTIVE_SONAR in now.sensors,
        "periscope": dives and Sensor.PERISCOPE in now.sensors,
        "snorkel": dives and sheet.devices.snorkel,
        "tether_mines": now.mines and not dives,
        "drogue": now.drogues and sheet.kind.flies,
        "balloons": now.balloons and not dives,
    }


def gear_choices(craft: Craft) -> list[GearChoice]:
    return [_CHOICES[key] for key, has in _fitted(craft).items() if has]


def _lacking(craft: Craft, gear: Gear) -> list[str]:
    return [] if gear == STOWED else [key for key, has in _fitted(craft).items() if getattr(gear, key) and not has]


def usable(craft: Craft, gear: Gear) -> Gear:
    """Without whatever the vessel never had, has lost or has used up."""
    lacking = _lacking(craft, gear)
    return replace(gear, **{key: asdict(STOWED)[key] for key in lacking}) if lacking else gear


def tow_fault(tug: Craft, friend: Craft | None) -> str | None:
    if not friend or friend.fate or friend.id == tug.id or friend.side != tug.side:
        return "It can tow only another vessel of its side that is still in the battle."
    if friend.tug == tug.id:
        return None
    if friend.speed:
        return f"{friend.name} must stop before it can be taken in tow."
    if slant(tug.at.distance(friend.at), tug.height - friend.height) > house.TOW_REACH:
        return f"{friend.name} is more than {house.TOW_REACH} m away, too far to pass a line."
    if friend.tug or friend.gear.tow or tug.tug:
        return "A vessel can be part of one tow only."
    return None if friend.sheet.speed or friend.sheet.draft else f"{friend.name} is fixed in its place."


def gear_faults(ships: Mapping[str, Craft], craft: Craft, gear: Gear) -> Iterator[str]:
    yield from (f"It has no {_CHOICES[key].label.lower()} that it can use." for key in _lacking(craft, gear))
    if gear.tow is not None and (fault := tow_fault(craft, ships.get(gear.tow))):
        yield fault
