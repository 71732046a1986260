"""Tuning of Python's garbage collector. Rules make many small objects, and almost no cycles."""

import asyncio
import gc
import sys
from time import monotonic

YOUNG_SECONDS = 0.2
GROWTH = 1.5
BULKY_BYTES = 100_000
MOST_BULK = 50_000_000
LONGEST_SECONDS = 600

_bulk = 0


def collect_seldom() -> None:
    """Call once a process has loaded its code."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def discarded(size: int) -> None:
    """Call when done with a message. A cycle may hold it still, and however large it is, it counts as one block."""
    global _bulk
    if size > BULKY_BYTES:
        _bulk += size


async def collect_by_the_clock() -> None:
    """For a server, whose pauses players feel.

    Python collects when enough more objects have been made than freed. A busy server frees as many as it makes, so
    by then every game's objects are new, and one collection stops all games for a fifth of a second. Closed sockets
    and slow requests leave cycles among the old objects, which are therefore collected too, whenever they may have
    come to much.
    """
    global _bulk
    gc.disable()
    blocks, since = sys.getallocatedblocks(), monotonic()
    while True:
        for _ in range(round(1 / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > GROWTH * blocks or _bulk > MOST_BULK or monotonic() - since > LONGEST_SECONDS:
            gc.collect()
            blocks, since, _bulk = sys.getallocatedblocks(), monotonic(), 0
