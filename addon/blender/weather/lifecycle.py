"""Starts and stops the preview, and keeps it out of whatever is saved, copied, appended or exported."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy
from bpy.types import Scene, SpaceView3D

from ...errors import InputError
from ..runtime import runtime
from ..units import metres_per_unit
from . import builder, cleanup, overrides, viewers
from .overrides import NOTE
from .preview import Preview, PreviewState, preview_of, running
from .rig import is_baked, is_ours, rig_of
from .settings import scene_weather
from .shading import ViewportShading


def start(scene: Scene, space: SpaceView3D | None = None) -> Preview:
    """Starting again changes nothing. A file has one preview, so one in another scene ends."""
    if not scene.is_editable or is_ours(scene):
        raise InputError(f"The scene {scene.name} cannot be edited, so it cannot show weather")
    scene_weather(scene).options.check()
    if preview_of(scene) is None:
        stop(remove_bakes=is_baked(scene))
        _build(scene, {})
    runtime[ViewportShading].override(scene, space or viewers.viewport_of(scene))
    return running(scene)


def stop(remove_bakes: bool = False) -> None:
    _tear_down(remove_bakes)
    runtime[ViewportShading].restore()


def suspend() -> None:
    """Takes the rig out of the file for an export or a rebuild. `resume` builds it again, where its clock stood."""
    if scene := _host():
        suspended = scene.session_uid, _run_of(scene)
        _tear_down()
        runtime[PreviewState].suspended = suspended


def resume() -> None:
    state = runtime[PreviewState]
    if state.suspended:
        (scene_id, run), state.suspended = state.suspended, None
        if scene := next((each for each in bpy.data.scenes if each.session_uid == scene_id), None):
            _build(scene, run)


def has_copies() -> bool:
    """Whether a scene has a note of a preview that it does not show."""
    return any(each.get(NOTE) and not (preview_of(each) or is_baked(each)) for each in cleanup.user_scenes())


def mend(remove: bool = True) -> None:
    """Restores what was copied from a preview, or appended from a file that held one. The running preview goes on."""
    host = _host()
    keep = [*cleanup.baked_scenes(), *([host] if host else [])]
    cleanup.restore(keep)
    if remove:
        cleanup.remove_leftovers(keep, rig_of(host) if host else None)


def before_save() -> None:
    """Leaves the user's own scene, with a note of the clock and cues. The rig stays in memory, and is not written."""
    resume()
    scene = _host()
    if scene is None:
        _tear_down()
    elif not is_baked(scene):
        viewers.view_layer_of(scene).update()  # So that the preview hears of the user's last edits.
        rig, run, baked = rig_of(scene), _run_of(scene), cleanup.baked_scenes()
        cleanup.restore(baked)
        cleanup.remove_leftovers(baked, rig)
        scene[NOTE], rig["detached"] = run, True
        runtime[ViewportShading].pause()


def after_save() -> None:
    current, rig = runtime[PreviewState].current, _live_rig()
    if current and rig and rig.pop("detached", False):
        runtime[ViewportShading].unpause()
        _attach(current, current.scene, rig)


def after_load() -> None:
    """Resumes the preview that the file has a note of. An autosave, or a file of the first release, is mended first."""
    cleanup.upgrade_notes()
    noted = (each for each in cleanup.user_scenes() if each.get(NOTE) is not None and not is_baked(each))
    scene = max(noted, key=lambda each: each == bpy.context.scene, default=None)
    shading = runtime[ViewportShading]
    run = _run_of(scene) if scene else {}
    for rig in filter(is_ours, bpy.data.scenes):  # A rig that was saved knows the shading from before it.
        shading.from_json(rig.get("shadings", "{}"))
    _tear_down()
    if scene and runtime[PreviewState].resumes_on_load:
        with suppress(InputError):  # The panel says that the settings cannot be read.
            _build(scene, run)
            shading.override(scene, viewers.viewport_of(scene))


@contextmanager
def not_resuming() -> Iterator[None]:
    """For opening a level that nobody will look at."""
    runtime[PreviewState].resumes_on_load = False
    try:
        yield
    finally:
        runtime[PreviewState].resumes_on_load = True


def after_undo() -> None:
    """Runs if the undo step holds a preview, and otherwise gives the viewport back."""
    _forget()
    rig, shading = _live_rig(), runtime[ViewportShading]
    scene = next((each for each in bpy.data.scenes if rig and each.session_uid == rig["host"]), None)
    if scene and rig_of(scene):
        runtime[PreviewState].current = Preview(scene)
        shading.override(scene, viewers.viewport_of(scene))
    elif not cleanup.baked_scenes():
        shading.restore()
    if has_copies() or (rig and not _host()):
        mend()


def _host() -> Scene | None:
    current = runtime[PreviewState].current
    return scene if current and (scene := current.scene) and preview_of(scene) else None


def _live_rig() -> Scene | None:
    return next((each for each in bpy.data.scenes if is_ours(each) and each.is_runtime_data), None)


def _run_of(scene: Scene) -> dict[str, Any]:
    return {"clock": scene[NOTE].get("clock", 0.0), "cues": scene[NOTE].get("cues", "[]")}


def _build(scene: Scene, run: dict[str, Any]) -> None:
    try:
        rig = builder.build(scene, metres_per_unit(scene))
        scene[NOTE] = run
        current = runtime[PreviewState].current = Preview(scene)
        _attach(current, scene, rig)
    except BaseException:
        stop()
        raise


def _attach(current: Preview, scene: Scene, rig: Scene) -> None:
    with current.writing(viewers.view_layer_of(scene)):
        overrides.override_scene(scene, rig)
        current.is_shown = True
        current.refresh(scene, read_level=True)


def _tear_down(remove_bakes: bool = False) -> None:
    _forget()
    keep = [] if remove_bakes else cleanup.baked_scenes()
    cleanup.restore(keep)
    cleanup.remove_leftovers(keep)


def _forget() -> None:
    state = runtime[PreviewState]
    if state.current:
        state.current.mixer.silence()
    state.current = state.suspended = None
