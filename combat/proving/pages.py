"""The proving ground's pages: choosing a trial, and its results."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from combat.models import Trial
from combat.muster_forms import ForceForm, ship_choices
from combat.muster_pages import first_choices
from combat.proving import charts, trials
from combat.proving.contests import FOR_VESSELS
from combat.proving.entries import NewTrial, enter, enter_again
from combat.proving.forms import FlotillaForm, TrialForm, first_vessels
from combat.rulesets import RULEBOOKS
from combat.rulesets.mustering import FOR_FLEETS
from combat.rulesets.rulebook import Rulebook
from combat.saved import built_in_scenarios, find_scenario, own_scenarios
from shipyard.pages.common import from_htmx
from tabletop.players import current_player
from tabletop.refusals import Refusal

PREFIXES = ("mine", "theirs")


class Entrants(NamedTuple):
    """The part of the form that says who fights."""

    book: Rulebook
    sides: list[Any]
    wanted: dict[str, Any]
    """For `NewTrial`, once each of the sides is valid."""
    context: dict[str, Any]
    options: Any = None


def _scenario(request: HttpRequest) -> Entrants:
    player = current_player(request)
    chosen = find_scenario(player, request.GET["scenario"])
    context = {"chosen": chosen, "scenarios": [*own_scenarios(player), *built_in_scenarios()]}
    return Entrants(chosen.rulebook, [], {"scenario": chosen.id}, context, chosen.scenario.setup().options)


def _fleets(request: HttpRequest, posted: QueryDict | None) -> Entrants:
    player = current_player(request)
    choices = ship_choices(player)
    book, *first = first_choices(request, choices)
    sides = [ForceForm(player, choices, posted, prefix=p, initial=i) for p, i in zip(PREFIXES, first, strict=True)]
    return Entrants(book, sides, {"fleets": [side.pick for side in sides if side.is_valid()]}, {"forces": sides})


def _vessels(request: HttpRequest, posted: QueryDict | None, book: Rulebook) -> Entrants:
    choices, *first = first_vessels(current_player(request), request.GET.get("vessel"))
    sides = [
        FlotillaForm(choices, posted, prefix=p, initial={"vessel": v}) for p, v in zip(PREFIXES, first, strict=True)
    ]
    return Entrants(book, sides, {"vessels": [side.pick for side in sides if side.is_valid()]}, {"flotillas": sides})


def _entrants(request: HttpRequest, posted: QueryDict | None) -> Entrants:
    if "scenario" in request.GET:
        return _scenario(request)
    book = RULEBOOKS.get(request.GET.get("ruleset", ""), FOR_VESSELS[0] if "vessel" in request.GET else None)
    return _vessels(request, posted, book) if book and book.trial_of_vessels else _fleets(request, posted)


@require_http_methods(["GET", "HEAD", "POST"])
def proving_ground(request: HttpRequest) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    if "clear" in request.POST:
        trials.delete_trials(player)
        return redirect(request.get_full_path())
    entrants = _entrants(request, posted)
    form = TrialForm(posted, book=entrants.book, options=entrants.options)
    if form.is_valid() and all(side.is_valid() for side in entrants.sides):
        numbers = {name: form.cleaned_data[name] for name in ("games", "round_limit", "seed")}
        wanted = NewTrial(**entrants.wanted, **numbers, ruleset=entrants.book.name, options=form.chosen_options())
        try:
            return redirect("combat:trial", enter(request, wanted).id)
        except Refusal as refusal:
            form.refuse(refusal)
    context = {"form": form, "book": entrants.book, "books": [*FOR_FLEETS, *FOR_VESSELS], **entrants.context}
    context["trials"] = trials.own_trials(player)
    return render(request, "proving/new.html", context, status=200 if posted is None else 400)


@require_http_methods(["GET", "HEAD", "POST"])
def trial(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    if request.method == "POST":
        return _act(request, id)
    row = trials.find_trial(player, id)
    running = row.state == Trial.State.RUNNING
    if from_htmx(request) and not running:
        return HttpResponseClientRefresh()
    seen, book = trials.seen(row), RULEBOOKS[row.ruleset]
    context: dict[str, Any] = {"trial": seen, "book": book, "running": running}
    context["options"] = book.unusual(book.read_options(seen.options)) if row.rules_hold else []
    if found := seen.figures:
        drawn = charts.verdict, charts.win_rates, charts.losses, charts.lengths, charts.killers
        context |= {chart.__name__: chart(found) for chart in (*drawn, charts.ammunition, charts.endings)}
        context["samples"] = [] if running else charts.samples(found, trials.battles_of(row))
    return render(request, "proving/results.html" if from_htmx(request) else "proving/trial.html", context)


def _act(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    if "delete" in request.POST:
        trials.delete_trials(player, id)
        return redirect("combat:proving-ground")
    if "again" in request.POST:
        return redirect("combat:trial", enter_again(request, id).id)
    if "cancel" in request.POST:
        trials.cancel_trial(player, id)
        return redirect("combat:trial", id)
    try:
        number = forms.IntegerField().clean(request.POST.get("battle"))
    except forms.ValidationError:
        raise Refusal("Give the number of a battle.") from None
    return redirect("combat:battle", trials.replay(player, id, number))
