"""What a player chooses in the proving ground."""

import re
from typing import Any

from django import forms

from combat.muster_forms import Choices, round_limit_field
from combat.options_form import OptionsForm
from combat.proving.contests import MOST_VESSELS, nearest_vessel
from combat.proving.entries import VesselPick
from combat.proving.trials import LARGEST_SEED, MOST_GAMES, USUAL_GAMES
from shipyard.stock import stock_vessels
from shipyard.vessel_library import VesselEntry, find_vessel, own_vessels, stock_vessel_entries
from tabletop.models import Player


class TrialForm(OptionsForm):
    games = forms.IntegerField(label="Battles", initial=USUAL_GAMES, min_value=1, max_value=MOST_GAMES)
    round_limit = round_limit_field()
    seed = forms.IntegerField(
        required=False, min_value=0, max_value=LARGEST_SEED, widget=forms.NumberInput({"placeholder": "Any"})
    )


def _vessel_choice(entry: VesselEntry) -> tuple[str, str]:
    vessel = entry.vessel
    return entry.id, f"{vessel.name} · {vessel.role or vessel.kind.label} · TL{vessel.tech_level}"


def vessel_choices(player: Player | None) -> Choices:
    groups = {"Your vessels": own_vessels(player), "Stock vessels": stock_vessel_entries()}
    return [(label, [_vessel_choice(entry) for entry in entries]) for label, entries in groups.items() if entries]


def first_vessels(player: Player | None, asked: str | None) -> tuple[Choices, str, str]:
    """The choices; the vessel that was asked for, or else the latest; and the stock one that is most like it."""
    choices = vessel_choices(player)
    mine = find_vessel(player, asked or choices[0][1][0][0])
    if not (mine.mine or mine.stock):
        choices.insert(0, ("Shared with you", [(mine.id, mine.vessel.name)]))
    return choices, mine.id, nearest_vessel(mine.vessel, stock_vessels())


class FlotillaForm(forms.Form):
    """One side's vessels. Once valid, it has them as `pick`."""

    vessel = forms.CharField(max_length=60)
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MOST_VESSELS)
    link = forms.CharField(label="Or the link to a shared vessel", required=False, max_length=500)

    pick: VesselPick

    def __init__(self, choices: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["vessel"].widget = forms.Select(choices=choices)

    def clean_link(self) -> str:
        found = re.search(r"/vessels/([\w-]+)", self.cleaned_data["link"])
        if self.cleaned_data["link"] and not found:
            raise forms.ValidationError("That is not a link to a vessel. Copy it from the vessel's page.")
        return found[1] if found else ""

    def clean(self) -> None:
        if not self.errors:
            self.pick = VesselPick(self.cleaned_data["link"] or self.cleaned_data["vessel"], self.cleaned_data["count"])
