"""A battle's result as a referee enters or corrects it."""

from typing import Any

from django import forms

from campaign.rules.battles.marks import Entrant, entrants
from campaign.rules.meetings import Fate, Result, Survivor
from campaign.theatres import Theatre

FATES = {
    Fate.PRESENT: "Still there",
    Fate.WITHDRAWN: "Broke off",
    Fate.JUMPED: "Escaped by jump",
    Fate.DESTROYED: "Destroyed",
}


class ShipForm(forms.Form):
    """Only what is sent and differs is changed, so a browser need not send the rest."""

    def __init__(self, data: Any, theatre: Theatre, entrant: Entrant, captors: dict[str, str], **kwargs: Any) -> None:
        """`captors` has a seat for each side that could take it."""
        super().__init__(data, **kwargs)
        self.theatre, self.entrant, self.marks = theatre, entrant, theatre.marks(entrant.design, entrant.ship)
        fates = {fate.value: words for fate, words in FATES.items() if fate in theatre.fates}
        fates |= {f"{Fate.CAPTURED}:{seat}": f"Taken by {side}" for side, seat in captors.items()}
        self._fate = f"{Fate.CAPTURED}:{captors.get(entrant.captor)}" if entrant.captor else entrant.fate.value
        self.fields["fate"] = forms.ChoiceField(choices=fates, initial=self._fate, required=False)
        for key, mark in self.marks.items():
            self.fields[key] = forms.IntegerField(
                label=mark.label, initial=mark.value, min_value=0, max_value=mark.most, required=False
            )
            self.fields[key].widget.attrs["placeholder"] = mark.value

    def survivor(self) -> Survivor | None:
        """None if nothing is new."""
        typed, entrant = self.cleaned_data, self.entrant
        changes = {key: typed[key] for key, mark in self.marks.items() if typed[key] not in (None, mark.value)}
        if not changes and typed["fate"] in ("", self._fate):
            return None
        fate, _, captor = (typed["fate"] or self._fate).partition(":")
        condition = {"condition": self.theatre.marked(entrant.design, entrant.ship, changes)}
        return self.theatre.survivor(id=entrant.id, fate=Fate(fate), captor=captor or None, **condition)


class ResultForm(forms.Form):
    winner = forms.ChoiceField(label="Who holds the field", required=False)
    was_open = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, theatre: Theatre, meeting: Any, state: Any, sides: dict[str, str]) -> None:
        """`sides` are those of the campaign's seats."""
        winner = next((each.winner for each in state.fought if each.clash.id == meeting.id), None)
        super().__init__(data, initial={"was_open": meeting.open, "winner": winner})
        self.theatre, self.meeting = theatre, meeting
        self.fields["winner"].choices = {"": "Nobody"} | {side: side for side in meeting.sides}  # type: ignore[attr-defined]
        camps = {sides[force.seat]: force for force in reversed(meeting.forces)}
        places = {ship.id: nth for nth, ship in enumerate(meeting.ships)}
        self.ships = [
            ShipForm(
                data,
                theatre,
                entrant,
                {side: force.seat for side, force in camps.items() if force.side != camps[entrant.side].side},
                prefix=str(places[entrant.id]),
            )
            for entrant in entrants(state, meeting.id)
        ]

    def clean(self) -> None:
        if self.cleaned_data.get("was_open") and not self.meeting.open:
            raise forms.ValidationError("The battle ended while you were typing. Open it again to correct its result.")
        if not all([ship.is_valid() for ship in self.ships]):  # noqa: C419 - every ship is to show its errors
            raise forms.ValidationError("Some of the figures below are out of range.")

    def result(self) -> Result:
        ships = {"ships": tuple(filter(None, (ship.survivor() for ship in self.ships)))}
        reason = "The referee entered the result."
        return self.theatre.result(
            meeting=self.meeting.id, winner=self.cleaned_data["winner"] or None, reason=reason, **ships
        )
