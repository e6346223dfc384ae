"""What a node holds, and the player's measurements that decide it."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...motion.abilities.ability import Reach
from ...motion.motor.ground import flatness_limit
from ...motion.volumes.water import floating_depth
from ...settings import Settings

TILE_BITS = 5
TILE = 1 << TILE_BITS  # Columns along a tile's side.
NEAR_MISS = 0.25  # Of a limit.
# Counter-clockwise from +X, so that even directions follow an axis.
DIRECTIONS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])

NODE = np.dtype([
    ("column", "u2"),  # Within its tile.
    ("flags", "u4"),
    ("feet", "f4"),  # Where they rest.
    ("top", "f4"),  # The highest feet at which the lowest capsule fits.
    ("level", "f4"),  # The height of the point that is rested on. Over a lip it is above the feet.
    ("plane", "f4"),  # The height of the floor's plane in this column.
    ("bed", "f4"),  # The lowest feet of a swimmer.
    ("slope", "f4", 2),
    ("triangle", "i4"),  # Within its tile.
    ("ground", "i1", 8),  # For each direction, which span of that column is plainly walked to, or -1.
])  # fmt: skip

STANDABLE = 1  # On a walkable face, or on its lip.
FIRM = 2  # Standable, with room, and not hanging far over a drop.
FITS = 4  # The lowest capsule has room.
LOW = 8  # The standing capsule has none.
VOID = 16  # Over nothing, or outside the bounds.
FATAL = 32  # Its floor is a kill volume, a pad or a teleport volume.
STEEP = 64  # On a face that is only just too steep.
WEDGE = 128  # Not standable, with nowhere lower to slide to.
SLIM = 256  # Only a thinner capsule fits in this column. The real one may fit beside it.
TIGHT = 512  # Slim, with no full node at its height beside it: a narrow passage, sill or shaft.
CRAMPED = 1024  # Walled in on both sides, so the way to the next column may be closed.
PLAIN = 2048  # Every direction is plainly walked, and no other span is beside it.
BACK = 4096  # On the back of a face.
GATE = 8192  # Where a teleporter acts.
OPEN = 16384  # One node for a whole tile of open ground.
TREAD = 32768  # Level enough to be stepped onto, on a steppable layer, and with room.
WET = 1 << 16  # The player swims. The feet are where they come to rest, afloat or on the bottom.
SINK = 1 << 17  # A diver gets out through the bottom of the water, or into a volume.
BY_SLIM = 1 << 18  # A column beside it has a slim node, or lies in another tile and so may.

Floors = Array | dict[str, Array]  # With a node's "plane" and "slope".


class Profile(NamedTuple):
    spacing: float  # Of the columns. Any way that the real capsule can take holds a chain of slim nodes.
    radius: float
    slim_radius: float  # Over half the spacing, so that no wall can stand unseen between two columns.
    standing: float
    lowest: float
    walkable: float  # These two are the least Z of a normal.
    nearly_walkable: float
    roll: float  # A rise that is too small to be a step.
    step: float  # One that is plainly climbed.
    tread: float  # The least Z of the normal of a tread.
    floating: float  # From the surface down to a swimmer's feet.

    @classmethod
    def of(cls, settings: Settings, reach: Reach) -> "Profile":
        radius = max(settings.capsule_radius, 0.1)
        cells = radius / 0.6 + 1e-6
        spacing = 0.5 * floor(cells) if cells >= 1 else 0.5 / ceil(1 / cells)
        nearly = flatness_limit(min(settings.max_ground_angle * (1 + NEAR_MISS), 85.0))
        return cls(
            spacing, radius, 0.51 * spacing, settings.standing_height, reach.lowest_height,
            flatness_limit(settings.max_ground_angle), nearly, min(settings.min_step_height, 0.05) + 0.002,
            settings.step_limit - 0.015, flatness_limit(settings.max_stair_angle), floating_depth(settings),
        )  # fmt: skip


def step_between(start: Floors, end: Floors, offset: Array) -> Array:
    """The rise from one floor to another that the slope of neither explains. A step down is negative."""
    rise = end["plane"] - start["plane"]
    one, other = (each["slope"][:, 0] * offset[:, 0] + each["slope"][:, 1] * offset[:, 1] for each in (start, end))
    return np.asarray(np.maximum(rise - np.maximum(one, other), 0) + np.minimum(rise - np.minimum(one, other), 0))
