"""The level's triangles, tile by tile."""

from hashlib import blake2b
from itertools import product
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...collision import Body
from ...motion.simulation import Simulation
from ...motion.volumes.links import Links
from .columns import upward_normals
from .nodes import TILE, Profile
from .patch import Patch
from .tile import TileSource, column_places
from .volumes import Volumes

Tile = tuple[int, int]

CELLS = 8  # Along a tile's side. A played move depends only on the cells that it came near.
_MIX = np.uint64(0x9E3779B97F4A7C15)
_BLOCK = 8  # Tiles along a block's side. A block's triangles are fetched from the world at once.
_BLOCK_CELLS = _BLOCK * CELLS
_MOST_BLOCKS = _MOST_PATCHES = 64
_BOUNDS_SPACING, _MOST_TESTS = 1.0, 1_000_000  # Of the points at which open ground must be within the bounds.


class _Block(NamedTuple):
    patch: Patch
    is_open: bool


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
        self._blocks: dict[Tile, _Block] = {}
        self._patches: dict[Tile, Patch] = {}
        self._is_open: dict[Tile, bool] = {}
        self._cell_sums: dict[Tile, Array] = {}  # By block.
        self._digests: dict[Tile, bytes] = {}

    def tile_of(self, x: float, y: float) -> Tile:
        return int(x // self.tile_size), int(y // self.tile_size)

    def patch(self, tile: Tile) -> Patch:
        if tile not in self._patches:
            if len(self._patches) >= _MOST_PATCHES:
                del self._patches[next(iter(self._patches))]
            self._patches[tile] = self._block(tile).patch.within(*self._bounds(tile, 1))
        return self._patches[tile]

    def source(self, tile: Tile) -> TileSource:
        patch = self.patch(tile)
        layers = np.array([body.layers for body in self.bodies], np.int64)[patch.bodies]
        is_fatal, is_steppable = patch.bodies < len(self._acting), layers & self._sim.settings.stair_detection_mask > 0
        return TileSource((tile[0] * TILE, tile[1] * TILE), patch.corners, is_fatal, is_steppable, *self._volumes(tile))

    def digest(self, tile: Tile) -> bytes:
        """Equal for two tiles at one place in which a player moves alike."""
        if tile not in self._digests:
            parts = (np.array(tile), self.patch(tile).hashes, *self._volumes(tile))
            self._digests[tile] = blake2b(b"".join(part.tobytes() for part in parts), digest_size=12).digest()
        return self._digests[tile]

    def _volumes(self, tile: Tile) -> tuple[Array, Array, Array]:
        """The gates, the water and the bounds of its source."""
        gates: Array = self._gates
        volumes, (low, high) = self.volumes, self._bounds(tile, 1)
        if len(gates):
            gates = gates[((gates[:, :2] > low - 1) & (gates[:, :2] < high + 1)).all(axis=1)]
        first = tile[0] * TILE, tile[1] * TILE
        places = column_places(first, self._profile.spacing) if volumes.waters or volumes.has_bounds else low[None]
        return gates, volumes.water_at(places), volumes.bounds_at(places)

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        size = self.tile_size / CELLS
        return int(x // size), int(y // size)

    def box_digest(self, box: tuple[int, int, int, int]) -> int:
        """As `digest`, for the cells from a least to a greatest X and Y."""
        total, (x0, y0, x1, y1) = 0, box
        side = _BLOCK_CELLS
        for block in product(range(x0 // side, x1 // side + 1), range(y0 // side, y1 // side + 1)):
            if block not in self._cell_sums:
                self._cell_sums[block] = self._sum_cells((block[0] * _BLOCK, block[1] * _BLOCK))
            at, x, y = self._cell_sums[block].item, block[0] * side, block[1] * side
            low, high, first, last = max(x0 - x, 0), min(x1 - x + 1, side), max(y0 - y, 0), min(y1 - y + 1, side)
            total += at(high, last) - at(high, first) - at(low, last) + at(low, first)
        return total % 2**64

    def _sum_cells(self, first: Tile) -> Array:
        """A block's summed-area table, in which each cell holds the hashes of the triangles whose boxes touch it."""
        patch, boxes, side = self._block(first).patch, self.volumes.boxes, _BLOCK_CELLS
        hashes = np.append(patch.hashes, self.volumes.hashes)
        ends = (np.hstack([patch.boxes[end], boxes[:, end].T]) for end in (0, 1))
        lows, highs = (each * (CELLS / self.tile_size) - np.multiply(first, CELLS)[:, None] for each in ends)
        (x0, y0), (x1, y1) = (np.floor(each).clip(0, side).astype(int) + 1 for each in (lows, highs + 1))
        table = np.zeros((side + 2, side + 2), np.uint64)
        for x, y, add in ((x0, y0, np.add), (x1, y1, np.add), (x0, y1, np.subtract), (x1, y0, np.subtract)):
            add.at(table.ravel(), x * (side + 2) + y, hashes)
        return table.cumsum(0).cumsum(1).cumsum(0).cumsum(1)

    def is_open(self, tile: Tile) -> bool:
        """Whether it is one sheet of ground that is walked in every direction, with nothing above or below."""
        if tile not in self._is_open:
            self._is_open[tile] = self._block(tile).is_open or self._is_sheet(self.patch(tile))
        return self._is_open[tile]

    def _is_sheet(self, patch: Patch) -> bool:
        if not (patch.is_one_gentle_sheet() and self.volumes.is_dry(patch.low, patch.high)):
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

    def _block(self, tile: Tile) -> _Block:
        first = tile[0] // _BLOCK * _BLOCK, tile[1] // _BLOCK * _BLOCK
        if first not in self._blocks:
            if len(self._blocks) >= _MOST_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            low, high = self._bounds(first, _BLOCK)
            box, capsule = (np.append(low, -np.inf), np.append(high, np.inf)), self._sim.motor.capsule
            solids = [body for body in capsule.world.bodies_in(*box) if body.is_on(capsule.mask, capsule.excluded)]
            patch = self._patch_of([*self._acting, *solids], box)
            self._blocks[first] = _Block(patch, self._is_sheet(patch))
        return self._blocks[first]

    def _patch_of(self, bodies: list[Body], box: tuple[Array, Array]) -> Patch:
        parts: list[Array] = [np.empty((0, 3, 3))]
        for body in bodies:
            if self._numbers.setdefault(body, len(self.bodies)) == len(self.bodies):
                self.bodies.append(body)
            indices, triangles = body.triangles_touching(*box)
            parts.append(triangles.take(np.argsort(indices), 0))
        corners, counts = np.concatenate(parts), [len(part) for part in parts[1:]]
        owners = np.array([self._numbers[body] for body in bodies], int).repeat(counts)
        hashes = np.array([body.layers * 4 for body in bodies], np.uint64).repeat(counts)
        hashes = hashes + (owners < len(self._acting)) + (owners < len(self.volumes.kills))
        for word in corners.reshape(-1, 9).view(np.uint64).T:
            hashes = (hashes ^ word) * _MIX
            hashes ^= hashes >> np.uint64(29)
        normals, faces_up = upward_normals(corners)
        is_gentle = faces_up & (normals[:, 2] >= self._profile.walkable) & (owners >= len(self._acting))
        return Patch(corners, owners, hashes, is_gentle, box[0][:2], box[1][:2])
