"""Answers "Can I make this jump?" by trying it with the controller, in a straight line from the best run-up.

The verdict comes from the level itself. The margin comes from playing the same leap at a bare ledge that is moved.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product, takewhile
from math import dist, hypot
from typing import NamedTuple

import numpy as np

from ..ballistics import flight_time
from ..collision import Body, Mesh, World
from ..motion.abilities.moveset import Leap, Moveset
from ..motion.events import HitCeiling, Teleported, Tick
from ..motion.simulation import Simulation
from ..motion.spawning import spawn, teleport
from ..motion.state import Command, PlayerState
from ..motion.step import step
from ..motion.volumes.kill import KillVolumes
from ..vectors import Vec3, add_scaled, bearing, dot, subtract, view_direction
from .ledges import floor_toward, floor_under

_PRECISION = 0.01  # Metres, of the margin.
_TAKE_OFFS = 6  # Tried along the run-up.
_LONGEST_FLIGHT = 10.0  # Seconds.
_KILL_NEAR = 0.06  # Metres: a little more than lies between the points of a floor.
_WIDE = 200.0  # Metres: the bare ledge's size.


class JumpCheck(NamedTuple):
    gap: float  # From edge to edge, seen from above.
    rise: float  # Negative for a landing that is lower.
    margin: float  # How much wider the gap could be or, where height decides, how much higher the ledge.
    clears: bool
    path: Sequence[Vec3]  # The feet, on the leap that cleared or else on the best one.
    message: str  # "Gap 4.00 m, 0.50 m up: clears by 0.4 m"
    edges: tuple[Vec3, Vec3] | None = None  # Of the take-off and of the landing.
    verdict: str = ""  # The message after its colon.


class _Flight(NamedTuple):
    ticks: list[Tick]
    leap: Leap
    lands: bool  # On the target's floor.


def check_jump(sim: Simulation, start: Vec3, target: Vec3, player: PlayerState | None = None) -> JumpCheck:
    """Both points are on floors, anywhere before and behind the gap. `player` brings what they hold, such as keys."""
    motor = sim.motor
    start, target = (floor_under(motor, each, motor.standing_height) or each for each in (start, target))
    for end, point in (("start", start), ("target", target)):
        if killer := _killer(sim, point)(point):
            message = f"The {end} is in the kill volume {killer}"
            return JumpCheck(0.0, target[2] - start[2], 0.0, False, [start, target], message)
    before, behind = _safe_floor(sim, start, target), _safe_floor(sim, target, start, backward=True)
    if dist(before[-1], target) < _PRECISION + motor.ground.limit and dist(before[-1][:2], target[:2]) < _PRECISION:
        return JumpCheck(0.0, target[2] - start[2], 0.0, True, before, "No gap: the floor is unbroken")
    course = _Course(sim, start, target, before, behind, player)
    best = course.best_flight()
    gap, rise = max(course.along(course.landing), 0.0), course.landing[2] - course.edge[2]
    margin, verdict = _judge(course, best, gap, rise)
    height = "level" if abs(rise) < 0.005 else f"{abs(rise):.2f} m {'up' if rise > 0 else 'down'}"
    figures = f"Gap {gap:.2f} m, {height}" if gap >= 0.005 else f"Ledge {height}"
    path = [tick.state.position for tick in best.ticks if not tick.respawn]
    return JumpCheck(
        gap, rise, margin, best.lands, path, f"{figures}: {verdict}", (course.edge, course.landing), verdict
    )


def _killer(sim: Simulation, near: Vec3) -> Callable[[Vec3], str]:
    """Names the kill volume over a point of the floor."""
    kills = next((each for each in sim.volumes if isinstance(each, KillVolumes)), KillVolumes(()))
    return partial(kills.over, sim.motor, spawn(sim.motor, near))


def _safe_floor(sim: Simulation, start: Vec3, end: Vec3, backward: bool = False) -> list[Vec3]:
    """A kill volume that lies on the floor is a gap in it."""
    killer, (first, *rest) = _killer(sim, start), floor_toward(sim.motor, start, end, backward)
    return [first, *takewhile(lambda point: not killer(point), rest)]


def _judge(course: "_Course", best: _Flight, gap: float, rise: float) -> tuple[float, str]:
    radius = course.sim.settings.capsule_radius
    widest = None if gap < radius and rise > 0 else course.widest_gap()
    margin = course.highest_ledge() - rise if widest is None else widest - gap
    size = f"{abs(margin):.{1 if abs(margin) >= 0.095 else 2}f} m"
    if best.lands:
        return max(margin, 0.0), f"clears by {size}" if margin >= _PRECISION else "just clears"
    obstacle, respawn = course.obstacle(best), best.ticks[-1].respawn
    if margin >= 0 and respawn and respawn.cause == "landing":
        return 0.0, "within reach, but the fall is fatal"
    if margin < 0 and not course.is_walled_off(best):
        return margin, f"{size} {'too high' if widest is None else 'short'}" + (
            f", past {obstacle}" if obstacle and (course.has_lip or not respawn) else ""
        )
    if obstacle:
        return 0.0, f"blocked by {obstacle}"
    return 0.0, "just short" if margin < 5 * _PRECISION else "within reach, but the landing was missed"


class _Course:
    """One line through the level, from a floor to another."""

    def __init__(
        self, sim: Simulation, start: Vec3, target: Vec3, before: list[Vec3], behind: list[Vec3],
        player: PlayerState | None,
    ) -> None:  # fmt: skip
        self.sim, self.target, self.moveset = sim, target, Moveset(sim.settings, sim.abilities)
        self.heading = bearing(target[0] - start[0], target[1] - start[1])
        self.ahead, self.edge = view_direction(self.heading, 0.0), before[-1]
        self.landing = behind[-1]
        if self.along(self.landing) < 0:  # One floor runs on under the other, so the upper one's edge is what counts.
            if self.landing[2] > self.edge[2]:
                self.edge = min(before, key=lambda point: dist(point[:2], self.landing[:2]))
            else:
                self.landing = min(behind, key=lambda point: dist(point[:2], self.edge[:2]))
        self.has_lip = not _killer(sim, target)(add_scaled(self.landing, self.ahead, -_KILL_NEAR))
        reach = self.moveset.reach
        self._room = reach.speed**2 / (2 * max(sim.settings.ground_acceleration, 0.5)) + 1.0 + reach.distance()
        first = next(point for point in before if self.along(point) >= -self._room)
        self._player = teleport(sim.motor, player, first) if player else spawn(sim.motor, first)
        self._runs = {fast: self._run_up(fast) for fast in (True, False)}

    def along(self, point: Vec3) -> float:
        """How far past the take-off's edge."""
        return dot(subtract(point, self.edge), self.ahead)

    def best_flight(self) -> _Flight:
        """The first that lands, or else the one that got farthest before it sank below the landing."""
        tried = []
        for flight in self._flights():
            if flight.lands:
                return flight
            tried.append(flight)
        return max(tried, key=self._progress)

    def widest_gap(self) -> float | None:
        """At the landing's height. None if no leap gets so high."""
        found = []
        for leap in self.moveset.leaps:
            ticks = self._fly(self.sim, self._take_off(self._runs[True][-1]), leap, self.landing[2])
            # Whatever cuts the leap short before the landing has had its effect by then.
            last = [tick for tick in ticks if self._obstruction(tick)] or ticks[:1]
            lands = partial(self._lands_on_bare_ledge, last[-1], leap, self.landing[2])
            peak = self.along(max(ticks, key=lambda tick: tick.state.position[2]).state.position)
            nearest = max(peak, self.along(last[-1].state.position)) + self.sim.settings.capsule_radius + _PRECISION
            if lands(nearest):
                found.append(_limit(lands, nearest, 1.0 + leap.reach.distance(self.landing[2] - self.edge[2])))
        return max(found, default=None)

    def highest_ledge(self) -> float:
        """From a take-off that brings the top of the leap to the wall."""
        sim, radius, found = self.sim, self.sim.settings.capsule_radius, [self.sim.settings.step_limit]
        runner = next(
            tick.state for tick in self._runs[True][::-1] if tick.state.footing or tick is self._runs[True][0]
        )
        runner = runner._replace(position=self.edge)
        for leap in self.moveset.leaps:
            first = self._take_off(
                Tick(runner), Simulation(_ledge(self.edge, self.ahead), sim.settings, (), sim.abilities)
            )
            wall = hypot(*runner.velocity[:2]) * leap.reach.launch_speed / leap.reach.gravity + radius + _PRECISION
            lands = partial(self._lands_on_bare_ledge, first, leap, distance=wall)
            found.append(_limit(lands, self.edge[2], leap.reach.height + radius) - self.edge[2])
        return max(found)

    def obstacle(self, flight: _Flight) -> str:
        """What a flight met before the landing."""
        *_, before, last = flight.ticks
        killer = ""
        if last.respawn and last.respawn.cause != "landing" and before.state.position[2] > self.landing[2]:
            killer = last.respawn.by or "the bounds"
        return next(filter(None, map(self._obstruction, flight.ticks)), killer)

    def is_walled_off(self, flight: _Flight) -> bool:
        """Whether a flight never got past something before the landing, so that a narrower gap would not help."""
        farthest = max(self.along(tick.state.position) for tick in flight.ticks if not tick.respawn)
        hits = (tick.blocker for tick in flight.ticks if not tick.find(HitCeiling) and self._obstruction(tick))
        return any(hit and farthest < self.along(hit.point) < self.along(self.landing) for hit in hits)

    def _obstruction(self, tick: Tick) -> str:
        position, settings = tick.state.position, self.sim.settings
        if tick.respawn:
            return ""
        if tick.find(HitCeiling):
            return "the ceiling"
        hit = tick.blocker
        if hit is None or position[2] < min(self.edge[2], self.landing[2]) - settings.capsule_radius:
            return ""
        is_landing = hit.point[2] <= self.landing[2] + _PRECISION or (
            position[2] < self.landing[2] and self.along(hit.point) > self.along(self.landing) - settings.capsule_radius
        )
        return "" if is_landing or tick.state.footing else hit.triangle.body.label

    def _progress(self, flight: _Flight) -> tuple[float, float]:
        points = [tick.state.position for tick in flight.ticks if not tick.respawn]
        level = [self.along(point) for point in points if point[2] >= self.landing[2]]
        return max(level, default=-_WIDE), max((point[2] for point in points), default=0.0)

    def _flights(self) -> Iterator[_Flight]:
        """The latest take-off comes first. Slower and steered leaps are for a landing that is easy to overshoot."""
        for fast, steers in ((True, False), (True, True), (False, True)):
            run, overshot = self._runs[fast], False
            early = [tick for tick in run if self.along(tick.state.position) > -self.moveset.reach.distance()] or run
            take_offs = early[:: -max(1, len(early) // _TAKE_OFFS)]
            for leap, last in product(self.moveset.leaps, take_offs):
                ticks = self._fly(self.sim, self._take_off(last), leap, self.landing[2], fast, steers)
                flight = _Flight([last, *ticks], leap, self._is_on_target(ticks[-1]))
                overshot |= self._progress(flight)[0] > self.along(self.landing)
                yield flight
            if not overshot:
                return

    def _command(self, last: Tick, fast: bool = True, push: float = 1.0, turn: float = 0.0) -> Command:
        return self.moveset.perform("sprint" if fast else "walk", Command(self.heading + turn, (0.0, push)), last)

    def _run_up(self, fast: bool) -> list[Tick]:
        """Backs away as far as helps, and then runs to the last of the ground. Each tick is a possible take-off."""
        sim, home = self.sim, Tick(self._player)
        back = self._run(home, 180.0, False, lambda along: along < -self._room)
        rest = back[max(0, len(back) - 1 - sim.settings.player_fps // 10)].state
        first = Tick(rest._replace(velocity=(0.0, 0.0, 0.0)))
        run = self._run(first, 0.0, fast, lambda along: along > sim.settings.capsule_radius)
        for _ in range(round(self.moveset.reach.late_take_off / sim.motor.dt)):  # A jump still counts in these.
            late = step(sim, run[-1].state, self._command(run[-1], fast))
            run += [] if late.state.footing or late.respawn or late.state.mode != "walk" else [late]
        return run

    def _run(self, last: Tick, turn: float, fast: bool, is_done: Callable[[float], bool]) -> list[Tick]:
        ticks, level, sign = [last], last.state.position[2], -1 if turn else 1
        for _ in range(round(_LONGEST_FLIGHT * self.sim.settings.player_fps)):
            before, last = last, step(self.sim, last.state, self._command(last, fast, turn=turn))
            along = self.along(last.state.position)
            is_stuck = last.blocker and (along - self.along(before.state.position)) * sign < 1e-3
            has_left = not last.state.footing and (along > 0 or last.state.position[2] < level - 0.5)
            if last.respawn or last.find(Teleported) or is_stuck or has_left or is_done(along):
                break
            if last.state.footing:
                ticks.append(last)
                level = last.state.position[2]
        return ticks

    def _take_off(self, last: Tick, sim: Simulation | None = None) -> Tick:
        return step(sim or self.sim, last.state, self.moveset.perform("take_off", self._command(last), last))

    def _fly(
        self, sim: Simulation, last: Tick, leap: Leap, level: float, fast: bool = True, steers: bool = False
    ) -> list[Tick]:
        """Until the player stands, or has sunk too far below `level` for any ability to bring them back."""
        ticks, lowest = [last], min(level, self.edge[2]) - leap.reach.extra_height - sim.settings.standing_height
        for _ in range(round(_LONGEST_FLIGHT * sim.settings.player_fps)):
            state = last.state
            if last.respawn or state.position[2] < lowest or (state.footing and not _hangs(state, self.ahead)):
                break
            command = self._command(last, fast, self._push(state) if steers else 1.0)
            last = step(sim, state, command if state.footing else leap.control(command, last))
            ticks.append(last)
            if last.state == state:  # Wedged, or held at a lip.
                break
        return ticks

    def _push(self, state: PlayerState) -> float:
        """The push that comes down on the target."""
        seconds = flight_time(state.velocity[2], self.sim.settings.gravity, self.target[2] - state.position[2])
        wanted = (self.along(self.target) - self.along(state.position)) / max(seconds, 0.1)
        return min(max(wanted / max(state.takeoff_speed, 0.1), 0.001), 1.0)

    def _is_on_target(self, last: Tick) -> bool:
        footing, motor = last.state.footing, self.sim.motor
        if footing is None or last.respawn:
            return False
        end = _safe_floor(self.sim, self.target, footing.contact.point, backward=True)[-1]
        return dist(end, footing.contact.point) < motor.capsule.radius / 2

    def _lands_on_bare_ledge(self, first: Tick, leap: Leap, level: float, distance: float) -> bool:
        lip = add_scaled((self.edge[0], self.edge[1], level), self.ahead, distance)
        sim = Simulation(_ledge(lip, self.ahead), self.sim.settings, (), self.sim.abilities)
        ticks = self._fly(sim, Tick(first.state._replace(footing=None)), leap, level)
        if not self.has_lip:  # Behind a kill volume, the feet must come down on the floor itself.
            touches = (tick for tick in ticks if tick.state.footing or tick.blocker)
            if any(self.along(tick.state.position) < distance for tick in touches):
                return False
        return ticks[-1].state.footing is not None and not ticks[-1].respawn


def _hangs(state: PlayerState, ahead: Vec3) -> bool:
    """Whether the round foot has only caught a lip, which the player must still get over."""
    contact = state.footing.contact if state.footing else None
    return contact is not None and not contact.on_face and dot(contact.normal, ahead) < -0.05


def _ledge(lip: Vec3, ahead: Vec3) -> World:
    """A floor that begins at a lip, over a wall."""
    across, forward = np.array([ahead[1], -ahead[0], 0.0]) * _WIDE, np.array(ahead) * _WIDE
    left, right, down = lip - across, lip + across, np.array([0.0, 0.0, -_WIDE])
    triangles = np.array([(left, right, lip + forward), (right, left, lip + down)])
    return World([Body("Ledge", Mesh.of_triangles(triangles))])


def _limit(holds: Callable[[float], bool], low: float, span: float) -> float:
    """The greatest value that holds, given that `low` does. `span` is a guess at how much more may."""
    high = low + span
    while holds(high) and span < _WIDE:
        low, high, span = high, high + 2 * span, 2 * span
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
