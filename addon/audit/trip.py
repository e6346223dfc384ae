"""Plays the controller from a saved moment, with no input that a player with a gamepad could not give."""

from math import dist, hypot, inf, sqrt

from ..motion import Command, Controller, State
from ..motion.passages import Passages
from ..vectors import Vec3, bearing, to_world
from .graph import Moment, cell_of

CAREFUL = 0.3  # Of the usual pace: slow enough to stop on a ledge's lip.
_STOPPING_DISTANCE = 0.2  # The usual pace is held down so that a player on ice can still turn within a cell.
_LONGEST_STRIDE = 0.1  # For one tick.
_LONGEST_FLIGHT = 60.0  # Seconds.
_HOP = 0.1  # Seconds.
_STEERING_TICKS = 4
_AT_REST = 0.25  # m/s


class Pilot:
    """What all trips share: the controller, figures that follow from its settings, and a count of the ticks."""

    def __init__(self, controller: Controller, passages: Passages) -> None:
        self.controller, self.passages = controller, passages
        self.settings = settings = controller.settings
        self.ticks = 0
        below = [controller.world.lowest, *(way.start[2] for way in passages.ways)]
        self.abyss = -inf if passages.kill_volumes else min(below) - settings.standing_height - 1.0
        self.acceleration = max(settings.ground_acceleration, 0.5)
        self.usual_speed = min(sqrt(2 * self.acceleration * _STOPPING_DISTANCE), _LONGEST_STRIDE / controller.dt)
        self.jump_speed = settings.jump_power if settings.use_jump else 0.0
        self.jump_height = self.jump_speed**2 / (2 * settings.gravity)
        self.crouch_jump_height = settings.crouch_jump_power**2 / (2 * settings.gravity)
        self.catch = min(settings.capsule_radius, settings.step_limit)  # A ledge this far over the feet is landed on.
        self.lowest_height = settings.crouched_height if settings.use_crouch else settings.standing_height

    def speed(self, crouched: bool, fast: bool = False) -> float:
        settings = self.settings
        return max(settings.crouch_speed if crouched else settings.top_speed if fast else settings.walk_speed, 0.1)

    def command(self, heading: float, push: float, fast: bool = False, crouch: bool = False) -> Command:
        settings = self.settings
        runs = fast and settings.run_speed > settings.walk_speed
        return Command(
            heading, (0.0, round(min(push, 1.0), 3)), settings.use_run and runs != settings.use_run_default, crouch
        )

    def time_to_land(self, rise: float, upward_speed: float) -> float:
        """Seconds until a flight comes down through a height, or until its peak if it never gets so high."""
        gravity = self.settings.gravity
        return (upward_speed + sqrt(max(0.0, upward_speed**2 - 2 * gravity * rise))) / gravity


