from django.urls import path

from traveller.lobby import api, pages

app_name = "lobby"

urlpatterns = [
    path("games/", pages.my_games, name="games"),
    path("games/<slug:id>/players/", pages.find_players, name="find-players"),
    path("lobby/", pages.lobby, name="lobby"),
    path("lobby/<slug:id>/", pages.answer, name="answer"),
    path("api/games/", api.GamesView.as_view()),
    path("api/lobby/", api.LobbyView.as_view()),
    path("api/lobby/<slug:id>/", api.OfferView.as_view()),
    path("api/lobby/<slug:id>/accept/", api.AcceptanceView.as_view()),
]
