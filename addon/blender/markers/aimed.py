"""Pads and teleport volumes, which each aim at another object."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ...collision import Body
from ...figures import Lines, ring
from ...motion.volumes.pads import Pad, Pads
from ...motion.volumes.teleports import Teleports
from ...vectors import DOWN, UP, Vec3, add
from ..level.level import Level
from ..marks import Item, Target
from ..units import metres_per_unit
from .marker import Found, Marker, Site, standing
from .outlines import box_edges, dashed_arrow, diamond, flight
from .placed import Placed

TARGET = Target("footfall_target", "Target", "Where a pad's flight peaks, or where a teleport puts the feet", None)


class _AimedMarker(Marker):
    marks = (TARGET,)
    mode: Item
    offset: Vec3  # Of a new one's target.

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        super().mark(site, each, entry)
        placed = Placed(each, site.scene, metres_per_unit(site.scene))
        if placed.target(TARGET) is None:
            bpy.context.view_layer.update()
            target = site.add_empty(f"{each.name} Target", "PLAIN_AXES", 0.3)
            x, y, _ = placed.centre
            top = max(z for _, _, z in box_edges(placed.box)) if self.offset[2] else placed.position[2]
            target.location = Vector(add((x, y, top), self.offset)) / placed.scale
            TARGET.set(each, target)

    def warning(self, placed: Placed) -> str:
        target, what = placed.target(TARGET), f'The {self.mode[1].lower()} "{placed.name}"'
        if target is None:
            return f"{what} has no target in this scene, so it does nothing"
        return f"{what} does nothing: its target has a broken transform" if target.is_broken else ""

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
    box, icon, colour = standing(1.5, 1.5, 0.1), "TRIA_UP_BAR", (1.0, 0.6, 0.15)

    def connections(self, placed: Placed, keys: Mapping[str, Sequence[Vec3]]) -> Lines:
        target, centre = placed.target(TARGET), placed.centre
        if target is None:
            return []
        peak = target.position
        return (flight(centre, peak) if peak[2] > centre[2] else dashed_arrow(centre, peak)) + diamond(peak, 0.15)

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
    box, icon, colour = standing(1.2, 1.2, 2.2), "MOD_WARP", (0.78, 0.55, 1.0)

    def connections(self, placed: Placed, keys: Mapping[str, Sequence[Vec3]]) -> Lines:
        target = placed.target(TARGET)
        return dashed_arrow(placed.centre, target.position) + ring(target.position, 0.4) if target else []

    def read(self, level: Level, found: Found) -> None:
        targets = dict(self.aimed(level, found))
        for body, target in targets.items():
            if not level.world.ray(add(target, UP), DOWN, inf):
                level.warnings.append(f'The teleport volume "{body.label}" has no floor under its target')
        level.volumes.append(Teleports(targets))
