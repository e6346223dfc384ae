"""What keeps the rain off: the level as two meshes for rays, and as a map of heights for shaders.

Terrain and scattered plants go into one mesh and the rest into the other, so that moving a prop rebuilds little.
"""

from collections import defaultdict
from math import ceil
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Depsgraph, Scene, ViewLayer

from ...arrays import Array
from ...collision.body import FARTHEST
from .nodes import Graph, Wire
from .occluders import Occluders, Piece, Shape
from .rig import add_part, marked, new_mesh_object

ROLES = ("Shelter", "Heavy Shelter")
HIDDEN = -1  # In place of the material of a triangle that is hidden with the eye icon.
_HEAVY = 10_000  # Triangles, over all copies of one mesh.
MOST_TRIANGLES = 3_000_000  # In each of the two meshes. Beyond this the smallest objects give no shelter.
_MOST_CELLS = 1024  # Along one side of the map.
_SMALLEST_CELL = 0.05
_COARSE_CELL = 0.25  # Larger cells could miss a small roof, so particles then cast rays, at several times the cost.
_LIFT = 0.5  # Geometry no higher than this above the lowest point covers nothing, so the map need not include it.
_DEPTH = 100.0  # How far below the level the map puts the ground where there is none.


class Grid(NamedTuple):
    corner: tuple[float, float, float]
    cell: float
    width: int
    depth: int


class ShelterMesh:
    """What one of the two meshes was last built from, and what has been worked out from it."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.pieces: list[Piece] | None = None
        self.triangles: Array = np.empty((0, 3, 3), np.float32)  # In metres.
        self.materials: Array = np.empty(0, np.int32)  # Each triangle's session_uid.
        self.heights: tuple[Grid, Array] | None = None
        self.filmed: list[int] | None = None  # The materials that its wet film was built for.


class Shelter:
    def __init__(self) -> None:
        self.occluders = Occluders()
        self.meshes = [ShelterMesh(role) for role in ROLES]

    def update(self, rig: Scene, scene: Scene, view_layer: ViewLayer) -> None:
        self.occluders.update(scene, view_layer)
        pieces = [piece for each in self.occluders.pieces.values() for piece in each]
        copies: dict[Shape, int] = defaultdict(int)
        for piece in pieces:
            copies[piece.shape] += len(piece.matrices)
        heavy = {shape for shape, count in copies.items() if count * len(shape.corners) >= _HEAVY}
        for mesh, is_heavy in zip(self.meshes, (False, True), strict=True):
            own = [piece for piece in pieces if (piece.shape in heavy) == is_heavy]
            if own != mesh.pieces:
                mesh.triangles, mesh.materials = _placed_triangles(own, rig["scale"])
                mesh.pieces, mesh.heights, mesh.filmed = own, None, None
                fill_mesh(rig[mesh.role].data, mesh.triangles)
        if not all(mesh.heights for mesh in self.meshes):
            _map_heights(rig, self.meshes, view_layer.depsgraph)


def build_shelter(rig: Scene, scale: float) -> None:
    for role in ROLES:
        rig[role] = new_mesh_object(role)  # In no scene: only node trees use it.
        add_part(rig, f"{role} Probe", _probe(rig[role]))
    image = rig["Heights"] = marked(bpy.data.images.new(".Footfall Heights", 2, 2, float_buffer=True, is_data=True))
    image.use_half_precision = False
    graph = Graph.group("Clearance", "ShaderNodeTree", {"Lean": "vector"})
    cell, low, size = (graph.add("ShaderNodeCombineXYZ", name=name) for name in ("Cell", "Low", "Size"))
    at = graph.named("ShaderNodeNewGeometry")["Position"] * scale - low
    top = graph.add(
        "ShaderNodeTexImage", {0: (at + graph.inputs["Lean"] * cell) / size}, image=image, extension="EXTEND"
    )
    rig["Clearance"] = graph.finish("float", at.parts()[2] - top.parts()[0], cell.parts()[0])

    rig["Cover"] = _cover(rig)


def _cover(rig: Scene) -> Any:
    """For particles: whether a place is under anything, the topmost surface's height, and whether that is even."""
    graph = Graph.group("Cover", "GeometryNodeTree", {"At": "vector"})
    cell, low, size = (graph.add("ShaderNodeCombineXYZ", name=name) for name in ("Cell", "Low", "Size"))
    place, width, floor = graph.inputs["At"], cell.parts()[0], low.parts()[2]
    inputs = {0: rig["Heights"], 1: (place - low) / size}
    here, around, _ = graph.add("GeometryNodeImageTexture", inputs, interpolation="Closest", extension="EXTEND").parts()
    is_even = (around - here).apply("LESS_THAN", width * 1.5) * here.apply("GREATER_THAN", 0.0)
    by_map = (place.parts()[2].apply("LESS_THAN", around + floor), here + floor, is_even)
    up, down = ([_cast(graph, rig[role], place, (0.0, 0.0, z)) for role in ROLES] for z in (1.0, -1.0))
    first, second = (hit["Hit Position"].parts()[2] - (1 - hit["Is Hit"]) * FARTHEST for hit in down)
    by_ray = (
        up[0]["Is Hit"].apply("MAXIMUM", up[1]["Is Hit"]),
        first.apply("MAXIMUM", second),
        down[0]["Is Hit"].apply("MAXIMUM", down[1]["Is Hit"]),
    )
    is_coarse = width.apply("GREATER_THAN", _COARSE_CELL)
    results = (
        graph.add("GeometryNodeSwitch", {0: is_coarse, 1: mapped, 2: exact}, input_type="FLOAT")
        for mapped, exact in zip(by_map, by_ray, strict=True)
    )
    return graph.finish("float", *results)


