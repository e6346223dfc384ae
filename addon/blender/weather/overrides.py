"""The user's settings that the preview changes. Each is noted in the file, so that it can always be put back."""

import json
from typing import Any

import bpy
from bpy.types import Scene

from ..level.rules import instanced_collections
from .rig import MARK, is_ours, rig_of

_HIDDEN = f"{MARK}_hid"
_HIDING = ("hide_viewport", "hide_render")
FOG_REACH = 600.0  # Metres.


def override_settings(scene: Scene, rig: Scene, scale: float) -> None:
    wanted: dict[str, Any] = {
        "eevee.volumetric_end": max(scene.eevee.volumetric_end, FOG_REACH / scale),
        "eevee.volumetric_sample_distribution": 0.97,  # EEVEE's even slices would leave the first metres clear.
        "render.use_lock_interface": True,  # Renders move the preview from their own thread.
    }
    if hasattr(scene, "cycles"):  # Rays must get through many veils of rain, or they end in black.
        wanted["cycles.transparent_max_bounces"] = max(scene.cycles.transparent_max_bounces, 96)
    notes = {}
    for path, value in wanted.items():
        before = scene.path_resolve(path)
        _assign(scene, path, value)
        notes[path] = (before, scene.path_resolve(path))
    rig["borrowed"] = json.dumps(notes)


def restore_settings(scene: Scene, rig: Scene) -> None:
    """A setting that the user has changed meanwhile keeps their value."""
    for path, (before, ours) in json.loads(rig.get("borrowed", "{}")).items():
        if hasattr(scene, path.partition(".")[0]) and scene.path_resolve(path) == ours:
            _assign(scene, path, before)


def has_overridden_settings(scene: Scene, rig: Scene) -> bool:
    notes = json.loads(rig.get("borrowed", "{}"))
    return all(
        hasattr(scene, path.partition(".")[0]) and scene.path_resolve(path) == ours for path, (_, ours) in notes.items()
    )


def override_sky(scene: Scene, rig: Scene) -> None:
    """Sun lamps give way to ours. Other lamps belong to the level, and stay."""
    if not is_ours(scene.world):
        rig["own_world"] = scene.world  # This also keeps it from being dropped on saving.
        scene.world = rig["Sky"]
    instanced = (each for collection in instanced_collections(list(scene.objects)) for each in collection.all_objects)
    for each in {*scene.objects, *instanced}:
        if (
            each.type == "LIGHT"
            and getattr(each.data, "type", "") == "SUN"
            and each.is_editable
            and not each.get(_HIDDEN)
        ):
            each[_HIDDEN] = [int(getattr(each, name)) for name in _HIDING]
            each.hide_viewport = each.hide_render = True


def user_world(scene: Scene) -> Any:
    """The user's World, also while the preview's stands in for it."""
    rig = rig_of(scene)
    return rig.get("own_world") if rig and is_ours(scene.world) else scene.world


def set_user_world(scene: Scene, world: Any) -> None:
    if rig := rig_of(scene):
        rig["own_world"] = world
    if not (rig and is_ours(scene.world)):
        scene.world = world


def restore_sky(rig: Scene) -> None:
    for scene in bpy.data.scenes:
        if is_ours(scene.world):
            scene.world = rig.get("own_world") if rig else None
    for each in bpy.data.objects:
        if each.get(_HIDDEN) and each.is_editable:
            for name, value in zip(_HIDING, list(each[_HIDDEN]), strict=True):
                setattr(each, name, bool(value))
            del each[_HIDDEN]


def _assign(scene: Scene, path: str, value: Any) -> None:
    holder, _, name = path.rpartition(".")
    setattr(scene.path_resolve(holder), name, value)
