"""The sky box as Cycles renders it, alone and under the weather."""

from math import pi

import bpy
import numpy as np
import pytest

from footfall.addon.blender.scenery import sky_box
from footfall.addon.blender.weather import ticking
from support import weather
from support.scenes import add_object, fingerprint
from support.skies import COLOURS, WORDS, as_bytes, labelled, panorama, write_labelled, write_panorama, write_png

ops = bpy.ops.footfall
# A viewer who faces +Y turns to each side, and tips their head up and down.
TURNS = ((pi / 2, 0, 0), (pi / 2, 0, pi), (pi / 2, 0, pi / 2), (pi / 2, 0, -pi / 2), (pi, 0, 0), (0, 0, 0))


@pytest.fixture
def camera(scene):
    scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.angle, scene.camera.rotation_euler = pi / 2, TURNS[0]
    scene.cycles.pixel_filter_type, scene.cycles.filter_width = "GAUSSIAN", 0.01
    scene.world = bpy.data.worlds.new("Mine")
    bpy.context.view_layer.update()
    return scene.camera


def render(folder, size=(32, 32), samples=1):
    bpy.context.scene.world.cycles.sampling_method = "NONE"  # There is nothing for it to light.
    return weather.render(bpy.context.scene, folder, size, samples)


def view(folder, size=(32, 32)):
    return as_bytes(render(folder, size))


def reopen(folder):
    for _ in range(2):  # A block that has lost its last user survives one round.
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(folder / "level.blend"))
    return bpy.context.scene


def test_six_labelled_faces_read_upright_from_anywhere(camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    for index, word in enumerate(WORDS):
        camera.rotation_euler, camera.location = TURNS[index], (index * 500, -index * 90, index)
        assert abs(view(tmp_path) - labelled(word)).max() < 6, word


def test_rotation_and_strength_act_at_once(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    scene.footfall.scenery.sky_rotation = 90
    assert abs(view(tmp_path) - labelled("right")).max() < 6
    full = render(tmp_path)
    scene.footfall.scenery.sky_strength = 0.25
    assert render(tmp_path) == pytest.approx(full / 4, abs=0.001)


@pytest.mark.parametrize(
    ("convention", "layout"),
    [
        ("cube map", "cube_map"), ("quake", "quake"), ("unity", "unity"), ("cube map", "auto"), ("quake", "auto"),
        ("unity", "auto"), ("quake in words", "auto"), ("cube map in quake's names", "auto"),
    ],
)  # fmt: skip
def test_each_convention_gives_the_same_sky_without_a_seam(scene, camera, tmp_path, convention, layout):
    scene.footfall.scenery.sky_layout = layout
    ops.sky_box_add(filepath=str(write_panorama(tmp_path / "sky", convention, size=8)))
    camera.data.type, camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
    seen = view(tmp_path, (256, 128))
    turn, rise = np.meshgrid((np.arange(256) - 127.5) * pi / 128, (63.5 - np.arange(128)) * pi / 128)
    rays = np.stack((np.sin(turn) * np.cos(rise), np.cos(turn) * np.cos(rise), np.sin(rise)), axis=-1)
    assert abs(seen - panorama(rays)).max() < 6
    # The sky itself changes by up to 2.7 from pixel to pixel, and unblended faces would meet in steps of 10.
    assert max(abs(np.diff(seen, axis=axis)).max() for axis in (0, 1)) < 5


def test_plain_faces_and_a_chosen_layout_go_by_their_names(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky", names=("ft", "bk", "lf", "rt", "up", "dn"))))
    camera.rotation_euler = TURNS[3]
    assert abs(view(tmp_path) - labelled("left")).max() < 6
    scene.footfall.scenery.sky_layout = "cube_map"
    ops.sky_box_add()
    assert abs(view(tmp_path) - labelled("right")).max() < 6


def test_a_face_that_is_not_square_is_stretched_and_named(scene, camera, tmp_path):
    write_png(write_labelled(tmp_path / "sky") / "front.png", labelled("front").repeat(3, axis=0))
    assert sky_box.add(scene, str(tmp_path / "sky"), "auto") == ("cube_map", ["front"])
    assert abs(view(tmp_path) - labelled("front")).max() < 6


@pytest.mark.parametrize("has_one", [False, True])
@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.unlink(), "missing its top"),
        (lambda path: path.write_bytes(b""), r"top image .*top\.png"),
        (lambda path: path.write_bytes(path.read_bytes()[:40]), r"top image .*top\.png is damaged"),
    ],
)
def test_a_bad_face_is_named_and_nothing_changes(scene, camera, tmp_path, spoil, complaint, has_one):
    if has_one:
        ops.sky_box_add(filepath=str(write_labelled(tmp_path / "good")))
    spoil(write_labelled(tmp_path / "sky") / "top.png")
    before = weather.everything()
    with pytest.raises(RuntimeError, match=complaint):
        ops.sky_box_add(filepath=str(tmp_path / "sky"))
    assert weather.everything() == before


