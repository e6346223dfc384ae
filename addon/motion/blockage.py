"""Says why the player is stopped. This is no part of a tick, so it can afford to measure."""

from math import acos, degrees, hypot
from typing import Literal, NamedTuple

from ..collision import SKIN, Body, Contact, RayHit
from ..vectors import DOWN, UP, Vec3, add_scaled, dot, scaled, subtract, to_world
from .events import Tick
from .motor.ground import Footing
from .motor.ground_move import against
from .motor.motor import Motor
from .motor.planes import is_seam
from .state import Command, PlayerState

Kind = Literal["step_too_high", "step_refused", "slope_too_steep", "ceiling_too_low", "gap_too_narrow", "wall"]

_PAST_EDGE = 0.005
_NUDGE = 0.05
_STEEPEST_SLOPE = 85.0  # Anything steeper is called a wall.
_SKIRTING = 0.25  # A ledge with a wall this close behind it is part of the wall.
_LOWEST_OPENING = 0.4
_OVERHEAD = 0.1  # How far down a contact must face to be a ceiling's.


class Blockage(NamedTuple):
    kind: Kind
    reason: str
    body: Body
    point: Vec3
    measured: float | None = None
    limit: float | None = None
    span: tuple[Vec3, Vec3] | None = None  # The ends of a measured step or gap, or a line up a measured slope.

    @property
    def message(self) -> str:
        return f"{self.reason}: {self.body.label}"


def find_blockage(motor: Motor, tick: Tick, command: Command) -> Blockage | None:
    """What stands in the way of a grounded player, or keeps them crouched."""
    state, hit = tick.state, tick.blocker
    if state.footing is None:
        return None
    if hit is None or command.move == (0.0, 0.0):
        return _held_down(motor, state, command)
    level = motor.ground.foot_of(hit, state.position, state.footing.height, state.footing.normal)
    obstacle = _Obstacle(motor, state, hit, level, to_world(*command.move, command.heading))
    found = obstacle.gap() or obstacle.pinch() or obstacle.headroom() or obstacle.slope() or obstacle.step()
    return found or Blockage("wall", "Wall", hit.triangle.body, hit.point)


def _held_down(motor: Motor, state: PlayerState, command: Command) -> Blockage | None:
    if not state.crouched or command.crouch:
        return None
    needed = motor.settings.standing_height
    end, _, hit = motor.capsule.sweep(state.position, state.height, (0.0, 0.0, needed - state.height))
    if hit is None:
        return None
    room = end[2] - state.position[2] + state.height
    reason = f"Headroom {room:.2f} m, needs {needed:.2f} m to stand"
    return Blockage("ceiling_too_low", reason, hit.triangle.body, hit.point, room, needed)


