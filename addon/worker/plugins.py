"""Plugins: Python files that the user names, which register abilities. No level can name one."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..errors import InputError
from ..formats.files import read_text
from ..gym.rehearsal import rehearse
from ..motion.abilities import ABILITIES, unregister_ability
from ..motion.abilities.ability import Ability

_PACKAGE = __name__.removesuffix(".addon.worker.plugins")
_NUMBERS = count(1)


class Plugin(NamedTuple):
    path: str
    source: str  # As it was loaded, so that a background process runs the same.
    abilities: tuple[Ability, ...]


_LOADED: list[Plugin] = []


def loaded_plugins() -> list[Plugin]:
    return [plugin for plugin in _LOADED if all(each in ABILITIES for each in plugin.abilities)]


def load_plugin(path: Path) -> Plugin:
    """A file that is loaded already is loaded afresh."""
    try:
        source = read_text(path)
    except InputError as error:
        raise InputError(f"The plugin {path}: {error}") from None
    return run_plugin(str(path.resolve()), source)


def run_plugin(path: str, source: str) -> Plugin:
    unload_plugin(Path(path))
    before, module = list(ABILITIES), ModuleType(f"{_PACKAGE}_plugin_{next(_NUMBERS)}")
    module.__file__ = path
    try:
        with _importable(module), redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
            added = tuple(each for each in ABILITIES if each not in before)
            for each in added:
                rehearse(each)
    except (Exception, SystemExit) as error:
        for each in [each for each in ABILITIES if each not in before]:
            unregister_ability(each)
        raise InputError(_described(path, error)) from None
    if not added:
        raise InputError(f"The plugin {path} registers no ability: it must call api.register_ability")
    _LOADED.append(Plugin(path, source, added))
    return _LOADED[-1]


def unload_plugin(path: Path) -> None:
    for plugin in [each for each in _LOADED if each.path == str(path.resolve())]:
        _LOADED.remove(plugin)
        for each in filter(ABILITIES.__contains__, plugin.abilities):
            unregister_ability(each)


def plugins_fault(error: Exception) -> str:
    """What to tell the user, if the error arose in a plugin's code."""
    files = {frame.filename for frame in traceback.extract_tb(error.__traceback__)}
    return next((_described(each.path, error) for each in _LOADED if each.path in files), "")


def _described(path: str, error: BaseException) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    line, what = lines[-1] if lines else None, f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == path:
        line, what = error.lineno, f"SyntaxError: {error.msg}"
    return f"The plugin {path}{f', line {line}' if line else ''}: {error if isinstance(error, InputError) else what}"


@contextmanager
def _importable(module: ModuleType) -> Iterator[None]:
    """While it loads, `from footfall.addon import api` is this very Footfall, whatever name Blender gave it."""
    aliases = {f"footfall{tail}": import_module(_PACKAGE + tail) for tail in ("", ".addon", ".addon.api")}
    aliases[module.__name__] = module  # Dataclasses look for their module.
    before = {name: sys.modules[name] for name in aliases if name in sys.modules}
    sys.modules.update(aliases)
    try:
        yield
    finally:
        for name in aliases:
            sys.modules.pop(name, None)
        sys.modules.update(before)
