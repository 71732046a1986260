"""Dice that are fixed by a secret key before play and can be checked by anyone who later learns it."""

from base64 import b32encode
from hashlib import sha256, shake_256

from msgspec import Struct

KEY_BYTES = 32

# 252 is the largest multiple of six in a byte. Dropping the rest keeps the faces equally likely.
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_UNFAIR = bytes(range(252, 256))


def key_hash(key: bytes) -> str:
    return sha256(key).hexdigest()


def throw(key: bytes, stream: str, count: int) -> tuple[int, ...]:
    """The first dice of a named stream."""
    return tuple(shake_256(key + stream.encode()).digest(2 * count + 16).translate(_FACES, _UNFAIR)[:count])


class Roll(Struct, frozen=True, gc=False):
    stream: str
    dice: tuple[int, ...]
    total: int


class Dice:
    """The dice of one phase. Each actor's rolls for each purpose are counted apart, so none shifts another's."""

    def __init__(self, key: bytes, scope: str) -> None:
        self._key = key
        self._scope = scope
        self._rolled: dict[str, int] = {}

    def roll(self, count: int, actor: str, purpose: str) -> Roll:
        series = f"{self._scope}/{actor}/{purpose}"
        self._rolled[series] = nth = self._rolled.get(series, 0) + 1
        stream = f"{series}/{nth}"
        dice = throw(self._key, stream, count)
        return Roll(stream, dice, sum(dice))

    def token(self, subject: str) -> str:
        """An id that says nothing about its subject, nor about how many others there are."""
        digest = shake_256(self._key + f"token:{self._scope}/{subject}".encode()).digest(5)
        return b32encode(digest).decode().lower()
