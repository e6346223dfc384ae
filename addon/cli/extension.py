"""Offers the command as `blender --command footfall` while the add-on is enabled."""

import bpy

from ..blender.runtime import runtime
from . import run


class _Registered:
    handle: object = None


def register() -> None:
    runtime[_Registered].handle = bpy.utils.register_cli_command("footfall", run)


def unregister() -> None:
    bpy.utils.unregister_cli_command(runtime[_Registered].handle)
