"""The CPU time of every page, endpoint and command, on inputs of a given size."""

from typing import Any

import psutil

from bench import inputs
from bench.errands import Errands, await_trials
from bench.rig import running_rig
from bench.stopwatch import Stopwatch
from tests.campaign.wars import campaign
from tests.plumbing.clients import Game, Seat, battle
from tests.plumbing.programs import eventually
from tests.plumbing.receivers import Mailbox, Webhooks
from tests.plumbing.server import Server
from tests.plumbing.services import Postgres
from tests.traveller.people import account
from tests.traveller.tour import FOR_STRANGERS, Tour

STEPS = 6
GAMES = 10
LISTS = "games lobby notices account designs crews fleets vessels scenarios trials campaigns schema"
ACTS: dict[str, dict[str, Any]] = {
    "roll": {},
    "narrate": {"text": "A flare"},
    "resolve": {},
    "rewind": {"step": 1},
    "end": {"winner": None},
}


def survey(times: int) -> Stopwatch:
    with Mailbox() as mailbox, Webhooks() as webhooks:
        env = {"EMAIL_URL": mailbox.url, "TRAVELLER_WEBHOOK_HOSTS": webhooks.origin}
        with running_rig(cluster=False, **env) as rig:
            first_start, watch = rig.cpu_seconds(), Stopwatch(rig)
            watch.seconds["`traveller serve` until it listens, the first time"] = first_start
            each = Survey(watch, times)
            each.run()
            Errands(watch, each.tour, times, mailbox, webhooks).run()
            each.commands()
    return watch


