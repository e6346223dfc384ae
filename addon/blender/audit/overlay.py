"""Draws the last audit: the floor by how it is reached, the findings, and the chosen one's route."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Context
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from ...audit.colouring import by_access
from ...audit.report import Finding
from ..accessors import viewport_of
from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.space import Colour, in_metres, line_shader, redraw_viewports
from ..registration import registration
from ..runtime import runtime
from ..walk.session import running_session
from .floor_paint import LIFT, Paint, upload
from .properties import panel_state
from .results import SceneAudit, chosen_finding, last_audit
from .timing import Steps, run_slice, start_timer

_WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
_SEVERITY_COLOURS: dict[str, Colour] = {"error": (1.0, 0.3, 0.25, 1.0), "note": (1.0, 0.76, 0.28, 1.0)}
_INTENDED: Colour = (0.65, 0.67, 0.7, 1.0)


class _Floor:
    """The last paint stays on show while the next is sent to the GPU, which for a large one takes several redraws."""

    paint: Paint | None = None
    audit: SceneAudit | None = None  # The one that `paint` is of.
    key: object = None
    building: Steps | None = None


def _shown(context: Context) -> SceneAudit | None:
    overlays_on = viewport_of(context).overlay.show_overlays
    return last_audit(context.scene) if overlays_on and panel_state(context).footfall_audit_overlay != "NONE" else None


def _draw_floor(context: Context, audit: SceneAudit) -> None:
    floor, key = runtime[_Floor], panel_state(context).footfall_audit_overlay
    if (floor.audit, floor.key) != (audit, key):
        floor.building = floor.building or _build(floor, audit, key)
        if run_slice(floor.building) is None:
            floor.building = None
        if (floor.audit, floor.key) != (audit, key):
            start_timer(redraw_viewports)
    if floor.paint and floor.audit and floor.audit.scene_id == audit.scene_id:
        with in_metres(floor.audit.scale):
            floor.paint.draw()


def _draw_scene() -> None:
    context = bpy.context
    audit = _shown(context)
    if audit is None:
        return
    _draw_floor(context, audit)
    if (finding := chosen_finding(context)) and not running_session():
        with in_metres(audit.scale, see_through=True):
            crosses = np.array([(-1, -1, 0), (1, 1, 0), (-1, 1, 0), (1, -1, 0)]) * 0.12
            _draw_lines("LINES", (np.array(finding.extent)[:, None] + crosses).reshape(-1, 3), _colour_of(finding))
            _draw_lines("LINE_STRIP", np.array(finding.path), _WHITE)


def _draw_lines(kind: Any, points: Any, colour: Colour) -> None:
    shader = line_shader(colour, 2.0)
    content: Any = {"pos": np.ascontiguousarray(points + np.array([0, 0, LIFT]), np.float32)}
    batch_for_shader(shader, kind, content).draw(shader)


def _draw_labels() -> None:
    context = bpy.context
    audit = _shown(context)
    if audit is None or running_session():
        return
    canvas, chosen, pixel = Canvas(), chosen_finding(context), context.preferences.system.ui_scale
    numbered = enumerate(audit.report.findings, 1)
    for number, finding in sorted(numbered, key=lambda each: (each[1] is chosen, -each[0])):
        at = location_3d_to_region_2d(context.region, context.region_data, Vector(finding.position) / audit.scale)
        if at:
            width, rim = canvas.text_width(str(number), 12) + 10, 3 if finding is chosen else 1
            x, y = at.x / pixel - width / 2 + 26 * audit.report.pin_slots[number - 1], at.y / pixel + 4
            canvas.rectangle(x - rim, y - rim, width + 2 * rim, 18 + 2 * rim, _WHITE if finding is chosen else BACKDROP)
            canvas.rectangle(x, y, width, 18, _colour_of(finding))
            canvas.text(x + 5, y + 5, str(number), 12, (0.0, 0.0, 0.0, 1.0))
    x = canvas.left + 12
    for name, colour in paint.colouring.keys if (paint := runtime[_Floor].paint) else ():
        width = canvas.text_width(name, 12) + 34
        canvas.rectangle(x, 12, width, 24, BACKDROP)
        canvas.rectangle(x + 8, 18, 12, 12, _rgba(colour, 1.0))
        canvas.text(x + 26, 20, name, 12, _WHITE)
        x += width


def _build(floor: _Floor, audit: SceneAudit, key: str) -> Steps:
    tiles, colouring = audit.floor, by_access(audit.report.reached)
    if key == "COMPARISON" and audit.compared:
        tiles, colouring = audit.compared
    floor.paint = yield from upload(tiles, colouring)
    floor.audit, floor.key = audit, key


def _colour_of(finding: Finding) -> Colour:
    return _INTENDED if finding.intended else _SEVERITY_COLOURS[finding.severity]


def _rgba(colour: str, alpha: float) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255, alpha


register, unregister = registration(
    draw_handlers=[(_draw_scene, "POST_VIEW"), (_draw_labels, "POST_PIXEL")], timers=[redraw_viewports]
)
