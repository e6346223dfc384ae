"""An upright cylinder's queries. A position is the middle of its base.

A cylinder is wide, and so can have thousands of triangles near it: they are all dealt with at once, in numpy.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .body import Body
from .boxes import boxes_touch, widened
from .capsule import SKIN
from .world import World

_SPARE = 1.0  # How far the cylinder can go before its triangles are fetched again.
_GRAZE = SKIN / 2  # Each kind of move sees this far past the cylinder, so it cannot slip in behind the other's back.
_MOST_REFINEMENTS = 30


class Touch(NamedTuple):
    body: Body
    normal: Vec3  # The direction in which the move was stopped.
    flatness: float  # The cosine of the surface's slope.


class Cylinder:
    def __init__(self, world: World, radius: float, height: float, mask: int = 1, excluded: int = 0) -> None:
        self.world, self.radius, self.height = world, radius, height
        self._mask, self._excluded = mask, excluded
        self._moving = world.moving
        self._low: Array = np.ones(3)
        self._high: Array = np.zeros(3)
        self._bodies: list[Body] = []
        nothing: Array = np.empty((0, 3, 3))
        self._triangles = self._owners = self._lows = self._highs = nothing

    def sweep_across(self, position: Vec3, dx: float, dy: float) -> tuple[float, Touch | None]:
        """What fraction of a level move can be made, and what stops it."""
        triangles, owners = self._around(position, (dx, dy, 0.0))
        if not len(triangles):
            return 1.0, None
        starts, ends, sources = _outlines_between(triangles, -_GRAZE, self.height + _GRAZE)
        move, reach, made = np.array([dx, dy]), self.radius + SKIN, 0.0
        # The distance to a segment is convex along a line, so Newton's steps never overshoot.
        for remaining in range(_MOST_REFINEMENTS, -1, -1):
            away = _from_segments(move * made, starts, ends)
            distances = np.maximum(np.hypot(*away.T), 1e-12)
            closing = -(away @ move) / distances
            threat = (closing > 1e-10) & (distances - closing * (1 - made) < reach - SKIN / 5)
            if not threat.any():
                break
            steps = np.where(threat, (distances - reach) / np.maximum(closing, 1e-10), np.inf)
            first = int(steps.argmin())
            if distances[first] <= reach + 1e-6 or not remaining:
                x, y = (away[first] / distances[first]).tolist()
                index = sources[first]
                return made, Touch(self._bodies[owners[index]], (x, y, 0.0), float(_flatness(triangles[[index]])[0]))
            made += float(steps[first])
        return 1.0, None

    def room(self, position: Vec3, rise: float) -> tuple[float, Touch | None]:
        """How far the cylinder can go straight up, or down if `rise` is negative. Less than none when it overlaps."""
        triangles, owners = self._around(position, (0.0, 0.0, rise))
        if not len(triangles):
            return abs(rise), None
        lowest, highest = _heights_within(triangles, self.radius + _GRAZE)
        gaps = lowest - self.height if rise > 0 else -highest
        gaps = np.where(gaps > -self.height / 2, gaps - SKIN, np.inf)
        least = float(gaps.min())
        if least >= abs(rise):
            return abs(rise), None
        tied = np.flatnonzero(gaps <= least + 1e-6)  # A roof and the wall under it share their edge.
        flatness = _flatness(triangles[tied])
        body = self._bodies[owners[tied[flatness.argmax()]]]
        return least, Touch(body, (0.0, 0.0, -1.0 if rise > 0 else 1.0), float(flatness.max()))

    def overlaps(self, position: Vec3) -> bool:
        (x, y, z), radius = position, self.radius
        box = widened((x - radius, y - radius, z, x + radius, y + radius, z + self.height), 0.01)
        parts = (tile.overlapping(box, self._mask, self._excluded) - position for tile in self.world.tiles_in(box))
        spans = (_heights_within(triangles, radius) for triangles in parts)
        return any(((lowest < self.height) & (highest > 0)).any() for lowest, highest in spans)

    def _around(self, position: Vec3, move: Vec3) -> tuple[Array, Array]:
        """The triangles that a move might touch, relative to its start, and the index of each one's body."""
        ends, reach = np.array([position, np.add(position, move)]), self.radius + 2 * SKIN
        low = ends.min(axis=0) - (reach, reach, 2 * SKIN)
        high = ends.max(axis=0) + np.array((reach, reach, self.height + 2 * SKIN))
        if self._moving is not self.world.moving or (low < self._low).any() or (high > self._high).any():
            self._fetch(low - _SPARE, high + _SPARE)
        near = boxes_touch(self._lows, self._highs, low, high)
        return self._triangles[near] - position, self._owners[near]

    def _fetch(self, low: Array, high: Array) -> None:
        self._low, self._high, self._moving = low, high, self.world.moving
        self._bodies = [body for body in self.world.bodies_in(low, high) if body.is_on(self._mask, self._excluded)]
        parts = [body.triangles_touching(low, high)[1] for body in self._bodies]
        triangles: Array = np.concatenate([np.empty((0, 3, 3)), *parts])
        self._triangles = triangles
        self._owners = np.repeat(np.arange(len(parts)), np.array([len(part) for part in parts], dtype=int))
        self._lows, self._highs = triangles.min(axis=1), triangles.max(axis=1)


