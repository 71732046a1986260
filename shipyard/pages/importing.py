"""The import page: paste or upload, look over what was read, and keep it."""

from typing import Any, NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from shipyard import fleets, library, ship_files, text_files
from shipyard.imports import as_fleet, reading_of
from shipyard.rules.digits import digit
from shipyard.rules.exchange.formats import read_ships
from shipyard.rules.exchange.reading import Imported, Reading, check_count
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.fleet import MOST_IN_A_SQUADRON, MOST_SQUADRONS
from tabletop.players import ensure_player
from tabletop.refusals import Oversized, Refusal

FORM_OVERHEAD = 200_000


class Source(NamedTuple):
    name: str
    text: str


def sources_of(request: HttpRequest) -> list[Source]:
    """What was pasted and uploaded. Once they have been read, files travel with the form as text."""
    sources = [Source("", request.POST.get("text", ""))]
    for upload in request.FILES.getlist("files"):
        name = one_line(upload.name or "")
        with reading_of(name):
            sources.append(Source(name, text_files.text_of(upload.read(text_files.MOST_BYTES + 1))))
    sources += map(Source, request.POST.getlist("file_name"), request.POST.getlist("file_text"))
    return [source for source in sources if source.name or source.text.strip()]


def too_large(request: HttpRequest) -> bool:
    return int(request.headers.get("Content-Length") or 0) > text_files.MOST_BYTES + FORM_OVERHEAD


def _read(sources: list[Source]) -> Reading:
    if not sources:
        raise Refusal("Paste some ships, or choose a file.")
    ships: list[Imported] = []
    skipped = []
    for name, text in sources:
        with reading_of(name):
            reading = read_ships(text)
            check_count(len(ships := ships + reading.ships))
        skipped += [f"{name}, {remark}" if name else remark for remark in reading.skipped]
    return Reading(ships, skipped, reading.fleet if len(sources) == 1 else None)


def _as_corrected(request: HttpRequest, ships: list[Imported]) -> list[Imported]:
    """With the names and numbers from the review. A class of no ships is left out."""
    names, counts = request.POST.getlist("name"), request.POST.getlist("count")
    if not len(names) == len(counts) == len(ships):
        return ships
    corrected = []
    for ship, typed, count in zip(ships, names, counts, strict=True):
        name = ship.design.name if typed == ship.design.name else one_line(typed) or ship.design.name
        if not (count.isdecimal() and len(count) < 9 and int(count) <= MOST_IN_A_SQUADRON):
            raise Refusal(f"The number of {name} must be from 0 to {MOST_IN_A_SQUADRON:,}.")
        if int(count):
            corrected.append(replace(ship, design=replace(ship.design, name=name), count=int(count)))
    if not corrected:
        raise Refusal("Every number is 0, so there is nothing to keep.")
    return corrected


def _keep(request: HttpRequest, reading: Reading) -> HttpResponse:
    ships = reading.ships if reading.fleet else _as_corrected(request, reading.ships)
    if request.POST["keep"] == "fleet":
        fleet = as_fleet(ships, request.POST.get("fleet_name", ""), reading.fleet)
        return redirect("shipyard:fleet", fleets.keep_fleet(ensure_player(request), fleet).id)
    entries = library.keep_designs(ensure_player(request), [ship.design for ship in ships])
    return redirect("shipyard:design", entries[0].id) if len(entries) == 1 else redirect("shipyard:index")


def _review(reading: Reading) -> dict[str, Any]:
    """A long list is shown in full only as far as a fleet could take it."""
    shown = []
    for ship in reading.ships[:MOST_SQUADRONS]:
        report = ship_files.report(ship)
        weapons = [f"{each.count:,} × {each.weapon.singular} {digit(each.factor)}" for each in report.batteries]
        shown.append({**msgspec.structs.asdict(report), "design": ship.design, "weapons": weapons})
    fits = len(reading.ships) <= MOST_SQUADRONS
    return {
        "reading": reading,
        "ships": shown,
        "others": ", ".join(ship.design.name for ship in reading.ships[MOST_SQUADRONS:]),
        "hulls": sum(ship.count for ship in reading.ships),
        "correctable": fits and not reading.fleet,
        "fleet_name": as_fleet(reading.ships, "", reading.fleet).name if fits else "",
    }


def _blank(request: HttpRequest, text: str = "", refusal: Refusal | None = None) -> HttpResponse:
    context = {"most_mb": text_files.MOST_BYTES // 10**6, "text": text, "error": refusal}
    return render(request, "shipyard/import.html", context, status=refusal.status if refusal else 200)


@csrf_protect
def _posted(request: HttpRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    if "back" in request.POST:
        return _blank(request, text)
    try:
        sources = sources_of(request)
        reading = _read(sources)
    except Refusal as refusal:
        return _blank(request, text, refusal)
    error = None
    if "keep" in request.POST:
        try:
            return _keep(request, reading)
        except Refusal as refusal:
            error = refusal
    context = {"text": text, "files": [source for source in sources if source.name], "error": error}
    return render(request, "shipyard/import_review.html", context | _review(reading), status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@csrf_exempt  # The check comes after the size, since it has to read the whole form.
def importer(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _blank(request)
    if too_large(request):
        return _blank(request, refusal=Oversized(text_files.TOO_LARGE))
    return _posted(request)
