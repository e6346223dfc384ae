"""Trades memory and short pauses for speed, in a process that has no interface to hold up."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from ..collision.tile import sorting_busy_tiles
from ..collision.tiling import preparing_up_to

_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # An audit keeps most of what it makes, so frequent collections find little.
_MOST_PREPARED = 150_000  # Triangles, of about 2.5 kB. The search returns to each part of a level several times.


@contextmanager
def batch_work() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with preparing_up_to(_MOST_PREPARED), sorting_busy_tiles():
            yield
    finally:
        gc.set_threshold(*thresholds)