class Trip:
    """Once the player has respawned, every further move does nothing."""

    def __init__(self, pilot: Pilot, origin: Moment) -> None:
        self._pilot = pilot
        self.origin = origin
        self.state = origin.state
        self.commands: list[Command] = []
        self.states: list[State] = []

    @property
    def left_the_ground(self) -> bool:
        return any(state.footing is None for state in self.states)

    def moment(self, count: int | None = None) -> Moment:
        """After this many ticks, or after all."""
        origin, commands = self.origin, self.commands[:count]
        state = self.states[len(commands) - 1] if commands else origin.state
        jumps = sum(command.jump and not after.transit for command, after in zip(commands, self.states, strict=False))
        return Moment(state, origin, tuple(commands), origin.ticks + len(commands), origin.jumps + jumps, origin.place)

    def tick(self, command: Command) -> State:
        if self.state.fell_from is None:
            pilot = self._pilot
            pilot.ticks += 1
            self.state = pilot.passages.step(pilot.controller, self.state, command)
            self.commands.append(command)
            self.states.append(self.state)
        return self.state

    def rewind(self, count: int) -> None:
        """Keeps this many ticks."""
        del self.commands[count:], self.states[count:]
        self.state = self.states[-1] if self.states else self.origin.state

    def walk_to(self, x: float, y: float, pace: float = 1.0, crouch: bool = False, thorough: bool = True) -> bool:
        """True on drawing level with the point.

        A walk that is not `thorough` follows a wall only to the next cell, and breaks off a long drop.
        """
        pilot, state = self._pilot, self.state
        dx, dy = x - state.position[0], y - state.position[1]
        distance, dt = hypot(dx, dy), pilot.controller.dt
        if distance < 0.01:
            return True
        full = pilot.speed(crouch or state.crouched)
        speed = min(full, pace * min(pilot.usual_speed, pilot.speed(False)))
        seconds = 2 * distance / speed + 2 * speed / pilot.acceleration + crouch * pilot.settings.crouch_transition_time
        command, stalled = pilot.command(bearing(dx, dy), speed / full, crouch=crouch), 0
        home = cell_of(state.position)
        for tick in range(1, int(seconds / dt) + 4):
            before, state = state, self.tick(command)
            if state.footing is None or state.fell_from:
                self.land(command, patience=_LONGEST_FLIGHT if thorough else _HOP)
                return False
            to_x, to_y = x - state.position[0], y - state.position[1]
            left = (to_x * dx + to_y * dy) / distance
            if left < speed * dt / 2:
                return True
            if state.blocker:
                stuck = dist(before.position, state.position) < 0.02 * speed * dt and before.height == state.height
                stalled = stalled + 1 if stuck else 0
                if stalled == 2 or (not thorough and before.blocker and cell_of(state.position) != home):
                    break
            elif tick % _STEERING_TICKS == 0 and left > 0.1:
                heading = bearing(to_x, to_y)
                if abs((heading - command.heading + 180) % 360 - 180) > 20 * pace:
                    command = command._replace(heading=heading)
        return False

    def walk_along(self, heading: float, distance: float, pace: float = 1.0, crouch: bool = False) -> bool:
        dx, dy = to_world(0.0, distance, heading)
        return self.walk_to(self.state.position[0] + dx, self.state.position[1] + dy, pace, crouch)

    def stop(self) -> None:
        pilot, settings = self._pilot, self._pilot.settings
        heading = self.commands[-1].heading if self.commands else 0.0
        for _ in range(10 * settings.player_fps):
            speed = hypot(*self.state.velocity)
            if speed < _AT_REST or self.state.footing is None:
                return
            # The lightest push brakes at the full acceleration, which on ice beats letting go.
            self.tick(pilot.command(heading, 0.0 if settings.ground_damping * speed > pilot.acceleration else 0.001))

    def crouch(self) -> None:
        """Stops, and goes all the way down."""
        self.stop()
        pilot, heading = self._pilot, self.commands[-1].heading if self.commands else 0.0
        for _ in range(int(pilot.settings.crouch_transition_time / pilot.controller.dt) + 1):
            self.tick(pilot.command(heading, 0.0, crouch=True))

    def land(
        self,
        command: Command,
        target: Vec3 | None = None,
        wait: bool = False,
        to_the_end: bool = False,
        patience: float = _LONGEST_FLIGHT,
    ) -> None:
        """Flies until the player rests, respawns or hangs wedged. With `wait`, they rise before they steer.

        A fall past everything counts as a respawn at once, unless it is played `to_the_end`, as a route's must be.
        """
        pilot, fps = self._pilot, self._pilot.settings.player_fps
        flown, anchor = 0, self.state.position
        while self.state.fell_from is None and (flown < patience * fps or self.state.transit):
            state = self.state
            if state.footing:
                self.stop()
                if self.state.footing:
                    return
                command, target = command._replace(move=(0.0, 0.0)), None
                continue
            if pilot.passages.is_carrying(state):
                command, target, flown = command._replace(move=(0.0, 0.0)), None, 0
            elif target and flown % _STEERING_TICKS == 0:
                command = self._steer(command, target, wait)
            self.tick(command)
            if self.state.position[2] < pilot.abyss and not to_the_end:
                self.state = self.states[-1] = self.state._replace(fell_from=self.state.last_stood)
            flown += 1
            if flown % fps == 0:
                if dist(anchor, self.state.position) < 0.005:
                    return
                anchor = self.state.position

    def step_off(self) -> None:
        """Creeps the way that the round foot leans, which in a small hole is toward its middle."""
        pilot = self._pilot
        push = 0.5 * CAREFUL * min(1.0, pilot.usual_speed / pilot.speed(False))
        for _ in range(pilot.settings.player_fps):
            footing = self.state.footing
            if footing is None:
                self.land(pilot.command(self.commands[-1].heading if self.commands else 0.0, 0.0))
            if footing is None or footing.contact.on_face:
                return
            self.tick(pilot.command(bearing(*footing.contact.normal[:2]), push))

    def run_up(self, heading: float, speed: float, overrun: float = 0.0) -> None:
        """Backs away, and passes the same spot at speed. With an `overrun`, goes on to the last of the ground."""
        pilot, (x, y, _), begun = self._pilot, self.state.position, len(self.commands)
        room = speed**2 / (2 * pilot.acceleration) + 0.2
        if not self.walk_along(heading + 180, room) and any(each.footing is None for each in self.states[begun:]):
            last_stood = next(index for index in range(begun, len(self.states)) if self.states[index].footing is None)
            self.rewind(max(begun, last_stood - round(0.15 * pilot.settings.player_fps)))
        dx, dy = to_world(0.0, 1.0, heading)
        command = pilot.command(heading, speed / pilot.speed(False, fast=True), fast=True)
        seconds = (room + overrun) / speed + 2 * (speed + pilot.usual_speed) / pilot.acceleration
        for _ in range(int(seconds / pilot.controller.dt) + 2):
            count, state = len(self.commands), self.tick(command)
            past = (state.position[0] - x) * dx + (state.position[1] - y) * dy
            if state.footing is None or state.fell_from or (state.blocker and past > -0.05):
                self.rewind(count)
                return
            if past >= overrun:
                return

    def jump(self, heading: float, fast: bool = False, tuck: bool = False) -> None:
        """Holds forward all the way. With `tuck` the player crouches in the air."""
        command = self._pilot.command(heading, 1.0, fast)
        self._take_off(command)
        self.land(command._replace(crouch=tuck))

    def jump_to(self, target: Vec3, tuck: bool = False, wait: bool = False) -> None:
        position = self.state.position
        command = self._pilot.command(bearing(target[0] - position[0], target[1] - position[1]), 1.0, fast=True)
        self._take_off(command._replace(move=(0.0, 0.0)) if wait and self._pilot.jump_speed else command)
        self.land(command._replace(crouch=tuck), target, wait)

    def _take_off(self, command: Command) -> None:
        if self._pilot.jump_speed:
            self.tick(command._replace(jump=True))
            return
        for _ in range(self._pilot.settings.player_fps // 2):  # A player who cannot jump can still run off an edge.
            if self.tick(command).footing is None:
                return

    def _steer(self, command: Command, target: Vec3, wait: bool) -> Command:
        pilot, state = self._pilot, self.state
        dx, dy, rise = (to - at for to, at in zip(target, state.position, strict=True))
        if wait and state.velocity[2] > 1.0 and rise > pilot.catch:
            return command._replace(move=(0.0, 0.001))
        # Aiming to be early makes up for the time that speeding up takes.
        seconds = max(0.7 * pilot.time_to_land(rise, state.velocity[2]), 0.1)
        cap = max(pilot.speed(state.crouched, fast=True), state.takeoff_speed)
        push, distance = max(0.001, hypot(dx, dy) / seconds / cap), hypot(dx, dy)
        heading = bearing(dx, dy) if distance > 0.02 else command.heading
        return pilot.command(heading, push, fast=True, crouch=command.crouch)
