"""A marker object where it stands, measured in metres. In a collection that is instanced, it stands once for each."""

from dataclasses import dataclass, replace

import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from ...arrays import Array
from ...collision.body import FARTHEST
from ...vectors import Vec3
from ..level.names import without_copy_number
from ..marks import Number, Target
from ..transforms import heading_and_pitch, world_matrix
from ..units import to_metres

SIZE = Number("footfall_size", "Size", "A cube empty's size, which glTF and FBX files have no other place for", 0.0)


@dataclass(frozen=True)
class Placed:
    source: Object
    scene: Scene
    scale: float  # Metres per Blender unit.
    instancer: "Placed | None" = None

    @property
    def name(self) -> str:
        return f"{self.source.name} in {self.instancer.name}" if self.instancer else self.source.name

    @property
    def owner(self) -> Object:
        """The object that puts it into the scene."""
        return self.instancer.owner if self.instancer else self.source

    @property
    def matrix(self) -> Matrix:
        if self.instancer is None:
            return world_matrix(self.source)
        offset = Matrix.Translation((-self.instancer.source.instance_collection.instance_offset)[:])
        return self.instancer.matrix @ offset @ world_matrix(self.source)

    @property
    def position(self) -> Vec3:
        return to_metres(self.matrix.translation, self.scale)

    @property
    def heading(self) -> float:
        turn = self.matrix.to_3x3().normalized()
        return heading_and_pitch(turn @ Vector((0, 1, 0)), turn @ Vector((0, 0, 1)))[0]

    @property
    def is_broken(self) -> bool:
        return not all(abs(part) < FARTHEST for part in self.position)

    @property
    def box(self) -> Array:
        """The matrix that places the cube from -1 to 1 over its bounds."""
        source = self.source
        size = (source.empty_display_type != "CUBE" and SIZE.get(source)) or source.empty_display_size
        corners = np.array([(-size,) * 3, (size,) * 3] if source.type == "EMPTY" else source.bound_box)
        box = np.diag([*np.maximum(np.ptp(corners, axis=0) / 2, 1e-3), 1.0])
        box[:3, 3] = corners.mean(axis=0)
        return np.diag([self.scale, self.scale, self.scale, 1.0]) @ np.array(self.matrix) @ box

    @property
    def centre(self) -> Vec3:
        """Of its bounds."""
        x, y, z = self.box[:3, 3].tolist()
        return x, y, z

    @property
    def is_collapsed(self) -> bool:
        """Whether it has no area left, or no place. A volume that is only flat can still be touched."""
        linear = np.array(self.matrix)[:3, :3]
        return self.is_broken or not (np.abs(linear) < FARTHEST).all() or bool(np.linalg.matrix_rank(linear) < 2)

    def target(self, mark: Target) -> "Placed | None":
        """The other object that a mark names: in the same instance if it is there, or else further out."""
        wanted = mark.get(self.source)
        if wanted is None:
            return None
        if isinstance(wanted, str):  # An importer numbers a name that is taken, but keeps the object's parent.
            stem = without_copy_number(wanted)
            children = [each for each in self.source.children if without_copy_number(each.name) == stem]
            wanted = children[0] if len(children) == 1 else wanted
        scope: Placed | None = self
        while scope:
            scope = scope.instancer
            objects = scope.source.instance_collection.all_objects if scope else self.scene.objects
            other: Object | None = objects.get(wanted if isinstance(wanted, str) else wanted.name)
            if other:
                return replace(self, source=other, instancer=scope) if other != self.source else None
        return None
