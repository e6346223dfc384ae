"""Draws the markers that the game view would hide with the overlays: empties, and volumes that show as wires."""

from collections.abc import Iterator
from math import dist
from typing import Any

import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ... import figures
from ...collision import Body
from ...motion.volumes.checkpoints import Checkpoints
from ...motion.volumes.keys import KEYS, Keys
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.ladders import Ladders
from ...motion.volumes.links import Links
from ...motion.volumes.pads import Pads
from ...motion.volumes.teleports import Teleports
from ...motion.volumes.water import Water
from ...settings.declare import Rgb
from ...vectors import UP, Vec3, add_scaled, subtract
from ...walk.walk import Walk
from ..gpu.model import draw_lit
from ..gpu.space import draw_lines, fill_shader, in_metres, saved_matrices
from ..markers.aimed import PadMarker, TeleportMarker
from ..markers.goal import ExitMarker, GoalMarker
from ..markers.keys import KeyMarker
from ..markers.link import LinkMarker
from ..markers.volumes import CheckpointMarker, KillMarker, LadderMarker, WaterMarker

_VOLUMES: dict[type, Rgb] = {
    Water: WaterMarker.colour, KillVolumes: KillMarker.colour, Pads: PadMarker.colour,
    Teleports: TeleportMarker.colour, Ladders: LadderMarker.colour,
}  # fmt: skip
_RANGE = 60.0  # Metres.
_RIM = ((1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0))
_GEM = 0.14 * np.array([(_RIM[side - 1], _RIM[side], (0, 0, tip)) for side in range(4) for tip in (-1.6, 1.6)])


def draw_markers(walk: Walk) -> None:
    feet = walk.feet
    gems = [(position, colour) for position, colour in _pickups(walk) if dist(position, feet) < _RANGE]
    with in_metres(walk.level.scale), saved_matrices():
        for way in (way for volume in walk.level.volumes if isinstance(volume, Links) for way in volume.ways):
            draw_lines([*figures.ring(way.start, 0.4), way.start, way.end], LinkMarker.colour, 2.0)
        gpu.matrix.translate(feet)
        if gems:
            triangles = np.concatenate([_GEM + np.subtract(add_scaled(at, UP, 0.25), feet) for at, _ in gems])
            draw_lit(triangles, np.repeat([colour for _, colour in gems], len(_GEM), axis=0))
        for volume in walk.level.volumes:
            bodies = [part for part in volume.parts if isinstance(part, Body) and _is_overlay(part.owner)]
            if isinstance(volume, Checkpoints):  # A tint would fill the view of everyone who passes.
                draw_lines(
                    [subtract(end, feet) for body in bodies for end in figures.bounds(body)],
                    CheckpointMarker.colour,
                    1.0,
                )
            elif bodies and (colour := _VOLUMES.get(type(volume))):
                corners: Any = (np.concatenate([body.triangles() for body in bodies]).reshape(-1, 3) - feet).astype(
                    np.float32
                )
                shader = fill_shader((*colour, 0.15))
                batch_for_shader(shader, "TRIS", {"pos": corners}).draw(shader)


def _pickups(walk: Walk) -> Iterator[tuple[Vec3, Rgb]]:
    """Those that are still to be had."""
    for goal in walk.level.goals:
        if goal.name not in walk.progress.passed and not goal.owner and _is_overlay(goal.name):
            yield goal.position, ExitMarker.colour if goal.is_exit else GoalMarker.colour
    for key in (key for volume in walk.level.volumes if isinstance(volume, Keys) for key in volume.pickups):
        if key.key not in KEYS.get(walk.state) and not key.bodies and _is_overlay(key.name):
            yield key.position, KeyMarker.colour


def _is_overlay(name: str) -> bool:
    """One inside an instance has no object of its name, and counts."""
    found: Any = bpy.data.objects.get(name)
    if found is None:
        return True
    is_bare = found.type == "EMPTY" and found.instance_type == "NONE"
    return (is_bare or found.display_type in ("WIRE", "BOUNDS")) and found.visible_get()
