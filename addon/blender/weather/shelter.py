"""What keeps the rain off: the visible level as one mesh for rays, and as a map of heights for shaders."""

from collections.abc import Iterator
from math import ceil
from typing import Any
from zlib import crc32

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Object, Scene, ViewLayer

from ...arrays import Array
from ...collision.body import FARTHEST
from ..level.collision_marks import COLLISION
from ..level.meshes import read_parts
from ..level.names import naming_of
from ..level.reveal import revealed
from ..level.rules import Rules
from .nodes import Graph, Wire
from .rig import is_ours, marked, new_mesh_object

MOST_TRIANGLES = 3_000_000  # Beyond this the smallest objects give no shelter.
_MOST_CELLS = 1024  # Along one side of the map.
_SMALLEST_CELL = 0.05
_COARSE_CELL = 0.25  # Larger cells could miss a small roof, so particles then cast rays, at several times the cost.
_LIFT = 0.5  # Geometry no higher than this above the lowest point covers nothing, so the map need not include it.
_DEPTH = 100.0  # How far below the level the map puts the ground where there is none.


def build_shelter(rig: Scene, scale: float) -> None:
    rig["Shelter"] = new_mesh_object("Shelter")  # In no scene: only node trees use it.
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
    down = cast(graph, rig, place, (0.0, 0.0, -1.0))
    by_ray = (cast(graph, rig, place, (0.0, 0.0, 1.0))["Is Hit"], down["Hit Position"].parts()[2], down["Is Hit"])
    is_coarse = width.apply("GREATER_THAN", _COARSE_CELL)
    results = (
        graph.add("GeometryNodeSwitch", {0: is_coarse, 1: mapped, 2: exact}, input_type="FLOAT")
        for mapped, exact in zip(by_map, by_ray, strict=True)
    )
    return graph.finish("float", *results)


def topmost(graph: Graph, rig: Scene, overhead: Wire) -> list[Wire]:
    """In Geometry Nodes: the height of the surface under a place above the level, and whether a splash fits there."""
    return graph.outputs("GeometryNodeGroup", {0: overhead}, node_tree=rig["Cover"])[1:]


def cast(graph: Graph, rig: Scene, start: Wire, direction: Any) -> dict[str, Wire]:
    """In Geometry Nodes: a ray against the level, in metres."""
    level = graph.named("GeometryNodeObjectInfo", {"Object": rig["Shelter"]})["Geometry"]
    inputs = {0: level, "Source Position": start, "Ray Direction": direction, "Ray Length": 2 * FARTHEST}
    return graph.named("GeometryNodeRaycast", inputs)


def clearance(graph: Graph, rig: Scene, lean: Any = (0.0, 0.0, 0.0)) -> list[Wire]:
    """In a shader: the metres above the level's topmost surface, `lean` cells to one side, and the size of a cell."""
    return graph.outputs("ShaderNodeGroup", {"Lean": lean}, node_tree=rig["Clearance"])


def gives_shelter(source: Object) -> bool:
    """Rain is stopped by what stops sunlight, so a sky dome is let through by switching off its shadow."""
    return not (
        is_ours(source)
        or source.hide_render
        or not source.visible_shadow
        or source.display_type == "WIRE"
        or COLLISION.get(source) == "TRIGGER"
    )


