"""Draws a walk into its viewport, and tells the pointer what it is aiming into."""

import time
from collections import deque

import bpy
import numpy as np

from ...menu.rows import Rect
from ..draw.helicopter import draw_cyclic, draw_helicopter
from ..draw.hud import draw_crosshair, draw_lines
from ..draw.menu import draw_interface
from ..draw.outline import draw_outline
from ..draw.profiler import draw_profiler
from ..draw.visualizer import draw_player, draw_visualizer
from ..gpu.canvas import Canvas
from .census import Census
from .interface import Interface
from .readout import display_lines
from .viewport import Viewport

_LINES_HEIGHT = 110  # A menu that reaches lower than this pushes the lines aside.


class Display:
    def __init__(self, viewport: Viewport, interface: Interface, census: Census) -> None:
        self._census = census
        self._viewport, self._interface, self._walk = viewport, interface, interface.walk
        self._drawn_at: deque[float] = deque(maxlen=30)

    @property
    def frame_rate(self) -> float:
        times = self._drawn_at
        return (len(times) - 1) / max(times[-1] - times[0], 1e-6) if times else 0.0

    def draw_in_scene(self) -> None:
        if not self._viewport.is_space(bpy.context.space_data) or self._census.has_fallen():
            return
        walk, screen = self._walk, self._interface.screen
        draw_helicopter(walk)
        if picked := self._interface.picked:
            draw_outline(picked.bodies(), screen.ray(screen.centre)[0], walk.level.scale)
        if walk.settings.use_visualizer and not walk.flight:
            draw_visualizer(walk)
        elif self._sees_player:
            draw_player(walk)

    def draw_flat(self) -> None:
        if not self._viewport.is_drawing():
            return
        walk, interface, canvas = self._walk, self._interface, Canvas()
        self._measure(canvas)
        if walk.flight and not interface.is_open:
            draw_cyclic(canvas, walk.cyclic)
        elif not (self._sees_player or interface.is_open):
            draw_crosshair(canvas)
        if walk.settings.use_profiler:
            draw_profiler(canvas, walk.graphs, walk.settings)
        if interface.is_open and (menu := interface.menu.rect).y < _LINES_HEIGHT:
            canvas.left = menu.x + menu.width
        if canvas.right - canvas.left > _LINES_HEIGHT:
            draw_lines(canvas, display_lines(walk, self.frame_rate))
        draw_interface(canvas, interface)

    @property
    def _sees_player(self) -> bool:
        walk = self._walk
        return walk.flight is None and (walk.orbit is not None or walk.settings.camera_mode == "none")

    def _measure(self, canvas: Canvas) -> None:
        context, screen, scale = bpy.context, self._interface.screen, self._walk.level.scale
        view = context.region_data
        screen.size = (canvas.width, canvas.height)
        screen.free = Rect(canvas.left, 0, canvas.right - canvas.left, canvas.top)
        screen.ui_scale = context.preferences.system.ui_scale
        screen.grid = max(context.space_data.overlay.grid_scale_unit * scale, 1e-3)
        screen.projection = np.array(view.window_matrix)
        screen.placement = np.diag((scale, scale, scale, 1.0)) @ np.linalg.inv(np.array(view.view_matrix))
        self._walk.cyclic.view_size = (context.region.width, context.region.height)
        self._drawn_at.append(time.perf_counter())
