"""The form that writes a campaign file, in the parts that every theatre has."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from campaign.rules.sides import Aim
from tabletop.models import Player

MOST_SIDES, FLEETS_A_SIDE = 8, 3
MILLION = 10**6


def listed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split(",") if each.strip()]


def millions(label: str, initial: int | None = None) -> forms.DecimalField:
    return forms.DecimalField(
        label=f"{label} (MCr)", required=False, initial=initial, min_value=0, max_value=10**10, decimal_places=6
    )


def text(label: str, placeholder: str = "", most: int = 100) -> forms.CharField:
    return forms.CharField(
        label=label, required=False, max_length=most, widget=forms.TextInput({"placeholder": placeholder})
    )


class FleetForm(forms.Form):
    """A theatre's subclass adds `ships`, which is blank for no fleet, and whatever else chooses them."""

    at = text("Starts at", "The capital", 120)

    def __init__(self, data: Any, player: Player | None, choices: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.player = player
        self.fields["ships"] = forms.CharField(
            label="Ships", required=False, max_length=80, widget=forms.Select(choices=[("", "None"), *choices])
        )
        self.order_fields(["ships", "count", "crew", "at"])

    def entries(self, designs: dict[str, Any]) -> tuple[str, Any]:
        """The fleet's name and its ships, with their designs added to `designs`. It may raise a Refusal."""
        raise NotImplementedError


class SideForm(forms.Form):
    """A side without a name is left out."""

    name = text("Name")
    seats = text("Seats", "One, or names with commas between", 1_000)
    alliance = text("Alliance", "None")
    credits = millions("Treasury", 500)
    stipend = millions("Paid each turn")
    capital = text("Capital", "", 120)
    holds = text("Also holds", "Names, with commas between", 20_000)

    fleets: list[FleetForm]

    def entry(self, designs: dict[str, Any]) -> dict[str, Any]:
        typed, seats = self.cleaned_data, listed(self.cleaned_data["seats"])
        fleets: dict[str, dict[str, Any]] = {}
        chosen = [each for each in self.fleets if each.cleaned_data["ships"]]
        commanders = seats if len(seats) > 1 and len(chosen) >= len(seats) else []
        for nth, form in enumerate(chosen):
            name, ships = form.entries(designs)
            fleets[name if name not in fleets else f"{name} {nth + 1}"] = {
                "ships": ships,
                "at": form.cleaned_data["at"] or None,
                "commander": commanders[nth] if nth < len(commanders) else None,
            }
        return {
            **{key: int((typed[key] or Decimal(0)) * MILLION) for key in ("credits", "stipend")},
            "name": typed["name"],
            "seats": seats,
            "alliance": typed["alliance"],
            "capital": typed["capital"] or None,
            "holds": listed(typed["holds"]),
            "fleets": [{"name": name, **fleet} for name, fleet in fleets.items()],
        }


class DraftForm(forms.Form):
    SIDE: ClassVar[type[SideForm]]
    FLEET: ClassVar[type[FleetForm]]
    FIRST_SIDES: ClassVar[tuple[dict[str, Any], ...]]
    FIRST_FLEET: ClassVar[dict[str, Any]]
    OPTIONS: ClassVar[tuple[str, ...]]
    """The fields that are keys of the file's `options`."""

    title = forms.CharField(max_length=100)
    victory = forms.ChoiceField(
        label="A side wins if it",
        required=False,
        choices={
            "": "Is the last left, or is ahead at the end",
            Aim.HOLD: "Holds so many places",
            Aim.TONNAGE: "Destroys or takes so many tons",
            Aim.CREDITS: "Has so many MCr",
        },
    )
    amount = forms.IntegerField(label="How many", required=False, min_value=1, max_value=10**10)

    def __init__(self, data: Any, files: Any, player: Player | None) -> None:
        super().__init__(data, files)
        self.sides, choices = [], self.ship_choices(player)
        for nth in range(MOST_SIDES):
            usual = nth < len(self.FIRST_SIDES)
            side = self.SIDE(data, prefix=f"side{nth}", initial=self.FIRST_SIDES[nth] if usual else {})
            side.fleets = [
                self.FLEET(
                    data, player, choices, prefix=f"side{nth}-{n}", initial=self.FIRST_FLEET if usual > n else {}
                )
                for n in range(FLEETS_A_SIDE)
            ]
            self.sides.append(side)

    def ship_choices(self, player: Player | None) -> Any:
        raise NotImplementedError

    def chart(self) -> dict[str, Any]:
        raise NotImplementedError

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.OPTIONS]

    def _parts(self) -> Iterator[forms.Form]:
        for side in self.sides:
            yield from (side, *side.fleets)

    def clean(self) -> None:
        if not all([part.is_valid() for part in self._parts()]):  # noqa: C419 - every part is to show its errors
            raise forms.ValidationError("Something is wrong with a side. It is marked below.")
        if self.cleaned_data.get("victory") and not self.cleaned_data.get("amount"):
            self.add_error("amount", "Say how many.")
        for side in self.sides:
            if not side.cleaned_data["name"] and any(fleet.cleaned_data["ships"] for fleet in side.fleets):
                raise forms.ValidationError("A side that has ships needs a name. To leave it out, take its ships away.")

    def file(self) -> dict[str, Any]:
        """As plain data, which is still to be checked. It may raise a Refusal."""
        typed, designs = self.cleaned_data, dict[str, Any]()
        sides = [side.entry(designs) for side in self.sides if side.cleaned_data["name"]]
        amount = (typed["amount"] or 0) * (MILLION if typed["victory"] == Aim.CREDITS else 1)
        return {
            "title": typed["title"],
            "map": self.chart(),
            "sides": sides,
            "goals": [
                {"side": s["name"], "aim": typed["victory"], "amount": amount} for s in sides if typed["victory"]
            ],
            "designs": designs,
            "options": {name: typed[name] for name in self.OPTIONS if typed[name] not in (None, "")},
        }
