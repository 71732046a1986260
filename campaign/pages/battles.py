"""A campaign's battles: the list, and for the referee the desk at which one is changed, entered or corrected."""

from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.pages.result_forms import ResultForm
from campaign.pages.seated import Visitor, seated
from campaign.rules.meetings import Kind
from campaign.rules.stars.meetings import SetTerms
from tabletop import acts
from tabletop.loading import table_of
from tabletop.machine import machine
from tabletop.models import Game
from tabletop.players import presented_secret
from tabletop.refusals import Missing, Refusal
from tabletop.rulings import Petition
from tabletop.seating import admit, hand_of
from tabletop.web.subgame_views import subgames_of

NO_MEETING = "You have no such battle, or it is too long ago to be changed."


def _delegate(request: HttpRequest, visitor: Visitor, id: str) -> None:
    mine = subgames_of(visitor.game, visitor.hand.holder).filter(pk=id[:16]).exists()
    if not (credential := mine and admit(presented_secret(request), id)):
        raise Missing(NO_MEETING)
    machine.play_and_wait(Petition(hand_of(credential), acts.Delegate()))


def _card(visitor: Visitor, battle: Game, meeting: Any) -> dict[str, Any]:
    awaited = battle.pk in visitor.table.position.subgames
    table = table_of(battle) if awaited else None
    return {
        "battle": battle,
        "awaited": awaited,
        "meeting": meeting,
        "waiting_on": msgspec.json.decode(battle.waiting_on),
        "can_delegate": table and table.people and (visitor.referees or visitor.hand.holder in table.people),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def battles(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if request.method == "POST":
        try:
            _delegate(request, visitor, request.POST.get("delegate", ""))
            messages.success(request, "The computer captains have taken over.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    meetings = {meeting.call: meeting for meeting in visitor.view.meetings}
    latest_first = list(subgames_of(visitor.game, visitor.hand.seat))[::-1]
    # After a rewind two battles can bear one call. It is the later that the meeting means.
    cards = [_card(visitor, each, meetings.pop(each.call, None)) for each in latest_first]
    return render(request, "campaign/battles.html", {"visitor": visitor, "cards": cards})


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def meeting(request: HttpRequest, visitor: Visitor, meeting: str) -> HttpResponse:
    """Anyone but the referee is sent on to the battle."""
    seen = next((each for each in visitor.view.meetings if each.id == meeting), None)
    battle = seen and subgames_of(visitor.game, visitor.hand.seat).filter(call=seen.call).last()
    if battle and (not visitor.referees or visitor.game.finished):
        return redirect(battle.get_absolute_url() + visitor.eyes)
    if not battle:
        raise Missing(NO_MEETING)
    state, typed = visitor.table.position.logged.state, request.POST if request.method == "POST" else None
    whole = next(each for each in state.meetings if each.id == meeting)
    terms = request.POST.get("battle", "")
    form = ResultForm(None if terms else typed, visitor.theatre, whole, state, visitor.table.fixture.match.sides)
    try:
        if terms in visitor.theatre.battles:
            visitor.edit(SetTerms(meeting=meeting, battle=Kind(terms)))
            return redirect(request.path)
        if form.is_valid():
            visitor.edit(form.result())
            messages.success(request, "The result is entered." if whole.open else "The result is corrected.")
            return redirect(reverse("campaign:battles", args=[visitor.game.pk]))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    context = {"visitor": visitor, "meeting": whole, "battle": battle, "form": form}
    return render(request, "campaign/meeting.html", context, status=200 if typed is None else 400)
