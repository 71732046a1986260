"""Who is asking: a browser known by its cookie, or a program known by its token."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from tabletop.models import Player, Seat
from tabletop.refusals import Unidentified
from tabletop.seating import admit
from tabletop.tokens import digest, new_secret

COOKIE = "traveller_player"
COOKIE_LIFE = timedelta(days=400)  # The longest that browsers allow. Each visit to a page renews it.

# Kept in META, which a Django request shares with the REST framework's wrapper of it.
_PLAYER = "tabletop.player"
_NEW_SECRET = "tabletop.new_secret"

AnyRequest = HttpRequest | Request


def new_player() -> tuple[Player, str]:
    secret = new_secret()
    return Player.objects.create(digest=digest(secret)), secret


def bearer_token(request: AnyRequest) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def presented_secret(request: AnyRequest) -> str:
    """A token shuts out the cookie, so that a request excused from the CSRF check never acts by it."""
    token = bearer_token(request)
    return request.COOKIES.get(COOKIE, "") if token is None else token


def current_player(request: AnyRequest) -> Player | None:
    if _PLAYER not in request.META:
        request.META[_PLAYER] = _player_by(presented_secret(request))
    player: Player | None = request.META[_PLAYER]
    return player


def _player_by(secret: str) -> Player | None:
    if not secret:
        return None
    guest = Player.objects.filter(digest=digest(secret)).first()
    return guest or Player.objects.filter(sign_ins__digest=digest(secret)).first()


def change_cookie(request: AnyRequest, secret: str) -> None:
    """The response will give the browser this secret in place of its own. An empty one takes the cookie away."""
    request.META[_NEW_SECRET] = secret
    request.META[_PLAYER] = _player_by(secret)


def keep_in_cookie(response: HttpResponse, name: str, secret: str) -> None:
    if secret:
        response.set_cookie(name, secret, COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(name, samesite="Lax")


def ensure_player(request: AnyRequest) -> Player:
    """The player who is asking. A newcomer becomes one, and gets the cookie with the response."""
    player = current_player(request)
    if player is None:
        player, request.META[_NEW_SECRET] = new_player()
        request.META[_PLAYER] = player
    return player


def required_player(request: AnyRequest) -> Player:
    if player := current_player(request):
        return player
    raise Unidentified("Send a token from POST /api/players/ or /api/sign-in/ as `Authorization: Bearer TOKEN`.")


def seat_of(request: AnyRequest, game_id: str) -> Seat | None:
    """The asker's seat in a game, with `seat.game` loaded."""
    credential = admit(presented_secret(request), game_id)
    return credential.seat if credential else None


def player_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        secret = request.META.get(_NEW_SECRET)
        if secret is None and request.META.get(_PLAYER) and request.headers.get("Accept", "").startswith("text/html"):
            secret = request.COOKIES.get(COOKIE)
        if secret is not None:
            keep_in_cookie(response, COOKIE, secret)
        return response

    return middleware
