"""The level's triangles, tile by tile."""

from functools import cached_property
from hashlib import blake2b
from itertools import product

import numpy as np

from ...arrays import Array
from ...collision import Body
from ...motion.simulation import Simulation
from ...motion.volumes.links import Links
from .columns import upward_normals
from .nodes import TILE, Profile
from .tile import TileSource, column_places
from .volumes import Volumes

Tile = tuple[int, int]

CELLS = 8  # Along a tile's side. A played move depends only on the cells that it came near.
_MIX = np.uint64(0x9E3779B97F4A7C15)
_EMPTY = [[0] * (CELLS + 1)] * (CELLS + 1)
_BLOCK = 8  # Tiles along a block's side. A block's triangles are fetched from the world at once.
_MOST_BLOCKS = _MOST_PATCHES = 64
_MOST_OPEN_TRIANGLES = 20_000
_BOUNDS_SPACING, _MOST_TESTS = 1.0, 1_000_000  # Of the points at which open ground must be within the bounds.


class Patch:
    """The triangles that touch a rectangle, seen from above."""

    def __init__(self, corners: Array, bodies: Array, low: Array, high: Array) -> None:
        self.corners, self.bodies, self.low, self.high = corners, bodies, low, high

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        flat = self.corners[:, :, :2].transpose(2, 1, 0)
        return flat.min(axis=1), flat.max(axis=1)

    def within(self, low: Array, high: Array) -> "Patch":
        lows, highs = self.boxes
        kept = np.flatnonzero((lows[0] <= high[0]) & (lows[1] <= high[1]) & (highs[0] >= low[0]) & (highs[1] >= low[1]))
        return Patch(self.corners[kept], self.bodies[kept], low, high)

    def is_one_gentle_sheet(self, flatness: float) -> bool:
        """Whether they cover the rectangle exactly once, all gentle and facing up, with no edge left open."""
        if not 0 < len(self.corners) <= _MOST_OPEN_TRIANGLES:
            return False
        normals, faces_up = upward_normals(self.corners)
        if not (faces_up & (normals[:, 2] >= flatness)).all():
            return False
        edges = np.concatenate([self.corners, np.roll(self.corners, -1, axis=1)], axis=2).reshape(-1, 6)
        edges = edges[self._crosses(edges[:, :2], edges[:, 3:5])].round(4) + 0.0
        if sorted(map(bytes, edges)) != sorted(map(bytes, np.roll(edges, 3, axis=1))):
            return False
        probe = self.low + (self.high - self.low) * (0.4871, 0.5163)  # Unlikely to lie on an edge.
        return bool(self._covers(probe[None])[0].sum() == 1)

    def surface(self, points: Array) -> tuple[Array, Array, Array]:
        """For one sheet: the height, the upward normal and the body under each point."""
        triangle = self._covers(points).argmax(axis=1)
        normal, corner = upward_normals(self.corners)[0][triangle], self.corners[triangle, 0]
        height = corner[:, 2] - ((points - corner[:, :2]) * normal[:, :2]).sum(axis=1) / normal[:, 2]
        return height, normal, self.bodies[triangle]

    def _covers(self, points: Array) -> Array:
        start = self.corners[:, :, :2]
        run, x, y = np.roll(start, -1, axis=1) - start, points[:, 0, None, None], points[:, 1, None, None]
        return np.asarray((run[..., 0] * (y - start[..., 1]) >= run[..., 1] * (x - start[..., 0]) - 1e-9).all(axis=2))

    def _crosses(self, start: Array, end: Array) -> Array:
        middle, half, run = (self.low + self.high) / 2, (self.high - self.low) / 2, end - start
        boxes_touch = ((np.minimum(start, end) <= self.high) & (np.maximum(start, end) >= self.low)).all(axis=1)
        offset = (start + end) / 2 - middle
        apart = np.abs(run[:, 0] * offset[:, 1] - run[:, 1] * offset[:, 0])
        return np.asarray(boxes_touch & (apart <= np.abs(run) @ half[::-1]))


