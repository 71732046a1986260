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
from combat.proving.contests import MOST_VESSELS
from combat.proving.forms import first_vessels
from combat.rulesets.rulebook import refusing
from combat.rulesets.surface.trial import meeting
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
    with refusing():
        scenario = meeting(flotillas)
    kept = next((entry for entry in saved.own_scenarios(player) if entry.scenario == scenario), None)
    entry = kept or saved.add_scenario(ensure_player(request), scenario)
    return redirect(reverse("combat:new", query={"scenario": entry.id}, fragment="chosen"))


@require_http_methods(["GET", "HEAD", "POST"])
def flotillas(request: HttpRequest) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    choices, *leaders = first_vessels(player, request.GET.get("vessel"))
    sides: dict[str, Sequence[ClassForm]] = {
        seat: [
            ClassForm(choices, posted, prefix=f"{seat}-{nth}", initial={"vessel": "" if nth else leader})
            for nth in range(MOST_CLASSES)
        ]
        for seat, leader in zip(SEATS, leaders, strict=True)
    }
    error = None
    if posted is not None and all(row.is_valid() for rows in sides.values() for row in rows):
        try:
            return _start(request, sides)
        except Refusal as refusal:
            error = refusal
    context = {"sides": [(SEATS[seat], rows) for seat, rows in sides.items()], "error": error}
    return render(request, "combat/flotillas.html", context, status=200 if posted is None else 400)
