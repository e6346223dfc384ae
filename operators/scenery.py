"""Adding walls, floors, rooms and the sky box."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty
from bpy.types import Collection, Context, Event, Object, Operator, SpaceView3D

from ..addon.blender.properties import stored_property
from ..addon.blender.scenery import rooms, sky_box
from ..addon.blender.scenery.settings import apply_scenery, scene_scenery, scenery_of
from ..addon.blender.units import metres_per_unit
from ..addon.settings import specs_of
from ..addon.settings.scenery import Scenery
from .adding import Adding, Editing
from .paths import path_property
from .reporting import Result

WALL_ADD = "footfall.wall_add"
FLOOR_ADD = "footfall.floor_add"
ROOM_ADD = "footfall.room_add"
SKY_BOX_ADD = "footfall.sky_box_add"
SKY_BOX_REMOVE = "footfall.sky_box_remove"
SCENERY_SHOW = "footfall.scenery_show"


def _length(name: str, description: str, **more: Any) -> Any:
    return FloatProperty(name=name, description=description, unit="LENGTH", options={"SKIP_SAVE"}, **more)


def _point(name: str, description: str, size: int = 2, **more: Any) -> Any:
    return FloatVectorProperty(
        name=name, description=description, size=size, subtype="XYZ_LENGTH", options={"SKIP_SAVE"}, **more
    )


def _setting(name: str) -> Any:
    declared = stored_property(specs_of(Scenery)[name])
    return declared.function(**{**declared.keywords, "options": {"SKIP_SAVE", *declared.keywords["options"]}})


class _Building(Adding):
    """What the caller leaves out comes from the scene's settings and the 3D cursor. Lengths are Blender units."""

    def defaults(self, cursor: Any, width: float) -> dict[str, Any]:
        raise NotImplementedError

    def build(self, collection: Collection) -> Object:
        raise NotImplementedError

    def add(self: Any, context: Context, collection: Collection) -> Object:
        scene = context.scene
        scenery, unit = scene_scenery(scene), 1 / metres_per_unit(scene)
        defaults = self.defaults(scene.cursor.location, scenery.room_width * unit)
        for name, value in {**vars(scenery), "height": scenery.wall_height * unit, **defaults}.items():
            if hasattr(self.properties, name) and not self.properties.is_property_set(name):
                setattr(self, name, value)
        return self.build(collection)


class FOOTFALL_OT_wall_add(_Building, Operator):
    bl_idname = WALL_ADD
    bl_label = "Add Wall"
    bl_description = "Add a textured wall between two points on the floor, starting at the 3D cursor"

    start: _point("Start", "The wall's left end, as seen from its front")  # type: ignore[valid-type]
    end: _point("End", "The wall's right end, as seen from its front")  # type: ignore[valid-type]
    height: _length("Height", "How far the wall rises from its base", min=0)  # type: ignore[valid-type]
    base: _length("Base", "The Z of the wall's foot")  # type: ignore[valid-type]
    wall_image: _setting("wall_image")  # type: ignore[valid-type]
    wall_repeats: _setting("wall_repeats")  # type: ignore[valid-type]

    def defaults(self, cursor: Any, width: float) -> dict[str, Any]:
        return {"start": cursor.xy, "end": (cursor.x + width, cursor.y), "base": cursor.z}

    def build(self, collection: Collection) -> Object:
        finish = rooms.Surface(self.wall_image, self.wall_repeats)
        return rooms.add_wall(collection, self.start, self.end, self.height, self.base, finish)


class FOOTFALL_OT_floor_add(_Building, Operator):
    bl_idname = FLOOR_ADD
    bl_label = "Add Floor"
    bl_description = "Add a textured floor between two corners, around the 3D cursor"

    corner: _point("Corner", "One corner of the floor")  # type: ignore[valid-type]
    opposite: _point("Opposite", "The corner across from it")  # type: ignore[valid-type]
    height: _length("Height", "The Z of the floor")  # type: ignore[valid-type]
    floor_image: _setting("floor_image")  # type: ignore[valid-type]
    floor_repeats: _setting("floor_repeats")  # type: ignore[valid-type]

    def defaults(self, cursor: Any, width: float) -> dict[str, Any]:
        x, y, half = cursor.x, cursor.y, width / 2
        return {"corner": (x - half, y - half), "opposite": (x + half, y + half), "height": cursor.z}

    def build(self, collection: Collection) -> Object:
        finish = rooms.Surface(self.floor_image, self.floor_repeats)
        return rooms.add_floor(collection, self.corner, self.opposite, self.height, finish)


