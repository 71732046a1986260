"""Guests and accounts as a program outside the server has them."""

import secrets

from tests.plumbing.clients import Seat, http

PASSWORD = "jump-4 to Regina"


def fresh_name():
    return f"Pilot-{secrets.token_hex(4)}"


class Person:
    def __init__(self, server, token=None, name=None):
        self.server, self.name = server, name
        self.token = token or http.post(f"{server.url}/api/players/").json()["token"]

    def ask(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return http.request(method, f"{self.server.url}/api/{path}", json=body or None, headers=headers)

    def get(self, path):
        return self.ask("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.ask("POST", path, **body)

    def sign_up(self, **more):
        """The account, as a person of its own. What this guest had moves to it."""
        name = fresh_name()
        answer = self.post("accounts/", name=name, password=PASSWORD, **more).raise_for_status().json()
        return Person(self.server, answer["token"], name)

    def on_another_device(self, password=PASSWORD):
        answer = Person(self.server).post("sign-in/", name=self.name, password=password).raise_for_status()
        return Person(self.server, answer.json()["token"], self.name)

    def at(self, game):
        return Seat(game, self.server, {"token": self.token})

    def take(self, seat):
        self.at(seat.game).post("join/", secret=seat.secret).raise_for_status()
        held = self.at(seat.game)
        held.name = seat.name
        return held


def account(server, **more):
    return Person(server).sign_up(**more)
