"""JSON from a client, read strictly."""

from typing import TypeVar

import msgspec

from tabletop.refusals import Oversized, Refusal

LARGEST_MESSAGE = 256_000
LARGEST_REQUEST = 4_000_000

T = TypeVar("T")


def check_size(size: int, limit: int = LARGEST_MESSAGE) -> None:
    if size > limit:
        raise Oversized(f"The message is too large: {size:,} bytes, and the limit is {limit // 1000:,} kB.")


def read_json(data: bytes, shape: type[T], limit: int = LARGEST_MESSAGE) -> T:
    check_size(len(data), limit)
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"The message is malformed. {error}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"The message is not valid JSON: {str(error).removeprefix('JSON is malformed: ')}.") from error
    except RecursionError as error:
        raise Refusal("The message is nested too deeply.") from error
