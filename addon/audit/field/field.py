"""All the nodes that the search has come near, in arrays that grow a tile at a time."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np

from ...arrays import Array
from ...vectors import Vec3
from ..cache import AuditCache
from . import nodes as n
from .columns import FAR, ranges
from .geometry import Geometry, Tile
from .nodes import DIRECTIONS, NODE, TILE, TILE_BITS, Profile
from .tile import build_tile

_COPIED = ("flags", "feet", "top", "level", "ground")
_SIGN_BITS = np.full(8, -128, np.int8).view(np.int64)[0]  # Tests all eight directions at once.
_WRAP = 4096  # Tiles. The table of tiles repeats after this many: 32 km for the default player.
_FEWEST_ROWS = 2**18  # Memory that is never written to costs nothing.
_STEPS_X, _STEPS_Y = DIRECTIONS.T.copy()
_EVERY_WAY = np.arange(8)
# Work is counted in ticks, so that a budget cuts every run at the same point.
_TILE_TICKS, _TRIANGLES_A_TICK, _OPEN_TILE_TICKS = 50, 5, 4


def grown(array: Array, size: int, fill: float = 0) -> Array:
    """With at least this many rows."""
    if size <= len(array):
        return array
    larger = np.zeros((max(size, 2 * len(array), _FEWEST_ROWS), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    if fill:
        larger[len(array) :] = fill
    return larger


class Field:
    """Any look at a column can load a tile and replace the arrays, so never keep one across such a call."""

    def __init__(self, geometry: Geometry, profile: Profile, cache: AuditCache, detailed: Iterable[Vec3]) -> None:
        """The ground around each point of `detailed` keeps all its columns, however open it is."""
        self.geometry, self.profile, self._cache = geometry, profile, cache
        self.size = self.ticks = 0
        self.on_growth: dict[str, Callable[[int], None]] = {}  # By owner. Each is given the arrays' new length.
        self.nodes: Array = np.zeros(0, NODE)
        self.x: Array = np.zeros(0, np.int32)  # In columns.
        self.y: Array = np.zeros(0, np.int32)
        self.body: Array = np.zeros(0, np.int32)  # An index of `geometry.bodies`.
        # Copies of the most used fields, which are read much faster when they lie together.
        copies: list[Array] = [self.nodes[name].copy() for name in _COPIED]
        self.flags, self.feet, self.top, self.level, self.ground = copies
        self.tiles_built = self.detailed_tiles = 0
        self._detailed = {geometry.tile_of(x, y) for x, y, _ in detailed}
        self._tiles = np.zeros(_WRAP**2, np.int32)  # Its first column. Negative for an open tile, which has only one.
        self._first: Array = np.zeros(1, np.int32)
        self._count: Array = np.zeros(1, np.int16)
        self._columns = 1

    def position(self, node: int) -> Vec3:
        spacing = self.profile.spacing
        return (self.x.item(node) + 0.5) * spacing, (self.y.item(node) + 0.5) * spacing, self.feet.item(node)

    def positions(self, nodes: Array) -> Array:
        spacing = self.profile.spacing
        return np.column_stack([(self.x[nodes] + 0.5) * spacing, (self.y[nodes] + 0.5) * spacing, self.feet[nodes]])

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
        found: Array = self.flags[nodes] & flags > 0
        return found

    def at(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The nodes of some columns, each after the index of its column."""
        columns = self._columns_at(x, y)
        return ranges(self._first[columns], self._count[columns])

    def neighbours(self, nodes: Array, ways: Array = _EVERY_WAY) -> tuple[Array, Array, Array]:
        """Each pair of one of the nodes and a node in a column beside it, and the direction between them."""
        x, y = (self.x[nodes, None] + DIRECTIONS[ways, 0]).ravel(), (self.y[nodes, None] + DIRECTIONS[ways, 1]).ravel()
        pair, others = self.at(x, y)
        own, way = np.divmod(pair, len(ways))
        return nodes[own], others, ways[way]

    def is_rim(self, nodes: Array) -> Array:
        """Whether some direction is not plainly walked from each."""
        return np.asarray(self.ground.view(np.int64)[nodes, 0] & _SIGN_BITS != 0)

    def is_solid(self, nodes: Array | int) -> Array:
        """Whether each is part of some plain ground."""
        return np.asarray(self.ground.view(np.int64)[nodes, 0] & _SIGN_BITS != _SIGN_BITS)

    def walked_to(self, nodes: Array) -> tuple[Array, Array, Array]:
        """The pairs between which the ground is plainly walkable, and their distances."""
        layers = self.ground[nodes]
        own, way = np.nonzero(layers >= 0)
        starts = nodes[own]
        x, y, stride = self.x[starts], self.y[starts], np.where(self.has(starts, n.OPEN), TILE, 1)
        columns = self._columns_at(x + _STEPS_X[way] * stride, y + _STEPS_Y[way] * stride)
        ends = self._first[columns] + np.minimum(layers[own, way], self._count[columns] - 1)
        return (
            starts,
            ends,
            np.hypot(self.x[ends] - x, self.y[ends] - y) * self.profile.spacing,
        )

    def around(self, x: float, y: float, reach: float) -> Array:
        """The nodes of the columns in a square."""
        spacing = self.profile.spacing
        x0, x1, y0, y1 = (int(each // spacing) for each in (x - reach, x + reach, y - reach, y + reach))
        if (x0 ^ x1 | y0 ^ y1) >> TILE_BITS == 0 and (first := self._first_column(x0, y0)) > 0:  # Within one tile.
            rows = range(first, first + (x1 - x0) * TILE + 1, TILE)
            ends = ((self._first.item(row), row + y1 - y0) for row in rows)
            return np.array(
                [
                    node
                    for start, last in ends
                    for node in range(start, self._first.item(last) + self._count.item(last))
                ],
                int,
            )
        xs, ys = np.arange(x0, x1 + 1), np.arange(y0, y1 + 1)
        columns = np.unique(self._columns_at(xs.repeat(len(ys)), np.tile(ys, len(xs))))
        return ranges(self._first[columns], self._count[columns])[1]

    def tiles_around(self, nodes: Array) -> Array:
        """Those that the nodes are in or beside, in the order in which they were loaded."""
        x, y = self.x[nodes].astype(np.int64), self.y[nodes].astype(np.int64)
        corners = [(x + dx >> TILE_BITS) * 2**32 + (y + dy >> TILE_BITS) + 2**31 for dx, dy in DIRECTIONS[1::2]]
        tiles = np.column_stack(np.divmod(np.unique(np.concatenate(corners)), 2**32)) - (0, 2**31)
        return np.asarray(tiles[np.argsort(self.nodes_of(tiles)[0])])

    def nodes_of(self, tiles: Array) -> tuple[Array, Array]:
        """The first node of each tile, and how many it has."""
        x, y = (tiles * TILE).T
        first, last = self._columns_at(x, y), self._columns_at(x + TILE - 1, y + TILE - 1)
        return self._first[first], self._first[last] + self._count[last] - self._first[first]

    def add_loose(self, position: Vec3, level: float, is_wet: bool = False) -> int:
        """A node for a place that was stood on between the columns. No other node leads to it."""
        node = np.zeros(1, NODE)
        node["flags"], node["ground"] = n.STANDABLE | n.FITS | n.CRAMPED | is_wet * n.WET, -1
        node["bed"] = position[2] - 1.0 * is_wet
        node["feet"], node["top"], node["level"], node["plane"] = position[2], FAR, level, level
        return self._append(node, position[0] // self.profile.spacing, position[1] // self.profile.spacing, -1)

    def _first_column(self, x: int, y: int) -> int:
        """As `_columns_at` for one, but 0 if its tile is open or has not been loaded."""
        first: int = self._tiles.item((x >> TILE_BITS & _WRAP - 1) * _WRAP + (y >> TILE_BITS & _WRAP - 1))
        return first + (x & TILE - 1) * TILE + (y & TILE - 1) if first > 0 else 0

    def _columns_at(self, x: Array, y: Array) -> Array:
        tile_x, tile_y = x >> TILE_BITS, y >> TILE_BITS  # Several times as fast as division.
        keys = (tile_x & _WRAP - 1) * _WRAP + (tile_y & _WRAP - 1)
        first = self._tiles[keys]
        if not first.all():
            missing = np.flatnonzero(first == 0)
            for index in missing[np.sort(np.unique(keys[missing], return_index=True)[1])].tolist():
                self._tiles[keys[index]] = self._load((int(tile_x[index]), int(tile_y[index])))
            first = self._tiles[keys]
        return np.where(first < 0, -first, first + (x & TILE - 1) * TILE + (y & TILE - 1))

    def _load(self, tile: Tile) -> int:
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
            return -self._add_columns(self._append(node, x, y, body), np.ones(1, int))
        digest = geometry.digest(tile)
        nodes = self._cache.tile(digest)
        if nodes is None:
            self._cache.keep_tile(digest, nodes := build_tile(geometry.source(tile, patch), self.profile))
            self.tiles_built += 1
        self.ticks += _TILE_TICKS + len(patch.corners) // _TRIANGLES_A_TICK
        self.detailed_tiles += 1
        i, j = np.divmod(nodes["column"].astype(int), TILE)
        first = self._append(
            nodes, tile[0] * TILE + i, tile[1] * TILE + j, np.append(patch.bodies, -1)[nodes["triangle"]]
        )
        return self._add_columns(first, np.bincount(nodes["column"], minlength=TILE**2))

    def _add_columns(self, first_node: int, counts: Array) -> int:
        start, self._columns = self._columns, self._columns + len(counts)
        self._first, self._count = grown(self._first, self._columns), grown(self._count, self._columns)
        self._first[start : self._columns] = first_node + np.cumsum(counts) - counts
        self._count[start : self._columns] = counts
        return start

    def _append(self, nodes: Array, x: Array | float, y: Array | float, body: Array | int) -> int:
        start, self.size = self.size, self.size + len(nodes)
        if self.size > len(self.nodes):
            self.nodes, self.x, self.y, self.body = (
                grown(each, self.size) for each in (self.nodes, self.x, self.y, self.body)
            )
            self.flags, self.feet, self.top, self.level, self.ground = (
                grown(getattr(self, name), self.size) for name in _COPIED
            )
            for grow in self.on_growth.values():
                grow(len(self.nodes))
        added = slice(start, self.size)
        self.nodes[added], self.x[added], self.y[added], self.body[added] = nodes, x, y, body
        for name in _COPIED:
            getattr(self, name)[added] = nodes[name]
        return start
