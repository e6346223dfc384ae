"""Ordinary faults and ways that a grid of columns could pass over."""

from math import cos, radians, tan

import numpy as np
import pytest

from footfall.addon.audit.explore.graph import Foothold
from footfall.addon.audit.nearness import cell_of
from footfall.addon.audit.run import Audit
from footfall.addon.audit.slices import finish
from footfall.addon.audit.spots import reached_spots
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.links import Link, Links
from footfall.addon.settings import Settings
from footfall.addon.settings.profiles import PROFILES
from support.audit_levels import FAR, HALF, NEAR, WALL, Yard, floor_around, ground, sheet
from support.shapes import block, quad


def kinds(report):
    return [finding.kind for finding in report.findings]


@pytest.mark.parametrize(("half", "depth"), [(0.33, 3.0), (0.4, 7.0)])
def test_a_narrow_well_is_a_trap(half, depth):
    yard = Yard(1)
    floor_around(yard, -half, 1 - half, half, 1 + half)
    corners = [(-half, 1 - half), (half, 1 - half), (half, 1 + half), (-half, 1 + half)]
    sides = (sheet(a, b, -depth, 0) for a, b in zip(corners, corners[1:] + corners[:1], strict=True))
    yard.add("Well", *sides, ground(*corners[0], *corners[2], -depth))
    assert kinds(yard.audit()) == ["trap"]


def test_a_trench_along_the_grid_is_a_trap():
    yard = Yard(0)
    yard.matrix = np.eye(4)
    bottom = [(-HALF, 1.2, -3.3), (HALF, 1.2, -3.3)]
    slopes = (quad((-HALF, y, 0), (HALF, y, 0), *bottom[::-1]) for y in (0, 2.4))
    yard.add("Beyond", *slopes, ground(-HALF, 2.4, HALF, FAR))
    assert "trap" in kinds(yard.audit())


@pytest.mark.parametrize("seed", range(2))
def test_a_roofed_chute_into_a_cellar_is_a_trap(seed):
    yard, angle = Yard(seed, far=7.0), radians(68)
    run, roof = 3.5 / tan(angle), 0.8 + 0.6 / cos(angle)
    floor, top = (quad((-HALF, 0, z), (HALF, 0, z), (HALF, run, z - 3.5), (-HALF, run, z - 3.5)) for z in (0, roof))
    yard.add("Beyond", floor, top, sheet((-HALF, 0), (HALF, 0), roof), ground(-HALF, run, HALF, 7, -3.5))
    assert kinds(yard.audit()) == ["trap"]


@pytest.mark.parametrize("seed", range(6))
def test_stairs_with_treads_shorter_than_the_grid_are_climbed_and_not_noted(seed):
    yard = Yard(seed, Settings(use_jump=False), goal=(0, 2.6, 10 * 0.26))
    yard.add("Stairs", *(block((-0.4, step * 0.17, 0), (0.4, FAR, (step + 1) * 0.26)) for step in range(10)))
    assert kinds(yard.audit()) == []


def test_a_wall_is_jumped_from_the_top_of_a_ladder():
    yard = Yard(0)
    yard.add("Post", block((-0.35, 1.15, 0), (0.35, 1.85, WALL - 0.5)))
    ladder = Link("Ladder", "ladder", yard.at(0, 0.83, 0), yard.at(0, 1.5, WALL - 0.5), True)
    assert kinds(yard.audit()) == []
    assert "fall" in kinds(yard.audit(volumes=[Links([ladder])]))


def test_a_teleporter_that_fills_its_corridor_is_left_on_either_side():
    yard = Yard(1, Settings(use_jump=False), far=5.0, goal=(0, 4.5, 0))
    sides = (block((x, NEAR, 0), (x + 1.4, 5, WALL)) for x in (-1.95, 0.55))
    yard.add("Corridor", *sides, block((-1, 0.9, 0), (1, 1.1, WALL)))
    link = Link("Gate", "teleporter", yard.at(0, 0, 0), yard.at(0, 2.5, 0), True)
    assert kinds(yard.audit(volumes=[Links([link])], spawn=yard.at(0, -1.6, 0))) == []


