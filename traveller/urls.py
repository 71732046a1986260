from django.urls import URLPattern, URLResolver, include, path, re_path

from campaign.models import Campaign
from combat.api import BattlesView
from combat.models import Battle
from tabletop.web.not_found import no_such_endpoint
from tabletop.web.player_views import PlayersView
from tabletop.web.routes import api_routes, socket_route
from traveller import admin, pages
from traveller.schema import SchemaView

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/battles/", BattlesView.as_view()),
    *api_routes(Battle.KIND),
    path("api/players/", PlayersView.as_view()),
    path("api/schema/", SchemaView.as_view(), name="schema"),
    path("", pages.home, name="home"),
    path("rules/", pages.rules, name="rules"),
    path("rules/<slug:ruleset>/", pages.rules, name="rules"),
    path("admin/", admin.site.urls),
    path("", include("traveller.accounts.urls")),
    path("", include("traveller.lobby.urls")),
    path("", include("tabletop.notices.urls")),
    path("", include("combat.urls")),
    path("", include("campaign.urls")),
    path("", include("shipyard.urls")),
    re_path("^api/", no_such_endpoint),
]

socket_patterns = [socket_route(Battle.KIND), socket_route(Campaign.KIND)]
