"""The pages on which scenarios are listed, uploaded, shared and edited."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from combat import saved
from combat.muster_forms import ship_choices
from combat.rules import jump
from combat.rules.setups import MOST_SEATS
from combat.rules.vector.goals import OWN_SHIPS
from combat.rules.vector.worlds import MILES_TO_A_HEX
from combat.rulesets import find_rulebook
from combat.rulesets.rulebook import Rulebook
from combat.rulesets.vector import STOPS, SWITCHES, WAVES
from combat.rulesets.vector.scenario import VectorScenario
from combat.scenarios import ScenarioError, built_in
from combat.scenarios.faults import shaped
from combat.scenarios.files import MOST_BYTES, read_toml
from combat.scenarios.writing import plain
from shipyard.pages.editing import version_of
from shipyard.pages.fleet_forms import crew_choices
from shipyard.rules.crew import Quality
from shipyard.stock import stock_designs, stock_vessels
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Refusal
from tabletop.web.origins import public_link

STARTING_POINT = "duel"


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            if not (file := request.FILES.get("file")):
                raise Refusal("Choose a scenario file to upload.")
            scenario = saved.uploaded(upload := file.read(MOST_BYTES + 1), file.name or "", current_player(request))
            return redirect("combat:scenario", saved.add_upload(ensure_player(request), scenario, upload).id)
        except Refusal as refusal:
            error = str(refusal)
    context = {"mine": saved.own_scenarios(current_player(request)), "built_in": saved.built_in_scenarios()}
    return render(request, "combat/scenarios.html", context | {"error": error}, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def scenario(request: HttpRequest, id: str) -> HttpResponse:
    """It shows no ship, so that a player may look at it before a battle."""
    player, action = current_player(request), request.POST.get("action")
    entry = saved.find_scenario(player, id)
    if action == "copy":
        return redirect("combat:edit-scenario", saved.copy_scenario(ensure_player(request), entry).id)
    if action == "delete":
        saved.delete_scenario(player, id)
        return redirect("combat:scenarios")
    if action in ("share", "unshare"):
        saved.share_scenario(player, id, shared=action == "share")
        return redirect("combat:scenario", id)
    link = public_link(request, reverse("combat:scenario", args=[id]))
    return render(request, "combat/scenario.html", {"entry": entry, "link": link})


@cache
def _vocabulary() -> dict[str, Any]:
    """The editor makes its fields from the schema, so it repeats no choice, default or limit."""
    return {
        "shapes": msgspec.json.schema(VectorScenario)["$defs"],
        "stops": STOPS,
        "waves": WAVES,
        "switches": SWITCHES,
        "stock": {key: f"{design.role} · {design.tons:,} t" for key, design in stock_designs().items()},
        "qualities": list(Quality),
        "own_ship_goals": OWN_SHIPS,
        "miles_to_a_hex": MILES_TO_A_HEX,
        "jump_limit": jump.LIMIT,
        "most_seats": MOST_SEATS,
    }


@require_safe
@ensure_csrf_cookie
def editor(request: HttpRequest, id: str | None = None) -> HttpResponse:
    """A scenario that is not the player's own is saved as a new one."""
    player = current_player(request)
    entry = saved.find_scenario(player, id) if id else None
    book = entry.rulebook if entry else find_rulebook(request.GET.get("ruleset"))
    if not book.map_editor:
        return redirect("combat:scenario-text", id or book.built_in[0])
    draft = (
        plain(entry.scenario) if entry else {"title": "New scenario", "seats": plain(built_in()[STARTING_POINT].seats)}
    )
    kit = _vocabulary() | {
        "scenario": draft,
        "saved": {"id": entry.id, "version": entry.version} if entry and entry.mine else None,
        "ships": ship_choices(player),
        "crews": crew_choices(player),
    }
    return render(request, "combat/editor.html", {"kit": kit, "title": draft["title"]})


@require_http_methods(["GET", "HEAD", "POST"])
def as_text(request: HttpRequest, id: str) -> HttpResponse:
    """Here too, a scenario that is not the player's own is saved as a new one."""
    player = current_player(request)
    entry = saved.find_scenario(player, id)
    book, version = entry.rulebook, request.POST.get("version", "") if request.POST else str(entry.version)
    context: dict[str, Any] = {"title": entry.scenario.title, "mine": entry.mine, "version": version, "book": book}
    posted, status = request.method == "POST", 200
    text = (
        request.POST.get("text", "").replace("\r\n", "\n").removeprefix("\ufeff")
        if posted
        else saved.file_of(player, entry)
    )
    try:
        written = saved.uploaded(text.encode(), "Not saved", player) if posted else entry.scenario
        if posted and "check" not in request.POST:
            if entry.mine:
                return redirect(
                    "combat:scenario", saved.change_scenario(player, id, written, version_of(request), text).id
                )
            return redirect("combat:scenario", saved.add_scenario(ensure_player(request), written, text).id)
    except Refusal as refusal:
        line, status = re.search(r"\bline (\d+)", str(refusal)), refusal.status
        context |= {"error": str(refusal), "line": line and line[1]}
    if book.sketch:
        context |= {"charted": True, "sketch": _sketch(book, text)}
        context |= {"own": saved.vessels_of(player), "stock": stock_vessels()}
    return render(request, "combat/scenario_text.html", context | {"text": text, "checked": posted}, status=status)


def _sketch(book: Rulebook, text: str) -> Any:
    """A draft that cannot be played is drawn too, since the picture is what shows a ship on land."""
    with suppress(ScenarioError):
        draft = read_toml(text.encode()[:MOST_BYTES], "", shaped)
        if book.sketch and isinstance(draft, book.scenario):
            return book.sketch(draft)
    return None
