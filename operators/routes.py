"""Saving the last walk, and playing or baking a route."""

from typing import TYPE_CHECKING, Any

from bpy.props import FloatProperty, StringProperty
from bpy.types import Context, Event, Operator
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..addon.blender.baking import bake_route
from ..addon.blender.scene_presets import user_path
from ..addon.blender.walk.session import LastWalk, last_walk, set_last_walk
from ..addon.errors import InputError
from ..addon.formats.route import read_route, write_route
from ..addon.motion.route import Route
from . import ids
from .adding import Editing
from .paths import beside_blend, path_property
from .reporting import Reporting, Result
from .walk import WalkShell


def _route(operator: Any, context: Context) -> Route:
    """The operator's file, or else the last route of this scene."""
    return _read(operator) if operator.filepath else _last_route(context)


def _read(operator: Any) -> Route:
    route, warnings = read_route(user_path(operator.filepath))
    for warning in warnings:
        operator.report({"WARNING"}, warning)
    return route


def _last_route(context: Context) -> Route:
    last = last_walk(context.scene)
    if last is None:
        raise InputError("There is no route yet: walk, or open a saved one")
    return last.route


class FOOTFALL_OT_route_save(Reporting, Operator, ExportHelper):
    bl_idname = ids.ROUTE_SAVE
    bl_label = "Save Route"
    bl_description = "Save the last walk with its settings, for playing again here or from the command line"

    filename_ext = ".json"
    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("Where the route is saved", remembered=True)
        filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        self.filepath = self.filepath or beside_blend("route.json")
        return set(ExportHelper.invoke(self, context, event))

    def run(self, context: Context) -> None:
        write_route(user_path(self.filepath), _last_route(context))
        self.report({"INFO"}, f"Saved {self.filepath}")


class FOOTFALL_OT_route_open(Reporting, Operator, ImportHelper):
    bl_idname = ids.ROUTE_OPEN
    bl_label = "Open Route"
    bl_description = "Take a saved route in place of the last walk, to play or bake it"

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("The route to open", remembered=True)
        filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        return set(ImportHelper.invoke(self, context, event))

    def run(self, context: Context) -> None:
        set_last_walk(context.scene, LastWalk(_read(self)))
        self.report({"INFO"}, f"Opened {self.filepath}")


class FOOTFALL_OT_route_play(WalkShell, Operator):
    bl_idname = ids.ROUTE_PLAY
    bl_label = "Play Route"
    bl_description = "Play the route in this viewport. When it ends, you have the controls"

    if not TYPE_CHECKING:
        filepath: path_property("The route to play. The last walk if left empty")

    def starting_point(self, context: Context) -> Route:
        return _route(self, context)


class FOOTFALL_OT_route_bake(Editing, Operator):
    bl_idname = ids.ROUTE_BAKE
    bl_label = "Bake Route to Camera"
    bl_description = "Add a camera with a keyframe for each frame of the route"
    bl_options = {"REGISTER", "UNDO"}

    if TYPE_CHECKING:
        smoothing: float
    else:
        filepath: path_property("The route to bake. The last walk if left empty")
        smoothing: FloatProperty(
            name="Smoothing", default=0, min=0, max=10, soft_max=2, unit="TIME_ABSOLUTE",
            description="The time over which movement and turning are evened out. Much of it cuts corners",
        )  # fmt: skip

    def invoke(self, context: Context, event: Event) -> Result:
        return set(context.window_manager.invoke_props_dialog(self, confirm_text="Bake"))

    def run(self, context: Context) -> None:
        scene = context.scene
        camera, first, last = bake_route(scene, context.view_layer, _route(self, context), self.smoothing)
        scene.camera = scene.camera or camera
        beyond = f", past the scene's last frame, {scene.frame_end}" if last > scene.frame_end else ""
        self.report({"INFO"}, f'Baked "{camera.name}" on frames {first} to {last}{beyond}')


CLASSES = (FOOTFALL_OT_route_save, FOOTFALL_OT_route_open, FOOTFALL_OT_route_play, FOOTFALL_OT_route_bake)
