"""Exact queries on one triangle, in Python floats.

This is the inner loop, so arithmetic is spelled out, and floats meet only floats, for which Python has a quick path.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ..vectors import Vec3, make
from .body import Body

_LEAST_SHARE, _MOST_SHARE = -1e-9, 1 + 1e-9  # Barycentric. The excess keeps rays from slipping between two triangles.


class Triangle:
    __slots__ = (
        "barycentric", "behind", "body", "corners", "edges", "has_area", "index", "normal", "order", "plane",
        "x_max", "x_min", "y_max", "y_min", "z_max", "z_min",
    )  # fmt: skip

    def __init__(self, corners: Sequence[float], body: Body, index: int = -1) -> None:
        ax, ay, az, bx, by, bz, cx, cy, cz = self.corners = tuple(corners)
        self.body = body
        self.index = index  # In the mesh of its body.
        low, high = (ax, bx) if ax < bx else (bx, ax)
        self.x_min, self.x_max = cx if cx < low else low, cx if cx > high else high
        low, high = (ay, by) if ay < by else (by, ay)
        self.y_min, self.y_max = cy if cy < low else low, cy if cy > high else high
        low, high = (az, bz) if az < bz else (bz, az)
        self.z_min, self.z_max = cz if cz < low else low, cz if cz > high else high
        ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
        wx, wy, wz = cx - bx, cy - by, cz - bz
        u, v, w = ux * ux + uy * uy, vx * vx + vy * vy, wx * wx + wy * wy
        self.edges = (  # A start, a direction, and its squared length seen from above and in full.
            (ax, ay, az, ux, uy, uz, u, u + uz * uz), (ax, ay, az, vx, vy, vz, v, v + vz * vz),
            (bx, by, bz, wx, wy, wz, w, w + wz * wz),
        )  # fmt: skip
        nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
        size = sqrt(nx * nx + ny * ny + nz * nz)
        self.has_area = size > 1e-8 * (u + uz * uz + vx * vx + vy * vy + vz * vz)
        if self.has_area:
            nx, ny, nz = nx / size, ny / size, nz / size
            self.barycentric = (
                ax, ay, az,
                (vy * nz - vz * ny) / size, (vz * nx - vx * nz) / size, (vx * ny - vy * nx) / size,
                (ny * uz - nz * uy) / size, (nz * ux - nx * uz) / size, (nx * uy - ny * ux) / size,
            )  # fmt: skip
        else:
            nx = ny = nz = 0.0  # Only its edges collide.
        self.normal = (nx, ny, nz)
        self.plane = (nx, ny, nz, nx * ax + ny * ay + nz * az)
        # A plane that the whole triangle lies behind. Queries keep the last one that cleared it, and try that first.
        self.behind = (0.0, 0.0, 0.0, 1.0)
        # Ties go to the flattest, then to one that faces up. The order depends on nothing that is cached.
        self.order = (-abs(nz), -nz, ax, ay, az, bx, by, bz, cx, cy, cz, body.name, body.layers)

    def covers(self, x: float, y: float, z: float) -> bool:
        """Whether the point lies over the face, seen along the normal."""
        ax, ay, az, sx, sy, sz, tx, ty, tz = self.barycentric
        x, y, z = x - ax, y - ay, z - az
        s = x * sx + y * sy + z * sz
        if s < _LEAST_SHARE:
            return False
        t = x * tx + y * ty + z * tz
        return t >= _LEAST_SHARE and s + t <= _MOST_SHARE

    def same_place_on(self, corners: Sequence[float], point: Vec3) -> Vec3:
        """Where a point of this triangle lies once its corners have moved."""
        s = t = 0.0
        if self.has_area:
            ax, ay, az, sx, sy, sz, tx, ty, tz = self.barycentric
            x, y, z = point[0] - ax, point[1] - ay, point[2] - az
            s, t = x * sx + y * sy + z * sz, x * tx + y * ty + z * tz
        shift = [after - before for after, before in zip(corners, self.corners, strict=True)]
        x, y, z = (point[i] + (1 - s - t) * shift[i] + s * shift[3 + i] + t * shift[6 + i] for i in range(3))
        return x, y, z

    def separation(self, x: float, y: float, low: float, high: float) -> tuple[float, float, float, float, float]:
        """From an upright segment: the distance, the unit direction toward it, and the height of its nearest point.

        A segment that pierces the triangle gets a negative distance: how far it must go to come clear.
        """
        nx, ny, nz, offset = self.plane
        if self.has_area:
            across = nx * x + ny * y - offset
            at_low, at_high = across + nz * low, across + nz * high
            if at_low * at_high > 0.0:
                side, z = (
                    (at_low, low) if (at_low <= at_high if at_low > 0.0 else at_low >= at_high) else (at_high, high)
                )
                ax, ay, az, sx, sy, sz, tx, ty, tz = self.barycentric  # `covers`, without the cost of a call.
                ax, ay, az = x - ax, y - ay, z - az
                s = ax * sx + ay * sy + az * sz
                if s >= _LEAST_SHARE and (t := ax * tx + ay * ty + az * tz) >= _LEAST_SHARE and s + t <= _MOST_SHARE:
                    return (side, nx, ny, nz, z) if side > 0.0 else (-side, -nx, -ny, -nz, z)
            elif self.covers(x, y, low + (high - low) * at_low / (at_low - at_high) if at_low != at_high else low):
                side, z = (at_low, low) if abs(at_low) <= abs(at_high) else (at_high, high)
                return (side, nx, ny, nz, z) if at_low + at_high >= 0.0 else (-side, -nx, -ny, -nz, z)

        least = 1e300
        for ax, ay, az, ex, ey, ez, flat, length in self.edges:
            px, py = x - ax, y - ay
            along = px * ex + py * ey
            t = 0.0 if along <= 0.0 else 1.0 if along >= flat else along / flat
            z = az + ez * t
            if z < low or z > high:  # The nearest point is at an end of the segment, unless the edge is upright.
                z = low if z < low else high
                along += (z - az) * ez
                t = 0.0 if along <= 0.0 else 1.0 if along >= length else along / length
            dx, dy, dz = px - ex * t, py - ey * t, z - az - ez * t
            squared = dx * dx + dy * dy + dz * dz
            if squared < least:
                least, to_x, to_y, to_z, at = squared, dx, dy, dz, z
        distance = sqrt(least)
        if distance < 1e-12:
            return (0.0, nx, ny, nz, at) if self.has_area else (0.0, 0.0, 0.0, 1.0, at)
        return distance, to_x / distance, to_y / distance, to_z / distance, at

    def ray(self, origin: Vec3, direction: Vec3, length: float) -> "RayHit | None":
        nx, ny, nz, offset = self.plane
        x, y, z = origin
        dx, dy, dz = direction
        closing = nx * dx + ny * dy + nz * dz
        if -1e-12 < closing < 1e-12:
            return None
        distance = (offset - nx * x - ny * y - nz * z) / closing
        if not 0.0 <= distance <= length:
            return None
        x, y, z = x + dx * distance, y + dy * distance, z + dz * distance
        if not self.covers(x, y, z):
            return None
        return make(RayHit, (distance, (x, y, z), (nx, ny, nz) if closing < 0.0 else (-nx, -ny, -nz), self))

    def cut(self, origin: Vec3, ahead: Vec3) -> tuple[float, float, float, float] | None:
        """The line in which an upright plane meets it: the distance `ahead` and the height of each end, near first."""
        (x, y, _), (dx, dy, _), ends = origin, ahead, []
        for ax, ay, az, ex, ey, ez, _, _ in self.edges:
            across = ex * dy - ey * dx
            if across and _LEAST_SHARE <= (t := ((x - ax) * dy - (y - ay) * dx) / across) <= _MOST_SHARE:
                ends.append(((ax + ex * t - x) * dx + (ay + ey * t - y) * dy, az + ez * t))
        ends.sort()
        return ends[0] + ends[-1] if ends else None

    def faces(self, direction: Vec3) -> float:
        """The cosine between the front of the face and a direction."""
        nx, ny, nz = self.normal
        return nx * direction[0] + ny * direction[1] + nz * direction[2]


class RayHit(NamedTuple):
    distance: float
    point: Vec3
    normal: Vec3  # Of the side that was hit.
    triangle: Triangle

    def precedes(self, other: "RayHit | None") -> bool:
        return other is None or (self.distance, self.triangle.order) < (other.distance, other.triangle.order)
