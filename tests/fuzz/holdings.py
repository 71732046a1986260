"""A player who has one of everything, so that requests reach past the 404s."""

import msgspec

from combat.scenarios import built_in
from shipyard.stock import stock_designs, stock_vessels
from tests.campaign.wars import at_war, campaign, small_war
from tests.plumbing.clients import battle
from tests.traveller.people import PASSWORD, account, fresh_name

PICK = {"design": "escort", "count": 2, "crew": "green"}


def plain(struct):
    return msgspec.json.decode(msgspec.json.encode(struct))


def good_bodies():
    """By path under /api/, bodies that a POST there accepts."""
    designs, vessels = (list(map(plain, stock().values())) for stock in (stock_designs, stock_vessels))
    scenarios = [plain(each) for name, each in built_in().items() if name != "trillion-credit"]
    squadrons = [{"design": "escort", "count": 3, "names": ["Long Patience"], "crew": "veteran"}]
    terms = {"allow_rule_breaking": True, "limits": {"tech_level": 15}, "round_limit": 40}
    return {
        "designs/": designs,
        "designs/preview/": [{"design": design, "agility": 1, "fill": "armor"} for design in designs],
        "vessels/": vessels,
        "vessels/preview/": vessels,
        "fleets/": [{"name": "Home Fleet", "limits": {"budget": "5000", "tech_level": 12}, "squadrons": squadrons}],
        "crews/": [{"name": "Old hands", "quality": "veteran", "people": [{"name": "Pilot"}]}],
        "scenarios/": scenarios,
        "scenarios/reinforce/": [{"scenario": plain(built_in()["duel"]), "seat": 0, "ships": PICK}],
        "battles/": [
            *({"scenario": scenario, "clock": 3600, "misses": 2} for scenario in scenarios),
            *({"fleets": [PICK, PICK], "ruleset": ruleset, "terms": terms} for ruleset in ("vector", "line")),
        ],
        "campaigns/": [{"scenario": small_war(), "battle_clock": 3600}],
        "challenges/": [{"ships": PICK, "terms": terms, "message": "Come out", "clock": 3600}],
        "trials/": [{"scenario": "duel", "games": 1, "seed": 1, "round_limit": 2}],
        "accounts/": [{"name": fresh_name(), "password": PASSWORD, "email": ""}],
    }


class Holdings:
    def __init__(self, server):
        self.owner, bodies = account(server), good_bodies()
        kinds = ("designs", "vessels", "fleets", "crews", "scenarios", "challenges", "trials")
        self.ids = {kind: self.owner.post(f"{kind}/", **bodies[f"{kind}/"][0]).json()["id"] for kind in kinds}
        self.games = {
            "battles": [battle(server, name, referee=True) for name in ("skirmish", "cruiser-duel", "gun-duel")],
            "campaigns": [at_war(server), campaign(server, "convoy-war")],
        }
        game = battle(server)
        self.owner.take(game.seats[0])
        self.ids["lobby"] = self.owner.post("lobby/", game=game.id, secret=game.seats[1].secret).json()["id"]