@pytest.mark.parametrize("profile", ["source", "unity"])
def test_a_tripwire_is_jumped(profile):
    yard = Yard(3, PROFILES[profile].settings, goal=(0, 2.5, 0))
    wire = yard.body("Wire", block((-HALF, 1, 0.3), (HALF, 1.05, 0.35)))
    assert kinds(yard.audit(volumes=[KillVolumes([wire])])) == []


def test_a_wall_just_under_a_jumps_peak_is_cleared_from_behind_a_crates_lip():
    yard, jump = Yard(5), Settings().jump_height
    corners = [(-3, -3), (3, -3), (3, 4), (-3, 4)]
    walls = [sheet(a, b, high=2.6 * jump + 0.1) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
    yard.parts = {"Floor": ground(-3, -3, 3, 4), "Walls": np.concatenate(walls)}
    yard.add("Crates", block((-1, 0, 0), (0, 1, 0.85 * jump)), block((0.5, 1.5, 0), (1.2, 2.2, 1.7 * jump)))
    assert "fall" in kinds(yard.audit())


@pytest.mark.parametrize("seed", range(3))
def test_no_whole_tile_is_listed_at_the_brink_of_a_small_hole(seed):
    yard = Yard(seed)
    floor_around(yard, -0.45, 1.05, 0.45, 1.95)
    whole = np.array([(*spot.position, 1) for spot in yard.audit().reached if spot.lip is None])
    x, y, _, _ = np.linalg.solve(yard.matrix, whole.T)
    assert np.maximum(abs(x), abs(y - 1.5)).min() > 0.45


def test_a_foothold_between_the_columns_is_listed_unless_a_place_is_beside_it():
    yard = Yard(0)
    (audit := Audit(yard.audit_input())).run()
    found, before = audit.exploration, audit.report.reached
    found.graph.footholds += [Foothold(yard.at(0, 0, z), found.graph.root) for z in (0.1, 1.5)]
    assert [(spot.position, spot.access) for spot in finish(reached_spots(found))[len(before) :]] == [
        (yard.at(0, 0, 1.5), "jump")
    ]


def post(yard):
    yard.add("Post", block((0, 1, 0), (0.04, 1.04, 1.2)))
    yard.add("Wall", block((-1, 1.15, 0), (1, 1.4, WALL - 0.5)))


def narrow_ledge(yard):
    yard.add("Ledge", block((-1.5, 1.4, 0), (1.5, 1.5, 0.7)))
    yard.add("Wall", block((-1.5, 1.5, 0), (1.5, 1.8, WALL - 0.5)))


@pytest.mark.parametrize(("plan", "seed"), [(post, 6), (narrow_ledge, 1), (narrow_ledge, 5)])
def test_a_perch_that_is_smaller_than_the_grid_is_listed_in_more_cells_than_its_nodes_are_in(plan, seed):
    plan(yard := Yard(seed))
    (audit := Audit(yard.audit_input())).run()
    audit.stop()  # A search that was cut short does not scramble.
    found, floor = audit.exploration, yard.at(0, 0, 0.4)[2]
    before = {cell_of(spot.position) for spot in finish(reached_spots(found)) if spot.position[2] > floor}
    added = [spot for spot in audit.report.reached if spot.position[2] > floor and cell_of(spot.position) not in before]
    assert added
    assert all(spot.access == "jump" and found.trials.rollout_at(spot.position) for spot in added)


@pytest.mark.parametrize(("foot", "has_footing"), [(1.9, True), (0.0, False)])
def test_a_landing_is_found_at_the_foot_of_a_short_steep_face_but_not_of_a_long_one(foot, has_footing):
    yard = Yard(0)
    yard.add("Face", quad((-1, 1, 2.3), (1, 1, 2.3), (1, 1 + (2.3 - foot) / 2, foot), (-1, 1 + (2.3 - foot) / 2, foot)))
    yard.add("Shelf", ground(-1, 1, 1, 2, foot))
    trials, on_the_face = Audit(yard.audit_input()).exploration.trials, yard.at(0, 1.34, 2.0)
    assert not trials.can_stand(on_the_face)
    assert trials.can_land_near(on_the_face) == has_footing
