"""The deployment guide, followed: from SQLite to two processes on PostgreSQL and Redis, behind nginx with TLS."""

import re
import ssl
import subprocess
import sys

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.fuzz.holdings import Holdings
from tests.plumbing.clients import Game, Socket, http
from tests.plumbing.programs import ROOT, free_port
from tests.plumbing.server import Deployment, Server
from tests.plumbing.services import Nginx
from tests.traveller.test_backups import traveller


def metric(port, name, **labels):
    families = text_string_to_metric_families(http.get(f"http://127.0.0.1:{port}/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def test_djangos_deployment_check_is_clean_for_the_guides_settings(tmp_path):
    (settings,) = re.findall(r"```ini\n(TRAVELLER_URL.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)
    env = Server(tmp_path, DATABASE_URL="").env | dict(line.split("=", 1) for line in settings.splitlines())
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    done = subprocess.run(
        command, env=env | {"TRAVELLER_DATA": str(tmp_path)}, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "no issues" in done.stdout


@pytest.fixture(scope="module")
def moved(tmp_path_factory, postgres, redis):
    """A deployment that began on SQLite; what a player had there; and how each thing read."""
    data, proxy = tmp_path_factory.mktemp("moved") / "data", Nginx(tls=True)
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "TRAVELLER_LOG_REQUESTS": "on"}
    new = Deployment(data, proxy, TRAVELLER_URL=proxy.url, **env)
    with Server(data, DATABASE_URL="", TRAVELLER_PROVING_WORKERS="1") as old:
        holdings = Holdings(old)
        holdings.owner.post(f"trials/{holdings.ids['trials']}/cancel/")
        before = everything(holdings)
        assert "Stop it first" in traveller(new, "move-to-postgres").stderr
    assert "Moved" in traveller(new, "move-to-postgres").stdout
    new.metrics_ports = [free_port(), free_port()]
    for process, port in zip(new.processes, new.metrics_ports, strict=True):
        process.command += ["--metrics-port", str(port)]
    with new:
        yield new, holdings, before
    assert "ERROR" not in new.log, new.log


def everything(holdings):
    owned = [holdings.owner.get(f"{path}/") for path in ("account", "games", "designs", "fleets", "crews", "trials")]
    games = [game for kind in holdings.games.values() for game in kind]
    return owned, [game.seats[0].at(holdings.owner.server).get("export/") for game in games]


def test_all_that_was_on_sqlite_is_on_postgresql_and_play_goes_on(moved):
    deployment, holdings, before = moved
    holdings.owner.server = server = deployment.processes[0]
    assert everything(holdings) == before
    assert holdings.owner.on_another_device().post("designs/scout/copy/").status_code == 201
    game = holdings.games["battles"][0]
    assert [seat.at(server).commit(1).status_code for seat in game.seats] == [200] * len(game.seats)
    assert game.referee.at(server).reach(2)
    assert "in use" in traveller(deployment, "move-to-postgres").stderr


def test_a_duel_through_nginx_and_tls_with_each_player_on_another_process(moved):
    deployment = moved[0]
    trust = ssl.create_default_context(cafile=deployment.proxy.certificate)
    with httpx.Client(verify=trust, trust_env=False, timeout=30) as client:
        assert "max-age" in client.get(deployment.url).headers["Strict-Transport-Security"]
        assert client.get(f"{deployment.url}/metrics").status_code == 404
        game = Game(deployment, "battles", client.post(f"{deployment.url}/api/battles/", json={"scenario": "duel"}))
    assert game.seats[0].keys["join_url"].startswith(deployment.url)
    assert http.get(f"http://127.0.0.1:{deployment.proxy.plain_port}/").headers["Location"].startswith("https://")
    address = f"{game.seats[0].socket_url}?suggest=1"
    with Socket(address, ssl=trust) as first, Socket(address, ssl=trust) as second:
        for socket, seat in zip((first, second), game.seats, strict=True):
            socket.send(type="hello", token=seat.keys["token"])
        states = [first.next("state"), second.next("state")]
        assert [metric(port, "traveller_sockets") for port in deployment.metrics_ports] == [1, 1]
        steps = sum(metric(port, "traveller_steps_total") for port in deployment.metrics_ports)
        while not states[0]["finished"]:
            for socket, state in zip((first, second), states, strict=True):
                socket.send(type="commit", step=state["step"], orders=state["suggested_orders"])
            states = [socket.next("state", step=states[0]["step"] + 1) for socket in (first, second)]
    assert states[0]["outcome"] == states[1]["outcome"]
    counted = sum(metric(port, "traveller_steps_total") for port in deployment.metrics_ports)
    assert counted - steps == states[0]["step"] - 1


def test_the_log_and_the_metrics_know_a_request_by_its_route_and_keep_no_secret(moved):
    server, port = moved[0].processes[0], moved[0].metrics_ports[0]
    status = http.get(f"{server.url}/account/reset/a-secret-token/").status_code
    route = "/account/reset/<slug:token>/"
    assert f"GET {route} {status}" in server.log
    assert metric(port, "traveller_requests_total", route=route, status=str(status)) == 1
    assert "a-secret-token" not in server.log
