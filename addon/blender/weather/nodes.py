"""Builds node trees from arithmetic, so that a shader reads as its formula."""

from collections.abc import Mapping
from typing import Any

import bpy

from .rig import marked

_SOCKETS = {
    "float": "NodeSocketFloat", "int": "NodeSocketInt", "vector": "NodeSocketVector", "shader": "NodeSocketShader",
    "geometry": "NodeSocketGeometry",
}  # fmt: skip
_COLUMN = 12  # Nodes are laid out in columns, only so that they do not cover each other.


class Wire:
    """An output socket. Its operators add Math or Vector Math nodes."""

    def __init__(self, graph: "Graph", socket: Any) -> None:
        self.graph, self.socket = graph, socket

    def __add__(self, other: Any) -> "Wire":
        return self.graph.math("ADD", self, other)

    def __sub__(self, other: Any) -> "Wire":
        return self.graph.math("SUBTRACT", self, other)

    def __rsub__(self, other: Any) -> "Wire":
        return self.graph.math("SUBTRACT", other, self)

    def __mul__(self, other: Any) -> "Wire":
        return self.graph.math("MULTIPLY", self, other)

    def __truediv__(self, other: Any) -> "Wire":
        return self.graph.math("DIVIDE", self, other)

    def __pow__(self, other: Any) -> "Wire":
        return self.graph.math("POWER", self, other)

    def apply(self, operation: str, *others: Any) -> "Wire":
        return self.graph.math(operation, self, *others)

    def parts(self) -> list["Wire"]:
        return self.graph.outputs("ShaderNodeSeparateXYZ", {0: self})

    def ramp(self, start: Any, end: Any) -> "Wire":
        """Smoothly from 0 at `start` to 1 at `end`."""
        if isinstance(start, int | float) and isinstance(end, int | float) and start > end:
            return 1 - self.ramp(end, start)
        return self.graph.add("ShaderNodeMapRange", {0: self, 1: start, 2: end}, interpolation_type="SMOOTHSTEP")


class Graph:
    def __init__(self, tree: Any) -> None:
        self.tree = tree
        self.inputs: dict[str, Wire] = {}

    @classmethod
    def group(cls, name: str, kind: Any, inputs: Mapping[str, str]) -> "Graph":
        graph = cls(marked(bpy.data.node_groups.new(f".Footfall {name}", kind)))
        for label, socket in inputs.items():
            graph.tree.interface.new_socket(label, in_out="INPUT", socket_type=_SOCKETS[socket])
        graph.inputs = dict(zip(inputs, graph.outputs("NodeGroupInput"), strict=False))
        return graph

    @classmethod
    def emptied(cls, holder: Any) -> "Graph":
        """The tree of a new material or world."""
        if holder.node_tree is None:
            holder.use_nodes = True
        holder.node_tree.nodes.clear()
        return cls(holder.node_tree)

    def finish(self, kind: str, *results: Wire) -> Any:
        for index in range(len(results)):
            self.tree.interface.new_socket(f"Result {index + 1}", in_out="OUTPUT", socket_type=_SOCKETS[kind])
        self.node("NodeGroupOutput", dict(enumerate(results)))
        return self.tree

    def node(self, kind: str, inputs: Mapping[Any, Any] | None = None, /, **settings: Any) -> Any:
        count = len(self.tree.nodes)
        node = self.tree.nodes.new(kind)
        node.location = (count // _COLUMN * 220, count % _COLUMN * -240)
        for name, value in settings.items():
            setattr(node, name, value)
        # Blender 4.5 lists the sockets of every data type, and 5.2 only those of the chosen one.
        sockets = [each for each in node.inputs if each.enabled]
        for key, value in (inputs or {}).items():
            socket = sockets[key] if isinstance(key, int) else next(each for each in sockets if each.name == key)
            if isinstance(value, Wire):
                self.tree.links.new(value.socket, socket)
            else:
                is_spread = socket.type == "VECTOR" and not isinstance(value, tuple)
                socket.default_value = (value,) * 3 if is_spread else value
        return node

    def outputs(self, kind: str, inputs: Mapping[Any, Any] | None = None, /, **settings: Any) -> list[Wire]:
        return [Wire(self, each) for each in self.node(kind, inputs, **settings).outputs if each.enabled]

    def named(self, kind: str, inputs: Mapping[Any, Any] | None = None, /, **settings: Any) -> dict[str, Wire]:
        return {wire.socket.name: wire for wire in self.outputs(kind, inputs, **settings)}

    def add(self, kind: str, inputs: Mapping[Any, Any] | None = None, /, **settings: Any) -> Wire:
        return self.outputs(kind, inputs, **settings)[0]

    def math(self, operation: str, *operands: Any) -> Wire:
        is_vector = any(
            isinstance(each, tuple) or (isinstance(each, Wire) and each.socket.type in ("VECTOR", "RGBA"))
            for each in operands
        )
        if operation == "FRACT" and is_vector:
            operation = "FRACTION"
        kind = "ShaderNodeVectorMath" if is_vector else "ShaderNodeMath"
        return self.add(kind, dict(enumerate(operands)), operation=operation)

    def attribute(self, name: str, kind: str = "GEOMETRY") -> Wire:
        return self.named("ShaderNodeAttribute", attribute_name=name, attribute_type=kind)["Vector"]

    def vector(self, x: Any, y: Any, z: Any) -> Wire:
        return self.add("ShaderNodeCombineXYZ", {0: x, 1: y, 2: z})

    def mix(self, a: Any, b: Any, share: Wire) -> Wire:
        return self.math("MULTIPLY_ADD", self.math("SUBTRACT", b, a), share, a)

    def noise(self, at: Wire, scale: float, detail: float = 2.0, roughness: float = 0.55, flat: bool = True) -> Wire:
        inputs = {"Vector": at, "Scale": scale, "Detail": detail, "Roughness": roughness}
        return self.add("ShaderNodeTexNoise", inputs, noise_dimensions="2D" if flat else "3D")

    def mix_shaders(self, share: Any, first: Wire | None, second: Wire | None) -> Wire:
        """A missing shader is black."""
        given = {0: share, 1: first, 2: second}
        return self.add("ShaderNodeMixShader", {key: value for key, value in given.items() if value is not None})
