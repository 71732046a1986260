from django.urls import URLPattern, URLResolver, path
from drf_spectacular.views import SpectacularAPIView

from tabletop.web.player_views import PlayersView

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/schema/", SpectacularAPIView.as_view(authentication_classes=[]), name="schema"),
    path("api/players/", PlayersView.as_view()),
]
