"""The whole search, from the spawn until nothing is left to try or the budget is spent."""

import time
from collections.abc import Generator
from itertools import product
from math import dist, inf
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...motion.events import Tick
from ...motion.spawning import spawn
from ...motion.state import Command
from ...motion.volumes.bounds import Bounds
from ...motion.volumes.links import LINK_REACH
from ...vectors import Vec3, point_text, to_world
from ..cache import AuditCache
from ..field import nodes as n
from ..field.field import Field
from ..field.geometry import Geometry
from ..field.nodes import Profile
from ..input import AuditInput, Spawn
from ..nearness import CELL
from .bot import Bot
from .doors import Doors
from .escapes import Escapes
from .flights import Flight
from .goals import GoalSeeker
from .graph import Work
from .journeys import Journeys
from .leaps import LONG_DROP, Leaps
from .limits import NearMiss, near_miss, obstacles, walk_into
from .moves import Move, Style
from .probes import Probes, Stop
from .progression import Progression
from .rides import Rides
from .rollout import Rollout
from .routes import Routes
from .search import Doubts, Key, Search, key_of
from .search_node import SearchNode
from .stakes import Stakes
from .swims import Swims
from .targets import Target, Touch, targets_of
from .trials import Outcome, Trials
from .wave import DEEP

_LARGE_TICKS, _LARGE_SHARE = 12_000, 0.15  # A level is large once its plain ground has taken this much, or this share.
_LONGEST_DROP = 600  # Seconds, from the spawn.
_BACKDROP_TICKS = 10_000  # Ground under a long drop that takes more work than this is taken for a backdrop.


class Backdrop(NamedTuple):
    launch: int
    landing: int


