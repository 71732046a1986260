"""The rulesets under which a battle can be fought. To add one, see "Adding a ruleset" in docs/architecture.md."""

from reprlib import repr as abridged

from combat.rulesets import line, surface, vector
from combat.rulesets.rulebook import Rulebook
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import register

RULEBOOKS: dict[str, Rulebook] = {
    book.name: book
    for book in (
        vector.RULEBOOK,
        line.RULEBOOK,
        surface.RULEBOOK,
    )
}  # fmt: skip

USUAL = vector.RULEBOOK
"""For a scenario or a request that names none."""


def register_rulesets() -> None:
    """Makes them known to the turn machine, with or without Django."""
    for book in RULEBOOKS.values():
        register(book.rules)


def find_rulebook(name: str | None) -> Rulebook:
    if name and name not in RULEBOOKS:
        raise Refusal(f"There is no ruleset called {abridged(name)}. There are: {', '.join(RULEBOOKS)}.")
    return RULEBOOKS[name] if name else USUAL
