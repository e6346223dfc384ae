"""The released import path of `formats`."""

import sys
from importlib import import_module
from pkgutil import walk_packages

from .. import formats, values

sys.modules[f"{__name__}.values"] = values
for _name in [each.name for each in walk_packages(formats.__path__, f"{formats.__name__}.")]:
    _path = _name.removeprefix(f"{formats.__name__}.")
    sys.modules[f"{__name__}.{_path}"] = import_module(_name)
    if "." not in _path:
        globals()[_path] = sys.modules[_name]
