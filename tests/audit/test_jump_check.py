"""Whether a jump can be made, and by how much."""

import pytest

from footfall.addon.audit.jump_check import check_jump
from footfall.addon.audit.ledges import ledge_at
from footfall.addon.ballistics import flight_time
from footfall.addon.motion.abilities import ABILITIES
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.teleports import Teleports
from footfall.addon.settings import Settings
from footfall.addon.settings.profiles import PROFILES
from support.abilities import DoubleJump
from support.shapes import block, hill, slab, staircase
from support.walking import on_layers, world_of


def check(gap, rise, *more, depth=20.0, run_up=20.0, settings=None, abilities=ABILITIES, volumes=()):
    parts = block((-5, -run_up, -9), (5, 0, 0)), block((-5, gap, -9), (5, gap + depth, rise)), *more
    sim = Simulation(world_of(*parts), settings or Settings(), volumes, abilities)
    return check_jump(sim, (0, -0.4, 0), (0, gap + min(depth / 2, 2), rise))


@pytest.mark.parametrize("profile", ["unigine", "godot", "unreal", "quake3"])
@pytest.mark.parametrize("rise", [-2.0, 0.0, 0.6])
def test_the_margin_is_how_much_wider_the_gap_could_be(profile, rise):
    settings = PROFILES[profile].settings
    near = check(2.0, rise, settings=settings)
    assert (near.gap, near.rise, near.clears) == (pytest.approx(2, abs=0.003), pytest.approx(rise), True)
    widest = near.gap + near.margin
    assert check(widest - 0.04, rise, settings=settings).clears
    far = check(widest + 0.8, rise, settings=settings)
    assert not far.clears and far.message.endswith(": 0.8 m short")
    assert not check(widest + 0.04, rise, settings=settings).clears


def test_the_message_has_the_gap_the_height_and_the_margin():
    found = check(6.0, 0.5)
    assert found.message == f"Gap 6.00 m, 0.50 m up: clears by {found.margin:.1f} m"
    # The round foot leaves past one lip, and catches the other from up to a radius away and below.
    least, most = (6 * flight_time(6, 9.81, rise) + overhang for rise, overhang in ((0.5, 0), (0.2, 0.6)))
    assert least < found.gap + found.margin < most
    assert max(z for _, _, z in found.path) == pytest.approx(Settings().jump_height, abs=0.15)


def test_height_decides_at_a_wall_and_for_a_landing_that_no_leap_gets_up_to():
    low = check(0.0, 1.5)
    assert low.clears and low.message.startswith("Ledge 1.50 m up: clears by")
    assert check(0.0, 1.5 + low.margin - 0.04).clears
    assert check(0.0, 2.0 + low.margin).verdict == check(3.0, 2.0 + low.margin).verdict == "0.5 m too high"


def test_every_ability_is_used():
    both = (*ABILITIES, DoubleJump())
    assert not check(11.0, 0.0).clears and check(11.0, 0.0, abilities=both).clears
    assert not check(0.0, 3.2).clears and check(0.0, 3.2, abilities=both).clears


def test_a_short_run_up_and_a_low_ceiling_shorten_the_leap():
    slow = Settings(ground_acceleration=4, air_acceleration=0)
    assert check(2.0, 0.0, run_up=1.0, settings=slow).margin < check(2.0, 0.0, settings=slow).margin - 2
    roofed = check(6.0, 0.0, block((-5, -20, 2.2), (5, 20, 3)))
    assert not roofed.clears and roofed.verdict.endswith("short, past the ceiling")


def test_a_wall_in_the_way_is_named():
    found = check(4.0, 0.0, on_layers(1, block((-5, 2, -9), (5, 2.2, 9)), "Screen"))
    assert not found.clears and found.verdict == "blocked by Screen"


def test_lava_that_lies_on_the_floor_is_a_gap():
    def across(width, target=None):
        lava = KillVolumes([on_layers(1, block((-5, 0, -1), (5, width, 0.1)), "Lava")])
        return check_jump(Simulation(world_of(slab()), Settings(), [lava]), (0, -1, 0), (0, target or width + 1, 0))

    near = across(3.0)
    assert near.clears and 3.0 < near.gap < 3.7
    assert across(3.0 + near.margin - 0.15).clears
    assert across(3.0 + near.margin + 1.0).verdict in ("0.9 m short", "1.0 m short", "1.1 m short")
    inside = across(3.0, target=2.0)
    assert (inside.clears, inside.message) == (False, "The target is in the kill volume Lava")


def test_the_run_up_stays_out_of_a_teleport_volume():
    portal = Teleports({on_layers(1, block((-1, -5, 0), (1, -3, 2))): (35, 5, 0)})
    assert check(3.0, 0.0, block((30, 0, -1), (40, 10, 0)), volumes=[portal]).clears


def test_a_fatal_landing_is_not_called_an_obstacle():
    assert check(3.0, -8.0, settings=Settings(max_fall_height=4)).verdict == "within reach, but the fall is fatal"


def test_a_narrow_pillar_is_not_overshot():
    assert check(2.0, -1.0, depth=0.4).clears
    assert check(1.0, -1.0, depth=0.4, run_up=1.0).clears


@pytest.mark.parametrize(
    ("part", "target"), [(slab(), (0, 9, 0)), (staircase(5, 0.2, 0.3), (0, 9, 1)), (hill(45), (0, 5, 3))]
)
def test_unbroken_floor_needs_no_jump(part, target):
    found = check_jump(Simulation(world_of(part), Settings()), (0, 0, 0), target)
    assert (found.gap, found.clears, found.message) == (0, True, "No gap: the floor is unbroken")


def test_a_player_who_cannot_jump_runs_off_the_edge():
    grounded = Settings(use_jump=False)
    assert check(2.0, -2.0, settings=grounded).clears and not check(2.0, 0.0, settings=grounded).clears


def test_pointing_at_a_wall_means_its_top():
    motor = Simulation(world_of(block((-5, 2, 0), (5, 4, 1.5))), Settings()).motor
    assert ledge_at(motor, motor.capsule.ray((0, 0, 0.4), (0, 1, 0), 9)) == pytest.approx((0, 2.15, 1.5))


@pytest.mark.parametrize(
    ("ability", "gain"),
    [({"coyote_time": 0.2}, 0.8), ({"dash_distance": 4}, 3.9), ({"air_jumps": 1}, 7), ({"mantle_height": 1}, 0.5)],
)
def test_each_ability_widens_the_gap_that_is_cleared(ability, gain):
    plain, able = (check(5.0, 0.0, settings=Settings(**each)).margin for each in ({}, ability))
    assert able > plain + gain
    assert check(5.0 + able - 0.05, 0.0, settings=Settings(**ability)).clears
    assert not check(5.0 + able + 0.05, 0.0, settings=Settings(**ability)).clears
