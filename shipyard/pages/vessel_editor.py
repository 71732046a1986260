"""The vessel editor: the sheet's fields on one side, and on the other what follows from them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from shipyard import vessel_library as library
from shipyard.pages.common import go_to
from shipyard.pages.drafts import Draft
from shipyard.pages.editing import Note, change_rows, errors_of, pressed, show, version_of
from shipyard.pages.vessel import worked
from shipyard.rules.vessels.terms import spoken
from shipyard.rules.vessels.vessel import MOST_SENSORS, Kind, Mount, Sensor, Vessel, Weapon, WeaponType
from tabletop.players import current_player, ensure_player

GUN = Weapon(name="4-inch gun", shield=True, range=500, penetration=4, crew=5, shot_kg=60)
FIRST_DRAFT = Vessel(
    name="New class",
    tonnes=Decimal(800),
    displacement=Decimal(170),
    speed=30,
    draft=Decimal(3),
    pumps=3,
    crew=70,
    maintenance=10,
    fuel=Decimal(120),
    endurance=300,
    weapons=(GUN,),
)
SETS = [str(number) for number in range(MOST_SENSORS + 1)]


def _posted(request: HttpRequest) -> Draft[Vessel]:
    """The form counts the sets of each sensor, where the sheet lists them."""
    draft = Draft.posted(Vessel, request.POST)
    counts = {sensor: request.POST.get(f"sets.{sensor}") for sensor in Sensor}
    draft.typed["sensors"] = [each.value for each, n in counts.items() if n in SETS for _ in range(int(str(n)))]
    return draft


def _idle(vessel: Vessel) -> Iterator[str]:
    """The fields that mean nothing on this vessel, and are blank."""
    flies, submarine = vessel.kind.flies, vessel.kind is Kind.SUBMARINE
    used = {"ceiling": flies, "draft": not flies, "pumps": not flies, "hydrogen": vessel.kind is Kind.AIRSHIP}
    used |= {"depth": submarine, "submerged_speed": submarine, "masts": vessel.kind.sails}
    yield from (field for field, meant in used.items() if not (meant or getattr(vessel, field)))
    used = dict.fromkeys(("drogue_torpedoes", "spike_droppers", "liquid_fire"), flies)
    used |= {"torpedo_nets": not flies, "snorkel": submarine}
    yield from (f"devices.{field}" for field, meant in used.items() if not (meant or getattr(vessel.devices, field)))
    for index, weapon in enumerate(vessel.weapons):
        sinks = weapon.type is WeaponType.DEPTH_BOMB
        used = {"burst": sinks, "concussion": sinks or weapon.type.is_torpedo, "penetration": not sinks}
        used["shield"] = weapon.mount is Mount.OPEN
        yield from (
            f"weapons.{index}.{field}" for field, meant in used.items() if not (meant or getattr(weapon, field))
        )


def _worked(draft: Draft[Vessel]) -> dict[str, Any]:
    if (vessel := draft.read()) is None:
        if whole := draft.errors.pop("", None):
            # Such a message opens with the name of its field.
            draft.errors[whole.split()[0]] = whole.capitalize()
        return {"notes": errors_of(draft)}
    context = worked(vessel)
    notes = [Note(problem.field, problem.text, "problem") for problem in context["sheet"].problems]
    notes += [Note(advice.field, advice.text, "advice") for advice in context["sheet"].advice]
    return context | {"notes": notes, "idle": " ".join(_idle(vessel))}


def _save(request: HttpRequest, vessel: Vessel, id: str | None) -> HttpResponse:
    if id:
        entry = library.change_vessel(current_player(request), id, vessel, version_of(request))
    else:
        entry = library.add_vessel(ensure_player(request), vessel)
    return go_to(request, reverse("shipyard:vessel", args=[entry.id]))


@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, id: str | None = None) -> HttpResponse:
    context: dict[str, Any] = {"id": id, "numbers": SETS}
    if request.method == "POST":
        draft = _posted(request)
        with pressed(request, context) as (verb, subject):
            if verb == "save":
                return _save(request, draft.whole(), None if subject == "copy" else id)
            context["focus"] = change_rows(draft, verb, subject, {"weapons": GUN})
    elif source := id or request.GET.get("from"):
        entry = library.find_vessel(current_player(request), source)
        if id and not entry.mine:
            return go_to(request, reverse("shipyard:new-vessel", query={"from": id}))
        draft, context["version"] = Draft.of(entry.vessel if id else entry.copied()), entry.version
    else:
        draft = Draft.of(FIRST_DRAFT)
    context["sets"] = [(each, spoken(each).capitalize(), str(draft.typed["sensors"].count(each))) for each in Sensor]
    context |= {"draft": draft, **_worked(draft)}
    return show(request, "vessels/editor", "vessels/editor_form", context)


@require_POST
def figures(request: HttpRequest) -> HttpResponse:
    """It is asked for at every keystroke, and touches no database."""
    return render(request, "shipyard/vessels/figures.html", {"keystroke": True, **_worked(_posted(request))})
