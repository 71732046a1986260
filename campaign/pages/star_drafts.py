"""The form that writes a star campaign."""

import secrets
from typing import Any

import msgspec
from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaign.pages.drafts import MILLION, DraftForm, FleetForm, SideForm, listed, millions, text
from campaign.rules.sectors.joining import MOST_FILES
from campaign.rules.sectors.places import LETTERS
from campaign.rules.stars.setup import BuildingTimes, Options, Upkeep
from campaign.scenarios.files import MOST_BYTES
from campaign.scenarios.stars import SectorText
from campaign.sector_files import name_from
from campaign.shelves import entries_of
from combat.forces import Pick, find_force
from combat.muster_forms import ship_choices
from combat.rules.line.setup import Stops
from combat.rulesets.mustering import MOST_SHIPS
from combat.rulesets.variants import VARIANTS
from shipyard.rules.crew import Quality
from shipyard.rules.exchange.reading import Unreadable
from shipyard.stock import stock_designs
from shipyard.text_files import text_of
from tabletop.models import Player

USUAL = Options()


class StarFleetForm(FleetForm):
    count = forms.IntegerField(label="How many", required=False, initial=1, min_value=1, max_value=MOST_SHIPS)
    crew = forms.ChoiceField(required=False, choices={"": "As usual"} | {q.value: q.capitalize() for q in Quality})

    def entries(self, designs: dict[str, Any]) -> tuple[str, Any]:
        typed = self.cleaned_data
        kind, _, id = typed["ships"].partition(":")
        source: dict[str, Any] = {"fleet": id} if kind == "fleet" else {"design": id, "count": typed["count"] or 1}
        force = find_force(self.player, Pick(**source, crew=typed["crew"] or None), "").force
        name = force.fleet.name if source.get("count", 1) == 1 else f"{force.fleet.name} Squadron"
        return " ".join(name.split()), entries_of(force, designs)


class StarSideForm(SideForm):
    allegiances = text("And every world of allegiance", "Codes, such as Im", 200)
    worlds = forms.IntegerField(label="And nearest worlds", required=False, initial=4, min_value=0, max_value=5_000)
    fleet_budget = millions("Fleet budget")
    raids = forms.BooleanField(label="Traders or raiders, who take no worlds and get no taxes", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["capital"].widget.attrs["placeholder"] = "Choose for me"

    def entry(self, designs: dict[str, Any]) -> dict[str, Any]:
        typed = self.cleaned_data
        return super().entry(designs) | {
            "allegiances": listed(typed["allegiances"]),
            "worlds": typed["worlds"] or 0,
            "conquers": not typed["raids"],
            "fleet_budget": None if typed["fleet_budget"] is None else int(typed["fleet_budget"] * MILLION),
        }


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class StarDraftForm(DraftForm):
    SIDE, FLEET = StarSideForm, StarFleetForm
    FIRST_SIDES = ({"name": "Spinward"}, {"name": "Trailing"})
    FIRST_FLEET = {"ships": "design:patrol-cruiser", "count": 3}
    OPTIONS = (
        "weeks",
        "upkeep",
        "budget_percent",
        "fleet_years",
        "building_times",
        "battle_stops",
        "open_ended",
        "news_by_ship",
        "always_roll_jump",
        "flight_plans",
    )

    sectors = forms.Field(label="Sector or subsector files", required=False, widget=SeveralFiles)
    skip_bad_lines = forms.BooleanField(label="Skip bad lines", required=False)
    seed = text("Or generate one from a seed", "Any words", 200)
    subsectors = forms.ChoiceField(
        label="Of", choices={"A": "One subsector", "AB": "Two subsectors", "ABEF": "Four", LETTERS: "A whole sector"}
    )

    weeks = forms.IntegerField(initial=USUAL.weeks, required=False, min_value=1, max_value=5_000)
    upkeep = forms.ChoiceField(
        required=False, choices={Upkeep.BUDGET: "A navy's budget", Upkeep.RUNNING_COSTS: "Each ship's running costs"}
    )
    budget_percent = forms.IntegerField(
        label="Income from worlds (%)", initial=USUAL.budget_percent, required=False, min_value=0, max_value=1_000
    )
    fleet_years = forms.IntegerField(
        label="Fleet budget (years)",
        required=False,
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"placeholder": "None, or 10"}),
    )
    building_times = forms.ChoiceField(
        required=False,
        choices={BuildingTimes.TRILLION_CREDIT_SQUADRON: "The usual", BuildingTimes.BOOK_2: "Book 2's"},
    )
    open_ended = forms.BooleanField(label="A side that loses everything stays in play", required=False)
    news_by_ship = forms.BooleanField(label="News travels only by ship", required=False)
    always_roll_jump = forms.BooleanField(label="Roll for every jump", required=False)
    flight_plans = forms.BooleanField(label="Civilian ships buy flight plans", required=False)
    battle_stops = forms.ChoiceField(
        label="Battles stop", required=False, choices={Stops.TWO: "Twice a round", Stops.ONE: "Once a round"}
    )

    kept = ""
    """The files that were sent, as JSON. The page carries them, since a browser will not fill in a file again."""

    def __init__(self, data: Any, files: Any, player: Player | None) -> None:
        super().__init__(data, files, player)
        self.initial["title"] = "A war among the stars"
        self.texts: list[SectorText] = []
        for name, label in VARIANTS.items():
            self.fields[name] = forms.BooleanField(label=label, required=False, initial=getattr(USUAL.battles, name))

    def option_fields(self) -> list[forms.BoundField]:
        return [*super().option_fields(), *(self[name] for name in VARIANTS)]

    def file(self) -> dict[str, Any]:
        file = super().file()
        file["options"]["battles"] = {name: self.cleaned_data[name] for name in VARIANTS}
        for side in file["sides"]:
            if side["fleet_budget"] or self.cleaned_data["fleet_years"]:
                side["designs"] = list(stock_designs())
        return file

    def ship_choices(self, player: Player | None) -> Any:
        return ship_choices(player)

    def clean_sectors(self) -> None:
        uploads = self.cleaned_data["sectors"] or []
        if len(uploads) > MOST_FILES or sum(upload.size or 0 for upload in uploads) > MOST_BYTES:
            raise forms.ValidationError(f"A map is made of at most {MOST_FILES} files, of {MOST_BYTES // 10**6} MB.")
        try:
            self.texts = [_text(upload) for upload in uploads]
            if not uploads and self.data.get("kept"):
                self.texts = msgspec.json.decode(self.data["kept"], type=list[SectorText])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        self.kept = msgspec.json.encode(self.texts).decode() if self.texts else ""

    def chart(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if self.texts:
            return {"sectors": self.texts, "skip_bad_lines": typed["skip_bad_lines"]}
        return {"seed": typed["seed"] or secrets.token_hex(4), "subsectors": typed["subsectors"]}


def _text(upload: "UploadedFile[bytes]") -> SectorText:
    try:
        return SectorText(name=name_from(upload.name or "")[:60], text=text_of(upload.read(), "worlds"))
    except Unreadable as error:
        raise ValueError(f"{upload.name}: {error}") from None
