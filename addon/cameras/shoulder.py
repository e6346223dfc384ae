"""The third-person camera, on an arm that a wall shortens."""

from math import ceil, dist, exp, hypot

from ..collision import Capsule
from ..motion.motor.motor import Motor
from ..vectors import UP, Vec3, add_scaled, scaled, to_world, view_direction

_CLEARANCE = 0.15  # Keeps the corners of the picture out of walls too.
_SETTLED = 3.0  # Time constants in `third_person_recovery`.


class Shoulder:
    def __init__(self) -> None:
        self._share = 1.0  # Of the arm. A wall takes it in at once, and it eases back out.
        self._probe: Capsule | None = None

    def follow(self, motor: Motor, head: Vec3, heading: float, pitch: float) -> None:
        """Call it after each tick."""
        time, arm = motor.settings.third_person_recovery, self._arm(motor, heading, pitch)
        free = self._free_share(motor, head, arm)
        self._share = min(free, free + (self._share - free) * (exp(-_SETTLED * motor.dt / time) if time else 0.0))

    def position(self, motor: Motor, head: Vec3, heading: float, pitch: float) -> Vec3:
        """The view turns between ticks too, so the arm is tried again."""
        arm = self._arm(motor, heading, pitch)
        return add_scaled(head, arm, min(self._share, self._free_share(motor, head, arm)))

    @staticmethod
    def _arm(motor: Motor, heading: float, pitch: float) -> Vec3:
        beside = (*to_world(motor.settings.shoulder_offset, 0.0, heading), 0.0)
        return add_scaled(beside, view_direction(heading, pitch), -motor.settings.third_person_distance)

    def _free_share(self, motor: Motor, head: Vec3, arm: Vec3) -> float:
        body = motor.capsule
        radius = min(_CLEARANCE, body.radius / 2)
        probe = self._probe
        if probe is None or (probe.world, probe.radius, probe.mask, probe.excluded) != (
            body.world,
            radius,
            body.mask,
            body.excluded,
        ):
            probe = self._probe = Capsule(body.world, radius, body.mask, body.excluded)
        length, start = hypot(*arm), add_scaled(head, UP, -radius)
        bottom, hops = start, ceil(length)  # In short hops, each of which needs only the triangles around it.
        for _ in range(hops):
            bottom, _, hit = probe.sweep(bottom, 2 * radius, scaled(arm, 1 / hops))
            if hit:
                return dist(start, bottom) / length
        return 1.0
