"""The body that the third-person camera shows: a few limbs, sized to the capsule and posed from the state."""

from functools import cache
from math import cos, dist, hypot, pi, radians, sin, tau

import numpy as np

from ..arrays import Array
from ..motion.state import PlayerState
from ..settings import Settings
from ..vectors import Vec3, add_scaled, bearing, subtract

Colour = tuple[float, float, float]

_SUIT, _LIMBS, _DARK = (0.95, 0.55, 0.16), (0.82, 0.84, 0.88), (0.16, 0.18, 0.24)
_SIDES, _RINGS = 14, 4
_TURN_RATE = 720.0  # Degrees a second.
_BLEND_RATE = 10.0  # 1/s
_THIGH, _UPPER_ARM, _SPINE = 0.23, 0.155, 0.29  # Of the standing height, as are the other lengths here.


class Mannequin:
    def __init__(self, heading: float) -> None:
        self.heading = heading
        self._phase = self._swing = self._airborne = 0.0

    def follow(self, before: PlayerState, state: PlayerState, settings: Settings) -> None:
        """Call it after each tick in which the player travelled. It turns the way that they go."""
        dt = 1 / settings.player_fps
        x, y, z = add_scaled(subtract(state.position, before.position), state.carried, -dt)
        speed = hypot(x, y, z * (state.mode == "climb")) / dt
        if hypot(x, y) > 0.1 * dt:
            turn = (bearing(x, y) - self.heading + 180) % 360 - 180
            self.heading += min(max(turn, -_TURN_RATE * dt), _TURN_RATE * dt)
        pace, share = speed / settings.standing_height, min(1.0, _BLEND_RATE * dt)
        is_striding = state.grounded or state.mode in ("swim", "climb")
        self._phase = (self._phase + tau * min(pace, 1 + pace / 4) * dt) % tau
        self._swing += (min(pace / 3, 1.0) ** 0.5 * is_striding - self._swing) * share
        self._airborne += ((not is_striding) - self._airborne) * share

    def model(self, height: float, settings: Settings) -> tuple[Array, Array, Array]:
        """Triangles in metres from the feet, their colours and their corners' normals, at the capsule's `height`."""
        tall = settings.standing_height
        crouch, wide = min(1.0, (1 - height / tall) / 0.43), min(max(settings.capsule_radius / tall / 0.17, 0.7), 1.3)
        lean = 0.15 * self._swing + 0.9 * crouch
        hips = (0.0, -0.1 * crouch, 0.49 - 0.04 * self._swing - 0.27 * crouch)
        up = (0.0, sin(lean), cos(lean))
        neck = add_scaled(hips, up, _SPINE)
        head = add_scaled(neck, up, 0.135 - 0.02 * crouch)
        eyes = add_scaled(head, (0.0, 1.0, 0.15), 0.045)
        parts: list[tuple[Vec3, Vec3, float, Colour]] = [
            (add_scaled(hips, up, 0.04), add_scaled(neck, up, -0.04), 0.078 * wide, _SUIT),
            (head, head, 0.068, _LIMBS),
            (add_scaled(eyes, (1, 0, 0), -0.02), add_scaled(eyes, (1, 0, 0), 0.02), 0.028, _DARK),
        ]
        for side in (-1, 1):
            swing, air = side * sin(self._phase) * self._swing, self._airborne
            lift = max(0.0, side * cos(self._phase)) * self._swing * 0.1 + air * (0.1 + 0.05 * side)
            hip, foot = (
                (side * 0.05 * wide, *hips[1:]),
                (side * 0.06 * wide, 0.2 * swing + 0.06 * air * side, 0.035 + lift),
            )
            shoulder = (side * 0.11 * wide, neck[1], neck[2] - 0.01)
            hand = add_scaled(
                shoulder,
                (side * (0.03 + 0.12 * air), 0.03 - 0.15 * swing, 0.1 * max(air, self._swing, crouch) - 0.3),
                1.0,
            )
            knee, elbow = _joint(hip, foot, _THIGH, 1.0), _joint(shoulder, hand, _UPPER_ARM, -1.0)
            parts += [
                (hip, knee, 0.047 * wide, _DARK), (knee, foot, 0.035, _LIMBS),
                (shoulder, elbow, 0.034 * wide, _SUIT), (elbow, hand, 0.028, _LIMBS),
            ]  # fmt: skip
        limbs = np.array([_limb(start, end, radius) for start, end, radius, _ in parts])
        c, s = cos(radians(self.heading)), sin(radians(self.heading))
        triangles, normals = np.concatenate(list(limbs), axis=1) @ np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
        triangles *= (tall, tall, min(tall, height / triangles[..., 2].max()))
        return triangles, np.repeat([colour for *_, colour in parts], limbs.shape[2], axis=0), normals


def _joint(start: Vec3, end: Vec3, bone: float, forward: float) -> Vec3:
    """Between two bones of one length."""
    _, y, z = line = subtract(end, start)
    bend = max(bone**2 - dist(start, end) ** 2 / 4, 0.0) ** 0.5
    return add_scaled(add_scaled(start, line, 0.5), (0.0, -z, y), forward * bend / max(hypot(y, z), 1e-6))


def _limb(start: Vec3, end: Vec3, radius: float) -> tuple[Array, Array]:
    line = np.subtract(end, start)
    along = line / np.linalg.norm(line) if line.any() else np.array([0.0, 0.0, 1.0])
    across = np.cross(along, (0.6, 0.8, 0.0))
    across /= np.linalg.norm(across)
    ball, is_far = _ball()
    normals = ball @ np.array([across, np.cross(along, across), along])
    return normals * radius + start + is_far * line, normals


@cache
def _ball() -> tuple[Array, Array]:
    """A unit sphere's triangles, and for each corner whether it is of the upper half, which a limb draws out."""
    half = np.linspace(0, pi / 2, _RINGS)
    pitch, turn = np.meshgrid([*-half[::-1], *half], np.linspace(0, tau, _SIDES + 1), indexing="ij")
    is_upper = np.broadcast_to((np.arange(2 * _RINGS) >= _RINGS)[:, None], pitch.shape)
    grid = np.stack([np.cos(pitch) * np.cos(turn), np.cos(pitch) * np.sin(turn), np.sin(pitch), is_upper], axis=2)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    corners = np.concatenate([np.stack(each, axis=2).reshape(-1, 3, 4) for each in ((a, b, c), (a, c, d))])
    return corners[..., :3], corners[..., 3:]
