from dataclasses import replace
from math import dist

import numpy as np
import pytest

from footfall.addon.audit.compare import Job
from footfall.addon.audit.explore import rollout
from footfall.addon.audit.input import Budget, Goal, IntendedBox
from footfall.addon.audit.intent import Known, is_among
from footfall.addon.audit.nearness import cell_of
from footfall.addon.audit.run import Audit
from footfall.addon.audit.watching import watchable
from footfall.addon.errors import InputError
from footfall.addon.motion.passages import Link, Passages
from footfall.addon.motion.step import step
from footfall.addon.settings import Settings
from support import audit_levels as levels
from support.audit_levels import FAR, HALF, WALL, Yard, ground, planted, sheet
from support.shapes import block


def kinds(report):
    return [finding.kind for finding in report.findings]


def access_at(report, point):
    spot = min(report.reached, key=lambda spot: dist(spot.position, point))
    return spot.access if dist(spot.position, point) < 0.5 else None


def divided(seed):
    yard = Yard(seed, goal=(1, 2, 0))
    yard.add("Divider", sheet((-HALF, 0), (HALF, 0)))
    return yard


@pytest.mark.parametrize("seed", range(10, 18))
def test_a_doorway_with_five_centimetres_to_spare_is_walked_through(seed):
    yard = planted(levels.doorway, seed, faulty=False, use_jump=False)
    report = yard.audit()
    assert report.goals[0].route and access_at(report, yard.at(*yard.goal)) == "walk"


def test_an_ordinary_wall_is_no_finding_and_nothing_leaks_through_it():
    yard = divided(3)
    report = yard.audit()
    assert kinds(report) == ["goal_not_reached"]
    assert report.findings[0].object == "Divider" and report.findings[0].measured == pytest.approx(2.3, abs=0.15)


def test_floors_above_one_another_are_kept_apart_and_coloured():
    yard = Yard(4)
    yard.add("Deck", block((-HALF, 1, 1.2), (HALF, FAR, 1.3)))
    report = yard.audit()
    found = [access_at(report, yard.at(*point)) for point in ((0, -1, 0), (0, 2.2, 0), (0, 2.2, 1.3))]
    assert found == ["walk", "crouch", "jump"] and not report.findings


@pytest.mark.parametrize(("gap", "reached"), [(6.8, True), (9.0, False)])
def test_a_running_jump_crosses_what_it_can(gap, reached):
    yard = Yard(5, far=gap + 1, goal=(0, gap + 0.5, 0))
    yard.add("Beyond", ground(-0.5, gap, 0.5, gap + 1))
    assert bool(yard.audit().goals[0].route) == reached


def test_a_platform_that_floats_over_open_floor_is_jumped_onto():
    yard = Yard(6, goal=(0, 0, 2.0))
    yard.add("Platform", block((-0.4, -0.4, 1.9), (0.4, 0.4, 2.0)))
    assert yard.audit().goals[0].route


def test_a_goal_in_the_air_is_reached_only_within_a_jump():
    yard = Yard(6)
    report = yard.audit(goals=[Goal("coin", yard.at(0, 1, 3.2)), Goal("moon", yard.at(0, 1, 4.5))])
    assert [bool(route) for _, route in report.goals] == [True, False]


def test_a_near_miss_with_a_way_round_is_not_reported():
    yard = Yard(7)
    yard.add("Pillars", block((-0.6, 0, 0), (-0.27, 0.3, WALL)), block((0.27, 0, 0), (0.6, 0.3, WALL)))
    assert not yard.audit().findings


def test_a_step_that_must_be_jumped_is_a_note():
    yard = Yard(8)
    yard.add("Stage", block((-HALF, 0, -1), (HALF, FAR, 0.34)))
    (note,) = yard.audit().findings
    assert (note.kind, note.object, note.limit) == ("step_too_high", "Stage", 0.3) and "jumping" in note.message


def test_a_pit_with_a_goal_in_it_is_one_way_but_no_trap():
    yard = planted(levels.pit, 9)
    yard.goal = yard.fault_at
    report = yard.audit()
    assert not report.findings and access_at(report, yard.at(*yard.goal)) == "one_way"


