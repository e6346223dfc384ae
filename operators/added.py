"""The settings of a studio's abilities."""

from bpy.types import Context, Operator

from ..addon.blender.added_settings import read_added, write_added
from ..addon.settings.added import ADDED_SPECS
from .adding import Editing


class FOOTFALL_OT_forget_settings(Editing, Operator):
    bl_idname = "footfall.forget_settings"
    bl_label = "Forget Unused Settings"
    bl_description = "Remove from this scene the settings of abilities that are not registered"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context) -> None:
        stored = read_added(context.scene)
        write_added(context.scene, {name: value for name, value in stored.items() if name in ADDED_SPECS})


CLASSES = (FOOTFALL_OT_forget_settings,)
