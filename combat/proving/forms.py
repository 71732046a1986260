"""What a player chooses in the proving ground."""

from typing import Any

from django import forms

from combat.forms import OptionsForm
from combat.muster_forms import Choices
from combat.proving.contests import MOST_VESSELS
from combat.proving.trials import LARGEST_SEED, MOST_GAMES, USUAL_GAMES


class TrialForm(OptionsForm):
    games = forms.IntegerField(label="Battles", initial=USUAL_GAMES, min_value=1, max_value=MOST_GAMES)
    round_limit = forms.IntegerField(
        required=False, min_value=1, max_value=500, widget=forms.NumberInput({"placeholder": "As usual"})
    )
    seed = forms.IntegerField(
        required=False, min_value=0, max_value=LARGEST_SEED, widget=forms.NumberInput({"placeholder": "Any"})
    )


class FlotillaForm(forms.Form):
    vessel = forms.CharField(max_length=60)
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MOST_VESSELS)

    def __init__(self, choices: Choices, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["vessel"].widget = forms.Select(choices=choices)
