"""What has happened so far. Once a game has ended, these show everything."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop import history
from tabletop.messages import AnyReport
from tabletop.rules.export import Export, PartialExport
from tabletop.web.schema import shape
from tabletop.web.seated import ERRORS, WatchedView, answers


class EventsView(WatchedView):
    @extend_schema(
        parameters=[OpenApiParameter("after", int, description="The last step whose events you have; 0 for all.")],
        responses=answers(history.Events),
    )
    def get(self, request: Request, id: str) -> Response:
        """The events that this seat may see, oldest first."""
        return Response(history.events_after(self.table(), self.hand.seat, self.number("after", "0")))


class TimelineView(WatchedView):
    @extend_schema(responses=answers(list[history.Moment]))
    def get(self, request: Request, id: str) -> Response:
        """Every step so far."""
        return Response(history.timeline(self.table()))


class StepView(WatchedView):
    @extend_schema(responses=answers(history.PastStep))
    def get(self, request: Request, id: str, step: int) -> Response:
        """The view at a step, and the events that led to it."""
        return Response(history.past_step(self.table(), self.hand.seat, step))


class ReportView(WatchedView):
    @extend_schema(responses=answers(AnyReport))
    def get(self, request: Request, id: str) -> Response:
        """The summing-up of a finished game."""
        return Response(history.report(self.table()))


class ExportView(WatchedView):
    @extend_schema(responses={"200": {"anyOf": [shape(Export), shape(PartialExport)]}, "default": ERRORS})
    def get(self, request: Request, id: str) -> Response:
        """The game as one file: whole once finished, and before then only what this seat has seen."""
        download = {"Content-Disposition": f'attachment; filename="traveller-{id}.json"'}
        return Response(history.export(self.table(), self.hand.seat), headers=download)
