"""Builds the test gym as ordinary objects in a collection of its own."""

from math import radians
from textwrap import wrap
from typing import cast

import bpy
from bpy.types import Collection, Material, NodeSocketColor, NodeSocketFloat, Object, Scene, TextCurve
from mathutils import Vector

from ..gym import Gym
from ..gym.shapes import Solid, box
from .accessors import properties_of
from .level.collision_marks import COLLISION, LAYERS
from .markers.marker import Site
from .markers.spawn import add_spawn
from .units import metres_per_unit

Rgb = tuple[float, float, float]

CAPTION_COLOUR = "footfall_caption_colour"  # On the text of a sign that gets a caption from afar.
_PASS: Rgb = (0.13, 0.55, 0.3)
_FAIL: Rgb = (0.8, 0.16, 0.1)
_VOLUMES: dict[str, tuple[Rgb, float]] = {"WATER": ((0.05, 0.45, 0.85), 0.7), "LADDER": ((0.75, 0.6, 0.25), 1.0)}


def build_gym(scene: Scene, gym: Gym, location: Vector) -> Collection:
    unit = 1 / metres_per_unit(scene)
    collection, labels = add_collections(scene, "Footfall Gym")

    def place(each: Object, into: Collection, x: float, y: float, z: float = 0.0) -> None:
        each.location = location + Vector((x, y, z)) * unit
        into.objects.link(each)

    place(
        solid_object("Gym Floor", gym.floor, unit, flat_material("Footfall Floor", (0.3, 0.31, 0.33))), collection, 0, 0
    )
    place(
        solid_object("Gym Wall", gym.walls, unit, flat_material("Footfall Wall", (0.55, 0.58, 0.65))), collection, 0, 0
    )
    for station in gym.stations:
        material = flat_material("Footfall Pass", _PASS) if station.passable else flat_material("Footfall Fail", _FAIL)
        place(solid_object(station.name, station.solid, unit, material), collection, station.x, station.y)
        if station.volume:
            mode, shape = station.volume
            material = flat_material(f"Footfall {mode.title()}", *_VOLUMES[mode])
            COLLISION.set(volume := solid_object(f"Gym {mode.title()}", shape, unit, material), mode)
            place(volume, collection, station.x, station.y)
        size = gym.lane_width * 0.16
        title = "\n".join([*wrap(station.name.replace(" m", "\xa0m"), 16), "passes" if station.passable else "blocks"])
        label = add_sign(labels, station.name, title.replace("\xa0", " "), size * unit)
        label.location = location + Vector((station.x, -gym.lane_width * 0.55, size * 0.8)) * unit
        label.rotation_euler.x = radians(20)
        cast(TextCurve, label.data)[CAPTION_COLOUR] = (0.5, 1.0, 0.6) if station.passable else (1.0, 0.6, 0.55)
    add_spawn(Site(scene, collection, location + Vector(gym.spawn) * unit), "Gym Spawn")
    return collection


def add_collections(scene: Scene, name: str) -> tuple[Collection, Collection]:
    """One for a generated level, and one in it for its labels."""
    collection, labels = bpy.data.collections.new(name), bpy.data.collections.new(f"{name} Labels")
    scene.collection.children.link(collection)
    collection.children.link(labels)
    COLLISION.set(labels, "NONE")
    # On the layers that the player collides with and steps on, whichever those are.
    own = properties_of(scene)
    LAYERS.set(collection, (own.collision_mask & ~own.exclusion_mask) if own.collision_mask != 1 else 0)
    return collection, labels


def flat_material(name: str, colour: Rgb, alpha: float = 1.0) -> Material:
    """The same colour in Solid shading and in a render."""
    material: Material | None = bpy.data.materials.get(name)
    if material is None:
        material = bpy.data.materials.new(name)
        material.diffuse_color = (*colour, alpha)  # type: ignore[assignment]
        material.roughness = 0.8
        for node in material.node_tree.nodes if material.node_tree else ():
            if node.type == "BSDF_PRINCIPLED":
                cast(NodeSocketColor, node.inputs["Base Color"]).default_value = material.diffuse_color
                cast(NodeSocketFloat, node.inputs["Roughness"]).default_value = 0.8
                cast(NodeSocketFloat, node.inputs["Alpha"]).default_value = alpha
    return material


def solid_object(name: str, solid: Solid, unit: float, material: Material | None) -> Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x * unit, y * unit, z * unit) for x, y, z in solid.points], [], solid.faces)
    if material:
        mesh.materials.append(material)
    return bpy.data.objects.new(name, mesh)


def add_sign(labels: Collection, name: str, body: str, size: float) -> Object:
    """Dark letters on a pale board that lies flat. Solid shading's outlines would eat pale letters from afar."""
    text = cast(TextCurve, bpy.data.curves.new(f"Label {name}", "FONT"))
    text.body, text.align_x, text.align_y, text.size, text.resolution_u = body, "CENTER", "CENTER", size, 3
    text.offset = 0.008 * size  # Bolder, since thin strokes fall between the pixels.
    text.materials.append(flat_material("Footfall Ink", (0.01, 0.01, 0.012)))
    label, lines = bpy.data.objects.new(text.name, text), body.split("\n")
    x, y = size * (0.23 * max(map(len, lines)) + 0.3), size * (0.5 * len(lines) + 0.1)
    shape = box((-x, x), (-y, y), (-0.2 * size, -0.08 * size))
    board = solid_object(f"Board {name}", shape, 1.0, flat_material("Footfall Board", (0.9, 0.9, 0.86)))
    board.parent, label.visible_shadow = label, False
    for each in (label, board):
        labels.objects.link(each)
    return label
