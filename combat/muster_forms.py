"""What a player chooses when making a battle from designs and fleets."""

from typing import Any

from django import forms
from django.db import models

from combat.forces import SEATS, SeatedPick, find_force
from combat.forms import MOST_SINGLE_TURRETS, Holder, SeatingForm, Sharing
from combat.rulesets.mustering import MOST_SHIPS, muster_of
from combat.rulesets.rulebook import Rulebook
from shipyard.fleets import own_fleets
from shipyard.library import Entry, own_entries, stock_entries
from shipyard.pages.fleet_forms import crew_choices, linked
from shipyard.rules.digits import counted
from shipyard.rules.fleet import Fleet
from tabletop.models import Player
from tabletop.refusals import Refusal

USUAL_SHIP = "design:escort"

Choices = list[tuple[str, list[tuple[str, str]]]]


def _design_choice(entry: Entry) -> tuple[str, str]:
    design = entry.design
    return f"design:{entry.id}", " · ".join(filter(None, (design.name, design.role, f"{design.tons:,} t")))


def ship_choices(player: Player | None) -> Choices:
    fleets = [(f"fleet:{e.id}", f"{e.plan.name} · {counted(e.fleet.ships, 'ship')}") for e in own_fleets(player)]
    groups = {
        "Your fleets": fleets,
        "Your designs": [_design_choice(entry) for entry in own_entries(player)],
        "Stock designs": [_design_choice(entry) for entry in stock_entries()],
    }
    return [(label, choices) for label, choices in groups.items() if choices]


def latest(choices: Choices) -> str:
    """The player's newest fleet or design, or a stock ship for a newcomer."""
    return choices[0][1][0][0] if len(choices) > 1 else USUAL_SHIP


class ForceForm(forms.Form):
    """One side's ships. Once valid, it has them as `pick` and `fleet`."""

    ships = forms.CharField(label="Ship or fleet", max_length=80)
    count = forms.IntegerField(label="How many", required=False, initial=1, min_value=1, max_value=MOST_SHIPS)
    crew = forms.ChoiceField(required=False)
    link = forms.CharField(label="Or the link to a shared design or fleet", required=False, max_length=500)

    pick: SeatedPick
    fleet: Fleet

    def __init__(self, player: Player | None, choices: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._player = player
        self.fields["ships"].widget = forms.Select(choices=choices)
        self.fields["crew"] = forms.ChoiceField(required=False, choices=[("", "As usual"), *crew_choices(player)])

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        kind, id = linked(typed["link"]) if typed["link"] else typed["ships"].partition(":")[::2]
        crew = typed["crew"] or None
        if kind == "fleet" and id:
            self.pick = SeatedPick(fleet=id, crew=crew)
        else:
            self.pick = SeatedPick(design=id, count=typed["count"] or 1, crew=crew)
        try:
            self.fleet = find_force(self._player, self.pick, "").force.fleet
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class FurtherForceForm(ForceForm):
    """A fleet beyond the first two, with its side and who plays it."""

    holder = forms.ChoiceField(
        label="Played by",
        required=False,
        choices=[*((holder.value, holder.label) for holder in (Holder.COMPUTER, Holder.FRIEND)), ("", "Leave it out")],
    )

    def __init__(self, seat: str, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seat = seat
        names = {SEATS[0]: "you", SEATS[1]: "your opponent"}
        allies = [(other, f"With {names.get(other, other)}") for other in SEATS[: SEATS.index(seat)]]
        alone = [("", "Its own")] * (muster_of(book).most_sides > 2)
        self.fields["ally"] = forms.ChoiceField(label="Side", required=False, choices=[*alone, *allies])


def round_limit_field() -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "As usual"})
    return forms.IntegerField(required=False, min_value=1, max_value=500, widget=widget)


class Opponent(models.TextChoices):
    COMPUTER = "computer", "The computer"
    CHALLENGE = "challenge", "A friend who brings their own ships, in secret"
    FRIEND = "friend", "A friend, in ships that I choose"


class TermsForm(SeatingForm):
    opponent = forms.ChoiceField(choices=Opponent.choices, initial=Opponent.COMPUTER, widget=forms.RadioSelect)
    message = forms.CharField(
        label="A word for your friend, such as what to bring",
        required=False,
        max_length=300,
        widget=forms.TextInput({"placeholder": "One ship of up to 1,000 tons, TL12"}),
    )
    allow_rule_breaking = forms.BooleanField(label="Designs that break a rule may fight", required=False, initial=True)
    same_limits = forms.BooleanField(label="Both sides must keep to my fleet's budget and limits", required=False)
    round_limit = round_limit_field()

    def __init__(self, *args: Any, book: Rulebook, **kwargs: Any) -> None:
        turrets = {number: f"Turret {number}" for number in range(1, MOST_SINGLE_TURRETS + 1)}
        super().__init__(*args, book=book, sharing=Sharing(SEATS[0], None, turrets) if book.crews else None, **kwargs)
