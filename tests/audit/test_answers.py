"""What is made of a report for the designer: captions, dimensions, the timetable and sight."""

import re
from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np
import pytest

from footfall.addon.audit.captions import captions, whereabouts
from footfall.addon.audit.colouring import by_seconds
from footfall.addon.audit.evidence import evidence_of, floor_points
from footfall.addon.audit.input import Spawn
from footfall.addon.audit.report import Spots
from footfall.addon.audit.route_lines import route_lines
from footfall.addon.audit.run import Audit
from footfall.addon.audit.slices import finish
from footfall.addon.audit.timetable import seconds_text, timetable
from footfall.addon.audit.visibility import HIDDEN, OUT_OF_RANGE, SEEN, by_sight, points_of_box, sight_distances
from footfall.addon.cli.audit_text import summary
from footfall.addon.collision import Body, Mesh, World
from support import audit_levels as levels
from support.house import HOLE, SPAWN, house_input
from support.shapes import block


@pytest.fixture(scope="module")
def report():
    return Audit(house_input(steps=8)).run()


def of_kind(report, kind):
    return next(each for each in report.findings if each.kind == kind)


def spots_along_x(xs, access=0, seconds=None):
    count = len(xs)
    positions = np.column_stack([xs, np.zeros((count, 2))])
    return Spots(positions, np.zeros((count, 2)), np.full(count, access), np.full(count, np.nan), seconds)


def test_rows_of_a_one_mesh_level_differ_and_do_not_repeat_its_name(report):
    rows = captions(report.findings)
    assert len(set(rows)) == len(rows) and not any("House" in row for row in rows)
    assert {"Fall out", "Vault: not reached", "Stairs 0.36 m"} <= set(rows)
    fall = of_kind(report, "fall")
    assert captions([fall, replace(fall, object="Pier")])[1] == "Fall out, Pier"
    assert [whereabouts(each, (1, 1, 0)) for each in ((1, 13, 0), (-2, -2, 3), (1, 1, -4))] == [
        "12 m N",
        "4 m SW ↑",
        "spawn ↓",
    ]


@pytest.mark.parametrize(
    ("plan", "kind"),
    [(levels.step, "step_too_high"), (levels.doorway, "gap_too_narrow"), (levels.lintel, "ceiling_too_low"),
     (levels.slope, "slope_too_steep")],
)  # fmt: skip
@pytest.mark.parametrize("seed", [1, 2])
def test_a_near_miss_has_a_dimension_with_its_figure_and_limit(plan, kind, seed):
    yard = levels.planted(plan, seed)
    finding = of_kind(yard.audit(), kind)
    dimension, body, points = evidence_of(finding, yard.audit_input().simulation())
    assert body.label == finding.object and dist(points[0], finding.position) < 2.2
    assert dimension.label in finding.message and dimension.limit_label in finding.message
    if kind != "slope_too_steep":
        assert dist(dimension.start, dimension.end) == pytest.approx(yard.measured, abs=0.01)


def test_stairs_are_measured_at_their_first_riser_and_a_fall_blames_its_rim(report):
    sim = house_input(steps=8).simulation()
    dimension = evidence_of(of_kind(report, "stairs_blocked"), sim).dimension
    assert (*dimension.start[1:], *dimension.end[1:], dimension.limit[2]) == pytest.approx(
        (3, 0, 3, 0.36, 0.3), abs=0.01
    )
    fall = of_kind(report, "fall")
    rim = np.array(floor_points(fall, sim, evidence_of(fall, sim).body))
    assert np.abs(rim - HOLE).max(axis=1) == pytest.approx(0.7, abs=0.3) and not rim[:, 2].round(3).any()


