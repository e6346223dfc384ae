"""Draws the last audit: the floor's colours, and the route to the chosen finding or goal."""

from collections.abc import Sequence
from typing import Any

import bpy
import gpu
import numpy as np
from bpy.types import Context
from gpu_extras.batch import batch_for_shader

from ...audit.colouring import Colouring
from ...audit.floor_tiles import FloorTile
from ...audit.report import Finding
from ...audit.route_lines import route_lines
from ...vectors import Vec3
from ..accessors import viewport_of
from ..gpu.canvas import Canvas
from ..gpu.space import Colour, fill_shader, in_metres, line_shader, redraw_viewports
from ..registration import registration
from ..runtime import runtime
from ..walk.session import running_session
from ..weather.rig import rig_of
from .floor_paint import LIFT, Paint, upload
from .labels import WHITE, colour_of, draw_findings, draw_legend, draw_target, draw_times
from .properties import panel_state
from .results import SceneAudit, chosen_finding, chosen_goal, last_audit
from .sight import current_sight
from .timing import Steps, run_slice, start_timer

_BEHIND = 0.35  # The opacity of what the level hides.
_OVER_A_SELECTION = 0.3  # That of the floor's colours in Edit Mode.
_OVER_THE_PAINT = np.array([0, 0, 2 * LIFT])
_DOT = 0.06 * np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (-1, 0, 0), (0, -1, 0), (1, 0, 0)])


class _Floor:
    """The last paint stays on show while the next is sent to the GPU, which for a large one takes several redraws."""

    paint: Paint | None = None
    audit: SceneAudit | None = None  # The one that `paint` is of.
    building: Steps | None = None


def _shown(context: Context) -> SceneAudit | None:
    overlays_on = viewport_of(context).overlay.show_overlays
    return last_audit(context.scene) if overlays_on and panel_state(context).footfall_audit_overlay != "NONE" else None


def names_the_markers(context: Context) -> bool:
    """These overlays put their tags where the markers' own labels would be."""
    return panel_state(context).footfall_audit_overlay in ("TIME", "SIGHT") and _shown(context) is not None


def _wanted(context: Context, audit: SceneAudit) -> tuple[Sequence[FloorTile], Colouring | None]:
    overlay = panel_state(context).footfall_audit_overlay
    if overlay == "COMPARISON" and audit.compared:
        return audit.compared
    if overlay == "SIGHT":
        sight = current_sight(context, audit)
        return audit.floor, sight.colouring if sight else None
    return audit.floor, audit.by_seconds if overlay == "TIME" else audit.by_access


def _draw_floor(context: Context, audit: SceneAudit) -> None:
    floor, (tiles, colouring) = runtime[_Floor], _wanted(context, audit)
    if colouring is None:
        floor.paint = floor.building = None
    elif floor.paint is None or floor.paint.colouring is not colouring:
        floor.building = floor.building or _build(floor, audit, tiles, colouring)
        if run_slice(floor.building) is None:
            floor.building = None
        if floor.paint is None or floor.paint.colouring is not colouring:
            start_timer(redraw_viewports)
    if floor.paint and floor.audit and floor.audit.scene_id == audit.scene_id:
        with in_metres(floor.audit.scale):
            draw = floor.paint.draw_through if _shows_through(context) else floor.paint.draw
            draw(_OVER_A_SELECTION if context.mode == "EDIT_MESH" else 1.0)


def _shows_through(context: Context) -> bool:
    """Blender gives see-through things a depth in X-ray, and the weather's fog and rain in Solid shading."""
    shading = viewport_of(context).shading
    is_veiled = shading.type == "SOLID" and (shading.show_xray or rig_of(context.scene) is not None)
    return (panel_state(context).footfall_audit_through or is_veiled) and not running_session()


def _build(floor: _Floor, audit: SceneAudit, tiles: Sequence[FloorTile], colouring: Colouring) -> Steps:
    floor.paint = yield from upload(tiles, colouring)
    floor.audit = audit


def _draw_scene() -> None:
    context = bpy.context
    audit, overlay = _shown(context), panel_state(context).footfall_audit_overlay
    if audit is None:
        return
    _draw_floor(context, audit)
    if running_session() or overlay == "SIGHT":
        return
    finding, goal = (None, chosen_goal(context)) if overlay == "TIME" else (chosen_finding(context), None)
    paths = [finding.path] if finding else [time.path for time in (goal.times if goal else ()) if time]
    passes = [(1.0, "NONE")] if _shows_through(context) else [(_BEHIND, "NONE"), (1.0, "LESS_EQUAL")]
    with in_metres(audit.scale, see_through=True):
        for opacity, depth_test in passes:
            gpu.state.depth_test_set(depth_test)  # type: ignore[arg-type]
            for path in paths:
                _draw_route(path, opacity)
            if finding:
                _draw_extent(finding, opacity)


def _draw_route(path: Sequence[Vec3], opacity: float) -> None:
    if lines := route_lines(path):
        ends = np.concatenate([line.repeat(2, axis=0)[1:-1] for line in lines])
        content: Any = {"pos": (ends + _OVER_THE_PAINT).astype(np.float32)}
        batch = batch_for_shader(line_shader(WHITE, 1), "LINES", content)
        batch.draw(line_shader((0.0, 0.0, 0.0, 0.6 * opacity), 4.5))
        batch.draw(line_shader(_faded(WHITE, opacity), 2.5))


def _draw_extent(finding: Finding, opacity: float) -> None:
    corners = np.array(finding.extent).reshape(-1, 1, 3) + _DOT + _OVER_THE_PAINT
    content: Any = {"pos": corners.reshape(-1, 3).astype(np.float32)}
    shader = fill_shader(_faded(colour_of(finding), opacity))
    batch_for_shader(shader, "TRIS", content).draw(shader)


def _faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], opacity


def _draw_labels() -> None:
    context = bpy.context
    audit, overlay = _shown(context), panel_state(context).footfall_audit_overlay
    if audit is None or running_session():
        return
    canvas = Canvas()
    if overlay == "TIME":
        draw_times(context, canvas, audit)
    elif overlay != "SIGHT":
        draw_findings(context, canvas, audit)
    elif sight := current_sight(context, audit):
        draw_target(context, canvas, audit, sight)
    if paint := runtime[_Floor].paint:
        draw_legend(canvas, paint.colouring)


register, unregister = registration(
    draw_handlers=[(_draw_scene, "POST_VIEW"), (_draw_labels, "POST_PIXEL")], timers=[redraw_viewports]
)
