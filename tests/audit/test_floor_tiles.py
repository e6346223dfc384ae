import numpy as np
import pytest

from footfall.addon.audit.floor_tiles import LIFT, floor_triangles
from footfall.addon.audit.report import Spots


def test_a_large_floor_is_covered_in_its_plane_by_few_triangles_and_keeps_its_hole():
    x, y = (each.ravel() * 0.5 + 0.25 for each in np.mgrid[:300, :300])
    kept = np.hypot(x - 50, y - 50) > 3
    positions, count = np.column_stack([x, y, 0.1 * x - 0.2 * y])[kept], kept.sum()
    spots = Spots(positions, np.tile((0.1, -0.2), (count, 1)), np.zeros(count, np.uint8), np.full(count, np.nan))
    corners = np.concatenate([each for _, each in floor_triangles(spots, None)]).astype(float)
    assert corners[:, 2] == pytest.approx(0.1 * corners[:, 0] - 0.2 * corners[:, 1] + LIFT, abs=1e-4)
    a, b, c = corners.reshape(-1, 3, 3).transpose(1, 0, 2)
    assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(count * 0.25) and len(a) < count / 100
