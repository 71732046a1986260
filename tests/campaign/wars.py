"""Campaigns on a real server, as a program outside it sees them."""

import tomllib
from copy import copy
from pathlib import Path

from tests.plumbing.clients import Game, Seat, http
from tests.plumbing.programs import eventually

SMALL_WAR = Path(__file__).with_name("small-war.toml")
ARDENT, BRINE, CINDER = [1, 0], [1, 1], [1, 2]
BYSTANDER = {"name": "Outlanders", "capital": "0204", "credits": 7}


def small_war():
    return tomllib.loads(SMALL_WAR.read_text())


def campaign(server, file=None, headers=None, **options):
    wanted = {"scenario": file or small_war(), "referee": True} | options
    return Game(server, "campaigns", http.post(f"{server.url}/api/campaigns/", json=wanted, headers=headers))


def play_turn(game, **orders):
    """The orders are for the first seat. Returns the referee's next state."""
    step = game.referee.get()["step"]
    for seat in game.seats:
        if not seat.keys["computer"]:
            seat.commit(step, orders=orders if seat is game.seats[0] else {}).raise_for_status()
    return game.referee.reach(step + 1)


def at_war(server, file=None, **options):
    """The small war in its second week, with the First Fleet come upon the Picket."""
    game = campaign(server, file, **options)
    play_turn(game, fleets={"First Fleet": {"tasks": [{"do": "jump", "to": CINDER}]}})
    return game


def in_battle(seat, nth=-1):
    """The same token, in one of the seat's battles."""
    battle = copy(seat.game)
    battle.kind, battle.id = "battles", seat.get("battles/")[nth]["id"]
    return Seat(battle, seat.server, seat.keys)


def settled(game):
    """The referee's view, once no meeting is open."""
    eventually(lambda: not any(each["open"] for each in game.referee.get()["view"]["meetings"]), seconds=60)
    return game.referee.get()["view"]


def ships(view, side):
    (force,) = (force for force in view["forces"] if force["side"] == side)
    return {ship["name"]: ship for fleet in force["fleets"] for ship in fleet["ships"]}
