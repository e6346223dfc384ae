"""A level's bodies, with tiles built lazily around whoever asks."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import compress
from math import hypot, inf
from operator import attrgetter, ne
from typing import cast

import numpy as np

from ..arrays import Array
from ..vectors import Vec3, add_scaled
from .body import Body, Mesh
from .boxes import Box, box_rows, clip_ray, place_boxes, touching, widened
from .tile import Tile
from .tiling import Tiling
from .triangle import RayHit, Triangle

EVERY_LAYER = 2**32 - 1
_MOVING_STRETCH = 4.0  # Metres of a ray for which the moving triangles are placed at a time.
_SHORT_RAY = 2.0  # Quicker to follow than to clip.
_NextTile = Callable[[Vec3, Vec3, float, float], tuple[Tile | None, float]]
_ORDER = attrgetter("order")


class Selection(list[Triangle]):
    def all(self) -> list[Triangle]:
        """For scripts that call `world.select(box).all()`."""
        return self


class World:
    def __init__(self, bodies: Iterable[Body], previous: "World | None" = None) -> None:
        """`previous` hands over those of its tiles that no changed body touches."""
        self.bodies = [body for body in bodies if len(body.mesh.corners)]
        self.moving: list[Body] = []
        self._rows, changed = _compare(self.bodies, previous) if previous else (_boxes(self.bodies), np.empty((6, 0)))
        self._tiling = Tiling(self.bodies, self._rows)
        if previous:
            self._tiling.adopt(previous._tiling, changed)
        self._box = _box_around(self._rows)
        self.low, self.high = self._box[:3], self._box[3:]
        self.lowest = self._lowest_point()

    @property
    def tiles_built(self) -> int:
        return self._tiling.tiles_built

    def pose(self, moving: Iterable[Body]) -> None:
        """Replaces the moving bodies. They stay out of the tiles, and are searched through their meshes' own boxes."""
        self.moving = [body for body in moving if len(body.mesh)]
        self._moving_rows = _boxes(self.moving)
        if self.moving:
            self.lowest = min(self.lowest, float(self._moving_rows[2].min()))

    def moving_in(self, low: Array, high: Array) -> list[Body]:
        return [self.moving[index] for index in touching(self._moving_rows, (*low, *high))] if self.moving else []

    def tiles_in(self, box: Box) -> list[Tile]:
        tiles = self._tiling.tiles_in(box)
        if self.moving and (tile := self._moving_tile(box)):
            tiles.append(tile)
        return tiles

    def select(self, box: Box) -> Selection:
        """At least the triangles that touch a box, in their fixed order."""
        x0, y0, z0, x1, y1, z1 = box
        return Selection(self.near((x0 + x1) / 2, (y0 + y1) / 2, z0, z1, hypot(x1 - x0, y1 - y0) / 2))

    def bodies_in(self, low: Array, high: Array) -> list[Body]:
        """Fixed or moving, those whose boxes touch a box."""
        fixed = touching(self._rows, (*low, *high))
        return [self.bodies[index] for index in fixed] + self.moving_in(low, high)

    def near(self, x: float, y: float, low: float, high: float, reach: float) -> list[Triangle]:
        """At least the triangles within reach of an upright segment, in their fixed order."""
        found: list[Triangle] = []
        for tile in self.tiles_in((x - reach, y - reach, low - reach, x + reach, y + reach, high + reach)):
            found += tile.near(x, y, low, high, reach)
        found.sort(key=_ORDER)
        # A triangle that crosses a border is in each of its tiles.
        orders = list(map(_ORDER, found))
        return list(compress(found, map(ne, orders, [None, *orders])))

    def ray(
        self, origin: Vec3, direction: Vec3, length: float = inf, mask: int = EVERY_LAYER, excluded: int = 0
    ) -> RayHit | None:
        """The first hit. Distances are in lengths of the direction."""
        first = _cast(self._tiling.next_tile, self._box, origin, direction, length, mask, excluded)
        if self.moving:
            bounds, length = _box_around(self._moving_rows), first.distance if first else length
            hit = _cast(self._next_moving_tile, bounds, origin, direction, length, mask, excluded)
            first = hit if hit and hit.precedes(first) else first
        return first

    def nearest_bodies(self, point: Vec3, count: int) -> list[Body]:
        if len(self.bodies) <= count:
            return self.bodies
        distances = np.linalg.norm(np.clip(point, self._rows[:3].T, -self._rows[3:].T) - point, axis=1)
        return [self.bodies[index] for index in np.argpartition(distances, count)[:count]]

    def _moving_tile(self, box: Box) -> Tile | None:
        bodies = [self.moving[index] for index in touching(self._moving_rows, box)]
        return Tile(box, [(body, body.indices_near(box)) for body in bodies]) if bodies else None

    def _next_moving_tile(self, origin: Vec3, direction: Vec3, start: float, end: float) -> tuple[Tile | None, float]:
        end = min(end, start + _MOVING_STRETCH)
        a, b = add_scaled(origin, direction, start), add_scaled(origin, direction, end)
        return self._moving_tile(widened(cast(Box, (*map(min, a, b), *map(max, a, b))), 1e-5)), end

    def _lowest_point(self) -> float:
        lowest, bottoms = inf if self.bodies else 0.0, self._rows[2]
        for index in bottoms.argsort(kind="stable"):
            if bottoms[index] >= lowest - 1e-6:
                break
            lowest = min(lowest, self.bodies[index].lowest)
        return lowest


