"""Starts Blender inside this process, and keeps its chatter out of the result."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Iterator
from importlib import import_module

from ..errors import InputError
from .console import discard

_LIBRARIES = "libx11-6 libxi6 libxrender1 libxfixes3 libxkbcommon0 libsm6 libgl1 libxxf86vm1"


def start_blender() -> None:
    """Loads bpy and registers Footfall's properties, unless that has been done."""
    with silenced():
        try:
            bpy = import_module("bpy")
        except ImportError as error:
            raise InputError(advice_for(error)) from None
        if not hasattr(bpy.types.Scene, "footfall"):
            import_module("..blender", __package__).register()


def advice_for(error: ImportError) -> str:
    if not isinstance(error, ModuleNotFoundError):
        return f"bpy needs a system library ({error}). On Debian or Ubuntu run: sudo apt-get install {_LIBRARIES}"
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    if wanted := {"3.11": "4.5", "3.13": "5.2"}.get(version):
        return f'this command needs Blender\'s Python module. Run: pip install "bpy=={wanted}.*"'
    return (
        f"Blender's Python module (bpy) has no wheel for Python {version}. Install Footfall under Python 3.11 or 3.13, "
        "or install the extension and run: blender --command footfall"
    )


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """Discards standard output and error. It redirects the file descriptors, because importers print from C."""
    if os.environ.get("FOOTFALL_VERBOSE"):
        yield
        return
    _flush()
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    try:
        for descriptor in saved:
            discard(descriptor)
        yield
    finally:
        _flush()
        for descriptor, copy in saved.items():
            os.dup2(copy, descriptor)
            os.close(copy)


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
