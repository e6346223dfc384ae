"""Halves space where it is asked about, until each part holds few enough triangles to be a tile."""

from dataclasses import dataclass
from math import ceil, hypot, inf, log2
from typing import cast

from ..arrays import Array
from ..vectors import Vec3
from . import batch_mode
from .body import Body
from .boxes import Box, touching, widened
from .tile import Tile

_CENTRE = -21.375  # Keeps borders off the origin, and off the round numbers at which designers put floors and walls.
_WIDEST = 64.0  # Metres. Within a tile, float32 is good to 0.01 mm.
_NARROW, _NARROWEST = 4.0, 2.0  # Most queries span several narrow tiles, so those may hold three times as much.
_MOST_BODIES, _MOST_TRIANGLES = 24, 2500  # These bound the time that a tile takes to build.
_MOST_CACHED_TRIANGLES = 400_000
_MOST_IN_USE = 250  # Tiles.
_MOST_PREPARED = 15_000  # Each takes five times the memory, and lengthens the pauses of the garbage collector.
_MOST_PREPARED_IN_A_BATCH = 150_000  # Of about 2.5 kB each. An audit returns to each part of a level several times.
_TILE_OVERHEAD = 20  # What a tile costs in itself, counted in triangles.


@dataclass(slots=True)
class _Node:
    """A box of a k-d tree. One that has no halves is a tile's."""

    box: Box
    bodies: Array  # The indices of those that touch the box.
    halves: "tuple[_Node, ...]" = ()
    axis: int = 0
    middle: float = 0.0


class Tiling:
    def __init__(self, bodies: list[Body], rows: Array) -> None:
        """`rows` holds the bodies' boxes."""
        self._bodies, self._rows = bodies, rows
        # A power of two, so that borders stay where they are when the level grows.
        half = 2.0 ** ceil(log2(abs(rows).max(initial=0) - _CENTRE + 1))
        box = widened((_CENTRE,) * 6, half)
        self._root = self._recent = _Node(box, touching(rows, box))
        self._tiles: dict[Box, Tile] = {}
        self._in_use: dict[Box, Tile] = {}  # Those that may hold prepared triangles, oldest first.
        self._cached_triangles = self.tiles_built = 0

    def tiles_in(self, box: Box) -> list[Tile]:
        tiles, waiting = [], [self._root]
        while waiting:
            node = waiting.pop()
            while node.halves:
                if box[node.axis + 3] <= node.middle:
                    node = node.halves[0]
                    continue
                if box[node.axis] <= node.middle:
                    waiting.append(node.halves[0])
                node = node.halves[1]
            if tile := self._tile(node):
                tiles.append(tile)
            elif node.halves:  # It has just been halved.
                waiting.append(node)
        return tiles

    def next_tile(self, origin: Vec3, direction: Vec3, start: float, end: float) -> tuple[Tile | None, float]:
        """The tile that a ray is in just after `start`, and where it leaves that. None is empty space."""
        (x, y, z), (x0, y0, z0, x1, y1, z1), far = origin, self._recent.box, end * hypot(*direction)
        is_within = x0 + far < x < x1 - far and y0 + far < y < y1 - far and z0 + far < z < z1 - far
        node, tile = self._recent if is_within else self._root, None
        while node.halves or (not (tile := self._tile(node)) and node.halves):
            offset, pace = node.middle - origin[node.axis], direction[node.axis]
            is_upper = offset < 0.0 if not pace else (pace > 0.0) == (offset / pace <= start)
            if pace and start < offset / pace < end:
                end = offset / pace
            node = node.halves[1 if is_upper else 0]
        self._recent = node
        return tile, end

    def adopt(self, previous: "Tiling", changed: Array) -> None:
        """Takes over the tiles that touch none of the boxes in `changed`."""
        for box, tile in previous._tiles.items():
            if not (changed.size and len(touching(changed, widened(box, 1e-4)))):
                self._keep(box, tile)
        self._in_use = {box: tile for box, tile in previous._in_use.items() if box in self._tiles}

    def _tile(self, node: _Node) -> Tile | None:
        """None if the node is empty, or holds so much that it has now been halved."""
        tile = self._in_use.get(node.box)
        if tile is None and len(node.bodies) and (tile := self._tiles.get(node.box) or self._build(node)):
            self._use(node.box, tile)
        return tile

    def _use(self, box: Box, tile: Tile) -> None:
        """Forgets in batches. Freeing as fast as making would put off the garbage collector until its job was long."""
        prepared = sum(len(each.prepared) for each in self._in_use.values())
        most = _MOST_PREPARED_IN_A_BATCH if batch_mode.is_on else _MOST_PREPARED
        if prepared > most or len(self._in_use) > _MOST_IN_USE:
            for old in list(self._in_use)[: len(self._in_use) // 4 + 1]:
                self._in_use.pop(old).prepared.clear()
        self._in_use[box] = tile

    def _build(self, node: _Node) -> Tile | None:
        width = node.box[4] - node.box[1]
        allowance = 1 if width > _NARROW else 3 if width > _NARROWEST else inf
        if width > _WIDEST or len(node.bodies) > _MOST_BODIES * allowance:
            self._halve(node)
            return None
        contents, count, box = [], 0, widened(node.box, 1e-4)
        for index in node.bodies.tolist():
            body = self._bodies[index]
            if len(indices := body.indices_near(box)):
                contents.append((body, indices))
                count += len(indices)
                if count > _MOST_TRIANGLES * allowance:
                    self._halve(node)
                    return None
        if not contents:
            node.bodies = node.bodies[:0]
            return None
        self.tiles_built += 1
        self._keep(node.box, tile := Tile(node.box, contents))
        return tile

    def _halve(self, node: _Node) -> None:
        """Tiles are kept taller than wide, as a player is."""
        x0, y0, z0, x1, y1, z1 = node.box
        sizes = [x1 - x0, y1 - y0, (z1 - z0) / 2]
        axis = node.axis = sizes.index(max(sizes))
        node.middle = (node.box[axis] + node.box[axis + 3]) / 2
        rows = self._rows.take(node.bodies, axis=1)
        for side in (axis + 3, axis):
            box = cast(Box, (*node.box[:side], node.middle, *node.box[side + 1 :]))
            node.halves += (_Node(box, node.bodies[touching(rows, widened(box, 1e-4))]),)

    def _keep(self, box: Box, tile: Tile) -> None:
        while self._cached_triangles > _MOST_CACHED_TRIANGLES:
            self._cached_triangles -= _TILE_OVERHEAD + self._tiles.pop(next(iter(self._tiles))).size
        self._tiles[box] = tile
        self._cached_triangles += _TILE_OVERHEAD + tile.size
