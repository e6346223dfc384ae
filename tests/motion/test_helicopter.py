"""The helicopter: its curves against their closed forms, collision, landing, and getting in and out."""

import random
from math import dist, exp, hypot, log, radians, tan

import numpy as np
import pytest

from footfall.addon.cameras.chase import Chase
from footfall.addon.motion import Command, Player, RouteStep
from footfall.addon.motion.modes.landing import site_below
from footfall.addon.motion.motor.hull import Hull
from footfall.addon.settings import Settings
from support.shapes import block, fence, hill, quad, slab
from support.walking import world_of

RATES = [30, 60, 144]
STEERING, CLIMBING = -60 * log(0.9), -60 * log(0.995)


def pilot(*parts, at=(0, 0, 30), **settings):
    return Player(world_of(*(parts or [slab()])), Settings(**settings), at)


def fly(player, seconds, right=0.0, forward=0.0, lift=0.0, **more):
    step = RouteStep(1, Command(move=(right, forward), rise=lift, **{"mode": "helicopter", **more}))
    return [player.tick(step) for _ in range(round(seconds * player.settings.player_fps))]


@pytest.mark.parametrize("rate", RATES)
def test_speeds_and_the_turn_ease_by_a_tenth_in_each_sixtieth_of_a_second(rate):
    straight, turning = fly(pilot(player_fps=rate), 2, -1, 0.5), fly(pilot(player_fps=rate), 2, turn=0.5)
    for count, (state, turned) in enumerate(zip(straight, turning, strict=True), 1):
        time = count / rate
        share = 1 - 0.9 ** (60 * time)
        integral = time - share / STEERING
        assert (state.craft.sideways, state.craft.forward, turned.craft.turn) == pytest.approx(
            (-share, share / 2, share / 2)
        )
        assert state.position == pytest.approx((-8 * integral, 10 * integral, 30))
        assert turned.craft.heading == pytest.approx(360 - 30 * integral)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("forward", [0, 1, -1])
def test_the_climb_eases_toward_half_the_lift_times_one_plus_the_forward_speed(rate, forward):
    states = fly(pilot(player_fps=rate), 10, forward=forward, lift=1)
    for count, state in enumerate(states, 1):
        slow, fast = exp(-CLIMBING * count / rate), exp(-STEERING * count / rate)
        lag = CLIMBING / (STEERING - CLIMBING) * (slow - fast)
        assert state.craft.climb == pytest.approx(0.5 * (1 + forward) * (1 - slow) - 0.5 * forward * lag, abs=1e-9)
    ahead = climb = height = 0.0
    for _ in range(600):  # The rule as it is written, frame by frame.
        ahead = 0.9 * ahead + 0.1 * forward
        climb = 0.995 * climb + 0.005 * 0.5 * (1 + ahead)
        height += climb * 6 / 60
    assert states[-1].position[2] - 30 == pytest.approx(height, abs=0.08)


@pytest.mark.parametrize("rate", RATES)
def test_the_body_swings_into_acceleration_and_settles(rate):
    player = pilot(player_fps=rate)
    pitches = [state.craft.pitch[0] for state in fly(player, 4, forward=1)]
    assert -25 <= min(pitches) < -20 and max(pitches) > 1
    assert max(map(abs, pitches[round(2.8 * rate) :])) < 0.5
    assert max(state.craft.pitch[0] for state in fly(player, 3)) > 20
    banking = fly(player, 4, forward=1, turn=1)
    assert banking[-1].craft.roll[0] == pytest.approx(25, abs=0.5)
    assert max(hypot(state.craft.pitch[0], state.craft.roll[0]) for state in banking) <= 25 + 1e-9


