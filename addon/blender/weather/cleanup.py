"""Takes the preview out of the user's data. It works from the file alone, so it also mends copies."""

from collections.abc import Sequence

import bpy
from bpy.types import Scene, ShaderNodeGroup, World

from . import overrides, wet
from .overrides import NOTE
from .rig import MARK, SKY_NAME, has_name, is_baked, is_ours, our_blocks, rig_of
from .scene_values import remove_scene_values


def user_scenes() -> list[Scene]:
    return [each for each in bpy.data.scenes if each.is_editable and not is_ours(each)]


def baked_scenes() -> list[Scene]:
    return list(filter(is_baked, user_scenes()))


def restore(keep: Sequence[Scene]) -> None:
    """Restores every scene, sun lamp and material, except for those of the scenes in `keep`. Deletes no data block."""
    upgrade_notes()
    for scene in user_scenes():
        if scene not in keep and scene.get(NOTE) is not None:
            overrides.restore_scene(scene)
            remove_scene_values(scene)
            for wind in [each for each in scene.collection.objects if is_ours(each) and _is_wind(each)]:
                scene.collection.objects.unlink(wind)
    kept_suns = set().union(*map(overrides.suns_of, keep))
    overrides.restore_suns(each for each in bpy.data.objects if each not in kept_suns)
    wet.dry_materials(keep=[rig.get("Wet") for rig in map(rig_of, keep) if rig])


def remove_leftovers(keep: Sequence[Scene], live: Scene | None = None) -> None:
    """After `restore`. The rigs of the scenes in `keep` stay, and so does the running preview's, if given as `live`."""
    rigs = [rig for rig in map(rig_of, keep) if rig]
    in_use = [each.get(NOTE, {}).get("sky") for each in keep]
    for world in bpy.data.worlds:
        if is_ours(world) and world not in in_use and _is_wanted(world):
            _hand_over(world)
    winds = [wind for rig in rigs if (wind := rig.get("Wind"))]
    # A bake's blocks cannot be told from leftovers, so they all stay while it, or a visible part of one, is in use.
    appended = (each for scene in user_scenes() for each in scene.objects if is_ours(each) and each.material_slots)
    has_bake = any(map(is_baked, keep)) or any(appended)
    doomed = [
        block
        for block in our_blocks()
        if (live is None if block.is_runtime_data else not has_bake or _is_wind(block))
        and not any(block in (wind, wind.data) for wind in winds)
    ]
    for window in bpy.context.window_manager.windows:
        if window.scene in doomed or (live and window.scene == live):
            # The user may have deleted their only scene, and Blender cannot be left with none.
            window.scene = next(iter(user_scenes()), None) or bpy.data.scenes.new("Scene")
    if doomed:
        bpy.data.batch_remove(doomed)


def upgrade_notes() -> None:
    """The first release saved its rig with the file, and kept the earlier values of all scenes there."""
    for rig in bpy.data.scenes:
        if not (is_ours(rig) and rig.get("borrowed")):
            continue
        for scene in user_scenes():
            is_host = scene.name == rig["host"] and scene.background_set is None
            if scene.get(NOTE) is None and (is_host or scene.background_set == rig):
                scene[NOTE] = {key: value for key, value in rig.items() if key in ("clock", "cues")}
                note = scene[NOTE]
                note.update(
                    {"settings": rig["borrowed"], "rig": scene.background_set, "background": rig.background_set}
                )
                # In the preview's own scene a copy of the sky is the user's. In another, Full Copy made it.
                if is_ours(scene.world) and (scene.world == rig.get("Sky") or scene.name != rig["host"]):
                    note.update({"world": rig.get("own_world"), "sky": scene.world})
        del rig["borrowed"]
        rig.pop("own_world", None)


def _is_wind(block: bpy.types.ID) -> bool:
    return isinstance(getattr(block, "data", block), bpy.types.Lattice)


def _is_wanted(sky: World) -> bool:
    """Not by its count of users: Blender 5 gives older files a hidden second copy of each custom property."""
    return sky.use_fake_user or not has_name(sky, SKY_NAME) or sky in map(overrides.user_world, user_scenes())


def _hand_over(sky: World) -> None:
    """It becomes an ordinary World, with node groups of its own."""
    del sky[MARK]
    sky.pop(wet.SURFACE, None)
    sky.is_runtime_data = False
    sky.use_fake_user |= all(each.world != sky for each in bpy.data.scenes)
    for node in sky.node_tree.nodes:
        if isinstance(node, ShaderNodeGroup) and is_ours(node.node_tree):
            node.node_tree = node.node_tree.copy()
            del node.node_tree[MARK]
