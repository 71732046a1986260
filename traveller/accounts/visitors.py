"""Who is signed in, for templates and for Django's admin. The player's cookie is the only session that there is."""

from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from tabletop.players import bearer_token
from traveller.accounts.membership import current_account


class SignedInUser(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        def user() -> Any:
            # A program's token does not open the admin.
            return (bearer_token(request) is None and current_account(request)) or AnonymousUser()

        request.user = SimpleLazyObject(user)  # type: ignore[assignment]


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "sign_up_open": settings.SIGN_UP,
        "guest_games": settings.GUEST_GAMES,
        "signed_in_as": lambda: _name(request),
    }


def _name(request: HttpRequest) -> str:
    """For the masthead. A page that needs the database for nothing else, such as a 404, is shown without it."""
    try:
        return request.user.get_username()
    except (OperationalError, InterfaceError):
        return ""
