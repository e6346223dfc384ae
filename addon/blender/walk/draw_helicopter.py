"""Draws the helicopter and the landing site below it. Neither is ever in the scene."""

import time
from math import radians, tau

import gpu
import numpy as np
from mathutils import Matrix

from ... import figures
from ...motion.modes.flight_model import Craft
from ...motion.modes.helicopter import CRAFT, PARKED
from ...motion.motor.hull import CABIN_RADIUS, HUB_HEIGHT
from ...vectors import UP, Vec3, add_scaled
from ...walk import helicopter_model
from ...walk.helicopter_model import Model
from ...walk.modes import HelicopterUI
from ...walk.walk import Walk
from ..gpu.model import draw_lit
from ..gpu.space import draw_lines, in_metres, saved_matrices

_TURNS_A_SECOND = 2.3  # Slower than a real one, which would strobe.
_GOOD, _BAD = (0.3, 1.0, 0.4), (1.0, 0.3, 0.25)


def draw_helicopter(walk: Walk) -> None:
    size, ui, parked = walk.settings.rotor_radius, walk.mode_ui, PARKED.get(walk.state)
    with in_metres(walk.level.scale):
        if isinstance(ui, HelicopterUI) and walk.camera.chase:
            position, heading = walk.camera.chase.placement(walk.blend)
            _draw_model(position, ui.craft._replace(heading=heading), size, time.perf_counter() * _TURNS_A_SECOND)
            if ui.site.ground and not ui.craft.landed:
                ground = (position[0], position[1], ui.site.ground[2] + 0.03)
                marks = figures.ring(ground, size) + figures.ring(ground, CABIN_RADIUS * size)
                draw_lines([*marks, ground, position], _BAD if ui.site.fault else _GOOD, 2.0)
        elif parked and (craft := CRAFT.get(parked)):
            _draw_model(parked.position, Craft(craft.heading), size, 0.1)


def _draw_model(position: Vec3, craft: Craft, size: float, turns: float) -> None:
    hinges = Matrix.Rotation(radians(craft.pitch[0]), 4, "X") @ Matrix.Rotation(radians(craft.roll[0]), 4, "Y")
    hub = Matrix.Rotation(radians(craft.heading), 4, "Z") @ hinges @ Matrix.Scale(size, 4)
    hanging = hub @ Matrix.Translation((0, 0, -HUB_HEIGHT))
    tail = Matrix.Translation(helicopter_model.TAIL_HUB) @ Matrix.Rotation(tau / 4, 4, "Y") @ Matrix.Scale(0.13, 4)
    spin = Matrix.Rotation(turns % 1 * tau, 4, "Z")
    with saved_matrices():
        gpu.matrix.translate(add_scaled(position, UP, HUB_HEIGHT * size))
        _draw_lit(helicopter_model.body(), hanging)
        _draw_lit(helicopter_model.rotor(), hub @ spin)
        _draw_lit(helicopter_model.rotor(), hanging @ tail @ spin @ spin)


def _draw_lit(model: Model, matrix: Matrix) -> None:
    placing = np.array(matrix)
    draw_lit(model[0] @ placing[:3, :3].T + placing[:3, 3], model[1])
