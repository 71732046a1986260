"""What the shipyard's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from shipyard.library import own_entries, stock_entries
from tabletop.models import Player
from tabletop.refusals import Refusal

View = Callable[..., HttpResponse]


def page(view: View) -> View:
    """Turns a refusal into a page that gives the reason."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return render(request, "shipyard/refused.html", {"reason": str(refusal)}, status=refusal.status)

    return guarded


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)


def design_choices(player: Player | None) -> dict[str, Any]:
    """For `shipyard/design_options.html`."""
    return {"design_groups": {"Your designs": own_entries(player), "Stock designs": stock_entries()}}
