"""Values for the rig's properties, addressed by role and path so that nothing is held across an undo."""

from collections.abc import Mapping
from math import atan2, hypot
from typing import Any, NamedTuple

import bpy
from bpy.types import Scene

from .bolt import MODIFIER
from .emitter import input_role
from .sky import CONTROLS

_SOCKET, _MODIFIER_INPUT = "<socket>", "<modifier input>"


class Channel(NamedTuple):
    role: str
    holder: str  # A path from the role's data block, or one of the two special kinds.
    name: str

    def resolve(self, rig: Scene) -> tuple[Any, str] | None:
        """The struct and the name of its property. A custom property's name is in brackets."""
        block = rig.get(self.role)
        if block is None:
            return None
        if self.holder == _SOCKET:
            return block.node_tree.nodes[CONTROLS].inputs[self.name], "default_value"
        if self.holder == _MODIFIER_INPUT:
            modifier = block.modifiers[MODIFIER]
            identifier = modifier.node_group.interface.items_tree[self.name].identifier
            if hasattr(modifier, "properties"):  # Blender 5.2.
                return getattr(modifier.properties.inputs, identifier), "value"
            return modifier, f'["{identifier}"]'
        return block.path_resolve(self.holder) if self.holder else block, self.name


class Channels:
    def __init__(self) -> None:
        self.rig: dict[Channel, Any] = {}
        self.scene: dict[str, Any] = {}

    def put(self, role: str, holder: str, name: str, value: Any) -> None:
        self.rig[Channel(role, holder, name)] = value

    def socket(self, role: str, name: str, value: Any) -> None:
        self.put(role, _SOCKET, name, value)

    def shade(self, role: str, values: Mapping[str, Any]) -> None:
        """Rounded far below what shows, because each write makes Blender check its node trees."""
        for name, value in values.items():
            self.socket(role, name, tuple(map(_rounded, value)) if isinstance(value, tuple) else _rounded(value))

    def feed(self, role: str, values: Mapping[str, Any]) -> None:
        """The inputs of an emitter."""
        for name, value in values.items():
            self.put(input_role(role, name), "", "location", value if isinstance(value, tuple) else (value, 0.0, 0.0))

    def modify(self, role: str, name: str, value: Any) -> None:
        """For a value that seldom changes: the cost of a change grows with the number of objects in the level."""
        self.put(role, _MODIFIER_INPUT, name, value)

    def aim(self, role: str, z_axis: tuple[float, float, float]) -> None:
        x, y, z = z_axis
        self.put(role, "", "rotation_euler", (0.0, round(atan2(hypot(x, y), z), 4), round(atan2(y, x), 4)))

    def write(self, scene: Scene, rig: Scene, written: "Channels") -> None:
        """Writes what differs from `written`, and brings that up to date."""
        untagged = set()  # Blender does not notice a change to a custom property.
        for channel, value in self.rig.items():
            if written.rig.get(channel) != value and (found := channel.resolve(rig)):
                written.rig[channel] = value
                _assign(*found, value)
                if channel.holder == _MODIFIER_INPUT or channel.name.startswith("["):
                    untagged.add(channel.role)
        for role in untagged:
            block = rig[role]
            block.update_tag(refresh={"DATA"}) if isinstance(block, bpy.types.Object) else block.update_tag()
        if changed := {name: value for name, value in self.scene.items() if written.scene.get(name) != value}:
            for name, value in changed.items():
                _assign(scene, f'["{name}"]', value)
            written.scene.update(changed)
            scene.update_tag()


def _assign(holder: Any, name: str, value: Any) -> None:
    if not name.startswith("["):
        setattr(holder, name, value)
    elif isinstance(value, tuple) and hasattr(present := holder.get(name[2:-2]), "to_list"):
        present[:] = value  # In place, which keeps the type that a modifier expects and that a driver has found.
    else:
        holder[name[2:-2]] = value


def _rounded(value: float) -> float:
    return float(f"{value:.3e}")
