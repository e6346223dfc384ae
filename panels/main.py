"""The top of the Footfall tab: the Walk button, the settings that matter most, and presets."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from bl_ui.utils import PresetPanel
from bpy.types import Context, Menu, Panel, UILayout

from ..addon.blender.accessors import properties_of
from ..addon.blender.engine_limits import lost_settings
from ..addon.blender.export_on_save import problem_of
from ..addon.blender.level.reader import last_level
from ..addon.blender.runtime import runtime
from ..addon.blender.scene_presets import MENU_FOLDER, menu_folder, profile_label
from ..addon.blender.scene_settings import read_settings
from ..addon.blender.walk.jump_picker import JumpPicker
from ..addon.errors import InputError
from ..addon.settings import Settings, specs_of
from ..operators import ids
from .engine import level_rows
from .rows import Sidebar, SubPanel, lost_note, paragraph, setting_row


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
        tools = layout.row(align=True)
        tools.operator(ids.JUMP_CHECK, icon="SPHERECURVE", depress=runtime[JumpPicker].is_active)
        tools.operator(ids.COVER_WITH_RAMP, text="Cover with Ramp", icon="IPO_LINEAR")
        start = layout.column(align=True)
        row = start.row(align=True)
        for name in ("start_mode", "camera_mode"):
            row.prop(own, name, text="")
        row = start.row(align=True)
        row.prop(own, "start", text="")
        if own.start == "SPAWN":
            row = row.row(align=True)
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
        names, lost = ("capsule_radius", step, "max_ground_angle", "walk_speed"), {}
        with suppress(InputError):  # The groups' panels say what is wrong.
            lost = lost_settings(context.scene, read_settings(context.scene))
        for name in names:
            setting_row(column, context, specs[name], name in lost)
        jump = column.column(align=True)
        jump.active = own.use_jump
        jump.prop(own.shown, "jump_height")
        lost_note(column, [lost.get(name, "") for name in names])

        row = layout.row(align=True)
        row.prop(own, "preset_name", text="")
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
