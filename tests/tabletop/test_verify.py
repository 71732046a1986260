"""Exports of real battles, and `traveller verify`."""

import copy
import json
from hashlib import sha256

import msgspec
import pytest
from click.testing import CliRunner

from combat.scenarios import built_in
from tests.plumbing.clients import rigged
from traveller.cli import main


@pytest.fixture(scope="module")
def exports(club):
    duel = msgspec.to_builtins(built_in()["duel"].setup())
    game = rigged(club, duel, kind="battles", ruleset="vector", dice_key="01" * 32)
    first = game.seats[0]
    early, promised = first.get("export/"), first.get()["dice_hash"]
    game.play_out("suggested_orders")
    return early, promised, first.get("export/")


@pytest.fixture
def export(exports):
    return copy.deepcopy(exports[2])


@pytest.fixture
def verify(tmp_path):
    def run(content):
        path = tmp_path / "battle.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = CliRunner().invoke(main, ["verify", str(path)], catch_exceptions=False)
        assert "battle.json" in result.output
        return result.exit_code, result.output

    return run


def rolls(export):
    return [event for step in export["steps"] for event in step["events"] if "dice" in event]


def change_a_roll(export):
    dice = rolls(export)[-1]["dice"]
    dice[0] = dice[0] % 6 + 1


def play_under_other_rules(export):
    for step in export["steps"]:
        step["rules_version"] += 1


def test_a_true_export_is_accepted_and_its_key_is_the_one_promised(exports, verify):
    _, promised, export = exports
    assert sha256(bytes.fromhex(export["dice_key"])).hexdigest() == promised
    status, output = verify(export)
    assert status == 0
    assert f"{len(export['steps'])} steps give the same results" in output


def test_a_file_saved_again_by_an_editor_is_accepted(export, verify):
    text = json.dumps(export, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert verify(text.encode("utf-8-sig"))[0] == 0


def test_before_the_end_an_export_holds_no_key_setup_streams_or_audiences(exports, verify):
    early = exports[0]
    assert not any(f'"{name}"' in json.dumps(early) for name in ("dice_key", "setup", "stream", "seen_by"))
    status, output = verify(early)
    assert status == 1
    assert "had not ended" in output


def test_under_other_rules_the_dice_are_still_checked(export, verify):
    play_under_other_rules(export)
    status, output = verify(export)
    assert status == 0
    assert "results were not checked" in output
    change_a_roll(export)
    assert verify(export)[0] == 1


def test_a_changed_sentence_is_pointed_out(export, verify):
    assert "reworded" not in verify(export)[1]
    rolls(export)[0]["text"] = "Nothing happens."
    assert "1 of the sentences have been reworded" in verify(export)[1]


FORGERIES = {
    "a roll": (change_a_roll, "but the key gives"),
    "a roll with no stream": (lambda export: rolls(export)[0].pop("stream"), "but the key gives"),
    "a roll in words": (lambda export: rolls(export)[0].update(dice="six"), "Expected `array`"),
    "a die dropped": (lambda export: next(r for r in rolls(export) if r["dice"][1:])["dice"].pop(), "is not what"),
    "the key": (lambda export: export.update(dice_key="00" * 32), "does not match the hash"),
    "the key in words": (lambda export: export.update(dice_key="lost"), "not hexadecimal"),
    "the number needed": (lambda export: rolls(export)[0].update(needs=-40), "is not what"),
    "an event dropped": (lambda export: export["steps"][-1]["events"].pop(), "is not what"),
    "the orders": (lambda export: [step["orders"].clear() for step in export["steps"]], "is not what"),
    "a step dropped": (lambda export: export["steps"].pop(1), "missing or out of order"),
    "the last step dropped": (lambda export: export["steps"].pop(), "The outcome"),
    "the winner": (lambda export: export["outcome"].update(winner="Me"), "The outcome"),
    "the setup": (lambda export: export.update(setup=[]), "The setup is malformed"),
    "the ruleset": (lambda export: export.update(ruleset="chess"), "no ruleset called 'chess'"),
    "the format": (lambda export: export.update(format=2), "format 2"),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_changed_export_is_rejected_with_the_cause(export, verify, what):
    forge, cause = FORGERIES[what]
    forge(export)
    status, output = verify(export)
    assert status == 1
    assert cause in output


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{\n"format": 1,\n"id" 3}', "at line 3"),
        (b"[1, 2]", "not an exported game"),
        (b'{"ships": []}', "not an exported game"),
        (b"\x89PNG\r\n", "not UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_file_that_is_no_export_gets_one_line(verify, content, cause):
    status, output = verify(content)
    assert (status, len(output.splitlines())) == (1, 1)
    assert cause in output
