"""This project's own files: a design, a list of designs or a fleet, as JSON."""

import re

import msgspec

from shipyard.rules.design import Design
from shipyard.rules.exchange.reading import Imported, Reading, Unreadable, check_count
from shipyard.rules.fleet import Fleet

OPENING = re.compile(r"""\s*(?:\[\s*)?\{\s*(?:["“'}]|$)""")


def write_file(thing: Design | Fleet) -> bytes:
    return msgspec.json.format(msgspec.json.encode(thing)) + b"\n"


def read_own_file(text: str) -> Reading:
    data = text.encode(errors="replace")
    try:
        top = msgspec.json.decode(data, type=dict[str, msgspec.Raw] | list[msgspec.Raw])
        if isinstance(top, list):
            check_count(len(top))
            return Reading([Imported(design=design) for design in msgspec.json.decode(data, type=list[Design])])
        if "squadrons" not in top:
            return Reading([Imported(design=msgspec.json.decode(data, type=Design))])
        fleet = msgspec.json.decode(data, type=Fleet)
    except msgspec.ValidationError as error:
        raise Unreadable(_line_of_key(text, str(error)), f"This is no design or fleet file. {error}.") from error
    except msgspec.DecodeError as error:
        byte = re.search(r" \(byte (\d+)\)", str(error))
        line = data.rstrip().count(b"\n", 0, int(byte[1]) if byte else len(data)) + 1
        cause = str(error).removeprefix("JSON is malformed: ").removesuffix(byte[0] if byte else "")
        raise Unreadable(line, f"This is not valid JSON: {cause.lower()}.") from error
    except RecursionError as error:
        raise Unreadable(1, "The JSON is nested too deeply.") from error
    return Reading([Imported(design=each.design, count=each.count) for each in fleet.squadrons], fleet=fleet)


def _line_of_key(text: str, message: str) -> int:
    """Follows the path in msgspec's message, such as `$.turrets[1].count`, key by key through the text."""
    path = re.findall(r"\.(\w+)", message.partition(" - at ")[2])
    named = re.match(r"(?:Object contains unknown field )?`(\w+)`", message)
    position = 0
    for key in (*path, *(named.groups() if named else ())):
        position = max(position, text.find(f'"{key}"', position))
    return text.count("\n", 0, position) + 1
