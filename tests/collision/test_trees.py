"""The trees must propose every triangle that the exact tests would choose, and the walk must ask them."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from math import inf

import numpy as np
import pytest
from mathutils.bvhtree import BVHTree

from footfall.addon.collision import Capsule, Cylinder, Triangle, World, batch_mode, tile, tree
from footfall.addon.collision import capsule as capsule_module
from footfall.addon.collision.sorted_boxes import SortedBoxes
from footfall.addon.motion import Command, Route, RouteStep, play
from footfall.addon.settings import Settings
from support.shapes import block, grid, slab
from support.walking import Run, on_layers, world_of


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def soup(rng):
    return rng.uniform(-4, 4, (150, 1, 3)) + rng.normal(0, 1, (150, 3, 3)) * 10 ** rng.uniform(-4, 0.5, (150, 1, 1))


def slivers(rng):
    """From 10 cm to 500 m long, and from nothing to 5 cm wide."""
    along = unit(rng.normal(size=(150, 1, 3))) * 10 ** rng.uniform(-1, 2.7, (150, 1, 1))
    triangles = rng.uniform(-4, 4, (150, 1, 3)) + along * rng.uniform(-0.5, 0.5, (150, 3, 1))
    triangles[:, 2] += unit(rng.normal(size=(150, 3))) * rng.choice([0, 1e-5, 0.001, 0.01, 0.05], (150, 1))
    triangles[::15] = triangles[::15, :1]
    return triangles


def giants(rng):
    corners = rng.normal(size=(20, 3, 3)) * 10 ** rng.uniform(2, 6, (20, 1, 1))
    return corners - corners.mean(axis=1, keepdims=True) + rng.uniform(-4, 4, (20, 1, 3))


def every_triangle(bodies):
    return [Triangle(corners, body) for body in bodies for corners in body.triangles().reshape(-1, 9).tolist()]


def first_hit(triangles, origin, direction, length, mask):
    hits = [hit for each in triangles if each.body.layers & mask and (hit := each.ray(origin, direction, length))]
    return min(((hit.distance, hit.triangle.order) for hit in hits), default=None)


def assert_ray_matches(world, triangles, origin, direction, length=inf, mask=3):
    hit, expected = world.ray(origin, direction, length, mask), first_hit(triangles, origin, direction, length, mask)
    assert (hit and (hit.distance, hit.triangle.order)) == expected
    return hit is not None


@pytest.fixture(params=product((soup, slivers, giants), ("fixed", "far", "moving")), ids=lambda p: p[0].__name__ + p[1])
def case(request):
    """A world, all its triangles, and points on them: at corners, on edges and on faces."""
    (make, placing), rng = request.param, np.random.default_rng(7)
    corners = make(rng)
    shares = rng.random((300, 3)) * (rng.random((300, 3)) < 0.7) + (1e-30, 0, 0)
    if make is giants:
        shares = 1 + shares * 1e-6
    chosen = corners[rng.integers(len(corners), size=300)]
    offset = 50_000 if placing == "far" else -21  # Tiles meet near the second.
    points = np.einsum("nc,nca->na", shares / shares.sum(axis=1, keepdims=True), chosen) + offset
    world = world_of(on_layers(1, corners[::2] + offset, "Even"), on_layers(2, corners[1::2] + offset, "Odd"))
    triangles = every_triangle(world.bodies)
    if placing == "moving":
        bodies, world = world.bodies, World(world.bodies[:1])
        world.pose(bodies[1:])
    return world, triangles, points, rng


@pytest.mark.parametrize("is_sorted", [False, True])
def test_every_triangle_within_reach_is_proposed(case, is_sorted, monkeypatch):
    world, triangles, points, rng = case
    if is_sorted:
        monkeypatch.setattr(tile, "Tree", lambda corners, _: SortedBoxes(corners.reshape(9, -1).T))
    for point in points:
        reach, height = rng.choice([0.001, 0.02, 0.3, 2.0]).item(), rng.choice([0.0, 1.15]).item()
        x, y, z = (point + unit(rng.normal(size=3)) * reach * 0.999).tolist()
        low = z - height * rng.random()
        expected = {each.order for each in triangles if each.separation(x, y, low, low + height)[0] <= reach}
        found = [each.order for each in world.near(x, y, low, low + height, reach)]
        assert expected and expected <= set(found) and found == sorted(set(found))


def test_a_busy_tile_is_sorted_only_for_batch_work_and_the_walk_is_the_same(monkeypatch):
    made = []
    monkeypatch.setattr(tile, "SortedBoxes", lambda corners: made.append(corners) or SortedBoxes(corners))
    rough = grid(lambda x, y: 0.02 * np.sin(9 * x) * np.cos(7 * y), half=1.5, cell=0.06)

    def walk():
        route = Route((0.0, 0.0, 0.1), [RouteStep(12, Command(37.0 * leg, (0, 1))) for leg in range(20)])
        return [state.position for state in play(route, world_of(rough), Settings())]

    usual = walk()
    assert not made
    with batch_mode.switched_on():
        assert walk() == usual
    assert made


def test_a_probe_in_batch_work_hits_what_the_tree_would(case, monkeypatch):
    world, _, points, rng = case
    capsule, ray, cast = Capsule(world, 0.3), world.ray, []
    monkeypatch.setattr(capsule_module, "_MOST_SCANNED", inf)
    monkeypatch.setattr(world, "ray", lambda *arguments: cast.append(arguments) or ray(*arguments))
    for point in points:
        capsule.expect(tuple((point + rng.normal(0, 0.1, 3) - (0, 0, 0.9)).tolist()), 1.8, 0.2)
        direction, distance = unit(rng.normal(size=3)), rng.choice([0, 0.01, 0.2, 1])
        origin, length = tuple((point - direction * distance).tolist()), float(distance + rng.choice([0, 0.1, 2]))
        probe = origin, tuple(direction.tolist()), length, int(rng.integers(1, 4))
        with batch_mode.switched_on():
            hit = capsule.probe(*probe)
        expected = ray(*probe)
        assert (hit and (hit[:3], hit.triangle.order)) == (expected and (expected[:3], expected.triangle.order))
    assert len(cast) == len(points) if world.moving else 0 < len(cast) < 0.8 * len(points)


def test_a_ray_hits_what_testing_every_triangle_would(case):
    world, triangles, points, rng = case
    hits = 0
    for point in points:
        direction, distance = unit(rng.normal(size=3)), rng.choice([0, 0.01, 1, 12])
        origin, length = tuple((point - direction * distance).tolist()), float(distance + rng.choice([0, 1e-6, 5]))
        hits += assert_ray_matches(world, triangles, origin, tuple(direction.tolist()), length, int(rng.integers(1, 4)))
    assert hits > 50


@pytest.mark.parametrize("offset", [0, 10_000])
def test_rays_along_faces_and_through_shared_edges_and_doubled_faces(offset):
    floor, crate = grid(lambda x, y: 0.0, half=2, cell=1) + offset, block((0, 0, 0), (1, 1, 1)) + offset
    film = floor + np.array((0, 0, 1e-7))  # Float32 cannot tell it from the floor.
    world = world_of(on_layers(1, floor, "A"), on_layers(1, floor, "B"), on_layers(2, film, "C"), crate)
    triangles, hits = every_triangle(world.bodies), 0
    for origin in product((-2.0, 0.0, 0.5, 1.0), (-1.0, 0.0, 1.0), (0.0, 0.01, 1.0)):
        for direction in [(0, 0, -1), (0, 0, 1), (1, 0, 0), (0, -1, 0), (1, 1, -1), (1, 0, -0.01), (1, 1, 0)]:
            start, way = tuple(each + offset for each in origin), tuple(unit(np.array(direction)).tolist())
            hits += sum(assert_ray_matches(world, triangles, start, way, mask=mask) for mask in (1, 2, 3))
    assert hits > 300


def test_a_ray_with_no_direction_or_from_afar():
    world = world_of(slab())
    assert world.ray((0, 0, 0), (0, 0, 0)) is None
    assert world.ray((0, 0, 1e8), (0, 0, -1)).distance == 1e8
    assert world.ray((0, 0, 1), (0, 0, -100), 0.02).distance == 0.01
    assert World([]).ray((0, 0, 0), (0, 0, -1)) is None


@pytest.mark.parametrize("size", [0.01, 1.5, 30, 1e5])  # Wholly inside, and crossing with no corner inside.
def test_a_cylinder_overlaps_a_triangle_of_any_size_on_its_own_layers(size):
    body = on_layers(2, np.array([[(-1, -1, 0), (1, -1, 0), (0, 1, 0)]]) * size, "Sheet")
    world, moving = world_of(body), World([])
    moving.pose([replace(world.bodies[0])])
    for each in (world, moving):
        assert [Cylinder(each, 2, 1, mask=2).overlaps((0, 0, z)) for z in (-1.001, -0.5, 0.001)] == [False, True, False]
        assert not Cylinder(each, 2, 1, mask=1).overlaps((0, 0, -0.5))


def test_a_tile_within_a_bodys_box_may_hold_no_triangle():
    world = world_of(block((-200, -200, -200), (200, 200, 200)))
    assert not Cylinder(world, 2, 1).overlaps((0, 0, 0)) and not world.near(0, 0, 0, 1, 1)
    assert world.ray((0, 0, 0), (1, 0, 0)).distance == 200


class Watched:
    """A real tree that counts its calls, and can be made to find nothing."""

    def __init__(self, real, calls, blind):
        self.real, self._calls, self._blind = real, calls, blind

    def __getattr__(self, name):
        def call(*arguments):
            self._calls[name] += 1
            if name == self._blind:
                return (None,) * 4 if name == "ray_cast" else []
            return getattr(self.real, name)(*(getattr(each, "real", each) for each in arguments))

        return call


def watch(monkeypatch, blind=None):
    calls = Counter()

    class Maker:
        @staticmethod
        def FromPolygons(*arguments, **options):
            return Watched(BVHTree.FromPolygons(*arguments, **options), calls, blind)

    monkeypatch.setattr(tree, "_bvh_tree", lambda: Maker)
    return calls


def test_a_walk_searches_trees_but_not_on_every_tick(monkeypatch):
    calls = watch(monkeypatch)
    run = Run([slab(), block((-2, 1, 0), (2, 9, 0.25))], [(1.0, Command(0, (0, 1)))])
    assert run.feet[-1][2] == pytest.approx(0.25, abs=0.002)
    assert calls["ray_cast"] > 0 and 0 < calls["find_nearest_range"] < 90


def test_without_find_nearest_range_the_floor_is_not_found(monkeypatch):
    watch(monkeypatch, "find_nearest_range")
    assert Capsule(world_of(slab()), 0.3).sweep((0, 0, 1), 1.75, (0, 0, -2))[2] is None


def test_without_ray_cast_no_ray_hits(monkeypatch):
    watch(monkeypatch, "ray_cast")
    capsule = Capsule(world_of(slab()), 0.3)
    assert capsule.contacts((0, 0, 0), 1.75, 0.01)
    assert not capsule.probe((0, 0, 0.1), (0, 0, -1), 0.2, 1) and not capsule.ray((0, 0, 1), (0, 0, -1), inf)


def test_without_overlap_a_hull_fits_through_the_floor(monkeypatch):
    assert Cylinder(world_of(slab()), 2, 1).overlaps((0, 0, -0.5))
    watch(monkeypatch, "overlap")
    assert not Cylinder(world_of(slab()), 2, 1).overlaps((0, 0, -0.5))


SCRIPT = """
import sys
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.motion import Command, Player, RouteStep
from footfall.addon.settings import Settings
world = World([Body("Floor", Mesh.of_triangles([(-9, -9, 0), (9, -9, 0), (0, 9, 0)]))])
print("bpy" in sys.modules)
player = Player(world, Settings(), (0, 0, 0.5))
print([player.tick(RouteStep(1, Command(move=(0, 1)))) for _ in range(60)][-1].grounded)
import ctypes
ctypes.pythonapi.Py_IncRef(ctypes.py_object(world))  # It outlives the interpreter, as a registered add-on's level does.
"""


def test_a_script_that_never_imports_bpy_walks_and_exits_cleanly():
    variables = {name: value for name, value in os.environ.items() if name != "OCIO"}  # Set by this process's bpy.
    command = [sys.executable, "-P", "-c", SCRIPT]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=variables)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["False", "True"], "")
