"""Seeded yards with one planted fault each, and their twins without it. The fault is met along +Y before the turn."""

import random
from dataclasses import dataclass, field, replace
from math import cos, radians, sin, tan, tau

import bpy
import numpy as np
from mathutils import Vector

from footfall.addon.audit.input import AuditInput, Goal
from footfall.addon.audit.run import Audit
from footfall.addon.blender.markers.goal import GoalMarker
from footfall.addon.blender.markers.marker import Site
from footfall.addon.blender.markers.spawn import add_spawn
from footfall.addon.blender.scene_settings import write_settings
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.motion import play
from footfall.addon.settings import Settings
from support.scenes import add_mesh
from support.shapes import block, quad

WALL = 6.0  # Higher than a jump from anything in a yard.
HALF, NEAR, FAR = 2.0, -2.5, 3.0


def ground(x0, y0, x1, y1, z=0.0):
    return quad((x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z))


def sheet(a, b, low=-4.0, high=WALL):
    return quad((*a, low), (*b, low), (*b, high), (*a, high))


@dataclass
class Yard:
    """Walls on three sides and a near floor. A plan adds what lies from Y = 0 on."""

    seed: int = 0
    settings: Settings = field(default_factory=Settings)
    far: float = FAR
    goal: tuple | None = None
    fault_at: tuple = (0.0, 0.0, 0.0)
    measured: float | None = None

    def __post_init__(self):
        self.random = rng = random.Random(self.seed)
        angle = radians(rng.uniform(0, 360))
        self.matrix = np.eye(4)
        self.matrix[:2, :2] = [[cos(angle), -sin(angle)], [sin(angle), cos(angle)]]
        self.matrix[:3, 3] = [rng.uniform(-50, 50) for _ in range(3)]
        sides = [sheet((x, NEAR), (x, self.far)) for x in (-HALF, HALF)]
        self.parts = {
            "Floor": ground(-HALF, NEAR, HALF, 0),
            "Walls": np.concatenate([*sides, sheet((-HALF, NEAR), (HALF, NEAR))]),
            "End": sheet((-HALF, self.far), (HALF, self.far)),
            "Beyond": ground(-HALF, 0, HALF, self.far),
        }

    def add(self, name, *triangles):
        self.parts[name] = np.concatenate(triangles)

    def at(self, *point):
        return tuple((self.matrix @ (*point, 1))[:3].tolist())

    def body(self, name, triangles):
        return Body(name, Mesh.of_triangles(triangles), self.matrix)

    def audit_input(self, **changes):
        world = World([self.body(*part) for part in self.parts.items()])
        goals = [Goal("exit", self.at(*self.goal))] if self.goal else []
        return replace(AuditInput(world, self.settings, self.at(0.3, -1.6, 0), goals), **changes)

    def audit(self, **changes):
        audit_input = self.audit_input(**changes)
        report = Audit(audit_input).run()
        assert report.is_conclusive or report.warnings
        assert not any("did not replay" in warning for warning in report.warnings)
        for finding in report.findings:
            *earlier, last = replay(finding.route, audit_input)
            assert not any(state.respawned for state in earlier)
            assert (last.fell_from if finding.kind == "fall" else last.position) == finding.position
        return report


def replay(route, audit_input):
    return list(play(route, World(audit_input.world.bodies), Settings(**route.settings), audit_input.volumes))


def floor_around(yard, x0, y0, x1, y1):
    far = yard.far
    parts = (-HALF, 0, x0, far), (x1, 0, HALF, far), (x0, 0, x1, y0), (x0, y1, x1, far)
    yard.add("Beyond", *(ground(*part) for part in parts))


def hole(yard, faulty):
    radius = yard.settings.capsule_radius
    half = radius * (yard.random.uniform(1.15, 2) if faulty else 0.7)
    x, y = yard.random.uniform(-0.8, 0.8), yard.random.uniform(1.2, 1.8)
    floor_around(yard, x - half, y - half, x + half, y + half)
    yard.fault_at = (x, y, 0)


def missing_wall(yard, faulty):
    half, x = yard.settings.capsule_radius + (0.025 if faulty else -0.1), yard.random.uniform(-1, 1)
    yard.add("End", sheet((-HALF, FAR), (x - half, FAR)), sheet((x + half, FAR), (HALF, FAR)))
    yard.fault_at = (x, FAR, 0)


def low_fence(yard, faulty):
    height = yard.settings.jump_height * yard.random.uniform(0.6, 0.95) if faulty else yard.settings.jump_height + 0.6
    thickness = yard.random.choice((0.0, 0.1))
    fence = block((-HALF, FAR, -1), (HALF, FAR + thickness, height))
    yard.add("End", fence if thickness else sheet((-HALF, FAR), (HALF, FAR), high=height))
    yard.fault_at = (0, FAR, 0)


def pit(yard, faulty):
    depth = yard.settings.jump_height + (0.6 if faulty else 0.1)
    corners = [(-0.9, 0.6), (0.9, 0.6), (0.9, 2.4), (-0.9, 2.4)]
    floor_around(yard, *corners[0], *corners[2])
    sides = (sheet(a, b, -depth, 0) for a, b in zip(corners, corners[1:] + corners[:1], strict=True))
    yard.add("Pit", ground(*corners[0], *corners[2], -depth), *sides)
    yard.fault_at = (0, 1.5, -depth)


