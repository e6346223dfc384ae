"""Decides what counts as ground: a slope, a stair's nose, a thin crest or a wedge."""

from math import cos, hypot, inf, radians, sin, sqrt
from typing import NamedTuple

from ...collision import Capsule, Contact, RayHit
from ...settings import Settings
from ...vectors import DOWN, UP, Vec3, add_scaled, dot, scaled
from .planes import distinct, slide

STEP_TOLERANCE = 0.004  # Over a riser's float32 error far from the origin, well under 1 cm.
TOUCHING = 0.004  # A gap that counts as contact.
_ANGLE_TOLERANCE = 0.02  # Degrees. A ramp modelled at the limit is walkable in spite of rounding.
_ON_POINT = 0.001
_BEFORE_RISER = 0.003
_ROD = 0.002  # Radius.
_MOST_LEDGES = 4
_STEEPEST_RESTING_CREASE = sin(radians(15))


class Footing(NamedTuple):
    """What the player stands on."""

    height: float  # Steps are measured from here.
    normal: Vec3  # Of the surface. On a stair's nose that is the tread's, not the contact's.
    contact: Contact

    @property
    def on_back_face(self) -> bool:
        return self.contact.on_face and self.contact.triangle.normal[2] * self.contact.normal[2] < -0.01


def flatness_limit(degrees: float) -> float:
    """The least Z of the normal of a surface that is no steeper than this."""
    return cos(radians(degrees + _ANGLE_TOLERANCE))


