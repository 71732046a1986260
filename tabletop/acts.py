"""What the players and the referee can ask for besides orders. `tabletop.rulings` carries these out."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tabletop.conduct import LONGEST_CLOCK, Motion
from tabletop.messages import AnyEdit, StepNumber

SeatName = Annotated[str, Meta(max_length=200)]
Sentence = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"\S")]


class Act(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    referees: ClassVar[bool] = False
    """Whether it is the referee's alone."""


class Resign(Act, frozen=True, tag="resign"):
    """The side gives up, or if allies fight on, the computer takes the seat."""


class ComeBack(Act, frozen=True, tag="come_back"):
    """Take the seat back from the computer. A commit does so too."""


class Delegate(Act, frozen=True, tag="delegate"):
    """Leave one's seat to the computer until one comes back. The referee leaves every seat to it."""


class Vote(Act, frozen=True, tag="vote"):
    """A motion carries when all agree, or at the referee's word. One vote against closes it."""

    motion: Motion
    agree: bool = True


class Resume(Act, frozen=True, tag="resume"):
    """End a pause."""


class Extend(Act, frozen=True, tag="extend"):
    """Add to the clock. A player can give time only to the other sides."""

    seconds: Annotated[int, Meta(ge=1, le=LONGEST_CLOCK)]


class Substitute(Act, frozen=True, tag="substitute"):
    """Sent through an endpoint of its own, which answers with the link."""

    seat: SeatName


class EditOwn(Act, frozen=True, tag="edit_own"):
    """What an `edit` becomes when it is one that the sender may make for their own seat."""

    edit: AnyEdit


class RefereesAct(Act, frozen=True):
    referees = True


class Narrate(RefereesAct, frozen=True, tag="narrate"):
    text: Annotated[str, Meta(min_length=1, max_length=2_000, pattern=r"\S")]
    side: Annotated[SeatName | None, Meta(description="The one side that hears it. Left out, all do.")] = None


class Roll(RefereesAct, frozen=True, tag="roll"):
    dice: Annotated[int, Meta(ge=1, le=20)] = 2
    secret: bool = False
    purpose: Sentence | None = None


class Hold(RefereesAct, frozen=True, tag="hold"):
    """While it is on, the clock stands and only `resolve` ends a step."""

    on: bool = True


class Resolve(RefereesAct, frozen=True, tag="resolve"):
    """End the step now. Seats that are still awaited play their drafts, or else standing orders."""


class Rewind(RefereesAct, frozen=True, tag="rewind"):
    """Open a new step with the state of an earlier one, and new dice."""

    step: StepNumber


class StandIn(RefereesAct, frozen=True, tag="stand_in"):
    """Give a player's seat to the computer for now, or give it back."""

    seat: SeatName
    on: bool = True


class End(RefereesAct, frozen=True, tag="end"):
    winner: Annotated[SeatName | None, Meta(description="A side, or null for a draw.")]
    reason: Sentence = "The referee has called the battle."


class Edit(RefereesAct, frozen=True, tag="edit"):
    edit: AnyEdit


PlayersAct = Resign | ComeBack | Delegate | Vote | Resume | Extend
AnyAct = PlayersAct | Narrate | Roll | Hold | Resolve | Rewind | StandIn | End | Edit
