"""One of everything that has a page, made through the API, and the address of every page."""

from campaign.theatres import THEATRES
from combat.rulesets import RULEBOOKS
from tests.campaign.wars import at_war, campaign
from tests.plumbing.clients import CSRF, battle, http
from tests.traveller.people import account

FIXED = """
/ /games/ /lobby/ /notices/ /notices/confirm/a-token/ /notices/stop/a-token/ /rules/
/account/ /account/email/ /account/password/ /account/delete/
/battles/new/ /battles/muster/ /battles/flotillas/ /scenarios/ /scenarios/new/ /proving-ground/
/campaigns/new/ /campaigns/new/file/
/shipyard/ /shipyard/import/ /shipyard/designs/new/ /shipyard/crews/new/ /shipyard/fleets/new/
/shipyard/vessels/ /shipyard/vessels/new/ /shipyard/vessels/import/
"""
FOR_STRANGERS = ["/account/sign-in/", "/account/sign-up/"]
SCENARIOS = ("duel", "cruiser-duel", "gun-duel")
CAMPAIGNS = ("border-war", "convoy-war")


def below(address, tails):
    return [address, *(f"{address}{tail}/" for tail in tails.split())]


class Tour:
    """`me` can open `pages`, and holds the seats in `playing` and in `refereeing`."""

    def __init__(self, server, scenarios=SCENARIOS, campaigns=CAMPAIGNS, fleet=({"design": "escort", "count": 2},)):
        self.server, self.me = server, account(server)
        self.design = self.keep("designs/free-trader/copy/")
        self.vessel = self.keep("vessels/corvette/copy/")
        self.crew = self.keep("crews/", name="Old hands")
        self.fleet = self.keep("fleets/", name="Home Fleet", squadrons=fleet)
        first = scenarios[0]
        self.scenario = (
            self.keep(f"scenarios/{first}/copy/") if isinstance(first, str) else self.keep("scenarios/", **first)
        )
        self.challenge = self.keep("challenges/", ships={"fleet": self.fleet})
        self.trial = self.keep("trials/", scenario="cruiser-duel", games=2)
        seating = {"seat_0": "me", "seat_1": "friend"}
        begun = self.ask("POST", "/battles/new/", data=seating)
        self.unfilled = begun.headers["Location"].split("/")[2]
        games = [*(battle(server, each) for each in scenarios), *(campaign(server, each) for each in campaigns)]
        self.playing = [self.me.take(game.seats[0]) for game in games]
        unjoined = battle(server), campaign(server)
        self.invitations = [game.seats[0].keys["join_url"].removeprefix(server.url) for game in unjoined]
        self.war = at_war(server)
        (self.meeting,) = (each["id"] for each in self.war.referee.get()["view"]["meetings"])
        self.refereeing = [self.me.take(game.referee) for game in (battle(server, first, referee=True), self.war)]

    def keep(self, path, **body):
        answer = self.me.post(path, **body)
        assert answer.is_success, answer.text
        return answer.json()["id"]

    def ask(self, method, address, **options):
        headers = {"Authorization": f"Bearer {self.me.token}"} | CSRF
        return http.request(method, self.server.url + address, headers=headers, **options)

    @property
    def screens(self):
        return [f"/{seat.game.kind}/{seat.game.id}/" for seat in (*self.playing, *self.refereeing)]

    @property
    def pages(self):
        """All but the `screens` and those `FOR_STRANGERS`."""
        war = f"/campaigns/{self.war.id}/"
        return [
            *FIXED.split(),
            *(f"/rules/{name}/" for name in (*RULEBOOKS, *THEATRES)[1:]),
            *(f"/campaigns/new/{name}/" for name in THEATRES),
            *below(f"/shipyard/designs/{self.design}/", "edit export retrofit retrofit/do-it-yourself"),
            *below(f"/shipyard/vessels/{self.vessel}/", "edit export"),
            *below(f"/shipyard/fleets/{self.fleet}/", "export"),
            *below(f"/scenarios/{self.scenario}/", "edit text"),
            *below(war, f"news news/1 ledger battles meetings/{self.meeting}")[1:],
            f"/campaigns/{self.playing[-2].game.id}/designs/",
            f"/shipyard/compare/?first={self.design}&second=scout",
            f"/shipyard/crews/{self.crew}/",
            f"/challenges/{self.challenge}/",
            f"/proving-ground/{self.trial}/",
            *self.invitations,
            f"/games/{self.unfilled}/players/",
        ]
