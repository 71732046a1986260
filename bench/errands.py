"""The survey's small writes: what a player keeps, the lobby, notices, accounts, and the forms of the pages."""

import json
import re
from typing import Any
from urllib.parse import urljoin

import tomlkit
from bs4 import BeautifulSoup

from bench import inputs
from bench.stopwatch import Stopwatch
from campaign.theatres import THEATRES
from tests.fuzz.test_pages import filled_in
from tests.plumbing.clients import battle
from tests.plumbing.programs import eventually
from tests.plumbing.receivers import Mailbox, Webhooks
from tests.traveller.people import PASSWORD, Person, account, fresh_name
from tests.traveller.tour import Tour

ADDRESS = "pilot@games.example"
LASER = {"weapons": ["beam_laser"]}
SHIFT = {"workers": [{"gunnery": 1, "mechanical": 1, "electronics": 1}]}


def await_trials(tour: Tour) -> None:
    """Their workers' time would be counted against the next request."""
    eventually(lambda: all(each["state"] != "running" for each in tour.me.get("trials/")["trials"]), seconds=300)


class Errands:
    def __init__(self, watch: Stopwatch, tour: Tour, times: int, mailbox: Mailbox, webhooks: Webhooks) -> None:
        self.watch, self.once, self.tour, self.times, self.mailbox = watch, watch.once, tour, times, mailbox
        self.hook = f"{webhooks.origin}/api/webhooks/1/survey"

    def run(self) -> None:
        """It ends by deleting the tour's account, with all that it has gathered."""
        for errand in self.keeping, self.trials, self.lobby, self.notices:
            errand()
        for errand in self.game_forms, self.shipyard_forms, self.account_forms, self.account:
            errand()

    def keeping(self) -> None:
        tour, request, once = self.tour, self.watch.request, self.once
        scenario = inputs.scenarios(self.times)[0]
        kept = {
            "designs": tour.me.get(f"designs/{tour.design}/")["design"],
            "vessels": tour.me.get(f"vessels/{tour.vessel}/")["vessel"],
            "fleets": {"name": "Reserve", "squadrons": inputs.fleet(self.times)},
            "crews": {"name": "Reserve", "people": [{"name": f"Hand {n}"} for n in range(5 * self.times)]},
            "scenarios": scenario,
        }
        for kind, document in kept.items():
            address = f"{kind}/{once('POST', f'{kind}/', **document)['id']}/"
            request("PUT", f"/api/{address}", json=document)
            if kind != "crews":
                once("PATCH", address, shared=True)
                once("POST", f"{address}copy/")
            once("DELETE", address)
        reinforced = {"scenario": scenario, "seat": 0, "ships": {"fleet": tour.fleet}}
        for address, document in (
            ("designs/preview/", {"design": kept["designs"]}),
            ("vessels/preview/", kept["vessels"]),
            (f"designs/{tour.design}/retrofit/", LASER),
            (f"designs/{tour.design}/retrofit/do-it-yourself/", LASER | {"shifts": [SHIFT]}),
            ("scenarios/reinforce/", reinforced),
        ):
            request("POST", f"/api/{address}", json=document)
        request("POST", "/api/scenarios/upload/", content=tour.me.ask("GET", f"scenarios/{tour.scenario}/file/").text)

    def trials(self) -> None:
        once, done = self.once, f"trials/{self.tour.trial}/"
        once("POST", f"{done}battles/1/replay/")
        for address, wanted in (f"{done}again/", {}), ("trials/", {"fleets": [{"fleet": self.tour.fleet}] * 2}):
            trial = f"trials/{once('POST', address, **wanted)['id']}/"
            once("POST", f"{trial}cancel/")
            once("DELETE", trial)
        once("POST", "scenarios/trial/", scenario=self.tour.me.get("scenarios/duel/")["scenario"], games=2 * self.times)

    def lobby(self) -> None:
        once, guest = self.once, self.once("POST", "players/", token="")["token"]
        for method, tail, token in ("DELETE", "", None), ("POST", "accept/", guest):
            game = battle(self.tour.server)
            self.tour.me.take(game.seats[0])
            offer = once("POST", "lobby/", game=game.id, secret=game.seats[1].secret)
            once(method, f"lobby/{offer['id']}/{tail}", token=token)
        once("DELETE", f"challenges/{once('POST', 'challenges/', ships={'fleet': self.tour.fleet})['id']}/")
        challenge = once("POST", "challenges/", ships={"fleet": self.tour.fleet})
        once("POST", f"challenges/{challenge['id']}/accept/", token=guest, design="escort", count=8 * self.times)

    def mailed(self, pattern: str) -> str:
        """The first such link to have been sent."""

        def texts() -> str:
            return "".join(mail.get_body(("plain",)).get_content() for mail in self.mailbox.to(ADDRESS))

        link: str = eventually(lambda: re.search(pattern, texts()))[0]
        self.mailbox.received.clear()
        return link

    def notices(self) -> None:
        for kind, address in ("email", ADDRESS), ("webhook", self.hook):
            self.once("PUT", f"notices/{kind}/", address=address)
            if kind == "email":
                self.form(self.mailed(r"/notices/confirm/[\w-]+/"))
            self.once("POST", f"notices/{kind}/test/")
            self.once("DELETE", f"notices/{kind}/")
        self.press("/notices/", kind="webhook", address=self.hook)
        self.press("/notices/stop/a-token/")

    def form(self, page: str, to: str = "", token: str | None = None, **typed: Any) -> None:
        """Sends the page's longest form, as it stands but for what is typed."""
        soup = BeautifulSoup(self.watch.ask("GET", page, token).raise_for_status().text, "html.parser")
        form = max(soup.select("main form[method=post]"), key=lambda each: len(filled_in(each)))
        self.press(urljoin(page, to or str(form.get("action", ""))), token=token, **filled_in(form) | typed)

    def press(self, target: str, of: str = "", token: str | None = None, **fields: Any) -> None:
        self.watch.request("POST", target, of, 1, token=token, data=fields)

    def game_forms(self) -> None:
        tour, form, press = self.tour, self.form, self.press
        for page in "/battles/new/", "/battles/muster/", "/battles/flotillas/", "/campaigns/new/", "/proving-ground/":
            form(page)
        for trial in tour.me.get("trials/")["trials"]:
            press(f"/proving-ground/{trial['id']}/", delete="yes")
        press("/battles/play-now/")
        for theatre in THEATRES:
            form(f"/campaigns/new/{theatre}/")
        for page, file in (
            ("/scenarios/", tour.me.ask("GET", f"scenarios/{tour.scenario}/file/").text),
            ("/campaigns/new/file/", tomlkit.dumps(inputs.campaigns(self.times)[0])),
        ):
            self.watch.request("POST", page, files={"file": ("survey.toml", file)})
        form(f"/scenarios/{tour.scenario}/text/")
        for action in "share", "copy", "delete":
            press(f"/scenarios/{tour.scenario}/", action, action=action)
        guest = Person(tour.server).token
        form(f"/challenges/{tour.challenge}/", token=guest)
        press(f"/games/{tour.unfilled}/players/", seat=tour.me.get(f"battles/{tour.unfilled}/invitations/")[0]["name"])
        press(f"/lobby/{tour.me.get('lobby/')[0]['id']}/", token=guest)
        war = f"/campaigns/{tour.war.id}/"
        press(f"{war}designs/", token=tour.war.seats[0].keys["token"], design="scout")
        press(f"{war}meetings/{tour.meeting}/", battle="line")
        press(f"{war}battles/", delegate=tour.refereeing[-1].get("battles/")[-1]["id"])
        eventually(lambda: tour.refereeing[-1].get("battles/")[-1]["finished"], seconds=120)

    def shipyard_forms(self) -> None:
        tour, form, press = self.tour, self.form, self.press
        ships, design = inputs.ship_file(self.times), f"/shipyard/designs/{tour.design}/"
        press("/shipyard/import/", text=ships)
        press("/shipyard/import/", "keep", text=ships, keep="designs")
        press("/shipyard/vessels/import/", text=inputs.vessel_file(self.times))
        form(f"{design}retrofit/")
        form(f"{design}retrofit/do-it-yourself/", action="throw")
        press(f"{design}retrofit/keep/", result=json.dumps(tour.me.get(f"designs/{tour.design}/")["design"]))
        for kind, id, editor, live, tails in (
            ("fleets", tour.fleet, "", "sums", "share copy delete"),
            ("designs", tour.design, "edit/", "figures", "share delete"),
            ("vessels", tour.vessel, "edit/", "figures", "share delete"),
            ("crews", tour.crew, "", "posts", "delete"),
        ):
            page = f"/shipyard/{kind}/{id}/"
            form(page + editor, f"/shipyard/{kind}/{live}/")
            form(page + editor, action="save")
            for tail in tails.split():
                press(f"{page}{tail}/", shared="yes")

    def account_forms(self) -> None:
        form, new = self.form, {"new_password1": PASSWORD, "new_password2": PASSWORD}
        form("/account/sign-up/", token="", username=(name := fresh_name()), password1=PASSWORD, password2=PASSWORD)
        form("/account/sign-in/", token="", username=name, password=PASSWORD)
        token = (person := account(self.tour.server)).token
        form("/account/email/", token=token, password=PASSWORD, email=ADDRESS)
        form("/account/password/", token=token, password=PASSWORD, old_password=PASSWORD, **new)
        form("/account/reset/", token="", email=ADDRESS)
        form(self.mailed(r"/account/reset/[\w-]+/"), token="", **new)
        self.press("/account/sign-out/", token=person.on_another_device().token)
        form("/account/delete/", token=person.on_another_device().token, password=PASSWORD)

    def account(self) -> None:
        once, me = self.once, self.tour.me
        once("POST", "accounts/", token=Person(me.server).token, name=fresh_name(), password=PASSWORD)
        once("PATCH", "account/", password=PASSWORD, email=ADDRESS)
        once("POST", "sign-out/")
        once("POST", "account/reset/", token="", email=ADDRESS)
        reset = {"token": self.mailed(r"(?<=/account/reset/)[\w-]+"), "new_password": PASSWORD}
        self.watch.request("PUT", "/api/account/reset/", repeats=1, token="", json=reset)
        token = once("POST", "sign-in/", token="", name=me.name, password=PASSWORD)["token"]
        once("POST", "account/delete/", token=token, password=PASSWORD)
