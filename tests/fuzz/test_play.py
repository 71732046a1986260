"""Spoilt and invented orders, acts and edits in running games. Whatever is accepted must resolve."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from campaign.theatres import register_theatres
from combat.rulesets import register_rulesets
from tabletop.rules.deeds import edit_type
from tabletop.rules.ruleset import RULESETS
from tabletop.web.conduct_views import ActToDo
from tests.campaign.wars import campaign
from tests.fuzz.inventing import Inventor
from tests.fuzz.mangling import chances, mangled_json, mangled_text
from tests.plumbing.clients import Socket, battle

GAMES = {
    "vector": (battle, ["skirmish", "bombardment", "boarding", "carrier-strike", "gas-giant", "convoy"]),
    "line": (battle, ["cruiser-duel", "siege", "carrier-action"]),
    "surface": (battle, ["wolf-and-convoy", "galleys", "sky-ships", "anchorage"]),
    "stars": (campaign, [None, "privateer"]),
    "sea": (campaign, ["convoy-war"]),
}
STEPS, TRIES = 3, 6


def answer_to(socket, message):
    socket.connection.send(message)
    while (answer := socket.next())["type"] not in ("ack", "error"):
        assert answer["type"] != "trouble", message
    assert answer.get("status", 200) < 500, message


def post(seat, tail, body):
    text = json.dumps(body)
    assert seat.ask("POST", tail, content=text).status_code < 500, text


def give_orders(chance, seat, ruleset):
    with seat.socket("?suggest=1") as socket:
        state = socket.state
        inventor, phases = Inventor(chance, state), ruleset.PHASES
        for _ in range(TRIES):
            orders = mangled_json(chance, state["suggested_orders"])
            if chance.random() < 0.6:
                phase = chance.choice([name for name in state["phases"] if phases[name]] or [None])
                orders = {phase: inventor.of(phases.get(phase))}
            post(seat, "preview/", {"orders": orders})
            answer_to(socket, json.dumps({"type": "commit", "step": state["step"], "orders": orders}))


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_goes_on_whatever_its_players_and_referee_send(target, kind):
    register_rulesets()
    register_theatres()
    (start, names), ruleset = GAMES[kind], RULESETS[kind]
    for chance in chances(kind, 1):
        game = start(target, chance.choice(names), referee=True)
        for _ in range(STEPS):
            if (state := game.referee.get())["finished"]:
                break
            inventor = Inventor(chance, state)
            for _ in range(TRIES):
                edit = inventor.of(edit_type(ruleset))
                post(game.referee, "acts/", {"act": {"kind": "edit", "edit": edit}})
            for seat in game.seats:
                give_orders(chance, seat, ruleset)
            post(game.referee, "acts/", {"act": {"kind": "resolve"}, "step": state["step"]})
        inventor = Inventor(chance, game.referee.get())
        for _ in range(TRIES):
            post(chance.choice([game.referee, *game.seats]), "acts/", inventor.of(ActToDo))
        game.referee.act("end", winner=None)
        for tail in ("", "events/", "timeline/", "report/", "export/"):
            assert game.seats[0].get(tail)


def test_a_socket_answers_every_spoilt_message_and_still_takes_a_good_one(target):
    seat = battle(target).seats[0]
    with seat.socket("?suggest=1") as socket:
        good = json.dumps({"type": "commit", "step": 1, "orders": socket.state["suggested_orders"]})
        for chance in chances("socket", 100):
            spoilt = mangled_text(chance, good)
            if b"hello" not in spoilt:
                answer_to(socket, spoilt)
        for message in (b"[" * 100_000, b'{"type": "commit", "step": 1, "orders": ' + b"[" * 9000 + b"]" * 9000 + b"}"):
            answer_to(socket, message)
        socket.connection.send(good)
        socket.next("ack")


def test_a_spoilt_greeting_is_answered_with_the_state_or_an_error(target):
    seat = battle(target, referee=True).referee
    hello = json.dumps({"type": "hello", "token": seat.keys["token"]})
    for chance in chances("hello", 25):
        query = "".join(f"%{byte:02x}" for byte in mangled_text(chance, "Raider")[:500])
        with Socket(seat.socket_url + chance.choice(("", f"?as={query}"))) as socket:
            with suppress(ConnectionClosed):
                socket.connection.send(chance.choice((hello, mangled_text(chance, hello))))
            assert socket.next()["type"] in ("state", "error")
