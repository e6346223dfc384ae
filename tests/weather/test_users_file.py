"""The preview is never what gets saved, copied, linked or appended, and no World is lost to it."""

from contextlib import contextmanager

import bpy
import pytest

import footfall
from footfall.addon.blender.level_files import open_level
from footfall.addon.blender.weather import ticking
from footfall.addon.blender.weather.overrides import NOTE
from footfall.addon.blender.weather.rig import our_blocks
from support.engines import FIXTURES
from support.scenes import add_object
from support.weather import build_yard, everything, running, start, vertices

RELEASED = FIXTURES / "weather-on-1.blend"  # Saved by the first release in a wet storm, after a Full Copy.


@pytest.fixture
def yard(scene):
    build_yard(scene).use_wet_surfaces = True
    scene.name, scene.world, scene.footfall.weather.start = "Yard", bpy.data.worlds.new("Mine"), "storm"
    add_object("My Sun", bpy.data.lights.new("My Sun", "SUN"))
    return scene


def save(path, **flags):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), **flags)
    return path


def load(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def autosave(path):
    """Blender calls no handler for an autosave."""
    handlers = list(bpy.app.handlers.save_pre)
    bpy.app.handlers.save_pre.clear()
    try:
        return save(path, copy=True)
    finally:
        bpy.app.handlers.save_pre.extend(handlers)


@contextmanager
def without_the_add_on():
    footfall.unregister()
    try:
        yield
    finally:
        footfall.register()


def assert_is_the_users(scene):
    assert scene.world.name.startswith("Mine")
    assert (scene.background_set, scene.eevee.volumetric_end, scene.render.use_lock_interface) == (None, 100, False)
    assert [each.name for each in scene.objects if each.hide_render or each.name.startswith("Footfall")] == []
    assert {len(slot.material.node_tree.nodes) for each in scene.objects for slot in each.material_slots} == {2}
    assert {key for key in scene.keys() if key.startswith("footfall_")} <= {NOTE}  # noqa: SIM118


def assert_is_raining(scene):
    assert (scene.world.name, scene.objects["My Sun"].hide_render) == ("Footfall Sky", True)
    assert len(bpy.data.materials["Paving"].node_tree.nodes) == 5
    assert len(vertices(scene, "Rain")) > 0


@pytest.mark.parametrize("copy", [False, True], ids=["Save As", "Save Copy"])
def test_a_saved_file_is_the_users_own_and_the_preview_goes_on(yard, tmp_path, copy):
    current = start(yard, "storm", 30)
    bpy.context.view_layer.update()
    before = everything()
    path = save(tmp_path / "a.blend", copy=copy)
    assert running() is current
    assert everything() == before
    assert_is_raining(yard)
    with without_the_add_on():
        scene = load(path)
        assert_is_the_users(scene)
        assert (our_blocks(), scene[NOTE].to_dict()) == ([], {"clock": 30, "cues": "[]"})


def test_a_failed_save_leaves_the_preview_running(yard, tmp_path):
    start(yard, "storm")
    with pytest.raises(RuntimeError):
        save(tmp_path / "missing" / "a.blend")
    assert_is_raining(yard)


@pytest.mark.parametrize("write", [save, autosave])
def test_reopening_resumes_the_weather_and_stop_restores_the_file(yard, tmp_path, write):
    yard.background_set = bpy.data.scenes.new("Backdrop")
    scene = load(save(tmp_path / "plain.blend"))
    before = everything()
    start(scene, "storm", 20).force(scene, "typhoon", 0)
    scene = load(write(tmp_path / "a.blend"))
    assert_is_raining(scene)
    assert (running().game_seconds(scene), running().snapshot(scene).world.state.id) == (20, "typhoon")
    bpy.ops.footfall.weather_stop()
    assert everything() == before


def test_the_command_line_opens_a_level_without_its_weather(yard, tmp_path):
    start(yard, "storm")
    for path in (save(tmp_path / "a.blend"), RELEASED):
        open_level(path)
        assert_is_the_users(bpy.context.scene)
        assert (running(), our_blocks()) == (None, [])


@pytest.mark.parametrize(("write", "link"), [(save, True), (save, False), (autosave, False), (None, False)])
def test_a_scene_arrives_in_another_file_without_its_weather(yard, tmp_path, write, link):
    if write:
        start(yard, "storm")
    path = write(tmp_path / "a.blend") if write else RELEASED
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(path), link=link) as (_, wanted):
        wanted.scenes = ["Yard"]
    assert_is_the_users(bpy.data.scenes["Yard"])
    save(tmp_path / "b.blend")
    assert our_blocks() == []
    load(tmp_path / "b.blend")
    assert running() is None


def test_a_released_scene_that_is_appended_during_a_preview_keeps_its_own_world(yard):
    yard.world.name = "Other"
    start(yard, "storm")
    bpy.ops.wm.append(directory=str(RELEASED / "Scene"), filename="Copy")
    ticking._remove_leftovers()
    assert_is_the_users(bpy.data.scenes["Copy"])
    assert_is_raining(yard)
    bpy.ops.footfall.weather_stop()
    assert (yard.world.name, our_blocks()) == ("Other", [])


