"""What clients send and are sent, on the socket and through the API alike."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from tabletop.conduct import Conduct
from tabletop.moves import Hand
from tabletop.positions import HostGame
from tabletop.rules.ruleset import REFEREE, SPECTATORS, Outcome, Problem
from tabletop.tables import Sheet, Table


def _depends_on_ruleset(name: str, *, nullable: bool = False) -> Meta:
    """A field whose type is the ruleset's own. The schema defines the name from the registered rulesets."""
    reference = {"$ref": f"#/components/schemas/{name}"}
    return Meta(extra_json_schema={"anyOf": [reference, {"type": "null"}]} if nullable else reference)


AnyView = Annotated[Any, _depends_on_ruleset("AnyView")]
AnyChoices = Annotated[Any, _depends_on_ruleset("AnyChoices")]
AnyPreview = Annotated[Any, _depends_on_ruleset("AnyPreview")]
AnyReport = Annotated[Any, _depends_on_ruleset("AnyReport")]
AnyEvents = Annotated[Any, _depends_on_ruleset("AnyEvents")]
AnyOrders = Annotated[Raw, _depends_on_ruleset("AnyOrders")]
AnyOrdersOrNull = Annotated[Any, _depends_on_ruleset("AnyOrders", nullable=True)]
AnyEdit = Annotated[Raw, _depends_on_ruleset("AnyEdit")]
Deadline = Annotated[datetime | None, Meta(description="When the step resolves anyway. Null while no clock runs.")]
RefereeStanding = Literal["invited", "joined"] | None
StepNumber = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class ToldEvent(Struct):
    """What every event has, besides the fields of its kind."""

    kind: str
    text: str
    round: int
    phase: str
    step: Annotated[int, Meta(description="The step that the event led to.")]
    n: Annotated[int, Meta(description="Its place among the events of that step that this seat sees, from 1.")]


class SeatStanding(Struct, gc=False):
    name: str
    side: str
    computer: bool
    joined: bool
    playing: bool


class Crewmate(Struct):
    orders: Annotated[AnyOrdersOrNull, Meta(description="Its draft, or else its commit.")]
    lines: Annotated[list[str], Meta(description="Those orders in words.")]
    committed: bool


class Message(Struct, tag_field="type"):
    pass


class GameState(Message, tag="state", kw_only=True):
    step: int
    round: int
    phase: str
    finished: bool
    outcome: Outcome | None
    waiting_on: list[str]
    your_move: bool
    title: str
    seat: str
    side: str
    role: Literal["player", "referee", "spectator"]
    seats: list[SeatStanding]
    referee: RefereeStanding
    conduct: Conduct
    deadline: Deadline
    phases: list[str]
    stops: tuple[str, ...]
    covers: Annotated[list[str], Meta(description="The phases that this seat's commit covers.")]
    dice_hash: str
    rematch: str | None
    host: Annotated[HostGame | None, Meta(description="The campaign of which this battle is a part.")]
    trouble: Annotated[str | None, Meta(description="Set while the server is failing to resolve this step.")]
    orders: AnyOrdersOrNull
    draft: AnyOrdersOrNull
    crew: Annotated[dict[str, Crewmate], Meta(description="By seat, those who share a piece with this one.")]
    view: AnyView
    choices: AnyChoices
    events: AnyEvents
    default_orders: AnyOrders
    suggested_orders: Annotated[Any, _depends_on_ruleset("AnyOrders")] = UNSET


class Waiting(Message, tag="waiting"):
    step: int
    waiting_on: list[str]
    seats: list[SeatStanding]
    referee: RefereeStanding
    conduct: Conduct
    deadline: Deadline


class OwnOrders(Message, tag="orders"):
    """The seat's commit or draft was changed from elsewhere."""

    step: int
    orders: AnyOrdersOrNull
    draft: AnyOrdersOrNull


class CrewOrders(Message, tag="crew"):
    step: int
    crew: dict[str, Crewmate]


class Ack(Message, tag="ack"):
    step: int


class Heartbeat(Message, tag="heartbeat"):
    step: int
    now: datetime


class RematchMade(Message, tag="rematch"):
    id: str


class Trouble(Message, tag="trouble"):
    message: str


class TooLate(Struct):
    """The last three are there when the step is past."""

    errors: list[Problem]
    counted: bool | UnsetType = UNSET
    orders: AnyOrdersOrNull = UNSET
    current_step: int | UnsetType = UNSET


def game_state(
    table: Table, hand: Hand, trouble: str | None, *, suggest: bool = False, standing: Waiting | None = None
) -> GameState:
    fixture, position, seat = table.fixture, table.position, hand.seat
    standing = standing or standing_at(table)
    sight = position.sight(seat)
    own = own_orders(position.step, table.sheet(seat))
    return GameState(
        step=position.step,
        round=position.status.round,
        phase=position.status.phase,
        finished=position.finished,
        outcome=position.status.outcome,
        waiting_on=standing.waiting_on,
        your_move=seat in standing.waiting_on,
        title=fixture.title,
        seat=seat,
        side=fixture.match.sides.get(seat, ""),
        role="referee" if hand.holder == REFEREE else "spectator" if seat == SPECTATORS else "player",
        seats=standing.seats,
        referee=standing.referee,
        conduct=table.conduct,
        deadline=table.deadline,
        phases=list(fixture.match.ruleset.PHASES),
        stops=fixture.match.stops,
        covers=sight.covers,
        dice_hash=fixture.dice_hash,
        rematch=table.roster.rematch,
        host=fixture.host,
        trouble=trouble,
        orders=own.orders,
        draft=own.draft,
        crew=crew_of(table, seat),
        suggested_orders=sight.suggested_orders if suggest else UNSET,
        **sight.as_json,
    )


def own_orders(step: int, sheet: Sheet) -> OwnOrders:
    return OwnOrders(step, sheet.orders and Raw(sheet.orders), sheet.draft and Raw(sheet.draft))


def crew_of(table: Table, seat: str) -> dict[str, Crewmate]:
    crew = {}
    for mate, sheet in table.crew_sheets(seat).items():
        written = sheet.draft or sheet.orders
        lines = table.position.sight(mate).summary(table.fixture.codec.read_orders(written)) if written else []
        crew[mate] = Crewmate(written and Raw(written), lines, sheet.orders is not None)
    return crew


def standing_at(table: Table) -> Waiting:
    roster, playing, computer = table.roster, table.position.status.playing, table.computer
    seats = [
        SeatStanding(name, side, name in computer, name in roster.joined, name in playing)
        for name, side in table.fixture.match.sides.items()
    ]
    referee: RefereeStanding = "joined" if REFEREE in roster.joined else "invited" if roster.refereed else None
    return Waiting(table.position.step, table.awaited, seats, referee, table.conduct, table.deadline)
