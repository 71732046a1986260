"""Random play raises nothing, always ends, loses no missile and leaks nothing."""

import os
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from combat.rules.line import events, ruleset
from combat.rules.line.orders import CombatOrder, Doctrine, Warheads
from combat.rules.line.report import aftermath
from shipyard.rules import ammunition
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Magazine
from shipyard.rules.stores import Stores
from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.dice import Dice, throw
from tabletop.rules.match import Match
from tabletop.rules.ruleset import REFEREE, SPECTATORS, IllegalEdit
from tests.combat.line.fleets import setup_of, ship
from tests.combat.line.random_play import maybe, random_edit, random_orders, random_setup
from tests.combat.rules.positions import LASER, MISSILE, bay, triples
from tests.plumbing.programs import with_hash_seed

CODEC = Codec(ruleset)
BATTLES = int(os.environ.get("LINE_BATTLES", 120))


def steps(seed, refereed=False):
    rng = Random(seed)
    match = Match(ruleset, random_setup(rng), str(seed).encode())
    computer = [seat for seat in match.sides if maybe(rng, 0.25)]
    step = match.start(computer)
    while not (status := match.status(state := step.state)).outcome:
        for _ in range(refereed * 2):
            with suppress(IllegalEdit):
                state, records = ruleset.edit(match.setup, state, random_edit(rng, match.setup, state), Dice(b"", ""))
                status = match.status(state)
                yield match, replace(step, state=state, records=records)
        commits = {}
        for seat in (seat for seat in status.playing if seat not in computer):
            view = match.view(state, match.viewer(seat))
            given = random_orders(rng, view, match.covered(status))
            for orders in (match.default_orders(view, status), match.suggested_orders(view, status), given):
                assert match.check(view, orders) == [], seed
            msgspec.json.encode([ruleset.preview(view, given), ruleset.summary(view, given)])
            if not maybe(rng):
                commits[seat] = CODEC.read_orders(msgspec.json.encode(given))
        step = match.advance(state, commits, computer)
        yield match, step


def check_stores(state):
    for each in state.ships.values():
        profile, condition = state.hull(each)
        stores = Stores(profile, condition)
        assert all(stores.count(store, load) >= 0 for store in range(1 + len(profile.magazines)) for load in Load)
        assert all(
            ammunition.held(profile, condition, w, n) >= 0 for w, fired in condition.fired.items() for n in fired
        )
    assert sum(inside.condition.shipped.get(MISSILE, 0) for inside in state.interiors.values()) == 0


def test_every_offered_choice_is_accepted_and_every_battle_ends():
    kinds = Counter()
    for seed in range(BATTLES):
        records = []
        for match, step in steps(seed, refereed=seed % 4 == 0):
            records += step.records
            stored = CODEC.unpack_step(pack(Logged(step.state, step.records, {}, [])), ruleset.FORMAT)
            assert (stored.state, stored.records) == (step.state, step.records)
            for seat in (*match.sides, SPECTATORS):
                view = match.view(step.state, viewer := match.viewer(seat))
                assert all(event["text"] for event in match.told(step.records, viewer, view))
            if seed % 4:
                check_stores(step.state)
        assert all(r.event.dice == throw(match.key, r.stream, len(r.event.dice)) for r in records if r.event.dice)
        assert step.state.round <= match.setup.round_limit
        msgspec.json.encode(ruleset.report(match.view(step.state, match.viewer(REFEREE)), records))
        assert len(aftermath(match.setup, step.state, records).combatants) == len(step.state.ships)
        kinds.update(type(record.event) for record in records)
    assert set(events.EVENTS) - set(kinds) <= {events.Woken, events.Boarded, events.Spare}


def digest():
    return sha256(b"".join(msgspec.json.encode(step) for seed in range(6) for _, step in steps(seed))).hexdigest()


def test_results_do_not_depend_on_the_process_or_its_hash_seed():
    assert with_hash_seed(1, digest) == digest()


def raider(magazine=400, **secrets):
    magazines = (Magazine(mounts=(5,), high_explosive=magazine),)
    return ship("Red", "Raider", triples(4, LASER), bay(MISSILE, 7, launchers=5), magazines=magazines, **secrets)


def all_that_is_sent(seat, enemy, doctrine):
    """Over three rounds in which the enemy fires, and the seat's own orders are those of the captain."""
    match = Match(ruleset, setup_of(ship("Blue", "Navy", armor=8), enemy), b"paired")
    step, sent = match.start(()), []
    for _ in range(6):
        status, view = match.status(step.state), match.view(step.state, viewer := match.viewer(seat))
        covers = match.covered(status) if seat in match.sides else []
        orders = {phase: ruleset.suggest(view, phase) for phase in covers}
        told = match.told(step.records, viewer, view) if covers else match.told_to_all(step.records, status, view)
        sent += [status, view, told, ruleset.choices(view, covers), orders, covers and ruleset.preview(view, orders)]
        given = {"combat": CombatOrder(squadrons={"q2": doctrine})} if status.phase == "combat" else {}
        step = match.advance(step.state, {"Raider": given}, ["Navy"])
    return msgspec.json.encode(sent)


@pytest.mark.parametrize("seat", ["Navy", SPECTATORS])
@pytest.mark.parametrize(
    ("enemy", "doctrine"),
    [
        (raider(magazine=40), Doctrine()),
        (raider(missiles=99, sand=99, frozen_watches=2, troops=0, spares=(("jump", 1),)), Doctrine()),
        (raider(condition=Condition(drawn={1: {Load.MISSILE: 300}})), Doctrine()),
        (raider(flawed=True), Doctrine()),
        (raider(), Doctrine(pursue=True, save_cripples=True, board=False, warheads=Warheads.NUCLEAR, target="s1")),
    ],
)
def test_battles_that_differ_only_in_enemy_secrets_send_the_same_bytes(seat, enemy, doctrine):
    assert all_that_is_sent(seat, enemy, doctrine) == all_that_is_sent(seat, raider(), Doctrine())


def test_a_side_is_sent_its_own_secrets_but_for_a_fatal_flaw():
    plain = all_that_is_sent("Raider", raider(), Doctrine())
    assert all_that_is_sent("Raider", raider(magazine=40), Doctrine()) != plain
    assert all_that_is_sent("Raider", raider(flawed=True), Doctrine()) == plain
