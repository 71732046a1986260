"""What the operator's settings and limits refuse, whichever page or endpoint is asked."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import msgspec
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from combat.models import Trial
from tabletop.limits import HOUR, MINUTE, Limit, address_of
from tabletop.models import Game
from tabletop.positions import FIRST_STEP
from tabletop.reading import LARGEST_REQUEST, NO_NULLS
from tabletop.refusals import Forbidden, Oversized, Refusal, Unavailable
from tabletop.web.bodies import database_failure
from traveller.accounts.membership import account_of, current_account

PLAY = ("/api/battles/", "/api/campaigns/")
NO_GUEST_GAMES = "On this server only players with an account can start a game. Sign in first."

WRITES = Limit(12_000, MINUTE, "changes from your address")
UNPLAYED_GAMES = Limit(2_000, HOUR, "games started from your address and not played")

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        entered = _request.set(request)
        try:
            _check_size(request)
            # Play is not counted, since a bot can do it as fast as the server answers.
            if request.method not in ("GET", "HEAD") and not request.path.startswith(PLAY):
                WRITES.spend(address_of(request))
            return self._get_response(request)
        except Refusal as refusal:
            return _refuse(request, refusal)
        finally:
            _request.reset(entered)

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        """The API and the importers read and check their own bodies. Any other has been read for the CSRF check."""
        forms = [request.GET] if getattr(view, "csrf_exempt", False) else [request.GET, request.POST]
        if "\0" in request.path or any("\0" in "".join(texts) for form in forms for _, texts in form.lists()):
            return _refuse(request, Refusal(NO_NULLS))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            error = database_failure(error)
        return _refuse(request, error) if isinstance(error, Refusal) else None


def _check_size(request: HttpRequest) -> None:
    stated = request.headers.get("Content-Length", "")
    if stated.isdecimal() and int(stated) > LARGEST_REQUEST:
        raise Oversized(f"The request is too large: {int(stated):,} bytes, and the limit is 4 MB.")


def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        answer = msgspec.json.encode({"errors": refusal.problems, **refusal.details})
        return HttpResponse(answer, status=refusal.status, content_type="application/json")
    asker = None if isinstance(refusal, Unavailable) else request  # Finding who is signed in takes the database.
    return render(asker, "refused.html", {"refusal": refusal}, status=refusal.status)


@receiver(pre_save, sender=Trial)
def _admit_new_trial(instance: Trial, **_: Any) -> None:
    if not (settings.GUEST_GAMES or account_of(instance.owner)):
        raise Forbidden("On this server only players with an account can run a trial. Sign in first.")


@receiver(pre_save)
def _admit_new_game(instance: object, **_: Any) -> None:
    """Every way of making a game ends in saving one, so this is the one place that sees them all."""
    if not (
        isinstance(instance, Game) and instance._state.adding and not instance.host_id and (request := _request.get())
    ):
        return
    if not (settings.GUEST_GAMES or current_account(request) or account_of(instance.creator)):
        raise Forbidden(NO_GUEST_GAMES)
    address = address_of(request)
    if made := UNPLAYED_GAMES.exhausted_on(address):
        played = Game.objects.filter(pk__in=made, step__gt=FIRST_STEP)
        UNPLAYED_GAMES.refund(address, set(played.values_list("pk", flat=True)))
    UNPLAYED_GAMES.spend(address, instance.pk)
