"""Wet surfaces.

A material gains a group and an output for each engine, beside its own output. Engines prefer those, while exporters
follow the original, whose links are never touched. Faces with no material that we may edit get a clear film instead.
"""

from collections.abc import Collection
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ...arrays import Array
from .nodes import Graph, Wire
from .rig import MARK, add_part, is_ours, new_material, new_mesh_object
from .shelter import ShelterMesh, clearance, fill_mesh

SURFACE = "footfall_wet_surface"  # On the scene or its world: wetness, the strength of ripples, and their phase.
_ENGINES = ("EEVEE", "CYCLES")
_FILM_GAP = 0.003  # Metres.
_FILMS = ("Film", "Heavy Film")  # One for each of the shelter's meshes.


def wet_level(rig: Scene, meshes: list[ShelterMesh]) -> None:
    """Safe to repeat, which also follows any change to the user's links."""
    if not rig.get("Wet"):
        rig["Wet"] = _wet_group(rig, rig["scale"])
    materials = {each.session_uid: each for each in bpy.data.materials}
    for role, mesh in zip(_FILMS, meshes, strict=True):
        if not rig.get(role):
            add_part(rig, role, _film(rig, role))
            mesh.filmed = None
        filmed = []
        for uid in sorted({uid for piece in mesh.pieces for uid in piece.materials}):
            material = materials.get(uid)
            if material is None or not (_wet_material(material, rig["Wet"]) or _is_see_through(material)):
                filmed.append(uid)
        if filmed != mesh.filmed:
            fill_mesh(rig[role].data, _lifted(mesh.triangles[np.isin(mesh.materials, filmed)]))
            mesh.filmed = filmed


def dry_level(rig: Scene) -> None:
    if group := rig.get("Wet"):
        dry_materials(keep=[each.get("Wet") for each in bpy.data.scenes if is_ours(each) and each != rig])
        films = filter(None, map(rig.get, _FILMS))
        bpy.data.batch_remove([group, *(block for film in films for block in (film, film.data, *film.data.materials))])


def follow_links(material: Any, rig: Scene) -> None:
    """After the user has edited a wet material."""
    if rig.get("Wet") and material.node_tree and any(MARK in node for node in material.node_tree.nodes):
        _wet_material(material, rig["Wet"])


def dry_materials(keep: Collection[Any]) -> None:
    """Looks at all materials, since the user may have copied a wet one. Those that use a group in `keep` stay wet."""
    for material in bpy.data.materials:
        if material.node_tree and material.is_editable:
            added = [each for each in material.node_tree.nodes if each.get(MARK)]
            if not any(group and getattr(node, "node_tree", None) == group for node in added for group in keep):
                for node in added:
                    material.node_tree.nodes.remove(node)


def _wet_material(material: Any, group: Any) -> bool:
    tree = material.node_tree
    is_switched_off = bpy.app.version < (5, 0) and not material.use_nodes
    if tree is None or is_switched_off or not material.is_editable or material.override_library or is_ours(material):
        return False
    outputs = [each for each in tree.nodes if each.type == "OUTPUT_MATERIAL" and MARK not in each]
    output = next((each for each in outputs if each.is_active_output), outputs[0] if outputs else None)
    if output is None or any(each.target != "ALL" for each in outputs) or not output.inputs[0].is_linked:
        return False
    added = [each for each in tree.nodes if MARK in each] or _add_nodes(tree, output, group)
    coat = next((each for each in added if each.type == "GROUP"), None)
    if coat is None:
        return False
    surface = output.inputs[0].links[0].from_node
    _copy_input(tree, output.inputs[0], coat.inputs["Shader"])
    if surface.type == "BSDF_PRINCIPLED":
        _copy_input(tree, surface.inputs["Alpha"], coat.inputs["Alpha"])
    for twin in (each for each in added if each != coat):
        for own, theirs in zip(twin.inputs[1:], output.inputs[1:], strict=True):
            _copy_input(tree, theirs, own)
    return True


def _add_nodes(tree: Any, output: Any, group: Any) -> list[Any]:
    active = tree.nodes.active
    added = [tree.nodes.new(kind) for kind in ("ShaderNodeGroup", *["ShaderNodeOutputMaterial"] * len(_ENGINES))]
    added[0].node_tree = group
    added[0].inputs["Alpha"].default_value = 1.0
    for twin, engine in zip(added[1:], _ENGINES, strict=True):
        twin.target = engine
        tree.links.new(added[0].outputs[0], twin.inputs[0])
    for index, node in enumerate(added):
        node[MARK], node.label, node.hide, node.select = True, "Footfall Wet (preview)", True, False
        node.location = (output.location.x + 220, output.location.y - 45 * index)
    tree.nodes.active = active
    return added


def _copy_input(tree: Any, theirs: Any, own: Any) -> None:
    """Writes only what differs, because a write comes back as another edit."""
    source, present = (each.links[0].from_socket if each.is_linked else None for each in (theirs, own))
    if source and source != present:
        tree.links.new(source, own)
    elif present and not source:
        tree.links.remove(own.links[0])
    if theirs.type == "VALUE" and own.default_value != theirs.default_value:
        own.default_value = theirs.default_value


