"""Builds the preview's data blocks, and takes every trace of them away again."""

from math import radians
from typing import Any

import bpy
from bpy.types import Scene, ViewLayer

from . import overrides, particles, shelter, sky, wet
from .bolt import build_bolt
from .emitter import INPUTS, input_role
from .rig import MARK, add_part, is_ours, marked, new_object, our_blocks, rig_of
from .scene_values import remove_scene_values
from .settings import settings_of

_LAMPS = {"Sun": "SUN", "Flash": "SUN", "Head Lamp": "SPOT"}
_INPUT_ROLES = tuple(input_role(role, name) for role in particles.BUILDERS for name in INPUTS)
_ROLES = ("Sky", "Fog", "Bolt", "Shelter", "Heights", "Clearance", "Cover", *_LAMPS, *particles.BUILDERS, *_INPUT_ROLES)


def build(scene: Scene, view_layer: ViewLayer, scale: float) -> Scene:
    rig: Scene = marked(bpy.data.scenes.new(".Footfall Weather"))
    rig["scale"], rig["host"] = scale, scene.name
    rig.background_set, scene.background_set = scene.background_set, rig
    overrides.override_settings(scene, rig, scale)
    rig["Sky"] = sky.build_world()
    add_part(rig, "Fog", sky.build_fog())
    rig["Fog Material"] = rig["Fog"].data.materials[0]
    shelter.build_shelter(rig, scale)
    for role, build_emitter in particles.BUILDERS.items():
        add_part(rig, role, build_emitter(rig)).scale = (1 / scale,) * 3
    add_part(rig, "Bolt", build_bolt())
    for role, kind in _LAMPS.items():
        lamp: Any = marked(bpy.data.lights.new(f"Footfall {role}", kind))  # type: ignore[arg-type]
        lamp.volume_factor = 0.0
        rig[f"{role} Light"] = lamp
        add_part(rig, role, new_object(role, lamp))
    rig["Flash Light"].color, rig["Flash Light"].angle = (0.75, 0.82, 1.0), radians(4)
    head = rig["Head Lamp Light"]
    head.color, head.spot_size, head.spot_blend = (1.0, 0.92, 0.78), radians(62), 0.8
    head.shadow_soft_size = 0.03 / scale
    apply_switches(scene, view_layer, rig)
    read_level(scene, view_layer, rig)
    return rig


def is_intact(rig: Scene) -> bool:
    return all(rig.get(role) is not None for role in _ROLES)


def apply_switches(scene: Scene, view_layer: ViewLayer, rig: Scene) -> None:
    """Follows the switches that add to the user's scene or take from it."""
    settings = settings_of(scene)
    if settings.keep_world:
        overrides.restore_sky(rig)
    else:
        overrides.override_sky(scene, rig)
        scene.pop(wet.SURFACE, None)  # It would hide the sky's.
    sky.follow_backdrop(rig)
    wind = rig.get("Wind")
    if wind and not (settings.use_wind_force and wind.users_collection):
        bpy.data.batch_remove([wind, wind.data])
    if settings.use_wind_force and not rig.get("Wind"):
        rig["Wind"] = _wind(scene, view_layer)


def read_level(scene: Scene, view_layer: ViewLayer, rig: Scene) -> None:
    """Reads the level again, for shelter and wet surfaces."""
    view_layer.update()
    pieces = shelter.read_shelter(rig, scene, view_layer)
    if settings_of(scene).use_wet_surfaces:
        wet.wet_level(rig, pieces, rig["scale"])
    elif rig.get("Wet"):
        wet.dry_materials()
        film = rig.pop("Film")
        bpy.data.batch_remove([rig.pop("Wet"), *((film, film.data, *film.data.materials) if film else ())])


def tear_down() -> None:
    """Works from whatever is in the file, so it also clears up after a half-built or damaged preview."""
    if not our_blocks():
        return
    rig: Scene = next((each for each in bpy.data.scenes if is_ours(each)), None)
    _disown_copied_skies(rig)
    blocks = our_blocks()
    overrides.restore_sky(rig)
    wet.dry_materials()
    scenes = [each for each in bpy.data.scenes if each.is_editable and not is_ours(each)]
    for scene in scenes:
        # The user may have cleared the Background Scene field.
        if rig and (rig_of(scene) or scene.name == rig.get("host")):
            overrides.restore_settings(scene, rig)
            if rig_of(scene) or scene.background_set is None:
                scene.background_set = rig.background_set
        elif rig and overrides.has_overridden_settings(scene, rig):  # It was copied during the preview.
            overrides.restore_settings(scene, rig)
        remove_scene_values(scene)
    # Or deleted their only scene, and Blender cannot be left with none.
    refuge = scenes[0] if scenes else bpy.data.scenes.new("Scene")
    for window in bpy.context.window_manager.windows:
        if is_ours(window.scene):
            window.scene = refuge
    bpy.data.batch_remove(blocks)


def _disown_copied_skies(rig: Scene) -> None:
    """A copy inherits our mark, but it is the user's. It keeps the node groups that it needs."""
    sky = rig.get("Sky") if rig else None
    for world in bpy.data.worlds if sky else ():
        if world != sky and is_ours(world):
            del world[MARK]
            for node in world.node_tree.nodes:
                if isinstance(node, bpy.types.ShaderNodeGroup) and is_ours(node.node_tree):
                    node.node_tree = node.node_tree.copy()
                    del node.node_tree[MARK]


def _wind(scene: Scene, view_layer: ViewLayer) -> Any:
    """Forces act only in their own scene. A lattice carries this one, because exporters pass lattices by."""
    lattice = marked(bpy.data.lattices.new("Footfall Wind"))
    lattice.points_u = lattice.points_v = lattice.points_w = 1
    wind = new_object("Wind", lattice)
    wind.hide_select = True
    scene.collection.objects.link(wind)
    with bpy.context.temp_override(scene=scene, view_layer=view_layer, object=wind, active_object=wind):
        bpy.ops.object.forcefield_toggle()
    wind.field.type, wind.field.shape, wind.field.strength, wind.field.flow = "WIND", "PLANE", 0.0, 0.0
    return wind
