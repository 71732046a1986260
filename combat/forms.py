"""What a player chooses when making a battle."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest

from combat.battles import create_battle
from combat.models import Battle
from combat.rules.vector.setup import Stops
from tabletop.players import ensure_player
from tabletop.rules.ruleset import SeatPlan

STOPS = {
    Stops.TWO.value: "Two stops a round: maneuver, then fire. Best for an evening's play.",
    Stops.ONE.value: "One stop a round: fire, with the next maneuver. Best for a turn a day.",
    Stops.EVERY_PHASE.value: "Every phase: a stop for each decision in the round.",
}


class Holder(models.TextChoices):
    ME = "me", "Me"
    FRIEND = "friend", "A friend, by link"
    COMPUTER = "computer", "The computer"


class SeatingForm(forms.Form):
    """The stops, and who plays each seat."""

    stops = forms.ChoiceField(choices=STOPS.items(), initial=Stops.TWO.value, widget=forms.RadioSelect)

    def __init__(self, seats: Sequence[SeatPlan], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._seats = {f"seat_{nth}": seat for nth, seat in enumerate(seats)}
        for nth, (field, seat) in enumerate(self._seats.items()):
            self.fields[field] = forms.ChoiceField(
                label=seat.name if seat.name == seat.side else f"{seat.name} ({seat.side})",
                choices=Holder.choices,
                initial=Holder.FRIEND if nth else Holder.ME,
            )

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self._seats]

    def held_by(self, holder: Holder) -> list[str]:
        return [seat.name for field, seat in self._seats.items() if self.cleaned_data.get(field) == holder]

    def clean(self) -> None:
        if len(self.held_by(Holder.ME)) != 1:
            raise forms.ValidationError("Choose “Me” for exactly one seat.")

    def chosen_stops(self) -> Stops:
        return Stops(self.cleaned_data["stops"])

    def create(self, request: HttpRequest, title: str, ruleset: str, setup: Any) -> Battle:
        return create_battle(
            title,
            ruleset,
            setup,
            computer=self.held_by(Holder.COMPUTER),
            creator=ensure_player(request),
            creator_seat=self.held_by(Holder.ME)[0],
        )
