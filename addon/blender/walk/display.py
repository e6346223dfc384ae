"""Draws a walk into its viewport. Only `update` changes anything."""

from collections import deque

import bpy

from ...dimensions import dimension_of
from ...figures import Lines
from ...walk.readout import display_lines, progress_lines
from ...walk.silhouette import Silhouettes
from ...walk.visualizer import debug_figures
from ..gpu.canvas import Canvas
from ..gpu.dimension import draw_dimension
from ..gpu.jump import draw_jump_figures, draw_jump_path
from ..gpu.space import draw_lines, in_metres
from .deletions import DeletionWatch
from .draw_body import draw_body
from .draw_helicopter import draw_helicopter
from .draw_hud import draw_crosshair, draw_cyclic, draw_progress, draw_readout
from .draw_markers import draw_markers
from .draw_menu import draw_interface
from .draw_profiler import draw_profiler
from .interface import Interface
from .viewport import Viewport

_READOUT_HEIGHT = 110  # A menu that reaches lower than this pushes the readout aside.
_OUTLINE = (1.0, 0.85, 0.6)


class Display:
    def __init__(self, viewport: Viewport, interface: Interface, deletions: DeletionWatch) -> None:
        self._viewport, self._interface, self._walk, self._deletions = viewport, interface, interface.walk, deletions
        self._frame_times: deque[float] = deque(maxlen=30)
        self._silhouettes = Silhouettes()
        self._outline: Lines = []

    @property
    def frame_rate(self) -> float:
        times = self._frame_times
        return (len(times) - 1) / max(times[-1] - times[0], 1e-6) if times else 0.0

    def update(self, frame_time: float) -> None:
        """`frame_time` is that of the walk's own timer, so another operator's timer adds no frame."""
        if frame_time not in self._frame_times:
            self._frame_times.append(frame_time)
        picked, screen = self._interface.picked, self._interface.screen
        self._outline = self._silhouettes.outline(picked.bodies(), screen.ray(screen.centre)[0]) if picked else []

    def draw_in_scene(self) -> None:
        if not self._viewport.is_space(bpy.context.space_data) or self._deletions.has_deletion:
            return
        walk, settings = self._walk, self._walk.settings
        draw_helicopter(walk)
        if walk.camera.is_third_person:
            draw_body(walk)
        if settings.show_markers:
            draw_markers(walk)
        if walk.jump.result:
            draw_jump_path(walk.jump.result, walk.level.scale)
        figures = debug_figures(walk)
        if settings.use_visualizer and not walk.camera.chase:
            shown = [name for name in figures if getattr(settings, f"show_{name}")]
        else:
            shown = ["player_shape", "player_direction"] if self._is_seen_from_outside else []
        with in_metres(walk.level.scale):
            draw_lines(self._outline, _OUTLINE, 1.5)
        with in_metres(walk.level.scale, see_through=True):
            for name in shown:
                width = 1.0 if name in ("triangles", "shapes") else 2.0
                draw_lines(figures[name](), getattr(settings, f"show_{name}_color"), width)

    def draw_flat(self) -> None:
        if not self._viewport.is_drawing():
            return
        walk, interface, canvas = self._walk, self._interface, Canvas()
        if walk.inputs.scheme.mouse_steers and not interface.is_open:
            draw_cyclic(canvas, walk.inputs.cyclic)
        elif not (self._is_seen_from_outside or interface.is_open):
            draw_crosshair(canvas)
        if walk.jump.result:
            draw_jump_figures(canvas, walk.jump.result, walk.level.scale)
        if walk.measured and (dimension := dimension_of(walk.measured)):
            draw_dimension(canvas, dimension, walk.level.scale, points=walk.blockage is not None)
        draw_progress(canvas, progress_lines(walk))
        if walk.settings.use_profiler:
            draw_profiler(canvas, walk.graphs, walk.settings)
        if interface.is_open and (menu := interface.menu.rect).y < _READOUT_HEIGHT:
            canvas.left = menu.x + menu.width
        if canvas.right - canvas.left > _READOUT_HEIGHT:
            draw_readout(canvas, display_lines(walk, self.frame_rate))
        draw_interface(canvas, interface)

    @property
    def _is_seen_from_outside(self) -> bool:
        walk = self._walk
        return not walk.camera.chase and (walk.orbit is not None or walk.settings.camera_mode == "none")
