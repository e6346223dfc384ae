"""Builds the preview's data blocks, and connects them to the user's scene."""

from math import radians
from typing import Any

import bpy
from bpy.types import Scene, ViewLayer

from . import overrides, particles, shelter, sky, wet
from .bolt import build_bolt
from .emitter import INPUTS, input_role
from .rig import add_part, is_ours, marked, new_object
from .settings import settings_of

_LAMPS = {"Sun": "SUN", "Flash": "SUN", "Head Lamp": "SPOT"}
_INPUT_ROLES = tuple(input_role(role, name) for role in particles.BUILDERS for name in INPUTS)
_SHELTER_ROLES = (*shelter.ROLES, *(f"{role} Probe" for role in shelter.ROLES), "Heights", "Clearance", "Cover")
_ROLES = ("Sky", "Fog", "Bolt", *_SHELTER_ROLES, *_LAMPS, *particles.BUILDERS, *_INPUT_ROLES)


def build(scene: Scene, scale: float) -> Scene:
    rig: Scene = marked(bpy.data.scenes.new(".Footfall Weather"))
    rig["scale"], rig["host"] = scale, scene.session_uid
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
    return rig


def is_intact(rig: Scene) -> bool:
    return all(rig.get(role) is not None for role in _ROLES)


def apply_switches(scene: Scene, view_layer: ViewLayer, rig: Scene) -> None:
    """Follows the switches that add to the user's scene or take from it."""
    settings = settings_of(scene)
    if not is_ours(rig["Sky"]):  # The user has taken it over.
        rig["Sky"], rig["Backdrop"] = sky.build_world(), None
    if settings.keep_world:
        overrides.restore_world(scene)
        overrides.restore_suns(overrides.suns_of(scene))
    else:
        overrides.override_world(scene, rig["Sky"])
        overrides.hide_suns(scene)
        scene.pop(wet.SURFACE, None)  # It would hide the sky's.
    sky.follow_backdrop(rig, overrides.user_world(scene))
    wind = rig.get("Wind")
    if wind and not (settings.use_wind_force and wind.users_collection):
        bpy.data.batch_remove([wind, wind.data])
    if settings.use_wind_force and not rig.get("Wind"):
        rig["Wind"] = _wind(scene, view_layer)


def _wind(scene: Scene, view_layer: ViewLayer) -> Any:
    """Forces act only in their own scene. A lattice carries this one, because exporters pass lattices by."""
    lattice = marked(bpy.data.lattices.new("Footfall Wind"))
    lattice.points_u = lattice.points_v = lattice.points_w = 1
    wind = new_object("Wind", lattice)
    wind.hide_select = True
    wind.is_runtime_data = lattice.is_runtime_data = False  # Or an autosave would hold a collection with a gap in it.
    scene.collection.objects.link(wind)
    with bpy.context.temp_override(scene=scene, view_layer=view_layer, object=wind, active_object=wind):
        bpy.ops.object.forcefield_toggle()
    wind.field.type, wind.field.shape, wind.field.strength, wind.field.flow = "WIND", "PLANE", 0.0, 0.0
    return wind
