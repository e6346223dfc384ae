"""An upright capsule's queries. A position is the bottom of the capsule."""

from collections.abc import Callable
from math import hypot
from typing import NamedTuple

from ..vectors import Vec3, add_scaled, make
from . import batch_mode
from .body import Body
from .triangle import RayHit, Triangle
from .world import World

SKIN = 0.001  # The gap at which a sweep stops.
_SLOP = 0.0002  # A slide may eat this much of the skin, so that rounding errors do not count as hits.
_ARRIVED = 1e-6
_MOST_REFINEMENTS = 30
_PARALLEL = 1 - 1e-9
_LEAST_SPARE, _MOST_SPARE = 0.1, 0.7  # Metres cached around a query. Less is searched more often; more is slow to scan.
_TARGET_COUNT = 12  # The spare room adapts toward holding this many triangles.
_MOST_PROBES = 128  # Remembered at a time.
_MOST_SCANNED = 200  # Cached triangles. It bounds the cost of a probe that skips the tree.
_BELOW = 0.45  # Further room, for the sweep down that ends each stride.


class Contact(NamedTuple):
    point: Vec3  # On the triangle.
    normal: Vec3  # From the triangle toward the capsule.
    gap: float  # Negative when they overlap.
    triangle: Triangle

    @property
    def on_face(self) -> bool:
        """False on an edge or a corner, where the normal is the round capsule's and not the surface's."""
        _, (x, y, z), _, triangle = self
        nx, ny, nz = triangle.normal
        return not -_PARALLEL <= nx * x + ny * y + nz * z <= _PARALLEL


