"""Seeded property tests of the queries against a brute-force distance."""

import numpy as np
import pytest

from footfall.addon.collision import SKIN, Body, Capsule, Mesh, Triangle, World
from support.brute import depths, least_distances, segment_to_triangles
from support.shapes import block, grid, slab
from support.walking import on_layers, world_of


def awkward_triangles(rng, count, spread=3.0):
    """Ordinary ones, and upright, level, sliver, line and point ones."""
    triangles = rng.uniform(-spread, spread, (count, 1, 3)) + rng.normal(0, 0.7, (count, 3, 3))
    triangles[0::7, 1, :2] = triangles[0::7, 0, :2]
    triangles[1::7, :, 2] = triangles[1::7, :1, 2]
    triangles[2::7, 2] = triangles[2::7, :2].mean(axis=1) + rng.normal(0, 1e-4, 3)
    triangles[3::14, 2] = triangles[3::14, 0]
    triangles[10::14] = triangles[10::14, :1]
    return triangles


@pytest.mark.parametrize("seed", range(3))
def test_separation_matches_brute_force(seed):
    rng = np.random.default_rng(seed)
    triangles = awkward_triangles(rng, 2000, spread=1.0)
    lengths = rng.choice([0.0, 0.3, 1.15], len(triangles))
    found = [
        max(0.0, Triangle(corners.ravel().tolist(), Body("", None)).separation(0.0, 0.0, 0.0, length)[0])
        for corners, length in zip(triangles, lengths.tolist(), strict=True)
    ]
    expected = segment_to_triangles(np.zeros((len(triangles), 3)), lengths[:, None] * (0, 0, 1), triangles)
    assert found == pytest.approx(expected, abs=2e-6)


@pytest.mark.parametrize("offset", [0.0, 7000.0])
def test_a_sweep_stops_at_the_first_triangle_and_no_sooner(offset):
    rng = np.random.default_rng(4)
    triangles = awkward_triangles(rng, 60, spread=4.0) + offset
    capsule, hits = Capsule(world_of(triangles), 0.3), 0
    for _ in range(150):
        start, move = rng.uniform(-4, 4, 3) + offset, rng.normal(0, 1.5, 3)
        if depths([start], [1.75], 0.31, triangles)[0] > 0 or capsule.contacts(tuple(start), 1.75, 0.01):
            continue
        end, made, contact = capsule.sweep(tuple(start), 1.75, tuple(move))
        path = start + np.linspace(0, made, 25)[:, None] * move
        assert depths(path, np.full(25, 1.75), 0.3, triangles).max() < 1e-6
        if contact:
            hits += 1
            bottom, top = np.add([end], (0, 0, 0.3)), np.add([end], (0, 0, 1.45))
            assert least_distances(bottom, top, triangles, 1.0)[0] == pytest.approx(0.3 + SKIN, abs=1e-5)
        else:
            assert end == pytest.approx(start + move)
    assert hits > 15


@pytest.mark.parametrize("parts", [1, 100])  # Many bodies make many small tiles.
def test_a_ray_finds_the_nearest_triangle(parts):
    rng = np.random.default_rng(5)
    triangles = awkward_triangles(rng, 400, spread=9.0) - 20  # Across the borders of the grid.
    world, hits = world_of(*np.split(triangles, parts)), 0
    a, u, v = triangles[:, 0], triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    solid = np.linalg.norm(np.cross(u, v), axis=1) > 1e-9
    for _ in range(500):
        origin, direction = rng.uniform(-32, -8, 3), rng.normal(size=3)
        direction /= np.linalg.norm(direction)
        system = np.stack([u, v, np.broadcast_to(-direction, u.shape)], axis=2)[solid]
        s, t, distance = np.linalg.solve(system, (origin - a)[solid, :, None])[..., 0].T
        expected = distance[(s >= 0) & (t >= 0) & (s + t <= 1) & (distance >= 0)]
        hit = world.ray(tuple(origin), tuple(direction))
        assert (hit.distance if hit else None) == (pytest.approx(expected.min()) if len(expected) else None)
        hits += bool(hit)
    assert hits > 20


