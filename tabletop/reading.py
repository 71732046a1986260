"""JSON from a client, read strictly."""

import re
from typing import TypeVar

import msgspec

from tabletop.refusals import Oversized, Refusal

LARGEST_MESSAGE = 256_000
LARGEST_REQUEST = 4_000_000

# PostgreSQL can neither store nor look for text with this character, so it is let in nowhere.
NO_NULLS = "Text cannot hold the null character, U+0000."
_NULL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")

T = TypeVar("T")


def check_size(size: int, limit: int = LARGEST_MESSAGE) -> None:
    if size > limit:
        raise Oversized(f"The message is too large: {size:,} bytes, and the limit is {limit // 1000:,} kB.")


def holds_null(json: bytes) -> bool:
    return b"\\u0000" in json and bool(_NULL.search(json))


def read_json(data: bytes, shape: type[T], limit: int = LARGEST_MESSAGE) -> T:
    check_size(len(data), limit)
    if holds_null(data):
        raise Refusal(NO_NULLS)
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"The message is malformed. {error}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"The message is not valid JSON: {str(error).removeprefix('JSON is malformed: ')}.") from error
    except RecursionError as error:
        raise Refusal("The message is nested too deeply.") from error
