"""Choosing notices, and the pages that their links lead to. No GET changes anything, as mail scanners open links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from tabletop.notices import destinations
from tabletop.notices.destinations import Kind
from tabletop.players import current_player
from tabletop.refusals import Refusal


def choose(request: HttpRequest) -> HttpResponse:
    kind, refused = request.POST.get("kind", ""), None
    if kind in Kind.values:
        try:
            messages.success(request, _act(request, kind))
            return redirect("notices:settings")
        except Refusal as refusal:
            refused = refusal
    shown = {"chosen": destinations.settings_of(current_player(request)), "refused": refused}
    return render(request, "notices/settings.html", shown, status=refused.status if refused else 200)


def _act(request: HttpRequest, kind: str) -> str:
    if "remove" in request.POST:
        destinations.remove(current_player(request), kind)
        return "Those notices are stopped."
    if "test" in request.POST:
        destinations.send_test(request, current_player(request), kind)
        return "The test is sent."
    destinations.choose(request, kind, request.POST.get("address", ""))
    return "Saved."


def confirm(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        destinations.confirm(token)
    return render(request, "notices/confirm.html")


@csrf_exempt  # A mail program posts here by itself (RFC 8058). The token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        destinations.unsubscribe(token)
    return render(request, "notices/unsubscribe.html")