def read_shelter(rig: Scene, scene: Scene, view_layer: ViewLayer) -> list[tuple[Array, Array, list[Material | None]]]:
    """Returns each visible piece's triangles in metres, with their material slots, for the wet film."""
    rules, depsgraph, scale = Rules(scene, view_layer), view_layer.depsgraph, rig["scale"]
    # A roof that is hidden with the eye icon, to work under it, still renders and still shelters.
    hidden = {
        each for each in rules.enabled
        if not (each.visible_get(view_layer=view_layer) or each.hide_viewport or naming_of(each.name).is_proxy)
    }  # fmt: skip
    with revealed(scene, view_layer, rules, hidden) as unlisted:
        pieces = sorted(_pieces(depsgraph, unlisted), key=lambda piece: -piece[0])
    placed, shown, total = [], [], 0
    for _, matrix, (points, corners, slots), materials, owner in pieces:
        if total + len(corners) <= MOST_TRIANGLES:
            total += len(corners)
            triangles = ((points @ matrix[:3, :3].T + matrix[:3, 3]) * scale).astype(np.float32)[corners]
            if abs(triangles).max() < FARTHEST:
                placed.append(
                    (triangles[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else triangles, slots, materials)
                )
                shown += [] if owner in hidden else placed[-1:]
    everything = np.concatenate([piece[0] for piece in placed]) if placed else np.empty((0, 3, 3), np.float32)
    digest = f"{len(everything)} {crc32(everything.tobytes())}"
    if rig.get("digest") != digest:  # Many edits leave the shape as it was.
        fill_mesh(rig["Shelter"].data, everything)
        rig["top"] = float(everything[:, :, 2].max()) if placed else 0.0
        _map_heights(rig, everything if placed else np.zeros((1, 3, 3)), depsgraph)
        rig["digest"] = digest
    return shown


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


def _placements(depsgraph: Depsgraph, unlisted: list[Object]) -> Iterator[tuple[Any, Object, Any]]:
    """Each evaluated object, with the object that puts it into the scene, and its matrix."""
    for instance in depsgraph.object_instances:
        if instance.show_self:
            owner = instance.parent if instance.is_instance else instance.object
            yield instance.object, owner.original, instance.matrix_world
    for each in sorted(unlisted, key=lambda each: each.name):
        evaluated = each.evaluated_get(depsgraph)
        yield evaluated, each, evaluated.matrix_world


def _pieces(
    depsgraph: Depsgraph, unlisted: list[Object]
) -> Iterator[tuple[float, Array, tuple[Array, Array, Array], list[Material | None], Object]]:
    shapes: dict[int, Any] = {}
    for evaluated, owner, placement in _placements(depsgraph, unlisted):
        if evaluated.type != "MESH" or is_ours(owner) or owner.hide_render:
            continue
        materials = [slot.material and slot.material.original for slot in evaluated.material_slots]
        if not gives_shelter(evaluated.original) or (materials and all(map(_is_only_a_volume, materials))):
            continue
        key = evaluated.data.as_pointer()
        if key not in shapes:
            mesh = read_parts(evaluated)[0][1]
            slots = np.zeros(len(mesh), np.int32)
            if len(materials) > 1 and len(evaluated.data.loop_triangles) == len(mesh):
                evaluated.data.loop_triangles.foreach_get("material_index", slots)
            shapes[key] = (mesh.points, mesh.corners, slots), np.ptp(mesh.points, axis=0) if len(mesh) else None
        shape, extent = shapes[key]
        matrix = np.array(placement)
        if extent is not None and np.isfinite(matrix).all():
            yield float(np.linalg.norm(matrix[:3, :3] * extent)), matrix, shape, materials, owner


def _is_only_a_volume(material: Any) -> bool:
    output = material and material.node_tree and material.node_tree.get_output_node("ALL")
    return bool(output and output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked)


def _map_heights(rig: Scene, triangles: Array, depsgraph: Depsgraph) -> None:
    heights = triangles[:, :, 2]
    bottom, top = float(heights.min()) - _DEPTH, float(heights.max()) + 1
    raised = triangles[heights.max(axis=1) > heights.min() + _LIFT]
    flat = (raised if len(raised) else triangles)[:, :, :2]
    low, high = np.array([flat[..., 0].min(), flat[..., 1].min()]), np.array([flat[..., 0].max(), flat[..., 1].max()])
    cell = max(_SMALLEST_CELL, float((high - low).max()) / (_MOST_CELLS - 4))
    corner = (float(low[0]) - 2 * cell, float(low[1]) - 2 * cell, bottom)
    width, depth = (ceil(float(side) / cell) + 4 for side in high - low)

    pixels = np.ones((depth, width, 4), np.float32)
    pixels[..., 0] = _cast_down(rig, depsgraph, corner, cell, (width, depth), top).reshape(depth, width)
    # Green is the highest of a cell and its neighbours, which errs towards shelter at a roof's edge.
    padded = np.pad(pixels[..., 0], 1, mode="edge")
    pixels[..., 1] = np.max([padded[y : y + depth, x : x + width] for y in range(3) for x in range(3)], axis=0)
    image = rig["Heights"]
    image.scale(width, depth)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()  # Or saving would lose it.
    image.update_tag()
    for tree in (rig["Clearance"], rig["Cover"]):
        for name, values in (("Cell", (cell, cell, 0)), ("Low", corner), ("Size", (width * cell, depth * cell, 1))):
            for socket, value in zip(tree.nodes[name].inputs, values, strict=True):
                socket.default_value = value


def _cast_down(
    rig: Scene, depsgraph: Depsgraph, corner: tuple[float, ...], cell: float, counts: tuple[int, int], top: float
) -> Array:
    """Heights above the corner, row by row. Geometry Nodes casts a million rays many times faster than Python."""
    graph = Graph.group("Probe", "GeometryNodeTree", {})
    index = graph.add("GeometryNodeInputIndex")
    row = ((index + 0.5) / counts[0]).apply("FLOOR")
    start = graph.vector(index - row * counts[0] + 0.5, row + 0.5, 0.0) * cell + (corner[0], corner[1], top)
    hit = cast(graph, rig, start, (0.0, 0.0, -1.0))
    points = graph.add("GeometryNodeMeshLine", {"Count": counts[0] * counts[1]})
    place = (hit["Hit Position"] - corner) * hit["Is Hit"]
    tree = graph.finish("geometry", graph.add("GeometryNodeSetPosition", {0: points, "Position": place}))
    probe = new_mesh_object("Probe")
    try:
        probe.modifiers.new("Probe", "NODES").node_group = tree
        rig.collection.objects.link(probe)
        depsgraph.update()
        found = np.empty(counts[0] * counts[1] * 3, np.float32)
        probe.evaluated_get(depsgraph).data.attributes["position"].data.foreach_get("vector", found)
        return found[2::3]
    finally:
        bpy.data.batch_remove([probe, probe.data, tree])
