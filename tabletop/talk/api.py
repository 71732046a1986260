"""Talk, under each game's own address. Spectators have no part in it, and borrowing a seat's eyes gives no ears."""

from typing import Annotated

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop.talk import conversation
from tabletop.web.bodies import read_body
from tabletop.web.schema import body
from tabletop.web.seated import SeatedView, answers


class LineToSay(Struct, forbid_unknown_fields=True):
    channel: str
    text: str
    key: Annotated[str, Meta(max_length=64, description="Any text. A repeat with the same key is said once.")] = ""


class LineRead(Struct, forbid_unknown_fields=True):
    line: str


class TalkView(SeatedView):
    @extend_schema(
        parameters=[OpenApiParameter("after", str, description="The id of the last line that you have.")],
        responses=answers(conversation.Talk),
    )
    def get(self, request: Request, id: str) -> Response:
        """This seat's channels, and their lines, oldest first."""
        return Response(conversation.talk_for(self.credential.seat, request.query_params.get("after", "")))

    @extend_schema(request=body(LineToSay), responses=answers(conversation.SaidLine))
    def post(self, request: Request, id: str) -> Response:
        """Say a line. The answer comes once it is on disk."""
        wanted = read_body(request, LineToSay)
        return Response(conversation.say(self.credential, wanted.channel, wanted.text, wanted.key))


class ReadView(SeatedView):
    @extend_schema(request=body(LineRead), responses=answers(LineRead))
    def post(self, request: Request, id: str) -> Response:
        """Mark a line's channel as read up to that line."""
        read = read_body(request, LineRead)
        conversation.mark_read(self.credential.seat, read.line)
        return Response(read)
