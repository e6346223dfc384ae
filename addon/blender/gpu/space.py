"""Drawing in the scene, in metres."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bpy
import gpu
from gpu.types import GPUShader
from gpu_extras.batch import batch_for_shader

Colour = tuple[float, float, float, float]

_LEAST_PULL = 2 * 2 / 2**24  # Two steps of the depth buffer. Far away, one step is more than the share of the distance.


@contextmanager
def saved_matrices() -> Iterator[None]:
    matrix: Any = gpu.matrix  # The stubs do not know that these are context managers.
    with matrix.push_pop(), matrix.push_pop_projection():
        yield


@contextmanager
def in_metres(scale: float, see_through: bool = False) -> Iterator[None]:
    """For a POST_VIEW draw handler. Pulls things slightly toward the eye, to avoid z-fighting."""
    projection = gpu.matrix.get_projection_matrix()
    projection[2][3] -= abs(projection[2][3]) * 0.003 if projection[3][3] == 0 else 2e-5
    projection[2] -= projection[3] * _LEAST_PULL
    with saved_matrices():
        gpu.matrix.load_projection_matrix(projection)
        gpu.matrix.scale_uniform(1 / scale)
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("NONE" if see_through else "LESS_EQUAL")
        gpu.state.depth_mask_set(False)
        try:
            yield
        finally:
            gpu.state.blend_set("NONE")
            gpu.state.depth_test_set("NONE")


def fill_shader(colour: Colour) -> GPUShader:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    shader.uniform_float("color", colour)
    return shader


def line_shader(colour: Colour, width: float) -> GPUShader:
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width * bpy.context.preferences.system.ui_scale)
    shader.uniform_float("color", colour)
    return shader


def draw_lines(points: Any, colour: Sequence[float], width: float) -> None:
    """Two points for each segment. A dark edge keeps the line readable on any background."""
    if points:
        batch = batch_for_shader(line_shader((0, 0, 0, 0), 1), "LINES", {"pos": points})
        batch.draw(line_shader((0.0, 0.0, 0.0, 0.45), width + 1.5))
        batch.draw(line_shader((colour[0], colour[1], colour[2], 1.0), width))


def redraw_viewports() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()
