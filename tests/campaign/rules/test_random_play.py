from collections import Counter
from random import Random

import pytest

from campaign.rules.events import Accounts
from campaign.rules.ledger import balances
from campaign.rules.stars import ruleset
from campaign.rules.stars.setup import Upkeep
from campaign.scenarios.files import ready_made, setup_of
from tabletop.rules.ruleset import REFEREE
from tests.campaign.rules.drill import War, do
from tests.campaign.rules.random_play import random_setup, random_week, with_other_secrets


@pytest.mark.parametrize(
    ("upkeep", "news_by_ship", "weeks"), [(Upkeep.BUDGET, False, 200), (Upkeep.RUNNING_COSTS, True, 40)]
)
def test_random_weeks_balance_against_the_ledger_and_keep_their_secrets(upkeep, news_by_ship, weeks):
    """`War` compares the ledger with what the sides have after every step."""
    game, rng = War(random_setup(upkeep=upkeep, news_by_ship=news_by_ship, courier_jump=2)), Random(1)
    for week in range(weeks):
        random_week(rng, game)
        assert not game.state.outcome
        if week % 10 == 0:
            side = rng.choice(game.state.playing)
            assert with_other_secrets(game, side).sent(side) == game.sent(side)
    lines = [line for side in game.state.forces for line in game.lines(side)]
    assert {"fuel", "missile", "sand", "cargo", "crew", "hulls", "credits"} <= {line.good for line in lines}
    assert balances(line for line in lines if line.reason == "capture") == {}
    assert Counter(type(record.event).__name__ for record in game.log)["Decided"] >= weeks // 20
    for side in game.state.playing:
        told = (record.event for record in game.log if side in record.seen_by)
        known = balances(line for event in told if isinstance(event, Accounts) for line in event.lines)
        assert known.get("credits", 0) == game.view(side).forces[0].credits


def test_every_offer_is_accepted_and_so_is_every_suggestion():
    game, rng, tried = War(random_setup()), Random(2), 0
    for _ in range(8):
        random_week(rng, game)
        side = rng.choice(game.state.playing)
        assert game.problems(ruleset.suggest(game.view(side), "orders"), side) == []
        for name, offered in game.choices(side).fleets.items():
            for offer in (*offered.refuel, offered.restock, offered.repair, *offered.yard, *offered.other):
                if not offer.why_not:
                    assert game.problems(do(name, offer.task), side) == []
                    tried += 1
    assert tried > 50


def test_the_computer_takes_worlds_builds_and_strands_no_fleet_in_the_border_war():
    game = War(setup_of(ready_made()["border-war"]))
    for _ in range(3):
        game.play(**{side: ruleset.suggest(game.view(side), "orders") for side in game.state.playing})
        while any(each.open for each in game.state.meetings):
            game.result(None)
    kinds = Counter(type(record.event).__name__ for record in game.log)
    assert (kinds["ChangedHands"] >= 2, kinds["WorkBegun"] >= 2, kinds["RanDry"]) == (True, True, 0)


def test_the_privateers_prey_keeps_to_its_routes_and_pays_its_way():
    game = War(setup_of(ready_made()["privateer"])).wait(20)
    privateers, combine = game.view(REFEREE).forces
    assert [fleet.name for fleet in combine.fleets if fleet.halted] == []
    assert min(privateers.credits, combine.credits) > 0
