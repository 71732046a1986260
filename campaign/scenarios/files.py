"""Campaigns as TOML files. The ready-made ones are in this folder."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import tomlkit

from campaign.scenarios.parts import fault
from campaign.scenarios.scenario import AnyFile
from campaign.theatres import STARS, THEATRES, Theatre
from combat.scenarios.faults import Faulty, converted
from combat.scenarios.files import ScenarioError, read_toml
from combat.scenarios.writing import laid_out, plain

MOST_BYTES = 2_000_000


def theatre_for(file: AnyFile) -> Theatre:
    return THEATRES[str(file.__struct_config__.tag)]


def shaped(data: dict[str, Any]) -> AnyFile:
    """From parsed TOML or JSON. Every value is of the right kind, but may name something that is not there."""
    name = data.get("theatre", STARS.name)
    if not isinstance(name, str) or name not in THEATRES:
        raise fault(("theatre",), f"The theatre is {' or '.join(THEATRES)}")
    file: AnyFile = converted(data, THEATRES[name].file)
    return file


def setup_of(file: AnyFile) -> Any:
    """Raises Faulty."""
    try:
        return theatre_for(file).setup(file)
    except Faulty:
        raise
    except ValueError as error:
        raise fault((), error) from None


def read_campaign(data: bytes, name: str, complete: Callable[[AnyFile], AnyFile] = lambda file: file) -> AnyFile:
    """`complete` may add what the file only points to. An error names the file, the line and the cause."""

    def understand(parsed: dict[str, Any]) -> AnyFile:
        setup_of(file := complete(shaped(parsed)))
        return file

    if len(data) > MOST_BYTES:
        raise ScenarioError(f"{name}: A campaign file may be at most {MOST_BYTES // 10**6} MB")
    return read_toml(data, name, understand)


def write_campaign(file: AnyFile) -> bytes:
    data = {"format": file.format} | plain(file)
    chart, designs = data.pop("map"), {key: laid_out(each) for key, each in data.pop("designs", {}).items()}
    for sector in chart.get("sectors", ()):
        sector["text"] = tomlkit.string(sector["text"].replace("\r\n", "\n"), multiline=True)
    if "rows" in chart:  # Each on a line of its own, the first too, so that they line up.
        chart["rows"] = tomlkit.value('"""\n{}"""'.format(re.sub(r"[^\S\n]", "", chart["rows"])))
    return tomlkit.dumps(laid_out(data) | {"map": chart} | ({"designs": designs} if designs else {})).encode()


@cache
def ready_made() -> dict[str, AnyFile]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    files = {path.stem: read_campaign(path.read_bytes(), path.name) for path in paths}
    return {id: file for theatre in THEATRES.values() for id, file in files.items() if isinstance(file, theatre.file)}
