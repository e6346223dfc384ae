"""A level's bodies, with tiles built lazily around whoever asks."""

from collections import Counter
from collections.abc import Iterable
from math import inf

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .body import Body, Mesh
from .boxes import Box, box_rows, place_boxes, touching
from .grid import box_along, stretches
from .tile import Selection, Tile
from .tiling import Tiling
from .triangle import RayHit, Triangle

EVERY_LAYER = 2**32 - 1
_MOVING_STRETCH = 4.0  # Metres of a ray for which the moving triangles are placed at a time.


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
        self.low: Vec3 = self._box[:3]
        self.high: Vec3 = self._box[3:]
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
        return self._moving_in((*low, *high))

    def select(self, box: Box) -> Selection:
        tiles = self._tiling.tiles_in(box)
        if self.moving and (tile := self._moving_tile(box)):
            tiles.append(tile)
        return Selection(tiles, box)

    def bodies_in(self, low: Array, high: Array) -> list[Body]:
        """Fixed or moving, those whose boxes touch a box."""
        fixed = touching(self._rows, (*low, *high))
        return [self.bodies[index] for index in fixed] + self.moving_in(low, high)

    def near(self, x: float, y: float, low: float, high: float, reach: float) -> list[Triangle]:
        """At least the triangles that touch an upright cylinder, in their fixed order."""
        return self.select((x - reach, y - reach, low, x + reach, y + reach, high)).all()

    def ray(
        self, origin: Vec3, direction: Vec3, length: float = inf, mask: int = EVERY_LAYER, excluded: int = 0
    ) -> RayHit | None:
        """The first hit along a unit direction."""
        fixed = self._ray_on_tiles(origin, direction, length, mask, excluded)
        if not self.moving:
            return fixed
        reach = fixed.distance if fixed else length
        for _, start, last in stretches(origin, direction, reach, _box_around(self._moving_rows)):
            while start < last:
                end = min(last, start + _MOVING_STRETCH)
                tile = self._moving_tile(box_along(origin, direction, start, end))
                if tile and (hit := tile.ray(origin, direction, start, end, mask, excluded)):
                    return hit
                start = end
        return fixed

    def nearest_bodies(self, point: Vec3, count: int) -> list[Body]:
        if len(self.bodies) <= count:
            return self.bodies
        distances = np.linalg.norm(np.clip(point, self._rows[:3].T, -self._rows[3:].T) - point, axis=1)
        return [self.bodies[index] for index in np.argpartition(distances, count)[:count]]

    def _moving_in(self, box: Box) -> list[Body]:
        return [self.moving[index] for index in touching(self._moving_rows, box)] if self.moving else []

    def _moving_tile(self, box: Box) -> Tile | None:
        bodies = self._moving_in(box)
        return Tile(box, [(body, body.indices_near(box)) for body in bodies]) if bodies else None

    def _ray_on_tiles(self, origin: Vec3, direction: Vec3, length: float, mask: int, excluded: int) -> RayHit | None:
        for cell, enter, leave in stretches(origin, direction, length, self._box):
            for tile, start, end in self._tiling.tiles_along(cell, origin, direction, enter, leave):
                if hit := tile.ray(origin, direction, start, min(length, end + 1e-6), mask, excluded):
                    return hit
        return None

    def _lowest_point(self) -> float:
        if not self.bodies:
            return 0.0
        bottoms = self._rows[2]
        lowest = self.bodies[int(bottoms.argmin())].lowest
        lower = np.flatnonzero(bottoms < lowest - 1e-6)
        for index in lower[bottoms[lower].argsort()]:
            if bottoms[index] < lowest - 1e-6:
                lowest = min(lowest, self.bodies[index].lowest)
        return lowest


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
    old = previous.bodies
    if len(bodies) == len(old):  # An edit leaves most bodies in their places.
        places: Array = np.arange(len(old))
        places[[index for index, body in enumerate(bodies) if body is not old[index]]] = -1
    else:
        place_of = {body: index for index, body in enumerate(old)}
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
