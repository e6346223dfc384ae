"""Each ability, at its limits."""

import numpy as np
import pytest

from footfall.addon.motion.events import Jumped
from support.missions import Hall, across, cliff, go, loft, wait

JUMP = 36 / (2 * 9.81)


def jumps(ticks):
    return sum(bool(tick.find(Jumped)) for tick in ticks)


@pytest.mark.parametrize("count", [0, 1, 2])
def test_air_jumps_add_their_height_and_come_back_on_landing(count):
    presses = [wait(37, jump=True), *[wait(24, jump=True)] * 3, wait(120)]
    ticks, feet = Hall().play(*presses, *presses, air_jumps=count, air_jump_power=4)
    assert feet[:, 2].max() == pytest.approx(JUMP + count * 16 / (2 * 9.81), abs=0.02)
    assert jumps(ticks) == 2 * (1 + count + (count == 0))


@pytest.mark.parametrize(("late", "counts"), [(0, True), (8, True), (9, False)])
def test_coyote_time_lasts_as_long_as_it_says(late, counts):
    left = next(index for index, tick in enumerate(cliff(5).play(go(120))[0][5:]) if not tick.state.grounded)
    assert jumps(cliff(5).play(go(left + 1 + late), go(9, jump=True), coyote_time=0.15)[0]) == counts


def test_coyote_time_gives_no_second_jump():
    assert jumps(Hall().play(*[wait(2, jump=True)] * 20, coyote_time=1)[0]) == 1


@pytest.mark.parametrize(("early", "counts"), [(1, True), (6, True), (7, False)])
def test_a_buffered_jump_happens_on_landing(early, counts):
    flight = sum(not tick.state.grounded for tick in Hall().play(wait(99, jump=True))[0]) + 1
    ticks, _ = Hall().play(wait(flight - early, jump=True), wait(30, jump=True), jump_buffer_time=0.1)
    assert jumps(ticks) == 1 + counts


@pytest.mark.parametrize("turn", [0, 37])
@pytest.mark.parametrize(("beyond", "gets_up"), [(-0.02, True), (0.02, False)])
def test_a_mantle_reaches_its_height_above_the_jump(turn, beyond, gets_up):
    _, feet = loft(turn, JUMP + 1.2 + beyond).play(go(140), go(90, jump=True), mantle_height=1.2)
    assert (feet[-1, 1] > 7) == gets_up
    assert np.linalg.norm(np.diff(feet, axis=0), axis=1).max() < 0.13


@pytest.mark.parametrize(("room", "gets_up"), [(1.1, True), (0.9, False)])
def test_a_mantle_needs_room_to_crouch(room, gets_up):
    hall = loft(0, 2.5).solid("Roof", across((7, 12), (2.5 + room, 12)))
    assert (hall.play(go(140), go(90, jump=True), mantle_height=1.2)[1][-1, 1] > 7) == gets_up


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_dash_covers_its_distance_at_any_tick_rate(rate):
    _, feet = Hall().play(wait(rate, dash=True), dash_distance=5, player_fps=rate)
    assert feet[-1, 1] == pytest.approx(5)


def test_a_dash_is_level_and_once_for_each_time_in_the_air():
    steps = wait(10, jump=True), wait(14, dash=True), wait(40, dash=True), wait(20, dash=True)
    _, feet = Hall().play(*steps, dash_distance=3, dash_cooldown=0)
    assert np.ptp(feet[15:27, 2]) == 0 and feet[68, 1] == pytest.approx(3) and feet[-1, 1] == pytest.approx(6)


@pytest.mark.parametrize(("pause", "metres"), [(70, 3), (73, 6)])
def test_a_dash_waits_for_its_cooldown(pause, metres):
    assert Hall().play(wait(pause, dash=True), wait(20, dash=True), dash_distance=3)[1][-1, 1] == pytest.approx(metres)


@pytest.mark.parametrize(("limit", "jump", "dies"), [(4.5, False, True), (5.05, False, False), (6.5, True, True)])
def test_a_fall_is_measured_from_its_highest_point(limit, jump, dies):
    ticks, _ = cliff(5).play(go(55), go(130, jump=jump), max_fall_height=limit)
    assert [tick.respawn.cause for tick in ticks if tick.respawn] == ["landing"] * dies


def test_a_spawn_in_mid_air_is_no_fatal_fall():
    ticks, feet = Hall(((-2, -9), (12, -9))).play(wait(120), max_fall_height=2)
    assert not any(tick.respawn for tick in ticks) and feet[-1, 2] < -8.9
