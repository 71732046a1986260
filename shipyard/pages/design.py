"""A design's own page: its sheet, ready to print, and what can be done with it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from shipyard import library
from shipyard.pages.damage_boxes import damage_boxes
from shipyard.rules.hull import CONFIGURATIONS
from shipyard.rules.retrofit import why_not
from shipyard.rules.sheet import sheet_of
from tabletop.players import current_player
from tabletop.web.origins import public_link


@require_safe
def sheet(request: HttpRequest, id: str) -> HttpResponse:
    entry = library.find_design(current_player(request), id)
    worked = sheet_of(entry.design)
    context = {
        "entry": entry,
        "design": entry.design,
        "sheet": worked,
        "shape": CONFIGURATIONS[worked.figures.configuration],
        "tracks": damage_boxes(entry.design),
        "can_retrofit": not why_not(entry.design),
        "link": public_link(request, reverse("shipyard:design", args=[id])),
    }
    return render(request, "shipyard/design.html", context)


@require_POST
def share(request: HttpRequest, id: str) -> HttpResponse:
    library.share_design(current_player(request), id, shared=request.POST.get("shared") == "yes")
    return redirect("shipyard:design", id)


@require_POST
def delete(request: HttpRequest, id: str) -> HttpResponse:
    library.delete_design(current_player(request), id)
    return redirect("shipyard:index")
