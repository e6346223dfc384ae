"""What the operators that add to the scene share."""

from typing import Any

from bpy.types import Collection, Context, Object

from ..addon.blender.selection import select_only
from .reporting import Reporting


def collection_for_new(context: Context) -> Collection:
    active = context.collection
    return active if active.is_editable and not active.override_library else context.scene.collection


class Editing(Reporting):
    """Mixed into an operator that changes the scene."""

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        cls.poll_message_set("The scene is linked from another file, so it cannot be changed")
        return context.scene.is_editable


class Adding(Editing):
    """Mixed into an operator that adds objects. If it implements `add` in place of `run`, that object is selected."""

    bl_options: Any = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        if context.mode != "OBJECT":
            cls.poll_message_set("This needs Object Mode")
            return False
        return super().poll(context)

    def add(self, context: Context, collection: Collection) -> Object:
        raise NotImplementedError

    def run(self, context: Context) -> None:
        added = self.add(context, collection_for_new(context))
        context.view_layer.update()
        select_only(context, [added.name])
