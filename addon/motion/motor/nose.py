"""Follows a chamfered or rounded edge up to the tread behind it, so that a bevel never changes a step's measure."""

from math import hypot, sqrt
from typing import NamedTuple

from ...collision import Capsule, Contact, RayHit
from ...vectors import DOWN, UP, Vec3, add_scaled, dot

_GAP = 0.002  # Between a ray and the surface that it starts from or runs along.
_SPACING = 0.025  # Between the rays that follow a nose.
_LEVEL = 0.035  # The sine of 2°. A rounded nose has next to no height left once it is this flat.
_UPRIGHT = 0.02
_LONGEST = 2.0
_JOINED = 1e-10  # A crack that no ray can pass through.


class Tread(NamedTuple):
    height: float
    normal: Vec3


def toward(hit: Contact) -> Vec3:
    """Level, from the capsule's axis through the contact."""
    nx, ny, _ = hit.normal
    lean = hypot(nx, ny)
    return (-nx / lean, -ny / lean, 0.0) if lean > 1e-9 else (0.0, 1.0, 0.0)


def along_slope(ahead: Vec3, normal: Vec3) -> Vec3:
    """A level direction, with the rise that takes it along a surface."""
    return ahead[0], ahead[1], -dot(normal, ahead) / normal[2]


class Nose:
    """The profile behind a contact, up to `top`. The normal of a tread has a Z of `flatness` or more."""

    def __init__(self, capsule: Capsule, hit: Contact, top: float, flatness: float, mask: int) -> None:
        self._capsule, self._hit, self._top, self._flatness, self._mask = capsule, hit, top, flatness, mask
        self._ahead = toward(hit)
        self._start = (hit.point[0], hit.point[1], top)

    def is_bevelled(self) -> bool:
        """Whether a face that is too steep for a tread, yet is no upright riser, leads up from the contact."""
        hit, face = self._hit, self._hit.triangle
        if face.has_area and abs(face.normal[2]) < _UPRIGHT and face.covers(*self._start):
            return False  # A wall. This is the common case, and needs no ray.
        normals = [each.normal for each in self._capsule.faces_at(hit.point, _GAP / 2)]
        if hit.normal[2] < _UPRIGHT and (above := self._surface(_GAP)):
            normals.append(above.normal)
        return any(_UPRIGHT < abs(n[2]) < self._flatness and dot(n, self._ahead) / n[2] < -0.2 for n in normals)

    def is_bare_slope(self, position: Vec3, limit: float) -> bool:
        """Whether faces too steep for a tread rise unbroken from the contact to `top`, with nothing else among them.

        Then no ray can find a tread. This spares most rays of a player who presses against a bank.
        """
        hit, flatness = self._hit, self._flatness
        if not _UPRIGHT < abs(hit.triangle.normal[2]) < flatness:
            return False
        wall, end = self._wall(position, limit)
        if wall is None or end < _SPACING or not _UPRIGHT < wall.normal[2] < flatness:
            return False
        (x, y, _), end, at, z, cuts = add_scaled(self._start, self._ahead, end / 2), end + _GAP, 0.0, hit.point[2], []
        for face in self._capsule.faces_around(x, y, z - 2 * _GAP, self._top, end / 2 + _GAP, self._mask):
            if (cut := face.cut(self._start, self._ahead)) and cut[2] > _GAP and cut[0] <= end:
                if abs(face.normal[2]) >= flatness:
                    return False
                cuts.append(cut)
        for near, low, far, high in sorted(cuts):
            if high < low or not near <= at + _JOINED < far:
                return False
            if abs(low + (high - low) * (at - near) / (far - near) - z) > 1e-6:
                return False
            at, z = far, high
        return at > end

    def tread(self, position: Vec3, depth: float, limit: float) -> Tread | None:
        """Where the nose tops out. A ledge with less than `depth` from its own riser to the next is passed over."""
        wall, end = self._wall(position, limit)
        peak, riser, tilted, at = self._hit.point[2], 0.0, None, 0.0
        while at < end:
            at = min(end, at + _SPACING)
            found = self._surface(at)
            if found is None or found.point[2] < peak - _GAP:  # Over the crest of a kerb or a pipe.
                return Tread(peak, UP) if end + _GAP >= depth else None
            peak = max(peak, found.point[2])
            if found.normal[2] < self._flatness:
                if tilted:
                    return tilted
                at += self._bare_length(found, end - at - _SPACING)
            elif (behind := self._follow(found, riser + depth - at)) and behind.normal[2] < self._flatness:
                riser, tilted = at + behind.distance, None
                at = riser
            elif not self._rises(found):
                return Tread(peak, found.normal)
            else:
                tilted = tilted or Tread(peak, found.normal)
        if wall and wall.normal[2] >= self._flatness:  # It passes through `top`: a tilted tread, or a higher nose.
            return (tilted or Tread(self._top, wall.normal)) if self._keeps_rising(wall, limit) else None
        return tilted

    def _wall(self, position: Vec3, limit: float) -> tuple[RayHit | None, float]:
        """What stands in the way at the height of `top`, and how far behind the contact the nose can be followed."""
        # Within this length, whatever stays too steep for a tread has risen by more than the step `limit`.
        length = min(_LONGEST, limit * max(1.5, self._flatness / sqrt(1.0 - self._flatness**2 + 1e-9)))
        back = hypot(self._start[0] - position[0], self._start[1] - position[1])
        wall = self._ray(add_scaled(self._start, self._ahead, -back), self._ahead, back + length)
        return wall, wall.distance - back - _GAP if wall else length

    def _bare_length(self, found: RayHit, most: float) -> float:
        """How far one face goes on with nothing on it. That needs no further rays."""
        way, length = along_slope(self._ahead, found.normal), 0.0
        while length < most and found.triangle.covers(*add_scaled(found.point, way, length + _SPACING)):
            length += _SPACING
        blocked = self._follow(found, length)
        return min(most, blocked.distance if blocked else length) if length else 0.0

    def _keeps_rising(self, found: RayHit, length: float) -> bool:
        blocked = self._follow(found, length)
        length = blocked.distance - _GAP if blocked else length
        end = add_scaled(add_scaled(found.point, UP, _GAP), along_slope(self._ahead, found.normal), length)
        below = self._ray(end, DOWN, end[2] - found.point[2] + _GAP)
        return below is not None and self._rises(below)

    def _rises(self, found: RayHit) -> bool:
        return dot(found.normal, self._ahead) < -_LEVEL

    def _follow(self, found: RayHit, length: float) -> RayHit | None:
        """What stands on a surface within a length, which like the hit's distance is measured level."""
        origin = add_scaled(found.point, UP, _GAP)
        return self._ray(origin, along_slope(self._ahead, found.normal), length) if length > 0.0 else None

    def _surface(self, distance: float) -> RayHit | None:
        return self._ray(add_scaled(self._start, self._ahead, distance), DOWN, self._top - self._hit.point[2] + _GAP)

    def _ray(self, origin: Vec3, direction: Vec3, length: float) -> RayHit | None:
        return self._capsule.probe(origin, direction, length, self._mask)
