"""The page that brings vessels from the shipyard to battle. It writes a scenario, which the player keeps."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from combat import saved
from combat.muster import Flotilla
from combat.muster_forms import Choices
from combat.proving.contests import MOST_VESSELS, nearest_vessel
from combat.proving.forms import vessel_choices
from combat.rulesets.surface.trial import meeting
from shipyard.stock import stock_vessels
from shipyard.vessel_library import find_vessel
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Refusal

SEATS = {"West": "You command", "East": "Against"}
MOST_CLASSES = 4


class ClassForm(forms.Form):
    vessel = forms.ChoiceField(required=False)
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MOST_VESSELS)

    def __init__(self, choices: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["vessel"] = forms.ChoiceField(choices=[("", "None"), *choices], required=False)


def _start(request: HttpRequest, sides: dict[str, Sequence[ClassForm]]) -> HttpResponse:
    player = current_player(request)
    flotillas = [
        Flotilla(seat=seat, vessel=find_vessel(player, id).vessel, count=row.cleaned_data["count"])
        for seat, rows in sides.items()
        for row in rows
        if (id := row.cleaned_data["vessel"])
    ]
    if len({each.seat for each in flotillas}) < len(SEATS):
        raise Refusal("Each side needs a vessel.")
    try:
        scenario = meeting(flotillas)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    kept = next((entry for entry in saved.own_scenarios(player) if entry.scenario == scenario), None)
    entry = kept or saved.add_scenario(ensure_player(request), scenario)
    return redirect(reverse("combat:new", query={"scenario": entry.id}, fragment="chosen"))


@require_http_methods(["GET", "HEAD", "POST"])
def flotillas(request: HttpRequest) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    choices = vessel_choices(player)
    mine = find_vessel(player, request.GET.get("vessel") or choices[0][1][0][0])
    if not (mine.mine or mine.stock):
        choices.insert(0, ("Shared with you", [(mine.id, mine.vessel.name)]))
    leaders = zip(SEATS, (mine.id, nearest_vessel(mine.vessel, stock_vessels())), strict=True)
    sides: dict[str, Sequence[ClassForm]] = {
        seat: [
            ClassForm(choices, posted, prefix=f"{seat}-{nth}", initial={"vessel": "" if nth else leader})
            for nth in range(MOST_CLASSES)
        ]
        for seat, leader in leaders
    }
    error = None
    if posted is not None and all(row.is_valid() for rows in sides.values() for row in rows):
        try:
            return _start(request, sides)
        except Refusal as refusal:
            error = refusal
    context = {"sides": [(SEATS[seat], rows) for seat, rows in sides.items()], "error": error}
    return render(request, "combat/flotillas.html", context, status=200 if posted is None else 400)
