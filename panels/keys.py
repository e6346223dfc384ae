"""The user's keys and mouse, shown in the sidebar and in the add-on's preferences."""

from bpy.types import Context, Panel, UILayout

from ..addon.blender.accessors import preferences
from ..addon.blender.preferences import PERSONAL, read_personal
from ..addon.blender.runtime import runtime
from ..addon.controls import clashes
from ..addon.controls.sdl import Gamepads
from ..addon.settings import Settings
from ..addon.settings.keys import KEY_LABELS
from ..operators import ids
from ..operators.keys import Rebinding
from ..operators.shortcut import LABELS, shortcut_clashes, shortcuts
from .rows import SubPanel, paragraph, setting_row


def draw_keys(layout: UILayout, context: Context) -> None:
    if preferences() is None:
        paragraph(layout, context, "Keys can be changed once Footfall is enabled as an add-on.", "INFO")
        return
    settings = Settings(**read_personal())
    clashing = clashes(settings)
    layout.row(align=True).operator_enum(ids.KEY_LAYOUT, "keys_layout")
    for message in sorted(set(clashing.values())):
        paragraph(layout, context, message, "ERROR")
    keys, others = layout.column(align=True), layout.column()
    for spec in PERSONAL:
        if spec.kind == "key":
            row = keys.split(factor=0.5, align=True)
            row.alert = spec.name in clashing
            row.label(text=spec.label)
            waiting = runtime[Rebinding].setting == spec.name
            text = "Press a key" if waiting else KEY_LABELS[getattr(settings, spec.name)]
            row.operator(ids.KEY_REBIND, text=text, depress=waiting, translate=False).setting = spec.name
        elif spec.group == "Input":
            setting_row(others, context, spec)
    _draw_shortcut(layout, context)


def _draw_shortcut(layout: UILayout, context: Context) -> None:
    config = context.window_manager.keyconfigs.user
    for keymap, item in shortcuts(config):
        messages = shortcut_clashes(config, keymap, item)
        row = layout.split(factor=0.42)
        row.alert = bool(messages)
        row.label(text=LABELS[keymap.name])
        row.prop(item, "type", text="", full_event=True)
        for message in messages:
            paragraph(layout, context, message, "ERROR")


class FOOTFALL_PT_input(SubPanel, Panel):
    bl_label = "Input"

    def draw(self, context: Context) -> None:
        draw_keys(self.layout, context)
        paragraph(self.layout, context, "These are saved in your preferences, not in the file.", "PREFERENCES")


def draw_gamepad(layout: UILayout, context: Context) -> None:
    pads = runtime[Gamepads]
    connected = ", ".join(pads.read().names)
    paragraph(
        layout, context, pads.problem or connected or "No gamepad is connected", "ERROR" if pads.problem else "INFO"
    )
    if preferences() is None:
        return
    clashing, column = clashes(Settings(**read_personal())), layout.column()
    column.active = not pads.problem
    for spec in PERSONAL:
        if spec.group == "Gamepad":
            row = column.column()
            row.alert = spec.name in clashing
            setting_row(row, context, spec)


class FOOTFALL_PT_gamepad(SubPanel, Panel):
    bl_label = "Gamepad"

    def draw(self, context: Context) -> None:
        draw_gamepad(self.layout, context)


CLASSES = (FOOTFALL_PT_input, FOOTFALL_PT_gamepad)
