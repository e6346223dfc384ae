"""The preview's geometry, its values in the scene, and that it leaves the file as it was."""

import json

import addon_utils
import bpy
import numpy as np
import pytest

import footfall
from footfall.addon.blender.weather import forecast, preview, ticking
from footfall.addon.blender.weather.shelter import Shelter
from support.scenes import add_box, add_object, level
from support.weather import ROOF, build_yard, everything, material, running, start, vertices


def under_the_roof(points, margin=0.0):
    (x0, y0, z0), (x1, y1, _) = ROOF
    x, y, z = points.T
    return (x > x0 + margin) & (x < x1 - margin) & (y > y0 + margin) & (y < y1 - margin) & (z < z0)


@pytest.fixture
def furnished(scene):
    """A yard with a world, a sun and a background scene of the user's own."""
    own = build_yard(scene)
    scene.world, scene.background_set = bpy.data.worlds.new("Mine"), bpy.data.scenes.new("Backdrop")
    add_object("My Sun", bpy.data.lights.new("My Sun", "SUN"))
    own.use_wet_surfaces, own.start = True, "storm"
    return scene


@pytest.mark.parametrize(("unit", "tower"), [(1.0, 0), (0.01, 0), (1.0, 3000)], ids=["metres", "centimetres", "vast"])
def test_nothing_falls_under_a_roof(scene, unit, tower):
    build_yard(scene, unit=unit)
    if tower:
        add_box("Tower", (tower, tower, 0), (tower + 1, tower + 1, 9))
    for state, roles in (("storm", ("Rain", "Splashes")), ("typhoon", ("Rain", "Debris")), ("fog", ("Ash",))):
        for seconds in (0.3, 1.7, 5000):
            start(scene, state, seconds)
            for role in roles:
                points = vertices(scene, role) * unit
                assert len(points) > 200, (state, role)
                assert not under_the_roof(points, margin=0.06 if tower else 0).any(), (state, role)
    start(scene, "storm")
    bpy.data.objects["Roof"].visible_shadow = False
    bpy.ops.footfall.weather_refresh()
    assert under_the_roof(vertices(scene, "Rain") * unit).sum() > 200


def test_instanced_roofs_shelter_and_invisible_ones_do_not(scene):
    build_yard(scene)
    roof, kit = bpy.data.objects["Roof"], bpy.data.collections.new("Kit")
    scene.collection.objects.unlink(roof)
    kit.objects.link(roof)
    placed = add_object("Placed")
    placed.instance_type, placed.instance_collection = "COLLECTION", kit
    start(scene, "storm")
    assert not under_the_roof(vertices(scene, "Rain")).any()
    placed.hide_render = True
    bpy.ops.footfall.weather_refresh()
    assert under_the_roof(vertices(scene, "Rain")).any()


def test_streaks_slant_with_the_wind_and_a_layer_can_be_switched_off(scene):
    own = build_yard(scene)
    start(scene, "cyclone")
    quads = vertices(scene, "Rain").reshape(-1, 4, 3)
    extent = np.ptp(quads, axis=1)
    assert np.median(extent[:, 0] / extent[:, 2]) == pytest.approx(33 / 13, rel=0.1)
    own.use_rain = False
    assert len(vertices(scene, "Rain")) == 0


def test_the_front_crosses_from_the_west(scene):
    build_yard(scene)
    current = start(scene, "clear", 0)
    current.force(scene, "storm", 10)
    places = []
    for seconds in (2, 5, 8):
        current.seek(scene, seconds)
        places.append(vertices(scene, "Curtain")[:, 0].mean())
    assert places[0] < -20 < places[1] < 20 < places[2]
    current.seek(scene, 11)
    assert len(vertices(scene, "Curtain")) == 0


def test_stopping_leaves_the_file_as_it_was_even_after_two_starts(furnished):
    before = everything()
    bpy.ops.footfall.weather_start()
    once = everything()
    assert (furnished.world.name, bpy.data.objects["My Sun"].hide_render) == ("Footfall Sky", True)
    bpy.ops.footfall.weather_start()
    assert everything() == once != before
    bpy.ops.footfall.weather_stop()
    assert everything() == before
    assert not bpy.app.timers.is_registered(ticking.tick)
    assert ticking._on_edit not in bpy.app.handlers.depsgraph_update_post


def test_stopping_after_reopening_leaves_the_file_as_it_was(furnished, tmp_path):
    def reopen():
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
        return bpy.context.scene

    scene = reopen()
    before = everything()
    start(scene, "storm", 30)
    rain = vertices(scene, "Rain")
    scene = reopen()
    assert scene.footfall.weather.hours == pytest.approx(30 / 3600)
    assert vertices(scene, "Rain") == pytest.approx(rain)
    bpy.ops.footfall.weather_stop()
    assert everything() == before


