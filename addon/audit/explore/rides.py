"""Pads, teleport volumes and ladders: gets into each, and tries where it leads."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import dist, hypot
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...ballistics import flight_time
from ...collision import Body
from ...motion.volumes.ladders import Ladder
from ...motion.volumes.pickups import Pickup
from ...motion.volumes.teleports import ARRIVED
from ...vectors import UP, Vec3, add_scaled, bearing, to_world
from ..field import nodes as n
from ..nearness import CELL, spread
from .graph import Work
from .leaps import Leaps
from .moves import BLIND, Move, Style, variants
from .rollout import Steering
from .search import Search, one_in_each_cell
from .trials import End, Outcome

_FARTHEST_START = 4.0
_MOST_STARTS = 4  # In one region.
_MOST_AIMED = 24  # Landings that are tried from one launch.
_LANDING_SPACING = 2.0
_FARTHEST_LANDING = 24.0
_LONGEST_FALL = 12.0
_HEADINGS = 8
_LEAP_FROM_LADDER = 3.0
_CLEAR_OF_A_GATE = 3.0

Entries = Iterator[tuple[int, Move]]


class Ride(NamedTuple):
    """A way into a volume that works."""

    start: int
    move: Move
    outcome: Outcome
    ladder: Ladder | None = None


class Rides:
    def __init__(self, search: Search, leaps: Leaps) -> None:
        self._search, self._field, self._graph, self._leaps = search, search.field, search.graph, leaps
        self._volumes, self._bot = search.field.geometry.volumes, search.bot
        self.rides: list[Ride] = []
        self._entered: dict[object, set[int]] = {}  # The regions from which each is entered.
        self._tried: set[tuple[int, Move]] = set()
        self._unsteered: list[Ride] = []

    def enter(self) -> Work:
        """Each volume from each region that is near it."""
        for body in (*self._volumes.pads, *self._volumes.teleports):
            yield from self._enter(body, self._ways_into(body))
        for ladder in self._volumes.ladders if self._bot.settings.climb_speed else ():
            for climbs in (True, False):
                yield from self._enter((ladder.body, climbs), self._ways_onto(ladder, climbs), ladder)

    def steer(self) -> Work:
        """At the ground that has not been reached, and in every direction, which may lead out of the level."""
        graph = self._graph
        while self._unsteered:
            ride = self._unsteered.pop(0)
            for launch, (position, velocity) in enumerate(ride.outcome.launches[:2], 1):
                for heading in range(0, 360, 360 // _HEADINGS):
                    dx, dy = to_world(0.0, 100.0, heading + bearing(*velocity[:2]))
                    yield from self._play(ride, Steering((position[0] + dx, position[1] + dy, position[2]), launch))
            yield from self._aim(ride, lambda nodes: ~graph.reached[nodes])

    def escape(self, regions: frozenset[int]) -> Work:
        graph = self._graph
        for ride in [each for each in self.rides if graph.region[each.start] in regions]:

            def is_wanted(nodes: Array) -> Array:
                is_shut = all(graph.exits[region] <= regions for region in regions)
                return np.asarray(is_shut & graph.reached[nodes] & ~np.isin(graph.region[nodes], list(regions)))

            yield from self._aim(ride, is_wanted)

    def toward(self, ride: Ride, point: Vec3) -> Iterator[Steering]:
        """The ways to steer at a point for the feet, if it is within reach."""
        if ride.ladder:
            foot, top = ride.ladder.foot, ride.ladder.sides[0].top
            if ride.move.climbs and dist(point[:2], foot[:2]) < _LEAP_FROM_LADDER and point[2] < top:
                yield Steering(point, 0, round(min(top - 0.6, point[2] + 2.5), 2))
        for launch, (position, velocity) in enumerate(ride.outcome.launches[:2], 1):
            if self._effort(np.array([point]), position, velocity)[0] <= 1:
                rising = velocity[2] / self._bot.settings.gravity
                yield from (Steering(point, launch, round(share * rising, 2)) for share in (0.0, 0.5, 0.9))

    def _enter(self, key: object, entries: Entries, ladder: Ladder | None = None) -> Work:
        search, graph, entered = self._search, self._graph, self._entered.setdefault(key, set())
        for start, wanted in entries:
            region = graph.region.item(start)
            if (start, wanted) in self._tried or region in entered:
                continue
            self._tried.add((start, wanted))
            if not entered.isdisjoint(spread([region], graph.exits.__getitem__)):
                continue
            for move in (
                [wanted] if wanted.style in BLIND else islice(variants(self._bot, graph.position(start), wanted), 3)
            ):
                outcome = search.play(start, move)
                yield
                if outcome.was_carried:
                    self._add(ride := Ride(start, move, outcome, ladder), is_first=not entered)
                    entered.add(region)
                    yield from self._leave_the_gate(search.record(start, move, ride.outcome))
                    break

    def _add(self, ride: Ride, is_first: bool) -> None:
        self.rides.append(ride)
        self._unsteered += [ride] * is_first

    def _leave_the_gate(self, node: int | End) -> Work:
        """A teleport may end inside another's volume, which the field takes for a solid."""
        arrival = None if isinstance(node, End) else self._search.trials.rollout_at(self._graph.position(node))
        if arrival and ARRIVED.get(arrival.state):
            x, y, z = self._graph.position(node)
            for dx, dy in (to_world(0.0, _CLEAR_OF_A_GATE, heading) for heading in range(0, 360, 360 // _HEADINGS)):
                self._search.attempt(node, Move(Style.WANDER, (x + dx, y + dy, z)))
                yield
        yield from self._graph.flood()

    def _starts(self, low: Array, high: Array) -> list[int]:
        """A few nodes of each region from which a box may be walked or jumped into, nearest first."""
        field, graph, reach = self._field, self._graph, self._bot.reach
        (x, y), size = (low + high)[:2] / 2, (high - low)[:2].max() / 2 + _FARTHEST_START
        nodes = graph.nodes() if size > _FARTHEST_LANDING else field.around(x, y, size)
        nodes = nodes[graph.reached[nodes]]
        feet = field.positions(nodes)
        offsets = np.clip(feet, low - (0, 0, field.profile.standing), high) - feet
        across, rise = np.hypot(offsets[:, 0], offsets[:, 1]), offsets[:, 2]
        kept = (across <= np.minimum(np.maximum(reach.distances(rise), 1.5), _FARTHEST_START)) & (rise <= reach.height)
        # Straight before the middle is best, since a corner is easily missed.
        ranks = across + 2 * np.abs(rise) + 0.3 * np.hypot(feet[:, 0] - x, feet[:, 1] - y) + 1.5 * field.is_rim(nodes)
        nodes = nodes[kept][np.argsort(ranks[kept], kind="stable")]
        nodes = nodes[one_in_each_cell(field.positions(nodes), 2 * CELL)]
        return graph.first_of_each_region(nodes, _MOST_STARTS)

    def _ways_into(self, body: Body) -> Entries:
        (low, high), profile = body.bounds, self._field.profile
        shape, (x, y, _) = Pickup((0.0, 0.0, 0.0), 0.0, [body]), ((low + high) / 2).tolist()
        for start in self._starts(low, high):
            feet = self._graph.position(start)
            near = shape.mesh_near(feet, profile.radius, profile.standing, 2 * _FARTHEST_START) or (x, y, feet[2])
            # A small volume is entered toward its middle, since that is where a pad is meant to be used from.
            share = min(1.0, 1.0 / max(dist(near[:2], (x, y)), 1e-6))
            to_x, to_y = near[0] + (x - near[0]) * share, near[1] + (y - near[1]) * share
            z = min(max(feet[2], float(low[2]) - profile.standing / 2), float(high[2]))
            if self._field.has(start, n.WET):
                yield start, Move(Style.SWIM, (to_x, to_y, z))
            yield start, Move(Style.WANDER, (to_x, to_y, z))
            yield start, Move(Style.JUMP, (to_x, to_y, z))
            if self._bot.can_duck and self._field.has(start, n.LOW):
                yield start, Move(Style.WANDER, (to_x, to_y, z), crouch=True)
        yield from self._leaps.onto[body]

    def _ways_onto(self, ladder: Ladder, climbs: bool) -> Entries:
        (low, high), radius, (x, y, _) = ladder.body.bounds, self._field.profile.radius, ladder.foot
        for start in self._starts(low, high):
            feet = self._graph.position(start)
            for (dx, dy), wall, top in ladder.sides:
                to_wall, is_before = wall - x * dx - y * dy, feet[0] * dx + feet[1] * dy < wall - radius / 2
                front, inside, behind = (
                    (x + dx * (to_wall + each), y + dy * (to_wall + each), feet[2])
                    for each in (-radius - 0.4, 0.0, radius + 0.2)
                )
                if climbs and is_before and feet[2] < top - radius:
                    yield start, Move(Style.WANDER, inside, front, climbs=True)
                    yield start, Move(Style.JUMP, (*inside[:2], max(feet[2], float(low[2]) - 1)), climbs=True)
                elif not climbs and feet[2] > low[2] + 1:
                    yield start, Move(Style.JUMP, inside) if is_before else Move(Style.WANDER, front, behind)

    def _aim(self, ride: Ride, is_wanted: Callable[[Array], Array]) -> Work:
        for nodes in self._landings(ride):
            nodes, count = nodes[is_wanted(nodes)], 0
            while len(nodes) and count < _MOST_AIMED:
                node, nodes = nodes.item(0), nodes[1:]
                if not self.sees(ride, add_scaled(self._field.position(node), UP, self._field.profile.standing)):
                    continue
                count += 1
                for steering in self.toward(ride, self._field.position(node)):
                    yield from self._play(ride, steering)
                    if not is_wanted(np.array([node]))[0]:
                        break
                nodes = nodes[is_wanted(nodes)]

    def _landings(self, ride: Ride) -> Iterator[Array]:
        """For each launch, the plain ground that is within reach, easiest first."""
        field = self._field
        if ride.ladder:
            nodes = field.around(*ride.ladder.foot[:2], _LEAP_FROM_LADDER)
            nodes = nodes[field.is_solid(nodes) & (field.feet[nodes] > ride.ladder.foot[2])]
            nodes = nodes[np.argsort(np.linalg.norm(field.positions(nodes)[:, :2] - ride.ladder.foot[:2], axis=1))]
            yield nodes[one_in_each_cell(field.positions(nodes), _LANDING_SPACING)]
        for position, velocity in ride.outcome.launches[:2]:
            gravity = self._bot.settings.gravity
            rising = velocity[2] / gravity
            peak = add_scaled(
                add_scaled(position, velocity, rising), UP, field.profile.standing / 2 - velocity[2] * rising / 2
            )
            seconds = flight_time(velocity[2], gravity, -_LONGEST_FALL)
            reach = hypot(*velocity[:2]) * (seconds - rising) + self._bot.settings.air_acceleration * seconds**2 / 2
            nodes = field.around(peak[0], peak[1], min(reach, _FARTHEST_LANDING))
            nodes = nodes[field.is_solid(nodes)]
            efforts = self._effort(field.positions(nodes), position, velocity) + 0.1 * field.is_rim(nodes)
            nodes = nodes[efforts <= 1][np.argsort(efforts[efforts <= 1], kind="stable")]
            nodes = nodes[one_in_each_cell(field.positions(nodes), _LANDING_SPACING)]
            yield nodes

    def sees(self, ride: Ride, point: Vec3) -> bool:
        """From the peak of its flight, or from the way up."""
        gravity = self._bot.settings.gravity
        for position, velocity in ride.outcome.launches[:2]:
            for seconds in (share * velocity[2] / gravity for share in (1.0, 0.5, 0.2)):
                eye = add_scaled(add_scaled(position, velocity, seconds), UP, 1.0 - gravity * seconds**2 / 2)
                if self._bot.sees(eye, point):
                    return True
        return ride.ladder is not None

    def _effort(self, points: Array, position: Vec3, velocity: Vec3) -> Array:
        """How much of the player's steering it takes to come down on each. More than 1 is beyond it."""
        settings, reach, offsets = self._bot.settings, self._bot.moveset.plain.reach, points - position
        squared = velocity[2] ** 2 - 2 * settings.gravity * (offsets[:, 2] - reach.ledge_catch)
        seconds = (velocity[2] + np.sqrt(squared.clip(0))) / settings.gravity
        missed = np.linalg.norm(offsets[:, :2] - np.outer(seconds, velocity[:2]), axis=1)
        efforts = missed / (settings.air_acceleration * seconds**2 / 2 + 1)
        is_near = np.linalg.norm(offsets[:, :2], axis=1) <= max(reach.speed, hypot(*velocity[:2])) * seconds + 1
        return np.where((squared >= 0) & is_near & (offsets[:, 2] > -_LONGEST_FALL), efforts, np.inf)

    def _play(self, ride: Ride, steering: Steering) -> Work:
        self._search.attempt(ride.start, ride.move._replace(steering=steering))
        yield
        yield from self._graph.flood()
