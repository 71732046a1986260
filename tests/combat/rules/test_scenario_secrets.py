"""Each scenario, played twice with the same orders and dice but with other secrets, gives a seat the same bytes."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.options import Options
from combat.rules.vector.setup import Arrival, Stops
from combat.rulesets import vector
from combat.scenarios import built_in
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan
from tests.combat.rules.random_play import random_orders
from tests.combat.rules.test_secrets import hidden, sent

ROUNDS = 8
EVERYTHING_ON = Options(**dict.fromkeys(Options.__struct_fields__, True) | {"waves": 4})
STRANGER = SeatPlan("Strangers", "Strangers")


def secrets(enemy, nth):
    """Ships beyond all sensors, in a hangar and in jump space. The anchors stay, since a side's defeat is public."""
    far = 900_000 * (1, -1)[nth]
    anchors = [
        hidden("Anchor", enemy, (far, 0), maneuver=(1, 6)[nth]),
        hidden("Stranger", STRANGER.name, (-far, far), maneuver=(6, 1)[nth]),
    ]
    if not nth:
        return [*anchors, hidden("Rover", enemy, (0, far), vector=(2, 1), maneuver=1, tons=50_000)]
    return [
        *anchors,
        hidden("Rover carrier", enemy, (0, far), tons=3_000),
        replace(hidden("Rover boat", enemy, (0, far), tons=30), aboard="Rover carrier"),
        replace(hidden("Rover late", enemy, (0, 0)), arrival=Arrival(round=ROUNDS + 1)),
        replace(hidden("Rover early", STRANGER.name, (far, -far)), arrival=Arrival(round=2, running=True)),
    ]


def pair(scenario, seat, stops):
    setup = built_in()[scenario].setup()
    side = setup.seats[seat].side
    enemy = next(each.name for each in setup.seats if each.side != side)
    options = replace(EVERYTHING_ON, waves=1) if stops is Stops.ONE else EVERYTHING_ON
    for nth in range(2):
        ships = (
            *(replace(plan, flawed=bool(nth) and stops is Stops.TWO) for plan in setup.ships),
            *secrets(enemy, nth),
        )
        yield replace(setup, seats=(*setup.seats, STRANGER), ships=ships, options=options, stops=stops)


def orders_for(rng, match, state, wanted, phases):
    """By seat, for the wanted ships alone, and made without a thought for the others."""
    commits = {}
    for seat in state.playing:
        view = match.view(state, match.viewer(seat))
        view = replace(view, ships={id: ship for id, ship in view.ships.items() if wanted(ship.name)})
        suggested = {phase: ruleset.suggest(view, phase) for phase in phases}
        commits[seat] = random_orders(rng, view, phases) if rng.random() < 0.3 else suggested
    return commits


@pytest.mark.parametrize(("seat", "stops"), [(0, Stops.TWO), (-1, Stops.EVERY_PHASE), (-1, Stops.ONE)])
@pytest.mark.parametrize("scenario", vector.RULEBOOK.built_in)
def test_hidden_ships_and_flaws_change_nothing_that_a_seat_is_sent(scenario, seat, stops):
    rng = Random(scenario)
    matches = [Match(ruleset, setup, scenario.encode()) for setup in pair(scenario, seat, stops)]
    name, shared = built_in()[scenario].setup().seats[seat].name, {plan.name for plan in matches[0].setup.ships[:-3]}
    steps, compared = [match.start(()) for match in matches], 0
    flaws = steps[1].state.flaws
    while steps[0].state.round <= ROUNDS and steps[1].state.flaws == flaws:
        one, other = (sent(match, step.state, step.records, name) for match, step in zip(matches, steps, strict=True))
        assert one == other
        compared += 1
        phases = matches[0].covered(matches[0].status(steps[0].state))
        if not phases:
            break
        if steps[0].state.wave:
            phases = []  # The plots of the first wave stand.
        open_orders = orders_for(rng, matches[0], steps[0].state, shared.__contains__, phases)
        for nth, match in enumerate(matches):
            # A hail is heard and a salvo seen, however far off, so the hidden ships only fly.
            quiet = [phase for phase in phases if phase == "maneuver"]
            covert = orders_for(rng, match, steps[nth].state, lambda ship: ship.startswith("Rover"), quiet)
            commits = {
                seat: {phase: given[phase] | covert[seat].get(phase, {}) for phase in phases}
                for seat, given in open_orders.items()
            }
            steps[nth] = match.advance(steps[nth].state, commits, ())
    assert compared > 1
