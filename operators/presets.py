"""Importing presets, and the entries of the preset menu."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, FileHandler, Operator
from bpy_extras.io_utils import ImportHelper

from ..addon.blender.accessors import properties_of
from ..addon.blender.scene_presets import apply_preset, remove_from_menu, save_to_menu, user_path
from ..addon.blender.scene_settings import PROFILE_ITEMS
from ..addon.formats.engines import import_preset, profile_preset
from ..addon.formats.preset import Preset
from . import ids
from .paths import path_property
from .preset_export import FOOTFALL_OT_preset_export
from .reporting import Reporting, Result


def _load(operator: Operator, context: Context, filepath: str, personal_too: bool) -> None:
    preset = import_preset(user_path(filepath))
    apply_preset(context.scene, preset, personal_too)
    operator.report({"INFO"}, f"Loaded the preset {preset.name}")
    for warning in preset.warnings:
        operator.report({"WARNING"}, warning)


class FOOTFALL_OT_preset_import(Reporting, Operator, ImportHelper):
    bl_idname = ids.PRESET_IMPORT
    bl_label = "Import Footfall Preset"
    bl_description = "Replace the controller's settings with those of a preset, an engine's JSON or a UNIGINE .prop"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        filepath: str
        use_input: bool
    else:
        filepath: path_property("The preset to import")
        filter_glob: StringProperty(default="*.json;*.prop", options={"HIDDEN"})
        use_input: BoolProperty(
            name="Replace My Keys and Mouse", options={"SKIP_SAVE"},
            description="Also copy the preset's keys and mouse settings into your preferences, which have no undo",
        )  # fmt: skip

    def invoke(self, context: Context, event: Event) -> Result:
        if not self.properties.is_property_set("filepath"):
            return set(ImportHelper.invoke(self, context, event))
        title = f"Import {Path(self.filepath).name}"  # It was dropped on the viewport.
        return set(context.window_manager.invoke_props_dialog(self, title=title, confirm_text="Import"))

    def run(self, context: Context) -> None:
        _load(self, context, self.filepath, self.use_input)


class FOOTFALL_FH_preset(FileHandler):
    bl_idname = "FOOTFALL_FH_preset"
    bl_label = "Footfall Preset"
    bl_import_operator = ids.PRESET_IMPORT
    bl_file_extensions = ".json;.prop"

    @classmethod
    def poll_drop(cls, context: Context) -> bool:
        return context.area is not None and context.area.type == "VIEW_3D"


class FOOTFALL_OT_preset_apply(Reporting, Operator):
    bl_idname = ids.PRESET_APPLY
    bl_label = "Apply Footfall Preset"
    bl_description = "Use this preset. Your keys and mouse settings stay as they are"
    bl_options = {"UNDO", "INTERNAL"}

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: StringProperty(name="File Path", description="The preset to use", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        _load(self, context, self.filepath, personal_too=False)


class FOOTFALL_OT_profile_apply(Reporting, Operator):
    bl_idname = ids.PROFILE_APPLY
    bl_label = "Use Engine's Player"
    bl_description = "Replace the player's size, speeds, jump and view with those of an engine's stock player"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        profile: str
    else:
        profile: EnumProperty(name="Engine", description="The engine that the level is for", items=PROFILE_ITEMS)

    def run(self, context: Context) -> None:
        apply_preset(context.scene, profile_preset(self.profile))


class FOOTFALL_OT_preset_add(Reporting, Operator):
    bl_idname = ids.PRESET_ADD
    bl_label = "Add or Remove Footfall Preset"
    bl_description = "Save the current settings in the preset menu, or remove a preset from it"
    bl_options = {"INTERNAL"}

    if TYPE_CHECKING:
        name: Any
        remove_name: bool
    else:
        name: StringProperty(name="Name", description="The preset's name in the menu", options={"SKIP_SAVE"})
        remove_name: BoolProperty(name="Remove", description="Remove the named preset", options={"SKIP_SAVE", "HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        if self.remove_name:
            return set(
                context.window_manager.invoke_confirm(self, event, title=f"Remove {self.name}?", confirm_text="Remove")
            )
        return self.execute(context)

    def run(self, context: Context) -> None:
        if self.remove_name:
            remove_from_menu(self.name)
        else:
            save_to_menu(context.scene, self.name)


class FOOTFALL_OT_settings_reset(Reporting, Operator):
    bl_idname = ids.SETTINGS_RESET
    bl_label = "Restore Defaults"
    bl_description = "Return the controller's settings to their defaults. Your keys and mouse settings stay as they are"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        apply_preset(context.scene, Preset())
        properties_of(context.scene).profile = ""


CLASSES = (
    FOOTFALL_OT_preset_export, FOOTFALL_OT_preset_import, FOOTFALL_FH_preset, FOOTFALL_OT_preset_apply,
    FOOTFALL_OT_profile_apply, FOOTFALL_OT_preset_add, FOOTFALL_OT_settings_reset,
)  # fmt: skip
