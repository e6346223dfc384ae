"""Does long work in slices between the interface's events."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import bpy

SLICE_SECONDS = 0.01
_BETWEEN_SLICES = 0.001

Steps = Iterator[float | None]  # A number is seconds to wait. At None the work may be paused.


def run_slice(steps: Steps) -> float | None:
    """Returns what a timer returns: the seconds until the next slice, or None at the end."""
    deadline = time.perf_counter() + SLICE_SECONDS
    for wait in steps:
        if wait or time.perf_counter() > deadline:
            return wait or _BETWEEN_SLICES
    return None


def start_timer(timer: Callable[[], Any], delay: float = 0.0, persistent: bool = False) -> None:
    if not bpy.app.timers.is_registered(timer):
        bpy.app.timers.register(timer, first_interval=delay, persistent=persistent)
