"""What the shipyard's pages share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from shipyard.library import own_entries, stock_entries
from tabletop.models import Player


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)


def download(content: str | bytes, name: str, extension: str, kind: str, unnamed: str = "ships") -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name) or unnamed}.{extension}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


def design_choices(player: Player | None) -> dict[str, Any]:
    """For `shipyard/design_options.html`."""
    return {"design_groups": {"Your designs": own_entries(player), "Stock designs": stock_entries()}}
