"""Players and the REST framework: `request.user` is a Player or None."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tabletop.models import Player
from tabletop.players import COOKIE, bearer_token, current_player
from tabletop.web.origins import is_own_origin


class ForgeryCheck(SessionAuthentication):
    """Stops another site from acting through a visitor's browser. It identifies nobody."""

    def authenticate(self, request: Request) -> Any:
        if request.method in SAFE_METHODS or bearer_token(request) is not None:
            return
        if COOKIE in request.COOKIES:
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
        # A browser sends no cookie from another site, but would take a new one in the answer and lose its games.
        elif "Origin" in request.headers and not is_own_origin(request.headers["Origin"], request.get_host()):
            raise PermissionDenied("This request came from a page on another site, and has no token.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class PlayerAuthentication(ForgeryCheck):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        super().authenticate(request)
        if player := current_player(request):
            return player, None
        if bearer_token(request) is not None:
            raise AuthenticationFailed("That token is not a player's. POST /api/players/ gives one.")
        return None


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PlayerAuthentication
    name = "player"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A token from POST /api/players/."}
