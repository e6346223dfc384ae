"""Moves a capsule through the air, until it lands."""

from math import cos, hypot, radians
from typing import NamedTuple

from ...collision import Capsule, Contact
from ...settings import Settings
from ...vectors import ZERO, Vec2, Vec3, dot, make, scaled
from .ground import Footing, Ground, flatness_limit
from .ground_move import against, iterations
from .planes import slide

_LONGEST_SWEEP = 2.0  # Bounds the region that one query covers.


class AirResult(NamedTuple):
    position: Vec3
    velocity: Vec3
    footing: Footing | None = None
    unspent: Vec2 = (0.0, 0.0)  # The part of the move that is left after landing.
    blocker: Contact | None = None
    sliding_on: Vec3 | None = None
    hit_ceiling: bool = False


class AirMove:
    def __init__(self, capsule: Capsule, ground: Ground, settings: Settings) -> None:
        self._capsule = capsule
        self._ground = ground
        self._settings = settings
        self._ceiling = -flatness_limit(settings.max_ceiling_angle)
        self._head_on = cos(radians(settings.wall_stop_sliding_angle))

    def move(self, position: Vec3, height: float, move: Vec3, velocity: Vec3, wish: Vec2) -> AirResult:
        normals: list[Vec3] = []
        blocker, sliding_on, hit_ceiling, allowed = None, None, False, 1
        while move != ZERO:
            length = hypot(*move)
            share = _LONGEST_SWEEP / length if length > _LONGEST_SWEEP else 1.0
            position, made, hit = self._capsule.sweep(position, height, move if share == 1.0 else scaled(move, share))
            if hit is None and share == 1:
                break
            move = scaled(move, 1 - made * share)
            if hit is None:
                continue
            normal = hit.normal
            # A rising player lands on a hillside, but is never pulled onto the ledge that they are clearing.
            if normal[2] > 0 and (velocity[2] <= 0 or (hit.on_face and normal[2] >= self._ground.walkable)):
                if footing := self._ground.find(position, height, hit, position[2], standing=False):
                    return AirResult(position, (velocity[0], velocity[1], 0.0), footing, (move[0], move[1]), blocker)
                sliding_on = normal
            if normal[2] <= self._ceiling and velocity[2] > 0:
                move, velocity, hit_ceiling = (move[0], move[1], 0.0), (velocity[0], velocity[1], 0.0), True
            elif normal[2] > self._ceiling:
                blocker = hit
                if abs(normal[2]) < 0.05 and against(normal, wish) > self._head_on:
                    move, velocity = (0.0, 0.0, move[2]), (0.0, 0.0, velocity[2])
            normals.append(normal)
            move, velocity = _slide_without_climbing(move, normals), _slide_without_climbing(velocity, normals)
            if len(normals) == 2:
                allowed = iterations(self._capsule, self._settings, position, height)
            if len(normals) > allowed:
                break
        return make(AirResult, (position, velocity, None, (0.0, 0.0), blocker, sliding_on, hit_ceiling))


def _slide_without_climbing(vector: Vec3, normals: list[Vec3]) -> Vec3:
    """Slides, except that speed toward a steep slope is lost and not turned into height."""
    slid = slide(vector, normals)
    if slid[2] <= vector[2] + 1e-12:
        return slid
    x, y, z = vector
    for normal in normals:
        nx, ny, nz = normal
        lean = nx * nx + ny * ny
        excess = dot((x, y, max(z, 0.0)), normal)
        if nz > 0 and excess < 0 and lean > 1e-12:
            x, y = x - nx * excess / lean, y - ny * excess / lean
    slid = slide((x, y, z), normals)
    return slid if slid[2] <= max(z, 0.0) + 1e-9 else slide((0.0, 0.0, z), normals)
