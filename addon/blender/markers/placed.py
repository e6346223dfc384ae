"""A marker object, measured in metres."""

from typing import NamedTuple

import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ...arrays import Array
from ...collision.body import FARTHEST
from ...vectors import Vec3
from ..marks import Mark
from ..transforms import heading_and_pitch, world_matrix
from ..units import to_metres


class Placed(NamedTuple):
    source: Object
    scene: Scene
    scale: float  # Metres per Blender unit.

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def position(self) -> Vec3:
        return to_metres(world_matrix(self.source).translation, self.scale)

    @property
    def heading(self) -> float:
        turn = world_matrix(self.source).to_3x3().normalized()
        return heading_and_pitch(turn @ Vector((0, 1, 0)), turn @ Vector((0, 0, 1)))[0]

    @property
    def is_broken(self) -> bool:
        return not all(abs(part) < FARTHEST for part in self.position)

    @property
    def box(self) -> Array:
        """The matrix that places the cube from -1 to 1 over its bounds."""
        source, size = self.source, self.source.empty_display_size
        corners = np.array([(-size,) * 3, (size,) * 3] if source.type == "EMPTY" else source.bound_box)
        box = np.diag([*np.maximum(np.ptp(corners, axis=0) / 2, 1e-3), 1.0])
        box[:3, 3] = corners.mean(axis=0)
        return np.diag([self.scale, self.scale, self.scale, 1.0]) @ np.array(world_matrix(source)) @ box

    def target(self, mark: Mark[Object | None]) -> "Placed | None":
        """The other object that one of its marks points at, if that is in the scene."""
        other = mark.get(self.source)
        is_there = other and other != self.source and other.name in self.scene.objects
        return self._replace(source=other) if is_there else None
