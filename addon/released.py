"""Keeps released names importable from the modules that they have moved out of."""

import sys
from types import ModuleType


def keep_path(path: str, **names: object) -> None:
    """Offers `names` in the module `addon.<path>`, which is created if it no longer exists."""
    full_name = f"{__package__}.{path}"
    module = sys.modules.setdefault(full_name, ModuleType(full_name))
    vars(module).update(names)
    package, _, leaf = full_name.rpartition(".")
    setattr(sys.modules[package], leaf, module)
