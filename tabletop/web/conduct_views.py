"""Running a game: acts, substitutes, spectators, and keeping track of visits."""

from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop import acts, hooks, seating
from tabletop.loading import positions
from tabletop.machine import machine
from tabletop.messages import StepNumber
from tabletop.players import current_player
from tabletop.positions import encoded
from tabletop.reading import read_json
from tabletop.rules.deeds import edit_type
from tabletop.rules.ruleset import OwnEdit
from tabletop.rulings import Petition
from tabletop.visits import note_visit
from tabletop.web.bodies import read_body
from tabletop.web.origins import join_url
from tabletop.web.schema import body
from tabletop.web.seated import SeatedView, answers


class ActToDo(Struct, forbid_unknown_fields=True):
    act: acts.AnyAct
    step: Annotated[StepNumber | None, Meta(description="If given, the act is refused at any other step.")] = None
    id: Annotated[str, Meta(max_length=64, description="Any text. A repeat at the same step takes effect once.")] = ""


class Done(Struct):
    done: bool = True


class SeatWanted(Struct, forbid_unknown_fields=True):
    seat: acts.SeatName


class SharedLink(Struct):
    join_url: str


class Visit(Struct, forbid_unknown_fields=True):
    step: StepNumber


class ActsView(SeatedView):
    @extend_schema(request=body(ActToDo), responses=answers(Done))
    def post(self, request: Request, id: str) -> Response:
        """Resign, vote, change the clock, or do one of the referee's acts. The answer comes once it is on disk."""
        wanted, past = read_body(request, ActToDo), None
        if isinstance(wanted.act, acts.Rewind) and wanted.act.step < (table := self.table()).position.step:
            past = next(positions(table.fixture, wanted.act.step, wanted.act.step), None)
        act = self._completed(wanted.act) if isinstance(wanted.act, acts.Edit) else wanted.act
        machine.play_and_wait(Petition(seating.hand_of(self.credential), act, wanted.step, wanted.id, past))
        return Response(Done())

    def _completed(self, act: acts.Edit) -> acts.Edit | acts.EditOwn:
        edit = read_json(bytes(act.edit), edit_type(self.table().fixture.match.ruleset))
        for complete in hooks.ON_EDIT:
            edit = complete(current_player(self.request), edit)
        own = isinstance(edit, OwnEdit) and edit.seat == self.seat
        return acts.EditOwn(encoded(edit)) if own else acts.Edit(encoded(edit))


class SubstitutesView(SeatedView):
    left_to_host = True

    @extend_schema(request=body(SeatWanted), responses=answers(SharedLink))
    def post(self, request: Request, id: str) -> Response:
        """An invitation to take over a seat. When the referee asks, its holder is shut out at once."""
        name, asker = read_body(request, SeatWanted).seat, self.credential.seat
        machine.play_and_wait(Petition(seating.hand_of(self.credential), acts.Substitute(name)))
        secret = seating.substitutes_link(id, name, oust=asker.is_referee)
        return Response(SharedLink(join_url(request._request, asker.game, secret)))


class SpectatorsView(SeatedView):
    admits_spectators = left_to_host = True

    @extend_schema(request=None, responses=answers(SharedLink))
    def post(self, request: Request, id: str) -> Response:
        """The link by which anyone can watch, and after the end see the replay. Its secret is a token too."""
        game = self.credential.seat.game
        return Response(SharedLink(join_url(request._request, game, seating.spectators_link(game))))


class VisitView(SeatedView):
    @extend_schema(request=body(Visit), responses=answers(Visit))
    def post(self, request: Request, id: str) -> Response:
        """Say that the player is looking at a step. The answer is the latest that they had seen before, or 0."""
        seat = self.credential.seat
        step = min(read_body(request, Visit).step, seat.game.step)
        return Response(Visit(max(seat.seen, note_visit(id, seat.name, step))))