class FOOTFALL_OT_room_add(_Building, Operator):
    bl_idname = ROOM_ADD
    bl_label = "Add Room"
    bl_description = "Add a textured floor with four walls, around the 3D cursor"

    size: _point("Size", "The room's width and depth", min=0)  # type: ignore[valid-type]
    height: _length("Height", "The height of the walls", min=0)  # type: ignore[valid-type]
    location: _point("Location", "The middle of the floor", size=3)  # type: ignore[valid-type]
    wall_image: _setting("wall_image")  # type: ignore[valid-type]
    wall_repeats: _setting("wall_repeats")  # type: ignore[valid-type]
    floor_image: _setting("floor_image")  # type: ignore[valid-type]
    floor_repeats: _setting("floor_repeats")  # type: ignore[valid-type]

    def defaults(self, cursor: Any, width: float) -> dict[str, Any]:
        return {"size": (width, width), "location": cursor}

    def build(self, collection: Collection) -> Object:
        wall = rooms.Surface(self.wall_image, self.wall_repeats)
        floor = rooms.Surface(self.floor_image, self.floor_repeats)
        return rooms.add_room(collection, self.location, self.size, self.height, wall, floor)


class FOOTFALL_OT_sky_box_add(Editing, Operator):
    bl_idname = SKY_BOX_ADD
    bl_label = "Load Sky Box"
    bl_description = "Make a World of six images. The present World comes back when the sky box is removed"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("The folder of the six images, or any one of them. The scene's if left out")
        relative_path: BoolProperty(  # The file browser acts on this name.
            name="Relative Path", description="Store the path relative to the .blend", default=True
        )
        filter_image: BoolProperty(default=True, options={"HIDDEN"})
        filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        if self.filepath:
            return self.execute(context)
        # With no file name, which the browser would take along into the next folder.
        self.filepath = sky_box.folder_of(scenery_of(context.scene).sky_path)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        scenery = scene_scenery(context.scene)
        path = self.filepath or scenery.sky_path
        layout, stretched = sky_box.add(context.scene, path, scenery.sky_layout)
        apply_scenery(context.scene, replace(scenery, sky_path=path))
        how = f"in the {layout.replace('_', ' ').title()} layout" if layout else "with its images turned to fit"
        self.report({"INFO"}, f"Loaded the sky box {how}")
        if stretched:
            self.report({"WARNING"}, f"Stretched the sky's images that are not square: {', '.join(stretched)}")


class FOOTFALL_OT_sky_box_remove(Editing, Operator):
    bl_idname = SKY_BOX_REMOVE
    bl_label = "Remove Sky Box"
    bl_description = "Remove the sky box, and bring back the World that the scene had before"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        sky_box.remove(context.scene)


class FOOTFALL_OT_scenery_show(Operator):
    bl_idname = SCENERY_SHOW
    bl_label = "Show in Viewport"
    bl_description = "Switch this viewport to Material Preview with the scene's World, which shows images and the sky"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("This needs a 3D viewport, and a render engine other than Workbench")
        return getattr(context.space_data, "type", "") == "VIEW_3D" and context.engine != "BLENDER_WORKBENCH"

    def execute(self, context: Context) -> Result:
        shading = cast(SpaceView3D, context.space_data).shading
        shading.type, shading.use_scene_world = "MATERIAL", True
        return {"FINISHED"}


CLASSES = (
    FOOTFALL_OT_wall_add, FOOTFALL_OT_floor_add, FOOTFALL_OT_room_add, FOOTFALL_OT_sky_box_add,
    FOOTFALL_OT_sky_box_remove, FOOTFALL_OT_scenery_show,
)  # fmt: skip
