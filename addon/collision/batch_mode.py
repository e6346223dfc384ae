"""For work that asks all over a level, and that no one is waiting on from frame to frame. No answer changes.

More triangles stay prepared, busy tiles are sorted, and short probes use the triangles that a capsule has cached.
"""

from collections.abc import Iterator
from contextlib import contextmanager

is_on = False


@contextmanager
def switched_on() -> Iterator[None]:
    global is_on
    usual, is_on = is_on, True
    try:
        yield
    finally:
        is_on = usual
