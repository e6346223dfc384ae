"""Motion that is limited by contact planes."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from ...collision import Contact
from ...vectors import ZERO, Vec3, add_scaled, dot, scaled, subtract

_SAME_DIRECTION = 0.9999


def slide(wanted: Vec3, normals: Sequence[Vec3]) -> Vec3:
    """The nearest vector that enters none of the planes: along one of them, along a crease, or nothing."""
    if _enters_none(wanted, normals):
        return wanted
    for normal in normals:
        into = dot(wanted, normal)
        if into < 0.0 and _enters_none(vector := add_scaled(wanted, normal, -into), normals):
            return vector
    best = ZERO
    for (ax, ay, az), (bx, by, bz) in combinations(normals, 2):
        crease = (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
        squared = dot(crease, crease)
        if squared > 1e-12:
            vector = scaled(crease, dot(wanted, crease) / squared)
            if dot(vector, vector) > dot(best, best) and _enters_none(vector, normals):
                best = vector
    return best


def _enters_none(vector: Vec3, normals: Sequence[Vec3]) -> bool:
    x, y, z = vector
    for nx, ny, nz in normals:  # noqa: SIM110 - a generator takes three times as long.
        if x * nx + y * ny + z * nz <= -1e-11:
            return False
    return True


def distinct(contacts: Iterable[Contact], most: int) -> list[Contact]:
    """The first contacts that each push in a direction of their own."""
    kept: list[Contact] = []
    for contact in contacts:
        if all(dot(contact.normal, other.normal) < _SAME_DIRECTION for other in kept):
            kept.append(contact)
            if len(kept) == most:
                break
    return kept


def is_seam(contact: Contact, others: list[Contact]) -> bool:
    """Whether this is only a seam in a surface that touches the capsule more closely elsewhere."""
    return any(
        other.gap < contact.gap and dot(subtract(contact.point, other.point), other.normal) < 0.001 for other in others
    )