def _is_see_through(material: Any) -> bool:
    """A film would show the whole card of a cut-out leaf."""
    for node in material.node_tree.nodes if material.node_tree else ():
        alpha = node.inputs["Alpha"] if node.type == "BSDF_PRINCIPLED" else None
        if node.type == "BSDF_TRANSPARENT" or (alpha and (alpha.is_linked or alpha.default_value < 1)):
            return True
    return False


def _lifted(triangles: Array) -> Array:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20)
    normals[normals[:, 2] < -0.5] *= -1  # A floor may be flipped, and a ceiling is dry in any case.
    return triangles + normals[:, None] * _FILM_GAP


def _film(rig: Scene, role: str) -> Any:
    material = new_material(role)
    material.surface_render_method = "BLENDED"
    graph = Graph.emptied(material)
    inputs = {"Shader": graph.add("ShaderNodeBsdfTransparent"), "Alpha": 1.0}
    graph.node("ShaderNodeOutputMaterial", {0: graph.add("ShaderNodeGroup", inputs, node_tree=rig["Wet"])})
    film = new_mesh_object(role)
    film.data.materials.append(material)
    film.scale = (1 / rig["scale"],) * 3
    return film


def _wet_group(rig: Scene, scale: float) -> Any:
    graph = Graph.group("Wet", "ShaderNodeTree", {"Shader": "shader", "Alpha": "float"})
    wetness, rain, phase = graph.attribute(SURFACE, "VIEW_LAYER").parts()
    surface = graph.named("ShaderNodeNewGeometry")
    at, normal = surface["Position"] * scale, surface["Normal"]
    facing_up = surface["True Normal"].parts()[2]
    # A wall looks at the ground before it, and the ragged lean hides the map's cells.
    ragged = graph.outputs("ShaderNodeTexNoise", {"Vector": at, "Scale": 5.0, "Detail": 1.0})[1] - 0.5
    above, cell = clearance(graph, rig, surface["True Normal"] * 2.2 + ragged * 1.5)
    reached = (above + cell + 0.2).ramp(0.0, 0.15) * facing_up.ramp(-0.4, -0.1) * graph.inputs["Alpha"]
    wet = reached * wetness.apply("SQRT") * (facing_up.ramp(0.0, 0.7) * 0.4 + 0.6)
    shore = 0.76 - wetness * 0.26
    puddle = graph.noise(at, 0.45, 3.0).ramp(shore, shore + 0.05) * facing_up.ramp(0.99, 0.999) * reached
    puddle = puddle * wetness.ramp(0.1, 0.3)
    runoff = _runoff(graph, at, surface["True Normal"]) * reached * wetness.ramp(0.1, 0.6)
    water = puddle.apply("MAXIMUM", runoff)
    rippled = (normal + _ripples(graph, at, phase) * (rain * water)).apply("NORMALIZE")
    darker = graph.mix_shaders(wet * 0.55 + puddle * 0.2, graph.inputs["Shader"], None)
    gloss = graph.add(
        "ShaderNodeBsdfAnisotropic", {"Color": (1, 1, 1, 1), "Roughness": 0.2 - water * 0.18, "Normal": rippled}
    )
    fresnel = _reflectance(rippled, surface) * graph.mix(wet * 0.45, 0.9, water) + runoff * 0.07
    return graph.finish("shader", graph.mix_shaders(fresnel, darker, gloss))


def _runoff(graph: Graph, at: Wire, normal: Wire) -> Wire:
    """Streaks of water down a slope. One pattern runs along each axis, so that a curved road shows no seams."""
    x, y, z = normal.parts()
    along_x, along_y = (graph.noise(at * stretch, 1.0, 2.0) for stretch in ((0.22, 2.6, 0.0), (2.6, 0.22, 0.0)))
    streaks = graph.mix(along_y, along_x, (x * x / (x * x + y * y + 1e-9)).ramp(0.3, 0.7))
    return streaks.ramp(0.42, 0.66) * z.ramp(0.9995, 0.995) * z.ramp(0.5, 0.75)


def _reflectance(normal: Wire, surface: dict[str, Wire]) -> Wire:
    """Schlick's formula. The Fresnel node would make a mirror of every flipped face."""
    cosine = normal.apply("DOT_PRODUCT", surface["Incoming"]).apply("ABSOLUTE").apply("MINIMUM", 1.0)
    return (1 - cosine) ** 4 * 0.95 + 0.04


def _ripples(graph: Graph, at: Wire, phase: Wire) -> Wire:
    """The tilt of the water in rings that spread from one point of each cell."""
    cells = graph.named("ShaderNodeTexVoronoi", {"Vector": at, "Scale": 3.0}, voronoi_dimensions="2D")
    age = (phase + cells["Color"].parts()[0]).apply("FRACT")
    behind = cells["Distance"] - age * 0.5
    wave = (behind * 45).apply("SINE") * behind.apply("ABSOLUTE").ramp(0.12, 0.0) * (1 - age) * 0.3
    return ((at - cells["Position"]) * (1.0, 1.0, 0.0)).apply("NORMALIZE") * wave
