"""Marks: the properties that designers set on objects, collections and materials. Each is its own typed accessor.

A mark is stored as a custom property, in words, and its Blender property only reads and writes that. So a mark that
was typed or imported is the same thing as one set in the panel, and exporters carry it as it is.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from math import isfinite
from types import GenericAlias
from typing import Any, ClassVar, Generic, TypeVar

import bpy
from bpy import props
from bpy.types import ID, Object

from .properties import signed

T = TypeVar("T")
Item = tuple[str, str, str]  # Of a Blender enum: identifier, label and description.
Update = Callable[[Any, Any], None]

_HAS_SYSTEM_PROPERTIES = bpy.app.version >= (5, 0)
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Mark(Generic[T]):
    name: str
    label: str
    description: str
    default: T
    # Generic's own would keep this module, and so bpy, alive in typing's cache. bpy 4.5 then hangs as Python ends.
    __class_getitem__: ClassVar[Any] = classmethod(GenericAlias)

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def parse(self, stored: Any) -> T:
        """Raises ValueError or TypeError for what it cannot understand."""
        raise NotImplementedError

    def definition(self, update: Update) -> Any:
        """The Blender property."""
        raise NotImplementedError

    def get(self, holder: ID) -> T:
        if (stored := self.stored(holder)) is not None:
            with suppress(ValueError, TypeError):
                return self.parse(stored)
        return self.default

    def set(self, holder: ID, value: T) -> None:
        setattr(holder, self.name, value)

    def stored(self, holder: ID) -> Any:
        """Version 0.1 stored numbers, which Blender 5 keeps apart from custom properties, maybe with a stale copy."""
        custom, number = holder.get(self.name), _system_properties(holder).get(self.name)
        return number if type(number) is int and (custom is None or type(custom) is int) else custom

    def warning(self, holder: ID) -> str:
        try:
            if (stored := self.stored(holder)) is not None:
                self.parse(stored)
        except (ValueError, TypeError):
            shown = f'"{stored}"' if isinstance(stored, str) else stored if isinstance(stored, int | float) else "data"
            return f"{describe(holder)} has {self.name} = {shown}, which is ignored. It must be {self.allowed}"
        return ""

    def _store(self, holder: ID, value: T) -> None:
        for properties in (holder, _system_properties(holder)):
            if properties.get(self.name) is not None:
                del properties[self.name]  # Its type may be fixed.
        if value != self.default:
            holder[self.name] = value
            holder.property_overridable_library_set(f'["{self.name}"]', True)

    def _options(self, update: Update) -> dict[str, Any]:
        return {
            "name": self.label, "description": self.description, "update": update, "options": set(),
            "override": {"LIBRARY_OVERRIDABLE"},
        }  # fmt: skip

    def _plain(self, kind: Any, update: Update) -> Any:
        # Blender takes functions, and no bound methods.
        access = {"get": lambda holder: self.get(holder), "set": lambda holder, value: self._store(holder, value)}
        return kind(default=self.default, **access, **self._options(update))


class Switch(Mark[bool]):
    allowed = "true or false"

    def parse(self, stored: Any) -> bool:
        word = _SWITCH_WORDS.get(str(stored).strip().lower())
        return bool(_whole_number(stored, 0, 1)) if word is None else word

    def definition(self, update: Update) -> Any:
        return self._plain(props.BoolProperty, update)


class Number(Mark[float]):
    allowed = "a number"

    def parse(self, stored: Any) -> float:
        if not isfinite(number := float(stored)):
            raise ValueError
        return number

    def definition(self, update: Update) -> Any:
        return self._plain(props.FloatProperty, update)


class Distance(Number):
    allowed = "a number of metres from 0 to 100"

    def parse(self, stored: Any) -> float:
        if not 0 <= (number := float(stored)) <= 100:
            raise ValueError
        return number

    def definition(self, update: Update) -> Any:
        return self._plain(partial(props.FloatProperty, min=0, max=100), update)

    def _store(self, holder: ID, value: float) -> None:
        super()._store(holder, round(value, 6))  # Blender hands over a float32.


class Text(Mark[str]):
    allowed = "text"

    def parse(self, stored: Any) -> str:
        if isinstance(stored, bool) or not isinstance(stored, str | int | float):
            raise TypeError
        return stored.strip() if isinstance(stored, str) else f"{stored:g}"

    def definition(self, update: Update) -> Any:
        return self._plain(props.StringProperty, update)

    def names(self, holder: ID) -> frozenset[str]:
        """Split by commas. Letter case does not count."""
        return frozenset(filter(None, (part.strip().casefold() for part in self.get(holder).split(","))))


class Mask(Mark[int]):
    allowed = "a whole number of 32 bits, one for each layer"

    def parse(self, stored: Any) -> int:
        return signed(_whole_number(stored, -(2**31), 2**32 - 1))

    def definition(self, update: Update) -> Any:
        return self._plain(props.IntProperty, update)


@dataclass(frozen=True)
class Choice(Mark[str]):
    items: tuple[Item, ...]  # Older files store an item's place, so new ones go at the end.

    @property
    def allowed(self) -> str:
        *others, last = self._identifiers
        return f"{', '.join(others)} or {last}"

    def parse(self, stored: Any) -> str:
        if isinstance(stored, bool):  # As a number, False would be the first item and True the second.
            raise TypeError
        word = self._by_spelling.get(_letters(str(stored)))
        return word or self._identifiers[_whole_number(stored, 0, len(self.items) - 1)]

    def definition(self, update: Update) -> Any:
        return props.EnumProperty(
            items=self.items,
            get=lambda holder: self._identifiers.index(self.get(holder)),
            set=lambda holder, place: self._store(holder, self._identifiers[place]),
            **self._options(update),
        )

    @cached_property
    def _identifiers(self) -> list[str]:
        return [identifier for identifier, _, _ in self.items]

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {_letters(spelling): item[0] for item in self.items for spelling in item[:2]}


class Target(Mark[Object | str | None]):
    """Another object: a pointer, which survives renaming, or else a name that was typed or imported.

    Blender 4.5 deletes such a name when the Blender property is read, so only `get` may be used to read it.
    """

    allowed = "the name of an object"

    def stored(self, holder: ID) -> Any:
        custom, system = holder.get(self.name), _system_properties(holder)
        is_stale_copy = isinstance(custom, Object) and self.name in system
        pointer = system.get(self.name)
        found = pointer if isinstance(pointer, Object) or is_stale_copy else custom
        # Making a library override leaves an empty group where there was no pointer.
        return None if hasattr(found, "to_dict") and not len(found) else found

    def parse(self, stored: Any) -> Object | str | None:
        if hasattr(stored, "to_dict"):  # As the glTF exporter writes a pointer by itself.
            stored = stored.get("name")
        if not isinstance(stored, Object | str):
            raise TypeError
        return stored or None

    def definition(self, update: Update) -> Any:
        return props.PointerProperty(type=Object, **self._options(update))


def stored_names(holder: ID) -> list[str]:
    """Of all its properties that may be marks."""
    return [name for name in (*holder.keys(), *_system_properties(holder).keys()) if name[:8].lower() == "footfall"]


def describe(holder: ID) -> str:
    return f'The {holder.id_type.lower()} "{holder.name}"'


def _system_properties(holder: Any) -> Any:
    return (_HAS_SYSTEM_PROPERTIES and holder.bl_system_properties_get()) or {}


def _whole_number(stored: Any, low: int, high: int) -> int:
    """Some programs write every user property as text, and some every number as a float."""
    number = float(stored)
    if not (number.is_integer() and low <= number <= high):
        raise ValueError
    return int(number)


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower()))
