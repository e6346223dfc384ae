"""Marks: the properties that designers set on objects, collections and materials. Each is its own typed accessor."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bpy import props
from bpy.types import ID, Object

T = TypeVar("T")
Item = tuple[str, str, str]  # Of a Blender enum: identifier, label and description.


@dataclass(frozen=True)
class Mark(Generic[T]):
    """A property of its own, because Blender creates a property group in the file as soon as it is read."""

    name: str
    label: str
    description: str
    default: T
    items: tuple[Item, ...] = ()  # For a choice. A .blend stores an item's place, so new ones go at the end.

    def get(self, holder: ID) -> T:
        return getattr(holder, self.name)

    def set(self, holder: ID, value: T) -> None:
        setattr(holder, self.name, value)

    def definition(self, **options: Any) -> Any:
        """The Blender property, whose type follows from the default. None makes it a pointer to an object."""
        options.update(name=self.label, description=self.description, options=set(), override={"LIBRARY_OVERRIDABLE"})
        if self.default is None:
            return props.PointerProperty(type=Object, **options)
        if self.items:
            return props.EnumProperty(items=self.items, **options)
        kinds: dict[type, Any] = {
            bool: props.BoolProperty, int: props.IntProperty, float: props.FloatProperty, str: props.StringProperty,
        }  # fmt: skip
        return kinds[type(self.default)](default=self.default, **options)
