from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tabletop.players import new_player
from tabletop.web.schema import shape


class NewPlayer(Struct):
    token: str


class PlayersView(APIView):
    authentication_classes = ()

    @extend_schema(request=None, responses={201: shape(NewPlayer)})
    def post(self, request: Request) -> Response:
        """Become a guest player. The token is shown once; send it as `Authorization: Bearer TOKEN`."""
        return Response(NewPlayer(new_player()[1]), 201)
