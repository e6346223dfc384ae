import bpy
import pytest

from footfall.addon.blender.scene_settings import write_settings
from footfall.addon.gym import plan_gym, tour
from footfall.addon.gym.arcs import ability_arcs
from footfall.addon.motion import play
from footfall.addon.motion.abilities import ABILITIES
from footfall.addon.motion.character import replay
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from support.abilities import DoubleJump, registered
from support.scenes import level

UNREAL = Settings(
    capsule_radius=0.34, capsule_height=1.08, max_step_height=0.45, max_ground_angle=44.765, jump_power=4.2
)
BARE = Settings(capsule_radius=0.5, capsule_height=1, use_auto_stepping=False, use_crouch=False, use_jump=False)


@pytest.mark.parametrize(("settings", "pairs"), [(Settings(), 9), (UNREAL, 9), (BARE, 6)])
def test_of_each_pair_the_first_passes_and_the_second_blocks(settings, pairs):
    assert [station.passable for station in plan_gym(settings).stations] == [True, *[True, False] * pairs]


def test_the_added_gym_is_labelled_coloured_and_as_passable_as_it_says(scene):
    scene.unit_settings.scale_length = 0.01
    write_settings(scene, UNREAL)
    assert bpy.ops.footfall.gym_add() == {"FINISHED"}
    assert scene.objects["Step 0.43 m"].active_material.name == "Footfall Pass"
    assert scene.objects["Step 0.47 m"].active_material.name == "Footfall Fail"
    assert scene.objects["Label Step 0.47 m"].data.body == "Step 0.47 m\nblocks"
    gym, world = plan_gym(UNREAL), level().world
    places = [state.position for state in play(tour(gym, world, UNREAL), world, UNREAL) if state.grounded]
    for station in (each for each in gym.stations if not each.volume):
        in_lane = [(y - station.y, z) for x, y, z in places if abs(x - station.x) < 0.1]
        assert any(y > station.finish and z > station.finish_height - 0.01 for y, z in in_lane) == station.passable


def test_a_registered_ability_gets_stations_at_its_limits():
    with registered(DoubleJump()):
        stations = plan_gym(Settings()).stations
    for title, plain in (("Double up", "Jump up"), ("Double across", "Jump across")):
        own, known = ([each for each in stations if each.name.startswith(name)] for name in (title, plain))
        assert [each.passable for each in own] == [True, False]
        assert float(own[0].name.split()[2]) > float(known[1].name.split()[2]) + 1.5


def size(station):
    return float(station.name.split()[-2])


@pytest.mark.parametrize(
    ("changes", "title", "limit", "slack"),
    [
        ({"air_jumps": 1}, "Air jump up", 3.67 + 0.15, 0.2),
        ({"coyote_time": 0.2}, "Late jump across", 7.34 + 1.2 + 0.3, 0.4),
        ({"mantle_height": 1.5}, "Mantle up", 1.83 + 1.5, 0.06),
        ({"dash_distance": 4}, "Dash across", 7.34 + 4 + 0.3, 0.4),
        ({"max_fall_height": 3}, "Fall", 3, 0),
        ({"water_exit_height": 0.8}, "Bank", 0.8, 0),
        ({}, "Ladder short by", 1.75 / 2, 0.1),
    ],
)
def test_each_ability_has_a_pair_at_its_limit(changes, title, limit, slack):
    within, beyond = (each for each in plan_gym(Settings(**changes)).stations if each.name.startswith(title))
    assert (within.passable, beyond.passable) == (True, False)
    assert (size(within) + size(beyond)) / 2 == pytest.approx(limit, abs=slack + 1e-6)


def test_with_every_ability_the_added_gym_is_as_passable_as_it_says(scene):
    settings = Settings(air_jumps=1, coyote_time=0.15, mantle_height=1, dash_distance=3, max_fall_height=6)
    write_settings(scene, settings)
    bpy.ops.footfall.gym_add()
    gym, read = plan_gym(settings), level()
    ticks = replay(Simulation(read.world, settings, read.volumes), tour(gym, read.world, settings, read.volumes))
    places = [tick.state.position for tick in ticks if tick.state.grounded]
    assert [each.passable for each in gym.stations] == [True, *[True, False] * 14] and not read.warnings
    for station in gym.stations:
        in_lane = [(y - station.y, z) for x, y, z in places if abs(x - station.x) < 0.1]
        passed = any(y > station.finish and z > station.finish_height - 0.01 for y, z in in_lane)
        assert passed == station.passable, station.name


def test_the_spawns_arcs_are_the_highest_and_the_longest_flight():
    assert not ability_arcs(Settings(), tuple(ABILITIES))
    high, long = ability_arcs(Settings(air_jumps=1), tuple(ABILITIES))
    assert max(up for _, up in high) == pytest.approx(3.67, abs=0.05) and long[-1] == pytest.approx((14.6, 0), abs=0.3)
    (dash,) = ability_arcs(Settings(dash_distance=4), tuple(ABILITIES))
    assert dash[-1][0] == pytest.approx(7.34 + 4, abs=0.2)
