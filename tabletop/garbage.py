"""Tuning of Python's garbage collector."""

import gc


def collect_seldom() -> None:
    """Call once a process has loaded its code. Rules make many small objects, and almost no cycles."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
