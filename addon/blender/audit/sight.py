"""Keeps the sight overlay in step with the chosen object and the weather. The rays are cast in slices."""

from math import inf
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Context, Object

from ...arrays import Array
from ...audit.colouring import Colouring
from ...audit.report import ACCESS
from ...audit.visibility import HIDDEN, SEEN, by_sight, points_of_box, sight_distances
from ...errors import InputError
from ...vectors import Vec3
from ..gpu.space import redraw_viewports
from ..markers.spawn import SPAWN
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from ..weather.preview import preview_of
from ..weather.walker import sight_range
from .properties import panel_state
from .results import SceneAudit
from .timing import Steps, run_slice, start_timer

_MOST_PARTS = 64  # Of an object with children, for its box.
_ABOVE_AN_EMPTY = 0.1  # Metres. Markers lie on the floor.


class _Question(NamedTuple):
    audit: SceneAudit
    name: str
    points: tuple[Vec3, ...]
    eye_heights: tuple[float, ...]


class Sight(NamedTuple):
    colouring: Colouring
    range: float  # Metres, or infinity while the weather is off.
    share: float  # Of the places, in clear air.
    share_in_range: float
    points: tuple[Vec3, ...]  # Those that were looked for, highest first.


class _State:
    asked: _Question | None = None
    steps: Steps | None = None
    distances: Array | None = None
    sight: Sight | None = None


def sight_target(context: Context) -> Object | None:
    name = panel_state(context).footfall_sight_target
    return context.scene.objects.get(name) if name else context.view_layer.objects.active


def current_sight(context: Context, audit: SceneAudit) -> Sight | None:
    """None without a target, and until the rays are cast. To ask is what starts them."""
    own, target = runtime[_State], sight_target(context)
    if target is None:
        return None
    try:
        settings = read_settings(context.scene)
    except InputError:
        return None
    heights = (settings.crouched_height if access == "crouch" else settings.standing_height for access in ACCESS)
    eyes = tuple(map(settings.eye_height, heights))
    question = _Question(audit, target.name, tuple(_points(target, audit, eyes[0])), eyes)
    if question != own.asked:
        own.asked, own.distances, own.sight = question, None, None
        own.steps = _cast(question, {each.name for each in (target, *target.children_recursive)})
    if own.distances is None:
        start_timer(advance)
        return None
    preview = preview_of(context.scene)
    reach = round(sight_range(preview.snapshot(context.scene).world.sample())) if preview else inf
    if own.sight is None or own.sight.range != reach:
        colouring, count = by_sight(own.distances, target.name, reach), max(len(own.distances), 1)
        clear, in_range = (np.count_nonzero(each) for each in (colouring.values != HIDDEN, colouring.values == SEEN))
        own.sight = Sight(colouring, reach, int(clear) / count, int(in_range) / count, question.points)
    return own.sight


def advance() -> float | None:
    """The timer. It rests while another overlay is on show."""
    steps = runtime[_State].steps
    return run_slice(steps) if steps and panel_state(bpy.context).footfall_audit_overlay == "SIGHT" else None


def _cast(question: _Question, names: set[str]) -> Steps:
    audit, _, points, eyes = question
    runtime[_State].distances = yield from sight_distances(
        audit.faces.world, audit.report.reached, np.array(eyes), points, lambda body: (body.owner or body.name) in names
    )
    redraw_viewports()


def _points(target: Object, audit: SceneAudit, eye_height: float) -> list[Vec3]:
    """A spawn marker stands for a player, and any other empty for its children, what it instances, or a point."""
    placing = np.array(target.matrix_world)[:3] * audit.scale
    if not np.isfinite(placing).all():
        return []
    if SPAWN.get(target):
        return [(*placing[:2, 3].tolist(), placing.item(2, 3) + share * eye_height) for share in (1.0, 0.5)]
    if target.type != "EMPTY":
        low, high = np.min(target.bound_box, axis=0), np.max(target.bound_box, axis=0)
        return points_of_box(placing @ (*(low + high) / 2, 1), (placing[:, :3] * (high - low) / 2).T)
    corners = [
        (np.array(each.bound_box) @ np.array(each.matrix_world)[:3, :3].T + each.matrix_world.translation) * audit.scale
        for each in target.children_recursive[:_MOST_PARTS]
        if each.type == "MESH"
    ]
    if target.instance_collection:
        corners += [np.array(body.bounds) for body in audit.faces.world.bodies if body.owner == target.name]
    if not corners or not np.isfinite(every := np.concatenate(corners)).all():
        return points_of_box(placing[:, 3] + (0, 0, _ABOVE_AN_EMPTY), np.zeros((3, 3)))
    return points_of_box((every.min(axis=0) + every.max(axis=0)) / 2, np.diag(np.ptp(every, axis=0) / 2))


register, unregister = registration(timers=[advance])
