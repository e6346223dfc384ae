"""The camera that eases after the helicopter."""

from math import asin, atan2, degrees, hypot

from ..motion.easing import ease
from ..motion.eye import Viewpoint
from ..motion.motor.hull import HUB_HEIGHT
from ..motion.motor.motor import Motor
from ..settings import Settings
from ..vectors import UP, Vec3, add_scaled, scaled, subtract, view_direction

_PITCH = -16.0
_CLEARANCE = 0.3  # Kept from whatever comes between the helicopter and the camera.

_Pose = tuple[float, ...]  # X, Y, Z and a heading that does not wrap.


class Chase:
    def __init__(self, position: Vec3, heading: float) -> None:
        start: _Pose = (*position, heading)
        self._before = self._after = self._trail_before = self._trail = start

    def follow(self, position: Vec3, heading: float, settings: Settings) -> None:
        """Takes the helicopter's place after a tick."""
        heading = self._after[3] + (heading - self._after[3] + 180) % 360 - 180
        self._before, self._after, self._trail_before = self._after, (*position, heading), self._trail
        lag, dt = settings.chase_lag, 1 / settings.player_fps
        # Exact for a target that moves steadily, which the camera trails by its speed times the lag.
        self._trail = tuple(
            end + ease(trail - start, (start - end) / dt * lag, 1 / lag, dt)[0] if lag else end
            for trail, start, end in zip(self._trail, self._before, self._after, strict=True)
        )

    def placement(self, blend: float = 1.0) -> tuple[Vec3, float]:
        """The helicopter's position and heading, between two ticks."""
        return _between(self._before, self._after, blend)

    def viewpoint(self, motor: Motor, blend: float = 1.0) -> Viewpoint:
        size = motor.settings.rotor_radius
        hub = add_scaled(self.placement(blend)[0], UP, HUB_HEIGHT * size)
        trail, heading = _between(self._trail_before, self._trail, blend)
        behind = add_scaled(trail, view_direction(heading, _PITCH), -motor.settings.chase_distance * size)
        back = subtract(add_scaled(behind, UP, HUB_HEIGHT * size), hub)
        distance = max(hypot(*back), 1e-6)
        back = scaled(back, 1 / distance)
        if hit := motor.capsule.ray(hub, back, distance + _CLEARANCE):
            distance = max(hit.distance - _CLEARANCE, hit.distance / 2)
        # It looks over the hub, which leaves the middle of the view to what lies ahead.
        pitch = -degrees(asin(min(max(back[2], -1.0), 1.0))) - _PITCH / 3
        return Viewpoint(add_scaled(hub, back, distance), degrees(atan2(back[0], -back[1])) % 360, pitch)


def _between(start: _Pose, end: _Pose, blend: float) -> tuple[Vec3, float]:
    x, y, z, heading = (a + (b - a) * blend for a, b in zip(start, end, strict=True))
    return (x, y, z), heading
