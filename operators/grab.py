"""Wraps the cursor at the viewport's edges during a walk, so that mouse look has no limit.

Blender wraps only for an operator that is invoked while Continuous Grab is on, and checks that once. A walk may be
executed by a script, so it invokes this operator. Recentring the cursor ourselves would fail on Wayland.
"""

from typing import Any, cast

import bpy
from bpy.types import Context, Event, Operator

from ..addon.blender.walk.session import running_session
from ..addon.blender.walk.viewport import main_region
from . import ids
from .reporting import Result


class FOOTFALL_OT_grab_cursor(Operator):
    bl_idname = ids.GRAB_CURSOR
    bl_label = "Grab Cursor"
    bl_description = "Keep the cursor in the viewport during a walk"
    bl_options = {"INTERNAL", "BLOCKING", "GRAB_CURSOR"}

    def invoke(self, context: Context, event: Event) -> Result:
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Result:
        return {"PASS_THROUGH"} if running_session() else {"CANCELLED", "PASS_THROUGH"}


def grab_cursor(context: Context) -> None:
    """Lasts until the running walk ends. The preferences are as they were when it returns."""
    preferences = context.preferences
    was_continuous, was_dirty = preferences.inputs.use_mouse_continuous, preferences.is_dirty
    preferences.inputs.use_mouse_continuous = True
    try:
        with context.temp_override(region=main_region(context.area)):  # From a header it would wrap only sideways.
            cast(Any, bpy.ops).footfall.grab_cursor("INVOKE_DEFAULT")
    finally:
        preferences.inputs.use_mouse_continuous, preferences.is_dirty = was_continuous, was_dirty
