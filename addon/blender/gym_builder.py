"""Builds the test gym as ordinary objects in a collection of its own."""

from math import radians
from typing import cast

import bpy
from bpy.types import Collection, Material, NodeSocketColor, NodeSocketFloat, Object, Scene, TextCurve
from mathutils import Vector

from ..gym import Gym, Station
from ..gym.shapes import Solid
from .accessors import properties_of
from .level.collision_marks import COLLISION, LAYERS
from .markers.marker import Site
from .markers.spawn import add_spawn
from .units import metres_per_unit

Rgb = tuple[float, float, float]

_PASS: Rgb = (0.13, 0.55, 0.3)
_FAIL: Rgb = (0.8, 0.16, 0.1)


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
        place(_label(station, gym.lane_width * unit), labels, station.x, -gym.lane_width * 0.5, gym.lane_width * 0.01)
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


def sign(name: str, body: str, size: float) -> Object:
    """Bold, raised letters on the floor. From far above, thin ones fall between pixels and low ones sink into it."""
    text = cast(TextCurve, bpy.data.curves.new(f"Label {name}", "FONT"))
    text.body, text.align_x, text.align_y, text.size = body, "CENTER", "CENTER", size
    text.offset, text.space_character, text.resolution_u = size * 0.012, 1.05, 3
    text.materials.append(flat_material("Footfall Label", (1.0, 1.0, 1.0)))
    label = bpy.data.objects.new(text.name, text)
    label.location.z, label.visible_shadow = size * 0.12, False
    return label


def _label(station: Station, lane_width: float) -> Object:
    """A sign that leans back on the floor, low enough not to hide its obstacle."""
    text = cast(TextCurve, bpy.data.curves.new(f"Label {station.name}", "FONT"))
    text.body = f"{station.name}\n{'passes' if station.passable else 'blocks'}"
    text.align_x, text.align_y, text.size = "CENTER", "BOTTOM", lane_width * 0.13
    text.materials.append(flat_material("Footfall Label", (1.0, 1.0, 1.0)))
    label = bpy.data.objects.new(text.name, text)
    label.rotation_euler.x = radians(35)
    return label
