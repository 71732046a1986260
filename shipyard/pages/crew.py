"""The crew sheet: people and their skills on one side, a ship's posts on the other."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from shipyard import roster
from shipyard.library import find_design
from shipyard.pages.common import design_choices, go_to
from shipyard.pages.drafts import Draft
from shipyard.pages.editing import change_rows, errors_of, pressed, show, version_of
from shipyard.rules.crew import QUALITY_SKILL, Crew, Person, Quality, Skill, Training
from shipyard.rules.posts import crew_sheet
from tabletop.players import current_player, ensure_player

LEVEL = QUALITY_SKILL[Quality.AVERAGE]


def _worked(request: HttpRequest, draft: Draft[Crew], form: QueryDict) -> dict[str, Any]:
    ship, crew = find_design(current_player(request), form.get("design") or "scout"), draft.read()
    return {"ship": ship, "notes": errors_of(draft), "sheet": crew and crew_sheet(crew, ship.design)}


def _new_rows(draft: Draft[Crew], path: str) -> dict[str, Person | Training]:
    """A new skill is one that the person lacks, and a new person brings one that the crew lacks."""
    people = draft.typed["people"]
    holders = [person for index, person in enumerate(people) if path in ("people", f"people.{index}.skills")]
    held = {row["skill"] for person in holders for row in person["skills"]}
    training = Training(next((skill for skill in Skill if skill not in held), Skill.PILOT), LEVEL)
    return {"people": Person(name=f"Person {len(people) + 1}", skills=(training,)), "skills": training}


def _save(request: HttpRequest, crew: Crew, id: str | None, ship: str) -> HttpResponse:
    if id:
        entry = roster.change_crew(current_player(request), id, crew, version_of(request))
    else:
        entry = roster.add_crew(ensure_player(request), crew)
    return go_to(request, reverse("shipyard:crew", args=[entry.id], query={"design": ship, "saved": "yes"}))


@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, id: str | None = None) -> HttpResponse:
    player = current_player(request)
    context: dict[str, Any] = {"id": id, **design_choices(player)}
    if request.method == "POST":
        draft = Draft.posted(Crew, request.POST)
        with pressed(request, context) as (verb, subject):
            if verb == "save":
                return _save(request, draft.whole(), None if subject == "copy" else id, request.POST.get("design", ""))
            context["focus"] = change_rows(draft, verb, subject, _new_rows(draft, subject))
    elif id:
        entry = roster.find_crew(player, id)
        draft, context["version"], context["saved"] = Draft.of(entry.crew), entry.version, "saved" in request.GET
    else:
        draft = Draft.of(Crew(name="New crew"))
    context |= {"draft": draft, **_worked(request, draft, request.POST or request.GET)}
    return show(request, "crew", "crew_form", context)


@require_POST
def posts(request: HttpRequest) -> HttpResponse:
    worked = _worked(request, Draft.posted(Crew, request.POST), request.POST)
    return render(request, "shipyard/posts.html", {"keystroke": True, **worked})


@require_POST
def delete(request: HttpRequest, id: str) -> HttpResponse:
    roster.delete_crew(current_player(request), id)
    return redirect("shipyard:index")
