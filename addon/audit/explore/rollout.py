"""Plays the controller from a saved state, with no input that a player with a gamepad could not give."""

from collections.abc import Callable
from dataclasses import replace
from math import dist, hypot, inf, sqrt
from typing import NamedTuple

from ...ballistics import flight_time
from ...motion.abilities.moveset import Leap
from ...motion.events import Launched, Respawned, Teleported, Tick
from ...motion.state import Command, PlayerState
from ...motion.step import step
from ...motion.volumes.ladders import RUNGS
from ...motion.volumes.links import TRANSIT
from ...vectors import Vec3, bearing, to_world
from .bot import STOPPING_DISTANCE, Bot
from .search_node import SearchNode

CAREFUL = 0.3  # Of the usual pace: slow enough to stop on a ledge's lip.
_LONGEST_FLIGHT = 60.0  # Seconds.
_EXACT = 0.002
_HELD = 1e-4  # In one tick.
_STEERING_TICKS = 4
_DIVE_SECONDS = 1 / 6  # Long enough to get low, and too short to slow to a crouch.
_AT_REST = 0.25  # m/s
_OVERSHOOT = 0.1
_MOST_BOUNCES = 8  # From pad to pad, in one flight.
_SETTLED = 0.015  # Metres in a tenth of a second, afloat.


class Steering(NamedTuple):
    """Where to go once a pad has launched the player, or from a ladder."""

    target: Vec3
    launch: int = 1  # Which one of the flight. 0 is a ladder.
    wait: float = 0.0  # Seconds to coast first, or the height at which to let go.


def is_jump(command: Command, tick: Tick) -> bool:
    """The same key takes a link."""
    return command.jump and not TRANSIT.get(tick.state)


def is_supported(state: PlayerState) -> bool:
    return state.footing is not None or state.mode == "swim"


def is_sent(tick: Tick) -> bool:
    """By a pad or a teleport volume."""
    return bool(tick.events) and any(isinstance(each, Launched | Teleported) for each in tick.events)


