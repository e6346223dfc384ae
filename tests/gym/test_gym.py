import bpy
import pytest

from footfall.addon.blender.scene_settings import write_settings
from footfall.addon.gym import plan_gym, tour
from footfall.addon.motion import play
from footfall.addon.settings import Settings
from support.abilities import DoubleJump, registered
from support.scenes import level

UNREAL = Settings(
    capsule_radius=0.34, capsule_height=1.08, max_step_height=0.45, max_ground_angle=44.765, jump_power=4.2
)
BARE = Settings(capsule_radius=0.5, capsule_height=1, use_auto_stepping=False, use_crouch=False, use_jump=False)


@pytest.mark.parametrize(("settings", "pairs"), [(Settings(), 7), (UNREAL, 7), (BARE, 4)])
def test_of_each_pair_the_first_passes_and_the_second_blocks(settings, pairs):
    assert [station.passable for station in plan_gym(settings).stations] == [True, *[True, False] * pairs]


@pytest.mark.parametrize("unit", [1.0, 0.01])
def test_the_added_gym_is_labelled_coloured_and_as_passable_as_it_says(scene, unit):
    scene.unit_settings.scale_length = unit
    write_settings(scene, UNREAL)
    assert bpy.ops.footfall.gym_add() == {"FINISHED"}
    assert scene.objects["Step 0.43 m"].active_material.name == "Footfall Pass"
    assert scene.objects["Step 0.47 m"].active_material.name == "Footfall Fail"
    assert scene.objects["Label Step 0.47 m"].data.body == "Step 0.47 m\nblocks"
    gym, world = plan_gym(UNREAL), level().world
    places = [state.position for state in play(tour(gym, world, UNREAL), world, UNREAL) if state.grounded]
    for station in gym.stations:
        in_lane = [(y - station.y, z) for x, y, z in places if abs(x - station.x) < 0.1]
        assert any(y > station.finish and z > station.finish_height - 0.01 for y, z in in_lane) == station.passable


def test_a_registered_ability_gets_stations_at_its_limits():
    with registered(DoubleJump()):
        stations = plan_gym(Settings()).stations
    for title, plain in (("Double up", "Jump up"), ("Double across", "Jump across")):
        own, known = ([each for each in stations if each.name.startswith(name)] for name in (title, plain))
        assert [each.passable for each in own] == [True, False]
        assert float(own[0].name.split()[2]) > float(known[1].name.split()[2]) + 1.5
