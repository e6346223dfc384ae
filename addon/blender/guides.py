"""Draws the active marker's guides between walks, and the last walk's trail."""

from contextlib import suppress

import bpy
from bpy.types import Context, Scene, SpaceView3D, WindowManager

from .. import figures
from ..errors import InputError
from ..vectors import UP, add_scaled
from .accessors import properties_of, viewport_of, window_properties
from .gpu.space import draw_lines, in_metres, redraw_viewports
from .markers import MARKERS
from .markers.placed import Placed
from .registration import registration
from .scene_settings import read_settings
from .units import metres_per_unit
from .walk.session import last_walk, running_session

_TRAIL_COLOUR = (1, 0.85, 0.1)
_MOST_TRAIL_POINTS = 5000


def _draw() -> None:
    context = bpy.context
    viewport = viewport_of(context)
    if viewport.overlay.show_overlays and window_properties(context).footfall_show_trail:
        _draw_trail(context.scene)
    if viewport.overlay.show_overlays and running_session() is None:
        with suppress(InputError):  # The panel says what is wrong with the settings.
            _draw_markers(context, viewport)


def _draw_markers(context: Context, viewport: SpaceView3D) -> None:
    scene, scale = context.scene, metres_per_unit(context.scene)
    for each in filter(None, {properties_of(scene).spawn_marker, context.active_object}):
        for marker in MARKERS:
            if marker.is_on(each) and each.visible_get(viewport=viewport):
                with in_metres(scale):
                    for lines, colour in marker.draw(Placed(each, scene, scale), read_settings(scene)):
                        draw_lines(lines, colour, 2.0)


def _draw_trail(scene: Scene) -> None:
    if last := last_walk(scene):
        stride = sum(map(len, last.trail)) // _MOST_TRAIL_POINTS + 1
        lines = [point for stretch in last.trail for point in figures.polyline([*stretch[::stride], stretch[-1]])]
        with in_metres(last.route.scale or 1.0):
            draw_lines([add_scaled(point, UP, 0.03) for point in lines], _TRAIL_COLOUR, 3.0)


_SWITCH = bpy.props.BoolProperty(
    name="Show Trail", description="Draw the path of the last walk", update=lambda _, __: redraw_viewports()
)
register, unregister = registration(
    properties=[(WindowManager, "footfall_show_trail", _SWITCH)], draw_handlers=[(_draw, "POST_VIEW")]
)
