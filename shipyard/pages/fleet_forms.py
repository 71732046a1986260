"""The fleet editor's fields, and the choices that the battle pages share with it."""

import re
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from shipyard.fleets import FleetPlan
from shipyard.roster import own_crews
from shipyard.rules.crew import Quality
from shipyard.rules.fleet import MOST_IN_A_SQUADRON, MOST_NAMES, MOST_SQUADRONS, Limits
from shipyard.rules.record import MOST_AMOUNT
from tabletop.models import Player

LONGEST_SHIP_NAME = 60
_SHARE_LINK = re.compile(r"/(design|fleet)s/([\w-]{1,60})")


def crew_choices(player: Player | None) -> list[tuple[str, str]]:
    named = [(entry.id, entry.crew.name or "Unnamed crew") for entry in own_crews(player)]
    return [*((quality.value, quality.capitalize()) for quality in Quality), *named]


def linked(link: str) -> tuple[str, str]:
    """Whether a share link is to a design or a fleet, and the id."""
    if found := _SHARE_LINK.search(link):
        return found[1], found[2]
    raise forms.ValidationError("That is not a link to a design or a fleet. Copy it from the page's Sharing section.")


def _limit(label: str, least: int, most: int) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "any"})
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most, widget=widget)


class HeadingForm(forms.Form):
    name = forms.CharField(max_length=80, initial="New fleet")
    version = forms.IntegerField(required=False, min_value=1, max_value=10**9, widget=forms.HiddenInput)
    budget = forms.DecimalField(
        label="Budget, MCr",
        required=False,
        min_value=0,
        max_value=MOST_AMOUNT,
        decimal_places=6,
        widget=forms.NumberInput({"placeholder": "any", "step": "any"}),
    )
    tech_level = _limit("Highest TL", 5, 33)
    pilots = _limit("Most pilots", 0, 1_000_000)
    jump = _limit("Least jump", 0, 6)
    maneuver = _limit("Least G", 0, 6)
    refuelling = forms.BooleanField(label="Must refuel at gas giants", required=False)


class SquadronForm(forms.Form):
    design = forms.CharField(max_length=60, widget=forms.HiddenInput)
    count = forms.IntegerField(label="Ships", min_value=1, max_value=MOST_IN_A_SQUADRON)
    crew = forms.ChoiceField()
    names = forms.CharField(
        label="Their names, with commas between", required=False, widget=forms.TextInput({"placeholder": "numbered"})
    )
    quality = forms.ChoiceField(choices=crew_choices(None), widget=forms.HiddenInput)
    """Of the other ships, while the first has a named crew."""

    def __init__(self, *args: Any, crews: list[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["crew"] = forms.ChoiceField(choices=crews)

    def clean_names(self) -> list[str]:
        text = self.cleaned_data["names"]
        names = [" ".join(name.split()) for name in text.split(";" if ";" in text else ",") if name.strip()]
        if len(names) > min(MOST_NAMES, self.cleaned_data.get("count", MOST_NAMES)):
            raise forms.ValidationError(
                f"There are {len(names)} names here: give one a ship, and {MOST_NAMES} at most."
            )
        if any(len(name) > LONGEST_SHIP_NAME for name in names):
            raise forms.ValidationError(f"A ship's name has at most {LONGEST_SHIP_NAME} characters.")
        return names

    def squadron(self) -> dict[str, Any]:
        typed = self.cleaned_data
        named = typed["crew"] not in list(Quality)
        crew = {"crew": typed["quality"], "named_crew": typed["crew"]} if named else {"crew": typed["crew"]}
        return {"design": typed["design"], "count": typed["count"], "names": typed["names"], **crew}


_Squadrons = forms.formset_factory(SquadronForm, extra=0, max_num=MOST_SQUADRONS, absolute_max=MOST_SQUADRONS + 1)


class FleetEditor:
    def __init__(self, player: Player | None, plan: FleetPlan, version: int | None, posted: QueryDict | None) -> None:
        rows = [
            {
                "design": each.design,
                "count": each.count,
                "crew": each.named_crew or each.crew.value,
                "quality": each.crew.value,
                "names": "; ".join(each.names) + ";" if "," in "".join(each.names) else ", ".join(each.names),
            }
            for each in plan.squadrons
        ]
        initial = {"name": plan.name, "version": version, **msgspec.structs.asdict(plan.limits)}
        self.heading = HeadingForm(posted, initial=initial)
        self.squadrons = _Squadrons(posted, initial=rows, form_kwargs={"crews": crew_choices(player)})

    def plan(self, without: str = "") -> FleetPlan | None:
        """What was typed, less a row that is being removed. If it cannot be read, the forms hold the errors."""
        rows = [form for form in self.squadrons if form.prefix != without]
        sound = [form.is_valid() for form in (self.heading, self.squadrons.management_form, *rows)]
        if not all(sound):
            return None
        typed = self.heading.cleaned_data
        limits = {name: typed[name] for name in Limits.__struct_fields__}
        squadrons = [form.squadron() for form in rows if form.cleaned_data]
        try:
            return msgspec.convert({"name": typed["name"], "limits": limits, "squadrons": squadrons}, FleetPlan)
        except msgspec.ValidationError as error:
            self.heading.add_error(None, f"{error}.")
            return None

    def errors(self) -> list[str]:
        found = (errors for form in (self.heading, *self.squadrons) for errors in form.errors.values())
        return [str(message) for errors in found for message in errors]
