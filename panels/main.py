"""The top of the Footfall tab: the Walk button, the settings that matter most, and presets."""

from pathlib import Path
from typing import cast

from bl_ui.utils import PresetPanel
from bpy.types import Context, Menu, Panel, UILayout

from ..addon.blender.accessors import properties_of
from ..addon.blender.export_on_save import problem_of
from ..addon.blender.level.reader import last_level
from ..addon.blender.scene_presets import MENU_FOLDER, menu_folder, profile_label
from ..addon.settings import Settings, specs_of
from ..operators import ids
from .engine import level_rows
from .rows import Sidebar, SubPanel, paragraph, setting_row


class FOOTFALL_PT_presets(PresetPanel, Panel):
    bl_label = "Footfall Presets"
    preset_subdir = MENU_FOLDER
    preset_extensions = {".json"}
    preset_operator = ids.PRESET_APPLY
    preset_add_operator = ids.PRESET_ADD

    def draw(self, context: Context) -> None:
        self.layout.emboss = "PULLDOWN_MENU"
        self.layout.operator(ids.SETTINGS_RESET)
        self.layout.separator()
        self.layout.column().operator_enum(ids.PROFILE_APPLY, "profile")
        self.layout.separator()
        # Blender's own draw would skip the confirmation before a removal, and complain until the folder exists.
        self.layout.operator_context = "INVOKE_DEFAULT"
        cast(Menu, self).path_menu(
            [str(menu_folder())], self.preset_operator, add_operator=self.preset_add_operator,
            filter_ext=lambda extension: extension.lower() in self.preset_extensions,
            display_name=lambda path: Path(path).stem,
        )  # fmt: skip


class FOOTFALL_PT_main(Sidebar, Panel):
    bl_label = "Footfall"

    def draw_header_preset(self, context: Context) -> None:
        FOOTFALL_PT_presets.draw_panel_header(self.layout)

    def draw(self, context: Context) -> None:
        layout, own = self.layout, properties_of(context.scene)
        engine = profile_label(context.scene)
        layout.operator_menu_enum(
            ids.PROFILE_APPLY, "profile", text=engine or "Which engine is this for?",
            icon="SYSTEM" if engine else "QUESTION",
        )  # fmt: skip
        button = layout.row()
        button.scale_y = 2
        button.operator(ids.WALK, icon="PLAY")
        start = layout.column(align=True)
        start.row(align=True).prop(own, "start_mode", expand=True)
        start.prop(own, "start", text="")
        if own.start == "SPAWN":
            row = start.row(align=True)
            row.prop(own, "spawn_marker", text="")
            row.operator(ids.SPAWN_ADD, text="", icon="ADD")
        _scale_warning(layout, context)
        if own.play_animation or ((level := last_level(context.scene)) and level.is_animated):
            box = layout.box()
            if not own.play_animation:
                paragraph(box, context, "Some colliders are animated.", "ANIM")
            box.prop(own, "play_animation")

        column, specs = layout.column(align=True), specs_of(Settings)
        column.prop(own.shown, "standing_height")
        step = "max_step_height" if own.use_auto_stepping else "min_step_height"
        for name in ("capsule_radius", step, "max_ground_angle", "walk_speed"):
            setting_row(column, context, specs[name])
        jump = column.column(align=True)
        jump.active = own.use_jump
        jump.prop(own.shown, "jump_height")

        column = layout.column(align=True)
        column.prop(own, "preset_name", text="", icon="PRESET")
        row = column.row(align=True)
        row.operator(ids.PRESET_IMPORT, text="Import", icon="IMPORT")
        row.operator(ids.PRESET_EXPORT, text="Export", icon="EXPORT")
        _export_on_save(layout, context)
        level_rows(layout, context)


def _export_on_save(layout: UILayout, context: Context) -> None:
    own, column = properties_of(context.scene), layout.column(align=True)
    column.prop(own, "use_export_on_save")
    if own.use_export_on_save:
        column.prop(own, "export_engine", text="")
        column.prop(own, "export_path", text="")
        if problem := problem_of(context.scene):
            paragraph(layout.box(), context, problem, "ERROR")


def _scale_warning(layout: UILayout, context: Context) -> None:
    own, level = properties_of(context.scene), last_level(context.scene)
    if own.use_scale_override or (level and level.looks_like_centimetres):
        box = layout.box()
        if not own.use_scale_override:
            paragraph(box, context, "This level looks like centimetres, but the scene's unit is a metre.", "ERROR")
        scale_rows(box, context)


def scale_rows(layout: UILayout, context: Context) -> None:
    own = properties_of(context.scene)
    layout.prop(own, "use_scale_override")
    row = layout.row()
    row.active = own.use_scale_override
    row.prop(own, "scale_override")


class FOOTFALL_PT_settings(SubPanel, Panel):
    """Keeps the many groups from pushing Audit and Weather out of sight."""

    bl_label = "All Settings"
    bl_parent_id = "FOOTFALL_PT_main"

    def draw(self, context: Context) -> None:
        pass


CLASSES = (FOOTFALL_PT_presets, FOOTFALL_PT_main, FOOTFALL_PT_settings)
