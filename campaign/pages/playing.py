"""The shell of the campaign screen, and the pages beside it: news, ledger and designs."""

from collections import Counter
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign import books
from campaign.pages.seated import Visitor, seated
from campaign.rules.events import Section
from campaign.rules.ledger import Line
from campaign.rules.stars.edits import FileDesign
from campaign.shelves import with_design
from shipyard.library import own_entries, stock_entries
from shipyard.pages.fleet_forms import linked
from tabletop.players import current_player
from tabletop.refusals import Missing, Refusal

LINES_A_PAGE = 200
FILTERS: dict[str, tuple[str, Callable[[tuple[str, Line]], str]]] = {
    "side": ("Side", lambda entry: entry[0]),
    "good": ("Good", lambda entry: entry[1].good),
    "reason": ("Reason", lambda entry: entry[1].reason),
    "holder": ("Ship or store", lambda entry: entry[1].holder),
}
HEADINGS = {
    Section.WAR: "The war",
    Section.INTELLIGENCE: "Intelligence",
    Section.MOVEMENTS: "Movements",
    Section.SUPPLY: "Supply",
    Section.YARDS: "The yards",
    Section.ACCOUNTS: "Accounts",
    books.TABLE: "At the table",
}


@require_safe
@seated
def screen(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return render(request, "campaign/screen.html", {"visitor": visitor})


@require_safe
@seated
def news(request: HttpRequest, visitor: Visitor, turn: int | None = None) -> HttpResponse:
    told = books.news(visitor.table, visitor.hand.seat, turn)
    sections = {words: [item for item in told.items if item.section == name] for name, words in HEADINGS.items()}
    context = {"visitor": visitor, "news": told, "sections": [each for each in sections.items() if each[1]]}
    return render(request, "campaign/news.html", context)


@require_safe
@seated
def ledger(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    found, asked = books.entries(visitor.table, visitor.hand.seat), request.GET
    values = {name: sorted(set(map(part, found))) for name, (_, part) in FILTERS.items()}
    for name, (_, part) in FILTERS.items():
        if wanted := asked.get(name):
            found = [entry for entry in found if part(entry) == wanted]
    sums = Counter[tuple[str, str]]()
    for side, line in found:
        sums[side, line.good] += line.change
    totals = ((side, Line(0, None, "", good, total, "")) for (side, good), total in sorted(sums.items()))
    page = Paginator(found[::-1], LINES_A_PAGE).get_page(asked.get("page"))
    context = {
        "visitor": visitor,
        "filters": [(name, FILTERS[name][0], each, asked.get(name)) for name, each in values.items() if each[1:]],
        "totals": books.shown(visitor.table, totals),
        "lines": books.shown(visitor.table, page.object_list),
        "page": page,
    }
    return render(request, "campaign/ledger.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def designs(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    player = current_player(request)
    if not visitor.builds:
        raise Missing("Only a side that builds ships can bring in designs. A referee can look through its eyes.")
    if request.method == "POST":
        try:
            id = linked(link)[1] if (link := request.POST.get("link", "").strip()) else request.POST.get("design", "")
            visitor.edit(with_design(player, FileDesign(seat=visitor.hand.seat, id=id)))
            messages.success(request, "Your yards have the plans.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
        except ValidationError as error:
            messages.error(request, error.message)
        return redirect(request.get_full_path())
    held = [each for force in visitor.view.forces if force.side == visitor.side for each in force.designs.items()]
    shelves = {"Your designs": own_entries(player), "Stock designs": stock_entries()}
    return render(request, "campaign/designs.html", {"visitor": visitor, "held": held, "shelves": shelves})
