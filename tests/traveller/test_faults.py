"""Each part of a deployment fails in turn, while games are played through nginx."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
import redis as redis_client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.plumbing.clients import http, messages, toy
from tests.plumbing.load import under_load
from tests.plumbing.programs import eventually
from tests.plumbing.server import Deployment, toy_server
from tests.plumbing.services import Postgres, Redis


@pytest.fixture(scope="module")
def own_postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def own_redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def deployment(tmp_path_factory, own_postgres, own_redis):
    env = {"DATABASE_URL": own_postgres.new_database(), "REDIS_URL": own_redis.url}
    data = tmp_path_factory.mktemp("deployment") / "data"
    with Deployment(data, DJANGO_SETTINGS_MODULE="tests.toy.settings", **env) as running:
        yield running


def test_the_players_of_a_killed_process_go_on_in_the_other(deployment):
    first, _ = deployment.processes
    with under_load(deployment) as load:
        first.kill()
        load.goes_on()
        first.start()


def test_play_goes_on_without_redis_and_both_processes_listen_again_when_it_is_back(deployment, own_redis):
    with under_load(deployment) as load:
        own_redis.stop()
        load.goes_on()
        own_redis.start()
        with redis_client.from_url(own_redis.url) as client:
            eventually(lambda: client.pubsub_numsub("traveller__group__games")[0][1] == 2)


def test_nothing_is_acknowledged_while_postgresql_is_down_and_play_goes_on_when_it_has_recovered(
    deployment, own_postgres
):
    seat = toy(deployment).seats[0]
    cookie = {"Cookie": "traveller_player=" + http.post(f"{deployment.url}/api/players/").json()["token"]}
    with under_load(deployment):
        own_postgres.crash()
        with ThreadPoolExecutor(4) as pool:
            paths = ("/healthz", "/lobby/", "/nowhere/", "/rules/")
            pages = [pool.submit(http.get, deployment.url + path, headers=cookie) for path in paths]
            assert seat.commit(1).status_code == 503
            assert [page.result().status_code for page in pages] == [503, 503, 404, 200]
        assert "The server is unavailable" in pages[1].result().text
        own_postgres.start()
    assert seat.get()["your_move"]


@contextmanager
def full_postgresql(server):
    """Every write fails with the error of a full disk."""
    server.sql("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    tables = [table for (table,) in server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    for table in tables:
        server.sql(f"CREATE TRIGGER no_room BEFORE INSERT OR UPDATE OR DELETE ON {table} EXECUTE FUNCTION no_room()")
    try:
        yield
    finally:
        server.sql("CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'")


@contextmanager
def full_sqlite(server):
    """The kernel lets the process write to no file."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(resource.RLIMIT_FSIZE, usual)


def check_a_full_disk(server, full):
    seat = toy(server).seats[0]
    seat.get()  # A token's first use is a write.
    with under_load(server) as load, full(server):
        load.is_refused()
        assert [seat.commit(1).status_code, http.post(f"{server.url}/api/players/").status_code] == [503, 503]
        assert "Send it again" in messages(seat.commit(1))
        assert seat.get()["your_move"]


def test_a_full_disk_under_postgresql_refuses_writes_until_there_is_room(deployment):
    check_a_full_disk(deployment, full_postgresql)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Only Linux can limit another process")
def test_a_full_disk_under_sqlite_refuses_writes_until_there_is_room(tmp_path):
    with toy_server(tmp_path / "data", DATABASE_URL="") as server:
        check_a_full_disk(server, full_sqlite)


def send_and_never_read(seat, flow):
    with connect(seat.socket_url, proxy=None, max_queue=1, ping_interval=None, close_timeout=0) as socket:
        socket.send(json.dumps({"type": "hello", "token": seat.keys["token"]}))
        for message in flow:
            socket.send(json.dumps(message))


def test_a_client_that_never_reads_is_dropped_and_one_that_does_is_not(deployment):
    red, blue = toy(deployment).seats
    message = {"type": "commit", "step": 1, "orders": {"hide": {"the refusal quotes this" * 10_000: 1}}}

    def in_step_with(reader):
        for _ in range(1000):
            reader.send(**message)
            reader.next("error")
            yield message

    with under_load(deployment), blue.socket() as reader:
        with pytest.raises(ConnectionClosed):
            send_and_never_read(red, in_step_with(reader))
        assert f"{red.game.id}/ that does not read" in deployment.log
        reader.send(type="commit", step=1, orders={})
        reader.next("ack")


def test_a_client_that_floods_is_dropped_and_holds_up_nobody(deployment):
    seat = toy(deployment).seats[0]
    with under_load(deployment), pytest.raises(ConnectionClosed):
        send_and_never_read(seat, [{"type": "hello", "token": seat.keys["token"]}] * 1_000_000)
    assert f"{seat.game.id}/ that sends faster than it is answered" in deployment.log
