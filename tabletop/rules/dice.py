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


class Stream:
    """Dice that are taken from one stream as they are needed, and logged together as one roll."""

    __slots__ = ("_faces", "_seed", "name", "used")

    def __init__(self, key: bytes, name: str) -> None:
        self.name = name
        self.used = 0
        self._seed = key + name.encode()
        self._faces = b""

    def take(self, count: int) -> bytes:
        first, self.used = self.used, self.used + count
        if self.used > len(self._faces):
            self._faces = shake_256(self._seed).digest(4 * self.used + 64).translate(_FACES, _UNFAIR)
        return self._faces[first : self.used]

    @property
    def dice(self) -> tuple[int, ...]:
        """All that have been taken. They are what `throw` gives for the same name."""
        return tuple(self._faces[: self.used])


class Dice:
    """The dice of one phase. Each actor's rolls for each purpose are counted apart, so none shifts another's."""

    def __init__(self, key: bytes, scope: str) -> None:
        self._key = key
        self._scope = scope
        self._rolled: dict[str, int] = {}

    def roll(self, count: int, actor: str, purpose: str) -> Roll:
        stream = self._next_stream(actor, purpose)
        dice = throw(self._key, stream, count)
        return Roll(stream, dice, sum(dice))

    def stream(self, actor: str, purpose: str) -> Stream:
        return Stream(self._key, self._next_stream(actor, purpose))

    def _next_stream(self, actor: str, purpose: str) -> str:
        series = f"{self._scope}/{actor}/{purpose}"
        self._rolled[series] = nth = self._rolled.get(series, 0) + 1
        return f"{series}/{nth}"

    def token(self, subject: str) -> str:
        """An id that says nothing about its subject, nor about how many others there are."""
        digest = shake_256(self._key + f"token:{self._scope}/{subject}".encode()).digest(5)
        return b32encode(digest).decode().lower()
