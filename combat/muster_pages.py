"""The pages that lead from the shipyard to a battle."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from combat import challenges
from combat.forces import SEATS, Pick, find_force, plan_battle
from combat.forms import Holder
from combat.muster import Terms, even_match, poorly_stocked
from combat.muster_forms import (
    USUAL_SHIP,
    Choices,
    ForceForm,
    FurtherForceForm,
    Opponent,
    TermsForm,
    latest,
    ship_choices,
)
from combat.rulesets import find_rulebook
from combat.rulesets.mustering import FOR_FLEETS, muster_of, usual_rulebook
from combat.rulesets.rulebook import Rulebook
from shipyard.rules.fleet import Limits
from shipyard.stock import stock_designs
from tabletop.models import Player
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Conflict, Refusal


def first_choices(request: HttpRequest, choices: Choices) -> tuple[Rulebook, dict[str, Any], dict[str, Any]]:
    """What the address asks for, against stock ships of about its price. A shared one is added to the choices."""
    asked = next((f"{kind}:{request.GET[kind]}" for kind in ("fleet", "design") if kind in request.GET), None)
    mine = asked or latest(choices)
    kind, _, id = mine.partition(":")
    ruleset = request.POST.get("ruleset") or request.GET.get("ruleset")
    try:
        force = find_force(current_player(request), Pick(fleet=id) if kind == "fleet" else Pick(design=id), "").force
    except Conflict:
        if asked:
            raise
        return find_rulebook(ruleset), {"ships": mine}, {"ships": USUAL_SHIP}
    book, fleet = find_rulebook(ruleset) if ruleset else usual_rulebook([force]), force.fleet
    if not any(value == mine for _, group in choices for value, _ in group):
        choices.insert(0, ("Shared with you", [(mine, fleet.name)]))
    design, count = even_match(fleet, stock_designs(), muster_of(book).most_ships, muster_of(book).most_mounts)
    link = request.GET.get("against", "")
    theirs = {"link": request.build_absolute_uri(link)} if link.startswith("/shipyard/") else {"count": count}
    return book, {"ships": mine, "poorly_stocked": poorly_stocked(fleet)}, {"ships": f"design:{design}", **theirs}


def _further_forces(
    player: Player | None, book: Rulebook, choices: Choices, posted: QueryDict | None
) -> list[FurtherForceForm]:
    """Those that were on the page, and one more if it was asked for."""
    forms: list[FurtherForceForm] = []
    for nth, seat in enumerate(SEATS[2:] if posted else ()):
        shown = posted if posted and f"fleet{nth}-ships" in posted else None
        if shown or (posted and "more" in posted):
            initial = {"ships": USUAL_SHIP, "holder": Holder.COMPUTER}
            forms.append(FurtherForceForm(seat, book, player, choices, shown, prefix=f"fleet{nth}", initial=initial))
        if not shown:
            break
    return forms


def _begin(
    request: HttpRequest, mine: ForceForm, theirs: ForceForm, further: list[FurtherForceForm], form: TermsForm
) -> HttpResponse | None:
    if not all([mine.is_valid(), form.is_valid()]):
        return None
    chosen, player = form.cleaned_data, ensure_player(request)
    limits = mine.fleet.limits if chosen["same_limits"] else Limits()
    terms = Terms(allow_rule_breaking=chosen["allow_rule_breaking"], limits=limits, round_limit=chosen["round_limit"])
    if chosen["opponent"] == Opponent.CHALLENGE:
        conduct = form.chosen_conduct()
        wanted = challenges.NewChallenge(
            ships=mine.pick,
            ruleset=form.book.name,
            terms=terms,
            stops=chosen["stops"] or None,
            options=form.chosen_options(),
            clock=conduct.clock,
            misses=conduct.misses,
            referee=bool(chosen["referee"]),
            message=chosen["message"],
        )
        return redirect("combat:challenge", challenges.make_challenge(player, wanted).id)
    further = [each for each in further if each["holder"].value()]
    if not all([each.is_valid() for each in (theirs, *further)]):  # noqa: C419 Each shows its own errors.
        return None
    holders, picks = {SEATS[0]: Holder.ME, SEATS[1]: Holder(chosen["opponent"])}, [mine.pick, theirs.pick]
    sides: dict[str, str] = {}
    for each in further:
        ally = each.cleaned_data["ally"] or each.seat
        holders[each.seat], sides[each.seat] = Holder(each.cleaned_data["holder"]), sides.get(ally, ally)
        picks.append(replace(each.pick, seat=each.seat, side=sides[each.seat]))
    computer = [] if form.given_posts() else [seat for seat, holder in holders.items() if holder is Holder.COMPUTER]
    return redirect(form.create(request, *plan_battle(player, form.book, picks, terms, computer), holders))


@require_http_methods(["GET", "HEAD", "POST"])
def muster(request: HttpRequest) -> HttpResponse:
    player, posted = current_player(request), request.POST if request.method == "POST" else None
    choices = ship_choices(player)
    book, *first = first_choices(request, choices)
    mine, theirs = (
        ForceForm(player, choices, posted, prefix=prefix, initial=initial)
        for prefix, initial in zip(("mine", "theirs"), first, strict=True)
    )
    terms, further = TermsForm(posted, book=book), _further_forces(player, book, choices, posted)
    starting = posted is not None and "more" not in posted
    try:
        if starting and (begun := _begin(request, mine, theirs, further, terms)):
            return begun
    except Refusal as refusal:
        terms.refuse(refusal)
    context: dict[str, Any] = {"mine": mine, "theirs": theirs, "terms": terms, "book": book, "books": FOR_FLEETS}
    context["waiting"] = challenges.open_challenges(player)
    context |= {"further": further, "room": len(further) < len(SEATS[2:])}
    return render(request, "combat/muster.html", context, status=400 if starting else 200)
