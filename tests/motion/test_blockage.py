"""What the display says about why the player is stopped."""

import pytest

from footfall.addon.collision import Body, Mesh
from footfall.addon.dimensions import dimension_of
from footfall.addon.motion import Triggers
from footfall.addon.settings import Settings
from support.shapes import block, fence, hill, section, slab, staircase
from support.walking import Run, forward, on_layers, wait

CASES = [
    ([block((-5, 2, 0), (5, 4, 0.34))], "Step 0.34 m, limit 0.30 m"),
    ([block((-5, 2, 0), (5, 4, 0.9))], "Step 0.90 m, limit 0.30 m"),
    ([staircase(9, 0.34, 0.3)], "Step 0.34 m, limit 0.30 m"),
    ([section((2, 0), (2, 0.27), (2.05, 0.32), (9, 0.32))], "Step 0.32 m, limit 0.30 m"),
    ([hill(66)], "Slope 66°, limit 60°"),
    ([block((-5, 2, 1.7), (5, 4, 3))], "Headroom 1.70 m, needs 1.75 m (crouch to pass)"),
    ([block((-5, 2, 1.2), (5, 4, 3))], "Headroom 1.20 m, needs 1.75 m (crouch to pass)"),
    ([block((-5, 2, 0.9), (5, 4, 3))], "Headroom 0.90 m, needs 1.75 m"),
    (
        [block((-5, 2, 0), (5, 3, 0.2)), block((-5, 2, 1.9), (5, 3, 3))],
        "Headroom 1.70 m, needs 1.75 m (crouch to pass)",
    ),
    ([block((-5, 2, 0), (-0.27, 3, 3)), block((0.27, 2, 0), (5, 3, 3))], "Gap 0.54 m, needs 0.60 m"),
    ([block((-1, -1, 0), (-0.31, 9, 3)), block((0.19, 2, 0), (5, 3, 3))], "Gap 0.50 m, needs 0.60 m"),
    ([section((2, 0), (2, 0.2), (4, 1.88))], "Tread slope 40°, limit 30°"),
    ([staircase(20, 0.2, 0.08)], "Ledge too shallow to stand on"),
    ([fence((-5, 2), (5, 2))], "Wall"),
    ([section((2, 0), (2, 0.2), (2.08, 0.3), (2.08, 3))], "Wall"),
    ([block((-5, 2, 0), (5, 3, 0.5)), fence((-5, 2.1), (5, 2.1))], "Wall"),
    ([fence((-3, 0), (0, 3), (3, 0))], "Wall"),
    ([block((-5, 2, 0), (5, 4, 4))], "Wall"),
]


@pytest.mark.parametrize(("parts", "reason"), CASES)
def test_the_reason_has_the_measure_the_limit_and_the_object(parts, reason):
    obstacles = [on_layers(1, part, "Stairs.003") for part in parts]
    assert Run([slab(), *obstacles], [forward(2)]).blockage.message == f"{reason}: Stairs.003"


@pytest.mark.parametrize(("parts", "reason"), [case for case in CASES if "," in case[1]])
def test_the_dimension_line_has_the_same_figures_and_lies_at_the_spot(parts, reason):
    blockage = Run([slab(), *parts], [forward(2)]).blockage
    dimension = dimension_of(blockage)
    assert f" {dimension.label}, {dimension.limit_label}" in reason
    assert dimension.start[:2] == pytest.approx(blockage.point[:2], abs=0.6)


def test_a_step_met_at_a_glancing_angle_says_so():
    assert Run([staircase(1, 0.2, 1, start=0.5)], [forward(1, 60)]).blockage.reason == "Step approached at over 45°"


def test_a_player_who_cannot_stand_up_is_told():
    run = Run([slab(), block((-5, 1, 1.2), (5, 4, 3))], [forward(2, crouch=True), wait(0.2)])
    assert run.blockage.reason == "Headroom 1.20 m, needs 1.75 m to stand"


def test_nothing_is_said_in_the_open():
    assert Run([slab()], [forward(0.5)]).blockage is None


@pytest.mark.parametrize(("y", "mask", "noticed"), [(0, 2, False), (1.8, 2, True), (5, 2, True), (5, 1, False)])
def test_a_trigger_notices_a_player_on_its_layers(y, mask, noticed):
    volume = Body("Zone", Mesh.of_triangles(block((-5, 2, -1), (5, 9, 5))), layers=2)
    state = Run([slab()], [wait(0.1)], spawn=(0, y, 0)).last
    assert bool(Triggers([volume]).holding(state, Settings(physics_intersection_mask=mask))) == noticed
