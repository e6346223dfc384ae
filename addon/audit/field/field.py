"""All the nodes that the search has come near, in arrays that grow a tile at a time."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np

from ...arrays import Array
from ...vectors import Vec3
from ..bulk import distinct, grown, ranges
from ..cache import AuditCache
from . import nodes as n
from .column_table import NOWHERE, PITCH, STEPS, ColumnTable
from .columns import FAR
from .geometry import Geometry, Tile
from .nodes import DIRECTIONS, NODE, TILE, TILE_BITS, Profile
from .tile import build_tile

_COPIED = ("flags", "feet", "top", "level", "plane", "bed", "slope", "ground")
_SIGN_BITS = np.full(8, -128, np.int8).view(np.int64)[0]  # Tests all eight directions at once.
_EVERY_WAY = np.arange(8)
# Work is counted in ticks, so that a budget cuts every run at the same point.
_TILE_TICKS, _TRIANGLES_A_TICK, _OPEN_TILE_TICKS = 50, 5, 4


class Field:
    """Any look at a column can load a tile and replace the arrays, so never keep one across such a call."""

    def __init__(self, geometry: Geometry, profile: Profile, cache: AuditCache, detailed: Iterable[Vec3]) -> None:
        """The ground around each point of `detailed` keeps all its columns, however open it is."""
        self.geometry, self.profile, self._cache = geometry, profile, cache
        self.size = self.ticks = 0
        self.on_growth: dict[str, Callable[[int], None]] = {}  # By owner. Each is given the arrays' new length.
        self.x: Array = np.zeros(0, np.int32)  # In columns.
        self.y: Array = np.zeros(0, np.int32)
        self.body: Array = np.zeros(0, np.int32)  # An index of `geometry.bodies`.
        self._column: Array = np.zeros(0, np.int32)
        # An array for each part of a `NODE`, which is read much faster than a part of records.
        parts: list[Array] = [np.zeros(0, NODE)[name].copy() for name in _COPIED]
        self.flags, self.feet, self.top, self.level, self.plane, self.bed, self.slope, self.ground = parts
        self._ways: Array = np.zeros(0, np.int64)  # Each row of `ground` as one number.
        self.tiles_built = self.detailed_tiles = 0
        self._detailed = {geometry.tile_of(x, y) for x, y, _ in detailed}
        self._table, self._tiles = ColumnTable(), dict[Tile, slice]()

    def position(self, node: int) -> Vec3:
        spacing = self.profile.spacing
        return (self.x.item(node) + 0.5) * spacing, (self.y.item(node) + 0.5) * spacing, self.feet.item(node)

    def positions(self, nodes: Array) -> Array:
        found, spacing = np.empty((len(nodes), 3)), self.profile.spacing
        found[:, 0], found[:, 1] = (self.x[nodes] + 0.5) * spacing, (self.y[nodes] + 0.5) * spacing
        found[:, 2] = self.feet[nodes]
        return found

    def distances(self, starts: Array, ends: Array) -> Array:
        """Seen from above."""
        x, y = self.x.take(ends) - self.x.take(starts), self.y.take(ends) - self.y.take(starts)
        return np.asarray(np.hypot(x, y) * self.profile.spacing)

    def steepness(self, nodes: Array) -> Array:
        """The greater of the slopes along X and along Y."""
        return np.asarray(np.maximum(*np.abs(self.slope.take(nodes, axis=0)).T))

    def floors(self, nodes: Array) -> dict[str, Array]:
        return {"plane": self.plane.take(nodes), "slope": self.slope.take(nodes, axis=0)}

    def label(self, node: int) -> str:
        """Of the body that is its floor."""
        return "" if self.body[node] < 0 else self.geometry.bodies[self.body[node]].label

    def is_deadly(self, nodes: Array | int) -> Array:
        """Whether the floor of each is a kill volume."""
        return np.asarray(self.has(nodes, n.FATAL) & (self.body[nodes] < len(self.geometry.volumes.kills)))

    def is_on_a_lock(self, nodes: Array, keys: frozenset[str]) -> Array:
        """Whether the floor of each is gone for a player with these keys."""
        opened = {body for lock in self.geometry.volumes.locks if lock.keys <= keys for body in lock.bodies}
        indices = [index for index, body in enumerate(self.geometry.bodies) if body in opened] if opened else []
        return np.isin(self.body[nodes], indices)

    def has(self, nodes: Array | int, flags: int) -> Array:
        """Whether each has any of these flags."""
        found: Array = (self.flags[nodes] & flags).astype(bool)
        return found

    def at(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The nodes of some columns, each after the index of its column."""
        columns = self._columns_at(x, y)
        return ranges(self._table.first.take(columns), self._table.count.take(columns))

    def beside(self, nodes: Array, ways: Array) -> tuple[Array, Array]:
        """As `at`, for the column in one direction from each node."""
        return ranges(*self._beside(nodes, ways))

    def neighbours(self, nodes: Array, ways: Array = _EVERY_WAY) -> tuple[Array, Array, Array]:
        """Each pair of one of the nodes and a node in a column beside it, and the direction between them."""
        nodes, ways = nodes.repeat(len(ways)), ways[None].repeat(len(nodes), axis=0).ravel()
        pair, others = self.beside(nodes, ways)
        return nodes.take(pair), others, ways.take(pair)

    def unwalked(self, nodes: Array) -> tuple[Array, Array, Array]:
        """As `neighbours`, in the directions that are not plainly walked."""
        (pairs,) = (self.ground.take(nodes, axis=0).ravel() < 0).nonzero()
        starts, ways = nodes[pairs >> 3], pairs & 7
        pair, ends = self.beside(starts, ways)
        return starts[pair], ends, ways[pair]

    def is_rim(self, nodes: Array) -> Array:
        """Whether some direction is not plainly walked from each."""
        return np.asarray(self._ways[nodes] & _SIGN_BITS, bool)

    def is_solid(self, nodes: Array | int) -> Array:
        """Whether each is part of some plain ground."""
        return np.asarray(self._ways[nodes] & _SIGN_BITS != _SIGN_BITS)

    def walked_to(self, nodes: Array) -> tuple[Array, Array]:
        """The pairs between which the ground is plainly walkable."""
        layers = self.ground.take(nodes, axis=0).ravel()
        (pairs,) = (layers >= 0).nonzero()
        starts = nodes[pairs >> 3]
        first, count = self._beside(starts, pairs & 7, TILE)
        return starts, first + np.minimum(layers[pairs], count - 1, dtype=np.intp)

    def around(self, x: float, y: float, reach: float) -> Array:
        """The nodes of the columns in a square."""
        spacing, table = self.profile.spacing, self._table
        x0, x1 = int((x - reach) // spacing), int((x + reach) // spacing)
        y0, y1 = int((y - reach) // spacing), int((y + reach) // spacing)
        if (x0 ^ x1 | y0 ^ y1) >> TILE_BITS == 0 and (first := table.find_one(x0, y0)):  # Within one tile.
            starts = range(first, first + (x1 - x0) * PITCH + 1, PITCH)
            firsts, counts, last = table.first.item, table.count.item, y1 - y0
            return np.concatenate([np.arange(firsts(at), firsts(at + last) + counts(at + last)) for at in starts])
        xs, ys = np.arange(x0, x1 + 1), np.arange(y0, y1 + 1)
        columns = distinct(self._columns_at(xs[:, None], ys).ravel())
        return ranges(table.first[columns], table.count[columns])[1]

    def tiles_around(self, nodes: Array) -> list[Tile]:
        """Those that the nodes are in or beside, in the order in which they were loaded."""
        x, y = self.x[nodes].astype(np.int64), self.y[nodes].astype(np.int64)
        corners = [(x + dx >> TILE_BITS) * 2**32 + (y + dy >> TILE_BITS) + 2**31 for dx, dy in DIRECTIONS[1::2]]
        keys = distinct(np.concatenate(corners)).tolist()
        tiles = [(key >> 32, key % 2**32 - 2**31) for key in keys]
        return sorted(tiles, key=lambda tile: self.nodes_of(tile).start)

    def nodes_of(self, tile: Tile) -> slice:
        if tile not in self._tiles:
            self._load(tile)
        return self._tiles[tile]

    def add_loose(self, position: Vec3, level: float, is_wet: bool = False) -> int:
        """A node for a place that was stood on between the columns. No other node leads to it."""
        node = np.zeros(1, NODE)
        node["flags"], node["ground"] = n.STANDABLE | n.FITS | n.CRAMPED | n.BY_SLIM | is_wet * n.WET, -1
        node["bed"] = position[2] - 1.0 * is_wet
        node["feet"], node["top"], node["level"], node["plane"] = position[2], FAR, level, level
        return self._append(node, position[0] // self.profile.spacing, position[1] // self.profile.spacing, -1)

    def _beside(self, nodes: Array, ways: Array, open_stride: int = 1) -> tuple[Array, Array]:
        """The first node, and how many there are, of the column in one direction from each node."""
        table, columns = self._table, self._column[nodes] + STEPS[ways]
        if np.count_nonzero(count := table.count[columns]) < len(count):
            (unknown,) = (count == 0).nonzero()
            own = nodes.take(unknown)
            x, y = DIRECTIONS.take(ways.take(unknown), axis=0).T * np.where(self.has(own, n.OPEN), open_stride, 1)
            columns[unknown] = self._columns_at(self.x.take(own) + x, self.y.take(own) + y)
            count = table.count.take(columns)
        return table.first[columns], count

    def _columns_at(self, x: Array, y: Array) -> Array:
        columns = self._table.find(x, y)
        if np.count_nonzero(columns) == columns.size:
            return columns
        missing = ((each[columns == 0] >> TILE_BITS).tolist() for each in np.broadcast_arrays(x, y))
        for tile in dict.fromkeys(zip(*missing, strict=True)):
            self._load(tile)
        return self._table.find(x, y)

    def _load(self, tile: Tile) -> None:
        first = self.size
        self._add_nodes(tile)
        self._tiles[tile] = slice(first, self.size)

    def _add_nodes(self, tile: Tile) -> None:
        geometry, patch = self.geometry, self.geometry.patch(tile)
        ring = (tile, *product(range(tile[0] - 1, tile[0] + 2), range(tile[1] - 1, tile[1] + 2)))
        # The tiles around an open one are open too, or else detailed sheets, so every column beside it has its floor.
        if all(each not in self._detailed and geometry.is_open(each) for each in ring):
            x, y = tile[0] * TILE + TILE // 2, tile[1] * TILE + TILE // 2
            height, normal, body = patch.surface((np.array([[x, y]]) + 0.5) * self.profile.spacing)
            node = np.zeros(1, NODE)
            node["flags"], node["top"], node["ground"] = n.STANDABLE | n.FIRM | n.FITS | n.PLAIN | n.OPEN, FAR, 1
            node["feet"] = node["level"] = node["plane"] = height
            node["slope"] = -normal[:, :2] / normal[:, 2:]
            self.ticks += _OPEN_TILE_TICKS
            self._table.add(tile, self._append(node, x, y, body), np.ones(1, int))
            return
        if (known := self._cache.array(digest := geometry.digest(tile))) is None:
            known = build_tile(geometry.source(tile), self.profile).view(np.uint8)
            if self._cache.keeps_tiles:
                self._cache.keep_array(digest, known)
            self.tiles_built += 1
        nodes = known.view(NODE)
        self.ticks += _TILE_TICKS + len(patch.corners) // _TRIANGLES_A_TICK
        self.detailed_tiles += 1
        columns = nodes["column"].astype(np.int32)
        i, j = columns >> TILE_BITS, columns & TILE - 1
        first = self._table.add(tile, self.size, np.bincount(columns, minlength=TILE**2))
        bodies = np.append(patch.bodies, -1).take(nodes["triangle"])
        self._append(nodes, tile[0] * TILE + i, tile[1] * TILE + j, bodies, first + i * PITCH + j)

    def _append(
        self, nodes: Array, x: Array | float, y: Array | float, body: Array | int, column: Array | int = NOWHERE
    ) -> int:
        start, self.size = self.size, self.size + len(nodes)
        parts = {"x": x, "y": y, "body": body, "_column": column, **{name: nodes[name] for name in _COPIED}}
        if self.size > len(self.x):
            for name in parts:
                setattr(self, name, grown(getattr(self, name), self.size))
            self._ways = self.ground.view(np.int64)[:, 0]
            for grow in self.on_growth.values():
                grow(len(self.x))
        for name, values in parts.items():
            getattr(self, name)[start : self.size] = values
        return start
