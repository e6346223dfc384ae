"""Decides what counts as ground: a slope, a stair's nose, a thin crest or a wedge."""

from math import cos, hypot, inf, radians, sin, sqrt
from typing import NamedTuple

from ...collision import Capsule, Contact, RayHit
from ...settings import Settings
from ...vectors import DOWN, UP, Vec2, Vec3, add_scaled, dot, make, scaled
from .nose import Nose, along_slope, toward
from .planes import distinct, slide

STEP_TOLERANCE = 0.004  # Over a riser's float32 error far from the origin, well under 1 cm.
TOUCHING = 0.004  # A gap that counts as contact.
_ANGLE_TOLERANCE = 0.02  # Degrees. A ramp modelled at the limit is walkable in spite of rounding.
_ON_POINT = 0.001
# How far before a riser its foot is looked for. Only a bevel needs the later ones.
_SETBACKS: tuple[float, ...] = (0.003, 0.02, 0.06)
_ROD = 0.002  # Radius.
_MOST_LEDGES = 4
_LEVEL = 0.9995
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
        highest = level + self._roll_over if standing else inf
        (_, _, z), normal, _, _ = hit
        if normal[2] >= self.walkable and z <= highest and hit.on_face:  # Plain floor, as on most ticks.
            return make(Footing, (z, normal, hit))
        first = self._on(hit, position, level, standing)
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

    def climb(self, hit: Contact, position: Vec3, level: float, slope: Vec3, *directions: Vec2) -> Footing | None:
        """The footing beyond an edge or a steep face that a walking player has met, if it may be climbed."""
        if hit.normal[2] < -1e-6:
            return None
        foot = self.foot_of(hit, position, level, slope)
        rise = hit.point[2] - foot
        if hit.normal[2] >= self.walkable and (footing := self._on_gentle_edge(hit, abs(rise) <= self._roll_over)):
            return footing if self.may_enter(hit, position, level, slope, *directions) else None
        if rise <= self._roll_over:
            footing = self.tread(hit, position, foot, self._capsule.mask, standing=True)
            if footing and footing.height - foot <= self._roll_over:
                return footing
        return self._step(hit, position, foot, directions)

    def may_enter(self, hit: Contact, position: Vec3, level: float, slope: Vec3, *directions: Vec2) -> bool:
        """Whether a player may walk onto a walkable slope that they have met.

        The round foot reaches over a lip to a steep enough slope behind it. That is a step all the same.
        """
        if not self._has_lip(hit, position, level, slope):
            return True
        return self._step(hit, position, self.foot_of(hit, position, level, slope), directions) is not None

    def nose(self, hit: Contact, position: Vec3, top: float, mask: int) -> Footing | None:
        """The tread below `top` that a bevelled edge leads up to."""
        nose = Nose(self._capsule, hit, top, self._stair, mask)
        return self._top_of(nose, hit, position) if nose.is_bevelled() else None

    def approaches(self, hit: Contact, direction: Vec2) -> bool:
        nx, ny, _ = hit.normal
        return -(nx * direction[0] + ny * direction[1]) >= self._approach * hypot(nx, ny) * hypot(*direction)

    def tread(self, hit: Contact, position: Vec3, level: float, mask: int, standing: bool) -> Footing | None:
        """Probes past a contact for a surface within the step limit that has room to stand on."""
        footing = self._surface_past(hit, position, level, mask, standing)
        if footing is None and standing:
            footing = self.nose(hit, position, min(level, hit.point[2]) + self.limit, mask)
        return footing if footing and self._is_open_above(footing, position, level) else None

    def foot_of(self, hit: Contact, position: Vec3, level: float, slope: Vec3) -> float:
        """What a step is measured from. On a slope the foot of a riser is not level with the player's support."""
        if slope[2] > 1 - 1e-6:
            return level
        ahead, mask, edge, setbacks = toward(hit), self._capsule.mask, hit.point, _SETBACKS[:1]
        if Nose(self._capsule, hit, max(edge[2], level) + self.limit, self._stair, mask).is_bevelled():
            riser, setbacks = self._skim(hit, position, level, slope, TOUCHING), _SETBACKS
            edge = riser.point if riser and abs(riser.normal[2]) < self.walkable else edge
        for setback in setbacks:
            x, y, z = add_scaled(edge, ahead, -setback)
            low, high = sorted((level, self._on_plane(x, y, position, level, slope)))
            floor = self._capsule.probe((x, y, z), DOWN, z - low + TOUCHING, mask)
            if floor and floor.normal[2] >= self.walkable:
                rest_of_way = along_slope(ahead, floor.normal)[2] * setback
                return min(max(floor.point[2], low), high) + rest_of_way
        return level

    def _step(self, hit: Contact, position: Vec3, level: float, directions: tuple[Vec2, ...]) -> Footing | None:
        """The footing that a step up leads to, if it keeps to the limits of height, approach and tread."""
        if hit.point[2] - level > self.limit or not any(self.approaches(hit, each) for each in directions):
            return None
        mask, top = self._settings.stair_detection_mask, min(level, hit.point[2]) + self.limit
        nose = Nose(self._capsule, hit, top, self._stair, mask)
        if nose.is_bare_slope(position, self.limit):
            return None
        footing = self.tread(hit, position, level, mask, standing=True)
        if footing and footing.normal[2] < _LEVEL and nose.is_bevelled():
            # The probe may have come down on the bevel, which says nothing of the tread's height or tilt.
            beyond = self._top_of(nose, hit, position)
            if beyond is None or footing.normal[2] < self._stair:
                footing = beyond if beyond and self._is_open_above(beyond, position, level) else None
        return footing if footing and footing.normal[2] >= self._stair else None

    def _top_of(self, nose: Nose, hit: Contact, position: Vec3) -> Footing | None:
        tread = nose.tread(position, self._settings.check_stair_ray_offset, self.limit)
        return Footing(*tread, hit) if tread else None

    def _has_lip(self, hit: Contact, position: Vec3, level: float, slope: Vec3) -> bool:
        """Whether the way along the ground to a contact starts with a riser or a gap too high to roll over."""
        tangent = position[2] + self._capsule.radius * (1.0 - slope[2])
        if abs(tangent - level) > TOUCHING / 2 or (hit.point[2] == level and not hit.on_face):
            slope = UP  # The foot is on an edge, so the face's plane is not the way ahead.
        if hit.point[2] - self._on_plane(hit.point[0], hit.point[1], position, level, slope) <= self._roll_over:
            return False
        high = self._skim(hit, position, level, slope, self._roll_over)
        if high is None or high.normal[2] >= self.walkable:
            return high is None
        low = self._skim(hit, position, level, slope, TOUCHING / 2)  # One steep facet in a slope is no lip.
        rise = high.point[2] - low.point[2] if low else 0.0
        return low is None or high.distance - low.distance <= self.walkable * hypot(rise, high.distance - low.distance)

    def _skim(self, hit: Contact, position: Vec3, level: float, slope: Vec3, height: float) -> RayHit | None:
        """A ray at a height over the ground's plane, from the capsule's axis to under a contact."""
        x, y, _ = position
        origin = (x, y, self._on_plane(x, y, position, level, slope) + height)
        reach = hypot(hit.point[0] - x, hit.point[1] - y) + _ON_POINT
        return self._capsule.probe(origin, along_slope(toward(hit), slope), reach, self._capsule.mask)

    def _on_plane(self, x: float, y: float, position: Vec3, level: float, slope: Vec3) -> float:
        """The height at a place of the plane that the capsule stands on."""
        (nx, ny, nz), radius = slope, self._capsule.radius
        return level - (nx * (x - position[0] + nx * radius) + ny * (y - position[1] + ny * radius)) / nz

    def _is_open_above(self, footing: Footing, position: Vec3, level: float) -> bool:
        """A ray can pass between the rungs of a ladder, so a rod is swept over the tread as well."""
        hit, settings = footing.contact, self._settings
        x, y, z = hit.point
        stride, nz = settings.check_stair_ray_offset, footing.normal[2]
        bottom = max(min(level, z) + self.limit, footing.height + stride * sqrt(max(0.0, 1 - nz * nz)) / nz + _ROD)
        length = max(z, footing.height) + min(self.limit, settings.crouched_height) - bottom
        if length <= 2 * _ROD:
            return True
        move = scaled(toward(hit), hypot(x - position[0], y - position[1]) + stride - 2 * _ROD)
        return self._capsule.sweep((position[0], position[1], bottom), length, move, _ROD)[2] is None

    def _surface_past(self, hit: Contact, position: Vec3, level: float, mask: int, standing: bool) -> Footing | None:
        x, y, z = hit.point
        ahead, top = toward(hit), min(level, z) + self.limit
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
                return make(Footing, (z, contact.normal, contact))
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
            return make(Footing, (contact.point[2], _upward(faces[0].normal), contact))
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
