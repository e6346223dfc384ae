"""A small yard for weather tests, and ways to look at it."""

from math import radians

import bpy
import numpy as np

from footfall.addon.blender.runtime import runtime
from footfall.addon.blender.weather import ticking
from footfall.addon.blender.weather.nodes import Graph
from footfall.addon.blender.weather.preview import PreviewState
from footfall.addon.blender.weather.settings import LAYERS
from support.scenes import add_box, add_object, fingerprint

ROOF = ((-3, 2, 3), (3, 8, 3.2))


def material(name, kind="ShaderNodeBsdfPrincipled", colour=(0.6, 0.6, 0.6, 1)):
    made = bpy.data.materials.new(name)
    graph = Graph.emptied(made)
    graph.node("ShaderNodeOutputMaterial", {0: graph.add(kind, {0: colour})})
    return made


def build_yard(scene, reach=40, unit=1.0):
    """Ground, a roof with no walls, and a camera that looks north under it. `unit` is in metres."""
    scene.unit_settings.scale_length = unit
    ground = add_box("Ground", np.divide((-reach, -reach, -1), unit), np.divide((reach, reach, 0), unit))
    ground.data.materials.append(material("Paving"))
    add_box("Roof", *np.divide(ROOF, unit))
    camera = scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"))
    camera.location, camera.rotation_euler = (0, 0, 1.7 / unit), (radians(90), 0, 0)
    camera.data.clip_end = 1000 / unit
    bpy.context.view_layer.update()
    own = scene.footfall.weather
    own.auto_schedule, own.time_scale, own.time_of_day = False, 1, 12
    return own


def scatter_grass(count, reach):
    """Blades of four triangles, instanced by Geometry Nodes on the points of a mesh. Returns that mesh's object."""
    blade = add_object("Blade", bpy.data.meshes.new("Blade"), bpy.data.collections.new("Plants"))
    tip = [(0, 0, 0), (0.04, 0, 0), (0, 0.04, 0), (0, 0, 0.3)]
    blade.data.from_pydata(tip, [], [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
    lawn = add_object("Lawn", bpy.data.meshes.new("Lawn"))
    lawn.data.from_pydata(np.random.default_rng(1).uniform(-reach, reach, (count, 3)) * (1, 1, 0), [], [])
    graph = Graph(bpy.data.node_groups.new("Scatter", "GeometryNodeTree"))
    graph.tree.interface.new_socket("Points", in_out="INPUT", socket_type="NodeSocketGeometry")
    plant = graph.named("GeometryNodeObjectInfo", {"Object": blade, "As Instance": True})["Geometry"]
    blades = graph.add("GeometryNodeInstanceOnPoints", {0: graph.add("NodeGroupInput"), "Instance": plant})
    lawn.modifiers.new("Scatter", "NODES").node_group = graph.finish("geometry", blades)
    return lawn


def start(scene, state, seconds=1.0):
    scene.footfall.weather.start = state
    current = ticking.start(scene)
    current.seek(scene, seconds)
    return current


def running():
    return runtime[PreviewState].current


def only_layers(own, *names):
    for name in LAYERS:
        setattr(own, name, name in names)


def vertices(scene, role):
    """Of one part of the preview, evaluated, in the scene's units."""
    part = scene.background_set[role].evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = np.empty(len(part.data.vertices) * 3, np.float32)
    part.data.vertices.foreach_get("co", points)
    matrix = np.array(part.matrix_world)
    return points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]


def render(scene, folder, size=(48, 32), samples=8):
    """Linear colours from Cycles, with the top row first."""
    scene.render.engine, scene.render.image_settings.file_format = "CYCLES", "OPEN_EXR"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.use_adaptive_sampling = samples, False, False
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.filepath = str(folder / "render.exr")
    bpy.ops.render.render(write_still=True)
    image = bpy.data.images.load(scene.render.filepath)
    pixels = np.array(image.pixels[:]).reshape(size[1], size[0], 4)[::-1, :, :3]
    bpy.data.images.remove(image)
    return pixels


def settings(struct, depth=2):
    """Every value that can be set on a struct, and on the structs inside it."""
    found = {}
    for each in struct.bl_rna.properties:
        value = getattr(struct, each.identifier, None)
        if isinstance(value, bpy.types.ID):
            found[each.identifier] = value.name
        elif each.type == "POINTER":
            if value and depth and each.identifier not in ("rna_type", "tool_settings", "preview"):
                found[each.identifier] = settings(value, depth - 1)
        elif each.type != "COLLECTION" and not each.is_readonly:
            found[each.identifier] = repr(value[:] if getattr(each, "is_array", False) else value)
    return found


def everything():
    """The whole file, as far as the preview could disturb it."""
    scene = bpy.context.scene
    object_settings = [(each.name, settings(each, 0)) for each in bpy.data.objects]  # Reading adds Cycles' own key.
    found = fingerprint()
    found["blocks"] = [block for block in found["blocks"] if block[0] not in ("Screen", "WorkSpace", "Library")]
    trees = {each.name: each.node_tree for each in bpy.data.materials if each.node_tree}
    return {
        **found,
        "scene": settings(scene),
        "keys": sorted(set(scene.keys()) - {"footfall", "cycles", "cycles_curves"}),
        "settings": object_settings,
        "nodes": {name: [(node.name, settings(node, 0)) for node in tree.nodes] for name, tree in trees.items()},
        "links": {
            name: [(each.from_node.name, each.to_node.name) for each in tree.links] for name, tree in trees.items()
        },
    }
