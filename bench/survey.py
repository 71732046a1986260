"""The CPU time of every page, of the endpoints and of the commands, on inputs of a given size."""

import re
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench import inputs
from bench.rig import Rig
from tests.plumbing.clients import Seat, battle
from tests.plumbing.programs import eventually
from tests.traveller.tour import FOR_STRANGERS, Tour

STEPS = 6
GAMES = 10
REPEATS = 8
ENOUGH_SECONDS = 0.05
"""Five ticks of the clock that counts a process's CPU time."""
LISTS = "games lobby notices account designs crews fleets vessels scenarios trials campaigns schema"
Timing = tuple[str, float]


class Survey:
    def __init__(self, rig: Rig, times: int) -> None:
        self.rig, self.times, self.server = rig, times, rig.servers[0]
        self.scenarios = inputs.scenarios(times)
        fleet = [{"design": id, "count": 2 * times} for id in ("escort", "destroyer", "scout", "missile-cruiser")]
        self.tour = tour = Tour(self.server, self.scenarios, inputs.campaigns(times), fleet)
        for _ in range(GAMES * times):
            tour.me.take(battle(self.server).seats[0])
        eventually(lambda: tour.me.get(f"trials/{tour.trial}/")["state"] != "running", seconds=300)

    def request(self, method: str, address: str, of: str = "", repeats: int = REPEATS, **body: Any) -> Timing:
        began, count = self.rig.cpu_seconds(), 0
        while count < repeats and (not count or self.rig.cpu_seconds() - began < ENOUGH_SECONDS):
            answer, count = self.tour.ask(method, address, **body), count + 1
            assert not answer.is_error, (address, answer.text[:300])
        label = f"`{method} {re.sub('#?[0-9a-f]{12,}|(?<=meetings/)[^/]+', 'ID', address)}` {of}"
        return label.strip(), (self.rig.cpu_seconds() - began) / count

    def timings(self) -> Iterator[Timing]:
        yield from self.shipyard()
        yield from (self.request("GET", page) for page in (*FOR_STRANGERS, *self.tour.pages))
        yield from (self.request("GET", f"/api/{name}/") for name in LISTS.split())
        for address, files in ("/api/battles/", self.scenarios), ("/api/campaigns/", inputs.campaigns(self.times)):
            yield from (self.request("POST", address, file["title"], json={"scenario": file}) for file in files)
        for seat in self.tour.playing:
            yield from self.game(seat)
        yield from self.commands()

    def shipyard(self) -> Iterator[Timing]:
        tour, ships = self.tour, inputs.ship_file(self.times)
        yield self.request("POST", "/api/imports/preview/", content=ships)
        yield self.request("POST", "/api/imports/", repeats=1, content=ships)
        yield self.request("POST", "/api/vessels/imports/", repeats=1, content=inputs.vessel_file(self.times))
        yield self.request("POST", "/api/scenarios/check/", json=self.scenarios[0])
        yield self.request("POST", "/api/challenges/", json={"ships": {"fleet": tour.fleet}})
        yield self.request("POST", "/api/battles/", "between fleets", json={"fleets": [{"fleet": tour.fleet}] * 2})
        for kind, id, tails in (
            ("designs", tour.design, ("", "usp/", "compare/scout/")),
            ("fleets", tour.fleet, ("", "usp/", "file/")),
            ("vessels", tour.vessel, ("", "file/")),
            ("scenarios", tour.scenario, ("", "file/")),
            ("crews", tour.crew, ("", "sheet/battleship/")),
            ("trials", tour.trial, ("", "battles/")),
        ):
            yield from (self.request("GET", f"/api/{kind}/{id}/{tail}") for tail in tails)

    def game(self, seat: Seat) -> Iterator[Timing]:
        """Played for a few steps with the computer's orders, and then given up."""
        page, title = f"/{seat.game.kind}/{seat.game.id}/", seat.get()["title"]
        address, step, resolving = f"/api{page}", 1, []
        for _ in range(STEPS):
            seats = [each for each in (seat, *seat.game.seats[1:]) if each.name in seat.get()["waiting_on"]]
            given = [(each, each.get("?suggest=1")["suggested_orders"]) for each in seats]
            began = self.rig.cpu_seconds()
            for each, orders in given:
                each.commit(step, **orders).raise_for_status()
            step = seat.reach(step + 1)["step"]
            resolving.append(self.rig.cpu_seconds() - began)
            if seat.game.kind == "campaigns" and any(each.get("battles/") for each in seats):
                break
        yield f"A step's commits and its result, {title}", sum(resolving) / len(resolving)
        yield self.request("GET", page, title)
        yield from (self.request("GET", address + tail, title) for tail in ("", "?suggest=1"))
        wanted = {"step": step, "orders": seat.get("?suggest=1")["suggested_orders"]}
        for method, tail in ("POST", "preview/"), ("PUT", "draft/"), ("POST", "orders/"):
            yield self.request(method, address + tail, title, json=wanted)
        tails = ["timeline/", "steps/2/", "events/", "talk/"]
        if seat.game.kind == "campaigns":
            tails += ["map/", "battles/", "news/1/", "ledger/", "ledger.csv"]
            yield from (self.request("GET", page + tail, title) for tail in ("news/", "ledger/"))
        yield from (self.request("GET", address + tail, title) for tail in tails)
        for each in seat.game.seats[1:]:
            each.act("resign")
        eventually(lambda: seat.get()["finished"])
        yield from (self.request("GET", address + tail, title) for tail in ("report/", "export/"))
        yield self.command("verify", self.file(seat.ask("GET", "export/").text), of=title)

    def file(self, text: str) -> Path:
        path = self.server.data.with_name("input.txt")
        path.write_text(text, encoding="utf-8")
        return path

    def command(self, name: str, *arguments: object, of: str = "") -> Timing:
        began = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "traveller", name, *map(str, arguments)]
        subprocess.run(command, env=self.server.env, check=True, stdout=subprocess.DEVNULL)
        spent = resource.getrusage(resource.RUSAGE_CHILDREN)
        return f"`traveller {name}` {of}".strip(), sum(spent[:2]) - sum(began[:2])

    def commands(self) -> Iterator[Timing]:
        yield self.command("--help")
        yield self.command("scenarios")
        yield self.command("ship", self.file(inputs.ship_file(self.times)))
        yield self.command("vessel", self.file(inputs.vessel_file(self.times)))
        yield self.command("sector", self.file(inputs.sector_file(self.times)))
        yield self.command("simulate", "duel", "--games", 10 * self.times)
        backup = self.server.data.with_name("games.zip")
        yield self.command("backup", backup, "--data", self.server.data)
        yield self.command("restore", backup, "--data", self.server.data.with_name("restored"))
