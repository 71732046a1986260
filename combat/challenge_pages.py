"""A challenge's page: its maker waits on it, and a friend takes it up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from combat import challenges
from combat.muster_forms import ForceForm, latest, ship_choices
from combat.rulesets import RULEBOOKS
from shipyard.pages.common import from_htmx, go_to
from tabletop.conduct import duration
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Conflict, Refusal
from tabletop.web.origins import public_link


def challenge_link(request: HttpRequest, id: str) -> str:
    return public_link(request, reverse("combat:challenge", args=[id]))


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, id: str) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    seen = challenges.find_challenge(player, id)
    if seen.battle:
        return go_to(request, reverse("combat:battle", args=[seen.battle]))
    if not seen.open:
        raise Conflict(challenges.TAKEN)
    if from_htmx(request):
        return HttpResponse(status=204)
    if "withdraw" in request.POST:
        challenges.withdraw_challenge(player, id)
        return redirect("combat:muster")
    choices = ship_choices(player)
    force = ForceForm(player, choices, posted, initial={"ships": latest(choices)})
    if force.is_valid():
        try:
            return redirect("combat:battle", challenges.accept_challenge(ensure_player(request), id, force.pick).battle)
        except Refusal as refusal:
            for problem in refusal.problems:
                force.add_error(None, problem.message)
    book = RULEBOOKS[seen.ruleset]
    context = {"challenge": seen, "link": challenge_link(request, id), "force": force, "book": book}
    context |= {"pace": book.stops.get(seen.stops or ""), "options": book.unusual(book.read_options(seen.options))}
    context["clock"] = seen.clock and duration(seen.clock)
    return render(request, "combat/challenge.html", context, status=200 if posted is None else 400)
