"""Ways out of the level that the player only just fits."""

import os
from math import dist

import pytest

from support.audit_levels import FAR, HALF, ground, sheet, snug_hole, window

SEEDS = range(int(os.environ.get("FOOTFALL_AUDIT_SEEDS", "1")))
WINDOWS = [
    (0.9, 1.2, 1.2, 0), (0.2, 0.8, 1.1, 0), (0.5, 1.2, 1.2, 0), (1.3, 0.66, 1.2, 0), (1.7, 1.2, 1.1, 0),
    (0.9, 0.7, 1.1, 0.05), (1.4, 0.9, 1.2, 0.4), (0.6, 0.66, 2.2, 0.2),
]  # fmt: skip
# A seed's last digit chooses the window. In these the flight meets a jamb, or ends on the sill's outer lip.
AWKWARD = [53, 127, 171, 175, 226, 241]


@pytest.mark.parametrize("seed", dict.fromkeys([*(10 * each + at for each in SEEDS for at in range(8)), *AWKWARD]))
def test_a_window_is_a_fall(seed):
    yard = window(seed, *WINDOWS[seed % 10])
    (fall,) = yard.audit().findings
    assert fall.kind == "fall" and dist(fall.extent[0][:2], yard.at(*yard.fault_at)[:2]) < 1.2


@pytest.mark.parametrize(("seed", "shape"), [(215, (0.29, 0.91, 1.94, 0)), (306, (0.83, 0.65, 1.71, 0.4))], ids=str)
def test_a_window_is_a_fall_though_a_jump_meets_its_lintel_or_overshoots_its_sill(seed, shape):
    assert [finding.kind for finding in window(seed, *shape).audit().findings] == ["fall"]


@pytest.mark.parametrize(
    ("seed", "shape"),
    [(9, (0.76, 0.93, 1.46, 0)), (66, (0.33, 0.86, 1.91, 0)), (370, (0.56, 0.78, 1.8, 0.05))],
    ids=str,
)
def test_a_room_behind_a_window_is_reached_though_its_floor_is_level_with_this_one(seed, shape):
    yard, corners = window(seed, *shape), [(-HALF, FAR), (-HALF, 7), (HALF, 7), (HALF, FAR)]
    yard.add("Room", ground(-HALF, FAR, HALF, 7), *map(sheet, corners, corners[1:]))
    yard.goal = (0, 6, 0)
    assert yard.audit().verdict == "pass"


@pytest.mark.parametrize("shape", [(0.9, 0.55, 1.2, 0), (0.9, 1.2, 0.7, 0.3), (2.6, 1.2, 1.2, 0)], ids=str)
def test_a_window_that_is_too_narrow_low_or_high_is_none(shape):
    assert window(1, *shape).audit().verdict == "pass"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sides", [3, 4, 6, 16])
@pytest.mark.parametrize("radius", [0.18, 0.3, 0.5])
def test_a_hole_two_centimetres_wider_than_the_capsule_is_a_fall(radius, sides, seed):
    yard = snug_hole(100 * seed + sides + round(100 * radius), 0.02, sides, capsule_radius=radius, use_jump=False)
    (fall,) = yard.audit().findings
    assert fall.kind == "fall" and dist(fall.position, yard.at(*yard.fault_at)) < 1


def test_a_hole_two_centimetres_narrower_is_none():
    assert "fall" not in [finding.kind for finding in snug_hole(0, -0.02).audit().findings]
