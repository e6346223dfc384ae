"""What is drawn between walks: the player on the spawn marker, and the last walk's trail."""

from typing import Any

import bpy
from bpy.types import Context, Object, SpaceView3D, WindowManager

from .. import figures
from ..errors import InputError
from ..motion.abilities.moveset import Moveset
from ..vectors import UP, add_scaled, scaled, view_direction
from .gpu.space import draw_lines, in_metres, redraw_viewports
from .scene_settings import read_settings
from .spawns import placement_of
from .units import metres_per_unit
from .walk.session import last_walk, running_session

_BODY, _EYE, _WALK, _RUN, _TRAIL = (1, 1, 1), (0.2, 0.9, 1), (0.6, 1, 0.2), (1, 0.6, 0.1), (1, 0.85, 0.1)
_MOST_TRAIL_POINTS = 5000
_handles: list[Any] = []


def _draw() -> None:
    context: Any = bpy.context
    if not context.space_data.overlay.show_overlays:
        return
    if context.window_manager.footfall_show_trail:
        _draw_trail(context)
    if running_session() is None and context.scene.footfall.show_spawn_preview:
        for marker in {context.scene.footfall.spawn_marker, context.active_object}:
            if marker and marker.footfall_spawn and marker.visible_get(viewport=context.space_data):
                _draw_player_at(marker, context)


def _draw_player_at(marker: Object, context: Context) -> None:

    try:
        settings = read_settings(context.scene)
    except InputError:
        return  # The panel says what is wrong.
    scale = metres_per_unit(context.scene)
    feet, heading = placement_of(marker, scale)
    radius, height = settings.capsule_radius, settings.standing_height
    eye = add_scaled(feet, UP, settings.eye_height(height))
    with in_metres(scale):
        draw_lines(figures.capsule(feet, radius, height, heading), _BODY, 2.0)
        draw_lines(
            figures.ring(eye, radius) + figures.arrow(eye, scaled(view_direction(heading, 0), 3 * radius)),
            _EYE,
            2.0,
        )
        moves = Moveset(settings)
        if moves.can("take_off"):
            draw_lines(
                figures.jump_arc(feet, heading, moves.plain.reach._replace(speed=settings.walk_speed), radius / 2),
                _WALK,
                2.0,
            )
        if moves.can("take_off") and moves.can("sprint"):
            draw_lines(
                figures.jump_arc(feet, heading, moves.reach._replace(speed=settings.run_speed), radius / 2), _RUN, 2.0
            )


def _draw_trail(context: Context) -> None:

    last = last_walk(context.scene)
    if last:
        stride = sum(map(len, last.trail)) // _MOST_TRAIL_POINTS + 1
        lines = [point for stretch in last.trail for point in figures.polyline([*stretch[::stride], stretch[-1]])]
        with in_metres(last.route.scale or 1.0):
            draw_lines([add_scaled(point, UP, 0.03) for point in lines], _TRAIL, 3.0)


def register() -> None:
    WindowManager.footfall_show_trail = bpy.props.BoolProperty(
        name="Show Trail",
        description="Draw the path of the last walk",
        update=lambda _manager, _context: redraw_viewports(),
    )
    _handles.append(SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))


def unregister() -> None:
    SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    del WindowManager.footfall_show_trail
