"""The installed extension in a real window, with real key and mouse events."""

import json
import os
import re
import signal
import subprocess
import time
from math import radians, tan

import numpy as np
import pytest

from support.command import footfall

pytestmark = pytest.mark.window

STATE = "walk().state"


@pytest.fixture
def gym(blender):
    blender.ask("with in_viewport(): bpy.ops.footfall.gym_add()")
    return blender


def assert_ended_cleanly(blender):
    blender.wait_for("session() is None and not window().modal_operators")
    # A cursor that was still grabbed would be wrapped back into the viewport.
    blender.point_at(1270, 400)
    blender.point_at(1275, 410)
    assert blender.xdo("getmouselocation").startswith("x:1275 y:390")


def test_walk_up_the_stairs_stop_at_the_wall_leave_and_export(gym, tmp_path):
    gym.open_sidebar()
    gym.screenshot("panel")
    view, objects = gym.ask("view()"), gym.ask("[(each.name, each.matrix_world) for each in bpy.data.objects]")
    gym.click(*gym.ask("region('UI').x + 120, region('UI').y + region('UI').height - 86"))
    gym.wait_for("session() is not None")
    with gym.holding("w"):
        gym.wait_for("walk().blockage is not None")
        assert gym.ask(f"{STATE}.position") == pytest.approx((0, 3.5, 1.08), abs=0.003)
        assert gym.ask("lines()") == ["0.0 m/s   Standing", "Wall: Gym Wall"]
        assert gym.ask("space().region_3d.view_location") == pytest.approx((0, 3.5, 2.73), abs=0.01)
    gym.end_walk()
    assert_ended_cleanly(gym)
    assert gym.ask("view()") == view
    assert gym.ask("[(each.name, each.matrix_world) for each in bpy.data.objects]") == objects

    gym.ask(f"""
        with in_viewport():
            bpy.ops.footfall.preset_export('INVOKE_DEFAULT', filepath={str(tmp_path / "scout.json")!r})
    """)
    gym.wait_for("any(each.type == 'FILE_BROWSER' for each in window().screen.areas)")
    gym.point_at(600, 400)
    gym.key("Return")
    gym.wait_for(f"os.path.exists({str(tmp_path / 'scout.json')!r})")
    assert json.loads((tmp_path / "scout.json").read_text())["controller"]["max_step_height"] == 0.3


def test_a_step_blocks_is_selected_and_is_climbed_after_tuning_in_the_panel(gym):
    gym.ask("bpy.data.objects['Gym Spawn'].location = bpy.data.objects['Step 0.32 m'].location - Vector((0, 1.5, 0))")
    gym.open_sidebar()
    gym.start_walk()
    with gym.holding("w"):
        gym.wait_for("walk().blockage is not None")
    assert gym.ask("lines()")[1] == "Step 0.32 m, limit 0.30 m: Step 0.32 m"
    gym.screenshot("blocked")
    gym.end_walk("e")
    assert gym.ask("[each.name for each in window().view_layer.objects.selected]") == ["Step 0.32 m"]

    gym.click(*gym.ask("region('UI').x + 120, region('UI').y + region('UI').height - 224"))
    gym.xdo("type", "0.35")
    gym.key("Return")
    gym.wait_for("abs(window().scene.footfall.max_step_height - 0.35) < 1e-6")
    gym.ask("window().scene.footfall.start = 'LAST'")
    gym.start_walk()
    assert gym.ask(f"{STATE}.position")[1] == pytest.approx(-0.3, abs=0.003)
    with gym.holding("w"):
        gym.wait_for(f"{STATE}.position[1] > 0")
    gym.end_walk()


def test_the_mouse_turns_without_limit_and_enter_keeps_the_view(gym):
    gym.start_walk()
    for turned in range(1, 15):  # Further than the screen is wide.
        gym.xdo("mousemove_relative", 100, 0)
        gym.wait_for(f"abs(walk().look.heading - {360 - 10 * turned}) < 1")
    gym.settle()
    walking = gym.ask("space().region_3d.view_matrix")
    gym.end_walk("Return")
    assert np.array(gym.ask("space().region_3d.view_matrix")) == pytest.approx(np.array(walking), abs=1e-3)
    assert gym.ask("space().lens") == 50


