"""A game and its seats as a program outside the server sees them."""

import json
import ssl
from contextlib import ExitStack
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from websockets.sync.client import connect

from tests.plumbing.programs import eventually

_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Never used, and the default one is slow to make.


def new_client(**options):
    return httpx.Client(timeout=30, trust_env=False, verify=_TLS, **options)


http = new_client(cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])))

_CSRF_TOKEN = "t" * 32
CSRF = {"Cookie": f"csrftoken={_CSRF_TOKEN}", "X-CSRFToken": _CSRF_TOKEN}
"""Headers that pass the CSRF check as our own pages do."""


def page_client(url, cookies=None, headers=None):
    """A client with a cookie jar, which passes the CSRF check."""
    headers = {"X-CSRFToken": _CSRF_TOKEN, **(headers or {})}
    return new_client(base_url=url, cookies={"csrftoken": _CSRF_TOKEN, **(cookies or {})}, headers=headers)


def messages(response):
    answer = response.json() if isinstance(response, httpx.Response) else response
    return " ".join(problem["message"] for problem in answer["errors"])


class Socket:
    def __init__(self, url, **options):
        self._exit = ExitStack()
        options |= {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1}
        self.connection = self._exit.enter_context(connect(url, **options))
        self.frames = []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind=None, **fields):
        """The next message like that. `frames` keeps all, except heartbeats."""
        while True:
            text = self.connection.recv(timeout=20)
            message = json.loads(text)
            if message["type"] != "heartbeat":
                self.frames.append(text)
            wanted = message["type"] == kind if kind else message["type"] != "heartbeat"
            if wanted and fields.items() <= message.items():
                return message

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._exit.close()


class Seat:
    def __init__(self, game, server, keys=None, client=http):
        self.game, self.server, self.keys, self.client = game, server, keys or {}, client
        self.name = self.keys.get("name")
        self.headers = {"Authorization": f"Bearer {keys['token']}"} if keys else {}
        self.socket_url = f"{server.url.replace('http', 'ws')}/ws/{game.kind}/{game.id}/"

    @property
    def secret(self):
        return self.keys["join_url"].partition("#")[2]

    def at(self, server):
        return Seat(self.game, server, self.keys)

    def ask(self, method, tail="", body=None, headers=None, **options):
        url = f"{self.server.url}/api/{self.game.kind}/{self.game.id}/{tail}"
        return self.client.request(method, url, json=body, headers=self.headers | (headers or {}), **options)

    def get(self, tail=""):
        return self.ask("GET", tail).raise_for_status().json()

    def post(self, tail, **body):
        return self.ask("POST", tail, body)

    def commit(self, step, **orders):
        return self.post("orders/", step=step, orders=orders)

    def draft(self, step, **orders):
        return self.ask("PUT", "draft/", {"step": step, "orders": orders})

    def act(self, kind, **fields):
        return self.post("acts/", act={"kind": kind, **fields})

    def edit(self, kind, **fields):
        return self.act("edit", edit={"kind": kind, **fields})

    def news(self):
        return [event["text"] for event in self.get()["events"]]

    def reach(self, step):
        return eventually(lambda: (state := self.get())["step"] >= step and state)

    def socket(self, query=""):
        """An open socket that has had its first state, as `.state`."""
        socket = Socket(self.socket_url + query)
        socket.send(type="hello", token=self.keys["token"])
        socket.state = socket.next("state")
        return socket


class Game:
    def __init__(self, server, kind, created):
        made = created.raise_for_status().json()
        self.id, self.kind, self.server = made["id"], kind, server
        self.seats = [Seat(self, server, keys) for keys in made["seats"]]
        self.referee = made.get("referee") and Seat(self, server, made["referee"])

    def visitor(self):
        """Someone with a cookie jar and no token."""
        return Seat(self, self.server, client=page_client(self.server.url, headers={"Origin": self.server.url}))

    def play_out(self, orders="default_orders"):
        while not (state := self.seats[0].get())["finished"]:
            for seat in self.seats:
                if seat.name in state["waiting_on"]:
                    seat.commit(state["step"], **seat.get("?suggest=1")[orders]).raise_for_status()
            self.seats[0].reach(state["step"] + 1)
        return state


def battle(server, scenario="duel", **options):
    return Game(server, "battles", http.post(f"{server.url}/api/battles/", json={"scenario": scenario, **options}))


def rigged(server, setup, headers=None, **options):
    created = http.post(f"{server.url}/rigged/", json={"setup": setup, **options}, headers=headers)
    return Game(server, options.get("kind", "toys"), created)


def toy(server, computer=(), conduct=None, referee=False, **setup):
    return rigged(server, setup, computer=computer, conduct=conduct or {}, referee=referee)
