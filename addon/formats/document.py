"""What all of our files share: a format, a version, and keys that may be spelled loosely."""

import difflib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..settings import Settings, SettingSpec, specs_of
from ..settings.added import ADDED_SPECS, absence_warning, is_plain_value, undeclared

_MOST_WARNINGS = 20


class Reader:
    """Reads one file's objects and collects its warnings."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(f"{self._source}: {message}")
        elif len(self.warnings) == _MOST_WARNINGS:
            self.warnings.append(f"{self._source}: there are more warnings than these")

    def document(self, content: Any, kind: str, newest: int, known: Collection[str]) -> dict[str, Any]:
        """The top-level keys of a file whose format and version have been checked."""
        if not isinstance(content, dict):
            raise values.refusal("the content", content, f'an object with "format": "{kind}"')
        header = {values.plain(key): value for key, value in content.items()}
        for key, example in (("format", f'"{kind}"'), ("version", str(newest))):
            if key not in header:
                raise InputError(f"{key} is missing, but must be {example}")
            if key == "format" and str(header[key]).strip().lower() != kind:
                raise values.refusal(key, header[key], example)
        version = values.number("version", header["version"], 1, 1e9, whole=True)
        if version > newest:
            raise InputError(
                f"{kind} version {version:.0f} is newer than this Footfall reads ({newest}); update Footfall"
            )
        return self.fields("", content, ("format", "version", *known))

    def fields(self, where: str, content: Any, known: Collection[str]) -> dict[str, Any]:
        """An object's values under their proper names. Unknown keys are left out, with a warning."""
        if not isinstance(content, dict):
            raise values.refusal(where, content, "an object")
        proper, prefix = _by_plain_name(tuple(known)), f"{where}." if where else ""
        found: dict[str, Any] = {}
        for key, value in content.items():
            name = key if key in known else proper.get(values.plain(key))
            if name is None:
                if len(self.warnings) <= _MOST_WARNINGS and key != "$schema":
                    self.warn(f"unknown key {values.shown(prefix + key)} ignored; {_hint(key, known, where)}")
            elif name in found and found[name] != value:
                raise InputError(f"{prefix}{name} is given twice, with different values; keep one")
            else:
                found[name] = value
        return found

    def settings(self, where: str, content: Any) -> dict[str, Any]:
        specs, absent = every_spec(), undeclared(content) if isinstance(content, dict) else []
        kept = {name: content[name] for name in absent}
        for name, value in kept.items():
            if not is_plain_value(value):
                raise values.refusal(f"{where}.{name}", value, "a number, or true or false")
            if f"{self._source}: {absence_warning(name)}" not in self.warnings:
                self.warn(absence_warning(name))
        known = {name: value for name, value in content.items() if name not in kept} if kept else content
        return checked(self.fields(where, known, specs), specs, f"{where}.") | kept


def every_spec() -> Mapping[str, SettingSpec]:
    """With the settings of the abilities that are registered."""
    return {**specs_of(Settings), **ADDED_SPECS} if ADDED_SPECS else specs_of(Settings)


def checked(given: Mapping[str, Any], specs: Mapping[str, SettingSpec], prefix: str) -> dict[str, Any]:
    """Checks and converts the values that have a spec, and leaves out the others."""
    return {key: values.setting_value(specs[key], value, prefix + key) for key, value in given.items() if key in specs}


@contextmanager
def reading(path: Path | str) -> Iterator[Reader]:
    """Puts the file's name before every error."""
    try:
        yield Reader(str(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def nearest_name(name: str, known: Collection[str]) -> str:
    proper = _by_plain_name(tuple(known))
    return proper[difflib.get_close_matches(values.plain(name[:60]), proper, n=1, cutoff=0)[0]]


def setting_named(name: str) -> str | None:
    return _by_plain_name(tuple(every_spec())).get(values.plain(name))


def _hint(key: str, known: Collection[str], where: str) -> str:
    if not where and "controller" in known and setting_named(key):
        return 'it belongs inside "controller"'
    return f'the nearest is "{nearest_name(key, known)}"'


@cache
def _by_plain_name(names: tuple[str, ...]) -> dict[str, str]:
    return {values.plain(name): name for name in names}