def test_a_small_ledge_is_a_way_out_of_a_pit():
    yard = planted(levels.pit, 10)
    yard.add("Ledge", block((0.7, 1.2, -1.3), (0.9, 1.6, -1.2)))
    assert not yard.audit().findings


def test_two_holes_are_two_findings():
    yard = Yard(11, far=6)
    yard.add("Beyond", ground(-HALF, 1, HALF, 5))
    assert kinds(yard.audit()) == ["fall", "fall"]


@pytest.mark.parametrize("kind", ["ladder", "lift", "teleporter"])
@pytest.mark.parametrize("both_ways", [True, False])
def test_a_link_leads_on_and_one_way_it_can_trap(kind, both_ways):
    yard = divided(12)
    yard.settings = Settings(use_jump=False)
    passages = Passages([Link("Link", kind, yard.at(-1, -0.7, 0), yard.at(-1, 1, 0), both_ways)])
    report = yard.audit(volumes=passages, goals=[])
    assert access_at(report, yard.at(1, 2, 0)) == ("walk" if both_ways else "one_way")
    assert kinds(report) == ([] if both_ways else ["trap"])


def test_a_kill_volume_under_a_hole_makes_it_no_fall():
    yard = planted(levels.hole, 13)
    lava = yard.body("Lava", block((-9, -9, -6), (9, 9, -5)))
    assert not yard.audit(volumes=Passages(kill_volumes=[lava])).findings


def test_a_kill_volume_across_the_way_stops_the_audit_too():
    yard = Yard(14, Settings(use_jump=False), goal=(0, 2, 0))
    laser = yard.body("Laser", block((-HALF, 0, 0), (HALF, 0.05, 2)))
    (finding,) = yard.audit(volumes=Passages(kill_volumes=[laser])).findings
    assert (finding.kind, finding.object) == ("goal_not_reached", "Laser")


def test_an_intended_volume_excuses_only_what_is_in_it():
    yard = Yard(11, far=6)
    yard.add("Beyond", ground(-HALF, 1, HALF, 5))
    box = np.diag([HALF, 1.0, 1.0, 1.0])
    box[1, 3] = 5.5
    report = yard.audit(intended=[IntendedBox("Chasm", yard.matrix @ box)])
    assert [finding.fails for finding in report.findings] == [True, False]
    near, far = report.findings
    assert is_among(near, [Known.of(near)]) and not is_among(near, [Known.of(far)])


def test_a_budget_ends_a_huge_plane_the_same_way_each_time_with_its_edge_found():
    yard = Yard(15)
    yard.parts = {"Plane": ground(-300, -300, 300, 300)}
    first, second = (yard.audit(budget=Budget(5000)) for _ in range(2))
    assert first == second and not first.complete and set(kinds(first)) == {"fall"}
    assert 4000 < first.ticks < 5500 and {spot.access for spot in first.reached} == {"walk"}


def test_a_trap_is_not_claimed_before_its_check_is_finished():
    yard = planted(levels.pit, 16)
    whole = yard.audit()
    assert kinds(whole) == ["trap"] and whole == yard.audit()
    partial = yard.audit(budget=Budget(whole.ticks - 3000))
    assert not partial.complete and not partial.findings


def test_a_spawn_over_nothing_is_bad_input():
    yard = Yard()
    with pytest.raises(InputError, match="no floor"):
        Audit(yard.audit_input(spawn=yard.at(20, 0, 0)))


def test_comparing_shows_what_only_one_player_reaches():
    audit_input = planted(levels.doorway, 17, faulty=False).audit_input()
    job = Job(audit_input, "Scout", ("Heavy", replace(audit_input.settings, capsule_radius=0.5)))
    list(job.steps())
    scout, heavy = job.comparison
    assert scout.goals == ["exit"] and len(scout.regions) == 1 and 6 < scout.area < 13
    assert not heavy.goals and not heavy.regions


def test_a_watched_route_turns_gently_and_ends_alike():
    yard = planted(levels.hole, 18)
    (fall,) = yard.audit().findings
    steady = watchable(fall.route, yard.audit_input())
    headings = [step.command.heading for step in steady.one_by_one()]
    assert np.abs(np.diff(headings)).max() <= 12
    assert dist(levels.replay(steady, yard.audit_input())[-1].fell_from, fall.position) < 0.05


