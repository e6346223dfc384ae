"""Rendered pixels, from Cycles."""

from math import radians

import bpy
import numpy as np
import pytest

import footfall
from footfall.addon.blender.accessors import preferences
from footfall.addon.cli import run
from footfall.addon.weather.builtin import STATES
from support.scenes import add_box, add_mesh
from support.weather import build_yard, material, only_layers, render, running, start


def add_charts(scene, distances):
    """A black and a white glowing card at each distance, each pair filling one column of the picture."""
    camera = scene.camera.data
    camera.type, camera.ortho_scale = "ORTHO", len(distances)
    for column, distance in enumerate(distances):
        x = column - len(distances) / 2
        for low, shade in ((0.7, 0), (1.7, 1)):
            card = add_box("Card", (x, distance, low), (x + 1, distance + 0.1, low + 1))
            card.data.materials.append(material("Card", "ShaderNodeEmission", (shade, shade, shade, 1)))


def contrasts(scene, folder, count):
    pixels = render(scene, folder, (count * 8, 16), 64).mean(axis=2).reshape(2, 8, count, 8)[:, 2:6, :, 2:6]
    white, black = pixels.mean(axis=(1, 3))
    return white - black


def test_contrast_falls_with_distance_as_each_state_says(scene, tmp_path):
    own, distances = build_yard(scene), np.array([10, 40, 60, 100, 120, 160, 200])
    add_charts(scene, distances)
    only_layers(own, "use_fog")
    for state in STATES:
        start(scene, state.id)
        visibility = state.figures.visibility
        expected = 0.05 ** (distances / visibility) if visibility < 220 else np.ones(len(distances))
        assert contrasts(scene, tmp_path, len(distances)) == pytest.approx(expected, abs=0.025), state.id
    start(scene, "fog")
    own.fog_distance = 2.5
    assert contrasts(scene, tmp_path, len(distances)) == pytest.approx(0.05 ** (distances / 100), abs=0.025)


def test_a_flash_brightens_the_frame_unless_flashes_are_reduced(scene, tmp_path):
    build_yard(scene)
    current = start(scene, "storm", 4.01)
    strike = current.snapshot(scene).world.last_strike

    def brightness(after):
        current.seek(scene, strike.time + after)
        return np.median(render(scene, tmp_path))

    dark = brightness(-0.1)
    first, gap, second = (brightness(after) / dark for after in (0.04, 0.12, 0.2))
    assert first > second > 1.5 * gap > 1.5
    preferences().reduce_flashes = True
    assert max(brightness(0.04), brightness(0.75)) / dark < 1.25


def test_the_bolt_stands_at_the_strikes_bearing(scene, tmp_path):
    only_layers(build_yard(scene), "use_lightning", "use_fog")
    bpy.data.objects.remove(bpy.data.objects["Roof"])
    current = start(scene, "storm", 4.01)
    strike = current.snapshot(scene).world.last_strike
    current.seek(scene, strike.time + 0.04)
    peaks = []
    for turn in (0, 180):
        scene.camera.rotation_euler = (radians(105), 0, radians(turn - strike.bearing))
        peaks.append(render(scene, tmp_path, (96, 64)).max())
    assert peaks[0] > 3 * peaks[1]


def test_night_is_darker_than_noon_and_the_head_lamp_lights_it(scene, tmp_path):
    own = build_yard(scene)
    start(scene, "clear")
    noon = render(scene, tmp_path).mean()
    own.time_of_day = 0
    lit = render(scene, tmp_path)[-6:].mean()
    own.use_head_lamp = False
    night = render(scene, tmp_path)
    assert 0 < night.mean() < noon / 15
    assert lit > 3 * night[-6:].mean()


@pytest.mark.parametrize("has_material", [True, False])
def test_only_ground_that_rain_reaches_gets_wet(scene, tmp_path, has_material):
    own = build_yard(scene)
    only_layers(own)
    if not has_material:
        bpy.data.objects["Ground"].data.materials.clear()
    camera = scene.camera  # Looks down from under the roof's edge: the left half is covered.
    camera.location, camera.rotation_euler = (3, 5, 2.5), (0, 0, 0)
    camera.data.type, camera.data.ortho_scale = "ORTHO", 4
    scene.cycles.max_bounces = 0  # Or the wet ground would send less light under the roof.
    start(scene, "heavy_rain", 200)
    dry = render(scene, tmp_path, samples=32)
    own.use_wet_surfaces = True
    wet = render(scene, tmp_path, samples=32)
    assert wet[:, :18].mean() == pytest.approx(dry[:, :18].mean(), rel=0.04)
    assert wet[:, 30:].mean() < dry[:, 30:].mean() * 0.75
    own.use_wet_surfaces = False
    assert render(scene, tmp_path, samples=32) == pytest.approx(dry, abs=1e-4)


