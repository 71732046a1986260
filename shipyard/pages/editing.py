"""What every page that edits a draft does: add and remove rows, and put notes beside fields."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from django.http import HttpRequest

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


def change_rows(draft: Draft[Any], verb: str, path: str, new_rows: Mapping[str, Record]) -> str:
    """Returns the path that should have the focus next."""
    if verb == "remove":
        return draft.remove_row(path)
    if verb == "add" and (row := new_rows.get(path.rpartition(".")[2])):
        return draft.add_row(path, row)
    raise Refusal("The form has no such button.")
