"""The pages that lead to a battle, and the shell of the battle screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from combat.battles import create_battle
from combat.forms import SeatingForm, Sharing
from combat.models import Battle
from combat.rulesets import RULEBOOKS, USUAL
from combat.saved import built_in_scenarios, find_scenario, own_scenarios, playable
from combat.scenarios import built_in
from tabletop.models import Game, GameSetup
from tabletop.players import current_player, ensure_player, seat_of
from tabletop.refusals import Refusal

FIRST_SCENARIO = "first-duel"


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    scenario = built_in()[FIRST_SCENARIO]
    mine, *others = (seat.name for seat in scenario.seats)
    battle = create_battle(
        scenario.title,
        scenario.ruleset,
        scenario.setup(),
        computer=others,
        creator=ensure_player(request),
        creator_seat=mine,
    )
    return redirect(battle)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    book = RULEBOOKS.get(request.GET.get("ruleset", ""), USUAL)
    usual = next(id for id in book.built_in if id != FIRST_SCENARIO)
    chosen = find_scenario(player, request.GET.get("scenario", usual))
    scenario = playable(chosen.scenario)
    setup = scenario.setup()
    sharing = Sharing.asked(setup, request.GET) if chosen.rulebook.crews else None
    form = SeatingForm(
        request.POST if request.method == "POST" else None,
        book=chosen.rulebook,
        setup=setup,
        computer=[seat.name for seat in scenario.seats if seat.computer],
        sharing=sharing,
    )
    if form.is_valid():
        try:
            return redirect(form.create(request, scenario.title, setup))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "mine": own_scenarios(player),
        "books": RULEBOOKS.values(),
        "built_in": [each for each in built_in_scenarios() if each.rulebook is chosen.rulebook],
        "chosen": chosen,
        "form": form,
        "sharing": sharing,
    }
    return render(request, "combat/new.html", context, status=400 if form.errors else 200)


@require_safe
@ensure_csrf_cookie
def join(request: HttpRequest, id: str, kind: str = Battle.KIND) -> HttpResponse:
    """The link's secret is in its fragment, which only the page's script sees, so a chat preview cannot spend it."""
    game = get_object_or_404(Game, pk=id, kind=kind, sealed=False)
    ensure_player(request)  # The cookie comes first, so that losing the answer to the claim cannot lose the seat.
    return render(request, "combat/join.html", {"game": game, "seated": seat_of(request, id) is not None})


@require_safe
@ensure_csrf_cookie
def battle(request: HttpRequest, id: str) -> HttpResponse:
    if (seat := seat_of(request, id)) and seat.game.kind == Battle.KIND:
        ruleset = GameSetup.objects.values_list("ruleset", flat=True).get(game=seat.game)
        return render(request, "combat/battle.html", {"game": seat.game, "book": RULEBOOKS[ruleset]})
    get_object_or_404(Battle, pk=id, kind=Battle.KIND)
    return render(request, "combat/no_seat.html", status=403)
