"""On foot: abilities act, the input steers the velocity, and the motor moves on the ground or through the air."""

from math import exp, hypot

from ...vectors import ZERO, Vec2, Vec3, make
from ..events import Blocked, Event, HitCeiling, Respawned, Stepped
from ..motor.ground import TOUCHING
from ..motor.motor import Motor
from ..simulation import Simulation
from ..spawning import RESPAWN_DEPTH, respawn, teleport
from ..state import Command, PlayerState
from .mode import Mode

_AT_REST = 0.001  # m/s
_STILL = (0.0, 0.0)


class Walk(Mode):
    on_foot = meets_volumes = True

    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, settings = sim.motor, sim.settings
        if state.mode != "walk":  # Out of a flight, which may have ended inside a wall.
            return teleport(motor, state, state.position)
        # On the tick of a jump, the platform underfoot has already done the carrying.
        drift = ZERO if state.footing else state.carried
        for update in sim.update_hooks:
            state = update(motor, state, command, events)
        if state.mode != "walk":  # An ability has started a mode of its own.
            return state
        speed = settings.walk_speed
        for modify in sim.speed_hooks:
            speed = modify(settings, state, command, speed)
        wish = command.wish
        if state.footing is None:
            return _move_in_air(motor, state, wish, max(speed, state.takeoff_speed), command.push, drift, events)

        velocity, move = _steer(
            motor, state.velocity, wish, speed, settings.ground_acceleration, settings.ground_damping, command.push
        )
        position, (x, y), footing, blocker, step_rise = motor.move_on_ground(
            state.position, state.height, state.footing, move, velocity, wish
        )
        if blocker:
            events.append(make(Blocked, (blocker,)))
        if step_rise:
            events.append(Stepped(step_rise))
        return state.moved(position, position, (x, y, 0.0), footing, hypot(x, y), None)

    def refit(self, motor: Motor, state: PlayerState) -> PlayerState:
        height = motor.settings.crouched_height if state.crouched else motor.standing_height
        if motor.capsule.contacts(state.position, height, -TOUCHING / 8):
            return teleport(motor, state, state.position)
        return state._replace(height=height)


def _move_in_air(
    motor: Motor, state: PlayerState, wish: Vec2, speed: float, push: Vec2, drift: Vec3, events: list[Event]
) -> PlayerState:
    settings, dt, rise = motor.settings, motor.dt, state.velocity[2]
    steering = _not_uphill(wish, state.sliding_on) if state.sliding_on else wish
    (x, y), (dx, dy) = _steer(
        motor, state.velocity, steering, speed, settings.air_acceleration, settings.air_damping, push
    )
    drop = settings.gravity * dt
    move = (dx + drift[0] * dt, dy + drift[1] * dt, (rise - drop / 2) * dt)
    position, velocity, footing, unspent, blocker, sliding_on, hit_ceiling = motor.move_in_air(
        state.position, state.height, move, (x, y, rise - drop), wish
    )
    if footing and unspent != _STILL:
        stride = motor.move_on_ground(position, state.height, footing, unspent, velocity[:2], wish)
        position, footing, velocity = stride.position, stride.footing, (*stride.velocity, 0.0)
    if position[2] < motor.world.lowest - RESPAWN_DEPTH:
        return respawn(motor, state, events, Respawned("fall", state.last_stood))
    if blocker:
        events.append(Blocked(blocker))
    if hit_ceiling:
        events.append(HitCeiling(position))
    if footing:
        state = state._replace(last_stood=position, carried=ZERO)
    return state.moved(position, state.last_stood, velocity, footing, state.takeoff_speed, sliding_on)


def _steer(
    motor: Motor, velocity: Vec3, wish: Vec2, speed: float, acceleration: float, damping: float, push: Vec2
) -> tuple[Vec2, Vec2]:
    """The new level velocity and the distance covered. Both are exact, so the tick rate changes neither."""
    (x, y, _), (px, py), dt = velocity, push, motor.dt
    if wish == _STILL:
        if hypot(x, y) < _AT_REST and push == _STILL:
            return _STILL, _STILL
        decay = exp(-damping * dt)
        time = (1 - decay) / damping if damping > 1e-6 else dt
        pushed = (dt - time) / damping if damping > 1e-3 else dt * dt / 2
        return (x * decay + px * time, y * decay + py * time), (x * time + px * pushed, y * time + py * pushed)
    if px or py:  # A player who steers drifts as fast as the push would move one who stands.
        grip = max(motor.settings.ground_damping, 1.0)
        px, py = px / grip, py / grip
    dx, dy = wish[0] * speed + px - x, wish[1] * speed + py - y
    change, most = hypot(dx, dy), acceleration * dt
    if change >= most:
        share, late = (most / change if change else 0.0), dt / 2
        dx, dy = dx * share, dy * share
    else:
        late = change / acceleration / 2
    x, y = x + dx, y + dy
    return (x, y), (x * dt - dx * late, y * dt - dy * late)


def _not_uphill(wish: Vec2, slope: Vec3) -> Vec2:
    """Without this, steering in the air would hold a player up on ground that is too steep."""
    nx, ny, _ = slope
    into = wish[0] * nx + wish[1] * ny
    if into >= 0:
        return wish
    share = into / (nx * nx + ny * ny)
    x, y = wish[0] - nx * share, wish[1] - ny * share
    return (x, y) if hypot(x, y) > 0.25 else (0.0, 0.0)
