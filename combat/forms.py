"""What a player chooses when making a battle."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any, Self

from django import forms
from django.db import models
from django.http import HttpRequest
from msgspec import Struct

from combat.battles import create_battle
from combat.crews import Split, crewed, held_alone, posts_only, seat_for
from combat.models import Battle
from combat.options_form import OptionsForm
from combat.rules.vector.setup import Post, Setup
from combat.rulesets.rulebook import Rulebook
from shipyard.rules.profile import Mounts, numbered_mounts
from tabletop.conduct import HOUR, MISSES, MOST_MISSES, Conduct
from tabletop.lobby.offers import list_in_lobby
from tabletop.players import ensure_player
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import REFEREE

MOST_SINGLE_TURRETS = 8
POSTS = {Post.PILOT: "Pilot", Post.GUNNER: "Gunner", Post.ENGINEER: "Engineer", Post.SENSORS: "Sensors"}
AUTOMATIC = {"": "Automatic: the fewest stops on a clock of hours or days, otherwise as the scenario has it."}
CLOCKS = {
    "": "No clock",
    "Live": {60: "1 minute", 120: "2 minutes", 300: "5 minutes", 900: "15 minutes"},
    "By web": {
        4 * HOUR: "4 hours",
        12 * HOUR: "12 hours",
        24 * HOUR: "1 day",
        72 * HOUR: "3 days",
        168 * HOUR: "7 days",
    },
}
REFEREES = {"": "Nobody", "me": "Me, giving up my seat", "friend": "A friend, by link"}


class Holder(models.TextChoices):
    ME = "me", "Me"
    FRIEND = "friend", "A friend, by link"
    LOBBY = "lobby", "Anyone, from the lobby"
    COMPUTER = "computer", "The computer"
    NOBODY = "nobody", "Nobody (standing orders)"


class Sharing(Struct, frozen=True):
    """The ship whose posts are on offer."""

    seat: str
    ship: str | None
    turrets: dict[int, str]
    """Each with its label."""
    others: tuple[str, ...] = ()
    """The ships that could be shared instead."""

    @classmethod
    def asked(cls, setup: Setup, query: Mapping[str, Any]) -> Self | None:
        """Ships are secret, so a page names those of one seat only, and only to a creator who means to play it."""
        ships = {ship.name: ship for ship in held_alone(setup, query.get("crew", ""))}
        if not ships:
            return None
        if not query.get("mine"):
            return cls(query["crew"], None, {})
        ship = ships.get(query.get("ship", "")) or next(iter(ships.values()))
        mounts = islice(numbered_mounts(ship.profile).items(), MOST_SINGLE_TURRETS)
        turrets = {number: f"Turret {number}: {_weapons(mount)}" for number, mount in mounts}
        return cls(ship.seat, ship.name, turrets, tuple(name for name in ships if name != ship.name))


def _weapons(mount: Mounts) -> str:
    return ", ".join(f"{weapon.replace('_', ' ')} ×{count}" for weapon, count in Counter(mount.weapons).items())


class SeatingForm(OptionsForm):
    """The stops, the referee's options, and who plays each seat and post. Without a setup it offers no seats."""

    stops = forms.ChoiceField(initial="", required=False, widget=forms.RadioSelect)
    clock = forms.TypedChoiceField(label="Time for each stop", choices=CLOCKS, coerce=int, required=False)
    misses = forms.IntegerField(
        label="Misses before the computer stands in", initial=MISSES, min_value=1, max_value=MOST_MISSES, required=False
    )
    referee = forms.ChoiceField(choices=REFEREES, required=False)

    def __init__(
        self,
        *args: Any,
        book: Rulebook,
        setup: Any = None,
        computer: Collection[str] = (),
        sharing: Sharing | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, book=book, options=setup and setup.options, **kwargs)
        self._sharing = sharing
        self._seats: dict[str, str] = {}
        self._shareable: set[str] = set()
        self._jobs: dict[str, Post | int] = {}
        self.fields["stops"].choices = AUTOMATIC | dict(book.stops)  # type: ignore[attr-defined]
        if setup:
            self._offer_seats(setup, computer)
        if sharing:
            self._offer_posts(sharing)

    def _offer_seats(self, setup: Any, computer: Collection[str]) -> None:
        seats, aboard = self.book.rules.seats(setup), posts_only(setup) if self.book.crews else set()
        usual = min(seats, key=lambda seat: seat.name in computer).name
        mine = self._sharing.seat if self._sharing and self._sharing.ship else usual
        self._shareable = {seat.name for seat in seats if self.book.crews} - aboard
        for nth, seat in enumerate(seats):
            other = Holder.COMPUTER if seat.name in computer else Holder.FRIEND
            self._seats[f"seat_{nth}"] = seat.name
            self.fields[f"seat_{nth}"] = forms.ChoiceField(
                label=seat.name if seat.name == seat.side else f"{seat.name} ({seat.side})",
                choices=[choice for choice in Holder.choices if choice[0] != Holder.NOBODY or seat.name in aboard],
                initial=Holder.ME if seat.name == mine else other,
            )

    def _offer_posts(self, sharing: Sharing) -> None:
        jobs: list[tuple[Post | int, str]] = [*POSTS.items(), *sharing.turrets.items()]
        holders = [choice for choice in Holder.choices if self._seats or choice[0] != Holder.ME]
        for job, label in jobs:
            keeper = "the gunner" if isinstance(job, int) else sharing.seat if self._seats else "me"
            self._jobs[f"post_{job}"] = job
            self.fields[f"post_{job}"] = forms.ChoiceField(
                label=label, choices=[("", f"Stays with {keeper}"), *holders], required=False
            )

    def seat_fields(self) -> list[tuple[forms.BoundField, str | None]]:
        """Each with the seat's name, if it has a ship to share out."""
        return [(self[field], seat if seat in self._shareable else None) for field, seat in self._seats.items()]

    def post_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self._jobs]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("opponent") == "challenge" and chosen.get("referee") == Holder.ME:
            raise forms.ValidationError("You fight in your own challenge, so its referee must be a friend.")

    def chosen_conduct(self) -> Conduct:
        return Conduct(clock=self.cleaned_data["clock"] or None, misses=self.cleaned_data["misses"] or MISSES)

    def given_posts(self) -> dict[Post | int, Holder]:
        return {job: Holder(holder) for field, job in self._jobs.items() if (holder := self.cleaned_data[field])}

    def _seated(self, setup: Any, holders: dict[str, Holder]) -> tuple[Any, dict[str, Holder]]:
        holders |= {seat: Holder(self.cleaned_data[field]) for field, seat in self._seats.items()}
        splits = []
        if self._sharing and (given := self.given_posts()):
            posts = tuple(job for job in given if isinstance(job, Post))
            turrets = tuple(job for job in given if isinstance(job, int))
            splits = [Split(seat=self._sharing.seat, ship=self._sharing.ship, posts=posts, turrets=turrets)]
            holders |= {seat_for(self._sharing.seat, job): holder for job, holder in given.items()}
        if self.book.crews:
            setup = crewed(setup, splits, [seat for seat, holder in holders.items() if holder is Holder.NOBODY])
        by_web = self.chosen_conduct().by_web
        setup = self.book.arranged(setup, self.cleaned_data["stops"], self.chosen_options(), by_web=by_web)
        return setup, {seat.name: holders[seat.name] for seat in self.book.rules.seats(setup)}

    def create(
        self, request: HttpRequest, title: str, setup: Any, others: Mapping[str, Holder] | None = None
    ) -> Battle:
        """`others` holds the seats that this form did not offer. Raises a Refusal if the choices do not fit."""
        setup, holders = self._seated(setup, dict(others or {}))
        mine = [seat for seat, holder in holders.items() if holder is Holder.ME]
        if self.cleaned_data["referee"] == Holder.ME:
            mine = [REFEREE]
        if len(mine) != 1:
            raise Refusal("Choose “Me” for exactly one seat.")
        battle = create_battle(
            title,
            self.book.name,
            setup,
            computer=[seat for seat, holder in holders.items() if holder is Holder.COMPUTER],
            creator=ensure_player(request),
            creator_seat=mine[0],
            conduct=self.chosen_conduct(),
            referee=bool(self.cleaned_data["referee"]),
        )
        list_in_lobby(battle, [seat for seat, holder in holders.items() if holder is Holder.LOBBY])
        return battle
