"""From which of the reached places something can be seen. What collides stops sight, as in an engine's own traces."""

from collections.abc import Callable, Generator, Sequence
from math import ceil, dist, inf, sqrt

import numpy as np

from ..arrays import Array
from ..collision import Body, World
from ..vectors import Vec3, subtract
from .colouring import Colouring
from .floor_tiles import cell_size, floor_heights
from .report import Spots

SEEN, OUT_OF_RANGE, HIDDEN = range(3)
_MOST_EYES = 40_000  # With more places, neighbours share one answer.
_INSET = 0.9  # Of a box, so that its lowest point is clear of the floor.
_SHORT_OF = 0.02  # Metres. A point that lies on a face is not hidden by it.
_AT_ONCE = 4096


def points_of_box(centre: Array, half_axes: Array) -> list[Vec3]:
    """Its middle and the middles of its sides, highest first. `half_axes` has one in each row."""
    offsets = np.vstack([np.zeros(3), half_axes, -half_axes]) * _INSET
    points = [(x, y, z) for x, y, z in (centre + offsets).tolist()]
    return sorted(dict.fromkeys(points), key=lambda point: -point[2])


def sight_distances(
    world: World, spots: Spots, eye_heights: Array, points: Sequence[Vec3], is_target: Callable[[Body], bool]
) -> Generator[None, None, Array]:
    """For each place, the metres from the eye to the first of the points that it sees, or infinity.

    `eye_heights` has one for each kind of access, since a player who has to crouch sees less.
    """
    distances = np.full(len(spots), inf, np.float32)
    size = cell_size(spots) * ceil(sqrt(max(len(spots), 1) / _MOST_EYES))
    known: dict[tuple[float, ...], float] = {}
    for start in range(0, len(spots), _AT_ONCE):
        piece = spots[start : start + _AT_ONCE]
        eyes = np.column_stack([piece.positions[:, :2], floor_heights(piece) + eye_heights[piece.access]])
        cells, first, owners = np.unique(eyes // (size, size, 0.5), axis=0, return_index=True, return_inverse=True)
        found = []
        yield
        for cell, (x, y, z) in zip(map(tuple, cells.tolist()), eyes[first].tolist(), strict=True):
            if cell not in known:
                known[cell] = _distance(world, (x, y, z), points, is_target)
                yield
            found.append(known[cell])
        distances[start : start + _AT_ONCE] = np.array(found)[owners.ravel()]
    return distances


def by_sight(distances: Array, name: str, sight_range: float = inf) -> Colouring:
    values = np.where(np.isinf(distances), np.uint8(HIDDEN), (distances > sight_range) * np.uint8(OUT_OF_RANGE))
    lost = f"Beyond {sight_range:.0f} m sight" if sight_range < inf else ""
    return Colouring(values, [("Visible", "#ffd23f"), (lost, "#56b4e9"), ("Hidden", "#3b3566")], title=name)


def _distance(world: World, eye: Vec3, points: Sequence[Vec3], is_target: Callable[[Body], bool]) -> float:
    for point in points:
        length = dist(eye, point)
        hit = world.ray(eye, subtract(point, eye), 1 - _SHORT_OF / length) if length > _SHORT_OF else None
        if hit is None:
            return length
        if is_target(hit.triangle.body):
            return hit.distance * length
    return inf
