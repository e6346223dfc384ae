"""A walk that takes input and a clock. It knows nothing of windows or operators."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import dist, hypot
from typing import Any, Literal

from ..cameras.orbit import Orbit
from ..collision import Body, RayHit
from ..controls import Inputs, Look
from ..controls.pad import NO_PAD, PadReading
from ..motion.blockage import Blockage, find_blockage
from ..motion.events import Turned
from ..motion.eye import Viewpoint
from ..motion.modes import MODES
from ..motion.motor.trace import TickTrace
from ..motion.route import Placement, Route, RouteStep
from ..motion.state import Command, PlayerState
from ..motion.volumes.triggers import Triggers
from ..settings import Settings
from ..vectors import Vec3, add_scaled, subtract, view_direction
from .aim import AimedJump, feet_against
from .camera import PlayerCamera
from .graphs import Graphs
from .modes import MODE_UIS
from .progress import Progress
from .recorder import Recorder
from .stage import Level, Stage

Ending = Literal["cancel", "keep", "select"]

_MAX_CATCH_UP = 0.25  # Seconds. After a longer stall the walk loses time and does not lurch ahead.
_BLOCKAGE_SECONDS = 1.5
_NOTICE_SECONDS = 5.0
_MEASURE_RANGE = 4.0  # Metres.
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
        self.mode = playing.steps[0].command.mode if playing and playing.steps else settings.start_mode  # As chosen.
        self.look = Look(start.heading, start.pitch)
        self.inputs = Inputs(settings, self.look)
        self.trace, self.graphs = TickTrace(), Graphs()
        self.push = self.wind = (0.0, 0.0)  # The weather's acceleration and velocity, which each command records.
        self.weather_lines: list[str] = []
        self.ending: Ending | None = None
        self.speed = 0.0  # Over the ground, from positions.
        self.blockage: Blockage | None = None
        self.measured: Blockage | None = None  # It outlasts `blockage`, so that the player can step back and look.
        self.notice = self.news = ""  # A warning, and what the player has just achieved.
        self.is_paused = False  # Only the stopwatch is.
        self.jump = AimedJump()
        self.in_triggers: list[Body] = []
        self._playing = playing.one_by_one() if playing else None
        self._start_heading = start.heading
        self._spawn = next((n for n, each in enumerate(stage.level.spawns) if each.position == start.position), -1)
        self._restarts = False
        self._fly = False
        self._teleport: Vec3 | None = None
        self._command = Command()
        self._now = self._blockage_until = self._notice_until = self._news_until = now
        self._accumulator = 0.0  # Seconds that no tick has used yet.
        self._set_orbit(settings.use_debug_camera)
        self._begin(start.position)

    def _begin(self, spawn: Vec3) -> None:
        """Starts a new player and a new recording."""
        self.player = self.stage.player(self.settings, spawn)
        self.camera = PlayerCamera(self.player, self.look.heading)
        self.progress = Progress(self.level.goals, self.level.world)
        self.mode_ui = MODE_UIS[self.state.mode](self.player, self.inputs)
        self._recorder = Recorder(self.stage, self.settings, spawn, self.state.position)
        self._triggers = Triggers(self.level.triggers)
        self._changes: dict[str, Any] = {}  # These two wait for the next tick.
        self._moved: dict[str, Placement] = {}
        self._configure()

    def _configure(self) -> None:
        settings = self.settings
        self.view_settings = MODES[self.mode].view_settings(settings)
        self.inputs.configure(self.view_settings, MODE_UIS[self.mode].scheme)
        self.look.turn(0.0, 0.0, self.view_settings)  # Clamps the pitch to the new limits.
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
    def state(self) -> PlayerState:
        return self.player.state

    @property
    def blend(self) -> float:
        """How far the clock is between the last tick and the next."""
        if self.stage.start_frame is not None:
            return 1.0  # A playing scene is drawn as it stands at the last tick, so the player must be too.
        return min(1.0, self._accumulator * self.settings.player_fps)

    @property
    def feet(self) -> Vec3:
        return self.camera.eye.feet(self.blend)

    @property
    def eye_position(self) -> Vec3:
        return self.camera.eye.position(self.view_settings, self.look.heading, self.blend)

    @property
    def viewpoint(self) -> Viewpoint:
        return self.camera.viewpoint(self.view_settings, self.look.heading, self.look.pitch, self.blend)

    @property
    def debug_camera(self) -> Orbit | None:
        return None if self.mode_ui.has_chase_camera else self.orbit

    @property
    def is_playing(self) -> bool:
        return self._playing is not None

    def press(self, key: str) -> None:
        self.ending = _ENDING_KEYS.get(key, self.ending)
        self._act(self.inputs.press(key, orbiting=self.orbit is not None))

    def release(self, key: str) -> None:
        self.inputs.release(key)

    def lose_focus(self) -> None:
        """No releases arrive for the keys that were down."""
        self.inputs.release_all()

    def move_mouse(self, right: float, up: float) -> None:
        if not self.is_playing:
            self.inputs.move_mouse(right, up)

    def change(self, values: Mapping[str, Any]) -> None:
        """Gives settings new values. They are part of the recording."""
        self._stop_playback()
        self.settings = replace(self.settings, **values)
        self._changes.update(values)
        self.blockage = self.measured = None  # Its limit is out of date.
        if "use_debug_camera" in values:
            self._set_orbit(values["use_debug_camera"])
        if "play_animation" in values:  # A route plays the scene throughout or not at all.
            self.stage.reopen(values["play_animation"])
            self._begin(self.state.position)
            self.tell("The recording starts again from here")
        self._configure()

    def change_mode(self, mode: str) -> None:
        self._stop_playback()
        self.mode, self._fly, self.blockage = mode, False, None
        self.inputs.cyclic.centre()
        self._configure()

    def note_moved(self, placements: Mapping[str, Placement], origins: Mapping[str, Placement]) -> None:
        """Objects have been moved to `placements`. `origins` says where they and their children stood."""
        self._stop_playback()
        self._recorder.note_moved(placements, origins)
        self._moved.update(placements)
        self.blockage = self.measured = None

    def advance(self, now: float, pad: PadReading = NO_PAD) -> None:
        seconds = min(max(now - self._now, 0.0), _MAX_CATCH_UP)
        self._accumulator += seconds
        self._now = now
        if pad.names != self.inputs.pad.names:
            self.tell(f"Gamepad: {', '.join(pad.names)}" if pad.names else "The gamepad was unplugged")
        self._act(self.inputs.read_pad(pad, seconds))
        ticked = False
        while self._accumulator >= self.player.motor.dt - 1e-9:
            self._accumulator -= self.player.motor.dt
            self._tick(self._next_step())
            ticked = True
        if ticked:
            self._update_readout()
        if self.orbit:
            self.orbit.steer(*self.inputs.orbit(), seconds)
            if self.settings.use_fixed_angles:
                self.orbit.heading = self.look.heading

    def tell(self, notice: str) -> None:
        self.notice, self._notice_until = notice, self._now + _NOTICE_SECONDS

    def target(self) -> Body | None:
        """What blocks the player, or else what they look at."""
        spot = self.target_spot()
        return spot[0] if spot else None

    def target_spot(self) -> tuple[Body, list[Vec3]] | None:
        """The same, with points on the faces in question. A gap has two sides, and a step's riser is under its edge."""
        if found := self.blockage:
            span = found.span or ()
            middles = [add_scaled(span[0], subtract(span[1], span[0]), 0.5)] if span else []
            return found.body, [found.point, *{"gap_too_narrow": span, "step_too_high": middles}.get(found.kind, ())]
        hit = self._under_crosshair()
        return (hit.triangle.body, [hit.point]) if hit else None

    def _act(self, actions: list[str]) -> None:
        for action in actions:
            match action:
                case "debug_camera":
                    self._set_orbit(self.orbit is None)
                case _ if self.is_playing:
                    pass
                case "respawn":
                    self._teleport, self._fly, self.blockage = self.state.home, False, None
                    if not self.progress.checkpoint:
                        self.look.heading = self._start_heading
                    self.look.pitch = 0.0
                case "next_spawn":
                    self._go_to_next_spawn()
                case "check_jump" if not self.jump.aim(self.player, self._under_crosshair()):
                    self.tell("To check a jump, aim at a ledge or a floor")
                case "teleport" if hit := self._under_crosshair():
                    self._teleport, self.blockage = feet_against(hit, self.settings), None
                case "teleport":
                    self.tell("Nothing under the crosshair to teleport to")
                case "fly":
                    self._fly = not self._fly
                case "swap" if refusal := self.mode_ui.swap_refusal():
                    self.tell(refusal)
                case "swap":
                    self.change_mode(MODE_UIS[self.mode].swap[0])
                case "select" if self.target():
                    self.ending = "select"
                case "select":
                    self.tell("Nothing blocks the player, and nothing is under the crosshair")

    def _go_to_next_spawn(self) -> None:
        spawns = self.level.spawns
        if not spawns:
            self.tell("The level has no spawn marker")
            return
        index = self._spawn = (self._spawn + 1) % len(spawns)
        name, self._teleport, self._start_heading = spawns[index]
        self._restarts, self._fly, self.blockage = True, False, None
        self.look.heading, self.look.pitch = self._start_heading, 0.0
        self._announce(f"Spawn {index + 1} of {len(spawns)}: {name}")

    def _announce(self, news: str) -> None:
        self.news, self._news_until = news, self._now + _NOTICE_SECONDS

    def _set_orbit(self, on: bool) -> None:
        self.orbit = Orbit(self.look.heading, self.settings.standing_height) if on else None

    def _next_step(self) -> RouteStep:
        if self._playing:
            if step := next(self._playing, None):
                self.look.heading, self.look.pitch = step.command.heading, step.command.pitch
                return step
            self._stop_playback()
        # For one tick after a choice, the player is still in the old mode.
        ui = self.mode_ui if self.mode_ui.chosen_as == self.mode else MODE_UIS[self.mode]
        offered = Command(self.look.heading, pitch=self.look.pitch, fly=self._fly, push=self.push, wind=self.wind)
        command = ui.command(self.inputs, offered)
        step = RouteStep(1, command, self._teleport, self._changes or None, self._moved or None, self._restarts)
        self._teleport, self._changes, self._moved, self._restarts = None, {}, {}, False
        return step

    def _stop_playback(self) -> None:
        if self._playing:
            self._playing, self._fly = None, self._command.fly
            self.inputs.take_intent()  # Drops what was tapped meanwhile.
            self.tell("The route has ended, and you have the controls")

    def _tick(self, step: RouteStep) -> None:
        before, tick = self.state, self.player.play(step)
        state, turned = tick.state, tick.find(Turned)
        self.look.heading = (self.look.heading + (turned.degrees if turned else 0.0)) % 360
        self._recorder.add(step, tick)
        self._command = step.command
        if step.changes or step.command.mode != self.mode:  # A route that is playing brings its own.
            self.settings, self.mode = self.player.settings, step.command.mode
            self._configure()
        if step.moved:
            self._triggers = Triggers(self.level.triggers)
            self.progress.place_goals(self.level.goals, self.level.world)
        cut = self.camera.follow(step)
        if news := self.progress.follow(self.player, before, step, cut, self.is_paused):
            self._announce(news)
        if cut or step.changes or step.moved or state.mode != before.mode:
            self.mode_ui = MODE_UIS[state.mode](self.player, self.inputs)
        self.mode_ui.after_tick()
        travelled = add_scaled(subtract(state.position, before.position), state.carried, -self.player.motor.dt)
        counts_rise = not MODES[state.mode].on_foot or (state.grounded and not tick.step_rise)
        self.speed = 0.0 if cut else hypot(*travelled[: 3 if counts_rise else 2]) * self.settings.player_fps
        if self.settings.use_profiler:
            self.graphs.add(tick, self.speed, self.trace)
        if tick.respawn:
            self.tell(tick.respawn.message)

    def _update_readout(self) -> None:
        self.mode_ui.after_frame()
        found = find_blockage(self.player.motor, self.player.last, self._command)
        if found and (found.kind != "wall" or self.speed < _STOPPED):
            self.blockage, self._blockage_until = found, self._now + _BLOCKAGE_SECONDS
        elif self.speed < _STOPPED and self.state.grounded:  # Leaves time to read it and to press the select key.
            self._blockage_until = self._now + _BLOCKAGE_SECONDS / 3
        elif self._now > self._blockage_until:
            self.blockage = None
        self.measured = self.blockage if self.blockage and self.blockage.measured else self.measured
        if self.measured and (not self.state.grounded or dist(self.measured.point, self.feet) > _MEASURE_RANGE):
            self.measured = None
        if self._now > self._notice_until:
            self.notice = ""
        if self._now > self._news_until:
            self.news = ""
        self.jump.update(self.player)
        self.in_triggers = self._triggers.holding(self.state, self.settings)

    def _under_crosshair(self) -> RayHit | None:
        eye, heading, pitch = self.viewpoint
        return self.player.motor.capsule.ray(eye, view_direction(heading, pitch), self.view_settings.far_clipping)