def _partition(yard, width, height):
    x, thickness = yard.random.uniform(-0.8, 0.8), yard.random.uniform(0.02, 0.4)
    left, right = x - width / 2, x + width / 2
    boxes = ((-HALF, 0), (left, WALL)), ((right, 0), (HALF, WALL)), ((left, height), (right, WALL))
    yard.add("Obstacle", *(block((x0, 0, z0), (x1, thickness, z1)) for (x0, z0), (x1, z1) in boxes))
    yard.goal, yard.fault_at = (1, 2.2, 0), (x, 0, 0)


def doorway(yard, faulty):
    needed = 2 * yard.settings.capsule_radius
    yard.measured = needed * yard.random.uniform(0.78, 0.97) if faulty else needed + 0.05
    _partition(yard, yard.measured, 3.0)


def lintel(yard, faulty):
    needed = yard.settings.crouched_height if yard.settings.use_crouch else yard.settings.standing_height
    yard.measured = needed * yard.random.uniform(0.78, 0.97) if faulty else yard.settings.standing_height + 0.03
    _partition(yard, 1.4, yard.measured)


def step(yard, faulty):
    yard.settings = replace(yard.settings, use_jump=False)
    yard.measured = yard.settings.step_limit * (yard.random.uniform(1.06, 1.22) if faulty else 1)
    yard.add("Obstacle", block((-HALF, 0, -1), (HALF, FAR, yard.measured)))
    yard.goal = (1, 2.2, yard.measured)


def slope(yard, faulty):
    yard.settings = replace(yard.settings, use_jump=False)
    yard.measured = yard.settings.max_ground_angle * (yard.random.uniform(1.04, 1.2) if faulty else 0.97)
    run = 1.2 / tan(radians(yard.measured))
    yard.add("Obstacle", quad((-HALF, 0, 0), (HALF, 0, 0), (HALF, run, 1.2), (-HALF, run, 1.2)))
    yard.add("Beyond", ground(-HALF, run, HALF, FAR, 1.2))
    yard.goal = (1, 2.4, 1.2)


def flipped(yard, faulty):
    yard.add("Beyond", yard.parts["Beyond"][:, :: -1 if faulty else 1])


def cluttered(seed):
    """Crates, shelves and a ramp at random, before an end wall that some of them let the player over."""
    yard = Yard(seed, far=6.0)
    uniform = yard.random.uniform
    yard.add("End", sheet((-HALF, 6), (HALF, 6), high=uniform(2.5, 6)))
    for number in range(6):
        x, y, top = uniform(-HALF, 1), uniform(0, 5), uniform(0.2, 3.2)
        bottom = yard.random.choice((0, top - 0.1))
        yard.add(f"Crate {number}", block((x, y, bottom), (x + uniform(0.3, 1), y + uniform(0.3, 1), top)))
    x, y, top = uniform(-HALF, 1), uniform(0, 3), uniform(0.5, 2.5)
    yard.add("Ramp", quad((x, y, 0), (x + 1, y, 0), (x + 1, y + 2, top), (x, y + 2, top)))
    return yard


def planted(plan, seed, faulty=True, **settings):
    yard = Yard(seed, Settings(**settings))
    plan(yard, faulty)
    return yard


def build_scene(yard):
    """The yard as Blender objects, with a spawn marker and its goal."""
    scene = bpy.context.scene
    for name, triangles in yard.parts.items():
        add_mesh(name, yard.body(name, triangles).triangles())
    add_spawn(Site(scene, scene.collection, Vector(yard.audit_input().spawn)))
    if yard.goal:
        GoalMarker().create(Site(scene, scene.collection, Vector(yard.at(*yard.goal))), *GoalMarker.entries)
    write_settings(scene, yard.settings)


def window(seed, sill, width, height, thickness, **settings):
    """An opening in the end wall, with nothing beyond it."""
    yard = Yard(seed, Settings(**settings))
    x = yard.random.uniform(-1, 1)
    left, right = x - width / 2, x + width / 2
    panels = (
        (-HALF, left, -4, WALL),
        (right, HALF, -4, WALL),
        (left, right, -4, sill),
        (left, right, sill + height, WALL),
    )
    yard.add("End", *(
        block((x0, FAR, z0), (x1, FAR + thickness, z1)) if thickness else sheet((x0, FAR), (x1, FAR), z0, z1)
        for x0, x1, z0, z1 in panels
    ))  # fmt: skip
    yard.fault_at = (x, FAR, sill)
    return yard


def snug_hole(seed, spare, sides=4, **settings):
    """A regular polygon that is `spare` wider than the capsule, turned against the walls and the grid."""
    yard = Yard(seed, Settings(**settings))
    x, y, turn = yard.random.uniform(-0.7, 0.7), yard.random.uniform(1.3, 1.7), yard.random.uniform(0, tau)
    corner = (yard.settings.capsule_radius + spare / 2) / cos(tau / sides / 2)
    spokes = [(cos(turn + tau * side / sides), sin(turn + tau * side / sides)) for side in range(sides + 1)]
    rim, outer = ([(x + size * dx, y + size * dy, 0) for dx, dy in spokes] for size in (corner, 14))
    del yard.parts["Floor"]
    yard.add("Beyond", *(quad(rim[side], outer[side], outer[side + 1], rim[side + 1]) for side in range(sides)))
    yard.fault_at = (x, y, 0)
    return yard
