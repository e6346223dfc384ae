"""Spreads through the air from some nodes, and labels each node with the highest flight that gets there.

It is generous: a flight may curve, and may slow down to rise. So it misses little, and what it finds is checked.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ...arrays import Array
from ...motion.abilities.ability import Reach
from ...vectors import Vec3
from ..field import nodes as n
from ..field.columns import FAR, first_of_each
from ..field.field import grown
from .graph import Work
from .search import Search

LONGEST_LEAP = 32.0
DEEP = 1.5  # Metres below the highest floor on the way.
_AXES = np.arange(0, 8, 2)  # A diagonal step could pass a slim node through a wall.
MOST_SLIM = 4  # Columns in a row.
_MOST_DETOUR = 0.6  # Metres. The bot cannot fly round a corner and back.
_HIGH = 2.5  # So far over the floor, as over plain ground, a slightly better flight is not worth spreading.
_DISTANCE_COST = 0.08  # Of two flights that are about as high, the shorter one wins.

LABEL = np.dtype([
    ("z", "f4"),  # The highest that the feet can be here.
    ("launch", "i4"),
    ("parent", "i4"),
    ("steps", "i2"),
    ("distance", "f4"),  # In a straight line.
    ("peak", "f4"),
    ("crest", "i4"),  # The node with the highest floor on the way.
    ("brink", "i4"),  # The first node after the last high floor on the way.
    ("roof", "f4"),  # The lowest `top` on the way.
    ("throat", "i4"),  # The slim node at the narrowest place on the way, or -1.
    ("doubtful", "?"),  # It slid down a steep face, or passed between close walls.
])  # fmt: skip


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
        self.labels: Array = np.zeros(0, LABEL)
        self._scores: Array = np.zeros(0, np.float32)
        self._labelled: list[Array] = []
        self._falls: list[tuple[Array, Array]] = []  # Void nodes that were entered from an edge, with those labels.
        self.throats: dict[int, Vec3 | None] = {}  # Where the real capsule fits, by slim node.
        world, profile = search.bot.motor.world, search.field.profile
        margin = profile.radius + profile.spacing
        box = np.array([*np.subtract(world.low[:2], margin), *np.add(world.high[:2], margin)]) // profile.spacing
        self.bounds = np.append(box, world.lowest // 1 - 3)  # In columns, and then the least height over a void.
        search.field.on_growth["wave"] = self._grow
        self._grow(len(search.field.nodes))

    def spread(self, launches: Array, reach: Reach, is_wanted: Callable[[Array], Array], farthest: float) -> Work:
        """A low flight ends on any firm node, since a leap from that node would do as well."""
        field = self._field
        for nodes in self._labelled:
            self._scores[nodes] = -np.inf
        self._reach, self._is_wanted, self._farthest, self._labelled = reach, is_wanted, farthest, []
        self._falls, self.throats = [], {}
        labels = np.zeros(len(launches), LABEL)
        labels["launch"] = labels["crest"] = labels["brink"] = launches
        labels["parent"] = labels["throat"] = -1
        labels["roof"] = field.top[launches]
        labels["z"] = labels["peak"] = np.minimum(field.feet[launches] + reach.height, field.top[launches])
        self._keep(launches, labels, labels["z"])
        yield from self._fly(launches)
        yield from self._fly(self._squeeze(self.nodes()))
        # Along a sloping edge a flight from uphill is the highest, but the one over the edge itself is the fall.
        for nodes, first in self._falls:
            is_lost = field.flags[self.labels["parent"][nodes]] & (n.VOID | n.SLIM) == n.VOID
            self.labels.put(nodes[is_lost], first[is_lost])

    def nodes(self) -> Array:
        return np.asarray(np.unique(np.concatenate([np.zeros(0, int), *self._labelled])))

    def _chain(self, node: int) -> Iterator[int]:
        """From a node back to its launch."""
        for _ in range(self.labels["steps"].item(node) + 1):
            yield node
            if (node := self.labels["parent"].item(node)) < 0:
                return

    def _fly(self, front: Array) -> Work:
        field = self._field
        while len(front):
            front = self._keep(*self._advance(front, 0))
            # A straight flight that has left the level's box never comes back.
            x, y = field.x[front], field.y[front]
            front = front[(x >= self.bounds[0]) & (y >= self.bounds[1]) & (x <= self.bounds[2]) & (y <= self.bounds[3])]
            height = self.labels["z"][front] - field.feet[front] - self._search.bot.reach.height
            front = front[~field.has(front, n.FIRM) | (height > np.where(self._is_wanted(front), 0.5, 0.02))]
            yield

    def _squeeze(self, front: Array) -> Array:
        """Passes through slim nodes, and returns the full ones beyond that nothing else has got to as high."""
        field = self._field
        slim: list[Array] = [np.zeros(0, int)]
        front = front[~field.has(front, n.PLAIN)]
        for _ in range(MOST_SLIM):
            slim.append(front := self._keep(*self._advance(front, n.SLIM)))
        ends, labels, scores = self._advance(np.unique(np.concatenate(slim)), 0)
        is_known = field.has(ends, n.STANDABLE) & ~self._is_wanted(ends)
        news = np.flatnonzero((scores > self._scores[ends] + 0.5) & ~is_known)
        news = news[[self._is_passable(each) for each in labels["parent"][news].tolist()]] if len(news) else news
        labels["doubtful"] = True
        return self._keep(ends[news], labels[news], scores[news])

    def _is_passable(self, slim: int) -> bool:
        field, labels = self._field, self.labels
        slims = (each for each in self._chain(slim) if field.flags[each] & n.SLIM)
        for each in (each for each in slims if field.flags[each] & (n.VOID | n.TIGHT) != n.VOID):
            if each not in self.throats:
                self.throats[each] = room_beside(self._search, each, self._rim_before(each), labels["z"].item(each))
            if not self.throats[each]:
                return False
        return True

    def _rim_before(self, node: int) -> float:
        field = self._field
        floored = (each for each in self._chain(node) if each != node and not field.flags[each] & n.VOID)
        return float(field.level[next(floored, self.labels["launch"][node])])

    def _advance(self, front: Array, slim: int) -> tuple[Array, Array, Array]:
        """The neighbours that would get better labels, with those labels and their scores."""
        field, reach, spacing = self._field, self._reach, self._field.profile.spacing
        starts, ends, _ = field.neighbours(front, _AXES)
        flags = field.flags[ends]
        kept = (flags & (n.SLIM | n.FITS | n.OPEN) == n.FITS | slim) & (self._scores[ends] < self._scores[starts])
        slack = np.where(field.has(ends, n.STANDABLE | n.VOID | n.FATAL) | (slim > 0), 0, 4 * spacing)
        kept = np.flatnonzero(
            kept & (field.top[ends] + slack > field.feet[starts]) & (field.feet[ends] < field.top[starts])
        )
        starts, ends, flags = starts[kept], ends[kept], flags[kept]
        labels, floors, start_floors = self.labels.take(starts), field.feet[ends], field.feet[starts]
        launch = labels["launch"]
        labels["steps"] += 1
        before = labels["distance"].copy()
        labels["distance"] = np.hypot(field.x[ends] - field.x[launch], field.y[ends] - field.y[launch]) * spacing
        labels["roof"] = np.minimum(labels["roof"], field.top[ends])
        flown = np.maximum(labels["distance"], labels["steps"] * spacing / 1.45)
        # A ceiling over the launch ends the rise early.
        cut = np.maximum(field.feet[launch] + reach.height - labels["peak"], 0)
        rising = np.maximum(reach.launch_speed - np.sqrt(2 * reach.gravity * cut), 0) / reach.gravity + reach.extra_time
        falling = np.maximum((flown - 2 * spacing - reach.extra_distance) / max(reach.speed, 0.1) - rising, 0)
        z = np.minimum(np.minimum(labels["peak"] - reach.gravity / 2 * falling**2, labels["roof"]), labels["z"])
        slides = ~field.has(starts, n.STANDABLE | n.VOID | n.FATAL) & (floors < start_floors) & (z < start_floors)
        labels["z"] = z = np.where(slides, start_floors, z)
        needed = np.where(flags & n.STANDABLE > 0, np.minimum(floors, field.level[ends] - reach.ledge_catch), floors)
        scores = z - _DISTANCE_COST * flown
        kept = (
            (z >= needed - 0.02)
            & (scores > self._scores[ends] + np.where((flags & n.PLAIN > 0) | (z - floors > _HIGH), 0.3, 0.03))
            & (flown <= self._farthest)
        )
        kept &= flown <= labels["distance"] + _MOST_DETOUR
        if reach.launch_speed:  # A jump that turns back under its own floor is seldom made, and would hide a real one.
            kept &= labels["distance"] > before
        kept = np.flatnonzero(kept & (z > self.bounds[4] - FAR * (flags & n.VOID == 0)))
        labels["parent"] = starts
        if slim:
            # The narrowest place is a shaft, or else the highest sill. The slim node under a lip is neither.
            throat, is_lower = labels["throat"], floors < field.feet[labels["crest"]] - 2 * field.profile.radius
            is_sill = ~is_lower & ((throat < 0) | (floors >= field.feet[throat] - 0.01))
            labels["throat"] = np.where(is_sill | (is_lower & (flags & n.TIGHT > 0)), ends, throat)
        labels["brink"] = np.where(start_floors > field.feet[labels["crest"]] - DEEP, ends, labels["brink"])
        labels["crest"] = np.where(floors >= field.feet[labels["crest"]] - 0.01, ends, labels["crest"])
        labels["doubtful"] |= slides | ((flags & n.CRAMPED > 0) & (floors > z - reach.height - 0.3))
        return ends[kept], labels.take(kept), scores[kept]

    def _keep(self, nodes: Array, labels: Array, scores: Array) -> Array:
        nodes, best = first_of_each(nodes, -scores)
        self.labels.put(nodes, labels := labels.take(best))
        if (is_void := self._field.has(nodes, n.VOID)).any():
            is_void &= ~self._field.has(labels["parent"], n.VOID)
            self._falls.append((nodes[is_void], labels[is_void]))
        self._scores[nodes] = scores[best]
        self._labelled.append(nodes)
        return nodes

    def _grow(self, size: int) -> None:
        self.labels, self._scores = grown(self.labels, size), grown(self._scores, size, -np.inf)