class Capsule:
    """Caches the triangles around its last query for the next few ticks. No answer depends on what is cached."""

    def __init__(
        self, world: World, radius: float, mask: int = 1, excluded: int = 0, among: Callable[[Body], bool] | None = None
    ) -> None:
        """`among` narrows down which bodies are solid."""
        self.world, self.radius, self.mask, self.excluded, self._among = world, radius, mask, excluded, among
        self._moving, self._spare = world.moving, _LEAST_SPARE
        self._cached = (0.0, 0.0, 0.0, 0.0, -1.0)  # The arguments of `World.near` that the two lists answer.
        self._all: list[Triangle] = []
        self._solid: list[Triangle] = []
        self._probes: dict[tuple[Vec3, Vec3, float, int], RayHit | None] = {}
        self._touched: tuple[Vec3, float] | None = None  # The arguments of `faces_at` that `_faces` answers.
        self._faces: list[Triangle] = []

    def sweep(
        self, position: Vec3, height: float, move: Vec3, radius: float = 0.0
    ) -> tuple[Vec3, float, Contact | None]:
        """Where a straight move ends, what fraction of it was made, and what stopped it.

        `radius` sweeps a thinner capsule than this one.
        """
        x, y, z = position
        dx, dy, dz = move
        is_rod, radius = radius > 0.0, radius or self.radius
        reach = radius + SKIN
        clear, beyond = reach - _SLOP, reach + 2.0 * _ARRIVED
        low, high = z + radius, z + height - radius
        x_min, x_max = (x - reach, x + dx + reach) if dx > 0.0 else (x + dx - reach, x + reach)
        y_min, y_max = (y - reach, y + dy + reach) if dy > 0.0 else (y + dy - reach, y + reach)
        bottom, top = (low, high + dz) if dz > 0.0 else (low + dz, high)
        z_min, z_max, first, contact = bottom - reach, top + reach, 1.0, None
        around = reach + hypot(dx, dy) * 0.5 + (low - high if low > high else 0.0)  # A squat capsule's ends cross over.
        for triangle in self._near(x + dx * 0.5, y + dy * 0.5, bottom, top, around, not is_rod, True):
            if (
                triangle.x_min > x_max or triangle.x_max < x_min or triangle.y_min > y_max
                or triangle.y_max < y_min or triangle.z_min > z_max or triangle.z_max < z_min
            ):  # fmt: skip
                continue
            nx, ny, nz, offset = triangle.behind
            a = nx * x + ny * y + nz * (low if nz > 0.0 else high) - offset
            if a > beyond and a + (nx * dx + ny * dy + nz * dz) * first > beyond:
                continue
            nx, ny, nz, offset = triangle.plane
            across, rate = nx * x + ny * y - offset, nx * dx + ny * dy + nz * dz
            a, b = across + nz * low, across + nz * high
            if a < 0.0:
                a, b, rate = -a, -b, -rate
            if b < a:
                a = b
            if a >= clear and (a + rate >= clear or a + rate * first > beyond):
                continue  # Clear of the whole plane to the end, or until something else is hit.

            # The distance between convex shapes is convex along a line, so Newton's steps never overshoot.
            t, remaining = 0.0, _MOST_REFINEMENTS
            while t < first:
                px, py, rise = x + dx * t, y + dy * t, dz * t
                distance, nx, ny, nz, at = triangle.separation(px, py, low + rise, high + rise)
                closing = -(nx * dx + ny * dy + nz * dz)
                if distance > beyond:
                    triangle.behind = (nx, ny, nz, nx * px + ny * py + nz * at - distance)
                if closing <= 1e-10 or distance - closing * (1.0 - t) >= clear:
                    break
                if distance <= reach + _ARRIVED or not remaining:
                    point = (px - nx * distance, py - ny * distance, at - nz * distance)
                    first, contact = t, make(Contact, (point, (nx, ny, nz), distance - radius, triangle))
                    break
                t += (distance - reach) / closing
                remaining -= 1
            if not first:
                return position, 0.0, contact
        return (x + dx * first, y + dy * first, z + dz * first), first, contact

    def contacts(self, position: Vec3, height: float, margin: float) -> list[Contact]:
        """Every triangle within a margin of the capsule, deepest first."""
        x, y, z = position
        radius = self.radius
        reach = radius + margin
        low, high, found = z + radius, z + height - radius, []
        for triangle in self._solid_around(x, y, low, high, reach):
            nx, ny, nz, offset = triangle.behind
            if nx * x + ny * y + nz * (low if nz > 0.0 else high) - offset > reach + _ARRIVED:
                continue
            distance, nx, ny, nz, at = triangle.separation(x, y, low, high)
            if distance > reach:
                triangle.behind = (nx, ny, nz, nx * x + ny * y + nz * at - distance)
            else:
                point = (x - nx * distance, y - ny * distance, at - nz * distance)
                found.append(Contact(point, (nx, ny, nz), distance - radius, triangle))
        found.sort(key=lambda contact: contact.gap)
        return found

    def touches_more_than(self, count: int, position: Vec3, height: float, margin: float) -> bool:
        x, y, z = position
        around = self._near(
            x, y, z + self.radius, z + height - self.radius, self.radius + margin, keep=True, solid=True
        )
        return len(around) > count and len(self.contacts(position, height, margin)) > count

    def faces_at(self, point: Vec3, margin: float) -> list[Triangle]:
        """The solid faces that touch a point, flattest first."""
        key = (point, margin)
        if key != self._touched or self.world.moving:  # One contact is asked about several times in a row.
            x, y, z = point
            around = self._solid_around(x, y, z, z, margin)
            self._faces = [face for face in around if face.has_area and face.separation(x, y, z, z)[0] <= margin]
            self._touched = None if self.world.moving else key
        return self._faces

    def faces_around(self, x: float, y: float, low: float, high: float, reach: float, mask: int) -> list[Triangle]:
        """At least the faces that a probe could meet inside an upright cylinder."""
        x_min, x_max, y_min, y_max = x - reach, x + reach, y - reach, y + reach
        return [
            t for t in self._near(x, y, low, high, reach)
            if t.z_min <= high and t.z_max >= low and t.x_min <= x_max and t.x_max >= x_min
            and t.y_min <= y_max and t.y_max >= y_min and t.body.is_on(mask, self.excluded)
        ]  # fmt: skip

    def probe(self, origin: Vec3, direction: Vec3, length: float, mask: int) -> RayHit | None:
        """A ray that sees the layers of its own mask, solid or not."""
        if self.world.moving:
            return self.world.ray(origin, direction, length, mask, self.excluded)
        # A player who presses against a step repeats the same probes, within a tick and from one to the next.
        key, known = (origin, direction, length, mask), self._probes
        if key in known:
            return known[key]
        if len(known) >= _MOST_PROBES:
            known.clear()
        if batch_mode.is_on and len(self._all) <= _MOST_SCANNED and self._holds(origin, direction, length):
            hit = self._first_cached_hit(origin, direction, length, mask)
        else:
            hit = self.world.ray(origin, direction, length, mask, self.excluded)
        known[key] = hit
        return hit

    def is_over_steep(self, origin: Vec3, length: float, flatness: float) -> bool:
        """Whether a probe down meets, first or not, any face whose normal has a smaller Z than `flatness`."""
        (x, y, high), low = origin, origin[2] - length
        for t in reversed(self._near(x, y, low, high, 0.0)):
            if t.x_min > x or t.x_max < x or t.y_min > y or t.y_max < y or t.z_min > high or t.z_max < low:
                continue
            if not -flatness < t.normal[2] < flatness:
                return False  # The rest are flatter still.
            if t.ray(origin, (0.0, 0.0, -1.0), length):
                return True
        return False

    def ray(self, origin: Vec3, direction: Vec3, length: float) -> RayHit | None:
        """A ray of any length against what blocks this capsule."""
        return self.world.ray(origin, direction, length, self.mask, self.excluded)

    def expect(self, position: Vec3, height: float, spare: float) -> None:
        """Caches the triangles within `spare` of a position, in one search for the several queries that follow."""
        (x, y, z), radius = position, self.radius
        self._gather(x, y, z + radius - _BELOW, z + height - radius, radius + spare, keep=True)

    def _holds(self, origin: Vec3, direction: Vec3, length: float) -> bool:
        """Whether the cached triangles are all that a ray could hit."""
        cached_x, cached_y, bottom, top, radius = self._cached
        for x, y, z in origin, add_scaled(origin, direction, length):
            if not hypot(x - cached_x, y - cached_y, max(bottom - z, z - top, 0.0)) < radius - SKIN:
                return False
        return self._moving is self.world.moving

    def _first_cached_hit(self, origin: Vec3, direction: Vec3, length: float, mask: int) -> RayHit | None:
        (x, y, z), (to_x, to_y, to_z), first = origin, add_scaled(origin, direction, length), None
        x_min, x_max = (x - SKIN, to_x + SKIN) if x < to_x else (to_x - SKIN, x + SKIN)
        y_min, y_max = (y - SKIN, to_y + SKIN) if y < to_y else (to_y - SKIN, y + SKIN)
        z_min, z_max = (z - SKIN, to_z + SKIN) if z < to_z else (to_z - SKIN, z + SKIN)
        for t in self._all:
            if (
                t.x_min <= x_max and t.x_max >= x_min and t.y_min <= y_max and t.y_max >= y_min
                and t.z_min <= z_max and t.z_max >= z_min and (hit := t.ray(origin, direction, length))
                and t.body.is_on(mask, self.excluded) and hit.precedes(first)
            ):  # fmt: skip
                first = hit
        return first

    def _solid_around(self, x: float, y: float, low: float, high: float, reach: float) -> list[Triangle]:
        x_min, x_max, y_min, y_max, z_min, z_max = x - reach, x + reach, y - reach, y + reach, low - reach, high + reach
        return [
            t for t in self._near(x, y, low, high, reach, reach >= self.radius, True)
            if t.x_min <= x_max and t.x_max >= x_min and t.y_min <= y_max and t.y_max >= y_min
            and t.z_min <= z_max and t.z_max >= z_min
        ]  # fmt: skip

    def _near(
        self, x: float, y: float, low: float, high: float, reach: float, keep: bool = False, solid: bool = False
    ) -> list[Triangle]:
        """As `World.near`. Do not `keep` the answer for a point or a rod: it would be no use to the next query."""
        cached_x, cached_y, bottom, top, radius = self._cached
        dx, dy, dz = x - cached_x, y - cached_y, bottom - low if bottom - low > high - top else high - top
        room, squared = radius - reach, dx * dx + dy * dy + (dz * dz if dz > 0.0 else 0.0)
        if room >= 0.0 and squared <= room * room and self._moving is self.world.moving:
            return self._solid if solid else self._all
        if keep:
            spare = self._spare * min(2.0, _TARGET_COUNT / (len(self._all) + 1))
            spare = self._spare = min(_MOST_SPARE, max(_LEAST_SPARE, spare))
            ahead = spare / 2 / (hypot(dx, dy) + 0.01)  # Most of the room lies in the direction of travel.
            x, y, low, reach = x + dx * ahead, y + dy * ahead, low - _BELOW, reach + spare
        return self._gather(x, y, low, high, reach, keep, solid)

    def _gather(
        self, x: float, y: float, low: float, high: float, reach: float, keep: bool, solid: bool = False
    ) -> list[Triangle]:
        found, mask, excluded, among = self.world.near(x, y, low, high, reach), self.mask, self.excluded, self._among
        bodies = {each.body for each in found}
        passable = {body for body in bodies if not body.is_on(mask, excluded) or (among and not among(body))}
        blocking = [each for each in found if each.body not in passable] if passable else found
        if keep:
            self._cached, self._moving = (x, y, low, high, reach), self.world.moving
            self._all, self._solid = found, blocking
        return blocking if solid else found
