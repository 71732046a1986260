"""The writer, the cache and the lists, in this process."""

import json

import pytest

from tabletop import history, hooks, loading
from tabletop.games import create_game, games_of
from tabletop.models import Entry, Game
from tabletop.players import new_player
from tabletop.rules.ruleset import RULESETS
from tabletop.stepping import resolution
from tabletop.tables import Sheet, with_sheets
from tabletop.writer import store
from tests.toy import snipers

pytestmark = pytest.mark.django_db

COMMITTED = Sheet(orders=b"{}")
SAVEPOINT_AND_RELEASE = 2


@pytest.fixture(autouse=True)
def _snipers(monkeypatch):
    monkeypatch.setitem(RULESETS, snipers.NAME, snipers)


def new_table(title="A game", creator=None, **setup):
    game = Game(kind="toys", title=title, creator=creator)
    create_game(game, snipers.NAME, snipers.Setup(**setup), creator_seat="Red")
    return loading.fetch_table(game.pk)


@pytest.mark.parametrize("games", [1, 50])
def test_a_batch_takes_three_statements_however_many_games_are_in_it(games, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(hooks, "ON_ARRIVALS", [])
    changes = []
    for _ in range(games):
        changes += with_sheets(new_table(), {"Red": COMMITTED}), resolution(new_table())
    with django_assert_num_queries(3 + SAVEPOINT_AND_RELEASE):
        assert store(changes) == [True] * 2 * games


@pytest.mark.parametrize("games", [1, 50])
def test_what_another_process_stored_is_read_in_one_query_however_many_games(games, django_assert_num_queries):
    known = [new_table() for _ in range(3 * games)]
    changes = [
        *map(resolution, known[:games]),
        *(with_sheets(each, {"Red": COMMITTED}) for each in known[games:-games]),
    ]
    store(changes)
    with django_assert_num_queries(1):
        read = loading.fetch_tables([(table.fixture.id, table) for table in known])
    expected = [(2, ["Red", "Blue"])] * games + [(1, ["Blue"])] * games + [(1, ["Red", "Blue"])] * games
    assert [(table.position.step, table.waiting_on) for table in read] == expected
    assert read[0].position.logged == changes[0].table.position.logged


def test_hooks_hear_once_a_batch_of_the_games_that_came_to_a_new_step(monkeypatch):
    first, second, heard = new_table(), new_table(), []
    monkeypatch.setattr(hooks, "ON_ARRIVALS", [heard.append])
    store([resolution(first), with_sheets(second, {"Red": COMMITTED})])
    assert heard == [[hooks.Arrival(first.fixture.id, 2, ["Red", "Blue"], False, None)]]


@pytest.mark.parametrize("rounds", [1, 100])
def test_a_replay_takes_one_query_however_long_the_game_was(rounds, django_assert_num_queries):
    table = new_table(rounds=rounds)
    while not table.position.finished:
        store([change := resolution(table)])
        table = change.table
    with django_assert_num_queries(1):
        assert len(json.loads(bytes(history.events_after(table, "Red", 0).events))) == 4 * rounds
        assert json.loads(bytes(history.report(table)))["shots"] == 2 * rounds


def test_a_result_is_not_stored_if_a_commit_has_changed_since_it_was_made():
    table, other = new_table(), new_table()
    outdated = resolution(table)
    assert store([with_sheets(table, {"Red": COMMITTED})]) == [True]
    assert store([outdated, resolution(other)]) == [False, True]
    assert [Entry.objects.filter(game=each.fixture.id).count() for each in (table, other)] == [1, 2]


def test_the_cache_forgets_the_least_used_and_a_forgotten_game_reads_the_same(monkeypatch):
    monkeypatch.setattr(loading, "_cache", type(loading._cache)(2))
    first = new_table()
    change = resolution(first)
    store([change])
    new_table(), new_table()
    assert loading.remembered(first.fixture.id) is None
    assert loading.fetch_table(first.fixture.id).position.logged == change.table.position.logged


def test_a_players_games_take_one_query_and_those_that_wait_on_them_come_first(django_assert_num_queries):
    player, _ = new_player()
    new_table("Mine to move", player)
    store([with_sheets(new_table("Theirs to move", player), {"Red": COMMITTED})])
    new_table("Over", player, rounds=0)
    new_table("A stranger's", new_player()[0])
    with django_assert_num_queries(1):
        listed = [(game.title, game.your_move, game.finished) for game in games_of(player)]
    assert listed == [("Mine to move", True, False), ("Theirs to move", False, False), ("Over", False, True)]


def test_a_list_of_games_shows_no_sign_of_an_enemys_draft():
    player, _ = new_player()
    table = new_table(creator=player)
    before = games_of(player)
    store([drafted := with_sheets(table, {"Blue": Sheet(draft=b"{}")})])
    assert games_of(player) == before
    store([resolution(drafted.table)])
    assert games_of(player)[0].updated > before[0].updated
