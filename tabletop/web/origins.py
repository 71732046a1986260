"""Which pages count as ours, and which address to put in a link."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tabletop.models import Game


def is_own_origin(origin: str, host: str) -> bool:
    return origin in (settings.PUBLIC_URL or None, f"{'https' if settings.HTTPS else 'http'}://{host}")


def join_url(request: HttpRequest, game: Game, secret: str) -> str:
    return public_link(request, f"{game.get_absolute_url()}join/#{secret}")


def public_link(request: HttpRequest, path: str) -> str:
    """A link that works for other people, even if the asker sits at the server itself."""
    at_the_server = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
    base: str = settings.PUBLIC_URL or (settings.LAN_URL if at_the_server else "")
    return base + path if base else request.build_absolute_uri(path)