def test_a_released_file_resumes_and_stops_cleanly(scene):
    scene = load(RELEASED)
    assert_is_raining(scene)
    assert (scene.footfall.weather.hours, running().snapshot(scene).world.state.id) == (0.5, "storm")
    bpy.ops.footfall.weather_stop()
    assert (bpy.data.scenes.keys(), bpy.data.worlds.keys(), our_blocks()) == (
        ["Copy", "Yard"],
        ["Mine", "Mine.001"],
        [],
    )
    for each in bpy.data.scenes:
        assert_is_the_users(each)


@pytest.mark.parametrize("kind", ["FULL_COPY", "LINK_COPY"])
@pytest.mark.parametrize("ending", ["stop", "delete", "undo"])
def test_a_copied_scene_is_what_it_would_be_without_the_preview(yard, kind, ending):
    start(yard, "storm")
    bpy.ops.ed.undo_push(message="Start")
    bpy.ops.scene.new(type=kind)
    bpy.ops.ed.undo_push(message="Copy")
    if ending == "undo":
        bpy.ops.ed.undo()
        bpy.ops.ed.redo()
        bpy.context.window.scene = bpy.data.scenes["Yard.001"]
    ticking.tick()
    copy = bpy.data.scenes["Yard.001"]
    assert copy.world.name == ("Mine.001" if kind == "FULL_COPY" else "Mine")
    assert not any(each.hide_render for each in copy.objects)
    if ending == "delete":
        bpy.data.scenes.remove(bpy.data.scenes["Yard"])
        ticking.tick()
    else:
        bpy.context.window.scene = bpy.data.scenes["Yard"]
        ticking.tick()
        assert_is_raining(bpy.context.scene)
        bpy.ops.footfall.weather_stop()
    assert our_blocks() == []
    for each in bpy.data.scenes:
        assert_is_the_users(each)


@pytest.mark.parametrize("notice", [ticking.tick, ticking.stop, None], ids=["tick", "stop", "save"])
def test_deleting_the_previews_own_scene_loses_nothing(yard, tmp_path, notice):
    before = everything()
    start(yard, "storm")
    bpy.data.scenes.remove(yard.background_set)
    notice() if notice else save(tmp_path / "a.blend")
    assert everything() == before


@pytest.mark.parametrize(("name", "value"), [("name", "Stormy"), ("use_fake_user", True)])
@pytest.mark.parametrize("stops", [True, False])
def test_a_sky_that_the_user_has_claimed_is_kept(yard, tmp_path, name, value, stops):
    start(yard, "storm")
    setattr(yard.world, name, value)
    claimed = yard.world.name
    if stops:
        bpy.ops.footfall.weather_stop()
    path = save(tmp_path / "a.blend")
    assert stops or (yard.world.is_runtime_data and yard.world.name != claimed)
    with without_the_add_on():
        assert_is_the_users(load(path))
        nodes = bpy.data.worlds[claimed].node_tree.nodes
        assert [bool(each.node_tree) for each in nodes if each.type == "GROUP"] == [True]


def test_choosing_another_world_during_the_preview_loses_neither(yard, tmp_path):
    start(yard, "storm")
    yard.world = bpy.data.worlds.new("Second")
    scene = load(save(tmp_path / "a.blend"))
    bpy.ops.footfall.weather_stop()
    assert (scene.world.name, bpy.data.worlds.keys()) == ("Second", ["Mine", "Second"])


def test_a_bake_outlives_a_save_and_a_preview_in_another_scene(yard, tmp_path):
    yard.frame_end = 2
    bpy.ops.footfall.weather_bake(filepath=str(tmp_path / "baked.blend"))
    load(tmp_path / "baked.blend")
    ticking.start(bpy.data.scenes.new("Other"))
    ticking.stop()
    scene = load(save(tmp_path / "again.blend"))
    assert_is_raining(scene)
    bpy.ops.footfall.weather_stop()
    assert_is_the_users(scene)
    assert our_blocks() == []


def test_rain_that_is_appended_from_a_bake_is_kept(yard, tmp_path):
    yard.frame_end = 2
    bpy.ops.footfall.weather_bake(filepath=str(tmp_path / "baked.blend"))
    bpy.ops.wm.append(directory=str(tmp_path / "baked.blend" / "Object"), filename="Footfall Rain")
    scene = load(save(tmp_path / "a.blend"))
    assert scene.objects["Footfall Rain"].modifiers[0].node_group


@pytest.mark.parametrize("unit", [1.0, 0.01])
def test_the_sky_carries_the_fog_as_mist(scene, unit):
    settings = build_yard(scene, unit=unit)
    start(scene, "fog")
    mist = scene.world.mist_settings
    assert (mist.use_mist, mist.start, mist.depth * unit) == (True, 0, pytest.approx(40))
    settings.fog_distance = 2
    assert mist.depth * unit == pytest.approx(80)
    start(scene, "clear")
    assert not mist.use_mist and mist.depth * unit > 10_000
