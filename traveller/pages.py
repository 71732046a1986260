"""The home page and the rules manual."""

import re
from functools import cache

import markdown
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.theatres import THEATRES, Theatre
from combat.rulesets import RULEBOOKS, USUAL
from combat.rulesets.rulebook import Rulebook
from tabletop.games import games_of
from tabletop.players import current_player
from traveller.lobby.board import invitations_to

GAMES_AT_HOME = 6
BOOKS: dict[str, Rulebook | Theatre] = {**RULEBOOKS, **THEATRES}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    games = games_of(player)
    shown = {"games": games[:GAMES_AT_HOME], "all_games": len(games), "offers": invitations_to(player)}
    return render(request, "home.html", shown)


@require_safe
def rules(request: HttpRequest, ruleset: str = USUAL.name) -> HttpResponse:
    if ruleset not in BOOKS:
        raise Http404
    return render(request, "rules.html", {"manual": _manual(ruleset), "ruleset": ruleset, "books": BOOKS.values()})


@cache
def _manual(ruleset: str) -> str:
    """A ruleset's chapters make one page. A link to a chapter goes to its page, and one to any other doc is dropped."""
    pages = {chapter: reverse("rules", args=[book.name]) for book in BOOKS.values() for chapter in book.manual}
    pages |= dict.fromkeys(BOOKS[ruleset].manual, "")

    def relinked(link: re.Match[str]) -> str:
        words, chapter, anchor = link.groups("#")
        return f"[{words}]({pages[chapter]}{anchor})" if chapter in pages else words

    chapters = (settings.ASSETS / "docs" / f"{name}.md" for name in BOOKS[ruleset].manual)
    text = "\n\n".join(chapter.read_text(encoding="utf-8") for chapter in chapters)
    text = re.sub(r"\[([^]]+)]\(([\w-]+)\.md(#[^)]*)?\)", relinked, text)
    html = markdown.markdown(text, extensions=["tables", "toc", "fenced_code"])
    return re.sub("<(table|pre)>", r'<\1 tabindex="0">', html)  # So that a keyboard can scroll a wide one.
