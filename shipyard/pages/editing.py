"""What every page that edits a draft does: add and remove rows, and put notes beside fields."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from shipyard.pages.common import from_htmx
from shipyard.pages.drafts import Draft
from shipyard.rules.record import Record
from tabletop.refusals import Refusal


class Note(NamedTuple):
    """Shown beside the input or row with this path, or else beside the nearest thing that holds it."""

    path: str
    text: str
    kind: Literal["error", "problem", "advice", "fact"]


def errors_of(draft: Draft[Any]) -> list[Note]:
    return [Note(path, text, "error") for path, text in draft.errors.items()]


def action_of(request: HttpRequest) -> tuple[str, str]:
    """A button's value is a verb, and perhaps what it applies to."""
    verb, _, subject = request.POST.get("action", "").partition(" ")
    return verb, subject


def version_of(request: HttpRequest) -> int | None:
    version = request.POST.get("version", "")
    return int(version) if version.isdecimal() and len(version) < 10 else None


@contextmanager
def pressed(request: HttpRequest, context: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Gives the button's action. A refusal goes into the context, so that what was typed stays on the page."""
    context |= {"version": version_of(request), "unsaved": True, "focus": request.POST.get("action", "")}
    try:
        yield action_of(request)
    except Refusal as refusal:
        context |= {"refusal": str(refusal), "lost_original": refusal.status != Refusal.status}


def show(request: HttpRequest, page: str, form: str, context: dict[str, Any]) -> HttpResponse:
    """htmx is sent only the part that it swaps."""
    return render(request, f"shipyard/{form if from_htmx(request) else page}.html", context)


def change_rows(draft: Draft[Any], verb: str, path: str, new_rows: Mapping[str, Record]) -> str:
    """Returns the path that should have the focus next."""
    if verb == "remove":
        return draft.remove_row(path)
    if verb == "add" and (row := new_rows.get(path.rpartition(".")[2])):
        return draft.add_row(path, row)
    raise Refusal("The form has no such button.")
