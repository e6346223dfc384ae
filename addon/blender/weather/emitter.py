"""The Geometry Nodes that all particles share. A particle's place is a function of its number and the inputs alone.

Everything is in metres, and the object stays at the origin: moving it would rebuild the shelter's ray tree.

Each input is the location of an empty that is in no scene. Changing a modifier's input or a mesh instead would make
Blender work out the visibility of every object in the level again, in every frame.
"""

from typing import Any

from bpy.types import Scene

from .nodes import Graph, Wire
from .rig import new_mesh_object, new_object

# Boxes divide 240 m and speeds come in eighths, so Travel can wrap here unseen and keep its precision.
TRAVEL_PERIOD = 1920.0
UP = (0.0, 0.0, 1.0)
_EXPOSURE = 0.03  # Seconds of a drop's path that its streak shows.
INPUTS = ("Count", "Strength", "Viewer", "Forward", "Travel", "Velocity")  # The first two use x alone.


def input_role(role: str, name: str) -> str:
    return f"{role} {name}"


class Emitter:
    def __init__(self, name: str, rig: Scene) -> None:
        self.name, self._rig = name, rig
        graph = self.graph = Graph.group(name, "GeometryNodeTree", {})
        count, strength, self.viewer, self.forward, self.travel, self.velocity = map(self._input, INPUTS)
        rig[input_role(name, "Strength")].location.x = 1.0
        self.count, self.strength = count.parts()[0], strength.parts()[0]
        self.exposure = self.velocity * (_EXPOSURE / 2)  # Half a streak. It is the same for all, so needs no lookup.
        self.index = graph.add("GeometryNodeInputID")
        self.position = graph.add("GeometryNodeInputPosition")

    def random(self, seed: Any) -> Wire:
        """Three numbers from 0 to 1 for each particle."""
        return self.graph.add("FunctionNodeRandomValue", {"ID": self.index, "Seed": seed}, data_type="FLOAT_VECTOR")

    def wrapped(self, place: Wire, box: Any, centre: Wire) -> Wire:
        """Repeats a place in every box of a fixed lattice, and picks the repeat in the box round `centre`."""
        return (((place - centre) / box).apply("FRACT") - 0.5) * box + centre

    def is_covered(self, place: Wire) -> Wire:
        return self.graph.add("GeometryNodeGroup", {0: place}, node_tree=self._rig["Cover"])

    def points(self, place: Wire, numbered: bool = False) -> Wire:
        """`numbered` points keep their index when others are dropped, at some cost."""
        points = self.graph.add("GeometryNodePoints", {"Count": self.count, "Position": place})
        return self.graph.add("GeometryNodeSetID", {0: points}) if numbered else points

    def without(self, geometry: Wire, unwanted: Wire) -> Wire:
        return self.graph.add("GeometryNodeDeleteGeometry", {0: geometry, "Selection": unwanted})

    def across(self, along: Any) -> Wire:
        """A unit vector that turns a quad along `along` to face the viewer."""
        return (self.position - self.viewer).apply("CROSS_PRODUCT", along).apply("NORMALIZE")

    def quads(self, points: Wire, across: Wire, along: Any, opacity: Any = 1.0, grain: Wire | None = None) -> Wire:
        """One quad for each point, reaching `across` and `along` to either side.

        Shaders get "corner": x and y from -1 to 1, and the opacity as z. With `grain`, they get a texture space too.
        """
        graph = self.graph
        x, y, _ = self.position.parts()
        count = graph.named("GeometryNodeAttributeDomainSize", {0: points}, component="POINTCLOUD")["Point Count"]
        square = graph.add("GeometryNodeMeshGrid", {"Size X": 2.0, "Size Y": 2.0, "Vertices X": 2, "Vertices Y": 2})
        if not isinstance(opacity, Wire):
            square = self._store(square, "corner", graph.vector(x, y, opacity))
        mesh = graph.add("GeometryNodeDuplicateElements", {0: square, "Amount": count}, domain="FACE")
        owner = graph.add("FunctionNodeIntegerMath", {0: graph.add("GeometryNodeInputIndex"), 1: 4}, operation="DIVIDE")

        def of_point(field: Any, kind: str = "FLOAT_VECTOR") -> Any:
            if not isinstance(field, Wire) or field is self.exposure:
                return field
            return graph.add("GeometryNodeSampleIndex", {0: points, "Value": field, "Index": owner}, data_type=kind)

        offset = graph.math("MULTIPLY_ADD", of_point(across), x, y * of_point(along))
        if isinstance(opacity, Wire):
            mesh = self._store(mesh, "corner", graph.vector(x, y, of_point(opacity, "FLOAT")))
        if grain:
            heading = self.velocity.apply("NORMALIZE")
            sideways = offset.apply("DOT_PRODUCT", of_point(self.across(heading)))
            space = graph.vector(sideways, offset.apply("DOT_PRODUCT", heading), 0.0)
            mesh = self._store(mesh, "grain", space + of_point(grain))
        return graph.add("GeometryNodeSetPosition", {0: mesh, "Position": of_point(self.position) + offset})

    def uncovered(self, points: Wire, *reaches: Any) -> Wire:
        """Drops each point that is under anything at one of these offsets."""
        first, *others = (self.is_covered(self.position + reach) for reach in reaches)
        return self.without(points, sum(others, first))

    def finish(self, mesh: Wire, material: Any) -> Any:
        tree = self.graph.finish("geometry", self.graph.add("GeometryNodeSetMaterial", {0: mesh, "Material": material}))
        made = new_mesh_object(self.name)
        made.data.materials.append(material)
        made.modifiers.new("Weather", "NODES").node_group = tree
        return made

    def _input(self, name: str) -> Wire:
        role = input_role(self.name, name)
        empty = self._rig[role] = new_object(role, None)
        empty.name = f".{empty.name}"  # Keeps it out of Blender's object pickers.
        return self.graph.named("GeometryNodeObjectInfo", {"Object": empty})["Location"]

    def _store(self, mesh: Wire, name: str, value: Wire) -> Wire:
        inputs = {0: mesh, "Name": name, "Value": value}
        return self.graph.add("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT_VECTOR")
