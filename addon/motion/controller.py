"""One fixed tick of the capsule controller: stance, velocity, then a move on the ground or through the air."""

from math import exp, hypot

from ..collision import Capsule, World
from ..settings import Settings
from ..vectors import UP, ZERO, Vec2, Vec3, add_scaled, scaled, to_world, view_direction
from .motor.air_move import Falling
from .motor.ground import TOUCHING, Ground
from .motor.ground_move import Walking
from .motor.placing import find_room
from .motor.trace import TickTrace
from .state import Command, State

RESPAWN_DEPTH = 10.0
_AT_REST = 0.001  # m/s
_FLYING_BOOST = 2.0


class Controller:
    """Settings and a world, bound together. It holds caches only: all that matters is in the `State`."""

    def __init__(self, world: World, settings: Settings, trace: TickTrace | None = None) -> None:
        self.world = world
        self.settings = settings
        self.dt = 1 / settings.player_fps
        self.capsule = Capsule(world, settings.capsule_radius, settings.collision_mask, settings.exclusion_mask)
        probing, moving = trace.watch(self.capsule) if trace else (self.capsule, self.capsule)
        self.ground = Ground(probing, settings)
        self._walking = Walking(moving, self.ground, settings, trace is not None)
        self._falling = Falling(moving, self.ground, settings)
        self._standing_height = settings.standing_height
        self._grip = max(settings.ground_damping, 1.0)
        self._held, self._wish = Command(), (0.0, 0.0)  # The last command, and the direction that it asks for.

    def spawn(self, position: Vec3, home: Vec3 | None = None) -> State:
        """A player at rest at a position, or at the nearest one that has room."""
        settings, height = self.settings, self._standing_height
        if settings.use_crouch and self._fits_only_crouched(position):
            height = settings.crouched_height
        position = find_room(self.capsule, settings, position, height)
        landed, _, hit = self.capsule.sweep(position, height, (0.0, 0.0, -TOUCHING))
        footing = self.ground.find(landed, height, hit, landed[2], standing=False) if hit else None
        crouched = height < self._standing_height
        return State(position, height, home or position, position, footing=footing, crouched=crouched)

    def refit(self, state: State) -> State:
        """The same player after a change of settings, which may have resized the capsule."""
        if state.flying:
            return state
        height = self.settings.crouched_height if state.crouched else self._standing_height
        if self.capsule.contacts(state.position, height, -TOUCHING / 8):
            return self.spawn(state.position, state.home)
        return state._replace(height=height)

    def step(self, state: State, command: Command) -> State:
        if command.fly:
            return self._fly(state, command)
        if state.flying:
            return self.spawn(state.position, state.home)
        settings = self.settings
        height, crouched = self._standing_height, False
        if command.crouch or state.height != height:
            height, crouched = self._stance(state, command)
        if command is not self._held:
            self._held, self._wish = command, _wish(command)
        wish, speed = self._wish, self._speed(crouched, command.run)
        footing, takeoff_speed, (x, y, rise) = state.footing, state.takeoff_speed, state.velocity
        velocity = (x, y)

        if footing and command.jump and settings.use_jump:
            rise = settings.crouch_jump_power if crouched else settings.jump_power
            if rise:
                footing, takeoff_speed = None, hypot(*velocity)
                rise += max(0.0, state.carried[2])  # A rising lift adds its speed, and a sinking one is left.

        if footing:
            velocity, move = self._steer(
                velocity, wish, speed, settings.ground_acceleration, settings.ground_damping, command.push
            )
            position, (x, y), footing, blocker, step_rise = self._walking.move(
                state.position, height, footing, move, velocity, wish
            )
            return State(
                position, height, state.home, position, (x, y, 0.0), footing, crouched, hypot(x, y),
                carried=state.carried, blocker=blocker, step_rise=step_rise,
            )  # fmt: skip
        if height != state.height or crouched != state.crouched or takeoff_speed != state.takeoff_speed:
            state = state._replace(height=height, crouched=crouched, takeoff_speed=takeoff_speed)
        return self._move_in_air(state, velocity, rise, wish, max(speed, takeoff_speed), command.push)

    def _move_in_air(self, state: State, velocity: Vec2, rise: float, wish: Vec2, speed: float, push: Vec2) -> State:
        settings, dt = self.settings, self.dt
        steering = _not_uphill(wish, state.sliding_on) if state.sliding_on else wish
        (x, y), (dx, dy) = self._steer(velocity, steering, speed, settings.air_acceleration, settings.air_damping, push)
        if not state.footing:  # On the tick of a jump, the platform has done the carrying itself.
            dx, dy = dx + state.carried[0] * dt, dy + state.carried[1] * dt
        drop = settings.gravity * dt
        position, moving, footing, unspent, blocker, sliding_on, hit_ceiling = self._falling.move(
            state.position, state.height, (dx, dy, (rise - drop / 2) * dt), (x, y, rise - drop), wish
        )
        if footing and unspent != (0.0, 0.0):
            stride = self._walking.move(position, state.height, footing, unspent, moving[:2], wish)
            position, footing, moving = stride.position, stride.footing, (*stride.velocity, 0.0)
        if position[2] < self.world.lowest - RESPAWN_DEPTH:
            return self.spawn(state.home)._replace(fell_from=state.last_stood)
        return State(
            position, state.height, state.home, position if footing else state.last_stood, moving, footing,
            state.crouched, state.takeoff_speed, sliding_on,
            carried=ZERO if footing else state.carried, blocker=blocker, hit_ceiling=hit_ceiling,
        )  # fmt: skip

    def _stance(self, state: State, command: Command) -> tuple[float, bool]:
        """The capsule's height after this tick, and whether the player counts as crouched."""
        settings, standing = self.settings, self._standing_height
        crouched = command.crouch and settings.use_crouch
        if not crouched:
            if state.height == standing:
                return standing, False
            _, _, ceiling = self.capsule.sweep(state.position, state.height, (0.0, 0.0, standing - state.height))
            crouched = ceiling is not None
        lowest, time = settings.crouched_height, settings.crouch_transition_time
        change = (standing - lowest) * self.dt / time + 1e-12 if time and standing > lowest else standing
        if crouched:
            return min(state.height, max(lowest, state.height - change)), True
        return min(standing, state.height + change), False

    def _speed(self, crouched: bool, run: bool) -> float:
        settings = self.settings
        if crouched:
            return settings.crouch_speed
        return settings.run_speed if settings.use_run and run != settings.use_run_default else settings.walk_speed

    def _steer(
        self, velocity: Vec2, wish: Vec2, speed: float, acceleration: float, damping: float, push: Vec2
    ) -> tuple[Vec2, Vec2]:
        """The new velocity and the distance covered. Both are exact, so the tick rate changes neither."""
        (x, y), dt = velocity, self.dt
        if wish == (0.0, 0.0):
            if hypot(x, y) < _AT_REST and push == (0.0, 0.0):
                return (0.0, 0.0), (0.0, 0.0)
            decay = exp(-damping * dt)
            time = (1 - decay) / damping if damping > 1e-6 else dt
            pushed = (dt - time) / damping if damping > 1e-3 else dt * dt / 2
            px, py = push
            return (x * decay + px * time, y * decay + py * time), (x * time + px * pushed, y * time + py * pushed)
        # A player who steers drifts as fast as the push would move one who stands.
        grip = self._grip
        dx, dy = wish[0] * speed + push[0] / grip - x, wish[1] * speed + push[1] / grip - y
        change, most = hypot(dx, dy), acceleration * dt
        if change >= most:
            share, late = (most / change if change else 0.0), dt / 2
            dx, dy = dx * share, dy * share
        else:
            late = change / acceleration / 2
        x, y = x + dx, y + dy
        return (x, y), (x * dt - dx * late, y * dt - dy * late)

    def _fly(self, state: State, command: Command) -> State:
        right, forward = command.move
        direction = add_scaled((*to_world(right, 0.0, command.heading), 0.0), UP, command.rise)
        direction = add_scaled(direction, view_direction(command.heading, command.pitch), forward)
        speed = _FLYING_BOOST * (self.settings.run_speed if command.run else self.settings.walk_speed)
        velocity = scaled(direction, speed / max(1.0, hypot(*direction)))
        position = add_scaled(state.position, velocity, self.dt)
        return State(position, self._standing_height, state.home, position, velocity, flying=True)

    def _fits_only_crouched(self, position: Vec3) -> bool:
        raised = add_scaled(position, UP, TOUCHING)
        capsule, crouched = self.capsule, self.settings.crouched_height
        if not capsule.contacts(raised, self._standing_height, 0.0) or capsule.contacts(raised, crouched, 0.0):
            return False
        return capsule.sweep(raised, crouched, (0.0, 0.0, -crouched))[2] is not None  # Else it is under the floor.


def _wish(command: Command) -> Vec2:
    right, forward = command.move
    if not (right or forward):
        return 0.0, 0.0
    length = max(1.0, hypot(right, forward))
    return to_world(right / length, forward / length, command.heading)


def _not_uphill(wish: Vec2, slope: Vec3) -> Vec2:
    """Without this, steering in the air would hold a player up on ground that is too steep."""
    nx, ny, _ = slope
    into = wish[0] * nx + wish[1] * ny
    if into >= 0:
        return wish
    share = into / (nx * nx + ny * ny)
    x, y = wish[0] - nx * share, wish[1] - ny * share
    return (x, y) if hypot(x, y) > 0.25 else (0.0, 0.0)
