"""When each seat was last present, and the last step that it has had on screen.

The sweep stores them from memory. A crash loses a few seconds of them, which at worst repeats a replay.
"""

from datetime import datetime
from threading import Lock

from django.db import connection, transaction
from django.utils import timezone

# Run for every seat that is playing. Building it with the ORM would cost more than running it.
_STORE = """
    UPDATE tabletop_seat SET present = %s, seen = CASE WHEN seen > %s THEN seen ELSE %s END
    WHERE game_id = %s AND name = %s
"""

_unstored: dict[tuple[str, str], tuple[datetime, int]] = {}
_lock = Lock()


def note_visit(game_id: str, seat: str, step: int = 0) -> int:
    """Gives the latest step that was noted before, if it is not yet stored."""
    with _lock:
        seen = _unstored.get((game_id, seat), (None, 0))[1]
        _unstored[game_id, seat] = timezone.now(), max(seen, step)
    return seen


def store_visits() -> None:
    with _lock:
        visits = sorted(_unstored.items())
    if not visits:
        return
    adapt = connection.ops.adapt_datetimefield_value
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_STORE, [(adapt(when), step, step, *seat) for seat, (when, step) in visits])
    with _lock:
        for key, visit in visits:
            if _unstored.get(key) == visit:
                del _unstored[key]