@pytest.mark.parametrize("rate", [15, 60])
@pytest.mark.parametrize("speed", [20, 200])
@pytest.mark.parametrize("heading", [0, 33, 90, 135])
def test_at_full_speed_it_never_leaves_a_box_of_thin_walls(rate, speed, heading):
    walls = fence((-40, -40), (40, -40), (40, 40), (-40, 40), (-40, -40), height=20)
    speeds = {f"helicopter_{name}_speed": speed for name in ("forward", "side", "climb")}
    player, rng = pilot(slab(), slab(20), walls, at=(0, 0, 9), player_fps=rate, **speeds), random.Random(heading)
    states = fly(player, 4, forward=1, heading=heading)
    assert states[-1].craft.against == "Rotor against Part 2"
    for _ in range(8):
        states += fly(
            player, 1, rng.choice((-1, 1)), rng.choice((-1, 1, 1)), rng.choice((-1, 1)), turn=rng.uniform(-1, 1)
        )
    places = np.array([state.position for state in states])
    assert 36.49 < np.abs(places[:, :2]).max() < 36.5
    assert places[:, 2].min() > 0 and places[:, 2].max() < 20 - 0.74 * 3.5


def test_the_rotor_disc_catches_a_thin_pole_and_clears_a_fence_that_stops_the_body():
    pole = pilot(slab(), block((2.99, 20, 0), (3.01, 20.02, 40)))
    assert any(state.craft.against.startswith("Rotor") for state in fly(pole, 3, forward=1))
    fenced = pilot(slab(), fence((-50, 20), (50, 20), height=1), at=(0, 0, 0))
    fly(fenced, 0.3, lift=1)
    last = fly(fenced, 2, forward=1)[-1]
    assert (last.craft.against, last.position[1]) == ("Body against Part 1", pytest.approx(20 - 0.45 * 3.5, abs=0.01))


def test_it_lands_on_touching_the_ground_stays_there_and_lifts_off_again():
    player = pilot(at=(0, 0, 3))
    landed = next(state for state in fly(player, 4, 0.2, 0.2, -1) if state.craft.landed)
    assert (landed.craft.forward, landed.craft.sideways, landed.craft.climb) == (0, 0, 0)
    resting = fly(player, 3, 1, 1, turn=1, wind=(30, 0))[-1]
    assert resting.position == pytest.approx((*landed.position[:2], 0), abs=0.002)
    assert hypot(resting.craft.pitch[0], resting.craft.roll[0]) < 0.1
    last = fly(player, 2, lift=1)[-1]
    assert not last.craft.landed and last.position[2] > 1


def test_it_settles_under_gravity_and_a_hill_lands_it_only_when_it_is_not_lifting():
    assert fly(pilot(at=(0, 0, 1)), 0.25)[-1].position[2] == pytest.approx(1 - 9.81 / 32)
    for lift, lands in ((0, True), (0.1, False)):
        states = fly(pilot(hill(20, start=10, run=200), at=(0, 0, 3)), 3, forward=1, lift=lift)
        assert states[-1].craft.landed == lands


def test_wind_pushes_it():
    assert fly(pilot(), 10, wind=(20, -8))[-1].velocity == pytest.approx((5, -2, 0), abs=0.001)


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ([slab()], ""),
        ([hill(9, start=-20)], ""),
        ([hill(14, start=-20)], "Too steep to land: 14°, limit 10°"),
        ([slab(), block((-1.7, -1.7, 0), (1.7, 1.7, 9))], ""),
        ([slab(), block((-1, -1, 0), (1, 1, 9))], "Too narrow to land: Part 1"),
        ([slab(), block((3, -1, 0), (4, 1, 9))], "No room for the rotor: Part 1"),
        ([slab(), block((0.5, 0.2, 0), (0.8, 0.4, 0.6))], "Too uneven to land: Part 1"),
        ([quad((9, 9, 0), (10, 9, 0), (10, 10, 0), (9, 10, 0))], "No ground below"),
    ],
)
def test_the_site_below_is_judged(parts, fault):
    player = pilot(*parts)
    assert site_below(player.controller, Hull(player.controller.world, player.settings), (0, 0, 30)).fault == fault


