"""Draws the third-person player and their shadow. Neither is ever in the scene."""

from math import dist
from typing import Any

import gpu
from gpu_extras.batch import batch_for_shader

from ... import figures
from ...vectors import DOWN, UP, add_scaled, dot
from ...walk.walk import Walk
from ..gpu.model import draw_lit
from ..gpu.space import fill_shader, in_metres, saved_matrices

_SHADOW_DEPTH = 20.0


def draw_body(walk: Walk) -> None:
    """A camera that a wall has pushed into the body sees past it."""
    feet, radius, mannequin = walk.feet, walk.settings.capsule_radius, walk.camera.mannequin
    if dist(walk.viewpoint.position, walk.eye_position) < 1.5 * radius and not walk.orbit:
        return
    with in_metres(walk.level.scale), saved_matrices():
        gpu.matrix.translate(feet)
        if floor := walk.player.motor.capsule.ray(add_scaled(feet, UP, radius), DOWN, _SHADOW_DEPTH):
            centre = (0.0, 0.0, floor.point[2] - feet[2] + 0.01)
            rim = [
                (x, y, centre[2] - dot((x, y, 0.0), floor.normal) / max(floor.normal[2], 0.5))
                for x, y, _ in figures.ring(centre, radius)
            ]
            corners: Any = [
                each for start, end in zip(rim[::2], rim[1::2], strict=True) for each in (centre, start, end)
            ]
            shader = fill_shader((0.0, 0.0, 0.0, 0.35))
            batch_for_shader(shader, "TRIS", {"pos": corners}).draw(shader)
        draw_lit(*mannequin.model(walk.state.height, walk.settings))
