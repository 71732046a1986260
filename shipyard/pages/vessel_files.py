"""Vessel files in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from shipyard import text_files
from shipyard import vessel_library as library
from shipyard.imports import reading_of
from shipyard.pages.importing import sources_of, too_large
from shipyard.rules.digits import counted
from shipyard.rules.vessels.reader import MOST_VESSELS, read_vessels
from shipyard.rules.vessels.vessel import Vessel
from shipyard.rules.vessels.writer import write_vessel
from shipyard.stock import stock_vessels
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Oversized, Refusal
from tabletop.web.downloads import download


def _form(request: HttpRequest, text: str = "", refusal: Refusal | None = None) -> HttpResponse:
    context = {"text": text, "error": refusal, "example": write_vessel(stock_vessels()["corvette"])}
    return render(request, "shipyard/vessels/import.html", context, status=refusal.status if refusal else 200)


def _read(request: HttpRequest) -> list[Vessel]:
    vessels: list[Vessel] = []
    for name, text in sources_of(request):
        with reading_of(name):
            vessels += read_vessels(text)
        if len(vessels) > MOST_VESSELS:
            raise Refusal(f"One import takes at most {MOST_VESSELS} vessels.")
    if not vessels:
        raise Refusal("Type or paste a sheet, or choose a file.")
    return vessels


@csrf_protect
def _keep(request: HttpRequest) -> HttpResponse:
    try:
        vessels = _read(request)
        entries = library.keep_vessels(ensure_player(request), vessels)
    except Refusal as refusal:
        return _form(request, request.POST.get("text", ""), refusal)
    messages.success(request, f"Imported {counted(len(entries), 'vessel')}.")
    return redirect("shipyard:vessel", entries[0].id) if len(entries) == 1 else redirect("shipyard:vessels")


@require_http_methods(["GET", "HEAD", "POST"])
@csrf_exempt  # The check comes after the size, since it has to read the whole form.
def importer(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    return _form(request, refusal=Oversized(text_files.TOO_LARGE)) if too_large(request) else _keep(request)


@require_safe
def export(request: HttpRequest, id: str) -> HttpResponse:
    vessel = library.find_vessel(current_player(request), id).vessel
    text = write_vessel(vessel)
    if "download" in request.GET:
        return download(text, vessel.name, "txt", "text/plain; charset=utf-8", unnamed="vessel")
    context = {"id": id, "name": vessel.name, "text": text, "rows": text.count("\n") + 1}
    return render(request, "shipyard/vessels/export.html", context)
