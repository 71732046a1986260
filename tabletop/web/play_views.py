"""The current step: look, try, and give orders."""

from typing import Annotated, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop.machine import machine
from tabletop.messages import Ack, AnyOrders, AnyPreview, GameState, StepNumber, TooLate, game_state
from tabletop.moves import CommitOrders, Move, SaveDraft, Withdraw, check_playing, orders_limit, read_orders
from tabletop.reading import LARGEST_MESSAGE
from tabletop.rules.ruleset import Problem
from tabletop.web.bodies import read_body, stated_size
from tabletop.web.schema import body
from tabletop.web.seated import SightedView, WatchedView, answers

T = TypeVar("T")

YES = ("1", "true")
STORED = answers(Ack, status_409=TooLate)


class OrdersForStep(Struct):
    step: StepNumber
    orders: AnyOrders


class OrdersToTry(Struct):
    orders: AnyOrders
    focus: Annotated[str | None, Meta(description="In a vector battle, the one ship to give ranges and odds for.")] = (
        None
    )


class Tried(Struct):
    preview: AnyPreview
    problems: list[Problem]


def _read(view: SightedView, shape: type[T]) -> T:
    is_large = stated_size(view.request) > LARGEST_MESSAGE
    return read_body(view.request, shape, orders_limit(view.table(), view.hand.seat) if is_large else LARGEST_MESSAGE)


def _play(move: Move) -> Response:
    machine.play_and_wait(move)
    return Response(Ack(move.step))


class StateView(WatchedView):
    @extend_schema(
        parameters=[OpenApiParameter("suggest", int, enum=[0, 1], description="1 adds `suggested_orders`.")],
        responses=answers(GameState),
    )
    def get(self, request: Request, id: str) -> Response:
        """The game as this seat sees it."""
        suggest = request.query_params.get("suggest") in YES
        return Response(game_state(self.table(), self.hand, machine.trouble(id), suggest=suggest))


class OrdersView(SightedView):
    @extend_schema(request=body(OrdersForStep), responses=STORED)
    def post(self, request: Request, id: str) -> Response:
        """Commit orders, or replace them while the step is open. The answer comes once they are on disk."""
        given = _read(self, OrdersForStep)
        return _play(CommitOrders(self.hand, given.step, given.orders))

    @extend_schema(parameters=[OpenApiParameter("step", int, required=True)], responses=STORED)
    def delete(self, request: Request, id: str) -> Response:
        """Withdraw the commit, which becomes the draft unless one was saved since."""
        return _play(Withdraw(self.hand, self.number("step")))


class DraftView(SightedView):
    @extend_schema(request=body(OrdersForStep), responses=STORED)
    def put(self, request: Request, id: str) -> Response:
        """Save orders that are well formed but need not be legal. A commit stands until it is replaced."""
        given = _read(self, OrdersForStep)
        return _play(SaveDraft(self.hand, given.step, given.orders))


class PreviewView(SightedView):
    @extend_schema(request=body(OrdersToTry), responses=answers(Tried))
    def post(self, request: Request, id: str) -> Response:
        """What orders would give, and what is wrong with them. Nothing is stored."""
        table = self.table()
        given = _read(self, OrdersToTry)
        orders = read_orders(table, given.orders)
        check_playing(table, self.hand.seat)
        return Response(Tried(*table.position.sight(self.hand.seat).preview(orders, given.focus)))
