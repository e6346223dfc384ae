"""The settings that a studio's own abilities add. Each has a dot in its name, so a file can hold it anywhere."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import wraps
from math import isfinite
from typing import Any, Generic, Protocol, TypeVar

from ..errors import InputError
from .declare import Kind, SettingSpec, Unit

T = TypeVar("T", bool, int, float)
Declaration = TypeVar("Declaration", bound=type)
Added = tuple[tuple[str, Any], ...]  # Names and values, sorted by name.

NAME_PATTERN = r"^[a-z][a-z0-9_]{0,21}\.[a-z][a-z0-9_]{0,21}$"  # It must fit in the name of a Blender property.
ADDED_SPECS: dict[str, SettingSpec] = {}  # Of the abilities that are registered.
_KINDS: dict[type, Kind] = {bool: "switch", int: "integer", float: "number"}
_LARGEST = 1e9


class HasAdded(Protocol):
    @property
    def added(self) -> Added: ...


def is_added_name(name: object) -> bool:
    return isinstance(name, str) and re.fullmatch(NAME_PATTERN, name) is not None


@dataclass(frozen=True)
class Setting(Generic[T]):
    """One of an ability's own settings: a switch, a whole number or a number, as its default is."""

    name: str  # Such as "wall_jump.power".
    default: T
    label: str
    description: str = ""
    low: float = 0.0
    high: float = 1000.0
    unit: Unit = ""

    def __post_init__(self) -> None:
        if not is_added_name(self.name):
            raise InputError(
                f"The setting {self.name!r} needs a name such as 'wall_jump.power': two parts of up to 22 small "
                "letters, digits and underscores"
            )
        if type(self.default) not in _KINDS or not -_LARGEST <= self.low <= self.default <= self.high <= _LARGEST:
            raise InputError(f"The default of {self.name} must be a switch, or a number from its low to its high")
        if not all(isinstance(each, str) for each in (self.label, self.description, self.unit)):
            raise InputError(f"The label, description and unit of {self.name} must be text")

    def get(self, settings: HasAdded) -> T:
        value: T = dict(settings.added).get(self.name, self.default)
        return value

    def spec(self, group: str) -> SettingSpec:
        kind, about = _KINDS[type(self.default)], self.description or self.label
        return SettingSpec(kind, self.default, group, self.label, about, self.unit, self.low, self.high, name=self.name)


def is_plain_value(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= _LARGEST and isfinite(value)


def added_values(settings: HasAdded) -> dict[str, Any]:
    """With the defaults of the registered ones, so that a file says all that the player has."""
    return dict(sorted(({name: spec.default for name, spec in ADDED_SPECS.items()} | dict(settings.added)).items()))


def undeclared(names: Iterable[str]) -> list[str]:
    return [name for name in names if is_added_name(name) and name not in ADDED_SPECS]


def absence_warning(name: str) -> str:
    return f"{name} is kept but does nothing, since no registered ability has that setting. Load its plugin"


def export_notes(settings: HasAdded) -> list[str]:
    """For an engine's file, which holds none of them."""
    names = [name for name, value in added_values(settings).items() if value]
    return [f"A plugin's settings are not in this file: {', '.join(names)}."] if names else []


def takes_added(declaration: Declaration) -> Declaration:
    """Gathers a dataclass's dotted arguments into `added`, so that `replace` takes whatever a file holds."""
    plain = vars(declaration)["__init__"]

    @wraps(plain)
    def gathering(self: Any, *, added: Added = (), **given: Any) -> None:
        dotted = {name: given.pop(name) for name in [name for name in given if "." in name and is_added_name(name)]}
        plain(self, added=tuple(sorted((dict(added) | dotted).items())), **given)

    type.__setattr__(declaration, "__init__", gathering)
    return declaration
