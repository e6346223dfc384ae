"""Show Collision: draws what collides, and reads the level again shortly after each edit."""

from typing import Any
from weakref import WeakKeyDictionary

import bpy
import gpu
import numpy as np
from bpy.types import Context, SpaceView3D, WindowManager
from gpu.types import GPUBatch
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from ...collision import Body, Mesh
from ...settings.declare import ALL_LAYERS
from ..gpu.space import fill_shader, in_metres, redraw_viewports
from ..registration import stop_timer
from ..runtime import runtime
from ..units import to_metres
from ..windows import is_running
from .cache import LevelCache
from .reader import Level, last_level, read_level

MOST_BODIES = 2000  # Only the nearest are drawn, since each one costs two draw calls from Python.
_QUIET_SECONDS = 0.3
_OWN_MESH = (0.15, 0.9, 0.45)
_PROXY = (1.0, 0.55, 0.1)
_TRIGGER = (0.75, 0.4, 1.0)


class _Overlay:
    def __init__(self) -> None:
        self._handle: Any = None
        self._batches: WeakKeyDictionary[Mesh, tuple[GPUBatch, GPUBatch]] = WeakKeyDictionary()

    def switch(self, on: bool) -> None:
        if on and not self._handle:
            self._handle = SpaceView3D.draw_handler_add(self._draw, (), "WINDOW", "POST_VIEW")
            runtime[LevelCache].listeners.append(_refresh_soon)
            runtime[LevelCache].note_change()
        elif self._handle and not on:
            SpaceView3D.draw_handler_remove(self._handle, "WINDOW")
            runtime[LevelCache].listeners.remove(_refresh_soon)
            stop_timer(_refresh)
            self._handle = None
            self._batches.clear()

    @property
    def is_on(self) -> bool:
        return self._handle is not None

    def _draw(self) -> None:
        context = bpy.context
        level = last_level(context.scene)
        if level is None:
            return
        with in_metres(level.scale):
            for body, colour in _shown_bodies(context, level):
                faces, edges = self._batches_of(body.mesh)
                with gpu.matrix.push_pop():
                    gpu.matrix.multiply_matrix(Matrix(body.matrix.tolist()))
                    faces.draw(fill_shader((*colour, 0.14)))
                    edges.draw(fill_shader((*colour, 0.75)))

    def _batches_of(self, mesh: Mesh) -> tuple[GPUBatch, GPUBatch]:
        if mesh not in self._batches:
            shader = fill_shader((0, 0, 0, 0))
            content: Any = {"pos": np.ascontiguousarray(mesh.points, np.float32)}
            corners: Any = np.ascontiguousarray(mesh.corners, np.int32)
            sides: Any = np.ascontiguousarray(corners[:, [0, 1, 1, 2, 2, 0]]).reshape(-1, 2)
            self._batches[mesh] = (
                batch_for_shader(shader, "TRIS", content, indices=corners),
                batch_for_shader(shader, "LINES", content, indices=sides),
            )
        return self._batches[mesh]


OVERLAY = _Overlay()


def _shown_bodies(context: Context, level: Level) -> list[tuple[Body, tuple[float, float, float]]]:
    own = context.scene.footfall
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
    context = bpy.context
    # Reading reveals hidden proxies for a moment, which must not happen under a running transform.
    if is_running("TRANSFORM", "FOOTFALL"):
        return _QUIET_SECONDS
    if runtime[LevelCache].is_stale or last_level(context.scene) is None:
        read_level(context.scene, context.view_layer)
    redraw_viewports()
    return None


def register() -> None:
    WindowManager.footfall_show_collision = bpy.props.BoolProperty(
        name="Show Collision",
        description="Draw what collides: meshes in green, proxies and hulls in orange, triggers in violet",
        get=lambda _: OVERLAY.is_on,
        set=lambda _, on: OVERLAY.switch(on),
        update=lambda _manager, _context: redraw_viewports(),
    )


def unregister() -> None:
    OVERLAY.switch(False)
    del WindowManager.footfall_show_collision
