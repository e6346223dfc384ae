"""Finds holes in the ground that the capsule only just fits, which a walk from cell to cell passes over."""

from itertools import product
from math import ceil, dist, hypot

from ...collision import Capsule
from ...motion.motor.placing import push_out
from ...vectors import DOWN, Vec3
from .graph import CELL, SearchNode, cell_of
from .search import Search, Work

_ROOMY = 0.15  # With this much room all round the capsule, a walk drops in by itself.
_SPARES = (0.04, 0.008, 0.002)  # The most room all round that can be had shows best where the middle is.
_TRIES = 3


class Holes:
    def __init__(self, search: Search) -> None:
        self._search, self._bot = search, search.bot
        self._capsule = own = search.bot.motor.capsule
        self._roomy, *self._snug = (
            Capsule(own.world, own.radius + spare, own.mask, own.excluded) for spare in (_ROOMY, *_SPARES)
        )
        count = ceil(CELL / (1.4 * own.radius))  # No circle of the capsule's size fits between the probes.
        self._offsets = [(index + 0.5) * CELL / count for index in range(count)]
        self._tries: dict[tuple[int, int, int], int] = {}
        search.on_new_place.append(self._note)

    def _note(self, node: SearchNode) -> None:
        if node.state.footing is None:
            return
        capsule, (x, y, _), z = self._capsule, node.state.position, node.state.footing.height
        column, row = cell_of((x, y))
        for right, ahead in product(self._offsets, repeat=2):
            over = (column * CELL + right, row * CELL + ahead, z + CELL)
            if not capsule.probe(over, DOWN, 2 * CELL, capsule.mask):
                length = max(hypot(over[0] - x, over[1] - y), 1e-9)
                toward = ((over[0] - x) / length, (over[1] - y) / length, 0.0)
                if not capsule.probe((x, y, over[2]), toward, length, capsule.mask):
                    self._search.schedule(node, self._drop_in(node, (over[0], over[1], z)))
                    return

    def _drop_in(self, origin: SearchNode, point: Vec3) -> Work:
        middle = None if self._room_for(self._roomy, point) else self._middle_of(point)
        if middle:
            key = (*cell_of(middle), round(point[2] / CELL))
            if self._tries.get(key, 0) < _TRIES:
                rollout = self._search.rollout(origin)
                rollout.stand_at(middle[0], middle[1])
                dropped = rollout.last.respawn or rollout.state.position[2] < point[2] - 2 * self._capsule.radius
                self._tries[key] = _TRIES if dropped else self._tries.get(key, 0) + 1
                self._search.record(rollout)
        yield from ()

    def _middle_of(self, point: Vec3) -> Vec3 | None:
        fits = None
        for capsule in reversed(self._snug):
            if not (roomier := self._room_for(capsule, fits or point)):
                break
            fits = roomier
        return fits

    def _room_for(self, capsule: Capsule, point: Vec3) -> Vec3 | None:
        """Where a capsule that is sunk to its waist in the hole is clear of the rim."""
        height = 2 * capsule.radius + CELL
        start = (point[0], point[1], point[2] - height / 2)
        free = push_out(capsule, self._bot.settings, start, height)
        if free is None or dist(free, start) > 2 * capsule.radius or abs(free[2] - start[2]) > CELL / 2:
            return None
        return free[0], free[1], point[2]
