from math import cos, sin

import numpy as np
import pytest

from footfall.addon.audit.input import Goal
from footfall.addon.settings import Settings
from footfall.addon.settings.profiles import PROFILES
from support.audit_levels import FAR, HALF, Yard, ground, sheet
from support.shapes import block, fence, quad

X, Y = 0.3, -1.6  # The spawn.


def kinds(report):
    return [finding.kind for finding in report.findings]


def around_spawn(half, height=3.0):
    return block((X - half, Y - half, 0), (X + half, Y + half, height))


def ball(radius):
    def point(turn, tilt):
        turn, tilt = turn * np.pi / 4, tilt * np.pi / 6
        return X + radius * cos(turn) * sin(tilt), Y + radius * sin(turn) * sin(tilt), 1 - radius * cos(tilt)

    faces = [(point(a, b), point(a + 1, b), point(a + 1, b + 1), point(a, b + 1)) for a in range(8) for b in range(6)]
    return np.concatenate([quad(*face) for face in faces])


SOLIDS = {"pillar": around_spawn(0.4), "block": around_spawn(1.5), "house": around_spawn(3, 6), "ball": ball(2.5)}


@pytest.mark.parametrize("one_mesh", [False, True])
@pytest.mark.parametrize("solid", SOLIDS)
def test_a_spawn_inside_a_solid_is_an_error(solid, one_mesh):
    yard = Yard(len(solid) + one_mesh, Settings(use_jump=False))
    parts = {"Ground": ground(-4.5, -6, 4.5, 3), "Rock": SOLIDS[solid]}
    yard.parts = {"Rock": np.concatenate(list(parts.values()))} if one_mesh else parts
    finding = yard.audit().findings[0]
    assert (finding.kind, finding.object, finding.fails) == ("spawn_enclosed", "Rock", True)


@pytest.mark.parametrize("setting", ["alone", "furnished", "with a goal"])
def test_a_room_made_from_a_cube_is_no_solid(setting):
    yard = Yard(3, Settings(use_jump=False), goal=(1, -1, 0) if setting == "with a goal" else None)
    yard.parts = {"Room": around_spawn(2)}
    if setting != "alone":
        yard.add("Ground", ground(-9, -9, 9, 9, -0.01))
    if setting == "furnished":
        yard.add("Table", block((1, -1, 0), (2, 0, 0.8)))
    assert yard.audit().verdict == "pass"


@pytest.mark.parametrize("zero", [("walk_speed", "run_speed", "crouch_speed"), ("ground_acceleration",)])
def test_a_player_who_cannot_walk_is_an_error(zero):
    finding = Yard(0, Settings(**dict.fromkeys(zero, 0))).audit().findings[0]
    assert finding.kind == "spawn_enclosed" and zero[0] in finding.message


@pytest.mark.parametrize("half", [0.31, 0.5, 0.9])
def test_a_closet_is_an_error(half):
    yard = Yard(4)
    yard.add(
        "Closet", fence(*((X + x * half, Y + y * half) for x, y in ((-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))))
    )
    assert [(each.kind, each.object) for each in yard.audit().findings] == [("spawn_enclosed", "Closet")]


def test_a_marker_that_is_sunk_into_a_thick_floor_is_not_enclosed():
    yard = Yard(5)
    yard.add("Floor", block((-HALF, -2.5, -1), (HALF, 0, 0)))
    assert yard.audit(spawn=yard.at(X, Y, -0.1)).verdict == "pass"


def test_a_spawn_twenty_kilometres_up_lands_and_is_said():
    yard = Yard(6)
    report = yard.audit(spawn=yard.at(X, Y, 20_000))
    assert kinds(report) == [] and "20,000 m above the ground" in report.warnings[0]


def flight(seed, settings, rise, run, count=4, risers=True):
    yard = Yard(seed, settings)
    tops = [(number + 1) * rise for number in range(count)]
    ends = [(number + 1) * run for number in range(count - 1)] + [FAR]
    yard.add("Stairs", *(
        block((-HALF, number * run, 0 if risers else top - 0.04), (HALF, ends[number], top))
        for number, top in enumerate(tops)
    ))  # fmt: skip
    return yard


@pytest.mark.parametrize(
    ("settings", "rise", "run", "risers"),
    [
        (PROFILES["godot"].settings, 0.22, 0.3, True),
        (PROFILES["godot"].settings, 0.18, 0.28, False),
        (Settings(), 0.33, 0.4, True),
        (Settings(), 0.6, 0.7, True),
        (Settings(use_jump=False), 1.0, 0.6, True),
    ],
)
def test_stairs_that_cannot_be_walked_are_one_note(settings, rise, run, risers):
    findings = flight(round(100 * rise), settings, rise, run, risers=risers).audit().findings
    (note,) = [each for each in findings if each.kind == "stairs_blocked"]
    assert (note.severity, note.object, note.measured) == ("note", "Stairs", pytest.approx(rise, abs=0.005))


@pytest.mark.parametrize(("rise", "count"), [(0.29, 4), (0.6, 2)])
def test_stairs_that_can_be_walked_and_two_ledges_are_none(rise, count):
    assert "stairs_blocked" not in kinds(flight(1, Settings(), rise, 0.4, count).audit())


@pytest.mark.parametrize(("half", "bottom"), [(0.1, 0), (0.5, 0), (1.2, 0), (0.5, 2.6)])
def test_to_touch_a_goals_own_mesh_is_to_reach_it(half, bottom):
    yard = Yard(7)
    yard.add("Chest", block((-half, 1.5 - half, bottom), (half, 1.5 + half, bottom + 2 * half)))
    assert yard.audit(goals=[Goal("Chest", yard.at(0, 1.5, bottom + half), ("Chest",))]).goals[0].route


def test_a_goals_mesh_is_not_touched_through_a_wall():
    yard = Yard(8)
    yard.add("Divider", sheet((-HALF, 0), (HALF, 0)))
    yard.add("Chest", block((-0.5, 0.05, 0), (0.5, 1, 1)))
    (finding,) = yard.audit(goals=[Goal("Chest", yard.at(0, 0.5, 0.5), ("Chest",))]).findings
    assert (finding.kind, finding.object) == ("goal_not_reached", "Divider")


def test_a_bench_a_table_and_a_shelf_are_no_stairs():
    yard = Yard(0)
    yard.add("Furniture", *(block((-1, y, 0), (1, y + 0.7, top)) for y, top in ((0, 0.49), (0.7, 0.89), (1.4, 1.19))))
    assert "stairs_blocked" not in [finding.kind for finding in yard.audit().findings]
