"""A gamepad's sticks and buttons at one moment."""

from math import hypot
from typing import NamedTuple

Stick = tuple[float, float]  # Right and up, each from -1 to 1.


class PadReading(NamedTuple):
    names: tuple[str, ...] = ()
    left: Stick = (0.0, 0.0)
    right: Stick = (0.0, 0.0)
    buttons: frozenset[str] = frozenset()

    def stick(self, side: str, dead_zone: float) -> Stick:
        """Not rescaled beyond the dead zone, so that a half push stays a half."""
        x, y = self.left if side == "left" else self.right
        push = hypot(x, y)
        return (x / max(push, 1.0), y / max(push, 1.0)) if push > dead_zone else (0.0, 0.0)


NO_PAD = PadReading()