class _Obstacle:
    def __init__(self, motor: Motor, state: PlayerState, hit: Contact, level: float, wish: tuple[float, float]) -> None:
        self._motor, self._state, self._hit, self._level, self._wish = motor, state, hit, level, wish
        self._settings = motor.settings
        self._ray = motor.capsule.ray
        x, y = hit.point[0] - state.position[0], hit.point[1] - state.position[1]
        distance = hypot(x, y)
        self._ahead = (x / distance, y / distance, 0.0) if distance > 1e-9 else (0.0, 1.0, 0.0)
        self._reach = distance + _PAST_EDGE
        # Those from which a tread is looked for, lowest first.
        self._heights = [level + motor.ground.limit + state.height * share for share in (0, 0.1, 0.3, 0.6)]

    def gap(self) -> Blockage | None:
        state, hit, needed = self._state, self._hit, 2 * self._settings.capsule_radius
        around = self._motor.capsule.contacts(state.position, state.height, 0.01)
        sides = [contact for contact in around if abs(contact.normal[2]) < 0.3 and not is_seam(contact, around)]
        for edge in (contact for contact in sides if not contact.on_face):
            for other in (contact for contact in sides if dot(contact.normal, edge.normal) < 0.5):
                across = subtract(other.point, edge.point)
                width = abs(dot(across, other.normal)) if other.on_face else hypot(across[0], across[1])
                if needed / 2 < width < needed + 0.005:
                    way = scaled(other.normal, -1.0) if other.on_face else across
                    start = (edge.point[0], edge.point[1], state.position[2] + 0.75 * state.height)
                    span = start, add_scaled(start, (way[0], way[1], 0.0), width / hypot(way[0], way[1]))
                    reason = f"Gap {width:.2f} m, needs {needed:.2f} m"
                    return Blockage("gap_too_narrow", reason, hit.triangle.body, hit.point, width, needed, span)
        return None

    def pinch(self) -> Blockage | None:
        """A step or a ramp that could be climbed, but for a ceiling that stops the rise."""
        state, hit, ground, capsule = self._state, self._hit, self._motor.ground, self._motor.capsule
        if (footing := state.footing) is None:
            return None
        # The tick may have been stopped by the ceiling, in its lift, and not by what it was climbing.
        ahead = capsule.sweep(state.position, state.height, scaled((*self._wish, 0.0), _NUDGE))[2] or hit
        onto = ground.climb(ahead, state.position, footing.height, footing.normal, self._wish)
        if onto is None and hit.normal[2] < 0.0 and against(footing.contact.normal, self._wish) > 0.0:
            onto = footing  # Already part of the way up.
        if onto is None:
            return None
        nose = ground.nose(onto.contact, state.position, onto.height + ground.limit, capsule.mask)
        floor = (nose or onto).height
        lift = (0.0, 0.0, max(floor - state.position[2], 0.0) + SKIN)
        ceiling = capsule.sweep(state.position, state.height, lift)[2] or hit
        is_too_low = ceiling.normal[2] < -_OVERHEAD and ceiling.point[2] - floor < state.height + 2 * SKIN
        return self._too_low(ceiling, floor) if is_too_low else None

    def headroom(self) -> Blockage | None:
        if self._hit.point[2] - self._level <= max(_LOWEST_OPENING, self._motor.ground.limit):
            return None
        under = self._past_contact(self._hit.point[2] - 0.05)
        if under is None or (floor := self._ray(under, DOWN, self._state.height + self._motor.ground.limit)) is None:
            return None
        found = self._ceiling_over(floor.point)
        return found if found and (found.measured or 0) >= _LOWEST_OPENING else None

    def slope(self) -> Blockage | None:
        hit, limit = self._hit, self._settings.max_ground_angle
        angle = degrees(acos(min(1.0, hit.normal[2])))
        is_steep = hit.normal[2] < self._motor.ground.walkable and angle < _STEEPEST_SLOPE
        if hit.on_face and is_steep and not self._is_on_bevel():
            digits = 0 if angle - limit >= 1 else 1
            reason = f"Slope {angle:.{digits}f}°, limit {limit:.{digits}f}°"
            return self._found("slope_too_steep", reason, angle, limit, hit, _uphill(hit.point, hit.normal))
        return None

    def step(self) -> Blockage | None:
        settings, ground, hit = self._settings, self._motor.ground, self._hit
        above = next(filter(None, map(self._past_contact, self._heights)), None)
        if above is None or (tread := self._ray(above, DOWN, above[2] - self._level - 0.001)) is None:
            return None
        chest = (self._state.position[0], self._state.position[1], tread.point[2] + self._state.height / 2)
        if self._ray(chest, self._ahead, self._reach + _SKIRTING):
            return None
        nose = self._nose(self._heights)
        height, normal = (nose.height, nose.normal) if nose else (tread.point[2], tread.normal)
        rise, limit = height - self._level, settings.step_limit
        is_on_ramp = nose is None and hit.on_face and hit.normal[2] >= ground.walkable  # Past its lip, and so higher.
        if rise > ground.limit and not is_on_ramp:
            digits = 2 if rise - limit >= 0.0095 else 3
            reason, (x, y, _) = f"Step {rise:.{digits}f} m, limit {limit:.{digits}f} m", hit.point
            return self._found("step_too_high", reason, rise, limit, hit, ((x, y, self._level), (x, y, height)))
        angle, limit = degrees(acos(min(1.0, normal[2]))), settings.max_stair_angle
        if angle > limit:
            reason = f"Tread slope {angle:.0f}°, limit {limit:.0f}°"
            return self._found("slope_too_steep", reason, angle, limit, hit, _uphill(tread.point, normal))
        if not hit.triangle.body.layers & settings.stair_detection_mask:
            return self._found("step_refused", "Step is not on a steppable layer", None, None, hit)
        if not ground.approaches(hit, self._wish):
            reason = f"Step approached at over {settings.stairs_detection_angle:.0f}°"
            return self._found("step_refused", reason, None, settings.stairs_detection_angle, hit)
        shallow = self._found(
            "step_refused", "Ledge too shallow to stand on", None, settings.check_stair_ray_offset, hit
        )
        return self._ceiling_over(tread.point) or shallow

    def _nose(self, heights: list[float]) -> Footing | None:
        ground, mask = self._motor.ground, self._motor.capsule.mask
        return next(filter(None, (ground.nose(self._hit, self._state.position, top, mask) for top in heights)), None)

    def _is_on_bevel(self) -> bool:
        """Whether the face is only part of a step's edge. One that runs from the ground to the top is a slope."""
        nose, face = self._nose(self._heights[:2]), self._hit.triangle
        return nose is not None and nose.height - self._level > face.z_max - face.z_min + 2 * _PAST_EDGE

    def _past_contact(self, z: float) -> Vec3 | None:
        """The point just beyond the contact at this height, if it can be seen from the player's axis."""
        origin = (self._state.position[0], self._state.position[1], z)
        return None if self._ray(origin, self._ahead, self._reach) else add_scaled(origin, self._ahead, self._reach)

    def _ceiling_over(self, floor: Vec3) -> Blockage | None:
        ceiling = self._ray(add_scaled(floor, UP, _PAST_EDGE), UP, self._state.height)
        return self._too_low(ceiling, floor[2]) if ceiling else None

    def _too_low(self, ceiling: Contact | RayHit, floor: float) -> Blockage:
        needed, settings, room = self._state.height, self._settings, ceiling.point[2] - floor
        can_crouch = settings.use_crouch and settings.crouched_height < room and not self._state.crouched
        reason = f"Headroom {room:.2f} m, needs {needed:.2f} m" + (" (crouch to pass)" if can_crouch else "")
        return Blockage("ceiling_too_low", reason, ceiling.triangle.body, ceiling.point, room, needed)

    @staticmethod
    def _found(
        kind: Kind, reason: str, measured: float | None, limit: float | None, hit: Contact,
        span: tuple[Vec3, Vec3] | None = None,
    ) -> Blockage:  # fmt: skip
        return Blockage(kind, reason, hit.triangle.body, hit.point, measured, limit, span)


def _uphill(point: Vec3, normal: Vec3) -> tuple[Vec3, Vec3]:
    """A line of one metre up a slope."""
    x, y, z = normal
    lean = max(hypot(x, y), 1e-9)
    return point, add_scaled(point, (-x * z / lean, -y * z / lean, lean), 1.0)
