"""Does long work in slices between the interface's events."""

import gc
import time
from collections.abc import Callable, Iterator
from typing import Any

import bpy

from ..walk.session import running_session

SLICE_SECONDS = 0.01
_BETWEEN_SLICES = 0.001

Steps = Iterator[float | None]  # A number is seconds to wait. At None the work may be paused.


def run_slice(steps: Steps, leaves_cycles: bool = False) -> float | None:
    """Returns what a timer returns: the seconds until the next slice, or None at the end.

    `leaves_cycles` is for work whose garbage only a full collection frees.
    """
    deadline = time.perf_counter() + SLICE_SECONDS
    for wait in steps:
        if wait:
            return wait
        if time.perf_counter() > deadline:
            if not (leaves_cycles or running_session()):  # A walk has frozen the collector itself.
                _put_off_full_collection()
            return _BETWEEN_SLICES
    return None


def _put_off_full_collection() -> None:
    """It would hold the interface for several slices, and find next to nothing. Freezing restarts the count to it."""
    gc.collect(1)
    gc.freeze()
    gc.unfreeze()


def start_timer(timer: Callable[[], Any], delay: float = 0.0, persistent: bool = False) -> None:
    if not bpy.app.timers.is_registered(timer):
        bpy.app.timers.register(timer, first_interval=delay, persistent=persistent)
