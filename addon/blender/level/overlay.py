"""Show Collision: draws what collides, and reads the level again shortly after each edit."""

from typing import Any
from weakref import WeakKeyDictionary

import bpy
import gpu
import numpy as np
from bpy.types import Context, WindowManager
from gpu.types import GPUBatch
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from ...collision import Body, Mesh
from ...settings.declare import ALL_LAYERS
from ..accessors import properties_of
from ..gpu.space import fill_shader, in_metres, redraw_viewports
from ..registration import registration, stop_timer
from ..runtime import runtime
from ..units import to_metres
from .cache import LevelCache
from .level import Level
from .reader import current_level, last_level
from .reveal import is_tool_running

MOST_BODIES = 2000  # Only the nearest are drawn, since each one costs two draw calls from Python.
_QUIET_SECONDS = 0.3
_OWN_MESH = (0.15, 0.9, 0.45)
_PROXY = (1.0, 0.55, 0.1)
_TRIGGER = (0.75, 0.4, 1.0)


class _Overlay:
    def __init__(self) -> None:
        self.batches: WeakKeyDictionary[Mesh, tuple[GPUBatch, GPUBatch]] = WeakKeyDictionary()


def _is_on(_: object) -> bool:
    return _refresh_soon in runtime[LevelCache].listeners


def _switch(_: object, on: bool) -> None:
    cache = runtime[LevelCache]
    if on:
        cache.listeners.add(_refresh_soon)
        cache.note_change()
    else:
        cache.listeners.discard(_refresh_soon)
        stop_timer(_refresh)
        runtime[_Overlay].batches.clear()
    redraw_viewports()


def _draw() -> None:
    if _is_on(None) and (level := last_level(bpy.context.scene)):
        with in_metres(level.scale):
            for body, colour in _shown_bodies(bpy.context, level):
                faces, edges = _batches_of(body.mesh)
                with gpu.matrix.push_pop():  # type: ignore[attr-defined]  # The stubs omit that it is a context.
                    gpu.matrix.multiply_matrix(Matrix(body.matrix.tolist()))
                    faces.draw(fill_shader((*colour, 0.14)))
                    edges.draw(fill_shader((*colour, 0.75)))


def _batches_of(mesh: Mesh) -> tuple[GPUBatch, GPUBatch]:
    batches = runtime[_Overlay].batches
    if mesh not in batches:
        shader = fill_shader((0, 0, 0, 0))
        content: Any = {"pos": np.ascontiguousarray(mesh.points, np.float32)}
        corners: Any = np.ascontiguousarray(mesh.corners, np.int32)
        sides: Any = np.ascontiguousarray(corners[:, [0, 1, 1, 2, 2, 0]]).reshape(-1, 2)
        batches[mesh] = (
            batch_for_shader(shader, "TRIS", content, indices=corners),
            batch_for_shader(shader, "LINES", content, indices=sides),
        )
    return batches[mesh]


def _shown_bodies(context: Context, level: Level) -> list[tuple[Body, tuple[float, float, float]]]:
    own = properties_of(context.scene)
    mask, excluded = own.collision_mask & ALL_LAYERS, own.exclusion_mask & ALL_LAYERS
    eye = to_metres(context.region_data.view_matrix.inverted().translation, level.scale)
    blocking = (body for body in level.world.nearest_bodies(eye, MOST_BODIES) if body.is_on(mask, excluded))
    return [
        *((body, _PROXY if body.name in level.proxies else _OWN_MESH) for body in blocking),
        *((body, _TRIGGER) for body in level.triggers),
    ]


def _refresh_soon() -> None:
    stop_timer(_refresh)
    bpy.app.timers.register(_refresh, first_interval=_QUIET_SECONDS)


def _refresh() -> float | None:
    if is_tool_running():
        return _QUIET_SECONDS
    current_level(bpy.context.scene, bpy.context.view_layer)
    redraw_viewports()
    return None


_SHOW_COLLISION = bpy.props.BoolProperty(
    name="Show Collision", get=_is_on, set=_switch,
    description="Draw what collides: meshes in green, proxies and hulls in orange, triggers in violet",
)  # fmt: skip

register, unregister = registration(
    properties=[(WindowManager, "footfall_show_collision", _SHOW_COLLISION)],
    draw_handlers=[(_draw, "POST_VIEW")],
    timers=[_refresh],
)
