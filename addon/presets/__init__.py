"""The released import path of `formats`."""

import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from .. import formats, values

sys.modules[f"{__name__}.values"] = values
for _module in walk_packages(formats.__path__, f"{formats.__name__}."):
    _path = _module.name.removeprefix(f"{formats.__name__}.")
    with suppress(ModuleNotFoundError):  # Routes and reports need bpy, but presets must work without it.
        sys.modules[f"{__name__}.{_path}"] = import_module(_module.name)
        if "." not in _path:
            globals()[_path] = sys.modules[_module.name]
