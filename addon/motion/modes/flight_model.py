"""How the helicopter flies: eased controls, a move that collides, and the body's swing."""

from math import asin, atan2, cos, degrees, hypot, radians
from typing import NamedTuple

from ...vectors import UP, ZERO, Vec2, Vec3, add_scaled, scaled, subtract, to_world
from ..easing import ease, ease_after, rate_of, swing
from ..events import Event
from ..motor.hull import Bump
from ..motor.motor import Motor
from ..spawning import RESPAWN_DEPTH
from ..state import Command, PlayerState

_STEERING = rate_of(0.9)
_CLIMBING = rate_of(0.995)
_TURN_SPEED = 60.0  # Degrees a second: one in each frame.
_LIFT = 0.5
_DRIFTING = 1.0  # Per second.
_GROUND = cos(radians(45))  # Anything steeper is a wall, and is not landed on.
_LONGEST_SETTLING = 0.5  # In rotor radii. With more than this under its skids it hovers.


class Craft(NamedTuple):
    """The helicopter's state. Its speeds are shares of the top ones."""

    heading: float
    turn: float = 0.0
    forward: float = 0.0
    sideways: float = 0.0
    climb: float = 0.0
    drift: Vec2 = (0.0, 0.0)  # m/s
    pitch: Vec2 = (0.0, 0.0)  # A hinge's angle and speed. Positive lifts the nose.
    roll: Vec2 = (0.0, 0.0)  # Positive lowers the right side.
    landed: bool = False


class Bumped(NamedTuple):
    """The event of running into something."""

    message: str


def fly(
    motor: Motor, state: PlayerState, craft: Craft, command: Command, events: list[Event]
) -> tuple[Vec3, Vec3, Craft]:
    """The position, the velocity and the craft after one tick."""
    lift = _LIFT * _clamped(command.rise)
    if craft.landed and lift <= 0:
        position, velocity, craft = _settle(motor, state, craft)
    else:
        position, craft = _steer(motor, state.position, craft, command, lift, events)
        velocity = ZERO if craft.landed else scaled(subtract(position, state.position), 1 / motor.dt)
    return position, velocity, _swing(motor, craft, position, subtract(velocity, state.velocity))


def _steer(
    motor: Motor, position: Vec3, craft: Craft, command: Command, lift: float, events: list[Event]
) -> tuple[Vec3, Craft]:
    settings, dt = motor.settings, motor.dt
    right, ahead = map(_clamped, command.move)
    turn, turned = ease(craft.turn, _clamped(command.turn), _STEERING, dt)
    forward, advanced = ease(craft.forward, ahead, _STEERING, dt)
    sideways, sidled = ease(craft.sideways, right, _STEERING, dt)
    climb, climbed = ease_after(craft.climb, lift * (1 + craft.forward), lift * (1 + ahead), _STEERING, _CLIMBING, dt)
    (drift_x, blown_x), (drift_y, blown_y) = (
        ease(now, wind * settings.wind_drift, _DRIFTING, dt)
        for now, wind in zip(craft.drift, command.wind, strict=True)
    )
    dx, dy = to_world(
        sidled * settings.helicopter_side_speed, advanced * settings.helicopter_forward_speed,
        craft.heading - turned * _TURN_SPEED / 2,
    )  # fmt: skip
    position, beside = motor.hull.slide(position, dx + blown_x, dy + blown_y)
    rise = climbed * settings.helicopter_climb_speed
    depth = position[2] - motor.world.lowest + RESPAWN_DEPTH
    if rise < min(0.0, -depth):  # The camera cannot look up, so any lower the level would be lost from sight.
        rise, climb = min(0.0, -depth), 0.0
    room, vertical = motor.hull.room(position, rise) if rise else (0.0, None)
    position = add_scaled(position, UP, max(room, 0.0) * (1 if rise > 0 else -1))

    heading = (craft.heading - turned * _TURN_SPEED) % 360
    on_ground = (rise < 0 and _is_ground(vertical)) or (_is_ground(beside) and has_ground_near(motor, position))
    if on_ground and lift <= 0:
        return position, Craft(heading, pitch=craft.pitch, roll=craft.roll, landed=True)
    if bump := beside or vertical:
        events.append(Bumped(f"{'Rotor' if bump.by_rotor else 'Body'} against {bump.touch.body.label}"))
    return position, Craft(
        heading, turn, forward, sideways, 0.0 if vertical else climb, (drift_x, drift_y), craft.pitch, craft.roll
    )


def _settle(motor: Motor, state: PlayerState, craft: Craft) -> tuple[Vec3, Vec3, Craft]:
    position, dt, gravity = state.position, motor.dt, motor.settings.gravity
    speed = min(state.velocity[2], 0.0) - gravity * dt
    room, bump = motor.hull.room(position, (speed + gravity * dt / 2) * dt)
    if bump is None:
        return (
            add_scaled(position, UP, -room),
            (0.0, 0.0, speed),
            craft._replace(landed=has_ground_near(motor, position)),
        )
    if room < 0:  # A lift that rises takes it along, as far as the ceiling allows.
        room = -max(motor.hull.room(position, -room)[0], 0.0)
    return add_scaled(position, UP, -room), ZERO, craft


def has_ground_near(motor: Motor, position: Vec3) -> bool:
    return _is_ground(motor.hull.room(position, -_LONGEST_SETTLING * motor.settings.rotor_radius)[1])


def _swing(motor: Motor, craft: Craft, position: Vec3, speed_gained: Vec3) -> Craft:
    """The body trails the control point as a plumb line would: nose down into speeding up, banked into a turn."""
    settings, limit = motor.settings, motor.settings.max_swing_angle
    right, ahead = to_world(speed_gained[0] / motor.dt, speed_gained[1] / motor.dt, -craft.heading)
    pull = hypot(right, ahead)
    share = min(degrees(atan2(pull, settings.gravity)), limit) / pull if pull > 1e-9 else 0.0
    pitch = swing(*craft.pitch, -ahead * share, settings.swing_settle_time, motor.dt)
    roll = swing(*craft.roll, right * share, settings.swing_settle_time, motor.dt)
    tilt = hypot(pitch[0], roll[0])
    if tilt > 0.01:
        limit = min(limit, degrees(asin(motor.hull.tilting_room(position))))
    if tilt > limit:  # The hinges have reached their stops.
        pitch, roll = (pitch[0] * limit / tilt, 0.0), (roll[0] * limit / tilt, 0.0)
    return craft._replace(pitch=pitch, roll=roll)


def _is_ground(bump: Bump | None) -> bool:
    return bump is not None and not bump.by_rotor and bump.touch.flatness >= _GROUND


def _clamped(value: float) -> float:
    return min(max(value, -1.0), 1.0)
