"""The detector that all near misses share: a slightly abler player is let through, to see if an area is shut off."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from math import hypot

from ...motion.blockage import Blockage
from ...motion.events import Tick
from ...motion.spawning import spawn
from ...motion.state import PlayerState
from ...settings import Settings
from ...vectors import Vec3
from ..explore.bot import Bot, Rollout
from ..explore.exploration import Exploration
from ..explore.graph import CELL, Cell, MoveKind, SearchNode, cell_of, centre_of
from ..explore.limits import MARGIN
from ..explore.walker import NEIGHBOURS, NearMiss
from ..nearness import Nearby, middle_of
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


RAISE, LOWER = 1 + MARGIN + 0.01, 1 - MARGIN - 0.01  # Factors that put a limit just past any near miss.

Abler = Callable[[Settings, Blockage], Settings]  # The settings of a player who passes the obstacle.


def near_miss_kind(name: str, title: str, abler: Abler) -> FindingKind:
    """`name` is also the kind of the `Blockage` that it reports."""
    return FindingKind(name, title, "note", "place", lambda found: _Detector(found, abler).detect(name))


class _Detector:
    def __init__(self, found: Exploration, abler: Abler) -> None:
        self._found, self._abler = found, abler
        self._bot, self._graph, self._move_kinds = found.bot, found.graph, found.move_kinds

    def detect(self, kind: str) -> Iterator[CandidateFinding | None]:
        # What lies beyond is not known where the search was cut short.
        unfinished = Nearby([self._graph.position(place) for place in +self._found.search.unfinished], 2.0, 2.0)
        groups: dict[MoveKind, list[NearMiss]] = {}
        for miss in self._found.walker.near_misses:
            if miss.blockage.kind == kind and miss.node.state.position not in unfinished:
                groups.setdefault(self._move_kinds[miss.node.place], []).append(miss)
        reported: list[Vec3] = []
        for _, group in sorted(groups.items()):
            for cluster in Nearby([miss.node.state.position for miss in group], 3 * CELL, 1.0).clusters():
                members = [group[index] for index in cluster]
                extent, known = [miss.node.state.position for miss in members], Nearby(reported, 3 * CELL, 1.0)
                if not any(point in known for point in extent) and (yield from self._report(members, extent)):
                    reported += extent

    def _report(self, members: list[NearMiss], extent: list[Vec3]) -> Generator[CandidateFinding | None, None, bool]:
        """Looks behind one obstacle at a few places, the middle first."""
        for index in dict.fromkeys([middle_of(extent), *range(0, len(members), len(members) // _MOST_LOOKS + 1)]):
            miss, position = members[index], extent[index]
            if beyond := (yield from self._beyond(miss)):
                blockage = miss.blockage
                yield CandidateFinding(
                    miss.node, position, blockage.body.label, f"{blockage.message}. {_BEYOND[beyond]}", extent,
                    blockage.measured, blockage.limit, intended=self._found.input.is_intended(position),
                )  # fmt: skip
                return True
        return False

    def _beyond(self, miss: NearMiss) -> Generator[None, None, int | None]:
        """What it takes to get behind the obstacle, if that is an area and takes more than getting in front."""
        own, state = self._bot, miss.node.state
        bot = Bot(own.sim.with_settings(self._abler(own.settings, miss.blockage)))
        crouch = state.crouched and miss.blockage.kind != "ceiling_too_low"
        here = max(self._move_kinds[miss.node.place], MoveKind.CROUCH if state.crouched else MoveKind.WALK)
        rollout = Rollout(bot, SearchNode(Tick(spawn(bot.motor, state.position))))
        rollout.walk_along(miss.heading, 2 * own.settings.capsule_radius + CELL, crouch=crouch)
        waiting = deque([rollout.node()])
        seen: set[tuple[Cell, int]] = set()
        found: list[int] = []
        while waiting and len(seen) < _MOST_CELLS:
            node = waiting.popleft()
            position = node.state.position
            key = cell_of(position), round(position[2] / CELL)
            if key in seen or node.last.respawn:
                continue
            seen.add(key)
            if (move_kind := self._move_kind_at(position)) > here:
                found += [move_kind] * self._can_stand(node.state)
                if found.count(_UNREACHED) >= _LEAST_UNREACHED or len(found) >= _LEAST_HARDER:
                    return _UNREACHED if found.count(_UNREACHED) >= _LEAST_UNREACHED else min(found)
            elif len(seen) > 1:
                continue
            for right, ahead in NEIGHBOURS[:4]:
                rollout = Rollout(bot, node)
                rollout.walk_to(*centre_of((key[0][0] + right, key[0][1] + ahead)), crouch=crouch)
                waiting.append(SearchNode(rollout.last))
            yield
        return None

    def _can_stand(self, state: PlayerState) -> bool:
        """Whether the real player could. The steep bank or the crawlspace itself is not an area that is shut off."""
        motor, footing = self._bot.motor, state.footing
        if footing is None or footing.normal[2] < motor.ground.walkable:
            return False
        x, y, z = state.position
        return not motor.capsule.contacts(
            (x, y, z + self._bot.reach.ledge_catch / 2), self._bot.reach.lowest_height * 0.9, -0.01
        )

    def _move_kind_at(self, position: Vec3) -> int:
        """The easiest way in which the real player gets within a cell of here, on this side of any wall."""
        capsule, graph = self._bot.motor.capsule, self._graph
        knee = (position[0], position[1], position[2] + self._bot.reach.lowest_height / 2)
        within = max(self._bot.motor.ground.limit, 0.1)
        for place in sorted(graph.around(position, CELL, within), key=self._move_kinds.__getitem__):
            x, y, _ = graph.position(place)
            length = hypot(x - knee[0], y - knee[1])
            if length < 1e-6 or not capsule.ray(knee, ((x - knee[0]) / length, (y - knee[1]) / length, 0.0), length):
                return self._move_kinds[place]
        return _UNREACHED
