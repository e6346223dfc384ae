"""Draws every marker in its colour, with its label, between walks."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Context, Scene, ViewLayer, WindowManager
from gpu_extras.batch import batch_for_shader

from ..figures import Lines
from ..settings.declare import Rgb
from ..vectors import Vec3
from .accessors import viewport_of
from .gpu.canvas import Canvas
from .gpu.space import in_metres, line_shader, redraw_viewports
from .level.cache import LevelCache
from .level.collision_marks import UNMARKED, VOLUME_MODES, inherited_marks, own_marks
from .level.marker_reading import instanced_marks, warning_of
from .level.rules import instanced_by
from .markers import MARKERS
from .markers.keys import KEY, LOCK, LockMarker
from .markers.marker import Marker, has_faces
from .markers.placed import Placed
from .markers.volumes import BoundsMarker
from .marks import stored_names
from .registration import registration
from .runtime import runtime
from .units import metres_per_unit
from .walk.session import running_session

MOST_MARKERS = 1000  # The nearest to the middle of the view.
MOST_LABELS = 40
_REST = 8  # Times as long as the last sketch took, before the next. A drag in a large scene stays smooth.
_TEXT_SIZE, _ROW = 11, 17
_BACKDROP = (0.02, 0.02, 0.02, 0.85)


class Label(NamedTuple):
    text: str
    at: Vec3
    colour: Rgb


@dataclass
class Sketch:
    """It holds no objects, so it outlives them."""

    scale: float = 1.0
    figures: dict[Rgb, Lines] = field(default_factory=dict)
    connections: dict[Rgb, Lines] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)


def sketch_markers(scene: Scene, view_layer: ViewLayer, near: Any = (0, 0, 0)) -> Sketch:
    sketch = Sketch(metres_per_unit(scene))
    found, keys = _visible_markers(scene, view_layer, sketch.scale), dict[str, list[Vec3]]()
    for each in {each for _, each in found}:
        for name in KEY.names(each.source):
            keys.setdefault(name, []).append(each.position)
    if len(found) > MOST_MARKERS:
        found.sort(key=lambda pair: np.linalg.norm(np.subtract(pair[1].matrix.translation[:], near)).item())
    for marker, each in found[:MOST_MARKERS]:
        figure, warning = marker.figure(each), warning_of(marker, each)
        if not np.isfinite(points := np.array(figure)).all():
            continue
        text = f"{marker.caption(each)}: does nothing" if warning else marker.caption(each)
        if isinstance(marker, LockMarker) and LOCK.names(each.source) - keys.keys():
            text += " (key missing or hidden)"
        x, y, _ = points.max(axis=0) if isinstance(marker, BoundsMarker) else points.mean(axis=0)
        sketch.labels.append(Label(text, (x, y, points[:, 2].max()), marker.colour))
        sketch.figures.setdefault(marker.colour, []).extend(figure)
        if not warning:
            sketch.connections.setdefault(marker.colour, []).extend(marker.connections(each, keys))
    return sketch


def _visible_markers(scene: Scene, view_layer: ViewLayer, scale: float) -> list[tuple[Marker, Placed]]:
    inherited = {each: marks for each, marks in inherited_marks(scene).items() if marks.mode in VOLUME_MODES}
    objects = [each for each in scene.objects if stored_names(each) or instanced_by(each) or each in inherited]
    objects = [each for each in objects if each.visible_get(view_layer=view_layer)]
    direct = [Placed(each, scene, scale) for each in objects if stored_names(each) or each in inherited]
    found: list[tuple[Marker, Placed]] = []
    for each in (*direct, *instanced_marks(objects, scene, scale)):
        source = each.source
        mode = own_marks(source).over(inherited.get(source, UNMARKED) if has_faces(source) else UNMARKED).mode
        if not each.is_broken:
            found += [(kind, each) for kind in MARKERS if (kind.mode[0] == mode if kind.mode else kind.is_on(source))]
    return found


class _Shown:
    def __init__(self) -> None:
        self.sketch, self.state, self.due = Sketch(), (0, "", -1), 0.0
        self.batches: list[tuple[Rgb, bool, Any]] = []  # With whether each shows through walls.
        self.anchors = np.empty((0, 4))


def _shown(context: Context) -> _Shown | None:
    viewport, shown = viewport_of(context), runtime[_Shown]
    is_on = context.window_manager.footfall_show_markers  # type: ignore[attr-defined]
    if not (is_on and viewport.overlay.show_overlays) or viewport.local_view or running_session():
        return None
    state, start = (context.scene.session_uid, context.view_layer.name, runtime[LevelCache].revision), time.monotonic()
    if state != shown.state and (start >= shown.due or state[:2] != shown.state[:2]):
        shown.sketch = sketch = sketch_markers(context.scene, context.view_layer, context.region_data.view_location[:])
        shown.anchors = np.array([(*np.divide(each.at, sketch.scale), 1.0) for each in sketch.labels]).reshape(-1, 4)
        shown.batches = [
            (colour, group is sketch.connections, _batch(lines))
            for group in (sketch.figures, sketch.connections) for colour, lines in group.items() if lines
        ]  # fmt: skip
        shown.state, shown.due = state, start + (time.monotonic() - start) * _REST
    elif state != shown.state and not bpy.app.timers.is_registered(_redraw):
        bpy.app.timers.register(_redraw, first_interval=shown.due - start)
    return shown


def _redraw() -> None:
    redraw_viewports()


def _batch(lines: Lines) -> Any:
    content: Any = {"pos": np.array(lines, np.float32)}
    return batch_for_shader(line_shader((0, 0, 0, 0), 1), "LINES", content)


def _draw_figures() -> None:
    if (shown := _shown(bpy.context)) and shown.batches:
        with in_metres(shown.sketch.scale, see_through=True):
            for colour, is_connection, batch in shown.batches:
                batch.draw(line_shader((*colour, 0.6 if is_connection else 0.2), 1.5))
        with in_metres(shown.sketch.scale):
            for colour, _, batch in shown.batches:
                batch.draw(line_shader((0.0, 0.0, 0.0, 0.45), 3.0))
                batch.draw(line_shader((*colour, 1.0), 1.6))


def _draw_labels() -> None:
    """The nearest come first. One that would cover another moves up or down, or is left out."""
    context = bpy.context
    if not ((shown := _shown(context)) and shown.sketch.labels):
        return
    canvas, taken = Canvas(), list[tuple[float, float, float]]()
    clip = shown.anchors @ np.array(context.region_data.perspective_matrix).T
    in_view = np.flatnonzero((np.abs(clip[:, :2]) < clip[:, 3:]).all(axis=1))
    for index in in_view[np.argsort(clip[in_view, 2], kind="stable")][:MOST_LABELS].tolist():
        text, _, colour = shown.sketch.labels[index]
        x, y = ((clip[index, :2] / clip[index, 3] + 1) / 2 * (canvas.width, canvas.height)).tolist()
        half = canvas.text_width(text, _TEXT_SIZE) / 2 + 4
        for row in (y + 6, y + 7 + _ROW, y - 8 - _ROW, y + 8 + 2 * _ROW):
            if not any(abs(x - at) < half + size and abs(row - up) < _ROW for at, up, size in taken):
                taken.append((x, row, half))
                canvas.rectangle(x - half, row, 2 * half, _ROW, _BACKDROP)
                red, green, blue = (0.25 + 0.75 * part for part in colour)
                canvas.text(x - half + 4, row + 5, text, _TEXT_SIZE, (red, green, blue, 1.0))
                break


_SWITCH = bpy.props.BoolProperty(
    name="Show Markers", description="Draw each marker in its colour, with its label and what it leads to",
    default=True, update=lambda _, __: redraw_viewports(),
)  # fmt: skip
register, unregister = registration(
    properties=[(WindowManager, "footfall_show_markers", _SWITCH)],
    draw_handlers=[(_draw_figures, "POST_VIEW"), (_draw_labels, "POST_PIXEL")],
    timers=[_redraw],
)