def test_crouch_jump_fly_teleport_and_respawn_keys(gym):
    gym.start_walk()
    with gym.holding("ctrl"):
        gym.wait_for(f"{STATE}.height == 1")
    gym.wait_for(f"{STATE}.height == 1.75")
    gym.key("space")
    gym.wait_for("any(step.command.jump for step in walk().route.steps)")
    gym.wait_for(f"{STATE}.grounded")
    gym.key("t")
    gym.wait_for(f"{STATE}.position[1] > 3")
    gym.key("f")
    with gym.holding("w"):
        gym.wait_for(f"{STATE}.position[1] > 5")
    gym.key("r")
    gym.wait_for(f"{STATE}.position[1] == -4 and {STATE}.grounded")
    gym.end_walk()


@pytest.mark.parametrize(("unit", "fov"), [(1, 60), (0.01, 90)])
def test_the_camera_has_the_players_field_of_view_and_clipping(blender, unit, fov):
    blender.ask(f"""
        window().scene.unit_settings.scale_length = {unit}
        own = window().scene.footfall
        own.fov, own.near_clipping, own.far_clipping = {fov}, 0.05, 200
        with in_viewport(): bpy.ops.footfall.gym_add()
    """)
    blender.start_walk()
    blender.settle()
    assert blender.ask("space().region_3d.window_matrix[1][1]") == pytest.approx(1 / tan(radians(fov / 2)), rel=1e-3)
    assert blender.ask("space().clip_start, space().clip_end") == pytest.approx([0.05 / unit, 200 / unit])
    assert blender.ask("space().region_3d.view_location.z") == pytest.approx(1.65 / unit, rel=1e-3)
    blender.end_walk()


@pytest.mark.parametrize(
    "setup",
    [
        "bpy.ops.view3d.view_axis(type='TOP')",
        "bpy.ops.object.camera_add(location=(0, -3, 5)); bpy.context.scene.camera = bpy.context.object; "
        "space().region_3d.view_perspective = 'CAMERA'; space().lock_camera = True",
        "bpy.ops.screen.region_quadview()",
        "bpy.data.objects['Ramp 58°'].select_set(True); bpy.ops.view3d.localview(frame_selected=False)",
    ],
    ids=["orthographic", "camera", "quad", "local"],
)
def test_a_walk_starts_under_any_view_and_restores_it(gym, setup):
    gym.ask(f"window().scene.footfall.start = 'VIEW'\nwith in_viewport(): {setup}")
    gym.settle()
    everything = "view(), space().region_3d.is_orthographic_side_view, [each.matrix_world for each in bpy.data.objects]"
    before = gym.ask(everything)
    gym.start_walk()
    gym.wait_for(f"{STATE}.grounded and space().region_3d.view_distance == 0")
    assert gym.ask("len(walk().level.world.bodies)") == 21
    gym.end_walk()
    assert gym.ask(everything) == before


def test_lost_focus_releases_held_keys(gym):
    gym.start_walk()
    with gym.holding("w"):
        gym.wait_for("walk().blockage is not None")
        gym.xdo("windowfocus", gym.xdo("search", "--maxdepth", 0, "--name", "").split()[0])
        gym.wait_for("walk().route.steps[-1].command.move == (0, 0)")
    gym.focus()
    gym.end_walk()


@pytest.mark.parametrize(
    "interruption",
    [
        "bpy.ops.wm.read_homefile(use_empty=True)",
        "with in_viewport(): bpy.ops.screen.area_close()",
        "area().type = 'IMAGE_EDITOR'",
        "window().scene = bpy.data.scenes.new('Other')",
        "with in_viewport(): bpy.ops.ed.undo_push(); bpy.ops.ed.undo_push(); bpy.ops.ed.undo()",
    ],
)
def test_an_interruption_ends_the_walk_cleanly(gym, interruption):
    gym.start_walk()
    gym.ask(interruption)
    assert_ended_cleanly(gym)
    spaces = (
        "(each for screen in bpy.data.screens for own in screen.areas for each in own.spaces if each.type == 'VIEW_3D')"
    )
    assert gym.ask(f"all(each.region_3d.view_distance > 0 for each in {spaces})")
    gym.ask("for each in window().screen.areas: each.type = 'VIEW_3D' if each.type == 'IMAGE_EDITOR' else each.type")
    shown = "(each.spaces[0] for each in window().screen.areas if each.type == 'VIEW_3D')"
    assert gym.ask(f"all(each.show_region_header and each.overlay.show_overlays for each in {shown})")


