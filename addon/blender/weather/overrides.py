"""The user's data that the preview changes.

Each earlier value is noted on the scene or lamp that was changed. A copy or an autosave takes the note along, so it can
be restored whatever has become of the preview.
"""

import json
from collections.abc import Iterable
from typing import Any

from bpy.types import Object, Scene, World

from ..level.rules import instanced_collections
from .rig import MARK, SKY_NAME

NOTE = f"{MARK}_preview"  # On the scene. Besides the earlier values, it holds the preview's "clock" and "cues".
FOG_REACH = 600.0  # Metres.
_SUN_NOTE = f"{MARK}_hid"
_HIDING = ("hide_viewport", "hide_render")


def override_scene(scene: Scene, rig: Scene) -> None:
    """Shows the rig as the background scene, and raises the render settings that the weather needs."""
    wanted: dict[str, Any] = {
        "eevee.volumetric_end": max(scene.eevee.volumetric_end, FOG_REACH / rig["scale"]),
        "eevee.volumetric_sample_distribution": 0.97,  # EEVEE's even slices would leave the first metres clear.
        "render.use_lock_interface": True,  # Renders move the preview from their own thread.
    }
    if hasattr(scene, "cycles"):  # Rays must get through many veils of rain, or they end in black.
        wanted["cycles.transparent_max_bounces"] = max(scene.cycles.transparent_max_bounces, 96)
    settings = {}
    for path, value in wanted.items():
        before = scene.path_resolve(path)
        _assign(scene, path, value)
        settings[path] = (before, scene.path_resolve(path))
    scene[NOTE].update({"settings": json.dumps(settings), "rig": rig, "background": scene.background_set})
    rig.background_set, scene.background_set = scene.background_set, rig


def restore_scene(scene: Scene) -> None:
    """Removes the note. A setting that the user has changed meanwhile keeps their value."""
    note = scene[NOTE]
    for path, (before, ours) in json.loads(note.get("settings", "{}")).items():
        if hasattr(scene, path.partition(".")[0]) and scene.path_resolve(path) == ours:
            _assign(scene, path, before)
    restore_world(scene)
    rig = note.get("rig")
    was_cleared = scene.background_set is None and rig and rig.get("host") == scene.session_uid
    if "rig" in note and (scene.background_set == rig or was_cleared):
        scene.background_set = note["background"]
    del scene[NOTE]


def override_world(scene: Scene, sky: World) -> None:
    if scene.world != sky:
        restore_world(scene)
        scene[NOTE].update({"world": scene.world, "sky": sky})
        scene.world = sky


def restore_world(scene: Scene) -> None:
    note = scene[NOTE]
    if "sky" not in note:
        return
    world, sky, rig = note["world"], note["sky"], note.get("rig")
    del note["world"], note["sky"]
    if scene.world != sky:  # The user has chosen another World, while their own was out of sight.
        if world and not world.users:
            world.use_fake_user = True
    elif sky and rig and rig.get("Sky") not in (sky, None):  # A Full Copy, which would have copied the user's World.
        scene.world = world.copy() if world and world.is_editable else world
        sky.name, sky.use_fake_user = SKY_NAME, False
    else:
        scene.world = world


def user_world(scene: Scene) -> World | None:
    """Also while the preview's sky stands in for it."""
    return scene[NOTE]["world"] if _shows_sky(scene) else scene.world


def set_user_world(scene: Scene, world: World | None) -> None:
    if _shows_sky(scene):
        scene[NOTE]["world"] = world
    else:
        scene.world = world


def suns_of(scene: Scene) -> set[Object]:
    instanced = (each for collection in instanced_collections(list(scene.objects)) for each in collection.all_objects)
    lamps = (each for each in (*scene.objects, *instanced) if each.type == "LIGHT" and each.is_editable)
    return {each for each in lamps if getattr(each.data, "type", "") == "SUN"}


def hide_suns(scene: Scene) -> None:
    """Sun lamps give way to ours. Other lamps belong to the level, and stay."""
    for each in suns_of(scene):
        if not each.get(_SUN_NOTE):
            each[_SUN_NOTE] = [int(getattr(each, name)) for name in _HIDING]
            each.hide_viewport = each.hide_render = True


def restore_suns(objects: Iterable[Object]) -> None:
    for each in objects:
        if each.get(_SUN_NOTE) and each.is_editable:
            for name, value in zip(_HIDING, list(each[_SUN_NOTE]), strict=True):
                setattr(each, name, bool(value))
            del each[_SUN_NOTE]


def _shows_sky(scene: Scene) -> bool:
    note = scene.get(NOTE, {})
    return "sky" in note and scene.world == note["sky"]


def _assign(scene: Scene, path: str, value: Any) -> None:
    holder, _, name = path.rpartition(".")
    setattr(scene.path_resolve(holder), name, value)