def topmost(graph: Graph, rig: Scene, overhead: Wire) -> list[Wire]:
    """In Geometry Nodes: the height of the surface under a place above the level, and whether a splash fits there."""
    return graph.outputs("GeometryNodeGroup", {0: overhead}, node_tree=rig["Cover"])[1:]


def _cast(graph: Graph, target: Any, start: Wire, direction: Any) -> dict[str, Wire]:
    """In Geometry Nodes: a ray against one of the meshes, in metres."""
    level = graph.named("GeometryNodeObjectInfo", {"Object": target})["Geometry"]
    inputs = {0: level, "Source Position": start, "Ray Direction": direction, "Ray Length": 2 * FARTHEST}
    return graph.named("GeometryNodeRaycast", inputs)


def clearance(graph: Graph, rig: Scene, lean: Any = (0.0, 0.0, 0.0)) -> list[Wire]:
    """In a shader: the metres above the level's topmost surface, `lean` cells to one side, and the size of a cell."""
    return graph.outputs("ShaderNodeGroup", {"Lean": lean}, node_tree=rig["Clearance"])


def fill_mesh(mesh: Any, triangles: Array) -> None:
    count = len(triangles)
    mesh.clear_geometry()
    if count:
        mesh.vertices.add(count * 3)
        mesh.loops.add(count * 3)
        mesh.polygons.add(count)
        mesh.attributes["position"].data.foreach_set("vector", np.ascontiguousarray(triangles, np.float32).ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", np.arange(count * 3, dtype=np.int32))
        mesh.polygons.foreach_set("loop_start", np.arange(0, count * 3, 3, dtype=np.int32))
    mesh.update(calc_edges=True)


def _placed_triangles(pieces: list[Piece], scale: float) -> tuple[Array, Array]:
    """The triangles in metres, and each one's material. All copies of a mesh are placed in one operation."""
    grouped = defaultdict(list)
    for piece in pieces:
        grouped[piece.shape, (HIDDEN,) if piece.is_hidden else piece.materials].append(piece.matrices)
    batches = []
    for (shape, materials), stacks in grouped.items():
        matrices = np.concatenate(stacks).astype(float)
        batches.append((shape, materials, matrices[np.isfinite(matrices).all(axis=(1, 2))]))
    placed: list[Array] = [np.empty((0, 3, 3), np.float32)]
    material_ids: list[Array] = [np.empty(0, np.int32)]
    for (shape, materials, _), matrices in zip(batches, _within_budget(batches), strict=True):
        points = ((shape.points @ matrices[:, :3, :3].transpose(0, 2, 1) + matrices[:, None, :3, 3]) * scale).astype(
            "f4"
        )
        triangles = points[:, shape.corners]
        is_mirrored = np.linalg.det(matrices[:, :3, :3]) < 0
        triangles[is_mirrored] = triangles[is_mirrored, :, ::-1]
        triangles = triangles[abs(triangles).max(axis=(1, 2, 3)) < FARTHEST]
        placed.append(triangles.reshape(-1, 3, 3))
        material_ids.append(np.tile(np.array(materials, np.int32).take(shape.slots, mode="clip"), len(triangles)))
    return np.concatenate(placed), np.concatenate(material_ids)


def _within_budget(batches: list[tuple[Shape, Any, Array]]) -> list[Array]:
    """Each batch's matrices, without the smallest copies if there are too many triangles."""
    counts = [len(matrices) for _, _, matrices in batches]
    costs = np.repeat([len(shape.corners) for shape, _, _ in batches], counts)
    kept, left = np.ones(len(costs), bool), MOST_TRIANGLES
    if costs.sum() > left:
        sizes = [
            np.linalg.norm(each[:, :3, :3] * np.ptp(shape.points, axis=0), axis=(1, 2)) for shape, _, each in batches
        ]
        for index in np.argsort(-np.concatenate(sizes), kind="stable"):
            kept[index] = costs[index] <= left
            left -= costs[index] * kept[index]
    return [each[mask] for (_, _, each), mask in zip(batches, np.split(kept, np.cumsum(counts)), strict=False)]


def _grid_over(meshes: list[Array]) -> Grid:
    floor = min(float(each[:, :, 2].min()) for each in meshes)
    raised = [each[np.maximum.reduce([*each[:, :, 2].T]) > floor + _LIFT] for each in meshes]
    covered = [each for each in raised if len(each)] or meshes
    low = np.array([min(float(each[..., axis].min()) for each in covered) for axis in (0, 1)])
    high = np.array([max(float(each[..., axis].max()) for each in covered) for axis in (0, 1)])
    cell = max(_SMALLEST_CELL, float((high - low).max()) / (_MOST_CELLS - 4))
    width, depth = (ceil(float(side) / cell) + 4 for side in high - low)
    return Grid((float(low[0]) - 2 * cell, float(low[1]) - 2 * cell, floor - _DEPTH), cell, width, depth)


def _map_heights(rig: Scene, meshes: list[ShelterMesh], depsgraph: Depsgraph) -> None:
    filled = [mesh.triangles for mesh in meshes if len(mesh.triangles)] or [np.zeros((1, 3, 3))]
    corner, cell, width, depth = grid = _grid_over(filled)
    rig["top"] = max(float(each[:, :, 2].max()) for each in filled)
    for mesh in meshes:
        if mesh.heights is None or mesh.heights[0] != grid:
            found = (
                _cast_down(rig, mesh.role, depsgraph, grid) if len(mesh.triangles) else np.zeros(depth * width, "f4")
            )
            mesh.heights = grid, found.reshape(depth, width)

    pixels = np.ones((depth, width, 4), np.float32)
    pixels[..., 0] = np.maximum(*(mesh.heights[1] for mesh in meshes))
    # Green is the highest of a cell and its neighbours, which errs towards shelter at a roof's edge.
    padded = np.pad(pixels[..., 0], 1, mode="edge")
    pixels[..., 1] = np.max([padded[y : y + depth, x : x + width] for y in range(3) for x in range(3)], axis=0)
    image = rig["Heights"]
    image.scale(width, depth)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()  # Or a bake would lose it, and Blender would offer to save it.
    image.update_tag()
    for tree in (rig["Clearance"], rig["Cover"]):
        _set_vectors(tree, Cell=(cell, cell, 0), Low=corner, Size=(width * cell, depth * cell, 1))


def _cast_down(rig: Scene, role: str, depsgraph: Depsgraph, grid: Grid) -> Array:
    """Heights above the corner, row by row."""
    probe, count = rig[f"{role} Probe"], grid.width * grid.depth
    tree = probe.modifiers[0].node_group
    try:
        _set_vectors(tree, Low=grid.corner, Step=(grid.cell, grid.width, rig["top"] + 1), Count=(count, 0, 0))
        depsgraph.update()
        found = np.empty(count * 3, np.float32)
        probe.evaluated_get(depsgraph).data.attributes["position"].data.foreach_get("vector", found)
        return found[2::3].copy()
    finally:
        _set_vectors(tree, Count=(0, 0, 0))


def _probe(target: Any) -> Any:
    """Casts a grid of rays, many times faster than Python could.

    It stays in the rig with no points, because adding an object makes Blender rebuild its dependency graph.
    """
    graph = Graph.group("Probe", "GeometryNodeTree", {})
    low, step, count = (graph.add("ShaderNodeCombineXYZ", name=name) for name in ("Low", "Step", "Count"))
    index, (cell, width, top) = graph.add("GeometryNodeInputIndex"), step.parts()
    row = ((index + 0.5) / width).apply("FLOOR")
    start = graph.vector((index - row * width + 0.5) * cell, (row + 0.5) * cell, top) + low * (1.0, 1.0, 0.0)
    hit = _cast(graph, target, start, (0.0, 0.0, -1.0))
    points = graph.add("GeometryNodeMeshLine", {"Count": count.parts()[0]})
    placed = graph.add("GeometryNodeSetPosition", {0: points, "Position": (hit["Hit Position"] - low) * hit["Is Hit"]})
    probe = new_mesh_object("Probe")
    probe.modifiers.new("Probe", "NODES").node_group = graph.finish("geometry", placed)
    return probe


def _set_vectors(tree: Any, **vectors: tuple[float, ...]) -> None:
    for name, values in vectors.items():
        for socket, value in zip(tree.nodes[name].inputs, values, strict=True):
            if socket.default_value != np.float32(value):
                socket.default_value = value
