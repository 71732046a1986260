import logging
from typing import Any

from django.db import InterfaceError, OperationalError


class Lines(logging.Formatter):
    """A service that is down or full fails every request alike, and a traceback for each would bury the cause."""

    def formatException(self, ei: Any) -> str:
        if isinstance(ei[1], OperationalError | InterfaceError):
            return f"The database failed: {ei[1]}"
        if type(ei[1]).__module__ == "redis.exceptions":
            return f"Redis failed: {ei[1]}"
        return super().formatException(ei)
