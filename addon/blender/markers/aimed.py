"""Pads and teleport volumes, which each aim at another object."""

from collections.abc import Iterator

import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...collision import Body
from ...motion.volumes.pads import Pad, Pads
from ...motion.volumes.teleports import Teleports
from ...vectors import Vec3
from ..level.level import Level
from ..marks import Item, Target
from ..units import metres_per_unit
from .marker import Found, Marker, Site

TARGET = Target("footfall_target", "Target", "Where a pad's flight peaks, or where a teleport puts the feet", None)


class _AimedMarker(Marker):
    marks = (TARGET,)
    mode: Item
    offset: Vec3  # Of a new one's target.

    def create(self, site: Site, entry: Item) -> Object:
        added, target = super().create(site, entry), site.add_empty(f"{entry[1]} Target", "PLAIN_AXES", 0.3)
        target.location = site.location + Vector(self.offset) / metres_per_unit(site.scene)
        TARGET.set(added, target)
        return added

    def aimed(self, level: Level, found: Found) -> Iterator[tuple[Body, Vec3]]:
        """Each body that has a target, with that target. The rest get a warning."""
        targets = {}
        for each in found.objects:
            if (target := each.target(TARGET)) and not target.is_broken:
                targets.update(dict.fromkeys(found.own_bodies(each), target.position))
        for body in found.bodies:
            if body in targets:
                yield body, targets[body]
            else:
                what = self.mode[1].lower()
                level.warnings.append(f'The {what} "{body.label}" has no target in this scene, so it does nothing')


class PadMarker(_AimedMarker):
    mode = ("PAD", "Jump Pad", "Launches the player on an arc that peaks at its target")
    entries = (mode,)
    offset = (0.0, 3.0, 4.0)

    def read(self, level: Level, found: Found) -> None:
        pads = []
        for body, target in self.aimed(level, found):
            x, y, z = (body.matrix @ np.append(np.mean(body.mesh.bounds, axis=0), 1))[:3].tolist()
            if target[2] > z + 1e-3:
                pads.append(Pad(body, (x, y, z), target))
            else:
                level.warnings.append(f'The jump pad "{body.label}" does nothing: its target is not above its centre')
        level.volumes.append(Pads(pads))


class TeleportMarker(_AimedMarker):
    mode = ("TELEPORT", "Teleport Volume", "Puts the player's feet at its target")
    entries = (mode,)
    offset = (0.0, 5.0, 0.0)

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Teleports(dict(self.aimed(level, found))))
