"""A vessel's figures and problems gathered in one record, for its pages and the API."""

from decimal import Decimal

from msgspec import Struct

from shipyard.rules.digits import tidy
from shipyard.rules.ledger import Advice, Problem
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.problems import remarks_on
from shipyard.rules.vessels.vessel import Vessel, WeaponType


class WeaponFigures(Struct, frozen=True):
    bands: tuple[int, ...]
    """The metres at which each range band ends."""
    penetration: int
    """With any concussion."""
    armor: int


class VesselSheet(Struct, frozen=True, kw_only=True):
    rows: int
    """Of flotation or, for a flyer, of lifter."""
    row: int
    """The boxes in each."""
    floods_double: bool
    fire_limit: int
    morale_step: int
    breaking_point: int
    gunners: int
    weapons: list[WeaponFigures]
    ammunition_tonnes: Decimal
    weekly_rations_kg: int
    weekly_rations_credits: int
    port_loading: Decimal
    """Tonnes a battle turn."""
    problems: list[Problem]
    advice: list[Advice]


def vessel_sheet(vessel: Vessel) -> VesselSheet:
    flies, people, remarks = vessel.kind.flies, vessel.crew + vessel.passengers, remarks_on(vessel)
    return VesselSheet(
        rows=figures.lifter_rows(vessel) if flies else figures.FLOTATION_ROWS,
        row=figures.lifter_row(vessel) if flies else figures.flotation_row(vessel),
        floods_double=figures.floods_double(vessel),
        fire_limit=figures.fire_limit(vessel),
        morale_step=figures.morale_step(vessel),
        breaking_point=figures.breaking_point(vessel),
        gunners=figures.gunners(vessel),
        weapons=[
            WeaponFigures(
                bands=(weapon.range,) if weapon.type is WeaponType.DEPTH_BOMB else figures.range_bands(weapon),
                penetration=figures.full_penetration(weapon),
                armor=figures.mount_armor(vessel, weapon),
            )
            for weapon in vessel.weapons
        ],
        ammunition_tonnes=tidy(figures.ammunition_tonnes(vessel)),
        weekly_rations_kg=figures.weekly_rations_kg(vessel, people),
        weekly_rations_credits=figures.weekly_rations_credits(vessel, people),
        port_loading=tidy(figures.port_loading(vessel)),
        problems=[remark for remark in remarks if isinstance(remark, Problem)],
        advice=[remark for remark in remarks if isinstance(remark, Advice)],
    )
