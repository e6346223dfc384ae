"""The `footfall` command, also offered as `blender --command footfall`."""

import contextlib
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import InputError
from .console import complain, discard, prepare_streams, print_message
from .host import start_blender

_NEED_BLENDER = ("audit", "contact_sheet", "demo", "level", "replay")


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status. Modules load on demand, since enabling needs no parser and some commands no bpy."""
    prepare_streams()
    try:
        options = import_module(".parsers", __name__).parse(arguments)
        module, _, function = options.command.partition(".")
        if module in _NEED_BLENDER or options.plugin:
            start_blender()
        with import_module(".plugins", __name__).loaded(options.plugin) if options.plugin else contextlib.nullcontext():
            return getattr(import_module(f".{module}", __name__), function)(options)
    except InputError as error:
        complain(error)
        return 2
    except SystemExit as request:  # From --help or SIGTERM. Inside Blender it must not end the process.
        return int(request.code or 0)


def main() -> NoReturn:
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    except Exception:
        print_message(traceback.format_exc(), end="")
        status = 70  # Not 1, which means that a level has errors.
    if bpy := sys.modules.get("bpy"):
        # Skips the interpreter's shutdown, during which the bpy module can hang or print.
        with contextlib.suppress(OSError):
            os.rmdir(bpy.app.tempdir)
        discard(1)  # On Windows even this exit runs Blender's leak detector, which prints.
        os._exit(status)
    sys.exit(status)
