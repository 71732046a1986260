"""The log that is kept of a fleet while its queue is played forward on what its side knows."""

from collections.abc import Callable
from typing import Any, Generic

from msgspec import Struct

from campaign.rules import views
from campaign.rules.events import Halted, Idle, News
from campaign.rules.forces import AnyFleet
from campaign.rules.shapes import Stage
from campaign.rules.turn import AnyTurn
from tabletop.rules.hexes import Hex


class Log(Struct, Generic[Stage]):
    fleet: AnyFleet
    """As it set out."""
    route: list[Stage] = []
    lines: list[str] = []
    warnings: list[str] = []
    price: int = 0
    done: int | None = None

    def note(self, turn: AnyTurn, event: News, when: int) -> None:
        place = turn.label(event.at) if event.at else ""
        if isinstance(event, Idle):
            self.done = when
        elif isinstance(event, Halted):
            self.warnings.append(f"It will stop at {place} in {turn.TURN} {when}. {event.reason}")
        else:
            self.lines.append(f"{turn.TURN.capitalize()} {when}: {event.would(place)}")

    def forecast(self, turn: AnyTurn, task_words: Callable[[Any, Callable[[Hex], str]], str]) -> dict[str, Any]:
        """The fields of a `Forecast`, once the play is over."""
        start = self.fleet
        fleet = turn.forces[start.side].fleets.get(start.name)
        return {
            "fleet": start.name,
            "at": start.at,
            "ships": start.ships,
            "task_words": tuple(task_words(task, turn.label) for task in start.agenda),
            "route": tuple(self.route),
            "done": self.done,
            "price": self.price,
            "lines": tuple(self.lines),
            "warnings": tuple(dict.fromkeys(self.warnings)),
            "stocks": views.total(turn.holdings(start.side, ship) for ship in (turn.ships(fleet) if fleet else ())),
        }
