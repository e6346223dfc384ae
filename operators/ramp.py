"""Covers a flight of stairs with a ramp that only collides."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import bpy
from bpy.props import FloatVectorProperty
from bpy.types import Context, Operator

from ..addon.audit.ramps import plan_ramp, walks_up
from ..addon.blender.accessors import properties_of
from ..addon.blender.faces import selected_spot
from ..addon.blender.level.reader import read_level
from ..addon.blender.ramps import add_ramp
from ..addon.blender.scene_settings import read_settings
from ..addon.blender.selection import select_only
from ..addon.blender.units import metres_per_unit, to_metres
from ..addon.errors import InputError
from ..addon.motion.motor.motor import Motor
from ..addon.motion.simulation import Simulation
from ..addon.vectors import Vec3
from . import ids
from .adding import Editing


class FOOTFALL_OT_cover_with_ramp(Editing, Operator):
    bl_idname = ids.COVER_WITH_RAMP
    bl_label = "Cover with Ramp"
    bl_description = (
        "Lay a collision-only ramp, named for the chosen engine, over the stairs at the selected faces or the 3D cursor"
    )
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        position: Sequence[float]
    else:
        position: FloatVectorProperty(
            name="Position", description="A point on or before the stairs, in metres", options={"SKIP_SAVE", "HIDDEN"}
        )

    def run(self, context: Context) -> None:
        scene, settings, (spot, where) = context.scene, read_settings(context.scene), self._spot(context)
        level = read_level(scene, context.view_layer)
        ramp = plan_ramp(Motor(level.world, settings).capsule, spot, settings.max_ground_angle)
        if ramp is None:
            raise InputError(f"There are no bare steps at {where}; select a face of the stairs in Edit Mode")
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        own = properties_of(scene)
        only = own.only_collection if own.is_property_set("only_collection") else None
        added = add_ramp(scene, only if only and only.is_editable else scene.collection, ramp, level.scale)
        level = read_level(scene, context.view_layer)
        select_only(context, [each.name for each in added])
        done = f"{added[0].name} covers {ramp.steps} step{'s' * (ramp.steps > 1)} at {ramp.angle:.0f}°"
        if walks_up(Simulation(level.world, settings), ramp):
            self.report({"INFO"}, f"{done}, and the player walks up it")
        else:
            self.report({"WARNING"}, f"{done}, but the player is still stopped; walk there to see why")

    def _spot(self, context: Context) -> tuple[Vec3, str]:
        if self.properties.is_property_set("position"):
            x, y, z = self.position
            if not all(abs(part) < 1e9 for part in (x, y, z)):
                raise InputError("The position must be three finite numbers, in metres")
            return (x, y, z), "that position"
        if spot := selected_spot(context):
            return spot, "the selected faces"
        return to_metres(context.scene.cursor.location, metres_per_unit(context.scene)), "the 3D cursor"
