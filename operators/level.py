"""Preparing a level: the gym, spawn markers, and what collides."""

from collections.abc import Sequence
from contextlib import suppress
from math import radians
from typing import TYPE_CHECKING

from bpy.props import BoolVectorProperty, EnumProperty, StringProperty
from bpy.types import ID, Collection, Context, Event, Object, Operator
from mathutils import Euler, Vector

from ..addon.blender.accessors import viewport_of
from ..addon.blender.gym_builder import build_gym
from ..addon.blender.level.collision_marks import COLLISION, LAYERS
from ..addon.blender.level.reader import last_level, read_level
from ..addon.blender.markers.marker import Site
from ..addon.blender.markers.spawn import add_spawn
from ..addon.blender.mission_builder import build_mission, free_place
from ..addon.blender.properties import LAYER_COUNT, mask_of
from ..addon.blender.scene_settings import read_settings
from ..addon.blender.selection import select_only
from ..addon.blender.units import metres_per_unit, to_metres
from ..addon.blender.walk.session import last_walk
from ..addon.blender.walk.start import choose_start, has_floor
from ..addon.errors import InputError
from ..addon.gym import mission, plan_gym
from . import ids
from .adding import Adding
from .reporting import Reporting, Result


class FOOTFALL_OT_gym_add(Adding, Operator):
    bl_idname = ids.GYM_ADD
    bl_label = "Footfall Test Gym"
    bl_description = (
        "Add steps, ramps, doorways, tunnels and jumps just under and just over the player's limits, at the 3D cursor"
    )

    def run(self, context: Context) -> None:
        scene = context.scene
        build_gym(scene, plan_gym(read_settings(scene)), scene.cursor.location.copy())


class FOOTFALL_OT_mission_add(Adding, Operator):
    bl_idname = ids.MISSION_ADD
    bl_label = "Footfall Sample Mission"
    bl_description = "Add a small level that uses every marker, with two faults for the audit to find"

    def run(self, context: Context) -> None:
        scene = context.scene
        place = free_place(scene, read_level(scene, context.view_layer).world, scene.cursor.location)
        build_mission(scene, place)
        if context.area and context.area.type == "VIEW_3D":
            unit, view = 1 / metres_per_unit(scene), viewport_of(context).region_3d
            low, high = Vector(mission.LOW), Vector(mission.HIGH)
            view.view_perspective, view.view_rotation = "PERSP", Euler((radians(35), 0, 0)).to_quaternion()
            view.view_location = place + ((low + high) / 2 + Vector((4, 0, -1.5))) * unit  # Clear of the sidebar.
            view.view_distance = 1.1 * (high - low).length * unit


class FOOTFALL_OT_spawn_add(Adding, Operator):
    bl_idname = ids.SPAWN_ADD
    bl_label = "Footfall Spawn Marker"
    bl_description = "Add a spawn marker at the 3D cursor and make it the active one. The player faces along its +Y"

    def invoke(self, context: Context, event: Event) -> Result:
        return self.execute(context)

    def add(self, context: Context, collection: Collection) -> Object:
        location, heading = self._place(context)
        added = add_spawn(Site(context.scene, collection, location))
        added.rotation_euler.z = radians(heading)
        return added

    def _place(self, context: Context) -> tuple[Vector, float]:
        """After an import the cursor is often at the origin, far from the level."""
        scene, view = context.scene, getattr(context.space_data, "region_3d", None)
        if view and self.options.is_invoke:
            level, settings = read_level(scene, context.view_layer), read_settings(scene)
            if not has_floor(to_metres(scene.cursor.location, level.scale), level, settings):
                last = last_walk(scene)
                end = last.end if last and last.end and has_floor(last.end.position, level, settings) else None
                with suppress(InputError):
                    start = end or choose_start("VIEW", view, level, settings, None)
                    self.report({"INFO"}, "There is no floor under the 3D cursor, so the marker went where one is")
                    return Vector(start.position) / level.scale, start.heading
        return scene.cursor.location, 0.0


class FOOTFALL_OT_level_check(Reporting, Operator):
    bl_idname = ids.LEVEL_CHECK
    bl_label = "Check Level"
    bl_description = "Read the level now, and list what does not collide and why"

    def run(self, context: Context) -> None:
        level = read_level(context.scene, context.view_layer)
        self.report({"INFO"}, f"{level.triangle_count:,} triangles collide")


class FOOTFALL_OT_select_skipped(Reporting, Operator):
    bl_idname = ids.SELECT_SKIPPED
    bl_label = "Select Skipped"
    bl_description = "Select the visible objects that were skipped for this reason"
    bl_options = {"UNDO", "INTERNAL"}

    if TYPE_CHECKING:
        reason: str
    else:
        reason: StringProperty(name="Reason", description="The reason, as the panel gives it")

    def run(self, context: Context) -> None:
        level = last_level(context.scene)
        if not select_only(context, level.skipped.get(self.reason, ()) if level else ()):
            raise InputError("None of them can be selected: they are hidden, disabled or inside an instance")


class FOOTFALL_OT_collision_set(Reporting, Operator):
    bl_idname = ids.COLLISION_SET
    bl_label = "Set for Selection"
    bl_description = "Set the collision and layers of all the selected objects, or of their materials or collections"
    bl_options = {"REGISTER", "UNDO"}

    if TYPE_CHECKING:
        target: str
        mode: str
        layers: Sequence[bool]
    else:
        target: EnumProperty(name="Apply To", description="What is changed", items=(
            ("OBJECTS", "Objects", "The selected objects"),
            ("MATERIALS", "Materials", "Every material of the selected objects"),
            ("COLLECTIONS", "Collections", "The collections that hold the selected objects"),
        ))  # fmt: skip
        mode: EnumProperty(name="Collision", description="Whether they block the player", items=COLLISION.items)
        layers: BoolVectorProperty(name="Layers", description=LAYERS.description, size=LAYER_COUNT, subtype="LAYER")

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Select some objects first")
        return bool(context.selected_objects)

    def invoke(self, context: Context, event: Event) -> Result:
        if active := context.active_object:
            self.mode = COLLISION.get(active)
            self.layers = [bool(LAYERS.get(active) >> layer & 1) for layer in range(LAYER_COUNT)]
        return set(context.window_manager.invoke_props_dialog(self, width=380))

    def run(self, context: Context) -> None:
        if self.target == "MATERIALS" and self.mode not in ("AUTO", "NONE"):
            raise InputError("A material can only be Automatic or No Collision")
        holders = _holders(context.selected_objects, self.target)
        editable = [holder for holder in holders if holder.is_editable]
        for holder in editable:
            COLLISION.set(holder, self.mode)
            LAYERS.set(holder, mask_of(self.layers))
        linked = len(holders) - len(editable)
        note = f"; {linked} linked from another file could not change" if linked else ""
        self.report({"WARNING" if linked else "INFO"}, f"Changed {len(editable)} {self.target.lower()}{note}")


def _holders(objects: Sequence[Object], target: str) -> set[ID]:
    if target == "MATERIALS":
        return {slot.material for each in objects for slot in each.material_slots if slot.material}
    if target == "COLLECTIONS":
        return {holder for each in objects for holder in each.users_collection if not holder.is_embedded_data}
    return set(objects)


CLASSES = (
    FOOTFALL_OT_gym_add, FOOTFALL_OT_mission_add, FOOTFALL_OT_spawn_add,
    FOOTFALL_OT_level_check, FOOTFALL_OT_select_skipped, FOOTFALL_OT_collision_set,
)  # fmt: skip
