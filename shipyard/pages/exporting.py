"""A design or a fleet as USP text for a forum, or as a file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from shipyard import fleets, library
from shipyard.rules.exchange.own_files import write_file
from shipyard.rules.exchange.usp_writer import usp_block, usp_fleet
from tabletop.players import current_player
from tabletop.web.downloads import download


def _export(request: HttpRequest, kind: str, id: str, name: str, text: str) -> HttpResponse:
    if "download" in request.GET:
        return download(text, name, "txt", "text/plain; charset=utf-8", unnamed="ships")
    back, file = (reverse(f"shipyard:{view}", args=[id]) for view in (kind, f"{kind}-file"))
    context = {"kind": kind, "name": name, "text": text, "back": back, "file": file}
    return render(request, "shipyard/export.html", context | {"rows": min(24, text.count("\n") + 1)})


@require_safe
def design(request: HttpRequest, id: str) -> HttpResponse:
    found = library.find_design(current_player(request), id).design
    return _export(request, "design", id, found.name, usp_block(found))


@require_safe
def design_file(request: HttpRequest, id: str) -> HttpResponse:
    found = library.find_design(current_player(request), id).design
    return download(write_file(found), found.name, "json", "application/json", unnamed="design")


@require_safe
def fleet(request: HttpRequest, id: str) -> HttpResponse:
    found = fleets.find_fleet(current_player(request), id).whole()
    return _export(request, "fleet", id, found.name, usp_fleet(found))


@require_safe
def fleet_file(request: HttpRequest, id: str) -> HttpResponse:
    found = fleets.find_fleet(current_player(request), id).whole()
    return download(write_file(found), found.name, "json", "application/json", unnamed="ships")
