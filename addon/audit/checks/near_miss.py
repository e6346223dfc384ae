"""The detector that all near misses share: a slightly abler player is let through, to see if an area is shut off."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from math import hypot
from zlib import crc32

import numpy as np

from ...arrays import Array
from ...settings import Settings
from ...vectors import Vec3, to_world
from ..explore.bot import Bot
from ..explore.exploration import Exploration
from ..explore.graph import MoveKind
from ..explore.limits import NearMiss, measure
from ..explore.search import Key, key_of
from ..explore.trials import Trials
from ..field import nodes as n
from ..field.nodes import DIRECTIONS, NEAR_MISS
from ..nearness import CELL, Nearby, middle_of
from .check import CandidateFinding, FindingKind

_UNREACHED = MoveKind.JUMP + 1
# In cells. Less is the top of a stool or the back of a shelf.
_LEAST_UNREACHED, _LEAST_HARDER = 6, 16
_MOST_CELLS = 60
_MOST_LOOKS = 3  # At one obstacle.
_BEYOND: dict[int, str] = {
    MoveKind.CROUCH: "The area beyond is reached only by crouching",
    MoveKind.JUMP: "The area beyond is reached only by jumping",
    _UNREACHED: "The area beyond was not reached",
}

RAISE, LOWER = 1 + NEAR_MISS + 0.01, 1 - NEAR_MISS - 0.01  # Factors that put a limit just past any near miss.

Abler = Callable[[Settings, float], Settings]  # From the limit that was missed, the settings of a player who passes.


def near_miss_kind(name: str, title: str, abler: Abler) -> FindingKind:
    """`name` is also the kind of the `Blockage` that it reports."""
    return FindingKind(name, title, "note", "place", lambda found: _Detector(found, abler).detect(name))


class _Detector:
    def __init__(self, found: Exploration, abler: Abler) -> None:
        self._found, self._abler, self._graph = found, abler, found.graph
        self._trials: dict[float, Trials] = {}

    def detect(self, kind: str) -> Iterator[CandidateFinding | None]:
        groups: dict[int, list[NearMiss]] = {}
        for miss in self._found.near_misses:
            if miss.kind == kind:
                groups.setdefault(int(self._graph.kind[miss.stop.start]), []).append(miss)
        link = 5 * CELL if kind == "slope_too_steep" else 3 * CELL  # A bank is measured at fewer places.
        reported: list[Vec3] = []
        for _, group in sorted(groups.items()):
            for cluster in Nearby([miss.stop.position for miss in group], link, 1.0).clusters():
                members = [group[index] for index in cluster]
                extent, known = [miss.stop.position for miss in members], Nearby(reported, link, 1.0)
                if not any(point in known for point in extent) and (yield from self._report(members, extent)):
                    reported += extent

    def _report(self, members: list[NearMiss], extent: list[Vec3]) -> Generator[CandidateFinding | None, None, bool]:
        """Looks behind one obstacle at a few places, the middle first."""
        for index in dict.fromkeys([middle_of(extent), *range(0, len(members), len(members) // _MOST_LOOKS + 1)]):
            stop, heading, *_ = miss = members[index]
            beyond = yield from self._beyond(miss)
            if (
                beyond
                and (measured := measure(self._found.search, stop))
                and measured[1].kind == miss.kind
                and (node := self._found.walk_into(stop, heading))
            ):
                blockage = measured[1]
                yield CandidateFinding(
                    node, node.state.position, blockage.body.label, f"{blockage.message}. {_BEYOND[beyond]}", extent,
                    blockage.measured, blockage.limit, intended=self._found.input.is_intended(stop.position),
                )  # fmt: skip
                return True
        return False

    def _beyond(self, miss: NearMiss) -> Generator[None, None, int | None]:
        """What it takes to get behind the obstacle, if that is an area and takes more than getting in front."""
        trials, (x, y, z) = self._abler_trials(miss.limit), miss.stop.position
        crouch = miss.stop.crouch and miss.kind != "ceiling_too_low"
        here = max(int(self._graph.kind[miss.stop.start]), MoveKind.CROUCH * miss.stop.crouch)
        dx, dy = to_world(0.0, 2 * self._found.bot.settings.capsule_radius + CELL, miss.heading)
        before = None
        if miss.kind == "gap_too_narrow" and miss.point:  # The player first steps in front of it.
            aside = ((miss.point[0] - x) * dy - (miss.point[1] - y) * dx) / (dx * dx + dy * dy)
            x, y, _ = before = x + aside * dy, y - aside * dx, z
        # Each slide's start, via and target, and the cell that it is for.
        waiting: deque[tuple[Vec3, Vec3 | None, Vec3, Key | None]] = deque()
        waiting.append((miss.stop.position, before, (x + dx, y + dy, z), None))
        seen: set[Key] = set()
        found: list[int] = []
        while waiting and len(seen) < _MOST_CELLS:
            start, via, target, cell = waiting.popleft()
            if cell in seen:
                continue
            _, position, is_grounded, _ = trials.slide(start, via, target, crouch)
            yield
            if not is_grounded or (key := key_of(position)) in seen:
                continue
            seen.add(key)
            if (kind := self._move_kind_at(position)) > here and not self._can_stand(position):
                # Still on the obstacle, which is only crossed.
                waiting.append((position, None, (position[0] + dx, position[1] + dy, z), None))
                continue
            if kind > here:
                found.append(kind)
                if found.count(_UNREACHED) >= _LEAST_UNREACHED or len(found) >= _LEAST_HARDER:
                    return _UNREACHED if found.count(_UNREACHED) >= _LEAST_UNREACHED else min(found)
            elif len(seen) > 1:
                continue
            for right, ahead in DIRECTIONS[::2].tolist():
                centre = ((key[0] + right + 0.5) * CELL, (key[1] + ahead + 0.5) * CELL, z)
                waiting.append((position, None, centre, (key[0] + right, key[1] + ahead, key[2])))
        return None

    def _abler_trials(self, limit: float) -> Trials:
        if limit not in self._trials:
            found, settings = self._found, self._abler(self._found.bot.settings, limit)
            bot = Bot(found.bot.sim.with_settings(settings), found.input.spawn)
            self._trials[limit] = Trials(bot, found.field.geometry, found.cache, crc32(repr(settings).encode()))
        return self._trials[limit]

    def _nodes_at(self, position: Vec3, reach: float) -> Array:
        field = self._found.field
        nodes = field.around(position[0], position[1], reach)
        rise = field.feet[nodes] - position[2]
        return np.asarray(nodes[np.abs(rise) <= max(self._found.bot.motor.ground.limit, 0.1)])

    def _can_stand(self, position: Vec3) -> bool:
        """Whether the real player could. The steep bank or the crawlspace itself is not an area that is shut off."""
        field = self._found.field
        return bool(field.has(self._nodes_at(position, field.profile.spacing / 2), n.FIRM).any())

    def _move_kind_at(self, position: Vec3) -> int:
        """The easiest way in which the real player gets within a cell of here, on this side of any wall."""
        bot, graph, nodes = self._found.bot, self._graph, self._nodes_at(position, CELL * 0.7)
        knee = (position[0], position[1], position[2] + bot.reach.lowest_height / 2)
        for node in sorted(nodes[graph.reached[nodes]].tolist(), key=graph.kind.item):
            x, y, _ = graph.position(node)
            length = hypot(x - knee[0], y - knee[1])
            if length < 1e-6 or not bot.motor.capsule.ray(
                knee, ((x - knee[0]) / length, (y - knee[1]) / length, 0.0), length
            ):
                return int(graph.kind[node])
        return _UNREACHED
