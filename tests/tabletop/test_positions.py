import msgspec
import pytest

from campaign.scenarios.files import ready_made, setup_of
from campaign.theatres import SEA
from combat.scenarios import built_in
from tabletop import huge
from tabletop.huge import HugePosition, first_position, housed, stored_position
from tabletop.positions import Fixture, Position, encoded
from tabletop.rules.codec import codec_for
from tabletop.rules.ruleset import REFEREE, SPECTATORS

KEY = b"annex".ljust(32)


def fixture_of(scenario):
    if battle := built_in().get(scenario):
        return Fixture.new("one", "", codec_for(battle.ruleset), battle.setup(), KEY)
    return Fixture.new("one", "", codec_for(SEA.rules.NAME), setup_of(ready_made()[scenario]), KEY)


@pytest.mark.parametrize("scenario", ["skirmish", "carrier-action", "gun-duel", "convoy-war"])
def test_the_annex_plays_and_shows_a_game_as_the_server_would_and_the_server_unpacks_nothing(scenario, monkeypatch):
    monkeypatch.setattr(huge, "HUGE_GAME_BYTES", 0)
    monkeypatch.setattr(huge, "HUGE_SETUP_BYTES", 0)
    fixture, packed_only = fixture_of(scenario), fixture_of(scenario)
    here, there = Position.first(fixture, ()), first_position(packed_only, ())
    monkeypatch.setattr(type(fixture.codec), "unpack_step", None)
    for _ in range(2):
        assert isinstance(there, HugePosition)
        assert (there.status, there.subgames) == (here.status, here.subgames)
        for seat in (*fixture.match.sides, REFEREE, SPECTATORS):
            assert there.sight(seat).as_json == here.sight(seat).as_json
        commits = {seat: bytes(there.sight(seat).suggested_orders) for seat in here.status.playing}
        for seat, commit in commits.items():
            orders = fixture.codec.read_orders(commit)
            assert commit == bytes(here.sight(seat).suggested_orders)
            assert there.sight(seat).check(orders) == []
            assert there.sight(seat).preview(orders, None) == here.sight(seat).preview(orders, None)
        (here, ahead), (there, ahead_there) = (each.played(commits, (), ()) for each in (here, there))
        assert msgspec.json.encode(ahead_there) == msgspec.json.encode(ahead)
        there = stored_position(packed_only, there.step, 0, fixture.codec.ruleset.FORMAT, housed(there).packed)


def test_a_position_that_was_packed_away_shows_and_plays_as_before():
    fixture = fixture_of("skirmish")
    seats = fixture.match.sides
    kept, idle = (Position.first(fixture, ()).played({}, seats, ())[0] for _ in range(2))
    idle.pack_away()
    assert [idle.sight(seat).as_json for seat in seats] == [kept.sight(seat).as_json for seat in seats]
    assert idle.played({}, seats, ())[0].logged == kept.played({}, seats, ())[0].logged


def test_allies_who_share_their_events_get_what_each_would_be_told_alone():
    fixture = fixture_of("skirmish")
    position, seats = Position.first(fixture, ()), fixture.match.sides
    while not position.finished:
        position = position.played({}, seats, ())[0]
        for sight in map(position.sight, (*seats, REFEREE, SPECTATORS)):
            assert sight.as_json["events"] == encoded(sight.events())