def test_wet_ground_mirrors_and_puddles_lie_only_on_the_flat(scene, tmp_path):
    own = build_yard(scene)
    only_layers(own)
    bpy.data.objects.remove(bpy.data.objects["Roof"])
    ground = bpy.data.objects["Ground"]
    ground.data.materials[0] = material("Black", "ShaderNodeBsdfDiffuse", (0, 0, 0, 1))
    start(scene, "heavy_rain", 200)
    assert render(scene, tmp_path)[20:].max() == 0
    own.use_wet_surfaces = True
    assert render(scene, tmp_path)[20:].mean() > 0.005
    ground.data.materials[0] = material("Glow", "ShaderNodeEmission", (1, 1, 1, 1))
    scene.camera.location.z, scene.camera.rotation_euler.x = 20, 0
    depths = []
    for tilt in (0, 20):
        ground.rotation_euler.x = radians(tilt)
        bpy.ops.footfall.weather_refresh()
        pixels = render(scene, tmp_path, samples=64).mean(axis=2)
        depths.append((pixels < 0.32).mean())  # Wet ground keeps 45% of its light, and a puddle 25%.
    assert depths[0] > 0.05 and depths[1] < 0.002


@pytest.mark.parametrize("axis", [0, 1])
def test_water_runs_down_a_wet_slope_in_glossy_streaks(scene, tmp_path, axis):
    own = build_yard(scene)
    only_layers(own)
    bpy.data.objects.remove(bpy.data.objects["Roof"])
    ground, camera = bpy.data.objects["Ground"], scene.camera
    ground.data.materials[0] = material("Black", "ShaderNodeBsdfDiffuse", (0, 0, 0, 1))
    ground.rotation_euler[axis] = radians(10)
    camera.location, camera.rotation_euler = (0, 0, 5), (0, 0, 0)
    camera.data.type, camera.data.ortho_scale, own.use_wet_surfaces = "ORTHO", 6, True
    start(scene, "heavy_rain", 200)
    pixels = render(scene, tmp_path, (24, 24), 512).mean(axis=2)
    across, down = (np.diff(pixels, axis=each).std() for each in (1 - axis, axis))
    assert across > 2 * down and across > 0.1 * pixels.mean()


@pytest.mark.parametrize(
    ("state", "layer"), [("typhoon", "use_sheets"), ("fog", "use_mist"), ("extreme_heat", "use_haze")]
)
def test_veils_show_in_the_open_and_not_indoors(scene, tmp_path, state, layer):
    own = build_yard(scene)
    only_layers(own)
    wall = add_box("Wall", (-40, 39, 0), (40, 40, 30))
    for each in (wall, bpy.data.objects["Ground"], bpy.data.objects["Roof"]):
        each.data.materials.clear()
        each.data.materials.append(material("Black", "ShaderNodeEmission", (0, 0, 0, 1)))
    setattr(own, layer, True)
    start(scene, state)
    assert render(scene, tmp_path).mean() > 0.002
    add_mesh("Hall", [[(-90, -60, 31), (90, -60, 31), (0, 120, 31)]])
    bpy.ops.footfall.weather_refresh()
    assert render(scene, tmp_path).max() < 1e-6


def test_a_frame_is_the_same_whatever_came_before_and_when_baked(scene, tmp_path):
    own = build_yard(scene)
    own.clock, own.time_scale, own.use_wet_surfaces, scene.frame_end = "TIMELINE", 72, True, 110
    for frame, x in ((1, 0), (110, 30)):
        scene.camera.location.x = x
        scene.camera.keyframe_insert("location", frame=frame)
    current = start(scene, "clear", 0)
    scene.frame_set(5)
    current.force(scene, "storm", 1.0)
    scene.frame_set(110)
    flash = int(current.snapshot(scene).world.last_strike.time * 24) + 2

    def frame_picture(frame):
        bpy.context.scene.frame_set(frame)
        return render(bpy.context.scene, tmp_path)

    expected = {frame: frame_picture(frame) for frame in (20, flash)}
    assert abs(expected[20] - expected[flash]).mean() > 0.01
    for frame in (100, 3):
        scene.frame_set(frame)
    assert frame_picture(20) == pytest.approx(expected[20], abs=1e-5)

    bpy.ops.footfall.weather_bake(filepath=str(tmp_path / "baked.blend"))
    assert (scene.animation_data, scene.frame_current) == (None, 20)
    assert frame_picture(flash) == pytest.approx(expected[flash], abs=1e-5)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "baked.blend"))
    assert running() is None
    footfall.unregister()
    try:
        for frame, rain in ((flash, 60), (20, 37.5)):
            assert abs(frame_picture(frame) - expected[frame]).mean() < 1e-3
            assert bpy.context.scene["footfall_environment_rain"] == pytest.approx(rain)
    finally:
        footfall.register()


def test_the_command_makes_a_contact_sheet(scene, tmp_path):
    few = tmp_path / "few.json"
    few.write_text(
        str({"remove": {"states": [each.id for each in STATES[1:] if each.id != "storm"]}}).replace("'", '"')
    )
    assert run(["weather", "--preset", str(few), "--contact-sheet", str(tmp_path / "a.png"), "--tile-width", "48"]) == 0
    image = bpy.data.images.load(str(tmp_path / "a.png"))
    pixels = np.array(image.pixels[:]).reshape(27, 100, 4)[..., :3]
    assert pixels[:, :48].mean() > pixels[:, 52:].mean() + 0.1
