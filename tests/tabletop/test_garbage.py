import asyncio
import gc
import weakref

from tabletop import garbage


class Knot:
    def __init__(self):
        self.itself = self


def test_an_old_cycle_is_kept_until_enough_large_messages_have_passed(monkeypatch):
    async def watch():
        collector = asyncio.create_task(garbage.collect_by_the_clock())
        knot = Knot()
        gc.collect()
        knot, freed = weakref.ref(knot), []
        for size, count in ((garbage.BULKY_BYTES, 1000), (4_000_000, 13)):
            for _ in range(count):
                garbage.discarded(size)
            await asyncio.sleep(1.5 * garbage.YOUNG_SECONDS)
            freed.append(knot() is None)
        collector.cancel()
        return freed

    monkeypatch.setattr(garbage, "YOUNG_SECONDS", 0.7)  # Then each second's round is one tick.
    monkeypatch.setattr(garbage, "_bulk", 0)
    try:
        assert asyncio.run(watch()) == [False, True]
    finally:
        gc.enable()
