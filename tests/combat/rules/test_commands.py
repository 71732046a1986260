import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from combat.scenarios import read
from traveller.cli import main

MANUAL = Path(__file__).parents[3] / "docs" / "scenarios.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]


def traveller(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ambush.toml"


def test_scenarios_lists_the_built_in_ones():
    rows = json.loads(traveller("scenarios", "--json").stdout)
    assert {"id": "duel", "ruleset": "vector", "title": "Duel"} in rows
    assert {"id": "skirmish", "ruleset": "vector", "title": "Skirmish"} in rows
    assert "skirmish" in traveller("scenarios").stdout


def test_simulate_gives_the_same_for_a_seed_whatever_the_jobs():
    one, three = (
        traveller("simulate", "duel", "--games", 30, "--seed", 5, "--jobs", n, "--json").stdout for n in (1, 3)
    )
    summary = json.loads(one)
    assert one == three
    assert list(summary)[:4] == ["games", "wins", "draws", "median_rounds"]
    assert summary["wins"]["Navy"] + summary["wins"]["Raider"] + summary["draws"] == summary["games"] == 30


def test_the_manuals_example_can_be_played(file):
    file.write_text(EXAMPLE, "utf-8")
    assert "Ambush: 3 played" in traveller("simulate", file, "--games", 3).stdout


def test_a_file_saved_on_windows_reads_the_same(file):
    file.write_text(EXAMPLE, "utf-8")
    clean = read(file)
    file.write_text(EXAMPLE, "utf-8-sig", newline="\r\n")
    assert read(file) == clean


def test_a_bad_file_gets_one_message_naming_it_the_line_and_the_cause(file):
    file.write_text(EXAMPLE.replace("round_limit = 30", "round_limit = 0"), "utf-8")
    result = traveller("simulate", file)
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert message.startswith(f"Error: {file}: line 3: Expected a whole number of at least 1")


@pytest.mark.parametrize("name", ["dule", "x" * 5_000], ids=["misspelt", "long"])
def test_an_unknown_scenario_lists_the_known(name):
    result = traveller("simulate", name)
    assert result.exit_code == 1
    assert "neither a file nor a built-in scenario (" in result.stderr
