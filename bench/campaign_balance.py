"""Play a ready-made campaign many times with the computer in every seat, and count who wins.

python -m bench.campaign_balance border-war [--games 40] [--seed 1]
"""

import argparse
from collections import Counter
from statistics import median
from typing import Any

from campaign.scenarios.files import ready_made, setup_of, theatre_for
from combat.rulesets import RULEBOOKS
from combat.simulator import dice_key
from tabletop.rules.dice import Dice
from tabletop.rules.match import Match
from tabletop.rules.subgames import host, subgame_key


def played_out(match: Match) -> Any:
    """The last state."""
    rules, setup, state = host(match.ruleset), match.setup, match.start(()).state
    while not state.outcome:
        state = match.advance(state, {}, match.sides).state
        while not state.outcome and (calls := rules.calls(setup, state)):
            plan = rules.plan(setup, state, call := calls[0].id)
            battle = Match(RULEBOOKS[plan.ruleset].rules, plan.setup, subgame_key(match.key, state.turn, call))
            result = rules.result(setup, state, call, battle, battle.play_out().state)
            state, _ = match.ruleset.edit(setup, state, result, Dice(match.key, call))
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", choices=ready_made())
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    file = ready_made()[args.campaign]
    rules, setup = theatre_for(file).rules, setup_of(file)
    ends = [played_out(Match(rules, setup, dice_key(args.seed, game))) for game in range(args.games)]
    for winner, games in Counter(end.outcome.winner for end in ends).most_common():
        print(f"{winner or 'Drawn'}: {games}")
    print(f"Median length: {median(end.turn for end in ends):g} turns")


if __name__ == "__main__":
    main()
