"""The preview in a real window, drawn by EEVEE."""

import pytest

pytestmark = pytest.mark.window

SETUP = """
scene = bpy.context.scene
own = scene.footfall.weather
with in_viewport():
    bpy.ops.footfall.gym_add()
own.playing, own.time_of_day, own.skip_soaking = False, 10, True
space().overlay.show_overlays = False
scene.eevee.taa_samples, scene.eevee.use_shadows, scene.render.preview_pixel_size = 1, False, "4"  # Drawn in software.
view_3d = space().region_3d
view_3d.view_perspective, view_3d.view_distance, view_3d.view_location = "PERSP", 0, (3.4, -4.6, 1.7)
view_3d.view_rotation = mathutils.Euler((1.6, 0, -0.95)).to_quaternion()
current = lambda: module("addon.blender.weather.preview").preview_of(bpy.context.scene)
"""


def run(blender, call):
    blender.ask(f"with in_viewport(): bpy.ops.{call}")


def picture(blender, name):
    """The viewport's pixels, once its shaders are ready."""
    blender.ask("1")
    blender.wait_for("not bpy.app.is_job_running('SHADER_COMPILATION')")
    return blender.screenshot(name)[120:620, 80:700]


def test_eevee_shows_day_night_fog_and_a_flash(blender):
    blender.ask(SETUP)
    blender.open_sidebar()
    run(blender, "footfall.weather_start()")
    assert blender.ask("space().shading.type, space().shading.use_scene_world") == ["MATERIAL", True]
    clear = picture(blender, "weather-clear")
    sky = clear[:100].mean(axis=(0, 1))
    assert sky[2] > sky[0] + 20

    blender.ask("own.use_wet_surfaces = True")
    run(blender, "footfall.weather_force(state='storm')")
    storm = picture(blender, "weather-storm")
    assert storm.mean() < clear.mean() * 0.75
    blender.ask("""
        world = current().snapshot(scene).world
        strikes = []
        world.on("strike", strikes.append)
        world.advance(90)
        strike = min(strikes, key=lambda each: abs(each.bearing - 45))
        own.time_scale = 1
        current().seek(scene, strike.time + 0.04)
    """)
    assert picture(blender, "weather-flash").mean() > storm.mean() * 1.2

    run(blender, "footfall.weather_force(state='fog')")
    assert picture(blender, "weather-fog")[250:].std() < clear[250:].std() / 2
    run(blender, "footfall.weather_force(state='clear')")
    blender.ask("own.time_of_day = 0")
    assert picture(blender, "weather-night").mean() < clear.mean() / 2

    run(blender, "footfall.weather_stop()")
    assert blender.ask("space().shading.type, space().shading.use_scene_world") == ["SOLID", False]


def test_the_timer_runs_pauses_and_follows_the_view_and_edits(blender):
    blender.ask(SETUP)
    run(blender, "footfall.weather_start()")
    blender.ask("space().shading.type = 'SOLID'; own.start = 'heavy_rain'; own.playing = True")
    blender.wait_for("own.hours > 0.005")
    assert blender.ask("sorted(current().mixer.levels)") == ["ART_SCENE", "WIND"]
    blender.ask("own.playing = False; view_3d.view_location = (200, 0, 2)")
    hours = blender.ask("own.hours")
    blender.wait_for("scene.background_set['Fog'].location.x > 150")
    assert blender.ask("own.hours, current().mixer.levels") == [hours, {}]
    run(blender, "mesh.primitive_cube_add(location=(0, 0, 30))")
    blender.wait_for("scene.background_set['top'] == 31")
    run(blender, "footfall.weather_stop()")


def test_undo_redo_and_reopening_keep_the_viewport_in_step(blender):
    state = "current() is not None, bpy.context.scene.background_set is not None, space().shading.type"
    blender.ask(SETUP)
    run(blender, "ed.undo_push(message='Before')")
    run(blender, "footfall.weather_start('EXEC_DEFAULT', True)")
    run(blender, "ed.undo()")
    assert blender.ask(state) == [False, False, "SOLID"]
    run(blender, "ed.redo()")
    assert blender.ask(state) == [True, True, "MATERIAL"]
    blender.ask("bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / 'weather.blend'))")
    blender.ask("bpy.ops.wm.read_homefile(use_empty=True)")
    assert blender.ask(state) == [False, False, "SOLID"]
    blender.ask("bpy.ops.wm.open_mainfile(filepath=str(FOLDER / 'weather.blend'))")
    assert blender.ask(state) == [True, True, "MATERIAL"]
    run(blender, "footfall.weather_stop()")
    assert blender.ask(state) == [False, False, "SOLID"]


def test_the_picture_is_the_same_after_saving_and_after_reopening(blender):
    blender.ask(SETUP)
    blender.open_sidebar()
    blender.ask("own.use_wet_surfaces = True")
    run(blender, "footfall.weather_force('EXEC_DEFAULT', True, state='storm')")

    def drawn(name, is_right):
        """Averaged over patches and tried again, since EEVEE takes some frames to finish a picture."""
        for _ in range(10):
            if is_right(patches := picture(blender, name).reshape(25, 20, 31, 20, 3).mean(axis=(1, 3))):
                return patches
        pytest.fail(f"{name} does not show the storm")

    before = drawn("weather-before-save", lambda patches: (patches[:5, :, 2] - patches[:5, :, 0]).mean() > 30)
    run(blender, "wm.save_as_mainfile(filepath=str(FOLDER / 'storm.blend'))")
    drawn("weather-after-save", lambda patches: abs(patches - before).mean() < 3)
    assert not blender.ask("bpy.data.is_dirty")
    blender.ask("bpy.ops.wm.open_mainfile(filepath=str(FOLDER / 'storm.blend'))")
    drawn("weather-reopened", lambda patches: abs(patches - before).mean() < 3)
    blender.ask("space().shading.type = 'SOLID'")
    blender.start_walk()
    blender.wait_for("current().walker is not None")
    run(blender, "wm.save_mainfile()")
    assert blender.ask("current().walker is None"), "saving ends the walk"
    run(blender, "mesh.primitive_cube_add('EXEC_DEFAULT', True)")
    run(blender, "ed.undo()")
    assert blender.ask("current() is not None")
    run(blender, "scene.new(type='FULL_COPY')")
    blender.wait_for("bpy.context.window_manager.windows[0].scene.background_set is None")


def test_a_typhoon_follows_a_walk_and_pushes_the_player_and_the_route_keeps_it(blender):
    blender.ask(SETUP)
    run(blender, "footfall.weather_start()")
    blender.ask("space().shading.type = 'SOLID'; own.start = 'typhoon'; own.playing = True")
    blender.ask("bpy.data.objects['Gym Spawn'].location.x = 6")
    blender.start_walk()
    blender.wait_for("walk().state.position[0] > 6.5")
    assert blender.ask("walk().route.steps[-1].command.push") == pytest.approx((18, 0))
    assert blender.ask("own.hours > 0 and any(line.startswith('Sight') and 'hearing' in line for line in lines())")
    assert blender.ask("current().walker.eye == walk().eye_position")
    assert blender.ask("len(walk().level.world.bodies), sum(map(len, walk().level.skipped.values()))") == [21, 38]
    blender.ask("own.push_player = False")
    blender.wait_for("walk().speed == 0")
    end = blender.ask("walk().state.position")
    blender.end_walk()
    assert blender.ask("current().walker is None")
    run(blender, "footfall.weather_stop()")
    run(blender, "footfall.route_play()")
    blender.wait_for("not walk().is_playing")
    assert blender.ask("walk().state.position") == end
    blender.end_walk()
