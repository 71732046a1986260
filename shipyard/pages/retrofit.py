"""Retrofitting flexible batteries: a yard's quote, or the crew's own job."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from shipyard import library
from shipyard.pages.drafts import Draft
from shipyard.pages.editing import action_of, change_rows, errors_of, show, version_of
from shipyard.retrofits import ask_yard, do_the_job
from shipyard.rules.design import Design
from shipyard.rules.do_it_yourself import Plan, Salvage, Shift, Worker
from shipyard.rules.flexible import PROGRAMS, programs_needed
from shipyard.rules.retrofit import YardOrder, still_fixed, why_not
from tabletop.players import current_player, ensure_player
from tabletop.reading import read_json
from tabletop.refusals import Refusal

SHIFT = Shift(workers=(Worker(gunnery=1), Worker(mechanical=1), Worker(electronics=1)))


def _opened(request: HttpRequest, id: str) -> dict[str, Any]:
    entry = library.find_design(current_player(request), id)
    if reason := why_not(entry.design):
        raise Refusal(reason)
    fixed = still_fixed(entry.design)
    owned = (*programs_needed(fixed), *entry.design.fire_control.software)
    return {"entry": entry, "fixed": fixed, "extras": [program for program in PROGRAMS if program not in owned]}


def _document(design: Design | None) -> str:
    return msgspec.json.encode(design).decode() if design else ""


@require_http_methods(["GET", "HEAD", "POST"])
def yard(request: HttpRequest, id: str) -> HttpResponse:
    context = _opened(request, id)
    first = YardOrder(weapons=context["fixed"])
    draft = Draft.posted(YardOrder, request.POST) if request.method == "POST" else Draft.of(first)
    try:
        if order := draft.read():
            context["quote"] = quote = ask_yard(context["entry"].design, order)
            context["result"] = _document(quote.design)
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    context |= {"draft": draft, "notes": errors_of(draft)}
    return show(request, "retrofit", "quote", context)


@require_http_methods(["GET", "HEAD", "POST"])
def do_it_yourself(request: HttpRequest, id: str) -> HttpResponse:
    context = _opened(request, id)
    draft = Draft.of(Plan(weapons=context["fixed"], shifts=(SHIFT,)))
    if request.method == "POST":
        draft, (verb, subject) = Draft.posted(Plan, request.POST), action_of(request)
        new_rows = {"shifts": SHIFT, "workers": Worker(), "salvage": Salvage(weapon=context["fixed"][0], sets=1)}
        try:
            if verb != "throw":
                context["focus"] = change_rows(draft, verb, subject, new_rows)
            elif plan := draft.read():
                context["job"] = job = do_the_job(context["entry"].design, plan)
                context |= {"result": _document(job.design), "focus": "job"}
        except Refusal as refusal:
            context["refusal"] = str(refusal)
    context |= {"draft": draft, "notes": errors_of(draft)}
    return show(request, "do_it_yourself", "do_it_yourself_form", context)


@require_POST
def keep(request: HttpRequest, id: str) -> HttpResponse:
    """The owner's design is changed. Anyone else gets a copy."""
    design = read_json(request.POST.get("result", "").encode(), Design)
    if library.find_design(current_player(request), id).mine:
        entry = library.change_design(current_player(request), id, design, version_of(request))
    else:
        entry = library.add_design(ensure_player(request), design)
    return redirect("shipyard:design", entry.id)