def _cast(
    next_tile: _NextTile, bounds: Box, origin: Vec3, direction: Vec3, length: float, mask: int, excluded: int
) -> RayHit | None:
    start, last = clip_ray(origin, direction, length, bounds) if length > _SHORT_RAY else (0.0, length)
    while start <= last and any(direction):
        tile, end = next_tile(origin, direction, start, last)
        hit = tile.ray(origin, direction, start, min(length, end + 1e-6), mask, excluded) if tile else None
        if hit or end >= last:
            return hit
        start = end
    return None


def _boxes(bodies: list[Body]) -> Array:
    if not bodies:
        return np.empty((6, 0))
    meshes: dict[Mesh, int] = {}
    numbers = [meshes.setdefault(body.mesh, len(meshes)) for body in bodies]
    local = np.array([mesh.bounds for mesh in meshes])[numbers]
    return box_rows(*place_boxes(np.array([body.matrix for body in bodies]), local[:, 0], local[:, 1]))


def _box_around(rows: Array) -> Box:
    x0, y0, z0, x1, y1, z1 = rows.min(axis=1).tolist() if rows.size else [0.0] * 6
    return x0, y0, z0, 0.0 - x1, 0.0 - y1, 0.0 - z1


def _compare(bodies: list[Body], previous: World) -> tuple[Array, Array]:
    """The boxes of the bodies, and those of the bodies that only one of the two worlds has."""
    old, place_of = previous.bodies, {body: index for index, body in enumerate(previous.bodies)}
    places = np.array([place_of.get(body, -1) for body in bodies], dtype=int)
    kept = np.zeros(len(old) + 1, dtype=bool)
    kept[places] = True
    added, removed = np.flatnonzero(places < 0), np.flatnonzero(~kept[:-1])
    rows = previous._rows.take(places, axis=1) if old else np.empty((6, len(bodies)))
    rows[:, added] = _boxes([bodies[index] for index in added.tolist()])

    # A body that was read again may be just as it was.
    signatures = [bodies[i].signature for i in added.tolist()] + [old[i].signature for i in removed.tolist()]
    after, before = Counter(signatures[: len(added)]), Counter(signatures[len(added) :])
    differs = np.array([before[signature] != after[signature] for signature in signatures], dtype=bool)
    return rows, np.concatenate([rows[:, added], previous._rows[:, removed]], axis=1)[:, differs]
