"""No request to the API brings a server error."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies

from tests.fuzz.holdings import Holdings, good_bodies
from tests.fuzz.mangling import LENGTH, SEED, chances, mangled_json
from tests.plumbing.clients import CSRF, http
from tests.plumbing.programs import ROOT
from tests.traveller.people import Person, account


def ends_something(operation):
    return operation.method == "delete" or operation.path.endswith(("/sign-out/", "/delete/", "/substitutes/"))


def throw_cases(server, operation, holdings):
    from schemathesis import GenerationMode
    from schemathesis.checks import not_a_server_error

    kind = operation.path.split("/")[2]
    games = holdings.games.get(kind, []) if "{id}" in operation.path else []
    askers = [(game.id, seat.keys["token"]) for game in games for seat in (game.seats[0], game.referee)]
    modes = GenerationMode if LENGTH > 1 else [GenerationMode.POSITIVE]

    @seed(SEED)
    @settings(
        max_examples=2 * LENGTH,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )
    @given(
        strategies.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]),
        strategies.sampled_from(askers or [(holdings.ids.get(kind), holdings.owner.token)]),
    )
    def throw(case, asker):
        real = {"id": asker[0], "other": "scout", "design": "scout"}
        case.path_parameters.update({name: real[name] for name in case.path_parameters if name in real})
        token = account(server).token if "/sign-out/" in operation.path else asker[1]
        case.call_and_validate(server.url, headers={"Authorization": f"Bearer {token}"}, checks=[not_a_server_error])

    throw()


def test_schemathesis_finds_no_server_error_in_any_operation(target, subtests):
    import schemathesis  # Every worker imports this file, and only one should spend a second on that.

    schemathesis.serializer.alias("application/toml", "text/plain")
    schema = schemathesis.openapi.from_dict(http.get(f"{target.url}/api/schema/?format=json").json())
    operations = sorted((result.ok() for result in schema.get_all_operations()), key=ends_something)
    holdings = Holdings(target)
    assert len(operations) > 100
    for operation in operations:
        with subtests.test(operation.label):
            throw_cases(target, operation, holdings)


@pytest.mark.parametrize("path", good_bodies())
def test_a_spoilt_body_is_taken_or_refused_and_what_is_taken_can_be_read_back(target, path):
    bodies = good_bodies()[path]
    Person(target).post(path, **bodies[0]).raise_for_status()
    headers = {"Authorization": f"Bearer {Person(target).token}"}
    for chance in chances(path, 10):
        text = json.dumps(mangled_json(chance, chance.choice(bodies)))
        answer = http.post(f"{target.url}/api/{path}", content=text, headers=headers)
        assert answer.status_code < 500, text
        if answer.status_code == 201 and "id" in (made := answer.json()):
            token = made["seats"][0].get("token") if path in ("battles/", "campaigns/") else None
            asker = {"Authorization": f"Bearer {token}"} if token else headers
            assert http.get(f"{target.url}/api/{path}{made['id']}/?suggest=1", headers=asker).status_code == 200, text


def test_the_null_character_is_refused_at_every_door_and_its_name_is_only_text(target):
    me, design = Person(target), good_bodies()["designs/"][0]
    headers = {"Authorization": f"Bearer {me.token}"}
    duel = (ROOT / "combat/scenarios/duel.toml").read_text().replace('title = "', 'title = "\\u0000', 1)
    for answer in (
        me.post("designs/", **design | {"notes": "\\\0"}),
        http.post(f"{target.url}/api/imports/", json=design | {"notes": "\0"}, headers=headers),
        http.post(f"{target.url}/api/scenarios/upload/", content=duel, headers=headers),
        http.get(f"{target.url}/api/games/?after=%00", headers=headers),
        http.post(f"{target.url}/account/sign-in/", data={"username": "\0"}, headers=CSRF),
    ):
        assert (answer.status_code, "null character" in answer.text) == (400, True), answer.url
    assert me.post("designs/", **design | {"notes": "\\u0000"}).status_code == 201
