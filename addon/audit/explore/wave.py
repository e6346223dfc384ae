"""Spreads through the air from some nodes, and labels each node with the highest flight that gets there.

It is generous: a flight may curve, and may slow down to rise. So it misses little, and what it finds is checked.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...arrays import Array
from ...motion.abilities.ability import Reach
from ...vectors import Vec3
from ..bulk import distinct, first_of_each, grown
from ..field import nodes as n
from .graph import Work
from .search import Search

LONGEST_LEAP = 32.0
DEEP = 1.5  # Metres below the highest floor on the way.
_AXES = np.arange(0, 8, 2)  # A diagonal step could pass a slim node through a wall.
MOST_SLIM = 4  # Columns in a row.
_MOST_DETOUR = 0.6  # Metres. The bot cannot fly round a corner and back.
_HIGH = 2.5  # So far over the floor, as over plain ground, a slightly better flight is not worth spreading.
_LEAST_GAINS = np.array([0.03, 0.3])  # Of a better label: near the floor, and high or over plain ground.
_FEWEST_LABELS = 2**15
_DISTANCE_COST = 0.08  # Of two flights that are about as high, the shorter one wins.

LABEL = np.dtype([
    ("z", "f4"),  # The highest that the feet can be here.
    ("launch", "i4"),
    ("parent", "i4"),
    ("distance", "f4"),  # In a straight line.
    ("peak", "f4"),
    ("rising", "f4"),  # Seconds until it begins to fall.
    ("crest", "i4"),  # The node with the highest floor on the way.
    ("brink", "i4"),  # The first node after the last high floor on the way.
    ("roof", "f4"),  # The lowest `top` on the way.
    ("throat", "i4"),  # The slim node at the narrowest place on the way, or -1.
    ("steps", "i2"),
    ("doubtful", "?"),  # It slid down a steep face, or passed between close walls.
], align=True)  # fmt: skip


def room_beside(search: Search, slim: int, rim: float, z: float) -> Vec3 | None:
    """Where the real capsule has room beside a slim node: on its floor if it has one, or else in its shaft.

    `rim` is the level of the ground before it, and `z` the height of the flight.
    """
    field, (x, y, floor) = search.field, search.field.position(slim)
    profile = field.profile
    # In a hole it must fit where its widest part passes the rim.
    heights = [rim - profile.radius - 0.02] if floor < rim - 2 * profile.radius else [floor + 0.01]
    heights += [field.level.item(slim) + 0.01] * bool(field.level[slim] > floor + 0.01 > rim - profile.radius)
    heights += [z // profile.spacing * profile.spacing] if z > rim + 0.5 else []
    within = profile.radius - profile.slim_radius + 0.02
    fitted = ((search.trials.fit((x, y, each), within), each) for each in heights)
    return next((free for free, each in fitted if free and free[2] - each < 0.05), None)


class Wave:
    def __init__(self, search: Search) -> None:
        self._search, self._field = search, search.field
        self._labels: Array = np.zeros(0, LABEL)  # In the order in which they were given, so only a wave's worth.
        self._given = 0
        self._latest: Array = np.zeros(0, np.int32)  # By node.
        self._scores: Array = np.zeros(0, np.float32)
        self._labelled: list[Array] = [np.zeros(0, int)]
        self._falls: list[
            tuple[Array, Array]
        ] = []  # Void nodes that were entered from an edge, with their labels' rows.
        self.throats: dict[int, Vec3 | None] = {}  # Where the real capsule fits, by slim node.
        world, profile = search.bot.motor.world, search.field.profile
        margin = profile.radius + profile.spacing
        box = np.array([*np.subtract(world.low[:2], margin), *np.add(world.high[:2], margin)]) // profile.spacing
        self.bounds = np.append(box, world.lowest // 1 - 3)  # In columns, and then the least height over a void.
        search.field.on_growth["wave"] = self._grow
        self._grow(len(search.field.x))

    def spread(self, launches: Array, reach: Reach, is_wanted: Callable[[Array], Array], farthest: float) -> Work:
        """A low flight ends on any firm node, since a leap from that node would do as well."""
        field = self._field
        self._scores[np.concatenate(self._labelled)] = -np.inf
        self._reach, self._is_wanted, self._farthest, self._labelled = reach, is_wanted, farthest, []
        self._falls, self.throats, self._given = [], {}, 0
        labels = np.zeros(len(launches), LABEL)
        labels["launch"] = labels["crest"] = labels["brink"] = launches
        labels["parent"] = labels["throat"] = -1
        labels["roof"] = field.top[launches]
        labels["z"] = labels["peak"] = np.minimum(field.feet[launches] + reach.height, field.top[launches])
        # A ceiling over the launch ends the rise early.
        cut = np.maximum(field.feet[launches] + reach.height - labels["peak"], 0)
        labels["rising"] = np.maximum(reach.launch_speed - np.sqrt(2 * reach.gravity * cut), 0) / reach.gravity
        labels["rising"] += reach.extra_time
        self._keep(launches, labels, labels["z"])
        yield from self._fly(launches)
        beyond = self._squeeze(self.nodes())
        # A column may lie in the middle of a gap, with slim ones on both sides.
        yield from self._fly(distinct(np.concatenate([beyond, self._squeeze(beyond)])))
        # Along a sloping edge a flight from uphill is the highest, but the one over the edge itself is the fall.
        for nodes, first in filter(lambda each: len(each[0]), self._falls):
            is_lost = field.flags[self.labels(nodes)["parent"]] & (n.VOID | n.SLIM) == n.VOID
            self._latest[nodes[is_lost]] = first[is_lost]

    def labels(self, nodes: Array) -> Array:
        """Of nodes that have one."""
        return np.asarray(self._labels.take(self._latest[nodes]))

    def nodes(self) -> Array:
        """Those that have a label, in order."""
        self._labelled = [distinct(np.concatenate(self._labelled))]
        return self._labelled[0]

    def _part(self, node: int, name: str) -> Any:
        return self._labels[name].item(self._latest.item(node))

    def _chain(self, node: int) -> Iterator[int]:
        """From a node back to its launch."""
        for _ in range(self._part(node, "steps") + 1):
            yield node
            if (node := self._part(node, "parent")) < 0:
                return

    def _fly(self, front: Array) -> Work:
        field, (x0, y0, x1, y1, _), own_height = self._field, self.bounds.tolist(), self._search.bot.reach.height
        while len(front):
            front, labels, scores = self._advance(front, 0)
            self._keep(front, labels, scores)
            height = labels["z"] - field.feet.take(front) - own_height
            goes_on = ~field.has(front, n.FIRM) | (height > np.where(self._is_wanted(front), 0.5, 0.02))
            # A straight flight that has left the level's box never comes back.
            x, y = field.x.take(front), field.y.take(front)
            front = front[goes_on & (x >= int(x0)) & (y >= int(y0)) & (x <= int(x1)) & (y <= int(y1))]
            yield

    def _squeeze(self, front: Array) -> Array:
        """Passes through slim nodes, and returns the full ones beyond that nothing else has got to as high."""
        field = self._field
        slim: list[Array] = []
        front = front[field.flags.take(front) & (n.PLAIN | n.BY_SLIM) == n.BY_SLIM]
        while len(front) and len(slim) < MOST_SLIM:
            slim.append(front := self._keep(*self._advance(front, n.SLIM)))
        front = distinct(np.concatenate([front[:0], *slim]))
        return self._keep(*self._advance(front, 0, self._lead_out)) if len(front) else front

    def _lead_out(self, slims: Array, ends: Array, scores: Array) -> Array:
        """Which of some steps from slim nodes get to somewhere new, by a way that has room for the real capsule."""
        is_known = self._field.has(ends, n.STANDABLE) & ~self._is_wanted(ends)
        (news,) = ((scores > self._scores.take(ends) + 0.5) & ~is_known).nonzero()
        return news[[self._is_passable(each) for each in slims[news].tolist()]] if len(news) else news

    def _is_passable(self, slim: int) -> bool:
        field = self._field
        slims = (each for each in self._chain(slim) if field.flags[each] & n.SLIM)
        for each in (each for each in slims if field.flags[each] & (n.VOID | n.TIGHT) != n.VOID):
            if each not in self.throats:
                self.throats[each] = room_beside(self._search, each, self._rim_before(each), self._part(each, "z"))
            if not self.throats[each]:
                return False
        return True

    def _rim_before(self, node: int) -> float:
        field = self._field
        floored = (each for each in self._chain(node) if each != node and not field.flags[each] & n.VOID)
        return float(field.level[next(floored, self._part(node, "launch"))])

    def _advance(
        self, front: Array, slim: int, chosen: Callable[[Array, Array, Array], Array] | None = None
    ) -> tuple[Array, Array, Array]:
        """The neighbours that get better labels, with those labels and their scores. `chosen` steps are doubtful."""
        field, reach, spacing = self._field, self._reach, self._field.profile.spacing
        starts, ends = self._steps(front, slim)
        labels, flags = self.labels(starts), field.flags.take(ends)
        floors, start_floors = field.feet.take(ends), field.feet.take(starts)
        distance = field.distances(labels["launch"], ends).astype(np.float32)
        roof = np.minimum(labels["roof"], field.top.take(ends))
        flown = np.maximum(distance, (labels["steps"] + 1) * spacing / 1.45)
        falling = np.maximum((flown - 2 * spacing - reach.extra_distance) / max(reach.speed, 0.1) - labels["rising"], 0)
        z = np.minimum(labels["peak"] - reach.gravity / 2 * falling**2, np.minimum(roof, labels["z"]))
        slides = (np.maximum(floors, z) < start_floors) & ~field.has(starts, n.STANDABLE | n.VOID | n.FATAL)
        np.copyto(z, start_floors, where=slides)
        needed = np.where(flags & n.STANDABLE, np.minimum(floors, field.level.take(ends) - reach.ledge_catch), floors)
        scores = z - _DISTANCE_COST * flown
        gain = _LEAST_GAINS.take((z - floors > _HIGH) | (flags & n.PLAIN).astype(bool))
        is_better = (z >= needed - 0.02) & (scores > self._scores.take(ends) + gain)
        is_better &= flown <= np.minimum(distance + _MOST_DETOUR, self._farthest, dtype=float)
        is_better &= (z > self.bounds[4]) | (flags & n.VOID == 0)
        if reach.launch_speed:  # A jump that turns back under its own floor is seldom made, and would hide a real one.
            is_better &= distance > labels["distance"]
        (kept,) = is_better.nonzero()
        if chosen:
            kept = kept[chosen(starts[kept], ends[kept], scores[kept])]
        ends, best = first_of_each(ends.take(kept), -scores.take(kept))
        best = kept.take(best)

        labels, flags, floors, z = labels.take(best), flags.take(best), floors.take(best), z.take(best)
        labels["z"], labels["distance"], labels["roof"] = z, distance.take(best), roof.take(best)
        labels["parent"], crest = starts.take(best), field.feet.take(labels["crest"])
        labels["steps"] += 1
        if slim:
            # The narrowest place is a shaft, or else the highest sill. The slim node under a lip is neither.
            throat, is_lower = labels["throat"], floors < crest - 2 * field.profile.radius
            is_sill = ~is_lower & ((throat < 0) | (floors >= field.feet[throat] - 0.01))
            np.copyto(throat, ends, where=is_sill | (is_lower & (flags & n.TIGHT > 0)))
        np.copyto(labels["brink"], ends, where=start_floors.take(best) > crest - DEEP)
        np.copyto(labels["crest"], ends, where=floors >= crest - 0.01)
        is_cramped = (flags & n.CRAMPED > 0) & (floors > z - reach.height - 0.3)
        labels["doubtful"] |= True if chosen else slides.take(best) | is_cramped
        return ends, labels, scores.take(best)

    def _steps(self, front: Array, slim: int) -> tuple[Array, Array]:
        """The pairs of neighbours whose spans meet, and of which the second has the worse label."""
        field = self._field
        starts, ends, _ = field.neighbours(front, _AXES)
        is_onward = self._scores.take(ends) < self._scores.take(starts)
        (kept,) = (is_onward & (field.flags.take(ends) & (n.SLIM | n.FITS | n.OPEN) == n.FITS | slim)).nonzero()
        starts, ends = starts.take(kept), ends.take(kept)
        tops = field.top.take(ends)
        if not slim:
            tops = tops + ~field.has(ends, n.STANDABLE | n.VOID | n.FATAL) * (4 * field.profile.spacing)
        (kept,) = ((tops > field.feet.take(starts)) & (field.feet.take(ends) < field.top.take(starts))).nonzero()
        return starts.take(kept), ends.take(kept)

    def _keep(self, nodes: Array, labels: Array, scores: Array) -> Array:
        start, self._given = self._given, self._given + len(nodes)
        self._labels = grown(self._labels, self._given, _FEWEST_LABELS)
        self._labels[start : self._given].view(np.uint8)[:] = labels.view(np.uint8)  # numpy copies field by field.
        self._latest[nodes] = rows = np.arange(start, self._given)
        if np.count_nonzero(is_void := self._field.has(nodes, n.VOID)):
            is_void &= ~self._field.has(labels["parent"], n.VOID)
            self._falls.append((nodes[is_void], rows[is_void]))
        self._scores[nodes] = scores
        self._labelled.append(nodes)
        return nodes

    def _grow(self, size: int) -> None:
        self._latest = grown(self._latest, size)
        self._scores = np.append(self._scores, np.full(len(self._latest) - len(self._scores), -np.inf, np.float32))
