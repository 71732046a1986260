"""What the shipyard's pages share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from shipyard.library import own_entries, stock_entries
from tabletop.models import Player


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)


def design_choices(player: Player | None) -> dict[str, Any]:
    """For `shipyard/design_options.html`."""
    return {"design_groups": {"Your designs": own_entries(player), "Stock designs": stock_entries()}}
