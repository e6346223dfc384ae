"""Classic walk: a quick look around at one height, with no gravity, gliding to rest."""

from dataclasses import replace
from math import copysign, degrees, hypot

from ...collision import Contact
from ...settings import Settings
from ...vectors import UP, ZERO, Vec2, Vec3, add, add_scaled, scaled, subtract, to_world
from ..events import Blocked, Event
from ..motor.motor import Motor
from ..motor.placing import find_room
from ..motor.planes import slide
from ..simulation import Simulation
from ..state import Command, PlayerState, Slot
from .mode import Mode

_FADE = 0.05 * 60  # Of full speed, in a second.
_MOUSE_RATIO = degrees(0.01) / 0.1  # 0.01 rad for a pixel, where the player turns by 0.1°.
_STEEPEST_LOOK = degrees(1.3)

GLIDE = Slot[Vec2]("glide", (0.0, 0.0))  # Sideways and forward, from -1 to 1.


class Classic(Mode):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, settings, dt = sim.motor, sim.settings, sim.motor.dt
        (strafe, across), (walk, ahead) = (
            _glide(now, wanted, dt) for now, wanted in zip(GLIDE.get(state), command.move, strict=True)
        )
        move = scaled((*to_world(across, ahead, command.heading), 0.0), settings.classic_speed)
        position = add(state.position, move)
        if settings.use_classic_collision and move != ZERO:
            position, blocker = _slide_along_walls(motor, state, move)
            if blocker:
                events.append(Blocked(blocker))
        return GLIDE.set(state, (strafe, walk)).detached("classic")._replace(
            position=position, height=min(state.height, motor.standing_height), last_stood=position,
            velocity=scaled(subtract(position, state.position), 1 / dt),
        )  # fmt: skip

    def enter(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState:
        return self.refit(motor, state)

    def refit(self, motor: Motor, state: PlayerState) -> PlayerState:
        """Out of any wall that the player is in, where wall collision would hold them fast."""
        if not motor.settings.use_classic_collision:
            return state
        return state._replace(position=find_room(motor.capsule, motor.settings, state.position, state.height))

    def view_settings(self, settings: Settings) -> Settings:
        return replace(
            settings, fov=settings.classic_fov, far_clipping=settings.classic_far_clipping,
            mouse_sensitivity=settings.mouse_sensitivity * _MOUSE_RATIO,
            camera_position_offset=(0.0, 0.0, settings.camera_position_offset[2]),
            min_vertical_angle=-_STEEPEST_LOOK, max_vertical_angle=_STEEPEST_LOOK,
        )  # fmt: skip

    def describe(self, state: PlayerState) -> str:
        return "in a classic walk"


def _glide(value: float, wanted: float, dt: float) -> tuple[float, float]:
    """One axis after a tick, and its exact integral over the tick."""
    if wanted:
        held = min(max(wanted, -1.0), 1.0)
        return held, held * dt
    moving = min(dt, abs(value) / _FADE)
    after = value - copysign(_FADE * dt, value) if abs(value) > _FADE * dt + 1e-12 else 0.0
    return after, (value + after) / 2 * moving


def _slide_along_walls(motor: Motor, state: PlayerState, move: Vec3) -> tuple[Vec3, Contact | None]:
    """The capsule's legs are drawn up by a step, since the height cannot change to climb one."""
    settings = motor.settings
    legs = max(0.0, min(settings.step_limit, state.height - 2 * settings.capsule_radius))
    position, normals, blocker = add_scaled(state.position, UP, legs), [], None
    for _ in range(settings.collision_iterations):
        position, made, hit = motor.capsule.sweep(position, state.height - legs, move)
        if hit is None:
            break
        x, y, _ = hit.normal
        normals.append((x / hypot(x, y), y / hypot(x, y), 0.0))
        move, blocker = slide(scaled(move, 1 - made), normals), hit
    return (position[0], position[1], state.position[2]), blocker
