"""The list of vessels, and a vessel's own page: its sheet, ready to print."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from shipyard import vessel_library as library
from shipyard.pages.index import DESIGNS_TO_A_PAGE
from shipyard.pages.vessel_boxes import stores, vessel_boxes
from shipyard.rules.vessels.sheet import vessel_sheet
from shipyard.rules.vessels.terms import spoken
from shipyard.rules.vessels.vessel import Vessel
from tabletop.players import current_player
from tabletop.web.origins import public_link


def worked(vessel: Vessel) -> dict[str, Any]:
    sheet = vessel_sheet(vessel)
    return {"vessel": vessel, "sheet": sheet, "weapons": list(zip(vessel.weapons, sheet.weapons, strict=True))}


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    own = Paginator(library.own_vessels(current_player(request)), DESIGNS_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "shipyard/vessels/list.html", {"own": own, "stock": library.stock_vessel_entries()})


@require_safe
def sheet(request: HttpRequest, id: str) -> HttpResponse:
    entry = library.find_vessel(current_player(request), id)
    context = worked(entry.vessel) | {
        "entry": entry,
        "link": public_link(request, reverse("shipyard:vessel", args=[id])),
        "devices": [spoken(name) for name in ("ram", "torpedo_nets", "snorkel") if getattr(entry.vessel.devices, name)]
        + [f"{name.lower()} ({count})" for name, count in stores(entry.vessel).items() if count],
    }
    context["tracks"] = vessel_boxes(entry.vessel)
    return render(request, "shipyard/vessels/sheet.html", context)


@require_POST
def share(request: HttpRequest, id: str) -> HttpResponse:
    library.share_vessel(current_player(request), id, shared=request.POST.get("shared") == "yes")
    return redirect("shipyard:vessel", id)


@require_POST
def delete(request: HttpRequest, id: str) -> HttpResponse:
    library.delete_vessel(current_player(request), id)
    return redirect("shipyard:vessels")
