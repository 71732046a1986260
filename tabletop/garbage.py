"""Tuning of Python's garbage collector. Rules make many small objects, and almost no cycles."""

import asyncio
import gc
import sys

YOUNG_SECONDS = 0.2
GROWTH = 1.5


def collect_seldom() -> None:
    """Call once a process has loaded its code."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


async def collect_by_the_clock() -> None:
    """For a server, whose pauses players feel.

    Python collects when enough more objects have been made than freed. A busy server frees as many as it makes, so
    by then every game's objects are new, and one collection stops all games for a fifth of a second. Closed sockets
    leave cycles among the old objects, which are therefore collected too, whenever memory has grown by half.
    """
    gc.disable()
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(round(1 / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
