"""Through whole battles, a spectator learns of no ship, name or event that any side in play does not."""

import msgspec
import pytest

from combat.rules.vector import ruleset
from combat.scenarios import built_in
from tabletop.positions import Fixture, Position
from tabletop.rules.codec import Codec, Logged
from tabletop.rules.ruleset import SPECTATORS

STEPS = 24


@pytest.mark.parametrize("scenario", [id for id, each in built_in().items() if each.ruleset == ruleset.NAME])
def test_a_spectator_knows_only_what_each_side_knows(scenario):
    fixture = Fixture.new("id", "", Codec(ruleset), built_in()[scenario].setup(), b"spectators")
    match = fixture.match
    step, watched = match.start(match.sides), 0
    for number in range(1, STEPS):
        position = Position.of(fixture, number, Logged(step.state, step.records, {}, []))
        if position.finished:
            break
        watching = position.sight(SPECTATORS)
        shown = msgspec.json.encode(watching.as_json).decode()
        secrets = [word for ship in step.state.ships.values() for word in (ship.id, ship.name) if f'"{word}"' in shown]
        for seat in position.status.playing:
            known = msgspec.json.encode(position.sight(seat).as_json).decode()
            assert [word for word in secrets if word not in known] == []
            kinds = [event["kind"] for event in position.sight(seat).events()]
            for event in watching.events():
                kinds.remove(event["kind"])
        watched += len(secrets)
        step = match.advance(step.state, {}, match.sides)
    assert watched
