"""Goes to each goal that comes within reach of a place."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from ...collision import Capsule
from ...motion.state import PlayerState
from ...vectors import DOWN, UP, Vec3, add_scaled, scaled, subtract
from ..input import Goal
from .bot import Rollout
from .graph import CELL, SearchNode
from .search import Search, Work

_ARM = 0.2  # How far outside the capsule a goal can be touched.
_SHORT = 1e-4  # A line to a point on a mesh ends before the floor that the mesh stands on.
_SUNK = 0.3  # How far under the floor a marker may have been left.


class GoalSeeker:
    def __init__(self, search: Search, goals: Sequence[Goal]) -> None:
        self._search, self._bot, self._goals = search, search.bot, goals
        self._capsule = search.bot.motor.capsule
        capsule = self._capsule
        self._meshes = {
            goal: Capsule(capsule.world, capsule.radius, capsule.mask, capsule.excluded, goal.owns)
            for goal in goals
            if goal.owner
        }
        self._boxes = {goal: [body.bounds for body in capsule.world.bodies if goal.owns(body)] for goal in self._meshes}
        self.reached: dict[str, SearchNode] = {}
        self.places: set[int] = set()  # From which some goal is reached.
        search.on_new_place.append(self._note)

    def _note(self, node: SearchNode) -> None:
        x, y, z = node.state.position
        highest = self._bot.settings.standing_height + self._bot.reach.height + _ARM
        for goal in self._goals:
            across, rise = hypot(goal.position[0] - x, goal.position[1] - y), goal.position[2] - z
            if across <= self._capsule.radius + 2 * CELL and -2 * CELL <= rise <= highest:
                self._search.schedule(node, self._go_to(node, goal, goal.position))
            elif point := self._own_mesh_near(goal, node.state.position, highest, CELL + _ARM):
                self._search.schedule(node, self._go_to(node, goal, point))

    def _own_mesh_near(self, goal: Goal, position: Vec3, height: float, margin: float) -> Vec3 | None:
        """The nearest point of it within a margin of a capsule."""
        feet, reach = np.array(position), self._capsule.radius + margin
        low, high = feet - reach, feet + reach + (0.0, 0.0, height)
        if not any((least <= high).all() and (low <= most).all() for least, most in self._boxes.get(goal, ())):
            return None
        return next((contact.point for contact in self._meshes[goal].contacts(position, height, margin)), None)

    def _go_to(self, origin: SearchNode, goal: Goal, point: Vec3) -> Work:
        rollout = self._search.rollout(origin)
        rollout.walk_to(*point[:2], 0.5)
        floats = bool(goal.owner) or not self._capsule.ray(add_scaled(point, UP, _SUNK), DOWN, _SUNK + CELL)
        if not self._touched(rollout, goal, in_air=floats) and floats and rollout.state.footing:
            rollout.stop()
            stopped = len(rollout.ticks)
            for leap in self._bot.moveset.leaps:
                rollout.rewind(stopped)
                rollout.jump_to(point, leap)
                if self._touched(rollout, goal, in_air=True):
                    break
        yield from ()

    def _touched(self, rollout: Rollout, goal: Goal, in_air: bool) -> bool:
        ticks = [rollout.origin.last, *rollout.ticks]
        touching = [
            index for index, tick in enumerate(ticks)
            if (tick.state.footing or in_air) and not tick.respawn and self._touches(tick.state, goal)
        ]  # fmt: skip
        if not touching:
            return False
        node = rollout.node(
            min(touching, key=lambda index: (not index, dist(ticks[index].state.position, goal.position)))
        )
        best = self.reached.get(goal.name)
        if best is None or self._rank(node, goal) < self._rank(best, goal):
            self.reached[goal.name] = node
        self.places.add(rollout.origin.place)
        return True

    @staticmethod
    def _rank(node: SearchNode, goal: Goal) -> tuple[int, int, int]:
        return node.jumps, round(dist(node.state.position, goal.position) / CELL), node.ticks

    def _touches(self, state: PlayerState, goal: Goal) -> bool:
        (x, y, z), (to_x, to_y, to_z) = state.position, goal.position
        centre = (x, y, z + state.height / 2)
        if (point := self._own_mesh_near(goal, state.position, state.height, _ARM)) and self._sees(centre, point, goal):
            return True
        if hypot(to_x - x, to_y - y) > self._capsule.radius + _ARM or not -_SUNK <= to_z - z <= state.height + _ARM:
            return False
        return self._sees(centre, (to_x, to_y, max(to_z + 0.05, z + _SUNK)), goal)

    def _sees(self, eye: Vec3, point: Vec3, goal: Goal) -> bool:
        line = subtract(point, eye)
        length = hypot(*line)
        hit = self._capsule.ray(eye, scaled(line, 1 / length), length - _SHORT) if length > _SHORT else None
        return hit is None or goal.owns(hit.triangle.body)
