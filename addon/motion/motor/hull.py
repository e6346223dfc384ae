"""The helicopter's solid shape: a narrow cylinder for the cabin, under a wide one for the rotor and the tail.

Both are round and upright, so turning on the spot can never swing anything into a wall.
"""

from math import ceil, hypot
from typing import NamedTuple

from ...collision import Cylinder, Touch, World
from ...settings import Settings
from ...vectors import UP, Vec3, add_scaled, scaled
from .planes import slide

# In rotor radii, from the bottom of the skids.
CABIN_RADIUS = 0.45
HUB_HEIGHT = 0.68
_ROTOR_BOTTOM, _TOP = 0.32, 0.74
_SLIDES = 4
_STAGE, _MOST_STAGES = 2.0, 12


class Bump(NamedTuple):
    touch: Touch
    by_rotor: bool


class Hull:
    def __init__(self, world: World, settings: Settings) -> None:
        size, layers = settings.rotor_radius, (settings.collision_mask, settings.exclusion_mask)
        cabin = Cylinder(world, CABIN_RADIUS * size, _TOP * size, *layers)
        rotor = Cylinder(world, size, (_TOP - _ROTOR_BOTTOM) * size, *layers)
        self._parts = ((cabin, 0.0, False), (rotor, _ROTOR_BOTTOM * size, True))

    def fits(self, position: Vec3) -> bool:
        return not any(part.overlaps(add_scaled(position, UP, base)) for part, base, _ in self._parts)

    def room(self, position: Vec3, rise: float) -> tuple[float, Bump | None]:
        """How far it can go straight up, or down if `rise` is negative."""
        stages = min(ceil(abs(rise) / _STAGE), _MOST_STAGES)
        for done in range(stages):  # So that a long drop onto a roof does not read every floor under it.
            distance, bump = self._room(add_scaled(position, UP, rise * done / stages), rise / stages)
            if bump:
                return abs(rise) * done / stages + distance, bump
        return abs(rise), None

    def _room(self, position: Vec3, rise: float) -> tuple[float, Bump | None]:
        least, bump = abs(rise), None
        for part, base, is_rotor in self._parts:
            distance, touch = part.room(add_scaled(position, UP, base), rise)
            if touch and distance < least:
                least, bump = distance, Bump(touch, is_rotor)
        return least, bump

    def tilting_room(self, position: Vec3) -> float:
        """Up to 1: the sine of the tilt at which a skid or a blade would reach a floor or a ceiling."""
        (cabin, _, _), (rotor, base, _) = self._parts
        below, _ = cabin.room(position, -cabin.radius / 2)
        above, _ = rotor.room(add_scaled(position, UP, base), rotor.radius / 2)
        shares = (below / cabin.radius, above / rotor.radius)
        return max(0.0, min(share if share < 0.499 else 1.0 for share in shares))

    def slide(self, position: Vec3, dx: float, dy: float) -> tuple[Vec3, Bump | None]:
        """A level move along whatever is in the way, and the last thing that was."""
        move, normals, last = (dx, dy, 0.0), [], None
        for _ in range(_SLIDES):
            if hypot(*move) < 1e-9:
                break
            least, bump = 1.0, None
            for part, base, is_rotor in self._parts:
                made, touch = part.sweep_across(add_scaled(position, UP, base), move[0], move[1])
                if touch and made < least:
                    least, bump = made, Bump(touch, is_rotor)
            position = add_scaled(position, move, least)
            if bump is None:
                break
            normals.append(bump.touch.normal)
            move, last = slide(scaled(move, 1 - least), normals), bump
        return position, last
