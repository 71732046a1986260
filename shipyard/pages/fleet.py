"""A fleet's page: an editor for its owner, and a list for anyone whom it is shared with."""

from typing import Any

from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import replace

from shipyard import fleets, library
from shipyard.fleets import FleetEntry, FleetPlan, SquadronPlan
from shipyard.pages.common import design_choices
from shipyard.pages.fleet_forms import FleetEditor, linked
from shipyard.rules.fleet import MOST_SQUADRONS, TOURNAMENT
from shipyard.rules.tournament import fleet_sheet
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Refusal
from tabletop.web.origins import public_link

BLANK = FleetPlan(name="New fleet")


def _sums(entry: FleetEntry) -> dict[str, Any]:
    sheet, limits = fleet_sheet(entry.fleet), entry.plan.limits
    left = None if limits.budget is None else limits.budget - sheet.price
    return {"sheet": sheet, "limits": limits, "left": left}


def _acted_on(request: HttpRequest, plan: FleetPlan) -> FleetPlan:
    """Every button saves, and these change the fleet first."""
    action = request.POST.get("action")
    if action == "tournament":
        return replace(plan, limits=TOURNAMENT)
    if action != "add":
        return plan
    if len(plan.squadrons) >= MOST_SQUADRONS:
        raise Refusal(f"A fleet has at most {MOST_SQUADRONS} squadrons.")
    link = request.POST.get("link", "").strip()
    added = library.find_design(current_player(request), linked(link)[1] if link else request.POST.get("adding", ""))
    return replace(plan, squadrons=(*plan.squadrons, SquadronPlan(design=added.id)))


def _save(request: HttpRequest, id: str | None, editor: FleetEditor) -> HttpResponse | None:
    if not (plan := editor.plan(without=request.POST.get("remove", ""))):
        return None
    try:
        plan = _acted_on(request, plan)
        if id:
            fleets.change_fleet(current_player(request), id, plan, editor.heading.cleaned_data["version"])
        else:
            id = fleets.add_fleet(ensure_player(request), plan).id
    except (Refusal, ValidationError) as error:
        editor.heading.add_error(None, error if isinstance(error, ValidationError) else str(error))
        return None
    match request.POST.get("action"):
        case "fight":
            return redirect(f"{reverse('combat:muster')}?fleet={id}")
        case "prove":
            return redirect(f"{reverse('combat:proving-ground')}?fleet={id}")
        case "export":
            return redirect("shipyard:export-fleet", id)
        case "add":
            return redirect(f"{reverse('shipyard:fleet', args=[id])}#squadron-{len(plan.squadrons)}")
    return redirect("shipyard:fleet", id)


@require_http_methods(["GET", "HEAD", "POST"])
def fleet(request: HttpRequest, id: str | None = None) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    entry = fleets.find_fleet(player, id) if id else fleets.drafted(player, BLANK)
    context = {"entry": entry, **_sums(entry)}
    if not entry.mine and posted is None:
        context["rows"] = [(each, entry.designs[each.design]) for each in entry.plan.squadrons]
        return render(request, "shipyard/shared_fleet.html", context)
    editor = FleetEditor(player, entry.plan, entry.version, posted)
    if posted is not None and (saved := _save(request, id, editor)):
        return saved
    ids = (form["design"].value() or "" for form in editor.squadrons)
    wanted = tuple(SquadronPlan(design=each) for each in ids if each.isprintable())
    designs = entry.designs if posted is None else fleets.drafted(player, replace(BLANK, squadrons=wanted)).designs
    context |= {
        "editor": editor,
        "rows": [(form, designs.get(form["design"].value())) for form in editor.squadrons],
        "link": public_link(request, request.path),
        "unsaved": posted is not None,
        **design_choices(player),
    }
    return render(request, "shipyard/fleet.html", context, status=200 if posted is None else 400)


@require_POST
def sums(request: HttpRequest) -> HttpResponse:
    """Of what is being typed."""
    player = current_player(request)
    editor = FleetEditor(player, BLANK, None, request.POST)
    plan = editor.plan()
    context = _sums(fleets.drafted(player, plan)) if plan else {"errors": editor.errors()}
    return render(request, "shipyard/fleet_sums.html", context | {"unsaved": True})


@require_POST
def share(request: HttpRequest, id: str) -> HttpResponse:
    fleets.share_fleet(current_player(request), id, shared=request.POST.get("shared") == "yes", designs=True)
    return redirect("shipyard:fleet", id)


@require_POST
def copy(request: HttpRequest, id: str) -> HttpResponse:
    entry = fleets.find_fleet(current_player(request), id)
    return redirect("shipyard:fleet", fleets.copy_fleet(ensure_player(request), entry).id)


@require_POST
def delete(request: HttpRequest, id: str) -> HttpResponse:
    fleets.delete_fleet(current_player(request), id)
    return redirect("shipyard:index")