class Geometry:
    def __init__(self, sim: Simulation, profile: Profile) -> None:
        self._sim, self._profile = sim, profile
        self.tile_size = TILE * profile.spacing
        self._margin = profile.radius + 2 * profile.spacing
        self.volumes = Volumes(sim)
        self._acting = self.volumes.acting
        self.bodies: list[Body] = list(self._acting)  # The rest are numbered as they are met.
        self._numbers = {body: number for number, body in enumerate(self.bodies)}
        ways = [way for volume in sim.volumes if isinstance(volume, Links) for way in volume.ways]
        self._gates = np.array([way.start for way in ways if way.kind == "teleporter"]).reshape(-1, 3)
        self._blocks: dict[Tile, tuple[Patch, bool]] = {}
        self._patches: dict[Tile, Patch] = {}
        self._is_open: dict[Tile, bool] = {}
        self._cell_sums: dict[Tile, list[list[int]]] = {}
        self._digests: dict[Tile, bytes] = {}

    def tile_of(self, x: float, y: float) -> Tile:
        return int(x // self.tile_size), int(y // self.tile_size)

    def patch(self, tile: Tile) -> Patch:
        if tile not in self._patches:
            if len(self._patches) >= _MOST_PATCHES:
                del self._patches[next(iter(self._patches))]
            self._patches[tile] = self._block(tile)[0].within(*self._bounds(tile, 1))
        return self._patches[tile]

    def source(self, tile: Tile, patch: Patch) -> TileSource:
        low, high = self._bounds(tile, 1)
        gates = self._gates[((self._gates[:, :2] > low - 1) & (self._gates[:, :2] < high + 1)).all(axis=1)]
        first, volumes = (tile[0] * TILE, tile[1] * TILE), self.volumes
        places = column_places(first, self._profile.spacing) if volumes.waters or volumes.has_bounds else low[None]
        return TileSource(
            first,
            patch.corners,
            patch.bodies < len(self._acting),
            self._layers(patch) & self._sim.settings.stair_detection_mask > 0,
            gates,
            volumes.water_at(places),
            volumes.bounds_at(places),
        )

    def digest(self, tile: Tile) -> bytes:
        """Equal for two tiles at one place in which a player moves alike."""
        if tile not in self._digests:
            patch = self.patch(tile)
            parts = (np.array(tile), self._layers(patch), *self.source(tile, patch)[1:])
            self._digests[tile] = blake2b(b"".join(part.tobytes() for part in parts), digest_size=12).digest()
        return self._digests[tile]

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        size = self.tile_size / CELLS
        return int(x // size), int(y // size)

    def box_digest(self, box: tuple[int, int, int, int]) -> int:
        """As `digest`, for the cells from a least to a greatest X and Y."""
        total, (x0, y0, x1, y1) = 0, box
        for tile in product(range(x0 // CELLS, x1 // CELLS + 1), range(y0 // CELLS, y1 // CELLS + 1)):
            sums = self._cell_sums.get(tile) or self._cell_sums.setdefault(tile, self._sum_cells(tile))
            x, y = tile[0] * CELLS, tile[1] * CELLS
            low, high = sums[max(x0 - x, 0)], sums[min(x1 - x + 1, CELLS)]
            first, last = max(y0 - y, 0), min(y1 - y + 1, CELLS)
            total += high[last] - high[first] - low[last] + low[first]
        return total % 2**64

    def _sum_cells(self, tile: Tile) -> list[list[int]]:
        """A summed-area table, in which each cell holds the hashes of the triangles whose boxes touch it."""
        patch, (low, high), boxes = self.patch(tile), self._bounds(tile, 1), self.volumes.boxes
        near = ((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1)
        if not (len(patch.corners) or near.any()):
            return _EMPTY
        hashes = (self._layers(patch) * 2 + (patch.bodies < len(self._acting))).astype(np.uint64)
        for word in np.ascontiguousarray(patch.corners, float).reshape(-1, 9).view(np.uint64).T:
            hashes = (hashes ^ word) * _MIX
            hashes ^= hashes >> np.uint64(29)
        hashes = np.append(hashes, self.volumes.hashes[near])
        ends = (np.hstack([patch.boxes[end], boxes[near, end].T]) for end in (0, 1))
        lows, highs = (each * (CELLS / self.tile_size) - np.multiply(tile, CELLS)[:, None] for each in ends)
        (x0, y0), (x1, y1) = (np.floor(each).clip(0, CELLS).astype(int) for each in (lows, highs + 1))
        table = np.zeros((CELLS + 2, CELLS + 2), np.uint64)
        for x, y, add in ((x0, y0, np.add), (x1, y1, np.add), (x0, y1, np.subtract), (x1, y0, np.subtract)):
            add.at(table, (x + 1, y + 1), hashes)
        return list(table.cumsum(0).cumsum(1).cumsum(0).cumsum(1).tolist())

    def is_open(self, tile: Tile) -> bool:
        """Whether it is one sheet of ground that is walked in every direction, with nothing above or below."""
        if tile not in self._is_open:
            self._is_open[tile] = self._block(tile)[1] or self._is_sheet(self.patch(tile))
        return self._is_open[tile]

    def _layers(self, patch: Patch) -> Array:
        used, index = np.unique(patch.bodies, return_inverse=True)
        return np.asarray(np.array([self.bodies[number].layers for number in used.tolist()], np.int64)[index])

    def _is_sheet(self, patch: Patch) -> bool:
        if (patch.bodies < len(self._acting)).any() or not self.volumes.is_dry(patch.low, patch.high):
            return False
        if not patch.is_one_gentle_sheet(self._profile.walkable):
            return False
        if not self.volumes.has_bounds:
            return True
        count = int((patch.high - patch.low).max() / _BOUNDS_SPACING) + 2
        places = np.stack(np.meshgrid(*np.linspace(patch.low, patch.high, count).T), axis=2).reshape(-1, 2)
        return count**2 * len(patch.corners) < _MOST_TESTS and self.volumes.are_in_bounds(
            places, patch.surface(places)[0]
        )

    def _bounds(self, tile: Tile, side: int) -> tuple[Array, Array]:
        low = np.array(tile) * self.tile_size
        return low - self._margin, low + side * self.tile_size + self._margin

    def _block(self, tile: Tile) -> tuple[Patch, bool]:
        first = tile[0] // _BLOCK * _BLOCK, tile[1] // _BLOCK * _BLOCK
        if first not in self._blocks:
            if len(self._blocks) >= _MOST_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            low, high = self._bounds(first, _BLOCK)
            box, capsule = (np.append(low, -np.inf), np.append(high, np.inf)), self._sim.motor.capsule
            solids = [body for body in capsule.world.bodies_in(*box) if body.is_on(capsule.mask, capsule.excluded)]
            corners: list[Array] = [np.empty((0, 3, 3))]
            owners = [np.empty(0, int)]
            for body in (*self._acting, *solids):
                if self._numbers.setdefault(body, len(self.bodies)) == len(self.bodies):
                    self.bodies.append(body)
                indices, triangles = body.triangles_touching(*box)
                corners.append(triangles[np.argsort(indices)])
                owners.append(np.full(len(indices), self._numbers[body]))
            patch = Patch(np.concatenate(corners), np.concatenate(owners), low, high)
            self._blocks[first] = patch, self._is_sheet(patch)
        return self._blocks[first]
