"""Challenges through the API. Both players then play with their player tokens."""

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat import challenges
from combat.challenge_pages import challenge_link
from combat.challenges import NewChallenge, SeenChallenge
from combat.forces import Pick
from shipyard.api.common import answers
from tabletop.players import current_player, ensure_player
from tabletop.web.bodies import read_body
from tabletop.web.schema import body


class ChallengeAnswer(SeenChallenge, frozen=True, kw_only=True):
    url: str
    """Of its page, to send to a friend."""


def _answer(request: Request, seen: SeenChallenge, status: int = 200) -> Response:
    return Response(ChallengeAnswer(**asdict(seen), url=challenge_link(request._request, seen.id)), status)


class ChallengesView(APIView):
    @extend_schema(request=body(NewChallenge), responses=answers(201, ChallengeAnswer, 400, 404, 409))
    def post(self, request: Request) -> Response:
        """Offer a battle to whoever you give the id, who brings ships of their own."""
        wanted = read_body(request, NewChallenge)
        return _answer(request, challenges.make_challenge(ensure_player(request), wanted), 201)


class ChallengeView(APIView):
    @extend_schema(responses=answers(200, ChallengeAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """Its terms and, once it is accepted, its battle."""
        return _answer(request, challenges.find_challenge(current_player(request), id))

    @extend_schema(responses=answers(204, None, 403, 404, 409))
    def delete(self, request: Request, id: str) -> Response:
        """Withdraw a challenge of yours that is still open."""
        challenges.withdraw_challenge(current_player(request), id)
        return Response(status=204)


class AcceptView(APIView):
    @extend_schema(request=body(Pick), responses=answers(200, ChallengeAnswer, 400, 404, 409))
    def post(self, request: Request, id: str) -> Response:
        """Take up a challenge with these ships. The battle begins at once."""
        ships = read_body(request, Pick)
        return _answer(request, challenges.accept_challenge(ensure_player(request), id, ships))
