"""An imported ship has its ready shots and its cargo: the hold is filled with what its launchers fire."""

from decimal import Decimal

from msgspec.structs import replace

from shipyard.rules.design import Ammunition, Design
from shipyard.rules.digits import counted, figure
from shipyard.rules.magazines import CRADLE, cradle_tons, launchers_in
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon

MOST_OF_A_KIND = 1_000_000


def stocked(design: Design, hold: Decimal | None, assumed: list[str]) -> Design:
    """Every launcher and sandcaster gets the same share of reloads. With no hold given, it is what our sums leave."""
    racks, bays = (sum(r.count * launchers_in(design, r) for r in runs) for runs in (design.turrets, design.bays))
    casters = sum(run.count * run.weapons.count(Weapon.SAND) for run in design.turrets)
    volley = CRADLE * (racks + casters) + cradle_tons(design.options, for_bays=True) * bays
    if not volley:
        return design
    hold = sheet_of(design).sums.cargo if hold is None else hold
    missiles, bay_missiles, sand = (min(MOST_OF_A_KIND, int(hold * n // volley)) for n in (racks, bays, casters))
    loads = ((missiles, "missile"), (bay_missiles, "bay missile"), (sand, "sand canister"))
    if words := ", ".join(counted(count, thing) for count, thing in loads if count):
        assumed.append(f"The {figure(hold)}-ton hold carries reloads: {words}.")
    else:
        assumed.append("The hold has no room for reloads, so the ship has only its ready shots.")
    return replace(design, ammunition=Ammunition(missiles=missiles, bay_missiles=bay_missiles, sand=sand))