@pytest.mark.parametrize("seed", [203, 603])
def test_a_slip_into_a_pit_is_not_taken_for_a_way_back(seed):
    small = {"capsule_radius": 0.18, "capsule_height": 0.8, "max_step_height": 0.2, "jump_power": 4.5}
    assert kinds(planted(levels.pit, seed, crouch_height=0.7, **small).audit()) == ["trap"]


def test_an_opening_just_too_low_to_crawl_through_is_noted():
    assert kinds(planted(levels.lintel, 305).audit()) == ["goal_not_reached", "ceiling_too_low"]


@pytest.mark.parametrize("seed", range(4))
def test_a_narrow_beam_is_crossed_both_ways_at_any_angle(seed):
    yard = Yard(seed, Settings(use_jump=False), far=7, goal=(0, 6, 0))
    yard.add("Beyond", ground(-HALF, 5, HALF, 7))
    yard.add("Beam", block((0, 0, -0.3), (0.15, 5, 0)))
    report = yard.audit()
    assert "goal_not_reached" not in kinds(report)
    assert access_at(report, yard.at(1, 6, 0)) == "walk"


@pytest.mark.parametrize("seed", range(3))
def test_one_crate_that_lets_the_player_over_several_walls_is_one_finding_with_its_name(seed):
    yard = Yard(seed)
    del yard.parts["End"]
    corners = [(-HALF, levels.NEAR), (HALF, levels.NEAR), (HALF, FAR), (-HALF, FAR)]
    yard.add("Walls", *(sheet(a, b, high=3) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)))
    yard.add("Crate", block((0, 0, 0), (1, 1, 1.5)))
    names = [finding.object for finding in yard.audit().findings]
    assert names.count("Crate") == 1
    assert set(names) <= {"Crate", "Walls"}


def test_a_partial_audit_does_not_blame_the_floor_that_a_goal_is_on():
    (finding,) = Yard(goal=(0.3, 2.5, 0)).audit(budget=Budget(1)).findings
    assert (finding.kind, finding.object) == ("goal_not_reached", "")


def test_a_shelf_under_a_low_ceiling_is_reached_by_a_crouched_jump():
    yard = Yard(2, goal=(0, 2.5, 0.65))
    yard.add("Shelf", block((-HALF, 1, 0), (HALF, FAR, 0.65)))
    yard.add("Ceiling", block((-HALF, levels.NEAR, 1.8), (HALF, FAR, 2)))
    assert yard.audit().goals[0].route


def test_the_lip_of_a_high_shelf_with_flipped_faces_is_jumped_at():
    yard = Yard(2)
    yard.add("Shelf", ground(-1, 1, 1, 1.2, 1.9)[:, ::-1])
    yard.add("Back", block((-1.4, 1.2, 1.85), (1.4, 1.3, 4.4)))
    yard.add("Awning", ground(-HALF, levels.NEAR, HALF, FAR, 4.4))
    assert access_at(yard.audit(), yard.at(0, 0.9, 1.9))


@pytest.mark.parametrize("seed", range(4))
def test_a_ledge_along_a_wall_is_followed_over_a_pit(seed):
    yard = Yard(seed, Settings(use_jump=False), far=8.0, goal=(0, 7, 0))
    yard.add("Beyond", ground(-HALF, 0, HALF, 6, -3), ground(-HALF, 6, HALF, 8))
    yard.add("Ledge", block((HALF - 0.2, 0, -0.2), (HALF, 6, 0)))
    assert yard.audit().goals[0].route


def test_every_cell_that_a_route_stands_on_is_listed_as_reached(monkeypatch):
    yard = Yard(0, goal=(0, 2, 1.2))
    del yard.parts["End"]
    yard.add("Crates", block((-0.5, 1.5, 0), (0.5, 2.5, 1.2)), block((0.9, -1, 0), (1.6, -0.3, 0.8)))
    audit = Audit(yard.audit_input())
    stood = []
    monkeypatch.setattr(rollout, "step", lambda *arguments: stood.append(step(*arguments)) or stood[-1])
    listed = {cell_of(spot.position) for spot in audit.run().reached}
    assert {cell_of(state.position) for state, _ in stood if state.grounded} <= listed