class Rollout:
    """The ticks played from one node. Once the player has respawned, every further move does nothing."""

    def __init__(self, bot: Bot, origin: SearchNode, is_trial: bool = False) -> None:
        self._bot, self.origin, self.sim = bot, origin, bot.trial_sim if is_trial else bot.sim
        self.climbs = False  # Else a ladder that is caught is gone down.
        self.steering: Steering | None = None
        self.last, self.state = origin.last, origin.state
        self.commands: list[Command] = []
        self.ticks: list[Tick] = []
        self.missed_below = -inf  # A flight that sinks lower is not worth playing on.
        self.visited: list[Vec3] = []  # Also on the ticks that were taken back.

    @property
    def states(self) -> list[PlayerState]:
        return [tick.state for tick in self.ticks]

    @property
    def left_the_ground(self) -> bool:
        return any(not is_supported(tick.state) or is_sent(tick) for tick in self.ticks)

    @property
    def launches(self) -> list[Tick]:
        """The last tick on each pad."""
        on = [tick.find(Launched) if tick.events else None for tick in self.ticks]
        return [tick for tick, pad, after in zip(self.ticks, on, [*on[1:], None], strict=False) if pad and pad != after]

    @property
    def heading(self) -> float:
        return self.commands[-1].heading if self.commands else 0.0

    def node(self, count: int | None = None) -> SearchNode:
        """After this many ticks, or after all."""
        origin, commands = self.origin, self.commands[:count]
        played, jumps = self.ticks[:count], origin.jumps + sum(map(is_jump, commands, self.ticks))
        last = played[-1] if played else origin.last
        return SearchNode(last, origin, tuple(commands), played, origin.ticks + len(commands), jumps)

    def play(self, command: Command) -> PlayerState:
        if self.last.respawn is None:
            self._bot.ticks += 1
            self.last = step(self.sim, self.state, command)
            self.state = self.last.state
            self.commands.append(command)
            self.ticks.append(self.last)
            self.visited.append(self.state.position)
        return self.state

    def rewind(self, count: int) -> None:
        """Keeps this many ticks."""
        del self.commands[count:], self.ticks[count:]
        self.last = self.ticks[-1] if self.ticks else self.origin.last
        self.state = self.last.state

    def rewind_to_ground(self, begun: int, margin: int) -> None:
        """If the player left the ground after tick `begun`, goes back to `margin` ticks before they did."""
        airborne = (index for index in range(begun, len(self.ticks)) if self.ticks[index].state.footing is None)
        if (first := next(airborne, None)) is not None:
            self.rewind(max(begun, first - margin))

    def _command(self, heading: float, push: float, fast: bool = False, crouch: bool = False) -> Command:
        perform, command = self._bot.moveset.perform, Command(heading, (0.0, round(min(push, 1.0), 3)))
        command = perform("sprint" if fast else "walk", command, self.last)
        return perform("duck", command, self.last) if crouch else command

    def walk_to(self, x: float, y: float, pace: float = 1.0, crouch: bool = False, aim: Vec3 | None = None) -> bool:
        """True on drawing level with the point. A player who leaves the ground steers at `aim`."""
        bot, state = self._bot, self.state
        dx, dy = x - state.position[0], y - state.position[1]
        distance, dt = hypot(dx, dy), bot.motor.dt
        if distance < 0.01:
            return True
        full = bot.speed(crouch or state.crouched)
        speed = min(full, pace * min(bot.usual_speed, bot.speed(False)))
        if state.mode == "swim":
            full = max(bot.settings.swim_speed, 0.1)
            speed = full * min(1.0, 1.5 * pace)
        seconds = 2 * distance / speed + 2 * speed / bot.acceleration + crouch * bot.settings.crouch_transition_time
        command, stalled = self._command(bearing(dx, dy), speed / full, crouch=crouch), 0
        for tick in range(1, int(seconds / dt) + 4):
            before, state = self.last, self.play(command)
            if not is_supported(state) or self.last.respawn or is_sent(self.last):
                self.land(command, aim)
                return False
            to_x, to_y = x - state.position[0], y - state.position[1]
            left = (to_x * dx + to_y * dy) / distance
            if left < speed * dt / 2:
                return True
            if self.last.blocker:
                moved = dist(before.state.position, state.position)
                stuck = moved < 0.02 * speed * dt and before.state.height == state.height
                stalled = stalled + 1 if stuck else 0
                if stalled == 2:
                    break
            elif tick % _STEERING_TICKS == 0 and left > 0.1:
                heading = bearing(to_x, to_y)
                if abs((heading - command.heading + 180) % 360 - 180) > 20 * pace:
                    command = command._replace(heading=heading)
        return False

    def run_toward(self, x: float, y: float, until: Callable[[PlayerState], bool] | None = None) -> None:
        """At top speed, until there is just room to slow to the usual pace. With `until`, the player never slows."""
        bot, speed = self._bot, self._bot.speed(False, fast=True)
        room = (speed**2 - bot.usual_speed**2) / (2 * bot.acceleration) + STOPPING_DISTANCE + 2 * speed * bot.motor.dt
        command, nearest, room = None, inf, 0.0 if until else max(room, 1.0)
        while is_supported(self.state) and not self.last.respawn and not (until and until(self.state)):
            dx, dy = x - self.state.position[0], y - self.state.position[1]
            if not room < (left := hypot(dx, dy)) < nearest + bool(until) * _OVERSHOOT + STOPPING_DISTANCE or (
                command and self.last.blocker and not until
            ):
                return
            nearest, heading = min(left, nearest - _EXACT), bearing(dx, dy)
            if command is None or abs((heading - command.heading + 180) % 360 - 180) > 2:
                command = self._command(heading, 1.0, fast=True)
            self.play(command)

    def walk_along(self, heading: float, distance: float, pace: float = 1.0, crouch: bool = False) -> bool:
        dx, dy = to_world(0.0, distance, heading)
        return self.walk_to(self.state.position[0] + dx, self.state.position[1] + dy, pace, crouch)

    def stand_at(self, x: float, y: float, crouch: bool = False, aim: Vec3 | None = None) -> bool:
        """Creeps to within millimetres of a point. False if something is in the way, or the ground gives out."""
        bot, dt = self._bot, self._bot.motor.dt
        if self.state.mode == "swim":  # The water's drag allows no such care.
            return self.walk_to(x, y, CAREFUL, crouch)
        nearest, stalled = inf, 0
        while stalled < bot.settings.player_fps / 2 and self.last.respawn is None:
            if self.state.footing is None:
                left_at = self.state.position[2]
                self.land(self._command(self.heading, 0.0, crouch=crouch), aim)
                # In a snug hole the round foot slips from one side of the rim to the other.
                if self.state.footing is None or left_at - self.state.position[2] > bot.settings.capsule_radius:
                    return False
            dx, dy = x - self.state.position[0], y - self.state.position[1]
            left = hypot(dx, dy)
            if left < _EXACT and hypot(*self.state.velocity) * dt < _EXACT:
                return True
            nearest, stalled = (left, 0) if left < nearest - _EXACT / 4 else (nearest, stalled + 1)
            speed = min(bot.usual_speed, sqrt(bot.acceleration * left) / 2, left / (3 * dt))
            push = max(0.001, speed / bot.speed(crouch or self.state.crouched))
            self.play(self._command(bearing(dx, dy), push, crouch=crouch))
        return False

    def stop(self) -> None:
        bot, settings = self._bot, self._bot.settings
        heading = self.heading
        for _ in range(10 * settings.player_fps):
            speed = hypot(*self.state.velocity)
            if speed < _AT_REST or self.state.footing is None:
                return
            # The lightest push brakes at the full acceleration, which on ice beats letting go.
            self.play(self._command(heading, 0.0 if settings.ground_damping * speed > bot.acceleration else 0.001))

    def crouch(self) -> None:
        """Stops, and goes all the way down."""
        self.stop()
        bot, heading = self._bot, self.heading
        for _ in range(int(bot.settings.crouch_transition_time / bot.motor.dt) + 1):
            self.play(self._command(heading, 0.0, crouch=True))

    def duck_on_the_move(self, heading: float) -> None:
        for _ in range(round(_DIVE_SECONDS / self._bot.motor.dt)):
            self.play(self._command(heading, 1.0, crouch=True))

    def land(
        self,
        command: Command,
        target: Vec3 | None = None,
        wait: bool = False,
        to_the_end: bool = False,
        leap: Leap | None = None,
        via: Vec3 | None = None,
        patience: float = _LONGEST_FLIGHT,
    ) -> None:
        """Flies until the player rests, respawns or hangs wedged. With `wait`, they rise before they steer.

        A fall past everything counts as a respawn at once, unless it is played `to_the_end`, as a route's must be.
        """
        bot, fps = self._bot, self._bot.settings.player_fps
        flown, start, anchor, coast = 0, self.state.last_stood, self.state.position, 0
        while self.last.respawn is None and (flown < patience * fps or TRANSIT.get(self.state)):
            state = self.state
            if self.ticks and is_sent(self.last):
                command, target, via, leap, wait, flown = Command(command.heading), None, None, None, False, 0
                self.missed_below, count = -inf, len(self.launches)
                if count > _MOST_BOUNCES:
                    self.missed_below = inf
                elif (steering := self.steering) and steering.launch == count and self.last.find(Launched):
                    target, coast = steering.target, 1 + round(steering.wait * fps)
            if state.position[2] < self.missed_below:
                return
            if state.mode == "swim" and self._settle(command.crouch):
                return
            if state.mode == "climb":
                command, leap, coast = self._climb(), None, 0
                target = self.steering.target if self.steering and not self.steering.launch else None
            if state is not self.state:
                continue
            if state.footing:
                self.stop()
                if self.state.footing:
                    return
                command, target = command._replace(move=(0.0, 0.0)), None
                continue
            if state.mode == "link":
                command, target, flown = command._replace(move=(0.0, 0.0)), None, 0
            elif target and flown >= coast and (flown - coast) % _STEERING_TICKS == 0:
                via = via if via and not _has_passed(state, start, via) else None
                command = self._steer(command, _just_past(start, via) if via else target, wait)
            state = self.play(leap.control(command, self.last) if leap else command)
            if state.position[2] < bot.point_of_no_return and not to_the_end:
                self.last = self.ticks[-1] = Tick(state, [Respawned("fall", state.last_stood)])
            flown += 1
            if flown % fps == 0:
                if dist(anchor, self.state.position) < 0.005:
                    return
                anchor = self.state.position

    def _settle(self, crouch: bool) -> bool:
        """Lets the water bring the player to rest. False if they drift out of it."""
        ticks, command = max(1, self._bot.settings.player_fps // 10), Command(self.heading, crouch=crouch)
        for _ in range(int(10 * _LONGEST_FLIGHT)):
            anchor = self.state.position
            for _ in range(ticks):
                if self.play(command).mode != "swim":
                    return False
            if dist(anchor, self.state.position) < _SETTLED:
                break
        return True

    def _climb(self) -> Command:
        """To the ladder's end, or until it is time to let go. Returns the input to go on with."""
        steering, is_stuck = self.steering, False
        highest = steering.wait if steering and not steering.launch else inf
        for _ in range(int(_LONGEST_FLIGHT / self._bot.motor.dt)):
            before, rungs = self.state.position, RUNGS.get(self.state)
            if self.state.mode != "climb" or rungs is None or self.last.respawn:
                break
            heading = bearing(*rungs.toward) + (0 if self.climbs else 180)
            self.play(Command(heading, (0.0, 1.0), jump=is_stuck or before[2] >= highest))
            is_stuck = dist(before, self.state.position) < _HELD
        self.missed_below = -inf
        return Command(self.heading)

    def swim_to(self, target: Vec3, until: Callable[[PlayerState], bool] | None = None) -> None:
        """In a straight line, until the player is there, is stopped or leaves the water."""
        fps, nearest, stalled = self._bot.settings.player_fps, inf, 0
        while self.state.mode == "swim" and not self.last.respawn and stalled < fps / 2:
            dx, dy, dz = (to - at for to, at in zip(target, self.state.position, strict=True))
            if (left := hypot(dx, dy, dz)) < 0.06:
                return
            nearest, stalled = (left, 0) if left < nearest - 0.01 else (nearest, stalled + _STEERING_TICKS)
            size = max(left, self._bot.settings.swim_speed / 4)
            rise = round(dz / size, 2) or 0.01  # With none at all, the player would float up.
            command = Command(bearing(dx, dy), (0.0, round(hypot(dx, dy) / size, 2)), rise=rise)
            for _ in range(_STEERING_TICKS):
                if self.play(command).mode != "swim" or (until and until(self.state)):
                    return

    def run_past_the_edge(self, heading: float, seconds: float) -> None:
        command = self._command(heading, 1.0, fast=True)
        self._run_to_the_edge(command)
        for _ in range(round(seconds / self._bot.motor.dt) - 1):
            self.play(command)

    def step_off(self) -> None:
        """Creeps the way that the round foot leans, which in a small hole is toward its middle."""
        bot = self._bot
        push = 0.5 * CAREFUL * min(1.0, bot.usual_speed / bot.speed(False))
        for _ in range(bot.settings.player_fps):
            footing = self.state.footing
            if footing is None:
                self.land(self._command(self.heading, 0.0))
            if footing is None or footing.contact.on_face:
                return
            before = self.state.position
            if dist(before, self.play(self._command(bearing(*footing.contact.normal[:2]), push)).position) < _HELD:
                return

    def run_up(self, heading: float, speed: float, overrun: float = 0.0) -> None:
        """Backs away, and passes the same spot at speed. With an `overrun`, goes on to the last of the ground."""
        bot, (x, y, _), begun = self._bot, self.state.position, len(self.commands)
        room = speed**2 / (2 * bot.acceleration) + 0.2
        if not self.walk_along(heading + 180, room):
            self.rewind_to_ground(begun, round(0.15 * bot.settings.player_fps))
        dx, dy = to_world(0.0, 1.0, heading)
        command = self._command(heading, speed / bot.speed(False, fast=True), fast=True)
        seconds = (room + overrun) / speed + 2 * (speed + bot.usual_speed) / bot.acceleration
        for _ in range(int(seconds / bot.motor.dt) + 2):
            count, state = len(self.commands), self.play(command)
            past = (state.position[0] - x) * dx + (state.position[1] - y) * dy
            if state.footing is None or self.last.respawn or (self.last.blocker and past > -0.05):
                self.rewind(count)
                return
            if past >= overrun:
                return

    def jump(self, heading: float, leap: Leap, fast: bool = False, tuck: bool = False) -> None:
        """Holds forward all the way. With `tuck` the player crouches in the air."""
        self._take_off(self._command(heading, 1.0, fast))
        self.land(self._command(heading, 1.0, fast, tuck), leap=leap)

    def jump_to(
        self, target: Vec3, leap: Leap, tuck: bool = False, wait: bool = False, via: Vec3 | None = None
    ) -> None:
        first = via or target
        heading = bearing(first[0] - self.state.position[0], first[1] - self.state.position[1])
        self._take_off(self._command(heading, 0.0 if wait and self._bot.can_jump else 1.0, fast=True))
        self.land(self._command(heading, 1.0, True, tuck), target, wait, leap=leap, via=via)

    def run_off(self, target: Vec3, leap: Leap, crouch: bool) -> None:
        heading = bearing(target[0] - self.state.position[0], target[1] - self.state.position[1])
        self._run_to_the_edge(command := self._command(heading, 1.0, True, crouch))
        self.land(command, target, leap=leap)

    def _take_off(self, command: Command) -> None:
        if self._bot.can_jump:
            self._leave_links(command.heading)
            self.play(self._bot.moveset.perform("take_off", command, self.last))
        else:
            self._run_to_the_edge(command)

    def _leave_links(self, heading: float) -> None:
        """At a ladder or a lift the jump key would take it, so the player first creeps out of its reach."""
        bot, begun = self._bot, len(self.commands)
        for _ in range(2 * bot.settings.player_fps):
            if not any(way.kind != "teleporter" and way.starts_at(self.state.position) for way in bot.ways):
                return
            if (
                self.play(self._command(heading, CAREFUL * min(1.0, bot.usual_speed / bot.speed(False)))).footing
                is None
            ):
                break
        self.rewind(begun)

    def _run_to_the_edge(self, command: Command) -> None:
        for _ in range(self._bot.settings.player_fps // 2):
            if self.play(command).footing is None:
                return

    def _steer(self, command: Command, target: Vec3, wait: bool) -> Command:
        bot, state = self._bot, self.state
        dx, dy, rise = (to - at for to, at in zip(target, state.position, strict=True))
        if wait and state.velocity[2] > 1.0 and rise > bot.reach.ledge_catch:
            return command._replace(move=(0.0, 0.001))
        # Aiming to be early makes up for the time that speeding up takes.
        seconds = max(0.7 * flight_time(state.velocity[2], bot.settings.gravity, rise), 0.1)
        cap = max(bot.speed(state.crouched, fast=True), state.takeoff_speed)
        push, distance = max(0.001, hypot(dx, dy) / seconds / cap), hypot(dx, dy)
        heading = bearing(dx, dy) if distance > 0.02 else command.heading
        return self._command(heading, push, fast=True, crouch=command.crouch)


def played_out(bot: Bot, node: SearchNode) -> SearchNode:
    """The search cuts a certain fall short, but a route must go on to the respawn."""
    if not node.last.respawn or node.state.position[2] >= bot.point_of_no_return:
        return node
    falling = Tick(node.state)
    rollout = Rollout(bot, replace(node, last=falling, played=[*node.played[:-1], falling]))
    rollout.land(node.commands[-1].held, to_the_end=True)
    return rollout.node()


def _has_passed(state: PlayerState, start: Vec3, via: Vec3) -> bool:
    is_below = state.velocity[2] < 0 and state.position[2] < via[2] - 0.5
    return is_below or dist(start[:2], state.position[:2]) > dist(start[:2], via[:2]) + 0.1


def _just_past(start: Vec3, via: Vec3) -> Vec3:
    """Steering slows down at its target, and must not at a point on the way."""
    share = 0.5 / max(dist(start[:2], via[:2]), 1e-6)
    return via[0] + (via[0] - start[0]) * share, via[1] + (via[1] - start[1]) * share, via[2]
