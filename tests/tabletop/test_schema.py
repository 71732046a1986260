"""The schema describes what the API really takes and gives."""

import pytest
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from tests.plumbing.clients import battle, http, messages


@pytest.fixture(scope="module")
def schema(server):
    return http.get(f"{server.url}/api/schema/?format=json").raise_for_status().json()


def faults(schema, part, value):
    described = part["content"]["application/json"]["schema"] | {"components": schema["components"]}
    return [error.message[:200] for error in Draft202012Validator(described).iter_errors(value)]


def test_it_is_valid_openapi_and_every_battle_endpoint_has_a_described_answer(schema):
    validate_schema(schema)
    for path, operations in schema["paths"].items():
        for operation in operations.values() if path.startswith("/api/battles/") else ():
            assert all("content" in answer for answer in operation["responses"].values()), path


def test_real_requests_and_answers_fit_it(server, schema):
    game = battle(server, referee=True, clock=3600)
    seat = game.seats[0]

    def exchange(method, tail, body=None, asker=seat):
        path = "/api/battles/{id}/" + tail.partition("?")[0].replace("steps/2", "steps/{step}")
        operation = schema["paths"][path][method.lower()]
        if body:
            assert faults(schema, operation["requestBody"], body) == []
        response = asker.ask(method, tail, body)
        answers = operation["responses"]
        assert faults(schema, answers.get(str(response.status_code), answers["default"]), response.json()) == []
        return response

    orders = {"step": 1, "orders": exchange("GET", "?suggest=1").json()["suggested_orders"]}
    for method, tail in [("PUT", "draft/"), ("POST", "preview/"), ("POST", "orders/")]:
        exchange(method, tail, orders).raise_for_status()
    for method, tail in [("GET", ""), ("DELETE", "orders/?step=1"), ("GET", "export/"), ("POST", "devices/")]:
        exchange(method, tail).raise_for_status()
    ship = next(iter(exchange("GET", "", asker=game.referee).json()["view"]["ships"]))
    for act in ({"kind": "edit", "edit": {"kind": "damage", "ship": ship, "points": 1}}, {"kind": "roll"}):
        exchange("POST", "acts/", {"act": act}, game.referee).raise_for_status()
    exchange("POST", "visit/", {"step": 1}).raise_for_status()
    exchange("POST", "substitutes/", {"seat": game.seats[1].name}, game.seats[1]).raise_for_status()
    assert exchange("GET", "report/").status_code == 409
    game.play_out("suggested_orders")
    assert exchange("POST", "orders/", orders).status_code == 409
    for tail in ("", "events/", "timeline/", "steps/2/", "report/", "export/", "invitations/"):
        exchange("GET", tail).raise_for_status()
    exchange("POST", "rematch/", {"swap": True}).raise_for_status()
    exchange("POST", "spectators/").raise_for_status()
    for tail in ("invitation/", "join/"):
        exchange("POST", tail, {"secret": seat.secret}, game.visitor()).raise_for_status()


def test_it_is_strict_enough_to_reject_what_the_server_does(server, schema):
    request = schema["paths"]["/api/battles/{id}/orders/"]["post"]["requestBody"]
    seat = battle(server).seats[0]
    for orders in ({"no_such_phase": {}}, {seat.get()["phase"]: 7}, {seat.get()["phase"]: {"no_such_field": 1}}):
        assert faults(schema, request, {"step": 1, "orders": orders})
        assert seat.commit(1, **orders).status_code == 400


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"scenario": "dual"}, "no scenario called 'dual'"),
        ({"scenario": "duel", "computer": ["Nobody"]}, "no seat called 'Nobody'"),
        ({"scenario": "duel", "stops": "three"}, "no `stops` called"),
        ({"scenario": "duel", "computr": []}, "`computr`"),
        ({}, "scenario"),
    ],
)
def test_a_battle_that_cannot_be_made_is_refused_with_the_cause(server, wanted, cause):
    response = http.post(f"{server.url}/api/battles/", json=wanted)
    assert response.status_code == 400
    assert cause in messages(response)
