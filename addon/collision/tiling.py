"""Cuts space into tiles where it is asked about: large ones where there is little, and small ones in a crowd."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .body import Body
from .boxes import Box, touching
from .grid import Cell, cell_box, cells_in, widened
from .tile import Tile

_MOST_BODIES = 24  # In a tile, unless it is as small as tiles get.
_MOST_TRIANGLES = 2500
_NARROWEST = 2.0
_MOST_CACHED_TRIANGLES = 400_000
_MOST_IN_USE = 250  # Tiles.
_MOST_PREPARED = 15_000  # Each takes ten times the memory, and lengthens the pauses of the garbage collector.
_TILE_OVERHEAD = 20  # What a tile costs in itself, counted in triangles.


class _Part:
    """A cell, or a half of a part. One that has no halves is a tile's."""

    __slots__ = ("axis", "bodies", "box", "halves", "middle")

    def __init__(self, box: Box, bodies: Array) -> None:
        self.box = box
        self.bodies = bodies
        self.halves: tuple[_Part, _Part] | None = None
        self.axis, self.middle = 0, 0.0


class Tiling:
    def __init__(self, bodies: list[Body], rows: Array) -> None:
        """`rows` holds the bodies' boxes."""
        self._bodies, self._rows = bodies, rows
        self._cells: dict[Cell, _Part] = {}
        self._tiles: dict[Box, Tile] = {}
        self._cached_triangles = 0
        self._in_use: dict[Box, Tile] = {}  # Those that may hold prepared triangles, oldest first.
        self.tiles_built = 0

    def tiles_in(self, box: Box) -> list[Tile]:
        tiles, waiting = [], [self._cell(cell) for cell in cells_in(box)]
        while waiting:
            part = waiting.pop()
            while part.halves:
                lower, upper = part.halves
                if box[part.axis] > part.middle:
                    part = upper
                else:
                    if box[part.axis + 3] > part.middle:
                        waiting.append(upper)
                    part = lower
            if (tile := self._tile(part)) is not None:
                tiles.append(tile)
            elif part.halves:
                waiting.append(part)
        return tiles

    def tiles_along(
        self, cell: Cell, origin: Vec3, direction: Vec3, start: float, end: float
    ) -> Iterator[tuple[Tile, float, float]]:
        """The tiles that a ray crosses within a cell, nearest first, with where it enters and leaves each."""
        waiting = [(self._cell(cell), start, end)]
        while waiting:
            part, start, end = waiting.pop()
            while part.halves:
                at, pace = origin[part.axis] - part.middle, direction[part.axis]
                lower, upper = part.halves
                first, last = upper if at + pace * start > 0 else lower, upper if at + pace * end > 0 else lower
                if first is not last:
                    waiting.append((last, -at / pace, end))
                    end = -at / pace
                part = first
            if (tile := self._tile(part)) is not None:
                yield tile, start, end
            elif part.halves:
                waiting.append((part, start, end))

    def adopt(self, previous: "Tiling", changed: Array) -> None:
        """Takes over the tiles that touch none of the boxes in `changed`."""
        for box, tile in previous._tiles.items():
            if not (changed.size and len(touching(changed, widened(box, 1e-4)))):
                self._keep(box, tile)
        self._in_use = {box: tile for box, tile in previous._in_use.items() if box in self._tiles}

    def _cell(self, cell: Cell) -> _Part:
        part = self._cells.get(cell)
        if part is None:
            box = cell_box(cell)
            part = self._cells[cell] = _Part(box, touching(self._rows, widened(box, 1e-4)))
        return part

    def _tile(self, part: _Part) -> Tile | None:
        """None if the part is empty, or holds so much that it has now been halved."""
        tile = self._in_use.get(part.box)
        if tile is None and len(part.bodies):
            tile = self._tiles[part.box] if part.box in self._tiles else self._build(part)
            if tile is not None:
                self._use(part.box, tile)
        return tile

    def _use(self, box: Box, tile: Tile) -> None:
        """Forgets in batches. Freeing as fast as making would put off the garbage collector until its job was long."""
        prepared = sum(each.prepared_count for each in self._in_use.values())
        if prepared > _MOST_PREPARED or len(self._in_use) > _MOST_IN_USE:
            for old in list(self._in_use)[: len(self._in_use) // 4 + 1]:
                self._in_use.pop(old).forget_prepared()
        self._in_use[box] = tile

    def _build(self, part: _Part) -> Tile | None:
        may_halve = part.box[4] - part.box[1] > _NARROWEST
        if may_halve and len(part.bodies) > _MOST_BODIES:
            self._halve(part)
            return None
        contents, count, box = [], 0, widened(part.box, 1e-4)
        for index in part.bodies.tolist():
            body = self._bodies[index]
            if len(indices := body.indices_near(box)):
                contents.append((body, indices))
                count += len(indices)
                if may_halve and count > _MOST_TRIANGLES:
                    self._halve(part)
                    return None
        if not contents:
            part.bodies = np.empty(0, int)
            return None
        self.tiles_built += 1
        self._keep(part.box, tile := Tile(part.box, contents))
        return tile

    def _halve(self, part: _Part) -> None:
        """Tiles are kept taller than wide, as a player is."""
        x0, y0, z0, x1, y1, z1 = part.box
        sizes = [x1 - x0, y1 - y0, (z1 - z0) / 2]
        axis = part.axis = sizes.index(max(sizes))
        part.middle = (part.box[axis] + part.box[axis + 3]) / 2
        rows, halves = self._rows.take(part.bodies, axis=1), []
        for side in (axis + 3, axis):
            x0, y0, z0, x1, y1, z1 = (part.middle if i == side else limit for i, limit in enumerate(part.box))
            box = (x0, y0, z0, x1, y1, z1)
            halves.append(_Part(box, part.bodies[touching(rows, widened(box, 1e-4))]))
        part.halves = (halves[0], halves[1])

    def _keep(self, box: Box, tile: Tile) -> None:
        while self._cached_triangles > _MOST_CACHED_TRIANGLES:
            self._cached_triangles -= _TILE_OVERHEAD + len(self._tiles.pop(next(iter(self._tiles))))
        self._tiles[box] = tile
        self._cached_triangles += _TILE_OVERHEAD + len(tile)
