"""What a seat can do to its own sheet, and when it may not."""

import msgspec
from msgspec import Raw, Struct

from tabletop.reading import LARGEST_MESSAGE, LARGEST_REQUEST
from tabletop.refusals import Conflict, Refusal, Unidentified
from tabletop.rules.codec import MalformedOrders
from tabletop.rules.ruleset import BY_REFEREE, REFEREE, Orders
from tabletop.tables import Sheet, Table

REVOKED = "This seat has changed hands, and your access to it has ended."


class Hand(Struct, frozen=True):
    """A seat, and the credential by which someone holds it."""

    game: str
    seat: str
    credential: int
    borrowed: bool = False
    """The credential is the referee's, who is looking through this seat's eyes."""

    @property
    def holder(self) -> str:
        return REFEREE if self.borrowed else self.seat


class StepOver(Conflict):
    """The answer needs the sheet of that step, which is no longer in memory. See `Move.too_late`."""

    def __init__(self, move: "Move", table: Table) -> None:
        super().__init__()
        self.move = move
        self.table = table


class Move(Struct, frozen=True):
    hand: Hand
    step: int

    def made_at(self, table: Table) -> Sheet:
        """The seat's sheet after the move. Raises a Refusal if the move is not allowed."""
        if self.hand.credential not in table.roster.credentials:
            raise Unidentified(REVOKED)
        if self.step < table.position.step or table.position.finished:
            raise StepOver(self, table)
        if self.step > table.position.step:
            raise Refusal(f"Step {self.step} has not come yet. The game is at step {table.position.step}.")
        if self.hand.seat in table.roster.computer and not self.hand.borrowed:
            raise Conflict(f"The computer plays {self.hand.seat}.")
        check_playing(table, self.hand.seat)
        return self._rewrite(table)

    def _rewrite(self, table: Table) -> Sheet:
        raise NotImplementedError

    def _signed(self, orders: Orders) -> bytes:
        orders.pop(BY_REFEREE, None)
        return msgspec.json.encode({**orders, BY_REFEREE: True} if self.hand.borrowed else orders)

    def too_late(self, table: Table, stood: bytes | None) -> Conflict:
        counted = stood is not None and self._agrees_with(table, stood)
        if counted:
            fate = "Your orders counted."
        elif stood is None:
            fate = "You had committed no orders for it, so none of yours counted."
        else:
            fate = "These orders came too late to count. The ones that you had committed before were used."
        over = "The game is over." if table.position.finished else f"The game is at step {table.position.step}."
        past = f"Step {self.step} has been resolved. " if self.step < table.position.step else ""
        orders = None if stood is None else Raw(stood)
        return Conflict(f"{past}{over} {fate}", counted=counted, orders=orders, current_step=table.position.step)

    def _agrees_with(self, table: Table, stood: bytes) -> bool:
        return True


class CommitOrders(Move, frozen=True):
    orders: Raw

    def _rewrite(self, table: Table) -> Sheet:
        orders = read_orders(table, self.orders)
        if problems := table.position.sight(self.hand.seat).check(orders):
            raise Refusal(*problems)
        return Sheet(orders=self._signed(orders))

    def _agrees_with(self, table: Table, stood: bytes) -> bool:
        try:
            return table.fixture.codec.read_orders(self.orders) == table.fixture.codec.read_orders(stood)
        except MalformedOrders:
            return False


class SaveDraft(Move, frozen=True):
    orders: Raw

    def _rewrite(self, table: Table) -> Sheet:
        return Sheet(table.sheet(self.hand.seat).orders, self._signed(read_orders(table, self.orders)))


class Withdraw(Move, frozen=True):
    def _rewrite(self, table: Table) -> Sheet:
        sheet = table.sheet(self.hand.seat)
        return Sheet(draft=sheet.draft or sheet.orders)  # A commit clears the draft, so any draft is the newer.


def check_playing(table: Table, seat: str) -> None:
    if table.position.finished:
        raise Conflict("The game is over.")
    if seat not in table.fixture.match.sides:
        raise Conflict("You hold no seat that gives orders. A referee names one with ?as=SEAT.")
    if seat not in table.position.status.playing:
        raise Conflict(f"{seat} is out of the game and has no orders to give.")


def orders_limit(table: Table, seat: str) -> int:
    """The most bytes that a seat may send. It goes by what the seat sees, so the limit tells nothing of the enemy."""
    sight = table.position.sight(seat)
    shown = sum(map(len, (sight.as_json["view"], sight.as_json["default_orders"], sight.suggested_orders)))
    return LARGEST_REQUEST if shown > LARGEST_MESSAGE // 4 else LARGEST_MESSAGE


def read_orders(table: Table, given: Raw) -> Orders:
    try:
        return table.fixture.codec.read_orders(given)
    except MalformedOrders as error:
        raise Refusal(*error.problems) from error
