"""Unregistering a running walk's operator would leave the cursor grabbed. So it stays for one more event."""

import bpy
from bpy.types import Scene, Window

from .grab import FOOTFALL_OT_grab_cursor
from .walk import WalkShell


def unload(operator: type) -> None:
    window = _window_running(operator) if issubclass(operator, WalkShell | FOOTFALL_OT_grab_cursor) else None
    if window is None:
        bpy.utils.unregister_class(operator)
        return
    event_timer = bpy.context.window_manager.event_timer_add(0.01, window=window)

    def unload_once_ended() -> float | None:
        if _window_running(operator):
            return 0.02
        bpy.context.window_manager.event_timer_remove(event_timer)
        is_enabled_again = "footfall" in Scene.bl_rna.properties
        if is_registered(operator) and not is_enabled_again:
            bpy.utils.unregister_class(operator)
        return None

    bpy.app.timers.register(unload_once_ended, persistent=True)


def is_registered(operator: type) -> bool:
    return bool(getattr(operator, "is_registered", False))  # The bpy stubs lack it.


def _window_running(operator: type) -> Window | None:
    windows = bpy.context.window_manager.windows
    return next((each for each in windows if any(isinstance(own, operator) for own in each.modal_operators)), None)
