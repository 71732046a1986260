"""Two designs side by side."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from shipyard.library import find_design
from shipyard.pages.common import design_choices
from shipyard.rules.comparison import compare
from tabletop.players import current_player


@require_safe
def side_by_side(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    first = find_design(player, request.GET.get("first") or "patrol-cruiser")
    second = find_design(player, request.GET.get("second") or ("escort" if first.id == "corsair" else "corsair"))
    context = {"sides": {"first": first, "second": second}, "differences": compare(first.design, second.design)}
    return render(request, "shipyard/compare.html", context | design_choices(player))
