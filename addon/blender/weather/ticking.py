"""Drives the preview from a timer and Blender's handlers. While it is off, nothing runs in a frame."""

import time
from typing import Any

import bpy
from bpy.app import handlers, timers
from bpy.types import Depsgraph, Material, Object, Scene

from ...weather.playback import Snapshot
from ..registration import registration
from ..runtime import runtime
from ..units import metres_per_unit
from ..windows import is_running
from . import builder, lifecycle, overrides, viewers, wet
from .preview import Preview, PreviewState, preview_of
from .rig import is_baked, is_ours, rig_of
from .settings import settings_of
from .shading import ViewportShading

_TICK = 1 / 60
_IDLE_TICK = 0.1
_QUIET_SECONDS = 0.6  # The level is read again once the user has left it alone for this long.
_PANEL_REDRAWS = 4  # In a second.


def start(scene: Scene, space: Any = None) -> Preview:
    try:
        return lifecycle.start(scene, space)
    finally:
        _sync_handlers()


def stop(remove_bakes: bool = False) -> None:
    lifecycle.stop(remove_bakes)
    _sync_handlers()


def step(scene: Scene, current: Preview, seconds: float | None = None, muffled: bool = False) -> Snapshot:
    """One frame of live weather."""
    with current.writing(viewers.view_layer_of(scene)):
        current.advance(scene, seconds)
        snapshot, viewer = current.show(scene)
    settings = settings_of(scene)
    if settings.use_sound and current.is_moving(scene):
        current.mixer.update(snapshot.world, viewer.heading, settings, muffled)
    else:
        current.mixer.silence()
    return snapshot


def tick() -> float | None:
    lifecycle.resume()  # An export that failed has not done so.
    current = runtime[PreviewState].current
    scene = current.scene if current else None
    if current is None or scene is None or preview_of(scene) is None:
        lifecycle.stop()
        _sync_handlers(from_timer=True)
        return None
    is_rendering = bpy.app.is_job_running("RENDER")
    if not is_rendering and lifecycle.has_copies():
        lifecycle.mend()
    if is_rendering or not _follow_windows(scene, current):
        current.mixer.silence()
        current.ticked_at = time.perf_counter()
        return _IDLE_TICK
    if current.walker:  # The walk calls `step` itself.
        return _IDLE_TICK
    rig = rig_of(scene)
    if not builder.is_intact(rig) or rig["scale"] != metres_per_unit(scene):
        lifecycle.suspend()
        return _TICK
    before, changed_at = current.ticked_at, current.level_changed_at
    if changed_at and before - changed_at > _QUIET_SECONDS and not _is_being_edited():
        current.refresh(scene, read_level=True)
    step(scene, current)
    if current.is_moving(scene) and int(before * _PANEL_REDRAWS) != int(current.ticked_at * _PANEL_REDRAWS):
        for area in viewers.viewport_areas(scene):
            area.tag_redraw()
    return _TICK


def _follow_windows(scene: Scene, current: Preview) -> bool:
    """Whether a window shows the scene. While none does, the scenes that share its sun lamps have them back."""
    shown = {window.scene for window in bpy.context.window_manager.windows}
    if current.is_shown != (scene in shown):
        current.is_shown = scene in shown
        if current.is_shown:
            current.refresh(scene, read_level=False)
        else:
            overrides.restore_suns(sun for each in shown if not is_baked(each) for sun in overrides.suns_of(each))
    return current.is_shown


def _is_being_edited() -> bool:
    """Reading a large level takes a second, which must not interrupt modelling."""
    return bpy.context.mode != "OBJECT" or is_running("TRANSFORM")


def _on_frame(scene: Scene, depsgraph: Depsgraph | None = None) -> None:
    """After the frame's animation, so that the camera is in place. Blender evaluates again what this changes."""
    if (current := preview_of(scene)) and builder.is_intact(rig_of(scene)):
        current.show(scene, depsgraph)


def _on_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    current = preview_of(scene)
    if current is None and rig_of(scene) and lifecycle.has_copies():
        _mend()
    if current is None or current.is_writing:
        return
    occluders = current.shelter.occluders
    for update in depsgraph.updates:
        block = update.id.original
        if is_ours(block):
            continue
        if isinstance(block, Material):
            wet.follow_links(block, rig_of(scene))
        elif isinstance(block, Object) and block.type not in ("CAMERA", "LIGHT"):
            if update.is_updated_geometry or update.is_updated_transform:
                uid = block.session_uid
                occluders.edited[uid] = update.is_updated_geometry or occluders.edited.get(uid, False)
                current.level_changed_at = time.perf_counter()
        elif isinstance(block, bpy.types.Collection):  # Something was added or deleted.
            occluders.edited_collections.add(block.session_uid)
            current.level_changed_at = time.perf_counter()


def _sync_handlers(from_timer: bool = False) -> None:
    """The timer and the per-frame handlers are registered only while a preview runs."""
    is_on = runtime[PreviewState].current is not None
    for hook, handler in ((handlers.frame_change_post, _on_frame), (handlers.depsgraph_update_post, _on_edit)):
        if is_on != (handler in hook):
            (hook.append if is_on else hook.remove)(handler)  # type: ignore[arg-type]
    if is_on != timers.is_registered(tick) and not from_timer:  # A timer ends itself by returning None.
        (timers.register if is_on else timers.unregister)(tick)


@handlers.persistent
def _before_load(*_: Any) -> None:
    runtime[ViewportShading].restore()  # The viewport may be kept for the next file.


@handlers.persistent
def _after_load(*_: Any) -> None:
    lifecycle.after_load()
    _sync_handlers()


@handlers.persistent
def _after_undo(*_: Any) -> None:
    lifecycle.after_undo()
    _sync_handlers()


@handlers.persistent
def _before_save(*_: Any) -> None:
    lifecycle.before_save()


@handlers.persistent
def _after_save(*_: Any) -> None:
    lifecycle.after_save()
    _sync_handlers()


@handlers.persistent
def _mend(*_: Any) -> None:
    """After appending or copying. Blender still holds the new data blocks, so those of ours are deleted later."""
    lifecycle.mend(remove=False)
    if not timers.is_registered(_remove_leftovers):
        timers.register(_remove_leftovers)


def _remove_leftovers() -> float | None:
    if bpy.app.is_job_running("RENDER"):
        return _IDLE_TICK
    lifecycle.mend()
    return None


def _after_enabling() -> None:
    if runtime[PreviewState].current is None:
        _after_load()


def _shut_down() -> None:
    if runtime[PreviewState].current or runtime[PreviewState].suspended:
        stop()


_hook_in, unregister = registration(
    hooks=(
        (handlers.load_pre, _before_load),
        (handlers.load_post, _after_load),
        (handlers.undo_post, _after_undo),
        (handlers.redo_post, _after_undo),
        (handlers.save_pre, _before_save),
        (handlers.save_post, _after_save),
        (handlers.save_post_fail, _after_save),
        (handlers.blend_import_post, _mend),
    ),
    timers=[_after_enabling, _remove_leftovers],
    cleanup=_shut_down,
)


def register() -> None:
    _hook_in()
    timers.register(_after_enabling)  # The file cannot be read while add-ons register.
