"""The pages that lead to a campaign. Each way of choosing one ends in a file, and then in the seating."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.pages.drafts import DraftForm
from campaign.pages.sea_drafts import SeaDraftForm
from campaign.pages.seating_forms import SeatingForm
from campaign.pages.star_drafts import StarDraftForm
from campaign.rules.ledger import money
from campaign.scenarios.files import MOST_BYTES, read_campaign, ready_made, theatre_for, write_campaign
from campaign.scenarios.scenario import AnyFile
from campaign.shelves import completed
from campaign.starting import checked_setup, find_campaign
from combat.scenarios.files import ScenarioError
from tabletop.players import current_player
from tabletop.reading import LARGEST_REQUEST, read_json
from tabletop.refusals import Refusal
from tabletop.web.downloads import download

DRAFTS: dict[str, type[DraftForm]] = {"stars": StarDraftForm, "sea": SeaDraftForm}

page = require_http_methods(["GET", "HEAD", "POST"])


def _show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    status = 400 if context.get("error") or ("form" in context and context["form"].errors) else 200
    return render(request, f"campaign/{template}.html", {"ready_made": ready_made(), **context}, status=status)


def _sides(file: AnyFile, *, secrets: bool) -> list[dict[str, Any]]:
    """What a side begins with is shown only to whoever wrote it down."""
    setup, rows = checked_setup(file), []
    for side in setup.charter.sides:
        outfit, chart = setup.outfits[side.name], theatre_for(file).chart(setup)
        row = {"name": side.name, "capital": side.capital and chart.label(side.capital), "holds": len(side.holds)}
        ships = sum(len(fleet.ships) for fleet in outfit.fleets)
        rows.append(row | ({"ships": ships, "credits": money(outfit.credits)} if secrets else {}))
    return rows


def _seating(request: HttpRequest, file: AnyFile, id: str | None, form: SeatingForm | None = None) -> HttpResponse:
    context = {
        "id": id,
        "file": file,
        "carried": None if id else msgspec.json.encode(file).decode(),
        "sides": _sides(file, secrets=not id),
        "form": form or SeatingForm(None, file),
    }
    return _show(request, "new", context)


@page
def new(request: HttpRequest) -> HttpResponse:
    carried = request.POST.get("carried")
    id = None if carried else request.GET.get("campaign") or next(iter(ready_made()), "")
    given = read_json(carried.encode(), dict[str, Any], LARGEST_REQUEST) if carried else id or ""
    file = find_campaign(current_player(request), given)
    if "download" in request.POST:
        return download(write_campaign(file), file.title, "toml", "application/toml", unnamed="campaign")
    form = SeatingForm(request.POST if request.method == "POST" else None, file)
    if form.is_valid():
        try:
            return redirect(form.create(request))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _seating(request, file, id, form)


@page
def from_file(request: HttpRequest) -> HttpResponse:
    if not (upload := request.FILES.get("file")):
        return _show(request, "from_file", {"error": "Choose a file." if request.method == "POST" else ""})
    player = current_player(request)
    try:
        file = read_campaign(upload.read(MOST_BYTES + 1), upload.name or "", lambda read: completed(player, read))
    except ScenarioError as error:
        return _show(request, "from_file", {"error": str(error)})
    return _seating(request, file, None)


@page
def compose(request: HttpRequest, theatre: str) -> HttpResponse:
    if theatre not in DRAFTS:
        raise Http404
    player, posted = current_player(request), request.method == "POST"
    form = DRAFTS[theatre](request.POST if posted else None, request.FILES if posted else None, player)
    if form.is_valid():
        try:
            drafted = msgspec.json.decode(msgspec.json.encode(form.file() | {"theatre": theatre}))
            return _seating(request, find_campaign(player, drafted), None)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _show(request, f"compose_{theatre}", {"form": form, "theatre": theatre})
