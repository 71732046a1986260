"""A list takes as many queries with several things in it as with one."""

from itertools import count

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from combat.models import Trial
from combat.proving.runner import runner
from combat.scenarios import built_in
from combat.simulator import play_batch
from tabletop import loading
from tabletop.models import Game
from tabletop.notices.models import Destination, Notice
from tabletop.players import COOKIE
from tabletop.rules.codec import pack
from tabletop.stepping import resolution
from tabletop.writer import store
from tests.campaign.wars import small_war
from tests.fuzz.holdings import PICK, good_bodies
from tests.traveller.people import PASSWORD
from traveller.accounts.models import Account

pytestmark = pytest.mark.django_db

BODIES = good_bodies()
NUMBERS = count()


class Member:
    """An account, on pages and in the API."""

    def __init__(self):
        self.name, self.client = f"Pilot-{next(NUMBERS)}", Client(headers={"Host": "localhost"})
        self.client.cookies[COOKIE] = self.post("accounts/", name=self.name, password=PASSWORD)["token"]

    def post(self, path, **body):
        answer = self.client.post(f"/api/{path}", body, "application/json")
        assert answer.status_code < 300, answer.text
        return answer.json()

    def keep(self, kind, **changes):
        return self.post(f"{kind}/", **BODIES[f"{kind}/"][0] | changes)["id"]

    def start(self, kind, **wanted):
        """A game in whose first seat this member sits, and the secrets of its other seats."""
        made = self.post(f"{kind}/", **wanted)
        mine, *others = (seat["join_url"].partition("#")[2] for seat in made["seats"])
        self.post(f"{kind}/{made['id']}/join/", secret=mine)
        return made["id"], others

    def offer(self, to=None):
        id, (secret,) = self.start("battles", scenario="duel")
        self.post("lobby/", game=id, secret=secret, to=to)
        return id

    def queries(self, path):
        assert self.client.get(path).status_code == 200, path  # This fills the caches.
        with CaptureQueriesContext(connection) as captured:
            self.client.get(path)
        return len(captured)


@pytest.fixture
def me(settings, monkeypatch):
    monkeypatch.setattr(runner, "wake", lambda: None)  # Its thread would outlive the test's database.
    settings.RATE_LIMITS = False
    return Member()


def check(me, add_one, paths):
    counts = []
    for more in (1, 2):
        for _ in range(more):
            add_one()
        counts.append({path: me.queries(path) for path in paths.split()})
    assert [path for path in counts[0] if counts[1][path] != counts[0][path]] == [], counts


def test_the_lists_of_what_a_player_keeps(me):
    crew, scenario, challenge = me.keep("crews"), me.keep("scenarios"), Member().keep("challenges", ships=PICK)
    war, _ = me.start("campaigns", scenario=small_war())

    def add_one():
        design, _ = me.keep("designs"), me.keep("vessels")
        me.keep("fleets", squadrons=[{"design": design, "named_crew": me.keep("crews")}])
        me.keep("scenarios"), me.keep("challenges", ships=PICK), me.keep("trials")
        Trial.objects.update(state=Trial.State.CANCELLED)

    check(
        me,
        add_one,
        f"""/api/designs/ /api/vessels/ /api/fleets/ /api/crews/ /api/scenarios/ /api/trials/ /api/campaigns/
        /shipyard/ /shipyard/vessels/ /shipyard/compare/ /shipyard/fleets/new/ /scenarios/ /scenarios/new/
        /battles/new/ /battles/muster/ /proving-ground/ /campaigns/new/ /campaigns/new/stars/ /campaigns/new/sea/
        /account/ /account/delete/ /games/ / /battles/flotillas/ /campaigns/new/file/ /shipyard/designs/scout/
        /shipyard/crews/{crew}/ /scenarios/{scenario}/edit/ /challenges/{challenge}/ /campaigns/{war}/designs/
        /proving-ground/?vessel=corvette /proving-ground/?scenario=duel""",
    )