class Ground:
    def __init__(self, capsule: Capsule, settings: Settings) -> None:
        self._capsule = capsule
        self._settings = settings
        self.walkable = flatness_limit(settings.max_ground_angle)
        self.limit = settings.step_limit + STEP_TOLERANCE
        self._roll_over = settings.min_step_height + STEP_TOLERANCE
        self._stair = flatness_limit(settings.max_stair_angle)
        self._approach = flatness_limit(settings.stairs_detection_angle)

    def find(self, position: Vec3, height: float, hit: Contact, level: float, standing: bool) -> Footing | None:
        """The footing of a capsule that has come down on something.

        `level` is what steps are measured from: the last footing of a `standing` player, else the feet.
        """
        first = self._on(hit, position, level, standing)
        highest = level + self._roll_over if standing else inf
        if first and first.height <= highest:
            return first
        # Brushing a step does not put a player on it while the floor still holds them.
        touching = self._capsule.contacts(position, height, TOUCHING)
        contacts = distinct(touching, self._settings.contacts_buffer_size)
        for contact in sorted(contacts, key=lambda contact: -contact.normal[2]):
            if contact.normal != hit.normal and (footing := self._on(contact, position, level, standing)):
                if footing.height <= highest:
                    return footing
                first = first or footing
        return first or _wedged(position, contacts)

    def face_under(self, position: Vec3, height: float) -> Footing | None:
        contacts = self._capsule.contacts(position, height, TOUCHING / 2)
        face = next((each for each in contacts if each.normal[2] >= self.walkable and each.on_face), None)
        return Footing(face.point[2], face.normal, face) if face else None

    def climb(self, hit: Contact, position: Vec3, level: float, *directions: tuple[float, float]) -> Footing | None:
        """The footing beyond an edge or a steep face that a walking player has met, if it may be climbed."""
        if hit.normal[2] < -1e-6:
            return None
        rise = hit.point[2] - level
        if hit.normal[2] >= self.walkable and (footing := self._on_gentle_edge(hit, abs(rise) <= self._roll_over)):
            return footing
        if rise > self.limit:
            return None
        if rise <= self._roll_over:
            footing = self.tread(hit, position, level, self._capsule.mask, standing=True)
            if footing and footing.height - level <= self._roll_over:
                return footing
        if not any(self.approaches(hit, direction) for direction in directions):
            return None
        footing = self.tread(hit, position, level, self._settings.stair_detection_mask, standing=True)
        return footing if footing and footing.normal[2] >= self._stair else None

    def approaches(self, hit: Contact, direction: tuple[float, float]) -> bool:
        nx, ny, _ = hit.normal
        return -(nx * direction[0] + ny * direction[1]) >= self._approach * hypot(nx, ny) * hypot(*direction)

    def tread(self, hit: Contact, position: Vec3, level: float, mask: int, standing: bool) -> Footing | None:
        """Probes past a contact for a surface within the step limit that has room to stand on."""
        footing = self._surface_past(hit, position, level, mask, standing)
        return footing if footing and self._is_open_above(footing, position, level) else None

    def foot_of(self, hit: Contact, position: Vec3, level: float, slope: Vec3) -> float:
        """What a step is measured from. On a slope the foot of a riser is not level with the player's support."""
        nx, ny, nz = slope
        if nz > 1 - 1e-6:
            return level
        x, y, z = add_scaled(hit.point, _ahead(hit), -_BEFORE_RISER)
        radius = self._capsule.radius
        on_plane = level - (nx * (x - position[0] + nx * radius) + ny * (y - position[1] + ny * radius)) / nz
        low, high = sorted((level, on_plane))
        floor = self._capsule.probe((x, y, z), DOWN, z - low + TOUCHING, self._capsule.mask)
        if floor is None or floor.normal[2] < self.walkable:
            return level
        rest_of_way = -dot(floor.normal, _ahead(hit)) * _BEFORE_RISER / floor.normal[2]
        return min(max(floor.point[2], low), high) + rest_of_way

    def _is_open_above(self, footing: Footing, position: Vec3, level: float) -> bool:
        """A ray can pass between the rungs of a ladder, so a rod is swept over the tread as well."""
        hit, settings = footing.contact, self._settings
        x, y, z = hit.point
        stride, nz = settings.check_stair_ray_offset, footing.normal[2]
        bottom = max(min(level, z) + self.limit, footing.height + stride * sqrt(max(0.0, 1 - nz * nz)) / nz + _ROD)
        length = max(z, footing.height) + min(self.limit, settings.crouched_height) - bottom
        if length <= 2 * _ROD:
            return True
        move = scaled(_ahead(hit), hypot(x - position[0], y - position[1]) + stride - 2 * _ROD)
        return self._capsule.sweep((position[0], position[1], bottom), length, move, _ROD)[2] is None

    def _surface_past(self, hit: Contact, position: Vec3, level: float, mask: int, standing: bool) -> Footing | None:
        x, y, z = hit.point
        ahead, top = _ahead(hit), min(level, z) + self.limit
        stride = self._settings.check_stair_ray_offset
        reach = hypot(x - position[0], y - position[1])
        for _ in range(_MOST_LEDGES):
            reach += stride
            wall = self._capsule.probe((position[0], position[1], top), ahead, reach, mask)
            if wall:  # Only a tread that slopes up through the limit may be met at that height.
                return self._tread_through(wall, hit, top)
            x, y = x + ahead[0] * stride, y + ahead[1] * stride
            below = self._capsule.probe((x, y, top), DOWN, top - z + _ON_POINT, mask)
            if below is None:
                return self._crest(hit, z, level, standing) if hit.triangle.body.layers & mask else None
            # Ground that rose by more than the stride is a further ledge, which needs room of its own.
            if below.point[2] - z <= stride + _ON_POINT and below.normal[2] >= self.walkable:
                return self._tread_through(below, hit, top)
            z = below.point[2]
        return None

    def _on(self, contact: Contact, position: Vec3, level: float, standing: bool) -> Footing | None:
        nx, ny, nz = contact.normal
        z = contact.point[2]
        if nz >= self.walkable:
            if contact.on_face:
                return Footing(z, contact.normal, contact)
            # A foot that reaches further over an edge than the probe would has itself shown that there is room.
            roomy = self._capsule.radius * (1 - hypot(nx, ny)) >= self._settings.check_stair_ray_offset
            if standing:
                roomy = abs(z - level) <= self._roll_over or (roomy and z - level <= self.limit)
            else:
                level = z
            if footing := self._on_gentle_edge(contact, roomy):
                return footing
        if nz < -1e-6 or z - level > self.limit:
            return None
        return self.tread(contact, position, level, self._capsule.mask, standing)

    def _on_gentle_edge(self, contact: Contact, roomy: bool) -> Footing | None:
        """An edge that needs no probing: a fold in walkable ground, or a ledge that is known to be `roomy`."""
        faces = self._capsule.faces_at(contact.point, _ON_POINT)
        if not faces:
            return None
        flattest, steepest = abs(faces[0].normal[2]), abs(faces[-1].normal[2])
        is_fold = self.walkable <= steepest <= contact.normal[2] + 1e-6
        if is_fold or (roomy and flattest >= self.walkable):
            return Footing(contact.point[2], _upward(faces[0].normal), contact)
        return None

    def _tread_through(self, found: RayHit, hit: Contact, top: float) -> Footing | None:
        nx, ny, nz = found.normal
        if nz < self.walkable:
            return None
        # The tread's height is taken over the contact, so that neither a bevel nor a tilt changes the measure.
        x, y, z = hit.point
        height = max(z, found.point[2] - (nx * (x - found.point[0]) + ny * (y - found.point[1])) / nz)
        return Footing(height, found.normal, hit) if height <= top else None

    def _crest(self, hit: Contact, peak: float, level: float, standing: bool) -> Footing | None:
        """The top of something thinner than the probe."""
        faces = self._capsule.faces_at(hit.point, _ON_POINT)
        if faces and abs(faces[0].normal[2]) >= self.walkable and hit.normal[2] > 1e-6:
            return Footing(hit.point[2], _upward(faces[0].normal), hit)
        # A blade or a pipe can be crossed, but a step from it is still measured from the ground before it.
        return Footing(min(level, peak), UP, hit) if standing and peak >= level - self._roll_over else None


def _ahead(hit: Contact) -> Vec3:
    """Level, from the capsule's axis through the contact."""
    nx, ny, _ = hit.normal
    lean = hypot(nx, ny)
    return (-nx / lean, -ny / lean, 0.0) if lean > 1e-9 else (0.0, 1.0, 0.0)


def _upward(normal: Vec3) -> Vec3:
    return normal if normal[2] >= 0 else (-normal[0], -normal[1], -normal[2])


def _wedged(position: Vec3, contacts: list[Contact]) -> Footing | None:
    """Footing where the contacts between them leave gravity almost nowhere to pull."""
    fall = slide(DOWN, [contact.normal for contact in contacts])
    squared = dot(fall, fall)
    if squared > _STEEPEST_RESTING_CREASE**2 or (len(contacts) == 1 and squared > 1e-6):
        return None
    size = sqrt(1 - squared)
    support = max(contacts, key=lambda contact: contact.normal[2])
    return Footing(position[2], (fall[0] / size, fall[1] / size, (fall[2] + 1) / size), support)
