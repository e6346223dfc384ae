"""A module lists what it adds to Blender, and gets a `register` and an `unregister` that match."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, Literal

import bpy
from bpy.types import SpaceView3D

Action = Callable[[], None]
DrawHandler = tuple[Action, Literal["POST_VIEW", "POST_PIXEL"]]  # Draws in the scene, or flat over it.


def registration(
    *,
    classes: Sequence[type] = (),
    properties: Sequence[tuple[Any, str, Any]] = (),
    hooks: Sequence[tuple[Any, Any]] = (),
    draw_handlers: Sequence[DrawHandler] = (),
    parts: Sequence[Any] = (),
    timers: Sequence[Any] = (),
    cleanup: Action = lambda: None,
) -> tuple[Action, Action]:
    """A property is a type, a name and a definition. A hook is a list or a menu, and what is appended to it.

    `parts` are modules that register themselves. `timers` are only stopped: the module starts them when it needs to.
    """
    undo = ExitStack()

    def register() -> None:
        for each in classes:
            bpy.utils.register_class(each)
            undo.callback(bpy.utils.unregister_class, each)
        for holder, name, definition in properties:
            setattr(holder, name, definition)
            undo.callback(delattr, holder, name)
        undo.callback(cleanup)
        for timer in timers:
            undo.callback(stop_timer, timer)
        for hook, handler in hooks:
            hook.append(handler)
            undo.callback(hook.remove, handler)
        add_draw_handlers(draw_handlers, undo)
        for part in parts:
            part.register()
            undo.callback(part.unregister)

    return register, undo.close


def add_draw_handlers(draw_handlers: Sequence[DrawHandler], undo: ExitStack) -> None:
    """They draw in every 3D viewport until `undo` is closed."""
    for draw, stage in draw_handlers:
        handle = SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage)
        undo.callback(SpaceView3D.draw_handler_remove, handle, "WINDOW")


def stop_timer(timer: Any) -> None:
    if bpy.app.timers.is_registered(timer):
        bpy.app.timers.unregister(timer)
