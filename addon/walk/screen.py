"""The view in which the pointer moves."""

from dataclasses import dataclass, field
from math import hypot

import numpy as np

from ..arrays import Array
from ..menu.events import Point
from ..menu.rows import Rect
from ..vectors import Vec3


@dataclass
class Screen:
    size: Point = (1280.0, 720.0)  # In interface units, as is `free`.
    free: Rect = field(default_factory=lambda: Rect(0, 0, 1280, 720))  # What no toolbar or sidebar covers.
    ui_scale: float = 1.0
    grid: float = 1.0  # Metres.
    placement: Array = field(default_factory=lambda: np.eye(4))  # Of the eye, in metres.
    projection: Array = field(default_factory=lambda: np.eye(4))

    @property
    def centre(self) -> Point:
        return self.size[0] / 2, self.size[1] / 2

    def ray(self, point: Point) -> tuple[Vec3, Vec3]:
        """An origin and a unit direction. In doubles, since Blender's floats are too coarse far from the origin."""
        x, y = (2 * point[axis] / self.size[axis] - 1 for axis in (0, 1))
        inverse = np.linalg.inv(self.projection)
        near, far = ((end := inverse @ (x, y, depth, 1.0))[:3] / end[3] for depth in (-1.0, 0.0))
        dx, dy, dz = (self.placement[:3, :3] @ (far - near)).tolist()
        length = hypot(dx, dy, dz)
        ox, oy, oz = (self.placement @ (*near, 1.0))[:3].tolist()
        return (ox, oy, oz), (dx / length, dy / length, dz / length)
