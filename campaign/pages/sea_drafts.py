"""The form that writes a sea campaign."""

from decimal import Decimal
from typing import Any

import msgspec
from django import forms

from campaign.pages.drafts import DraftForm, FleetForm, SideForm
from campaign.rules.sea.chart import Port, SeaChart
from campaign.rules.sea.setup import MOST_VESSELS, SeaOptions
from campaign.scenarios.sea import VesselEntry
from shipyard.vessel_library import find_vessel, own_vessels, stock_vessel_entries
from tabletop.models import Player
from tabletop.reading import read_json

FIRST_CHART = SeaChart(
    rows="\n".join(["##:" + "." * 24 + ":##"] * 14),
    ports=(Port(name="Westport", hex="0307"), Port(name="Eastport", hex="2808")),
)
"""A strait, to paint over."""


class SeaFleetForm(FleetForm):
    count = forms.IntegerField(label="How many", required=False, initial=1, min_value=1, max_value=MOST_VESSELS)

    def entries(self, designs: dict[str, Any]) -> tuple[str, Any]:
        found = find_vessel(self.player, self.cleaned_data["ships"])
        name = " ".join(f"{found.vessel.name} Flotilla".split())
        return name, [VesselEntry(design=found.id, count=self.cleaned_data["count"] or 1)]


class SeaDraftForm(DraftForm):
    SIDE, FLEET = SideForm, SeaFleetForm
    FIRST_SIDES = (
        {"name": "West", "capital": "Westport", "credits": 5, "stipend": Decimal("0.05")},
        {"name": "East", "capital": "Eastport", "credits": 5, "stipend": Decimal("0.05")},
    )
    FIRST_FLEET = {"ships": "fleet-destroyer", "count": 2}
    OPTIONS = ("turns", "article_moves")

    painted = forms.CharField(initial=msgspec.json.encode(FIRST_CHART).decode(), widget=forms.HiddenInput)
    turns = forms.IntegerField(initial=SeaOptions().turns, required=False, min_value=1, max_value=5_000)
    article_moves = forms.BooleanField(label="Move three times the combat move, and not at true speed", required=False)

    def __init__(self, data: Any, files: Any, player: Player | None) -> None:
        super().__init__(data, files, player)
        self.initial["title"] = "A war at sea"

    def ship_choices(self, player: Player | None) -> Any:
        shelves = {"Your vessels": own_vessels(player), "Stock vessels": stock_vessel_entries()}
        return [
            (heading, [(each.id, " · ".join(filter(None, (each.vessel.name, each.vessel.role)))) for each in entries])
            for heading, entries in shelves.items()
            if entries
        ]

    def chart(self) -> dict[str, Any]:
        return read_json(self.cleaned_data["painted"].encode(), dict[str, Any])
