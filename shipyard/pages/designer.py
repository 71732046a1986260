"""The designer: choices on one side, and on the other what they come to."""

from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import replace

from shipyard import library
from shipyard.pages.common import go_to
from shipyard.pages.design_notes import BATTERY_ROWS, idle_fields, notes_on
from shipyard.pages.drafts import Draft
from shipyard.pages.editing import change_rows, errors_of, pressed, show, version_of
from shipyard.rules import design as parts
from shipyard.rules.comparison import compare
from shipyard.rules.computers import Computer
from shipyard.rules.design import Design
from shipyard.rules.sheet import sheet_of
from shipyard.rules.shortcuts import FILLS, NoShortCut, plant_for_agility
from shipyard.rules.weapons import Weapon
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Refusal

FIRST_DRAFT = Design(
    name="New class",
    tech_level=12,
    tons=400,
    jump=2,
    maneuver=3,
    power_plant=3,
    fuel=parts.Fuel(scoops=True, purifier=True),
    computer=Computer.MODEL_3,
)

NEW_ROWS = {
    "turrets": parts.Turrets(weapons=(Weapon.BEAM_LASER,) * 3),
    "bays": parts.Bays(tons=50, weapon=Weapon.MISSILE),
    "supply_magazines": parts.SupplyMagazine(missiles=500),
    "backups": parts.Backup(part=parts.Part.COMPUTER),
    "craft": parts.Craft(name="Ship's boat", tons=Decimal(30), crew=1, price=Decimal(16)),
    "launch_tubes": parts.LaunchTubes(craft_tons=Decimal(10)),
    "fittings": parts.Fitting(name="Laboratory", tons=Decimal(4)),
}


def _with_every_battery_row(draft: Draft[Design]) -> Draft[Design]:
    control = draft.typed["fire_control"]
    sizes = {row["weapon"]: row["turrets"] for row in reversed(control["batteries"])}
    control["batteries"] = [{"weapon": weapon.value, "turrets": sizes.get(weapon, "")} for weapon in BATTERY_ROWS]
    return draft


def _posted(request: HttpRequest) -> Draft[Design]:
    draft = _with_every_battery_row(Draft.posted(Design, request.POST))
    draft.typed["type_code"] = draft.typed["type_code"].upper()
    return draft


def _worked(draft: Draft[Design]) -> dict[str, Any]:
    design = draft.read()
    if design is None:
        return {"notes": errors_of(draft)}
    sheet = sheet_of(design)
    worked = {"design": design, "sheet": sheet, "notes": notes_on(design, sheet), "idle": " ".join(idle_fields(design))}
    if design.printed:
        worked["disputed"] = [row for row in compare(design, replace(design, printed=None)) if row.first != row.second]
    return worked


def _save(request: HttpRequest, design: Design, id: str | None) -> HttpResponse:
    if id:
        entry = library.change_design(current_player(request), id, design, version_of(request))
    else:
        entry = library.add_design(ensure_player(request), design)
    return go_to(request, reverse("shipyard:design", args=[entry.id]))


def _short_cut(request: HttpRequest, design: Design, name: str) -> Design:
    wanted = request.POST.get("wanted_agility", "")
    try:
        if name in FILLS:
            return FILLS[name](design)
        if name == "plant" and wanted in map(str, range(7)):
            return plant_for_agility(design, int(wanted))
    except NoShortCut as error:
        raise Refusal(str(error)) from error
    raise Refusal("The form has no such short cut.")


@require_http_methods(["GET", "HEAD", "POST"])
def designer(request: HttpRequest, id: str | None = None) -> HttpResponse:
    player = current_player(request)
    context: dict[str, Any] = {"id": id, "agilities": "0123456"}
    if request.method == "POST":
        draft = _posted(request)
        with pressed(request, context) as (verb, subject):
            match verb:
                case "save":
                    return _save(request, draft.whole(), None if subject == "copy" else id)
                case "fit":
                    draft = Draft.of(_short_cut(request, draft.whole(), subject))
                case "unprint":
                    draft.typed["printed"] = ""
                case _:
                    context["focus"] = change_rows(draft, verb, subject, NEW_ROWS)
    elif id:
        entry = library.find_design(player, id)
        if not entry.mine:
            return go_to(request, f"{reverse('shipyard:new-design')}?from={id}")
        draft, context["version"] = Draft.of(entry.design), entry.version
    elif original := request.GET.get("from"):
        draft = Draft.of(library.find_design(player, original).copied())
    else:
        draft = Draft.of(FIRST_DRAFT)

    context |= {"draft": _with_every_battery_row(draft), **_worked(draft)}
    context["battery_rows"] = {row: f"{weapon.singular.capitalize()} turrets" for weapon, row in BATTERY_ROWS.items()}
    context["wanted_agility"] = request.POST.get("wanted_agility") or draft.typed["maneuver"]
    return show(request, "designer", "designer_form", context)


@require_POST
def figures(request: HttpRequest) -> HttpResponse:
    """What the form comes to as it stands. It is asked for at every keystroke, and touches no database."""
    return render(request, "shipyard/figures.html", {"keystroke": True, **_worked(_posted(request))})
