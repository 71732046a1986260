"""Players who go on playing toy games through any fault, and what must be true of those games afterwards."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

from websockets.exceptions import WebSocketException

from tests.plumbing.clients import Socket, toy
from tests.plumbing.programs import eventually


class Player:
    """Reconnects when its socket closes, and never for mere silence. It repeats only what was not acknowledged."""

    def __init__(self, seat):
        self.seat, self.chance = seat, Random(seat.name)
        self.acknowledged, self.refusals = {}, 0
        self.screen = {}

    def play(self, resting, stop):
        while not stop.is_set():
            with suppress(OSError, EOFError, WebSocketException), Socket(self.seat.socket_url) as socket:
                socket.send(type="hello", token=self.seat.keys["token"])
                self._stay(socket, resting, stop)
            time.sleep(0.05)

    def _stay(self, socket, resting, stop):
        owed = sent = None
        while not stop.is_set():
            if owed and not sent and not resting.is_set():
                sent = owed, self.chance.randrange(1, 10)
                socket.send(type="commit", step=owed, orders={"shoot": {"spot": sent[1]}})
            try:
                message = json.loads(socket.connection.recv(timeout=0.1))
            except TimeoutError:
                continue
            if message["type"] in ("state", "waiting"):
                assert message["step"] >= self.screen.get("step", 0), "a step was undone"
                self.screen |= {key: message[key] for key in ("step", "waiting_on", "view") if key in message}
            if message["type"] == "state":
                owed = message["step"] if message["your_move"] else None
                assert sent or owed not in self.acknowledged, "an acknowledged commit was lost"
            elif message["type"] == "ack":
                self.acknowledged[sent[0]] = sent[1]
                owed, sent = None if owed == sent[0] else owed, None
            elif message["type"] == "error":
                assert message["status"] in (409, 503), message
                self.refusals += 1
                sent = None
                time.sleep(0.05)

    def is_up_to_date(self):
        answer = self.seat.ask("GET")
        return answer.is_success and answer.json()["waiting_on"] and self.screen.items() <= answer.json().items()

    def check_the_log(self):
        history = self.seat.get("export/")["steps"]
        stored = {entry["step"] - 1: entry["own_orders"] for entry in history} | {
            len(history): self.seat.get()["orders"]
        }
        assert {step: stored[step]["shoot"]["spot"] for step in self.acknowledged} == self.acknowledged
        events = self.seat.get("events/")["events"]
        shots = [event["round"] for event in events if event["kind"] == "shot" and event["seat"] == self.seat.name]
        assert shots == list(range(1, len(history))), "a step was skipped, or resolved twice"


class Load:
    def __init__(self, server, games):
        self.players = [Player(seat) for _ in range(games) for seat in toy(server, stops=["shoot"], rounds=10**6).seats]
        self.playing = []

    def commits(self):
        return [len(player.acknowledged) for player in self.players]

    def goes_on(self):
        """Waits for every game to take a whole step more."""
        before = self.commits()
        self.wait_for(lambda: all(now > then + 1 for now, then in zip(self.commits(), before, strict=True)))

    def is_refused(self):
        """Waits for a refusal in every game."""
        games = {player.seat.game for player in self.players}
        before = {player: player.refusals for player in self.players}
        self.wait_for(lambda: {player.seat.game for player in before if player.refusals > before[player]} == games)

    def wait_for(self, condition):
        eventually(lambda: any(each.done() and each.result() for each in self.playing) or condition())


@contextmanager
def under_load(server, games=4):
    """At the end, every game goes on, every screen has caught up, and the log holds each acknowledged commit once."""
    load, resting, stop = Load(server, games), Event(), Event()
    with ThreadPoolExecutor(len(load.players)) as pool:
        load.playing = [pool.submit(player.play, resting, stop) for player in load.players]
        try:
            load.goes_on()
            yield load
            load.goes_on()
            resting.set()
            for player in load.players:
                load.wait_for(player.is_up_to_date)
        finally:
            stop.set()
    for player, playing in zip(load.players, load.playing, strict=True):
        playing.result()
        player.check_the_log()