@pytest.mark.parametrize("length", [2.0, 50.0, 2000.0])
def test_a_long_sliver_is_found_all_along_its_length(length):
    direction = np.array([0.6, 0.8, 0.0])
    sliver = np.array([[-direction * length, direction * length, direction * length]])
    sliver[0, :, 2] = (1, 1, 1.001)
    capsule = Capsule(world_of(sliver), 0.3)
    for share in np.linspace(-0.99, 0.99, 40):
        assert capsule.contacts(tuple(direction * length * share + (0.2, -0.15, 0)), 1.75, 0.0)


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_large_mesh_yields_just_the_triangles_near_a_point_and_places_few_others(shuffled):
    rng = np.random.default_rng(6)
    triangles = grid(lambda x, y: 0.1 * x, half=30, cell=0.5)
    matrix = np.array([[0, 1.5, 0, 3], [1, 0, 0, 0], [0.1, 0, 1, 0], [0, 0, 0, 1]])  # Sheared and mirrored.
    body = Body("Scan", Mesh.of_triangles(rng.permutation(triangles) if shuffled else triangles), matrix)
    world, placed = World([body]), body.triangles()
    assert world.lowest == placed[..., 2].min()
    for x, y, z in rng.choice(placed.mean(axis=1), 6).tolist():
        low, high = np.subtract((x, y, z), 1), np.add((x, y, z), 1)
        found, start = world.near(x, y, z - 1, z + 1, 1.0), np.tile((x, y, z - 1), (len(placed), 1))
        distances = segment_to_triangles(start, np.add(start, (0, 0, 2)), placed)
        assert set(np.flatnonzero(distances <= 1)) <= {each.index for each in found}
        assert distances[[each.index for each in found]].max() < 1.3
        assert any(each.covers(x, y, z) for each in world.select((x, y, z, x, y, z)).all())
        assert all(each.corners == tuple(placed[each.index].ravel()) for each in found)
        assert len(body.indices_near((*low, *high))) < len(placed) / 10


def test_a_ray_sees_its_own_layers_even_where_faces_coincide():
    world = world_of(on_layers(1, slab(), "One"), on_layers(2, slab(), "Two"))
    assert [world.ray((0, 0, 1), (0, 0, -1), mask=mask).triangle.body.name for mask in (1, 2)] == ["One", "Two"]
    assert world.ray((0, 0, 1), (0, 0, -1), mask=3, excluded=3) is None


def test_tiles_are_built_only_near_the_capsule():
    world = world_of(grid(lambda x, y: 0.0, half=40, cell=2))
    assert world.tiles_built == 0
    Capsule(world, 0.3).contacts((0.5, 0.5, 0.0), 1.75, 0.01)
    assert 1 <= world.tiles_built <= 2


def test_tiles_survive_unless_a_changed_body_touches_them():
    floor, crate = Body("Floor", Mesh.of_triangles(slab())), Mesh.of_triangles(block((120, 0, 0), (121, 1, 1)))
    before = World([floor, Body("Crate", crate)])
    assert [before.ray((x, 0.5, 2), (0, 0, -1)).point[2] for x in (0.5, 120.5)] == [0, 1]
    lifted = np.eye(4)
    lifted[2, 3] = 0.5
    after = World([floor, Body("Crate", crate, lifted)], before)
    assert after.ray((0.5, 0.5, 2), (0, 0, -1)).point[2] == 0
    assert after.tiles_built == 0
    assert after.ray((120.5, 0.5, 2), (0, 0, -1)).point[2] == 1.5


def test_triangles_with_invalid_corners_are_dropped():
    triangles = np.concatenate(
        [slab(), [[(0, 0, np.nan), (1, 0, 0), (0, 1, 0)], [(np.inf, 0, 0), (1, 0, 0), (0, 1, 0)]]]
    )
    world = world_of(triangles)
    assert (world.bodies[0].mesh.broken_triangles, world.high) == (2, pytest.approx((50, 50, 0), abs=1e-6))


def test_a_repeated_probe_sees_a_body_that_comes_and_goes():
    def plate(z):
        return Body(f"At {z}", Mesh.of_triangles(np.array([[(-1, -1, z), (1, -1, z), (0, 1, z)]], float)))

    world = World([plate(0)])
    capsule, heights = Capsule(world, 0.3), []
    for moving in ([], [plate(1)], [plate(2)], []):
        world.pose(moving)
        heights.append(capsule.probe((0.0, 0.0, 3.0), (0.0, 0.0, -1.0), 5.0, 1).point[2])
    assert heights == [0, 1, 2, 0]
