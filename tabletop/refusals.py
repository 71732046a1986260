"""Every way in which the server says no. The socket and the API pass these on in the same words."""

from typing import Any

from tabletop.rules.ruleset import Problem


class Refusal(Exception):
    status = 400

    def __init__(self, *problems: Problem | str, **details: Any) -> None:
        self.problems = [Problem(problem) if isinstance(problem, str) else problem for problem in problems]
        self.details = details
        super().__init__(" ".join(problem.message for problem in self.problems))


class Unidentified(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    """The request is sound, but not at this point in the game."""

    status = 409


class Oversized(Refusal):
    status = 413


class Unavailable(Refusal):
    """The server could not do it just now. The same request may be sent again."""

    status = 503


NO_DATABASE = "The server cannot use its database. Try again shortly."
