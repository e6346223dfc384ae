"""Exporting the preset, as it is or for an engine. The dialog shows what the engine will not get."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Operator, UILayout
from bpy_extras.io_utils import ExportHelper

from ..addon.blender.accessors import properties_of
from ..addon.blender.export_on_save import clear_problem, repeat_on_save
from ..addon.blender.scene_presets import scene_engine, scene_preset, user_path
from ..addon.blender.scene_settings import ENGINES
from ..addon.errors import InputError
from ..addon.formats.engines import DIALECTS, export_preset, plan_export
from ..addon.formats.engines.dialects import ENGINE_OF_EXTENSION, EXTENSIONS
from . import ids
from .paths import beside_blend, path_property
from .reporting import Reporting, Result


class FOOTFALL_OT_preset_export(Reporting, Operator, ExportHelper):
    bl_idname = ids.PRESET_EXPORT
    bl_label = "Export Footfall Preset"
    bl_description = "Save the controller's settings as a preset, or in a game engine's own fields and units"

    filename_ext = ".json"
    if TYPE_CHECKING:
        filepath: str
        engine: str
        use_json: bool
        use_on_save: bool
    else:
        filepath: path_property("Where the preset is saved", remembered=True)
        filter_glob: StringProperty(default="*.json;*.tscn;*.prop", options={"HIDDEN"})
        engine: EnumProperty(name="For", description="Whose fields are written", items=ENGINES, options={"SKIP_SAVE"})
        use_json: BoolProperty(
            name="Values Only (.json)", options={"SKIP_SAVE"},
            description="Name the file .json, to get JSON in place of the engine's own format",
        )  # fmt: skip
        use_on_save: BoolProperty(
            name="Export on Save", description="Repeat this export whenever the .blend is saved", options={"SKIP_SAVE"}
        )

    def invoke(self, context: Context, event: Event) -> Result:
        own = properties_of(context.scene)
        if not self.properties.is_property_set("engine"):
            self.engine = own.export_engine if own.use_export_on_save else scene_engine(context.scene)
        if self.filepath:  # From the last export, whose kind of file is kept.
            self.use_json = self.filepath.lower().endswith(".json")
        else:
            self.filepath = beside_blend(bpy.path.clean_name(own.preset_name) or "preset")
        self.check(context)
        return set(ExportHelper.invoke(self, context, event))

    def check(self, _: Context) -> bool:
        """Keeps the extension and the options in step, whichever of them was changed."""
        before, options = self.filepath, (self.engine, self.use_json)
        typed = next((each for each in EXTENSIONS if before.lower().endswith(each)), "")
        if options == getattr(self, "_options", None) and typed:
            self.engine = ENGINE_OF_EXTENSION.get(typed, self.engine)
            if len(self._extensions()) > 1:
                self.use_json = typed == ".json"
        if not before.endswith(("/", "\\")):
            self.filepath = before[: len(before) - len(typed)] + self._extensions()[-1 if self.use_json else 0]
        self._options = (self.engine, self.use_json)
        return self.filepath != before or self._options != options

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.prop(self, "engine")
        if len(self._extensions()) > 1:
            layout.prop(self, "use_json")
        layout.prop(self, "use_on_save")
        try:
            export = plan_export(Path("preset.json"), scene_preset(context.scene), self.engine)
        except InputError as error:
            paragraphs(layout.box(), context, [str(error)])
            return
        if export.dialect and export.dialect.script:
            export.notes.insert(0, f"{export.dialect.script} goes beside it, and applies it in the editor.")
        if export.notes:
            paragraphs(layout.box(), context, export.notes)
        if export.lost:
            box = layout.box()
            box.label(text=f"Not expressed in {export.dialect.label}", icon="INFO")
            paragraphs(box, context, export.lost_by_group(labels=True))

    def run(self, context: Context) -> None:
        repeats = self.use_on_save or properties_of(context.scene).use_export_on_save
        export = export_preset(user_path(self.filepath), scene_preset(context.scene), self.engine, checksum=repeats)
        clear_problem(context.scene)
        if self.use_on_save and context.scene.is_editable:
            repeat_on_save(context.scene, export.path, export.dialect.id if export.dialect else self.engine)
        for note in export.notes:
            self.report({"INFO"}, note)
        for line in export.lost_by_group(labels=True):
            self.report({"INFO"}, f"Not expressed. {line}")
        lost = f". The Info editor lists {len(export.lost)} settings that it cannot express" if export.lost else ""
        self.report({"INFO"}, f"Exported {' and '.join(path.name for path in export.written)}{lost}")

    def _extensions(self) -> tuple[str, ...]:
        return DIALECTS[self.engine].extensions if self.engine in DIALECTS else (".json",)


def paragraphs(layout: UILayout, context: Context, texts: list[str]) -> None:
    width = context.region.width / context.preferences.system.ui_scale if context.region else 240
    for text in texts:
        column = layout.column(align=True)
        column.scale_y = 0.8
        for line in textwrap.wrap(text, max(16, int((width - 40) / 6))):
            column.label(text=line, translate=False)
