"""What the viewport needs to colour the floor: the level's own faces, and a grid of the places on them, in tiles."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Array
from ..collision import World
from ..collision.body import FARTHEST
from .clipping import triangles_near, uprightness, within
from .nearness import CELL
from .report import Spots

SIDE = 128  # Cells along a tile. Its grid has one more at each edge, so that colours run on into the next tile.
NO_FLOOR = 1e9
FLATTEST_WALL = 0.35  # The Z of its normal.
_STEEPEST = 2.3
_AT_ONCE = 8192  # Places. Each piece takes a few milliseconds.


@dataclass
class FloorTile:
    origin: Array  # Its corner. The heights and the faces are measured from here, which keeps float32 exact enough.
    cell: float
    places: Array  # By layer, row and column: an index of the spots, or -1. A layer holds one place of each cell.
    planes: Array  # For each of those, the floor's height at the cell's middle, and its slope along X and Y.
    faces: list[Array]  # Corners of triangles, wound to face up.


class FloorFaces:
    """A level's faces that are not walls. They are kept, since a running audit asks for the same tiles again."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._tiles: dict[tuple[float, float, float], list[Array]] = {}

    def in_tile(self, origin: Array, size: float) -> Generator[None, None, list[Array]]:
        key = origin[0], origin[1], size
        if key not in self._tiles:
            low, high, lots = origin - (0, 0, FARTHEST), origin + np.array((size, size, FARTHEST)), []
            for triangles in triangles_near(self.world.bodies_in(low, high), low, high):
                if triangles is not None:
                    up = uprightness(triangles)
                    floors = np.concatenate([triangles[up > FLATTEST_WALL], triangles[up < -FLATTEST_WALL, ::-1]])
                    lots.append((within(floors, low, high) - origin).reshape(-1, 3).astype(np.float32))
                yield
            self._tiles[key] = [each for each in lots if len(each)]
        return self._tiles[key]


def floor_tiles(spots: Spots, faces: FloorFaces) -> Generator[None, None, list[FloorTile]]:
    cell = cell_size(spots)
    members: dict[tuple[int, int], list[Array]] = {}
    for start in range(0, len(spots), _AT_ONCE):
        cells = np.floor(spots.positions[start : start + _AT_ONCE, :2] / cell).astype(np.int64)
        low, high = (cells - 1) // SIDE, (cells + 1) // SIDE
        for columns, rows in product((low[:, 0], high[:, 0]), (low[:, 1], high[:, 1])):
            keys = columns + 1j * rows
            for key in np.unique(keys).tolist():
                members.setdefault((int(key.real), int(key.imag)), []).append(start + np.flatnonzero(keys == key))
            yield
    tiles = []
    for key, parts in members.items():
        origin = np.array((*key, 0)) * SIDE * cell
        places, planes = yield from _grid(spots, np.concatenate(parts), key, cell)
        tiles.append(FloorTile(origin, cell, places, planes, (yield from faces.in_tile(origin, SIDE * cell))))
    return tiles


def cell_size(spots: Spots) -> float:
    """Wide open ground comes last, on a lattice that may be sparser than the cells."""
    last = spots.positions[-64:, :2]
    if len(last) < 64:
        return CELL
    nearest = np.sort(np.linalg.norm(last[:, None] - last, axis=2), axis=1)[:, 1]
    return max(CELL, round(float(nearest[0]), 6)) if np.ptp(nearest) < 1e-6 else CELL


def floor_heights(spots: Spots) -> Array:
    """At an edge the feet hang lower than what they stand on."""
    return np.where(np.isnan(spots.lips), spots.positions[:, 2], spots.lips)


def _grid(
    spots: Spots, indices: Array, key: tuple[int, int], cell: float
) -> Generator[None, None, tuple[Array, Array]]:
    is_member = np.zeros(len(spots), bool)
    is_member[indices] = True
    waiting, layers, planes = np.flatnonzero(is_member), [], []
    cells = np.floor(spots.positions[waiting, :2] / cell).astype(np.int64)
    slots = (cells - np.multiply(key, SIDE) + 1) @ (1, SIDE + 2)
    while len(waiting):
        yield
        layer = np.full((SIDE + 2) ** 2, -1, np.int32)
        layer[slots] = waiting
        taken = layer[slots] == waiting
        own = waiting[taken]
        slopes, lips, positions = spots.slopes[own].clip(-_STEEPEST, _STEEPEST), spots.lips[own], spots.positions[own]
        heights = np.where(np.isnan(lips), positions[:, 2], lips)
        heights += (slopes * (cell / 2 - positions[:, :2] % cell)).sum(axis=1)
        plane = np.full((len(layer), 3), (NO_FLOOR, 0, 0), np.float32)
        plane[slots[taken]] = np.column_stack([heights, slopes])
        layers.append(layer)
        planes.append(plane)
        waiting, slots = waiting[~taken], slots[~taken]
        if cell > CELL:  # A wide cell holds many places of one floor.
            is_apart = np.abs(spots.positions[waiting, 2] - plane[slots, 0]) > cell / 2
            waiting, slots = waiting[is_apart], slots[is_apart]
    shape = len(layers), SIDE + 2, SIDE + 2
    return np.reshape(layers, shape), np.reshape(planes, (*shape, 3))
