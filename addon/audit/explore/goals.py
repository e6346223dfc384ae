"""Goes to each goal that is within reach of a node that has been reached."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from ...arrays import Array
from ...collision import Capsule
from ...motion.state import PlayerState
from ...vectors import DOWN, UP, Vec3, add_scaled, scaled, subtract
from ..input import Goal
from ..nearness import CELL
from .bot import Rollout, SearchNode
from .graph import Work
from .routes import Routes
from .search import Search, one_in_each_cell

_ARM = 0.2  # How far outside the capsule a goal can be touched.
_SUNK = 0.3  # How far under the floor a marker may have been left.
_SHORT = 1e-4  # A line to a point on a mesh ends before the floor that the mesh stands on.
_LARGE = 10.0  # Metres. The field is not built under a goal's mesh that is larger.
_MOST_TRIES = 4  # From one region.


class GoalSeeker:
    def __init__(self, search: Search, goals: Sequence[Goal]) -> None:
        self._search, self._bot, self._goals = search, search.bot, goals
        self._capsule = capsule = search.bot.motor.capsule
        self._meshes = {
            goal: Capsule(capsule.world, capsule.radius, capsule.mask, capsule.excluded, goal.owns)
            for goal in goals
            if goal.owner
        }
        self._boxes = {goal: [body.bounds for body in capsule.world.bodies if goal.owns(body)] for goal in self._meshes}
        self._highest = self._bot.settings.standing_height + self._bot.reach.height + _ARM
        self.reached: dict[str, list[int]] = {}  # The nodes from which each is touched.
        self.regions: set[int] = set()  # From which some goal is reached.
        self._tried: set[tuple[str, int]] = set()

    def seek(self) -> Work:
        field, graph = self._search.field, self._search.graph
        for goal in self._goals:
            nodes = self._nodes_near(goal)
            for region in np.unique(graph.region[nodes]).tolist():
                own = nodes[graph.region[nodes] == region]
                for node in own[one_in_each_cell(field.positions(own))[:_MOST_TRIES]].tolist():
                    if node in self.reached.get(goal.name, ()) or self._try(node, goal):
                        self.regions.add(region)
                        break
                yield

    def _nodes_near(self, goal: Goal) -> Array:
        """The reached ones, nearest first. For a mesh they are nearest to its box."""
        field, graph, point = self._search.field, self._search.graph, np.array(goal.position)
        reach, found, distances = self._capsule.radius + 2 * CELL, [], []
        for low, high in [(point, point), *self._boxes.get(goal, ())]:
            (x, y), size = (low + high)[:2] / 2, (high - low)[:2].max()
            nodes = graph.nodes() if size > _LARGE else field.around(x, y, size / 2 + reach)
            feet = field.positions(nodes)
            offsets = np.clip(feet, low, high) - feet
            kept = graph.reached[nodes] & (np.abs(offsets[:, :2]).max(axis=1, initial=0) <= reach)
            kept &= (offsets[:, 2] >= -2 * CELL) & (offsets[:, 2] <= self._highest)
            found.append(nodes[kept])
            distances.append(np.linalg.norm(offsets[kept], axis=1))
        return np.asarray(np.concatenate(found)[np.argsort(np.concatenate(distances), kind="stable")])

    def _own_mesh_near(self, goal: Goal, position: Vec3, height: float, margin: float) -> Vec3 | None:
        """The nearest point of it within a margin of a capsule."""
        feet, reach = np.array(position), self._capsule.radius + margin
        low, high = feet - reach, feet + reach + (0.0, 0.0, height)
        if not any((least <= high).all() and (low <= most).all() for least, most in self._boxes.get(goal, ())):
            return None
        return next((contact.point for contact in self._meshes[goal].contacts(position, height, margin)), None)

    def route_to(self, goal: Goal, routes: Routes) -> SearchNode | None:
        graph = self._search.graph
        for node in sorted(
            self.reached.get(goal.name, ()),
            key=lambda each: (graph.jumps[each], dist(graph.position(each), goal.position)),
        ):
            if (at := routes.to(node)) and (touching := self._go_to(Rollout(self._bot, at), goal)):
                return touching
        return None

    def _try(self, node: int, goal: Goal) -> bool:
        if (goal.name, node) in self._tried:
            return False
        self._tried.add((goal.name, node))
        rollout = self._search.trials.rollout_at(self._search.graph.position(node))
        if rollout and self._go_to(rollout, goal):
            self.reached.setdefault(goal.name, []).append(node)
        return node in self.reached.get(goal.name, ())

    def _go_to(self, rollout: Rollout, goal: Goal) -> SearchNode | None:
        point = self._own_mesh_near(goal, rollout.state.position, self._highest, 2 * CELL) or goal.position
        rollout.walk_to(*point[:2], 0.5)
        floats = bool(goal.owner) or not self._capsule.ray(add_scaled(point, UP, _SUNK), DOWN, _SUNK + CELL)
        touching = self._touching(rollout, goal, in_air=floats)
        if touching or not (floats and rollout.state.footing):
            return touching
        rollout.stop()
        stopped = len(rollout.ticks)
        for leap in self._bot.moveset.leaps:
            rollout.rewind(stopped)
            rollout.jump_to(point, leap)
            if touching := self._touching(rollout, goal, in_air=True):
                break
        return touching

    def _touching(self, rollout: Rollout, goal: Goal, in_air: bool) -> SearchNode | None:
        """The tick that is nearest the goal, of those that touch it."""
        ticks = [rollout.origin.last, *rollout.ticks]
        touching = [
            index for index, tick in enumerate(ticks)
            if (tick.state.footing or in_air) and not tick.respawn and self._touches(tick.state, goal)
        ]  # fmt: skip
        nearest = min(touching, key=lambda index: dist(ticks[index].state.position, goal.position), default=None)
        return None if nearest is None else rollout.node(nearest)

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