@pytest.mark.parametrize("had_world", [True, False])
def test_remove_gives_the_world_back_after_reloading_and_reopening(scene, camera, tmp_path, had_world):
    scene.world = scene.world if had_world else None
    scene = reopen(tmp_path)
    before = fingerprint()
    write_labelled(tmp_path / "sky")
    ops.sky_box_add(filepath=str(write_panorama(tmp_path / "other", "quake")))
    for path in ("//sky", "//sky/", "//sky/top.png"):
        ops.sky_box_add(filepath=path)
        assert sorted(each.filepath for each in bpy.data.images) == sorted(f"//sky/{word}.png" for word in WORDS)
    scene = reopen(tmp_path)
    ops.sky_box_remove()
    assert (getattr(scene.world, "name", None), fingerprint()) == ("Mine" if had_world else None, before)


def test_removing_keeps_a_renamed_sky_box_and_gives_a_full_copy_its_world(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    ops.weather_start()
    bpy.ops.scene.new(type="FULL_COPY")
    bpy.data.scenes.remove(scene)
    ops.weather_stop()
    bpy.context.scene.world.name = "Noon"
    ops.sky_box_remove()
    assert reopen(tmp_path).world.name == "Mine"
    assert sky_box.backdrop_node(bpy.data.worlds["Noon"])


def test_no_world_is_lost_by_leaving_a_sky_box_without_removing_it(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    scene.world = bpy.data.worlds.new("Second")
    with pytest.raises(RuntimeError, match="not a sky box"):
        ops.sky_box_remove()
    ops.sky_box_add()
    scene = reopen(tmp_path)
    ops.sky_box_remove()
    assert (scene.world.name, bpy.data.worlds.keys()) == ("Second", ["Mine", "Second"])


def test_a_copy_of_the_scene_keeps_its_sky_box(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    copy = scene.copy()
    ops.sky_box_remove()
    assert (scene.world.name, copy.world.name, len(bpy.data.images)) == ("Mine", "Footfall Sky Box", 6)


def test_a_full_copy_of_the_scene_is_adjusted_by_itself(scene, camera, tmp_path):
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    before = render(tmp_path)
    bpy.ops.scene.new(type="FULL_COPY")
    bpy.context.scene.footfall.scenery.sky_strength = 0.5
    assert render(tmp_path) == pytest.approx(before / 2, abs=0.002)
    bpy.context.window.scene = scene
    assert render(tmp_path) == pytest.approx(before)


def test_hdr_faces_keep_their_range(scene, camera, tmp_path):
    (tmp_path / "sky").mkdir()
    for word in WORDS:
        texels = bytes((160, 40, 4, 133)) * 16  # Three mantissas, and the exponent that makes them eighths.
        (tmp_path / "sky" / f"{word}.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 4\n" + texels)
    ops.sky_box_add(filepath=str(tmp_path / "sky"))
    assert render(tmp_path).mean(axis=(0, 1)) == pytest.approx((20, 5, 0.5), abs=0.07)


@pytest.mark.parametrize("copy", [False, True])
def test_relative_paths_follow_the_file_into_another_folder(scene, tmp_path, copy):
    write_labelled(tmp_path / "sky")
    (moved := tmp_path / "later").mkdir()
    own = reopen(tmp_path).footfall.scenery
    own.sky_path, own.wall_image = "//sky/", "//sky/top.png"
    with pytest.raises(RuntimeError):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "absent" / "level.blend"))
    assert own.wall_image == "//sky/top.png"
    bpy.ops.wm.save_as_mainfile(filepath=str(moved / "level.blend"), copy=copy)
    assert own.wall_image == ("//sky/top.png" if copy else "//../sky/top.png")
    bpy.ops.wm.open_mainfile(filepath=str(moved / "level.blend"))
    assert ops.sky_box_add() == ops.wall_add() == {"FINISHED"}


@pytest.fixture
def own(scene, camera):
    own = scene.footfall.weather
    own.auto_schedule, own.time_scale, own.time_of_day = False, 1, 12
    weather.only_layers(own, "use_fog")
    camera.rotation_euler = TURNS[4]
    yield own
    ticking.stop()


@pytest.mark.parametrize("sky_first", [True, False])
def test_the_sky_box_shows_under_the_weather_and_fades_with_fog_and_night(scene, own, tmp_path, sky_first):
    def contrast():
        seen = render(tmp_path, samples=8)[..., 0]
        is_letter = labelled("top")[..., 0] == 255
        return seen[is_letter].mean() - seen[~is_letter].mean()

    folder = str(write_labelled(tmp_path / "sky"))
    steps = [lambda: ops.sky_box_add(filepath=folder), lambda: weather.start(scene, "clear")]
    for step in steps if sky_first else reversed(steps):
        step()
    assert abs(view(tmp_path) - labelled("top")).max() < 6
    clear = contrast()
    weather.start(scene, "fog")
    contrasts = []
    for own.fog_distance in (100, 1, 0.1):
        ticking.start(scene).show(scene)
        contrasts.append(contrast())
    thin, fog, thick = contrasts
    assert thin * 0.8 > fog > thin * 0.1 > 0.01 > abs(thick)
    own.time_of_day = 0
    weather.start(scene, "clear")
    assert 0 < contrast() < clear / 10
    ticking.stop()
    assert abs(view(tmp_path) - labelled("top")).max() < 6


@pytest.mark.parametrize("keep_world", [False, True])
@pytest.mark.parametrize(
    "order", ["add start stop remove", "start add reopen remove stop", "add start add remove stop"]
)
def test_the_file_is_restored_in_any_order(scene, own, tmp_path, order, keep_world):
    own.keep_world = keep_world
    scene.footfall.scenery.sky_path = str(write_labelled(tmp_path / "sky"))
    reopen(tmp_path)
    before = weather.everything()
    steps = {
        "add": ops.sky_box_add, "remove": ops.sky_box_remove, "start": ops.weather_start, "stop": ops.weather_stop,
        "reopen": lambda: reopen(tmp_path),
    }  # fmt: skip
    for step in order.split():
        steps[step]()
    assert weather.everything() == before


def test_the_weathers_own_sky_returns_when_the_sky_box_goes(scene, own, tmp_path):
    weather.start(scene, "clear")
    before = view(tmp_path)
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    assert view(tmp_path)[-1, -1] == pytest.approx(COLOURS[4], abs=3)
    ops.sky_box_remove()
    assert view(tmp_path) == pytest.approx(before, abs=0.5)


def test_a_bake_keeps_the_sky_box_and_refuses_changes_that_would_not_show(scene, own, tmp_path):
    scene.frame_end = 1
    ops.sky_box_add(filepath=str(write_labelled(tmp_path / "sky")))
    ops.weather_start()
    before = render(tmp_path, (8, 8))
    ops.weather_bake(filepath=str(tmp_path / "baked.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "baked.blend"))
    assert render(tmp_path, (8, 8)) == pytest.approx(before, abs=0.01)
    for change in (ops.sky_box_add, ops.sky_box_remove):
        with pytest.raises(RuntimeError, match="remove the baked weather"):
            change()
    ops.weather_stop()
    ops.sky_box_remove()
    assert bpy.context.scene.world.name == "Mine"
