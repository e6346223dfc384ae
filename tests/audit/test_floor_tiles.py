import numpy as np
import pytest

from footfall.addon.audit.clipping import section, split, uprightness
from footfall.addon.audit.floor_tiles import SIDE, FloorFaces, cell_size, floor_tiles
from footfall.addon.audit.report import Spots
from footfall.addon.audit.slices import finish
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.collision.primitives import primitive


def spots_at(positions, slope=(0, 0)):
    count = len(positions)
    return Spots(
        np.array(positions, float), np.tile(slope, (count, 1)), np.zeros(count, np.uint8), np.full(count, np.nan)
    )


def areas(triangles):
    """Seen from above, and negative for those that face down."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])[:, 2] / 2


def test_the_colour_goes_on_the_levels_own_faces_once_across_tiles_and_not_on_walls():
    slope = np.array([(x, y, 0.1 * x - 0.2 * y) for x, y in ((-9, -9), (90, -9), (90, 9), (-9, 9))])
    wall = [(0, 0, 0), (5, 0, 0), (5, 0, 3)]
    world = World([Body("Hill", Mesh.of_triangles([slope[[0, 1, 2]], slope[[0, 3, 2]], wall]))])  # One is flipped.
    x, y = (each.ravel() * 0.5 + 0.1 for each in np.mgrid[-18:180, -18:18])
    spots = spots_at(np.column_stack([x, y, 0.1 * x - 0.2 * y]), (0.1, -0.2))
    tiles = finish(floor_tiles(spots, FloorFaces(world)))
    corners = np.concatenate([lot + tile.origin for tile in tiles for lot in tile.faces])
    assert len(tiles) == 6
    assert corners[:, 2] == pytest.approx(0.1 * corners[:, 0] - 0.2 * corners[:, 1], abs=1e-4)
    assert areas(corners.reshape(-1, 3, 3)).sum() == pytest.approx(99 * 18)
    for tile in tiles:
        _, rows, columns = np.nonzero(tile.places >= 0)
        middles = tile.origin[:2] + (np.column_stack([columns, rows]) - 0.5) * tile.cell
        assert np.abs(spots.positions[tile.places[tile.places >= 0], :2] - middles).max() < 0.25
        assert tile.planes[0, rows, columns, 0] == pytest.approx(middles @ (0.1, -0.2), abs=1e-4)


def test_floors_above_each_other_get_layers_and_a_place_at_a_border_is_in_both_tiles():
    edge = SIDE * 0.5 - 0.2
    tiles = finish(floor_tiles(spots_at([(edge, 9, 0), (edge, 9, 3), (20, 9, 0)]), FloorFaces(World(()))))
    assert [sorted(tile.places[tile.places >= 0]) for tile in tiles] == [[0, 1, 2], [0, 1]]
    assert [len(tile.places) for tile in tiles] == [2, 2]


@pytest.mark.parametrize("spacing", [0.5, 8 / 7, 8])
def test_sparse_open_ground_leaves_no_cell_empty(spacing):
    x, y = (each.ravel() * spacing + spacing / 2 for each in np.mgrid[:40, :40])
    spots = spots_at(np.column_stack([x, y, 0 * x]))
    (tile,) = (each for each in finish(floor_tiles(spots, FloorFaces(World(())))) if not each.origin.any())
    assert cell_size(spots) == pytest.approx(spacing) and (tile.places[0, 1:41, 1:41] >= 0).all()


def test_a_split_keeps_area_and_facing_and_a_section_runs_round_a_solid():
    triangles = np.random.default_rng(1).normal(size=(200, 3, 3))
    triangles = triangles[uprightness(triangles) > 0]
    below, above = split(triangles, 0, 0.2)
    assert below[..., 0].max() <= 0.2 + 1e-9 and above[..., 0].min() >= 0.2 - 1e-9
    parts = areas(np.concatenate([below, above]))
    assert parts.min() >= 0 and parts.sum() == pytest.approx(areas(triangles).sum())
    (x0, y0), (x1, y1) = section(Body("Box", primitive("BOX", np.array([1, 2, 3]))).triangles(), 0.5).transpose(1, 2, 0)
    assert abs((x0 * y1 - x1 * y0).sum() / 2) == pytest.approx(8)
