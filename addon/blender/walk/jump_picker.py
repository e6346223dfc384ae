"""Checks jumps between points that are clicked in the editor, and draws them."""

from contextlib import ExitStack

import bpy
from bpy.types import Context
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ... import figures
from ...audit.jump_check import JumpCheck, check_jump
from ...audit.ledges import ledge_at
from ...collision import RayHit
from ...motion.simulation import Simulation
from ...vectors import Vec3, add_scaled
from ...walk.modes import Line
from ..gpu.canvas import Canvas
from ..gpu.jump import draw_jump_figures, draw_jump_path
from ..gpu.space import draw_lines, in_metres, redraw_viewports
from ..level.reader import current_level
from ..registration import add_draw_handlers, registration
from ..runtime import runtime
from ..scene_settings import read_settings
from ..units import metres_per_unit, to_metres
from .draw_hud import draw_readout

_MOST_HIDDEN_FACES = 8
_FAR = 1e5


def scene_simulation(context: Context) -> Simulation:
    level = current_level(context.scene, context.view_layer)
    return Simulation(level.world, read_settings(context.scene), level.volumes)


class JumpPicker:
    """The runtime holds it, so that disabling the add-on takes its drawing away."""

    def __init__(self) -> None:
        self.is_active = False
        self.points: list[Vec3] = []
        self.result: JumpCheck | None = None
        self._missed = False
        self._tried_with: object = None
        self._undo = ExitStack()

    def begin(self) -> None:
        self.is_active, self.points, self.result, self._missed = True, [], None, False
        self._undo.callback(redraw_viewports)
        add_draw_handlers(((self._draw_in_scene, "POST_VIEW"), (self._draw_flat, "POST_PIXEL")), self._undo)
        redraw_viewports()

    def end(self) -> None:
        self.is_active = False
        self._undo.close()

    def click(self, context: Context, pixel: tuple[int, int]) -> None:
        """In the context's region. A third click begins another jump."""
        sim = scene_simulation(context)
        hit = _seen_at(context, sim, pixel)
        point = hit and ledge_at(sim.motor, hit)
        self._missed = point is None
        if point:
            self.points = [*self.points, point] if len(self.points) < 2 else [point]
            self.result = self._tried_with = None
        redraw_viewports()

    def update(self, context: Context) -> None:
        """Tries the jump if it, the player or the level is new."""
        if len(self.points) < 2:
            return
        inputs = current_level(context.scene, context.view_layer).world, read_settings(context.scene)
        if inputs == self._tried_with:
            return
        self.result, self._tried_with = check_jump(scene_simulation(context), self.points[0], self.points[1]), inputs
        redraw_viewports()

    def _draw_in_scene(self) -> None:
        scale = metres_per_unit(bpy.context.scene)
        with in_metres(scale):
            draw_lines([end for point in self.points for end in figures.ring(point, 0.3)], (1.0, 1.0, 1.0), 2.0)
        if self.result:
            draw_jump_path(self.result, scale)

    def _draw_flat(self) -> None:
        canvas = Canvas()
        asked = ("Click where the jump starts", "Click where it lands", "Click to check another")[len(self.points)]
        lines = [Line(f"{asked}. Escape ends")]
        if self.result:
            draw_jump_figures(canvas, self.result, metres_per_unit(bpy.context.scene))
            lines.append(Line(self.result.message, "good" if self.result.clears else "stop"))
        if self._missed:
            lines.append(Line("There is no floor or ledge there", "warning"))
        draw_readout(canvas, lines, bottom=44.0)  # Over the audit's legend.


def _seen_at(context: Context, sim: Simulation, pixel: tuple[int, int]) -> RayHit | None:
    """A hidden roof still collides, but the pointer passes through it."""
    region, view, scale = context.region, context.region_data, metres_per_unit(context.scene)
    origin = to_metres(region_2d_to_origin_3d(region, view, pixel), scale)
    direction = to_metres(region_2d_to_vector_3d(region, view, pixel), 1.0)
    level = current_level(context.scene, context.view_layer)
    for _ in range(_MOST_HIDDEN_FACES):
        hit = sim.motor.capsule.ray(origin, direction, _FAR)
        owner = hit and context.view_layer.objects.get(hit.triangle.body.owner)
        if not (hit and owner) or owner.visible_get() or hit.triangle.body.name in level.proxies:
            return hit
        origin = add_scaled(hit.point, direction, 0.001)
    return None


register, unregister = registration(cleanup=lambda: runtime[JumpPicker].end())
