"""Rebinding the walk's keys."""

from typing import TYPE_CHECKING, Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.blender.accessors import preferences
from ..addon.blender.runtime import runtime
from ..addon.controls import LAYOUTS
from ..addon.settings import Settings, specs_of
from ..addon.settings.keys import KEY_LABELS, same_key
from . import ids
from .reporting import Result


class Rebinding:
    setting = ""  # The one whose button says "Press a key".


class FOOTFALL_OT_key_rebind(Operator):
    bl_idname = ids.KEY_REBIND
    bl_label = "Rebind Key"
    bl_options = {"INTERNAL"}

    if TYPE_CHECKING:
        setting: str
    else:
        setting: StringProperty(name="Setting", description="The key setting to rebind")

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        spec = specs_of(Settings).get(properties.setting)
        return f"{spec.description if spec else 'A key'}.\nClick, then press the new key. Escape cancels"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return preferences() is not None

    def invoke(self, context: Context, event: Event) -> Result:
        self._wait_for(context, self.setting)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Result:
        if event.type in ("ESC", "WINDOW_DEACTIVATE"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.value != "PRESS" or event.is_repeat or event.type.endswith("MOUSEMOVE"):
            return {"RUNNING_MODAL"}
        key = same_key(event.type)
        if key not in KEY_LABELS:
            self.report({"WARNING"}, "That key cannot be bound; press another, or Escape")
            return {"RUNNING_MODAL"}
        setattr(preferences(), self.setting, key)
        self._wait_for(context, "")
        return {"FINISHED"}

    def cancel(self, context: Context) -> None:
        self._wait_for(context, "")

    def _wait_for(self, context: Context, setting: str) -> None:
        runtime[Rebinding].setting = setting
        if context.area:
            context.area.tag_redraw()


class FOOTFALL_OT_key_layout(Operator):
    bl_idname = ids.KEY_LAYOUT
    bl_label = "Movement Keys"
    bl_description = "Set the four movement keys"

    if TYPE_CHECKING:
        keys_layout: str
    else:
        keys_layout: EnumProperty(name="Layout", description="The movement keys", items=(
            ("WASD", "WASD", "W, A, S and D"), ("AZERTY", "AZERTY", "Z, Q, S and D"),
            ("ARROWS", "Arrows", "The arrow keys"),
        ))  # fmt: skip

    @classmethod
    def poll(cls, context: Context) -> bool:
        return preferences() is not None

    def execute(self, context: Context) -> Result:
        for name, key in LAYOUTS[self.keys_layout].items():
            setattr(preferences(), name, key)
        return {"FINISHED"}


CLASSES = (FOOTFALL_OT_key_rebind, FOOTFALL_OT_key_layout)