def test_an_exception_ends_the_walk_cleanly(gym):
    view = gym.ask("view()")
    gym.start_walk()
    gym.ask("walk().player.last = walk().player.last._replace(state=walk().state._replace(velocity=None))")
    gym.wait_for("session() is None")
    gym.key("Escape")  # Closes the error's pop-up.
    assert_ended_cleanly(gym)
    assert gym.ask("view()") == view
    assert "TypeError" in gym.new_log()


def test_disabling_the_add_on_ends_the_walk_cleanly(gym):
    view = gym.ask("view()")
    gym.start_walk()
    gym.ask("bpy.ops.preferences.addon_disable(module='bl_ext.user_default.footfall')")
    try:
        assert_ended_cleanly(gym)
        assert gym.ask("view()") == view
    finally:
        gym.ask("bpy.ops.preferences.addon_enable(module='bl_ext.user_default.footfall')")


def test_enabling_again_before_the_walk_has_ended_leaves_a_walk_that_works(gym):
    gym.start_walk()
    gym.ask("""
        bpy.ops.preferences.addon_disable(module='bl_ext.user_default.footfall')
        bpy.ops.preferences.addon_enable(module='bl_ext.user_default.footfall')
    """)
    assert_ended_cleanly(gym)
    gym.start_walk()
    gym.end_walk()


def test_an_empty_scene_says_why_there_is_no_walk(blender):
    with pytest.raises(AssertionError, match="Nothing in this scene collides"):
        blender.ask("with in_viewport(): bpy.ops.footfall.walk()")
    assert blender.ask("session() is None")


def test_a_subdivided_mesh_collides_as_it_is_drawn(blender):
    top = blender.ask("""
        with in_viewport():
            bpy.ops.mesh.primitive_cube_add()
            bpy.context.object.modifiers.new('Smooth', 'SUBSURF').levels = 2
            bpy.ops.footfall.level_check()
        module('addon.blender.level.reader').last_level(window().scene).world.high[2]
    """)
    assert 0.8 < top < 0.9


def test_the_command_runs_inside_blender(profile):
    folder, environment = profile
    command = ["blender", "--command", "footfall", "preset", "show"]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, timeout=120)
    result = done.stdout[done.stdout.index(b"{") :]  # Blender itself may warn before any add-on runs.
    assert (done.returncode, json.loads(result)["format"]) == (0, "footfall.preset")
    assert subprocess.run([*command, "absent.json"], env=environment, cwd=folder, timeout=120).returncode == 2


def shows_the_gym_and_the_sidebar(pixels):
    green_stations = np.abs(pixels[:, :760] - (85, 160, 120)).max(axis=2) < 30
    walk_button = np.abs(pixels[150:178, 820:870] - 84).max(axis=2) < 4  # No other tab has so tall a button.
    return green_stations.sum() > 200 and walk_button.all()


def test_the_demo_opens_the_gym_in_a_profile_of_its_own(profile, blender, tmp_path):
    users_own = tmp_path / "users-own"
    users_own.mkdir()
    done = footfall("demo", cwd=tmp_path, env={**profile[1], "BLENDER_USER_RESOURCES": str(users_own)})
    process = int(re.search(r"process (\d+)", done.stdout)[1])
    try:
        blender.xdo("search", "--sync", "--onlyvisible", "--name", r"gym\.blend")
        # Python caches the modules of an extension that Blender has loaded.
        loaded = tmp_path / "footfall-demo/blender-profile/extensions/user_default/footfall/panels/__pycache__"
        deadline = time.monotonic() + 60
        while not list(loaded.glob("menus.*")):
            assert time.monotonic() < deadline
            blender.settle()
        while not shows_the_gym_and_the_sidebar(blender.screenshot("demo")):
            assert time.monotonic() < deadline
    finally:
        os.killpg(process, signal.SIGKILL)
    assert not list(users_own.rglob("userpref.blend"))


def test_enabling_loads_the_controller_but_not_the_commands(profile):
    question = "import sys; print('Loaded:', *sys.modules)"
    done = subprocess.run(
        ["blender", "--background", "--python-expr", question], env=profile[1], capture_output=True, text=True
    )
    loaded = next(line for line in done.stdout.splitlines() if line.startswith("Loaded:"))
    assert "footfall.addon.motion.step" in loaded and "footfall.addon.cli.parsers" not in loaded