class Exploration:
    """Once `steps` has ended, this is what the checks read. To run it again is to search with the new doubts."""

    def __init__(self, audit_input: AuditInput, cache: AuditCache) -> None:
        self.input, self.cache, self.complete, self.stage = audit_input, cache, True, "Exploring"
        self.bot = bot = Bot(audit_input.simulation(), audit_input.spawn)
        landings = [self._land_on(spawn) for spawn in audit_input.spawns]
        self.starts, self._landings = [start for start, _ in landings], [outcome for _, outcome in landings]
        self.start = self.starts[0]
        profile = Profile.of(bot.settings, bot.reach)
        ends = [point for way in bot.ways for point in (way.start, way.end)]
        geometry = Geometry(bot.sim, profile)
        self.targets = targets_of(audit_input.world, audit_input.goals, geometry.volumes)
        detailed = [
            *(each.state.position for each in self.starts),
            *ends,
            *(each.foot for each in geometry.volumes.ladders),
        ]
        self.field = Field(geometry, profile, cache, detailed + [each.pickup.position for each in self.targets])
        self.trials, self.doubts = Trials(bot, self.field.geometry, cache), Doubts()
        self._started = time.monotonic()
        self.is_stopped = False
        self._loose: dict[Key, int] = {}
        self._begin()

    @property
    def ticks(self) -> int:
        return self.bot.ticks + self.field.ticks

    @property
    def spent(self) -> float:
        """The share of the budget that has been used."""
        budget = self.input.budget
        timed = (time.monotonic() - self._started) / budget.seconds if budget.seconds else 0.0
        return max(self.is_stopped, (self.bot.ticks + self.field.ticks) / budget.ticks, timed)

    @property
    def progress(self) -> float:
        """The share of the level's plan that has been looked at, or of the budget if that is more."""
        (x0, y0, _), (x1, y1, _) = self.input.world.low, self.input.world.high
        return min(1.0, max(self.spent, self.graph.area / max((x1 - x0) * (y1 - y0), 1.0)))

    def steps(self) -> Work:
        self._begin()
        for _ in self._explore():
            if self.spent >= 1:
                self.complete = False
                # The edges of what was reached cost little, and matter most.
                yield from self._leaps.find_falls(self.graph.take("edges"))
                break
            yield
        yield from self.goals.seek()
        self.routes, self.journeys = self.new_routes(self.doubts)
        self.stage = "Measuring"
        for stop in obstacles(self.search, self.probes.stops):
            self.obstacles.append(stop)
            self.near_misses += filter(None, [near_miss(self.search, stop)])
            yield

    def new_routes(self, doubts: Doubts) -> tuple[Routes, Journeys]:
        """For the graph as it is now: the easiest routes, and the quickest."""
        journeys, roots = Journeys(self.search, self.starts, self.goals, self.progression), self.graph.roots
        starts = {root: start for root, start in zip(roots, self.starts, strict=False) if self.graph.parent[root] < 0}
        routes = Routes(self.search, {**starts, roots[0]: self.start}, doubts)
        routes.with_keys = journeys.with_keys
        return routes, journeys

    def walk_into(self, stop: Stop, heading: float) -> SearchNode | None:
        """The route from the spawn to an obstacle."""
        if at := self.routes.to(stop.start):
            walk_into(rollout := Rollout(self.bot, at), stop, heading)
            return at if rollout.left_the_ground else rollout.node()
        return None

    def _begin(self) -> None:
        self.search = search = Search(self.field, self.trials, self.doubts, self._loose, self._landings[0])
        self.graph, self.probes, self._leaps, self._swims = search.graph, Probes(search), Leaps(search), Swims(search)
        touches: dict[Target, list[Touch]] = {target: [] for target in self.targets}
        self.progression, self._rides = Progression(self.graph, touches), Rides(search, self._leaps)
        self._doors = Doors(search, self._rides, self.progression)
        self.goals = GoalSeeker(search, touches, self._rides, self._doors, self.progression)
        self.stakes = Stakes(self.graph, self.goals, self.progression)
        self.escapes = Escapes(search, self.probes, self._leaps, self._rides, self.stakes)
        self.routes, self.journeys = self.new_routes(self.doubts)
        self.obstacles: list[Stop] = []
        self.near_misses: list[NearMiss] = []
        self.backdrops: list[Backdrop] = []
        self._is_outside: dict[Key, bool] = {}
        self._links_tried: set[tuple[int, int]] = set()
        self.complete = True

    def _explore(self) -> Work:
        """Walks before it crouches, and crouches before it jumps, so that each place gets its easiest route."""
        self.stage = "Exploring"
        yield from self._first_look()
        yield from self._on_foot()
        if self.bot.can_duck:
            self.graph.allow_crouching()
            yield from self.graph.flood()
            yield from self.probes.explore_crouched()
        while True:
            yield from self._by_easy_moves()
            yield from self.goals.seek()
            while landed := (yield from self._leaps.play_doubtful(self._is_wanted)):
                yield from self._go_on(landed[0].launch, landed[1])
            yield from self.goals.seek()
            if (yield from self._go_further()):
                continue
            self.stage = "Trying to escape"
            abandoned = {int(self.graph.region[each.landing]) for each in self.backdrops}
            groups = [group for group in self.escapes.untried() if group.isdisjoint(abandoned)]
            if not groups:
                return
            for group in groups:
                yield from self.escapes.escape(group)

    def _go_further(self) -> Generator[None, None, bool]:
        """Locks and further spawns come last, so that every way round them has been tried. True if any led on."""
        graph, count = self.graph, len(self.graph.entries)
        yield from self._rides.steer()
        if len(graph.entries) == count:
            yield from self.goals.seek_in_flight()
        if len(graph.entries) > count or (yield from self._doors.open_one()):
            return True
        for landing in self._landings[len(graph.roots) :]:
            is_new = not graph.reached[node := self.search.node_at(landing)]
            graph.add_root(node, landing.position)
            if is_new:
                return True
        return False

    def _first_look(self) -> Work:
        """Finds the plainest falls at once. On a large level it heads for the goals and rims before filling in."""
        limit = self.ticks + _LARGE_TICKS
        for _ in self.graph.flood():
            yield
            if self.ticks > limit or self.spent > _LARGE_SHARE:
                for x, y in self._far_points():
                    yield from self.graph.head_for(x, y)
                    yield from self.goals.seek()
                    yield from self._leaps.find_falls(self.graph.take("edges"))
                return
        yield from self._leaps.find_falls(self.graph.take("edges"))

    def _far_points(self) -> list[tuple[float, float]]:
        """The goals, and then the sides and corners of the level's box, nearest first."""
        world, spawn = self.input.world, self.input.spawn[:2]
        xs, ys = ((low - 1, at, high + 1) for low, at, high in zip(world.low, spawn, world.high, strict=False))
        rims = sorted(product(xs, ys), key=lambda point: dist(point, spawn))[1:]
        return [*(goal.position[:2] for goal in self.input.goals), *rims]

    def _by_easy_moves(self) -> Work:
        yield from self._on_foot()
        while len(launches := self.graph.take("jumps")):
            yield from self._leaps.explore(launches, jump=True)
            yield from self._on_foot()
            if not self.graph.has_new("jumps"):
                yield from self._rides.enter()
                yield from self._on_foot()

    def _on_foot(self) -> Work:
        graph = self.graph
        while True:
            yield from graph.flood()
            if len(nodes := graph.take("probes")):
                yield from self.probes.explore(nodes)
            elif len(nodes := graph.take("swims")):
                yield from self._swims.explore(nodes)
            elif (yield from self._take_links()):
                continue
            elif len(nodes := graph.take("drops")):
                yield from self._leaps.explore(nodes, jump=False)
            else:
                return

    def _take_links(self) -> Generator[None, None, bool]:
        """From each region that is near a link's start. Returns whether any was tried."""
        field, graph, tried = self.field, self.graph, len(self._links_tried)
        for index, way in enumerate(self.bot.ways):
            nodes = field.around(way.start[0], way.start[1], LINK_REACH + 3 * field.profile.spacing)
            nodes = nodes[graph.reached[nodes] & (np.abs(field.feet[nodes] - way.start[2]) < 2 * LINK_REACH)]
            nodes = nodes[~field.has(nodes, n.GATE)]
            for node in nodes[np.argsort(np.linalg.norm(field.positions(nodes) - way.start, axis=1))].tolist():
                if (key := (index, int(graph.region[node]))) not in self._links_tried:
                    self._links_tried.add(key)
                    for target in self._exits(way.end):
                        self.search.attempt(node, Move(Style.LINK, target, number=index))
                        yield
        return len(self._links_tried) > tried

    def _exits(self, end: Vec3) -> list[Vec3]:
        """The end of a teleporter that acts both ways cannot be crossed, so it is left in every direction."""
        if not any(way.kind == "teleporter" and way.starts_at(end) for way in self.bot.ways):
            return [end]
        offsets = (to_world(0.0, LINK_REACH + CELL, heading) for heading in range(0, 360, 45))
        return [(end[0] + dx, end[1] + dy, end[2]) for dx, dy in offsets]

    def _is_wanted(self, flight: Flight) -> bool:
        field = self.field
        if field.has(flight.end, n.VOID):
            return True
        is_far_below = field.feet[flight.end] < field.feet[flight.launch] - LONG_DROP
        if is_far_below and any(field.body[flight.end] == field.body[each.landing] for each in self.backdrops):
            return False
        return not all(self.goals.touches.values()) or not self._leaves_the_shell(flight)

    def _leaves_the_shell(self, flight: Flight) -> bool:
        """A drop from an open edge onto the backs of the level's faces would only repeat that one fault."""
        field, start = self.field, self.graph.position(flight.launch)
        x, y, z = field.position(flight.end)
        if z > start[2] - DEEP or start not in self._leaps.open_edges or self.input.is_intended(start):
            return False
        if (key := key_of((x, y, z / 2), 4 * CELL)) not in self._is_outside:
            nodes = field.around(x, y, 2 * CELL)
            nodes = nodes[field.has(nodes, n.STANDABLE) & (np.abs(field.feet[nodes] - z) < 2 * CELL)]
            self._is_outside[key] = bool(field.has(nodes, n.BACK).any()) or not field.has(nodes, n.FIRM).any()
        return self._is_outside[key]

    def _go_on(self, launch: int, landing: int) -> Work:
        """A sky dome or a sea would swallow the budget. It is left once it proves large, unless a goal is missing."""
        graph, backdrop = self.graph, Backdrop(launch, landing)
        is_far_below = self.field.feet[landing] < self.field.feet[launch] - LONG_DROP
        limit = self.ticks + _BACKDROP_TICKS if is_far_below else inf
        for _ in self._by_easy_moves():
            if self.ticks > limit and backdrop not in self.backdrops:
                self.backdrops.append(backdrop)
                yield from self.goals.seek()
                if all(self.goals.touches.values()):
                    graph.abandon()
                    self.complete = False
                    return
            yield
        self.backdrops = [each for each in self.backdrops if each != backdrop]

    def _land_on(self, marker: Spawn) -> tuple[SearchNode, Outcome]:
        motor, where = self.bot.motor, point_text(marker.position)
        name = f'the spawn "{marker.name}"' if self.input.other_spawns else "the spawn"
        if not any(body.is_on(motor.capsule.mask, motor.capsule.excluded) for body in motor.world.bodies):
            raise InputError("Nothing in this level collides with the player, so there is nothing to audit")
        rollout = Rollout(self.bot, SearchNode(Tick(spawn(motor, marker.position)), spawn=marker.position))
        if any(isinstance(each, Bounds) and each.touches(motor, rollout.state) for each in self.bot.sim.volumes):
            raise InputError(f"The bounds do not hold {name} at {where}")
        rollout.play(Command())
        rollout.land(Command(), patience=_LONGEST_DROP)
        if (respawn := rollout.last.respawn) and respawn.by:
            raise InputError(f"From {name} the player is at once in the kill volume {respawn.by}")
        if respawn:
            raise InputError(f"There is no floor to stand on under {name} at {where}")
        if len(rollout.ticks) > _LONGEST_DROP * motor.settings.player_fps:
            raise InputError(f"From {name} at {where} the player is still falling after {_LONGEST_DROP} s")
        return rollout.node(), Outcome.of(rollout)
