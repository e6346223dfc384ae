"""Trades memory and short pauses for speed, in a process that has no interface to hold up."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from ..collision import batch_mode

_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # An audit keeps most of what it makes, so frequent collections find little.


@contextmanager
def batch_work() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with batch_mode.switched_on():
            yield
    finally:
        gc.set_threshold(*thresholds)