def test_undo_and_redo_cross_a_start_and_a_stop(furnished):
    before = everything()
    bpy.ops.ed.undo_push(message="Before")
    for operator in (bpy.ops.footfall.weather_start, bpy.ops.footfall.weather_stop):
        operator()
        bpy.ops.ed.undo_push(message="Weather")
    bpy.ops.ed.undo()
    assert len(vertices(bpy.context.scene, "Rain")) > 0
    assert preview.preview_of(bpy.context.scene)
    bpy.ops.ed.undo()
    assert (everything(), running()) == (before, None)
    bpy.ops.ed.redo()
    bpy.ops.footfall.weather_stop()
    assert everything() == before


def test_starting_in_edit_mode_or_in_an_empty_scene_works(scene):
    start(scene, "storm")
    assert len(vertices(scene, "Rain")) == 4000 * 4
    ticking.stop()
    build_yard(scene).use_wet_surfaces = True
    bpy.context.view_layer.objects.active = bpy.data.objects["Roof"]
    bpy.ops.object.mode_set(mode="EDIT")
    start(scene, "storm")
    assert not under_the_roof(vertices(scene, "Rain")).any()
    ticking.stop()
    assert bpy.context.mode == "EDIT_MESH"


def test_a_failed_start_and_disabling_the_add_on_leave_nothing(furnished, monkeypatch):
    before = everything()
    with monkeypatch.context() as patch:
        patch.setattr(Shelter, "update", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            ticking.start(furnished)
    assert everything() == before
    ticking.start(furnished)
    footfall.unregister()
    footfall.register()
    assert everything() == before


def test_a_damaged_preview_mends_and_the_users_edits_are_kept(furnished):
    current = start(furnished, "storm", 30)
    copy = bpy.data.materials["Paving"].copy()
    furnished.eevee.volumetric_end = 77
    bpy.data.objects.remove(furnished.background_set["Rain"])
    furnished.footfall.weather.playing = False
    ticking.tick()
    ticking.tick()
    assert running() not in (None, current)
    assert len(vertices(furnished, "Rain")) > 0
    ticking.stop()
    assert (len(copy.node_tree.nodes), furnished.eevee.volumetric_end) == (2, 77)


def test_clearing_the_background_or_deleting_the_scene_stops_the_preview(furnished):
    before = everything()
    ticking.start(furnished)
    furnished.background_set = None
    ticking.tick()
    assert everything() == before
    bpy.data.scenes.remove(furnished.background_set)
    ticking.start(furnished)
    bpy.ops.scene.delete()
    ticking.tick()
    assert (bpy.data.scenes.keys(), running()) == (["Scene"], None)


def test_a_wet_material_follows_the_users_new_shader(furnished):
    ticking.start(furnished)
    tree = bpy.data.materials["Paving"].node_tree
    glow = tree.nodes.new("ShaderNodeEmission")
    tree.links.new(glow.outputs[0], tree.nodes["Material Output"].inputs[0])
    bpy.context.view_layer.update()
    assert tree.get_output_node("CYCLES").inputs[0].links[0].from_node.inputs[0].links[0].from_node == glow


def test_the_users_world_and_lights_can_be_kept(furnished):
    ticking.start(furnished)
    furnished.footfall.weather.keep_world = True
    assert (furnished.world.name, bpy.data.objects["My Sun"].hide_render) == ("Mine", False)
    assert furnished.background_set["Sun"].data.energy == 0


def test_exports_hold_the_users_materials_and_none_of_the_preview(furnished, tmp_path):
    for addon in ("io_scene_gltf2", "io_scene_fbx"):
        addon_utils.enable(addon, default_set=True)
    bpy.data.objects["Roof"].data.materials.append(material("Tiles", colour=(0.8, 0.1, 0.2, 1)))

    def exported():
        bpy.ops.export_scene.gltf(
            filepath=str(tmp_path / "a.gltf"), export_format="GLTF_SEPARATE", export_lights=True, export_extras=True
        )
        bpy.ops.export_scene.fbx(filepath=str(tmp_path / "a.fbx"))
        from io_scene_fbx import parse_fbx

        def plain(element):
            values = [each for each in element.props if not isinstance(each, int)]  # Integers are ids.
            return element.id, repr(values), [plain(each) for each in element.elems]

        objects = next(each for each in parse_fbx.parse(str(tmp_path / "a.fbx"))[0].elems if each.id == b"Objects")
        gltf = json.loads((tmp_path / "a.gltf").read_text())
        return (
            gltf,
            [each.props[1] for each in objects.elems],
            [plain(each) for each in objects.elems if each.id == b"Material"],
        )

    before = exported()
    start(furnished, "storm", 200)
    assert exported() == before
    assert furnished.footfall.weather.hours == pytest.approx(200 / 3600)
    assert len(vertices(furnished, "Rain")) > 0


def test_the_preview_never_collides(furnished):
    before = level().triangle_count
    start(furnished, "typhoon")
    assert level().triangle_count == before


def test_a_driver_reads_a_bridge_across_stop_and_start(scene):
    build_yard(scene)
    current, flag = start(scene, "windy"), add_object("Flag")
    driver = flag.driver_add("rotation_euler", 1).driver
    driver.type = "AVERAGE"
    target = driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "SCENE", scene, '["footfall_vegetation_strength"]'

    def lean():
        bpy.context.view_layer.update()
        return flag.rotation_euler.y

    assert lean() == pytest.approx(8 / 20)
    current.force(scene, "typhoon", 0)
    current.seek(scene, 64.5)
    assert lean() == 1
    assert (scene["footfall_film_rain"], scene["footfall_wash_active"]) == (1, 1)
    assert scene["footfall_wash_count"] == 63
    ticking.stop()
    assert lean() < 0.2
    assert "footfall_film_rain" not in scene
    start(scene, "windy")
    assert lean() == pytest.approx(8 / 20)


def test_the_wind_blows_a_rigid_body_downwind(scene):
    own = build_yard(scene)
    own.clock, own.wind_force, scene.use_gravity = "TIMELINE", 20, False
    crate = bpy.context.view_layer.objects.active = add_box("Crate")
    bpy.ops.rigidbody.object_add()
    start(scene, "clear", 0)
    for frame in range(1, 12):
        scene.frame_set(frame)
    x, y, _ = crate.matrix_world.translation
    assert x > 0.01
    assert y / x == pytest.approx(-1.5 / 3.5, rel=0.02)


def test_buttons_call_for_states_and_jump_to_the_next_storm(scene):
    own = scene.footfall.weather
    own.seed, own.climate = 7, "tropical"
    scheduled = forecast.cells(scene)
    with pytest.raises(RuntimeError, match="one of clear"):
        bpy.ops.footfall.weather_force(state="hail")
    assert scene.background_set is None
    bpy.ops.footfall.weather_force(state="fog")
    assert scene["footfall_environment_visibility"] == 40
    bpy.ops.footfall.weather_unforce()
    assert forecast.cells(scene) == scheduled
    bpy.ops.footfall.weather_next_storm()
    assert own.hours == pytest.approx((104332.6376 + 600) / 3600)
    own.time_of_day = 3
    assert (own.time_of_day, scene["footfall_environment_rain"]) == pytest.approx((3, 60), abs=1e-3)


def test_a_refused_bake_changes_nothing(furnished, tmp_path):
    furnished.frame_end = 3
    before = everything()
    with pytest.raises(RuntimeError, match="No such file or folder"):
        bpy.ops.footfall.weather_bake(filepath=str(tmp_path / "missing" / "a.blend"))
    bpy.ops.footfall.weather_bake(filepath=str(tmp_path / "a.blend"))
    assert everything() == before


@pytest.mark.parametrize("instanced", [False, True])
def test_a_roof_that_is_hidden_with_the_eye_still_shelters_and_gets_no_film(scene, instanced):
    build_yard(scene).use_wet_surfaces = True
    roof = bpy.data.objects["Roof"]
    if instanced:
        kit = bpy.data.collections.new("Kit")
        scene.collection.objects.unlink(roof)
        kit.objects.link(roof)
        roof = add_object("Placed")
        roof.instance_type, roof.instance_collection = "COLLECTION", kit
    roof.hide_set(True)
    start(scene, "storm")
    assert not under_the_roof(vertices(scene, "Rain")).any()
    assert (len(scene.background_set["Film"].data.vertices), roof.hide_get()) == (0, True)


def test_a_copy_of_the_sky_is_the_users_and_outlives_the_preview(furnished):
    ticking.start(furnished)
    furnished.world = furnished.world.copy()
    furnished.world.name = "My New Sky"
    ticking.stop()
    assert furnished.world.name == "My New Sky"
    assert [bool(node.node_tree) for node in furnished.world.node_tree.nodes if node.type == "GROUP"] == [True]


def test_borrowed_settings_come_back_in_a_copied_scene_and_after_a_change_of_background(furnished):
    ticking.start(furnished)
    bpy.ops.scene.new(type="EMPTY")
    furnished.background_set = bpy.data.scenes["Backdrop"]
    ticking.stop()
    assert {(each.render.use_lock_interface, each.eevee.volumetric_end) for each in bpy.data.scenes} == {(False, 100)}


def test_a_sun_inside_an_instance_gives_way_and_comes_back(scene):
    build_yard(scene)
    placed = add_object("Placed")
    placed.instance_type, placed.instance_collection = "COLLECTION", bpy.data.collections.new("Lighting")
    sun = add_object("Sun", bpy.data.lights.new("Sun", "SUN"), placed.instance_collection)
    ticking.start(scene)
    assert sun.hide_render
    ticking.stop()
    assert not sun.hide_render


def test_importing_a_preset_that_has_no_weather_is_refused(scene, tmp_path):
    scene.footfall.weather.seed = 9
    (tmp_path / "plain.json").write_text('{"format": "footfall.preset", "version": 1}')
    with pytest.raises(RuntimeError, match="has no weather"):
        bpy.ops.footfall.weather_import(filepath=str(tmp_path / "plain.json"))
    assert scene.footfall.weather.seed == 9
