"""Goes to each goal, key and checkpoint that is within reach of a node that has been reached."""

from collections.abc import Iterator
from itertools import islice
from math import dist

import numpy as np

from ...arrays import Array
from ...motion.events import Tick
from ...motion.state import Command, PlayerState
from ...motion.volumes.pickups import SUNK
from ...vectors import DOWN, UP, Vec3, add_scaled
from ..field import nodes as n
from ..nearness import CELL
from .doors import Doors
from .graph import Work
from .moves import Move, Style, perform, variants
from .progression import Progression
from .rides import Rides
from .rollout import Rollout, is_supported
from .search import Search, key_of, one_in_each_cell
from .search_node import SearchNode
from .targets import Target, Touch
from .trials import End, Outcome

_LARGE = 10.0  # Metres. The field is not built under a goal's mesh that is larger.
_MOST_TRIES = 4  # From one region.
_MOST_LEAPS = 6  # At one that floats.
_FARTHEST_LEAP = 8.0


class GoalSeeker:
    def __init__(
        self, search: Search, touches: dict[Target, list[Touch]], rides: Rides, doors: Doors, progression: Progression
    ) -> None:
        self._search, self._bot, self._graph, self.touches = search, search.bot, search.graph, touches
        self._rides, self._doors, self._progression = rides, doors, progression
        self._highest = self._bot.settings.standing_height + self._bot.reach.height
        self._tried: set[tuple[Target, int, object]] = set()

    @property
    def reached(self) -> list[str]:
        """The goals' names."""
        return [target.name for target, touches in self.touches.items() if touches and target.goal]

    @property
    def regions(self) -> set[int]:
        """From which some goal is reached."""
        return {region for target in self.touches if target.goal for region in self.regions_of(target)}

    def regions_of(self, target: Target) -> set[int]:
        return {self._graph.region.item(touch.start) for touch in self.touches[target]}

    def seek(self) -> Work:
        field, graph = self._search.field, self._graph
        for target in self.touches:
            nodes, reach = self._nodes_near(target), target.pickup.reach + self._highest
            for region in sorted(set(graph.region[nodes].tolist()) - self.regions_of(target)):
                own = nodes[graph.region[nodes] == region]
                own = own[one_in_each_cell(field.positions(own))[:_MOST_TRIES]].tolist()
                for keys in (frozenset[str](), *self._doors.keys_near(target.pickup.position, reach)):
                    may_hold = not keys or self._progression.can_bring(keys, region)
                    if may_hold and any(self._try(target, node, None, keys) for node in own):
                        break
                yield
            if target.home and self.touches[target] and len(nodes):
                self._progression.homes[target] = graph.region.item(nodes.item(0))

    def seek_in_flight(self) -> Work:
        """For those that no node is near enough to."""
        for target, touches in self.touches.items():
            for start, move in () if touches else self._flights_at(target):
                if self._try(target, start, move, move.keys):
                    break
                yield

    def go_to(self, rollout: Rollout, target: Target, move: Move | None) -> SearchNode | None:
        """From a touch's start. The rollout goes on past the node that is returned."""
        pickup, state = target.pickup, rollout.state
        if move:
            perform(self._bot, rollout, move)
            return self.touching(rollout, target, in_air=True)
        near = pickup.mesh_near(state.position, self._bot.motor.capsule.radius, self._highest + pickup.reach, 2 * CELL)
        point = near or pickup.position
        if state.mode == "swim":
            feet = add_scaled(point, UP, -state.height / 2)
            rollout.swim_to(feet, lambda each: self._touches(rollout, each, target))
            return self.touching(rollout, target, in_air=True)
        rollout.walk_to(*point[:2], 0.5)
        floats = bool(pickup.bodies) or not self._bot.motor.capsule.ray(add_scaled(point, UP, SUNK), DOWN, SUNK + CELL)
        touching = self.touching(rollout, target, in_air=floats or target.goal is None)
        if touching or not (floats and rollout.state.footing):
            return touching
        rollout.stop()
        stopped = len(rollout.ticks)
        for leap in self._bot.moveset.leaps:
            rollout.rewind(stopped)
            rollout.jump_to(point, leap)
            if touching := self.touching(rollout, target, in_air=True):
                break
        return touching

    def doubt(self, target: Target, touch: Touch) -> None:
        """It worked in a trial, and not in a route."""
        aim = touch.move.aim if touch.move else target.pickup.position
        self._search.doubts.moves.add((key_of(self._graph.position(touch.start)), key_of(aim)))

    def run_to(self, at: SearchNode, target: Target) -> SearchNode | None:
        """Straight at it at top speed, if that touches it."""
        rollout, (x, y, _) = Rollout(self._bot, at), target.pickup.position
        rollout.run_toward(x, y, lambda state: self._touches(rollout, state, target))
        if rollout.last.respawn or not (is_supported(rollout.state) and self._touches(rollout, rollout.state, target)):
            return None
        rollout.play(rollout.commands[-1] if rollout.commands else Command())  # Not only just within reach.
        return self.touching(rollout, target, in_air=False)

    def touching(self, rollout: Rollout, target: Target, in_air: bool) -> SearchNode | None:
        """The tick that is nearest the target, of those that touch it."""
        ticks: list[Tick] = [rollout.origin.last, *rollout.ticks]
        touching = [
            index for index, tick in enumerate(ticks)
            if (in_air or is_supported(tick.state)) and not tick.respawn and self._touches(rollout, tick.state, target)
        ]  # fmt: skip
        position = target.pickup.position
        nearest = min(touching, key=lambda index: dist(ticks[index].state.position, position), default=None)
        return None if nearest is None else rollout.node(nearest)

    def _touches(self, rollout: Rollout, state: PlayerState, target: Target) -> bool:
        return target.pickup.is_touched(rollout.sim.for_player(state).motor, state)

    def _nodes_near(self, target: Target) -> Array:
        """The reached ones, nearest first. For a mesh they are nearest to its box."""
        field, graph, pickup = self._search.field, self._graph, target.pickup
        point, reach = np.array(pickup.position), field.profile.radius + 2 * CELL + max(0.0, pickup.reach - 0.2)
        found, distances = [], []
        for low, high in [(point, point), *(body.bounds for body in pickup.bodies)]:
            (x, y), size = (low + high)[:2] / 2, (high - low)[:2].max()
            nodes = graph.nodes() if size + reach > _LARGE else field.around(x, y, size / 2 + reach)
            feet = field.positions(nodes)
            feet[:, 2] = np.where(field.has(nodes, n.WET), np.clip(low[2], field.bed[nodes], feet[:, 2]), feet[:, 2])
            offsets = np.clip(feet, low, high) - feet
            kept = graph.reached[nodes] & (np.abs(offsets[:, :2]).max(axis=1, initial=0) <= reach)
            kept &= (offsets[:, 2] >= -max(2 * CELL, pickup.reach)) & (offsets[:, 2] <= self._highest + pickup.reach)
            # A route must get to its node before the key takes the floor away.
            is_clear = np.hypot(offsets[:, 0], offsets[:, 1]) > field.profile.radius + pickup.reach + CELL / 2
            kept &= is_clear | ~field.is_on_a_lock(nodes, frozenset([target.key]))
            found.append(nodes[kept])
            distances.append(np.linalg.norm(offsets[kept], axis=1) + bool(target.home and size) * _LARGE)
        return np.asarray(np.concatenate(found)[np.argsort(np.concatenate(distances), kind="stable")])

    def _flights_at(self, target: Target) -> Iterator[tuple[int, Move]]:
        field, graph, reach, (x, y, z) = self._search.field, self._graph, self._bot.reach, target.pickup.position
        standing = field.profile.standing
        points = [(x, y, z - standing / 2), (x, y, z - standing - target.pickup.reach / 2)]
        for ride in [each for each in self._rides.rides if self._rides.sees(each, (x, y, z))]:
            if ride.ladder and dist(ride.ladder.foot[:2], (x, y)) < 2:
                yield ride.start, ride.move
            for point in points:
                for steering in self._rides.toward(ride, point):
                    yield ride.start, ride.move._replace(steering=steering)
        nodes = field.around(x, y, min(reach.distance(-standing), _FARTHEST_LEAP))
        nodes = nodes[graph.reached[nodes] & field.is_rim(nodes) & ~field.has(nodes, n.WET)]
        offsets = points[1] - field.positions(nodes)
        spare = reach.distances(offsets[:, 2]) + 1 - np.hypot(offsets[:, 0], offsets[:, 1])
        nodes = nodes[spare > 0][np.argsort(np.linalg.norm(offsets[spare > 0], axis=1), kind="stable")]
        starts = nodes[one_in_each_cell(field.positions(nodes), 3 * CELL)].tolist()
        for start in islice((each for each in starts if self._sees(each, (x, y, z))), _MOST_LEAPS):
            for style in (Style.JUMP, Style.CREEP_OFF)[: 1 + (graph.position(start)[2] > z)]:
                for move in islice(variants(self._bot, graph.position(start), Move(style, points[0])), 4):
                    yield start, move

    def _sees(self, start: int, point: Vec3) -> bool:
        """Standing, or from the top of a jump."""
        heights = (self._bot.settings.standing_height * 0.9, self._highest * 0.9)
        return any(self._bot.sees(add_scaled(self._graph.position(start), UP, each), point) for each in heights)

    def _try(self, target: Target, start: int, move: Move | None, keys: frozenset[str]) -> bool:
        if (target, start, move or keys) in self._tried:
            return False
        self._tried.add((target, start, move or keys))
        search, end = self._search, start
        if (
            key_of(self._graph.position(start)),
            key_of(move.aim if move else target.pickup.position),
        ) in search.doubts.moves:
            return False
        rollout = search.trials.rollout_at(self._graph.position(start), keys=keys)
        if not (rollout and self.go_to(rollout, target, move)):
            return False
        if search.field.is_on_a_lock(np.array([start]), held := keys | {target.key}).any():
            if isinstance(below := search.attempt(start, Move(Style.WANDER, target.pickup.position, keys=held)), End):
                return False
            end = below
        elif target.goal is None and (move or rollout.left_the_ground):  # The player must go on from there.
            rollout.land(Command(rollout.heading))
            if (outcome := Outcome.of(rollout)).end != End.STOOD:
                return False
            end = search.node_at(outcome)
            if move and not self._graph.reached[end]:
                search.record(start, move, outcome)
            end = end if self._graph.reached[end] else start
        self.touches[target].append(Touch(start, end, move, keys))
        return True