def _flatness(triangles: Array) -> Array:
    normals = _normals(triangles)
    return np.asarray(np.abs(normals[:, 2]) / np.maximum(np.linalg.norm(normals, axis=1), 1e-300))


def _normals(triangles: Array) -> Array:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _outlines_between(triangles: Array, low: float, high: float) -> tuple[Array, Array, Array]:
    """Flat segments that outline each triangle's part between two heights: their starts, ends and triangles."""
    edges = np.roll(triangles, -1, axis=1) - triangles
    heights, rises = triangles[..., 2], edges[..., 2]
    rises = np.where(np.abs(rises) < 1e-300, 1e-300, rises)
    at_low, at_high = (low - heights) / rises, (high - heights) / rises
    enters, leaves = np.minimum(at_low, at_high).clip(0, 2), np.maximum(at_low, at_high).clip(-1, 1)
    inside = enters <= leaves
    starts, ends = ((triangles + edges * share[..., None])[..., :2] for share in (enters, leaves))
    # The part is convex, so joining every start to every end draws its outline and nothing outside it.
    sources, first, second = np.nonzero(inside[:, :, None] & inside[:, None, :])
    return starts[sources, first], ends[sources, second], sources


def _from_segments(point: Array, starts: Array, ends: Array) -> Array:
    sides, offsets = ends - starts, point - starts
    shares = (offsets * sides).sum(axis=1) / np.maximum((sides * sides).sum(axis=1), 1e-300)
    return np.asarray(offsets - sides * shares.clip(0, 1)[:, None])


def _heights_within(triangles: Array, radius: float) -> tuple[Array, Array]:
    """The lowest and highest point of each triangle within a radius of the axis. Infinite where it has none."""
    edges = np.roll(triangles, -1, axis=1) - triangles
    corners, sides = triangles[..., :2], edges[..., :2]
    squared = np.maximum((sides * sides).sum(axis=2), 1e-24)
    nearest = -(corners * sides).sum(axis=2) / squared
    spare = radius**2 - ((corners + sides * nearest[..., None]) ** 2).sum(axis=2)
    half = np.sqrt(np.maximum(spare, 0) / squared)
    enters, leaves = np.maximum(nearest - half, 0), np.minimum(nearest + half, 1)
    crosses = (spare >= 0) & (enters <= leaves)
    heights = [triangles[..., 2] + edges[..., 2] * share for share in (enters, leaves)]
    found = [crosses, crosses]

    # Away from its edges, a triangle is highest and lowest where the circle is farthest up and down its slope.
    normals = _normals(triangles)
    lean = np.hypot(normals[:, 0], normals[:, 1])[:, None]
    downhill = np.where(lean > 0, normals[:, :2] / np.maximum(lean, 1e-300), (1.0, 0.0))
    is_wall = np.abs(normals[:, 2:]) <= 1e-9 * lean + 1e-24
    for point in (downhill * radius, downhill * -radius):
        offsets = point[:, None] - corners
        turns = (sides[..., 0] * offsets[..., 1] - sides[..., 1] * offsets[..., 0]) * normals[:, 2:]
        found.append((turns >= 0).all(axis=1, keepdims=True) & ~is_wall)
        drop = (offsets[:, 0] * normals[:, :2]).sum(axis=1, keepdims=True) / np.where(is_wall, 1, normals[:, 2:])
        heights.append(triangles[:, :1, 2] - drop)
    every, valid = np.hstack(heights), np.hstack(found)
    return np.where(valid, every, np.inf).min(axis=1), np.where(valid, every, -np.inf).max(axis=1)