def test_a_fleet_of_many_designs(me):
    fleet, squadrons = me.keep("fleets"), []

    def add_one():
        squadrons.append({"design": me.keep("designs"), "named_crew": me.keep("crews")})
        plan = {"name": "Home Fleet", "squadrons": squadrons}
        assert me.client.put(f"/api/fleets/{fleet}/", plan, "application/json").status_code == 200

    api, page = f"/api/fleets/{fleet}/", f"/shipyard/fleets/{fleet}/"
    check(me, add_one, f"/api/fleets/ {api} {api}file/ {api}usp/ {page} {page}file/ {page}export/")


def test_the_battles_of_a_trial(me):
    id = me.keep("trials", games=3)

    def add_one():
        tally = play_batch("vector", built_in()["duel"].setup(), 1, range(Trial.objects.get().played + 1))
        Trial.objects.update(tally=pack(tally), played=tally.games, state=Trial.State.CANCELLED)
        me.post(f"trials/{id}/battles/{tally.games}/replay/")

    check(me, add_one, f"/api/trials/{id}/ /api/trials/{id}/battles/ /proving-ground/{id}/")


def test_the_lists_of_games_and_offers_and_the_admins(me):
    Account.objects.update(is_staff=True, is_superuser=True)

    def add_one():
        other = Member()
        game = me.offer(), other.offer(), other.offer(to=me.name)
        me.start("campaigns", scenario=small_war())
        player = Account.objects.get(username=other.name).player
        destination = Destination.objects.create(
            player=player, kind="email", active=True, address="pilot@games.example"
        )
        Notice.objects.create(destination=destination, game_id=game[1], seat="Raider", kind=Notice.Kind.OVER, step=1)

    admin = "/admin/accounts/account/ /admin/tabletop/game/ /admin/lobby/offer/ /admin/notices/notice/"
    check(me, add_one, f"/ /games/ /lobby/ /api/games/ /api/lobby/ /notices/ /api/notices/ {admin}")


def test_the_lists_of_a_games_seats(me):
    Account.objects.update(is_staff=True, is_superuser=True)
    counts = []
    for seats in (2, 5):
        id, others = me.start("battles", fleets=[PICK] * seats, terms={"allow_rule_breaking": True})
        Game.objects.filter(pk=id).update(creator=Account.objects.get(username=me.name).player)
        for secret in others:
            me.post("lobby/", game=id, secret=secret)
        api = [f"/api/battles/{id}/{tail}" for tail in ("", "invitations/", "talk/", "steps/1/")]
        pages = [f"/battles/{id}/", f"/games/{id}/players/", f"/admin/tabletop/game/{id}/change/"]
        counts.append([me.queries(path) for path in api + pages])
    assert counts[1] == counts[0]


@pytest.mark.parametrize("kind", ["battles", "campaigns"])
def test_the_lists_that_grow_as_a_game_is_played(me, kind):
    id, _ = me.start(kind, scenario="duel" if kind == "battles" else small_war())

    def add_one():
        assert store([resolution(loading.fetch_table(id))]) == [True]
        channel = me.client.get(f"/api/{kind}/{id}/talk/").json()["channels"][0]["id"]
        me.post(f"{kind}/{id}/talk/", channel=channel, text="Your move")
        if kind == "campaigns":
            battle, _ = me.start("battles", scenario="duel")
            seat = loading.fetch_table(id).waiting_on[0]
            Game.objects.get(pk=battle).seats.filter(name="Raider").update(name=seat)
            Game.objects.filter(pk=battle).update(host_id=id, call=battle)

    paths = [f"/api/{kind}/{id}/{tail}/" for tail in ("events", "timeline", "export", "talk")]
    if kind == "campaigns":
        paths += [f"{api}/campaigns/{id}/{tail}/" for api in ("/api", "") for tail in ("ledger", "news/1", "battles")]
        paths += [f"/api/campaigns/{id}/ledger.csv", f"/campaigns/{id}/designs/", f"/campaigns/{id}/news/"]
    check(me, add_one, " ".join(paths))