def test_the_timetable_sets_each_spawn_against_each_goal(report):
    time = report.times[0]
    times = [
        time._replace(spawn=spawn, goal=goal, seconds=seconds, metres=3 * seconds)
        for spawn, goal, seconds in (("Red", "Chest", 9), ("Blue", "Chest", 2), ("Red", "Bell", 4))
    ]
    goals = [each._replace(route=None if each.goal.name == "Vault" else time.route) for each in report.goals]
    report = replace(report, spawns=[Spawn("Red", SPAWN), Spawn("Blue", SPAWN)], times=times, goals=goals)
    bell, chest, vault = timetable(report)
    assert (bell.spread, chest.spread, chest.quickest.spawn, vault.blank) == (None, 7, "Blue", "not reached")
    assert summary("House", report, None).splitlines()[-3:] == [
        "  Time to      from Red      from Blue   spread",
        "  Bell      4.0 s, 12 m              -",
        "  Chest     9.0 s, 27 m   2.0 s, 6.0 m    7.0 s",
    ]
    assert [seconds_text(each) for each in (59.9, 59.97, 125)] == ["59.9 s", "1:00", "2:05"]


def test_a_route_is_dashed_across_a_teleport():
    before, after, *dashes = route_lines([(0, 0, 0), (0.5, 0, 0), (1, 0, 0), (1, 12, 0), (1, 12.5, 0)])
    assert (len(before), len(after), len(dashes)) == (3, 2, 20)
    assert sum(dist(*each) for each in dashes) == pytest.approx(6, abs=0.2)
    assert route_lines([]) == []


def test_seconds_come_in_round_bands_and_an_unknown_one_is_left_bare():
    colouring = by_seconds(spots_along_x([0, 1, 2], seconds=np.array([0, 31, np.nan])))
    assert [name for name, _ in colouring.keys] == ["0", "5", "10", "15", "20", "25", "30"]
    assert colouring.values.tolist() == [0, 6.2, -1]
    assert (by_seconds(spots_along_x([0])).values < 0).all()


def test_a_wall_casts_the_shadow_that_geometry_says_and_the_weather_shortens_sight():
    """From an eye at 1.6 m, a point 4.6 m up is hidden by a 2.6 m wall 10 m before it, to 5 m behind that."""
    world = World([Body("Wall", Mesh.of_triangles(block((9.9, -5, 0), (10, 5, 2.6))))])
    xs, eyes = np.arange(10.25, 40, 0.5), np.array([1.6, 0.6, 1.6, 1.6])

    def looked_from(access):
        return finish(sight_distances(world, spots_along_x(xs, access), eyes, [(0, 0, 4.6)], lambda body: False))

    assert (np.isinf(looked_from(0)) == (xs < 15)).all() and (np.isinf(looked_from(1)) == (xs < 20)).all()
    expected = np.select([xs < 15, np.hypot(xs, 3) > 30], [HIDDEN, OUT_OF_RANGE], SEEN)
    assert (by_sight(looked_from(0), "Flag", 30).values == expected).all()


def test_an_object_does_not_hide_itself_and_its_top_shows_over_a_wall():
    parts = {"Tower": block((-1, -1, 0), (1, 1, 6)), "Wall": block((4, -5, 0), (5, 5, 4))}
    world = World([Body(name, Mesh.of_triangles(each)) for name, each in parts.items()])
    points, spots = points_of_box(np.array([0, 0, 3]), np.diag([1, 1, 3])), spots_along_x([3, 6, 30])
    distances = finish(sight_distances(world, spots, np.array([1.6]), points, lambda body: body.name == "Tower"))
    assert np.isfinite(distances).tolist() == [True, False, True]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fence", [0, 0.6])
def test_a_falls_row_and_its_message_give_one_span(seed, fence):
    yard = levels.Yard(seed)
    levels.floor_around(yard, -1.2, 0.3, 1.2, 2.5)
    if fence:  # Only a gap beside it is walked off.
        corners = (0.2, 0.3), (1.2, 0.3), (1.2, 2.5), (-1.2, 2.5), (-1.2, 0.3)
        yard.add("Fence", *(levels.sheet(*side, high=fence) for side in pairwise(corners)))
    fall = of_kind(Audit(yard.audit_input()).run(), "fall")
    spans = [re.findall(r"(\d+) m\b", text) for text in (captions([fall])[0], fall.message)]
    assert spans == [[] if fence else ["3"]] * 2
