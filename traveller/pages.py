"""The home page and the rules manual."""

import re
from functools import cache

import markdown
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tabletop.games import games_of
from tabletop.players import current_player
from traveller.lobby.board import invitations_to

GAMES_AT_HOME = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    games = games_of(player)
    shown = {"games": games[:GAMES_AT_HOME], "all_games": len(games), "offers": invitations_to(player)}
    return render(request, "home.html", shown)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"manual": _manual()})


@cache
def _manual() -> str:
    chapters = (settings.ASSETS / "docs" / f"{name}.md" for name in ("rules", "rules-guns", "rules-flight"))
    text = "\n\n".join(chapter.read_text(encoding="utf-8") for chapter in chapters)
    # On one page, a link from one chapter to another is a link within it.
    text = re.sub(r"\]\(rules(?:-\w+)?\.md(#|\))", lambda link: "](#" + link[1].lstrip("#"), text)
    return markdown.markdown(text, extensions=["tables", "toc", "fenced_code"])
