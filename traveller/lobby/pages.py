"""My games, the lobby, and offering the empty seats of a game."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from tabletop.games import games_of
from tabletop.lobby import offers
from tabletop.models import Game
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Refusal
from tabletop.seating import open_invitations
from traveller.lobby import board


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return render(request, "lobby/games.html", {"games": games_of(player), "offers": board.invitations_to(player)})


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/lobby.html", {"offers": board.seats_on_offer(current_player(request))})


@require_POST
def answer(request: HttpRequest, id: str) -> HttpResponse:
    try:
        if "withdraw" not in request.POST:
            return redirect(board.take_seat(id, current_player(request), partial(ensure_player, request))[0])
        game_id = offers.withdraw(id, current_player(request))
        if request.POST["withdraw"] == "and-return":
            return redirect("lobby:find-players", game_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("lobby:lobby")


def find_players(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    if player is None:
        raise Http404
    game = get_object_or_404(Game, pk=id, creator=player)
    secrets = {seat.name: secret for seat, secret in open_invitations(game)}
    if request.method == "POST":
        try:
            board.offer_seat(player, id, secrets.get(request.POST.get("seat", ""), ""), request.POST.get("to"))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    offered = board.offers_in(game, player)
    seats = [(name, offered.get(name)) for name in secrets]
    return render(request, "lobby/find_players.html", {"game": game, "seats": seats})
