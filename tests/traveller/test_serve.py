"""`traveller serve` as an operator meets it."""

import json
import re
import signal
import socket
import stat
import subprocess
import sys

import psutil
import pytest
from django.core.management import call_command

from tabletop.players import COOKIE
from tests.plumbing.clients import CSRF, Socket, battle, http
from tests.plumbing.programs import free_port
from tests.plumbing.server import Server

STYLES = "/static/css/site.css"


def test_the_defaults_are_safe(server):
    for each in server.processes:
        listening = [
            held.laddr for held in psutil.Process(each.process.pid).net_connections() if held.status == "LISTEN"
        ]
        assert listening == [("127.0.0.1", each.port)]
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()} == {0o600}
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert http.get(server.url, headers={"Host": "rebound.example"}).status_code == 400
    missing = http.get(f"{server.url}/no-such-page/")
    assert missing.status_code == 404
    assert "URLconf" not in missing.text
    policy = missing.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_health_check_answers_by_any_name(server):
    assert http.get(f"{server.url}/healthz", headers={"Host": "10.0.0.7"}).status_code == 200


def test_static_files_are_compressed_and_revalidated_by_their_content(server):
    first = http.get(server.url + STYLES)
    assert (first.headers["Content-Encoding"], first.headers["Cache-Control"]) == ("gzip", "no-cache")
    assert http.get(server.url + STYLES, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    other_release = {"If-None-Match": 'W/"older"', "If-Modified-Since": first.headers["Last-Modified"]}
    assert http.get(server.url + STYLES, headers=other_release).text == first.text


def test_ctrl_c_stops_it_quietly_and_the_key_and_battles_are_there_next_time(tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A run in the background would pass on its deafness.
    with Server(tmp_path / "data") as server:
        key = (server.data / "secret_key").read_text()
        seat = battle(server).seats[0]
        with seat.socket() as open_socket:
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0
        server.start()
        assert seat.get() == open_socket.state
        assert (server.data / "secret_key").read_text() == key
    assert "Traceback" not in server.log


def join_as_a_browser(seat, headers):
    """The response that claims the seat, and a socket opened with the cookie that it sets."""
    sent = headers | CSRF | {"Cookie": f"{CSRF['Cookie']}; {COOKIE}=forgotten"}
    url = f"{seat.server.url}/api/battles/{seat.game.id}/join/"
    joined = http.post(url, json={"secret": seat.secret}, headers=sent).raise_for_status()
    cookie = joined.headers["Set-Cookie"]
    plain = socket.create_connection(("127.0.0.1", seat.server.port))
    address = f"ws://{headers['Host']}/ws/battles/{seat.game.id}/"
    with Socket(address, sock=plain, origin=headers["Origin"], additional_headers={"Cookie": cookie}) as opened:
        assert opened.next("state")["seat"] == seat.name
    return cookie


def test_a_club_plays_over_plain_http_by_any_name(tmp_path):
    with Server(tmp_path / "data", migrated=True, host="0.0.0.0") as server:
        seat = battle(server).seats[0]
        host = f"clubhouse.local:{server.port}"
        assert "Secure" not in join_as_a_browser(seat, {"Host": host, "Origin": f"http://{host}"})
        printed = re.findall(r"http://\S+", server.log)[-1]
        assert seat.keys["join_url"].startswith(printed)


@pytest.mark.parametrize("forwarded", [{"Host": "games.example", "X-Forwarded-Proto": "https"}, {"Host": "127.0.0.1"}])
def test_behind_a_tls_proxy_links_and_cookies_are_for_the_public_address(tmp_path, forwarded):
    with Server(tmp_path / "data", migrated=True, TRAVELLER_URL="https://Games.example/") as server:
        seat = battle(server).seats[0]
        assert seat.keys["join_url"].startswith("https://games.example/battles/")
        assert "Secure" in join_as_a_browser(seat, forwarded | {"Origin": "https://games.example"})


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"TRAVELLER_URL": "games.example"}, "TRAVELLER_URL"),
        ({"TRAVELLER_URL": "https://games.example:https"}, "TRAVELLER_URL"),
        ({"DATABASE_URL": "mysql://127.0.0.1/games"}, "DATABASE_URL"),
        ({"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/games"}, "Cannot use the database games"),
        ({"REDIS_URL": "127.0.0.1:1"}, "REDIS_URL"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, env, cause):
    server = Server(tmp_path / "data", **env).launch()
    assert server.process.wait(60) == 1
    assert cause in server.log
    assert "Traceback" not in server.log


def test_a_port_in_use_is_named_before_anything_is_written(tmp_path):
    server = Server(tmp_path / "data")
    with socket.create_server(("127.0.0.1", server.port)):
        assert server.launch().process.wait(60) == 1
    assert f"Cannot listen on 127.0.0.1 port {server.port}" in server.log
    assert not server.data.exists()


def test_commands_that_need_no_django_do_not_load_it():
    script = (
        "import json, sys; from traveller.cli import main\n"
        "main(['--help'], standalone_mode=False); print(json.dumps(list(sys.modules)))"
    )
    *usage, modules = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert "verify" in "".join(usage)
    assert not {"django", "twisted"} & set(json.loads(modules))


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
