from importlib.util import find_spec

from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularAPIView

from combat.api import BattlesView
from combat.models import Battle
from tabletop.web.not_found import no_such_endpoint
from tabletop.web.player_views import PlayersView
from tabletop.web.routes import api_routes, socket_route

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/battles/", BattlesView.as_view()),
    *api_routes(Battle.KIND),
    path("api/players/", PlayersView.as_view()),
    path("api/schema/", SpectacularAPIView.as_view(authentication_classes=[]), name="schema"),
    path("", include("shipyard.urls")),
]
if find_spec("combat.urls"):
    urlpatterns.append(path("", include("combat.urls")))
urlpatterns.append(re_path("^api/", no_such_endpoint))

socket_patterns = [socket_route(Battle.KIND)]
