from hashlib import sha256
from statistics import median

import msgspec
import pytest
from msgspec.structs import replace

from combat.rules.surface import events as e
from combat.rules.surface import ruleset
from combat.rules.surface.condition import condition_faults
from combat.rules.surface.report import aftermath
from combat.rules.surface.setup import water_needed
from combat.rulesets import RULEBOOKS
from combat.scenarios import built_in
from tabletop.rules.codec import Logged, pack
from tabletop.rules.dice import throw
from tabletop.rules.match import Match
from tests.combat.surface.random_play import CODEC, steps
from tests.plumbing.programs import with_hash_seed

BATTLES, GAMES = 100, 40
SCENARIOS = RULEBOOKS["surface"].built_in
TURNS_ON = {
    "gun-duel": (e.Worked,),
    "galleys": (e.Collided,),
    "anchorage": (e.Netted,),
    "wolf-and-convoy": (e.Spotted, e.ContactLost),
    "sky-ships": (e.Dropped, e.Fouled),
}


def check_odds(match, before, commits, step):
    """The attacks that are rolled are those that the preview showed."""
    for seat, orders in commits.items() if before.phase == "fire" else ():
        for id, gunnery in ruleset.preview(match.view(before, match.viewer(seat)), orders).fire.items():
            shown = [
                aim.odds.needs
                for aim, shot in zip(gunnery.shots, gunnery.order.shots, strict=True)
                for _ in range(shot.mounts)
            ]
            rolled = [r.event for r in step.records if isinstance(r.event, e.Attack) and not r.echo]
            assert shown == [attack.needs or 0 for attack in rolled if attack.ship == id]


def check_what_is_sent(match, step):
    """No vessel that a side has never spotted is named in anything that it is sent."""
    for side, seat in {side: seat for seat, side in match.sides.items()}.items():
        viewer = match.viewer(seat)
        view = match.view(step.state, viewer)
        offered = ruleset.choices(view, list(ruleset.PHASES))
        sent = msgspec.json.encode([view, match.told(step.records, viewer, view), offered]).decode()
        for craft in step.state.ships.values():
            assert craft.side == side or craft.id in view.contacts or craft.id not in sent


def check_vessels(match, state):
    for craft in (craft for craft in state.ships.values() if not craft.fate):
        assert list(condition_faults(craft.sheet, craft.condition)) == []
        assert match.setup.chart.sounding(craft.at) >= water_needed(craft.sheet, craft.height)
        assert 10 <= craft.height <= craft.figures.ceiling if craft.sheet.kind.flies else craft.height <= 0


def played_soundly(seed, setup=None):
    records, step = [], None
    for match, before, commits, step in steps(seed, setup):
        records += step.records
        assert step.state.round <= match.setup.round_limit
        check_odds(match, before, commits, step)
        check_what_is_sent(match, step)
        check_vessels(match, step.state)
    if not step:
        return set()
    stored = CODEC.unpack_step(pack(Logged(step.state, records, {}, [])), ruleset.FORMAT)
    assert (stored.state, stored.records) == (step.state, records)
    assert CODEC.unpack_setup(pack(match.setup), ruleset.FORMAT) == match.setup
    assert all(r.event.dice == throw(match.key, r.stream, 3) for r in records if r.stream or r.event.dice)
    viewer = match.viewer("A", lifted=True)
    view = match.view(step.state, viewer)
    attacks = sum(isinstance(record.event, e.Attack) and not record.echo for record in records)
    assert sum(each.shots for each in ruleset.report(view, records).ships) == attacks
    assert len(aftermath(match.setup, step.state, records).combatants) == len(match.setup.ships)
    told = [match.tell(record, view) for record in records]
    assert [
        each["text"]
        for each in told
        if not each["text"][0].isupper() or each["text"][-1] != "." or "None" in each["text"]
    ] == []
    return {each["kind"] for each in told}


def test_random_play_accepts_every_offered_choice_keeps_every_promise_and_ends():
    kinds = set().union(*map(played_soundly, range(BATTLES)))
    kinds = kinds.union(*(played_soundly(seed, built_in()[id].setup()) for id in SCENARIOS for seed in range(4)))
    assert kinds >= {kind.__struct_config__.tag for kind in ruleset.EVENTS} - {"ruled", "netted"}


def digest():
    return sha256(b"".join(msgspec.json.encode(step) for seed in range(12) for *_, step in steps(seed))).hexdigest()


def test_results_are_the_same_whatever_the_hash_seed():
    assert with_hash_seed(1, digest) == with_hash_seed(2, digest) == digest()


def between_captains(setup, key):
    match = Match(ruleset, setup, key)
    state, records = match.start(match.sides).state, []
    while not state.outcome:
        step = match.advance(state, {}, match.sides)
        state, records = step.state, records + step.records
    return state, records


def test_the_order_of_the_seats_changes_nothing():
    setup = built_in()["sky-ships"].setup()
    ships = tuple(sorted(setup.ships, key=lambda ship: ship.seat))
    assert (
        between_captains(setup, b"1")[1]
        == between_captains(replace(setup, seats=setup.seats[::-1], ships=ships), b"1")[1]
    )


@pytest.mark.parametrize("id", SCENARIOS)
def test_each_side_of_a_scenario_can_win_and_what_it_is_about_comes_into_play(id):
    setup = built_in()[id].setup()
    states, logs = zip(*(between_captains(setup, bytes([game])) for game in range(GAMES)), strict=True)
    assert 6 <= median(state.round for state in states) <= 25
    for seat in setup.seats:
        assert sum(state.outcome.winner == seat.side for state in states) >= 0.15 * GAMES
    for kind in TURNS_ON[id]:
        assert sum(any(isinstance(record.event, kind) for record in log) for log in logs) >= GAMES / 2
