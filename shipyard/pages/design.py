"""A design's own page: its sheet, ready to print, and what can be done with it."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from shipyard import library
from shipyard.pages.common import page
from shipyard.pages.damage_boxes import damage_boxes
from shipyard.rules.hull import CONFIGURATIONS
from shipyard.rules.retrofit import why_not
from shipyard.rules.sheet import sheet_of
from tabletop.players import current_player


@require_safe
@page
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
        "link": request.build_absolute_uri(reverse("shipyard:design", args=[id])),
    }
    return render(request, "shipyard/design.html", context)


@require_safe
@page
def file(request: HttpRequest, id: str) -> HttpResponse:
    design = library.find_design(current_player(request), id).design
    disposition = content_disposition_header(True, f"{slugify(design.name) or 'design'}.json")
    text = msgspec.json.format(msgspec.json.encode(design)) + b"\n"
    return HttpResponse(text, content_type="application/json", headers={"Content-Disposition": disposition})


@require_POST
@page
def share(request: HttpRequest, id: str) -> HttpResponse:
    library.share_design(current_player(request), id, shared=request.POST.get("shared") == "yes")
    return redirect("shipyard:design", id)


@require_POST
@page
def delete(request: HttpRequest, id: str) -> HttpResponse:
    library.delete_design(current_player(request), id)
    return redirect("shipyard:index")
