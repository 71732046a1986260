"""Sharing a ship among a group of players, when a battle is made."""

from collections.abc import Collection, Iterable
from reprlib import repr as abridged
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.setups import MOST_SEATS
from combat.rules.vector.setup import NOBODY, Post, Setup, ShipPlan
from combat.rulesets.rulebook import amended
from shipyard.rules.profile import numbered_mounts
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import SeatPlan

LONGEST_STEM = 45


class Split(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each post and turret named here becomes a seat, such as "Navy gunner" or "Navy turret 2"."""

    seat: str
    ship: Annotated[str, Meta(description="One that the seat holds alone. By default, the first.")] | None = None
    posts: Annotated[tuple[Post, ...], Meta(max_length=len(Post))] = ()
    turrets: Annotated[tuple[int, ...], Meta(max_length=MOST_SEATS)] = ()


def seat_for(seat: str, job: Post | int) -> str:
    """Every side sees the names of the seats, so they never name the ship."""
    return f"{seat[:LONGEST_STEM]} {job if isinstance(job, Post) else f'turret {job}'}"


def held_alone(setup: Setup, seat: str) -> list[ShipPlan]:
    return [ship for ship in setup.ships if ship.seats == {seat}]


def posts_only(setup: Setup) -> set[str]:
    """The seats that may be left empty, because each of their ships has someone else aboard."""
    return {seat.name for seat in setup.seats if not held_alone(setup, seat.name)}


def crewed(setup: Setup, splits: Iterable[Split] = (), nobody: Collection[str] = ()) -> Setup:
    """The posts of the seats in `nobody` follow standing orders. A seat that is left with no post is dropped."""
    sides, ships = {seat.name: seat.side for seat in setup.seats}, list(setup.ships)
    for split in splits:
        ship = _ship_of(ships, split)
        posts = {post: seat_for(split.seat, post) for post in split.posts}
        turrets = {number: seat_for(split.seat, number) for number in split.turrets}
        for name in (*posts.values(), *turrets.values()):
            if name in sides:
                raise Refusal(f"There is already a seat called {name}.")
            sides[name] = sides[split.seat]
        ships[ships.index(ship)] = replace(ship, posts=ship.posts | posts, turrets=ship.turrets | turrets)
    for name in nobody:
        if name not in sides:
            raise Refusal(f"There is no seat called {abridged(name)}. The seats are: {', '.join(sides)}.")
    ships = [_without(ship, nobody) for ship in ships]
    kept = {seat for ship in ships for seat in ship.seats}
    seats = tuple(SeatPlan(name, side) for name, side in sides.items() if name in kept)
    return amended(setup, seats=seats, ships=tuple(ships))


def _ship_of(ships: Iterable[ShipPlan], split: Split) -> ShipPlan:
    ship = next((ship for ship in ships if ship.seats == {split.seat} and split.ship in (None, ship.name)), None)
    if not ship:
        raise Refusal(f"No seat called {abridged(split.seat)} holds such a ship alone, so it cannot be shared out.")
    for number in split.turrets:
        if number not in numbered_mounts(ship.profile):
            raise Refusal(f"The ship of {split.seat} has no turret {number}.")
    return ship


def _without(ship: ShipPlan, nobody: Collection[str]) -> ShipPlan:
    left = ship.seats.difference(nobody)
    if not left:
        raise Refusal(f"A ship of {min(ship.seats)} would have nobody at any post. Give it to the computer instead.")
    if left == ship.seats and ship.seat in left:
        return ship
    posts = {post: ship.posts.get(post, ship.seat) for post in Post}
    return replace(
        ship,
        seat=ship.seat if ship.seat in left else min(left),
        posts={post: seat if seat in left else NOBODY for post, seat in posts.items()},
        turrets={number: seat if seat in left else NOBODY for number, seat in ship.turrets.items()},
    )
