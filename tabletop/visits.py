"""When each seat was last present, and the last step that it has had on screen.

The sweep stores them from memory. A crash loses a few seconds of them, which at worst repeats a replay.
"""

from datetime import datetime
from threading import Lock

from django.db import connection
from django.utils import timezone

from tabletop.statements import chunked, values_of

# One statement for many seats. A statement for each would keep SQLite locked, and commits waiting, far longer.
_STORE = """
    UPDATE tabletop_seat SET present = column3, seen = CASE WHEN seen > column4 THEN seen ELSE column4 END
    FROM ({}) AS visit WHERE game_id = column1 AND name = column2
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
    adapt = connection.ops.adapt_datetimefield_value
    rows = [(*seat, adapt(when), step) for seat, (when, step) in visits]
    for some in chunked(rows):
        values, parameters = values_of(some)
        with connection.cursor() as cursor:
            cursor.execute(_STORE.format(values), parameters)
    with _lock:
        for key, visit in visits:
            if _unstored.get(key) == visit:
                del _unstored[key]
