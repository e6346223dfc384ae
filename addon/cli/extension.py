"""Offers the command as `blender --command footfall` while the add-on is enabled."""

import signal

import bpy

from ..blender.runtime import runtime
from . import run


class _Registered:
    handle: object = None


def register() -> None:
    runtime[_Registered].handle = bpy.utils.register_cli_command("footfall", _command)


def unregister() -> None:
    bpy.utils.unregister_cli_command(runtime[_Registered].handle)


def _command(arguments: list[str]) -> int:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Blender's own handler interrupts only a render.
    try:
        return run(arguments)
    except KeyboardInterrupt:
        return 130