class Survey:
    def __init__(self, watch: Stopwatch, times: int) -> None:
        self.watch, self.request, self.times, self.server = watch, watch.request, times, watch.server
        self.scenarios, self.campaigns = inputs.scenarios(times), inputs.campaigns(times)
        self.tour = tour = Tour(self.server, self.scenarios, self.campaigns, inputs.fleet(times))
        watch.token = tour.me.token
        for _ in range(GAMES * times):
            tour.me.take(battle(self.server).seats[0])
        await_trials(tour)

    def run(self) -> None:
        self.shipyard()
        for address in *FOR_STRANGERS, *self.tour.pages, *(f"/api/{name}/" for name in LISTS.split()):
            self.request("GET", address)
        for address, files in ("/api/battles/", self.scenarios), ("/api/campaigns/", self.campaigns):
            for file in files:
                self.request("POST", address, file["title"], json={"scenario": file})
        for seat in self.tour.playing:
            self.game(seat)
        self.table(battle(self.server, self.scenarios[0], referee=True))
        self.table(campaign(self.server, self.campaigns[0]))

    def shipyard(self) -> None:
        tour, request, ships = self.tour, self.request, inputs.ship_file(self.times)
        request("POST", "/api/imports/preview/", content=ships)
        request("POST", "/api/imports/", repeats=1, content=ships)
        request("POST", "/api/vessels/imports/", repeats=1, content=inputs.vessel_file(self.times))
        request("POST", "/api/scenarios/check/", json=self.scenarios[0])
        request("POST", "/api/battles/", "between fleets", json={"fleets": [{"fleet": tour.fleet}] * 2})
        for kind, id, tails in (
            ("designs", tour.design, ("", "usp/", "compare/scout/")),
            ("fleets", tour.fleet, ("", "usp/", "file/")),
            ("vessels", tour.vessel, ("", "file/")),
            ("scenarios", tour.scenario, ("", "file/")),
            ("crews", tour.crew, ("", "sheet/battleship/")),
            ("trials", tour.trial, ("", "battles/")),
            ("challenges", tour.challenge, ("",)),
        ):
            for tail in tails:
                request("GET", f"/api/{kind}/{id}/{tail}")
        for kind, id in ("designs", tour.design), ("fleets", tour.fleet):
            request("GET", f"/shipyard/{kind}/{id}/file/")

    def play(self, seat: Seat, title: str) -> int:
        """A few steps, with the computer's orders. Gives the step that is then open."""
        step, resolving = 1, []
        for _ in range(STEPS):
            seats = [each for each in (seat, *seat.game.seats[1:]) if each.name in seat.get()["waiting_on"]]
            given = [(each, each.get("?suggest=1")["suggested_orders"]) for each in seats]
            began = self.watch.cpu_seconds()
            for each, orders in given:
                each.commit(step, **orders).raise_for_status()
            step = seat.reach(step + 1)["step"]
            resolving.append(self.watch.cpu_seconds() - began)
            if seat.game.kind == "campaigns" and any(each.get("battles/") for each in seats):
                break
        self.watch.seconds[f"A step's commits and its result, {title}"] = sum(resolving) / len(resolving)
        return step

    def game(self, seat: Seat) -> None:
        """Played for a while, and then given up."""
        page, title, request = f"/{seat.game.kind}/{seat.game.id}/", seat.get()["title"], self.request
        address, step = f"/api{page}", self.play(seat, title)
        for each in page, address, f"{address}?suggest=1":
            request("GET", each, title)
        wanted = {"step": step, "orders": seat.get("?suggest=1")["suggested_orders"]}
        for method, tail in ("POST", "preview/"), ("PUT", "draft/"), ("POST", "orders/"):
            request(method, address + tail, title, json=wanted)
        request("DELETE", f"{address}orders/", title, 1, params={"step": step})
        tails = ["timeline/", "steps/2/", "events/"]
        if seat.game.kind == "campaigns":
            tails += ["map/", "battles/", "news/1/", "ledger/", "ledger.csv"]
            for tail in "news/", "ledger/":
                request("GET", page + tail, title)
        for tail in tails:
            request("GET", address + tail, title)
        for rival in seat.game.seats[1:]:
            rival.act("resign")
        eventually(lambda: seat.get()["finished"])
        for tail in "report/", "export/":
            request("GET", address + tail, title)
        self.watch.command("verify", self.watch.file(seat.ask("GET", "export/").text), of=title)

    def table(self, game: Game) -> None:
        """All that goes on at a game besides orders: links, talk, acts and a rematch."""
        once, address, (first, second, *_) = self.watch.once, f"{game.kind}/{game.id}/", game.seats
        referee = game.referee.keys["token"]
        for tail in "invitation/", "join/":
            once("POST", address + tail, secret=first.secret)
        once("POST", f"{address}devices/")
        once("POST", f"{address}visit/", step=1)
        channel = self.tour.me.get(f"{address}talk/")["channels"][0]["id"]
        for _ in range(10 * self.times):
            line = once("POST", f"{address}talk/", channel=channel, text="Your move")
        once("POST", f"{address}talk/read/", line=line["id"])
        for tail in "talk/", "invitations/":
            self.request("GET", f"/api/{address}{tail}")
        once("POST", f"{address}substitutes/", token=referee, seat=second.name)
        once("POST", f"{address}acts/", "vote", act={"kind": "vote", "motion": "spectators"})
        for kind, fields in ACTS.items():
            once("POST", f"{address}acts/", kind, referee, act={"kind": kind, **fields})
        once("POST", f"{address}spectators/")
        once("POST", f"{address}rematch/")

    def commands(self) -> None:
        command, file, data = self.watch.command, self.watch.file, self.server.data
        command("--help")
        command("scenarios")
        command("ship", file(inputs.ship_file(self.times)))
        command("vessel", file(inputs.vessel_file(self.times)))
        command("sector", file(inputs.sector_file(self.times)))
        command("simulate", "duel", "--games", 10 * self.times)
        command("operator", account(self.server).name, "--data", data)
        backup, restored = data.with_name("games.zip"), data.with_name("restored")
        command("backup", backup, "--data", data)
        command("restore", backup, "--data", restored)
        with Postgres() as postgres:
            command("move-to-postgres", "--data", restored, DATABASE_URL=postgres.new_database())
        with Server(restored) as server:
            spent = sum(psutil.Process(server.process.pid).cpu_times()[:4])
        self.watch.seconds["`traveller serve` until it listens"] = spent