def test_the_player_steps_out_beside_it_and_gets_back_into_the_same_one():
    player = pilot(at=(0, 0, 0))
    parked = fly(player, 0.5, heading=90)[-1].position
    out = fly(player, 0.5, mode="walk")[-1]
    assert out.grounded and out.craft is None and 1.8 < dist(out.position, parked) < 2
    back = fly(player, 0.1)[-1]
    assert (back.position, back.craft.heading) == (pytest.approx(parked), 90)
    fly(player, 4, forward=1, mode="walk")
    assert fly(player, 0.1)[-1].position[1] > 9


def test_called_for_indoors_it_waits_on_the_roof_and_by_a_wall_it_stands_clear():
    hut = pilot(slab(), block((-2, -2, -1), (2, 2, 3))[:, ::-1], at=(0, 0, 0))
    assert fly(hut, 0.5)[-1].position == pytest.approx((0, 0, 3), abs=0.003)
    x, y, z = fly(pilot(slab(), fence((-50, 1), (50, 1)), at=(0, 0, 0)), 0.5)[-1].position
    assert -6 < y < -2.5 and abs(x) < 6 and z < 0.01


@pytest.mark.parametrize("rate", RATES)
def test_the_chase_camera_trails_by_speed_times_lag_and_keeps_out_of_walls(rate):
    player = pilot(slab(), fence((-9, -5), (9, -5), height=60), player_fps=rate)
    (first,) = fly(player, 1 / rate)
    chase = Chase(first.position, first.craft.heading)
    assert chase.viewpoint(player.controller).position[1] == pytest.approx(-4.71, abs=0.01)
    for state in fly(player, 5, forward=1):
        chase.follow(state.position, state.craft.heading, player.settings)
    (_, y, z), heading, _ = chase.viewpoint(player.controller)
    rise = z - 30 - 0.68 * 3.5
    assert state.position[1] - y == pytest.approx(20 * 0.25 + rise / tan(radians(16)))
    assert heading == 0


@pytest.mark.parametrize("heading", [0, 20, 45])
@pytest.mark.parametrize(("half_width", "offset"), [(0.4, 1.2), (0.4, 1.8), (0.1, 0.5)])
def test_on_a_narrow_roof_the_player_steps_out_onto_the_roof(half_width, offset, heading):
    player = pilot(slab(), block((-half_width, -9, 0), (half_width, 9, 10)), at=(offset, 0, 11))
    fly(player, 0.1, lift=1, heading=heading)
    assert fly(player, 3, lift=-1)[-1].craft.landed
    out = fly(player, 1, mode="walk")[-1]
    assert out.grounded and out.position[2] == pytest.approx(10, abs=0.003)


@pytest.mark.parametrize(("lift", "height"), [(0, 0), (1, 3)])
def test_getting_out_without_having_flown_leads_back_indoors(lift, height):
    player = pilot(slab(), block((-20, -20, 2), (20, 20, 3)), at=(0, 0, 0))
    assert fly(player, 0.2, lift=lift)[-1].position[2] > 2.9
    fly(player, 2, lift=-1)
    assert fly(player, 0.5, mode="walk")[-1].position[2] == pytest.approx(height, abs=0.003)


def test_over_a_void_it_sinks_no_farther_than_a_player_falls_and_climbs_back():
    player = pilot(block((20, 20, -1), (30, 30, 0)), at=(0, 0, 0))
    assert fly(player, 12, lift=-1)[-1].position[2] == pytest.approx(-11)
    assert fly(player, 1, lift=1)[-1].position[2] > -10.7


def test_a_long_drop_reads_nothing_far_below_where_it_stops(monkeypatch):
    world, lows = world_of(slab(), block((-9, -9, 19), (9, 9, 20))), []
    find = world.bodies_in
    monkeypatch.setattr(world, "bodies_in", lambda low, high: lows.append(low[2]) or find(low, high))
    room, bump = Hull(world, Settings()).room((0, 0, 30), -30)
    assert room == pytest.approx(10, abs=0.002) and bump.touch.body.label == "Part 1" and min(lows) > 15
