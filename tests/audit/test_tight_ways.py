"""Ways out of the level that the player only just fits."""

import os
from math import dist

import pytest

from support.audit_levels import snug_hole, window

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
