"""The shipyard's front page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from shipyard.library import own_entries, stock_entries
from shipyard.roster import own_crews
from tabletop.players import current_player

DESIGNS_TO_A_PAGE = 48


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own = Paginator(own_entries(player), DESIGNS_TO_A_PAGE).get_page(request.GET.get("page"))
    context = {"own": own, "stock": stock_entries(), "crews": own_crews(player)}
    return render(request, "shipyard/index.html", context)
