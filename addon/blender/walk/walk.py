"""A walk that takes events and a clock. It knows nothing of windows or operators."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from math import hypot
from typing import Any, Literal

from ...cameras.orbit import Orbit
from ...collision import Body, RayHit
from ...controls import Inputs, Look, PadReading
from ...controls.cyclic import Cyclic
from ...motion import Blockage, Command, Route, RouteStep, Triggers
from ...motion.blockage import find_blockage
from ...motion.events import Tick, Turned
from ...motion.eye import FirstPersonCamera, Viewpoint
from ...motion.modes import MODES
from ...motion.modes.flight_model import Bumped
from ...motion.modes.helicopter import CRAFT
from ...motion.motor.trace import TickTrace
from ...motion.route import Placement
from ...motion.state import PlayerState
from ...settings import Settings
from ...vectors import UP, Vec3, add_scaled, subtract
from ..level.level import Level
from ..placements import placement_of
from ..stage import Stage
from .crosshair import place_against, under_crosshair
from .flight import Flight
from .graphs import Graphs
from .recorder import Recorder

Ending = Literal["cancel", "keep", "select"]

_MOST_CATCH_UP = 0.25  # Seconds. After a longer stall the walk loses time and does not lurch ahead.
_BLOCKAGE_SECONDS = 1.5
_NOTICE_SECONDS = 5.0
_NO_PAD = PadReading()
_STOPPED = 0.2  # m/s
_ENDING_KEYS: dict[str, Ending] = {"ESC": "cancel", "RET": "keep", "NUMPAD_ENTER": "keep"}


@dataclass(frozen=True)
class Start:
    position: Vec3
    heading: float = 0.0
    pitch: float = 0.0


class Walk:
    def __init__(
        self, stage: Stage, settings: Settings, start: Start, now: float, playing: Route | None = None
    ) -> None:
        """A route that is `playing` steers until it ends, and then the user does."""
        self.stage, self.settings = stage, settings
        self.mode = playing.steps[0].command.mode if playing and playing.steps else settings.start_mode
        self._playing = playing.one_by_one() if playing else None
        self.trace, self.graphs = TickTrace(), Graphs()
        self.orbit = Orbit(start.heading, settings.standing_height) if settings.use_debug_camera else None
        self.push = (0.0, 0.0)  # An outside acceleration, which is recorded with each tick.
        self.wind = (0.0, 0.0)  # Likewise.
        self.weather_lines: list[str] = []
        self.look = Look(start.heading, start.pitch)
        self.ending: Ending | None = None
        self.flying = False
        self.speed = 0.0  # Over the ground, from positions.
        self.blockage: Blockage | None = None
        self.notice = ""
        self.in_triggers: list[Body] = []
        self._start = start
        self._inputs = Inputs(settings, self.look)
        self._teleport: Vec3 | None = None
        self._command = Command()
        self._now = now
        self._unspent = 0.0
        self._blockage_until = self._notice_until = now
        self._begin(start.position)

    def _begin(self, spawn: Vec3) -> None:
        """With a new player and a new recording."""
        self.player = self.stage.player(self.settings, spawn)
        self.eye = FirstPersonCamera(self.player.state)
        self.flight: Flight | None = None
        self._recorder = Recorder(self.stage, self.settings, spawn, self.state.position)
        self._triggers = Triggers(self.level.triggers)
        self._changes: dict[str, Any] = {}  # These two wait for the next tick.
        self._moved: dict[str, Placement] = {}
        self._configure()

    def _configure(self) -> None:
        settings = self.settings
        self.view_settings = MODES[self.mode].view_settings(settings)
        self._inputs.configure(self.view_settings, self.mode)
        self.look.turn(0.0, 0.0, self.view_settings)  # Within its limits.
        self.player.trace_into(self.trace if settings.use_visualizer or settings.use_profiler else None)

    @property
    def level(self) -> Level:
        return self.stage.level

    @property
    def route(self) -> Route:
        return self._recorder.route

    @property
    def trail(self) -> list[list[Vec3]]:
        return self._recorder.trail

    @property
    def cyclic(self) -> Cyclic:
        return self._inputs.cyclic

    @property
    def state(self) -> PlayerState:
        return self.player.state

    @property
    def blend(self) -> float:
        """How far the clock is between the last tick and the next."""
        if self.stage.animation:
            return 1.0  # The scene is drawn as it stands at the last tick, so the player must be too.
        return min(1.0, self._unspent * self.settings.player_fps)

    @property
    def eye_position(self) -> Vec3:
        return self.eye.position(self.view_settings, self.look.heading, self.blend)

    @property
    def head_position(self) -> Vec3:
        """The player's, also while they sit in the helicopter."""
        return add_scaled(self.state.position, UP, self.settings.rotor_radius / 3) if self.flight else self.eye_position

    @property
    def viewpoint(self) -> Viewpoint:
        """The player's eyes, or the camera that chases the helicopter."""
        if self.flight:
            return self.flight.chase.viewpoint(self.player.motor, self.blend)
        return Viewpoint(self.eye_position, self.look.heading, self.look.pitch)

    @property
    def is_playing(self) -> bool:
        return self._playing is not None

    def press(self, key: str) -> None:
        self.ending = _ENDING_KEYS.get(key, self.ending)
        self._act(self._inputs.press(key, orbiting=self.orbit is not None))

    def change(self, values: Mapping[str, Any]) -> None:
        """Gives settings new values. They are part of the recording."""
        self._take_over()
        self.settings = replace(self.settings, **values)
        self._changes.update(values)
        self.blockage = None  # Its limit is out of date.
        if "use_debug_camera" in values:
            self.orbit = Orbit(self.look.heading, self.settings.standing_height) if values["use_debug_camera"] else None
        if "play_animation" in values:  # A route plays the scene throughout or not at all.
            self.stage.reopen(values["play_animation"])
            self._begin(self.state.position)
            self.tell("The recording starts again from here")
        self._configure()

    def change_mode(self, mode: str) -> None:
        self._take_over()
        self.mode, self.flying, self.blockage = mode, False, None
        self.cyclic.centre()
        self._configure()

    def note_moved(self, names: Collection[str], origins: Mapping[str, Placement]) -> None:
        """These objects have been moved in the scene. `origins` says where they and their children stood."""
        self._take_over()
        self._recorder.note_moved(names, origins)
        self.blockage = None
        objects = self.stage.scene.objects
        self._moved.update((name, placement_of(objects[name], self.level.scale)) for name in names)

    def _act(self, actions: list[str]) -> None:
        for action in actions:
            match action:
                case "debug_camera":
                    self.orbit = None if self.orbit else Orbit(self.look.heading, self.settings.standing_height)
                case _ if self.is_playing:
                    pass
                case "respawn":
                    self._respawn()
                case "teleport":
                    self._teleport_to_crosshair()
                case "fly" if self.mode == "walk":
                    self.flying = not self.flying
                case "swap" if self.flight and not self.flight.craft.landed:
                    self.tell("Land before you get out")
                case "swap":
                    self.change_mode("walk" if self.mode == "helicopter" else "helicopter")
                case "select":
                    self._end_on_target()

    def release(self, key: str) -> None:
        self._inputs.release(key)

    def lose_focus(self) -> None:
        """No releases arrive for the keys that were down."""
        self._inputs.release_all()

    def move_mouse(self, right: float, up: float) -> None:
        if not self.is_playing:
            self._inputs.move_mouse(right, up)

    def advance(self, now: float, pad: PadReading = _NO_PAD) -> None:
        seconds = min(max(now - self._now, 0.0), _MOST_CATCH_UP)
        self._unspent += seconds
        self._now = now
        if pad.names != self._inputs.pad.names:
            self.tell(f"Gamepad: {', '.join(pad.names)}" if pad.names else "The gamepad was unplugged")
        self._act(self._inputs.read_pad(pad, seconds))
        ticked = False
        while self._unspent >= self.player.motor.dt - 1e-9:
            self._unspent -= self.player.motor.dt
            self._tick(self._next_step())
            ticked = True
        if ticked:
            self._look_around()
        if self.orbit:
            self.orbit.steer(*self._inputs.orbit(), seconds)
            if self.settings.use_fixed_angles:
                self.orbit.heading = self.look.heading

    def tell(self, notice: str) -> None:
        self.notice, self._notice_until = notice, self._now + _NOTICE_SECONDS

    def target(self) -> Body | None:
        """What blocks the player, or else what they look at."""
        if self.blockage:
            return self.blockage.body
        hit = self._under_crosshair()
        return hit.triangle.body if hit else None

    def _next_step(self) -> RouteStep:
        if self._playing:
            if step := next(self._playing, None):
                self.look.heading, self.look.pitch = step.command.heading, step.command.pitch
                return step
            self._take_over()
        step = RouteStep(1, self._next_command(), self._teleport, self._changes or None, self._moved or None)
        self._teleport, self._changes, self._moved = None, {}, {}
        return step

    def _take_over(self) -> None:
        if self._playing:
            self._playing, self.flying = None, self._command.fly
            self._inputs.take_intent()  # Drops what was tapped meanwhile.
            self.tell("The route has ended, and you have the controls")

    def _next_command(self) -> Command:
        intent, heading, pitch = self._inputs.take_intent(), self.look.heading, self.look.pitch
        if self.mode == "helicopter":
            turn, forward = self._inputs.steering()
            lift = intent.forward or intent.rise
            return Command(heading, (intent.right, forward), rise=lift, mode=self.mode, turn=turn, wind=self.wind)
        if self.mode == "classic":
            return Command(heading, (intent.right, intent.forward), pitch=pitch, mode=self.mode)
        return Command(
            heading, (intent.right, intent.forward), intent.run, intent.crouch, intent.jump, pitch,
            self.flying, intent.rise if self.flying else 0.0, self.push,
        )  # fmt: skip

    def _tick(self, step: RouteStep) -> None:
        before, was_in_craft = self.state.position, self.state.mode == "helicopter"
        tick = self.player.play(step)
        state, turned = tick.state, tick.find(Turned)
        self.look.heading = (self.look.heading + (turned.degrees if turned else 0.0)) % 360
        self._recorder.add(step, tick)
        self._command = step.command
        if step.changes or step.command.mode != self.mode:  # A route that is playing brings its own.
            self.settings, self.mode = self.player.settings, step.command.mode
            self._configure()
        if step.moved:
            self._triggers = Triggers(self.level.triggers)
        jumped = step.teleport is not None or was_in_craft != (state.mode == "helicopter")
        self.eye.advance(tick, self.settings, jumped)
        self._follow_craft(tick, jumped)
        travelled = add_scaled(subtract(state.position, before), state.carried, -self.player.motor.dt)
        on_slope = not MODES[state.mode].on_foot or (state.grounded and not tick.step_rise)
        distance = hypot(*travelled) if on_slope else hypot(*travelled[:2])
        self.speed = 0.0 if jumped or tick.respawn else distance * self.settings.player_fps
        if self.settings.use_profiler:
            self.graphs.add(tick, self.speed, self.trace)
        if tick.respawn:
            self.tell(tick.respawn.message)

    def _follow_craft(self, tick: Tick, jumped: bool) -> None:
        state, craft, bumped = tick.state, CRAFT.get(tick.state), tick.find(Bumped)
        if craft is None:
            self.flight = None
            return
        self.look.heading, self.look.pitch = craft.heading, 0.0
        if self.flight is None or jumped:
            self.flight = Flight(self.player.motor, state, craft)
        if craft.landed and not self.flight.craft.landed:
            self.cyclic.centre()
        self.flight.follow(self.player.motor, state, craft)
        self.flight.against = bumped.message if bumped else ""

    def _look_around(self) -> None:
        if self.flight:
            self.flight.survey(self.player.motor, self.state)
        found = find_blockage(self.player.motor, self.player.last, self._command)
        if found and (found.kind != "wall" or self.speed < _STOPPED):
            self.blockage, self._blockage_until = found, self._now + _BLOCKAGE_SECONDS
        elif self.speed < _STOPPED and self.state.grounded:  # Leaves time to read it and to press the select key.
            self._blockage_until = self._now + _BLOCKAGE_SECONDS / 3
        elif self._now > self._blockage_until:
            self.blockage = None
        if self._now > self._notice_until:
            self.notice = ""
        self.in_triggers = self._triggers.holding(self.state, self.settings)

    def _under_crosshair(self) -> RayHit | None:
        return under_crosshair(self.player.motor, self.viewpoint, self.view_settings.far_clipping)

    def _respawn(self) -> None:
        self._teleport, self.flying, self.blockage = self.state.home, False, None
        self.look.heading, self.look.pitch = self._start.heading, 0.0

    def _teleport_to_crosshair(self) -> None:
        if hit := self._under_crosshair():
            self._teleport, self.blockage = place_against(hit, self.settings), None
        else:
            self.tell("Nothing under the crosshair to teleport to")

    def _end_on_target(self) -> None:
        if self.target():
            self.ending = "select"
        else:
            self.tell("Nothing blocks the player, and nothing is under the crosshair")
