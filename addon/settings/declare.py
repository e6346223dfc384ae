"""How a setting is declared. Properties, panel rows, validation and the reference table all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar

Kind = Literal["switch", "number", "integer", "vector", "colour", "mask", "key", "choice", "path"]
Unit = Literal["", "m", "m/s", "m/s²", "s", "°", "1/s", "Hz", "kg"]
Rgb = tuple[float, float, float]
T = TypeVar("T")

ALL_LAYERS = 2**32 - 1
_CHOICE_LABELS = {"walk": "On Foot", "create_automatically": "First Person"}


def choice_label(choice: str) -> str:
    return _CHOICE_LABELS.get(choice) or choice.replace("_", " ").title()


@dataclass(frozen=True)
class SettingSpec:
    kind: Kind
    default: Any
    group: str
    label: str
    description: str
    unit: Unit = ""
    low: float = 0.0
    high: float = 0.0
    choices: tuple[str, ...] = ()
    needs: str = ""  # The switch without which this setting does nothing.
    personal: bool = False  # Lives in the user's preferences, not in the scene.
    name: str = ""

    def clamp(self, value: float) -> float:
        return float(min(max(value, self.low), self.high))


@dataclass(frozen=True)
class Group:
    """Declares the dataclass fields of one group of settings."""

    title: str
    personal: bool = False

    def _declare(self, kind: Kind, default: T, label: str, description: str, **more: Any) -> T:
        spec = SettingSpec(kind, default, self.title, label, description, personal=self.personal, **more)
        return field(default=default, metadata={"spec": spec})

    def switch(self, default: bool, label: str, description: str, needs: str = "") -> bool:
        return self._declare("switch", default, label, description, needs=needs)

    def number(
        self, default: float, unit: Unit, low: float, high: float, label: str, description: str, needs: str = ""
    ) -> float:
        return self._declare("number", float(default), label, description, unit=unit, low=low, high=high, needs=needs)

    def integer(
        self, default: int, unit: Unit, low: int, high: int, label: str, description: str, needs: str = ""
    ) -> int:
        return self._declare("integer", default, label, description, unit=unit, low=low, high=high, needs=needs)

    def vector(self, default: T, unit: Unit, low: float, high: float, label: str, description: str) -> T:
        return self._declare("vector", default, label, description, unit=unit, low=low, high=high)

    def path(self, label: str, description: str) -> str:
        return self._declare("path", "", label, description)

    def colour(self, default: Rgb, label: str) -> Rgb:
        return self._declare("colour", default, f"{label} Colour", f"The colour of {label}", high=1.0)

    def mask(self, default: int, label: str, description: str, needs: str = "") -> int:
        return self._declare("mask", default, label, description, high=ALL_LAYERS, needs=needs)

    def key(self, default: str, label: str, description: str) -> str:
        return self._declare("key", default, label, description)

    def choice(self, default: str, choices: tuple[str, ...], label: str, description: str) -> str:
        return self._declare("choice", default, label, description, choices=choices)


@cache
def specs_of(declaration: type) -> Mapping[str, SettingSpec]:
    """The settings of a dataclass by name, in the order of their declaration."""
    declared = (each for each in fields(declaration) if "spec" in each.metadata)
    return {each.name: replace(each.metadata["spec"], name=each.name) for each in declared}
