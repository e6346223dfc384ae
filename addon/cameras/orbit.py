"""The third-person debug camera."""

from ..collision import Capsule
from ..motion.motor.motor import Motor
from ..vectors import UP, Vec3, add_scaled, scaled, view_direction

_TURN_RATE = 90.0  # Degrees a second.
_ZOOM_RATE = 2.5  # Times a second.
_CLEARANCE = 0.12  # Keeps the corners of the picture out of walls too.


class Orbit:
    def __init__(self, heading: float, height: float) -> None:
        self.heading, self.pitch, self.distance = heading, -20.0, 2.2 * height
        self._height = height
        self._probe: Capsule | None = None  # A sphere round the camera.

    def steer(self, right: float, up: float, closer: float, seconds: float) -> None:
        self.heading = (self.heading + right * _TURN_RATE * seconds) % 360
        self.pitch = min(max(self.pitch - up * _TURN_RATE * seconds, -89.0), 89.0)
        distance = self.distance / _ZOOM_RATE ** (closer * seconds)
        self.distance = min(max(distance, self._height / 3), self._height * 30)

    def position(self, motor: Motor, feet: Vec3, height: float) -> Vec3:
        """As far back from the player as the level allows."""
        body = motor.capsule
        radius = min(_CLEARANCE, body.radius * 0.9)
        if self._probe is None or (self._probe.radius, self._probe.mask) != (radius, body.mask):
            self._probe = Capsule(body.world, radius, body.mask, body.excluded)
        bottom = add_scaled(feet, UP, max(height * 0.65, body.radius) - radius)
        # In short hops, each of which needs only the triangles around it.
        hops = int(self.distance) + 1
        hop = scaled(view_direction(self.heading, self.pitch), -self.distance / hops)
        for _ in range(hops):
            bottom, _, hit = self._probe.sweep(bottom, 2 * radius, hop)
            if hit:
                break
        return add_scaled(bottom, UP, radius)
