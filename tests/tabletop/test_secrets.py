"""Two games that differ only in what a seat may not know give that seat the same bytes on every channel."""

import re

import msgspec

from combat.scenarios.faults import shaped
from tests.plumbing.clients import rigged
from tests.tabletop.test_seats import cookie_socket, joined

CSRF_TOKEN_OR_AGE = re.compile(r"\b([A-Za-z0-9]{64}|now|(a|\d+)\s(second|minute)s?\sago)\b")
READS = ("", "?suggest=1", "events/", "timeline/", "steps/1/", "export/", "report/", "invitations/")


class Observer:
    """Plays a seat from a browser's place, and notes every byte that reaches it."""

    def __init__(self, seat):
        self.player = joined(seat)
        self.player.client.headers["Accept-Encoding"] = "identity"  # Django pads what it compresses, at random.
        self.socket = cookie_socket(self.player, seat.server.url)
        self.socket.next("state")
        self.seen = []

    def note(self, response):
        self.seen.append((response.status_code, dict(response.headers), response.content))
        return response

    def look(self):
        for tail in READS:
            self.note(self.player.ask("GET", tail))
        self.note(self.player.post("preview/", orders=self.player.get("?suggest=1")["suggested_orders"]))
        if self.player.game.kind == "battles":
            for path in ("/", f"/battles/{self.player.game.id}/"):
                page = self.player.client.get(self.player.server.url + path).raise_for_status().text
                self.seen.append(CSRF_TOKEN_OR_AGE.sub("", page).replace(self.player.server.url, ""))
        # The refusal of a step to come is answered in turn, after anything else that was to be sent.
        self.socket.send(type="commit", step=10**6, orders={})
        self.socket.next("error")

    def commit(self, step):
        self.note(self.player.commit(step)).raise_for_status()
        self.socket.next("state", step=step + 1)

    def everything(self):
        with self.socket:
            return self.seen + self.socket.frames


def new_game(server, name, setup, **options):
    return rigged(server, setup, id=name, dice_key="07" * 32, **options)


def test_drafts_replaced_commits_orders_ahead_and_hidden_moves_leave_no_trace(worlds):
    def play(server, password, spot, dither):
        enemy, seat = new_game(server, "paired", {"password": password}).seats
        enemy.get()
        observer = Observer(seat)
        for _ in range(dither):
            enemy.draft(1, hide={"spot": 99}).raise_for_status()
            assert enemy.commit(1, hide={"spot": 99}).status_code == 400
            enemy.post("devices/").raise_for_status()
        observer.look()
        for _ in range(dither):
            enemy.commit(1, hide={"spot": 1}).raise_for_status()
        enemy.commit(1, hide={"spot": spot}, **({"taunt": {"spot": 1}} if dither else {})).raise_for_status()
        observer.look()
        observer.commit(1)
        observer.look()
        assert enemy.get()["view"]["spots"] == {"Red": spot}
        return observer.everything()

    assert play(worlds[0], "swordfish", 3, dither=0) == play(worlds[1], "open sesame", 8, dither=3)


def new_battle(server, name, *lurkers):
    raiders = [{"name": "Seen", "design": "escort", "at": [3, 0], "known": True}, *lurkers]
    navy = [{"name": "Ours", "design": "escort", "at": [0, 0], "known": True}]
    scenario = {"title": name, "seats": [{"name": "Raider", "ships": raiders}, {"name": "Navy", "ships": navy}]}
    setup = msgspec.to_builtins(shaped(scenario).setup())
    enemy, seat = new_game(server, name, setup, kind="battles", ruleset="vector").seats
    ships = {ship["name"]: ship["id"] for ship in enemy.get()["view"]["ships"].values()}
    return enemy, ships, Observer(seat)


def test_in_a_battle_nothing_depends_on_the_enemys_orders_before_the_last_commit(worlds):
    def play(server, intent, grouping):
        enemy, ships, observer = new_battle(server, "orders")
        orders = {"maneuver": {ships["Seen"]: {"intent": intent}}, "fire": {ships["Seen"]: {"grouping": grouping}}}
        enemy.draft(1, **orders).raise_for_status()
        observer.look()
        enemy.commit(1, **orders).raise_for_status()
        observer.look()
        return observer.everything()

    assert play(worlds[0], "flee", "singly") == play(worlds[1], "intercept", "one_big")


def test_in_a_battle_nothing_depends_on_an_undetected_ship(worlds):
    lurker = {"name": "Lurker", "design": "escort", "at": [5000, 0]}
    lurker_ids = []

    def play(server, *lurkers):
        enemy, ships, observer = new_battle(server, "lurker", *lurkers)
        lurker_ids.extend(ships[each["name"]] for each in lurkers)
        (ours,) = observer.player.get()["view"]["ships"]
        for step in range(1, 5):
            fleeing = {ships[each["name"]]: {"intent": "flee"} for each in lurkers if step % 2}
            enemy.commit(step, **({"maneuver": fleeing} if fleeing else {})).raise_for_status()
            observer.look()
            blind_shot = observer.player.commit(step, fire={ours: {"target": lurker_ids[0]}})
            assert observer.note(blind_shot).status_code == 400
            observer.commit(step)
        observer.look()
        assert any(event["dice"] for event in observer.player.get("events/")["events"])
        return observer.everything()

    assert play(worlds[0], lurker) == play(worlds[1])
