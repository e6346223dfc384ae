"""Export Level and Play in Godot."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.blender.godot import GodotState, find_godot, play_folder, start_godot
from ..addon.blender.level_export import LevelExport, export_level, level_name
from ..addon.blender.runtime import runtime
from ..addon.blender.scene_presets import scene_engine, scene_preset, user_path
from ..addon.blender.windows import is_running
from ..addon.formats.engines import DIALECTS
from . import ids
from .paths import beside_blend
from .preset_export import paragraphs
from .reporting import Reporting, Result

_CONTENTS = {
    "godot": "A project that runs as it is: the level, its collision, its markers and the player",
    **{each.id: f"The markers as JSON, in {each.label}'s units and axes" for each in [*DIALECTS.values()][1:]},
}


class _Exporting(Reporting):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return not is_running("FOOTFALL")

    def export(self: Any, context: Context, folder: Path, engine: str) -> LevelExport:
        scene = context.scene
        export = export_level(scene, context.view_layer, folder, engine, scene_preset(scene), level_name(scene))
        for line in export.lost:
            self.report({"INFO"}, f"Not expressed. {line}")
        return export

    def conclude(self: Any, export: LevelExport, message: str) -> None:
        """The status bar shows the last report, so a warning goes there."""
        self.report({"INFO"}, message)
        for warning in reversed(export.warnings):
            self.report({"WARNING"}, warning)


class FOOTFALL_OT_level_export(_Exporting, Operator):
    bl_idname = ids.LEVEL_EXPORT
    bl_label = "Export Level"
    bl_description = (
        "Write a Godot project with the level, its markers and the player, or the markers for another engine"
    )

    if TYPE_CHECKING:
        directory: str
        engine: str
    else:
        directory: StringProperty(name="Folder", subtype="DIR_PATH", options={"HIDDEN", "PATH_SUPPORTS_BLEND_RELATIVE"})
        engine: EnumProperty(
            name="For", description="The engine that reads the files",
            items=[(each.id, each.label, _CONTENTS[each.id]) for each in DIALECTS.values()],
        )  # fmt: skip

    def invoke(self, context: Context, _: Event) -> Result:
        if not self.properties.is_property_set("engine") and not self.directory:
            self.engine = engine if (engine := scene_engine(context.scene)) in DIALECTS else "godot"
        self.directory = self.directory or beside_blend("")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "engine")
        safety = (
            'Choose your project\'s folder, or a new one. Files go into "footfall" there, and an edited one is kept.'
        )
        paragraphs(self.layout.box(), context, [f"{_CONTENTS[self.engine]}.", safety])

    def run(self, context: Context) -> None:
        folder = user_path(self.directory)
        export = self.export(context, folder, self.engine)
        if export.project:
            runtime[GodotState].folders[context.scene.session_uid] = folder
        self.conclude(export, f"Exported to {export.folder}" if export.files.new else f"{export.folder} is up to date")


class FOOTFALL_OT_godot_play(_Exporting, Operator):
    bl_idname = ids.GODOT_PLAY
    bl_label = "Play in Godot"
    bl_description = (
        "Export the level and start it in Godot: in the project last exported to, or else in a temporary one"
    )

    def run(self, context: Context) -> None:
        program = find_godot()
        export = self.export(context, play_folder(context.scene), "godot")
        start_godot(program, export)
        self.conclude(export, f"Started Godot in {export.project}")


CLASSES = (FOOTFALL_OT_level_export, FOOTFALL_OT_godot_play)
