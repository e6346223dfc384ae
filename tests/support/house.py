"""A generated house of two storeys in one mesh: a hall with a hole, stairs to a gallery, and a sealed vault."""

from dataclasses import replace

import bpy
import numpy as np

from footfall.addon.audit.input import AuditInput, Goal
from footfall.addon.blender.scene_settings import write_settings
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.settings import Settings
from support.scenes import add_mesh
from support.shapes import block

PLAYER = Settings(use_jump=False, use_crouch=False)
SPAWN, GALLERY, HOLE = (1.0, 1.0, 0.0), 2.88, (2.0, 4.0, 0.0)
GOALS = {"Chest": (8.5, 1.0, 0.0), "Bell": (1.0, 9.0, GALLERY), "Vault": (1.5, 8.8, 0.0)}


def house(steps=12):
    """With 8 steps, they are too high."""
    floor = [((0, 0), (10, 3.3)), ((0, 4.7), (10, 10)), ((0, 3.3), (1.3, 4.7)), ((2.7, 3.3), (10, 4.7))]
    walls = [((-0.2, 0), (0, 10)), ((10, 0), (10.2, 10)), ((-0.2, -0.2), (10.2, 0)), ((-0.2, 10), (10.2, 10.2))]
    inner = [((5, 0), (5.2, 2.5)), ((0, 7.4), (3, 7.6)), ((3, 7.4), (3.2, 10))]
    tops = np.linspace(0, GALLERY, steps + 1)[1:]
    return np.concatenate([
        *(block((*low, -0.3), (*high, 0)) for low, high in floor),
        *(block((*low, -0.3), (*high, 1.1 if low[1] < 0 else 4.2)) for low, high in walls),
        *(block((*low, 0), (*high, GALLERY - 0.2)) for low, high in inner),
        block((0, 7, GALLERY - 0.2), (10, 10, GALLERY)),
        *(block((8, 3 + 4 * n / steps, 0), (10, 3 + 4 * (n + 1) / steps, top)) for n, top in enumerate(tops)),
    ])  # fmt: skip


def house_input(steps=12, **changes):
    world = World([Body("House", Mesh.of_triangles(house(steps)))])
    return replace(AuditInput(world, PLAYER, SPAWN, [Goal(*each) for each in GOALS.items()]), **changes)


def build_house(steps=12, spawns=(("Red", SPAWN),)):
    scene = bpy.context.scene
    add_mesh("House", house(steps))
    for mark, markers in (("footfall_spawn", spawns), ("footfall_goal", GOALS.items())):
        for name, position in markers:
            scene.collection.objects.link(marker := bpy.data.objects.new(name, None))
            marker.location, marker.empty_display_size = position, 0.2
            setattr(marker, mark, True)
    scene.footfall.spawn_marker = scene.objects[spawns[0][0]]
    write_settings(scene, PLAYER)
