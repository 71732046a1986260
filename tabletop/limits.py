"""How often one asker may do a thing. Each process counts for itself; docs/limits.md lists the figures."""

from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from math import ceil
from threading import Lock
from time import monotonic

from cachetools import TTLCache
from django.conf import settings

from tabletop.players import AnyRequest
from tabletop.refusals import Refusal

MINUTE, HOUR = 60, 3600
MOST_ASKERS = 50_000


class TooOften(Refusal):
    status = 429


@dataclass
class Window:
    ends: float
    uses: list[str] = field(default_factory=list)


class Limit:
    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._windows: TTLCache[object, Window] = TTLCache(MOST_ASKERS, seconds)
        self._lock = Lock()

    def spend(self, asker: object, on: str = "") -> None:
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            window = self._windows.setdefault(asker, Window(monotonic() + self._seconds))
            if len(window.uses) < self._most:
                window.uses.append(on)
                return
        wait = max(1, ceil(window.ends - monotonic()))
        raise TooOften(
            f"Too many {self._what}: the limit is {self._most:,} in {self._seconds // MINUTE} min. "
            f"Try again in {ceil(wait / MINUTE)} min.",
            retry_after=wait,
        )

    def exhausted_on(self, asker: object) -> list[str]:
        """What the asker's allowance went on, if none is left."""
        with self._lock:
            window = self._windows.get(asker)
            return list(window.uses) if window and len(window.uses) >= self._most else []

    def refund(self, asker: object, uses: set[str]) -> None:
        with self._lock:
            if window := self._windows.get(asker):
                window.uses = [use for use in window.uses if use not in uses]


def address_of(request: AnyRequest) -> str:
    """Behind a proxy, the address that the proxy saw. One household has a whole /64 of IPv6 addresses."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(peer)
        if settings.PUBLIC_URL and address.is_private and (forwarded := request.headers.get("X-Forwarded-For")):
            address = ip_address(forwarded.rpartition(",")[2].strip())
    except ValueError:
        return peer
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))


_MAIL_FROM = Limit(200, HOUR, "messages asked for from your address")
_MAIL_TO = Limit(10, HOUR, "messages asked for to that destination")


def spend_message(request: AnyRequest, destination: str) -> None:
    """For a message that someone asks the server to send, such as a test or a link to reset a password."""
    _MAIL_FROM.spend(address_of(request))
    _MAIL_TO.spend(destination.lower())
