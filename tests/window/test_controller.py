"""The gamepad, cameras, moving geometry, debug views and recording, in a real window."""

import json
import subprocess

import numpy as np
import pytest

from footfall.addon.settings import Settings, specs_of

pytestmark = pytest.mark.window

OWN = "window().scene.footfall"
POSITION = "walk().state.position"


@pytest.fixture
def yard(blender):
    """A floor with a spawn marker at the origin."""
    blender.ask("""
        moving = helper('moving')
        with in_viewport():
            moving.add_cuboid('Ground', (60, 60, 1), (0, 0, -0.5))
            bpy.ops.footfall.spawn_add()
    """)
    return blender


def count_of(pixels, colour, within=40):
    return int((np.abs(pixels[60:715, :1045] - np.multiply(colour, 255)).max(axis=2) < within).sum())


def test_a_pad_plugged_in_mid_walk_moves_looks_and_jumps_beside_the_keyboard(yard):
    assert "profile" in yard.ask("gamepads().library._name"), "SDL should come from the extension's own wheel"
    yard.start_walk()
    yard.ask("pad = helper('pad').VirtualPad(gamepads().library)")
    try:
        yard.wait_for("any(line.startswith('Gamepad: Virtual') for line in lines())")
        yard.ask("pad.set(left_y=-0.5)")
        yard.wait_for("abs(walk().speed - 1.5) < 0.01")
        with yard.holding("a"):
            yard.wait_for(
                "walk().route.steps[-1].command.move[0] == -1 and walk().route.steps[-1].command.move[1] > 0.4"
            )
        yard.ask("pad.set(right_x=1, a=True)")
        yard.wait_for("180 < walk().look.heading < 350 and any(step.command.jump for step in walk().route.steps)")
    finally:
        yard.ask("pad.unplug()")
    yard.wait_for("walk().speed == 0 and 'The gamepad was unplugged' in lines()")
    yard.end_walk()


def test_with_no_camera_the_view_stays_and_the_capsule_is_drawn(yard):
    yard.ask(f"{OWN}.camera_mode = 'none'; {OWN}.show_player_shape_color = (1, 0, 1)")
    view = yard.ask("view()")
    yard.start_walk()
    yard.key("w")
    yard.wait_for(f"{POSITION}[1] > 0")
    assert yard.ask("view()") == view
    assert count_of(yard.screenshot("camera-none"), (1, 0, 1)) > 100
    yard.end_walk()


def test_an_external_camera_is_driven_and_put_back(yard):
    yard.ask(f"""
        with in_viewport(): bpy.ops.object.camera_add(location=(5, 5, 5), rotation=(1.2, 0, 2))
        camera = {OWN}.external_camera = bpy.data.objects['Camera']
        {OWN}.camera_mode = 'use_external'
    """)
    everything = "view(), camera.location, camera.rotation_euler, space().use_local_camera, str(window().scene.camera)"
    before = yard.ask(everything)
    yard.start_walk()
    with yard.holding("w"):
        yard.wait_for("camera.location.y > 0.5")
    assert yard.ask("camera.location.z, *camera.rotation_euler") == pytest.approx((1.65, 1.2, 0, 0), abs=0.002)
    assert yard.ask("space().region_3d.view_perspective, space().camera.name") == ["CAMERA", "Camera"]
    yard.screenshot("camera-external")
    yard.end_walk()
    assert yard.ask(everything) == before


def test_the_debug_camera_orbits_and_zooms(yard):
    yard.start_walk()
    yard.key("v")
    yard.wait_for("space().region_3d.view_location.y < -3")
    with yard.holding("Right", "minus"):
        yard.wait_for("walk().orbit.heading > 20 and walk().orbit.distance > 4.5")
    assert yard.ask(POSITION)[:2] == [0, 0]
    yard.screenshot("debug-camera")
    yard.end_walk()


def test_a_lift_carries_the_player_and_the_frame_comes_back(yard):
    yard.ask("""
        with in_viewport():
            moving.slide(moving.add_cuboid('Lift', (3, 3, 0.2), (0, 0, -0.05)), 'location', 2, 10, frames=240)
            bpy.ops.footfall.level_check()
    """)
    yard.open_sidebar()
    yard.screenshot("animation-offer")
    yard.click(*yard.ask("region('UI').x + 32, region('UI').y + region('UI').height - 212"))
    assert yard.ask(f"{OWN}.play_animation"), "the panel should offer to play the animation"
    yard.start_walk()
    yard.wait_for(f"{POSITION}[2] > 1")
    assert yard.ask(f"{POSITION}[2] - bpy.data.objects['Lift'].matrix_world.translation.z") == pytest.approx(
        0.1, abs=0.002
    )
    yard.end_walk()
    assert yard.ask("window().scene.frame_current_final, bpy.data.objects['Lift'].location.z") == pytest.approx(
        [1, -0.05]
    )


def test_a_crate_is_pushed_and_put_back(blender):
    blender.ask(f"""
        with in_viewport():
            crate = helper('moving').add_crate(5)
            bpy.ops.footfall.spawn_add()
        {OWN}.play_animation = {OWN}.use_debug_camera = True
    """)
    blender.start_walk()
    with blender.holding("w"):
        blender.wait_for("crate.matrix_world.translation.y > 2")
    blender.screenshot("crate")
    blender.end_walk()
    assert blender.ask("crate.matrix_world.translation.y, bpy.data.objects.keys()") == [1, ["Crate", "Floor", "Spawn"]]


def test_each_visualizer_and_profiler_item_draws_in_its_colour_and_not_when_off(yard):
    items = [name for name, spec in specs_of(Settings).items() if spec.needs in ("use_visualizer", "use_profiler")]
    assert len(items) == 13 + 10
    # Far enough apart to be told from each other, from the grey scene and from the display.
    levels = (0, 0.5, 1)
    palette = [(r, g, b) for r in levels for g in levels for b in levels if len({r, g, b}) > 1]
    colours = dict(zip(items, palette, strict=False))
    yard.ask(f"""
        with in_viewport():
            moving.add_cuboid('Step', (4, 4, 0.25), (0, 3, 0.125))
            moving.add_cuboid('Beam', (4, 4, 0.2), (0, 3, 2.4))
        space().overlay.show_overlays = False
        {OWN}.use_game_view = False
        {OWN}.use_visualizer = {OWN}.use_profiler = {OWN}.use_debug_camera = True
        for name, colour in {colours!r}.items(): setattr({OWN}, name + '_color', colour)
    """)
    yard.start_walk()
    yard.ask("walk().orbit.heading, walk().orbit.distance = 60, 3")
    seen = set()

    def look_when(condition, name):
        """Contacts last one tick, so the walk's clock is stopped on it."""
        yard.ask(f"""
            def advance(*_):
                for _ in range(5):
                    if not ({condition}):
                        type(walk()).advance(walk(), walk()._now + 1 / 60)
            walk().advance = advance
        """)
        yard.wait_for(condition)
        pixels = yard.screenshot(name)
        seen.update(item for item, colour in colours.items() if count_of(pixels, colour) > 3)

    yard.ask("walk().advance = lambda *_: None")
    with yard.holding("w"):
        look_when("bool(walk().trace.side and walk().trace.stair_rays)", "visualizer-step")
    look_when("walk().speed == 0", "visualizer-rest")
    yard.key("space")
    look_when("bool(walk().trace.up)", "visualizer-ceiling")
    look_when("walk().state.velocity[2] < -1", "visualizer-fall")
    yard.end_walk()
    assert set(items) - seen == set()

    yard.ask(f"for name in {items!r}: setattr({OWN}, name, False)")
    yard.start_walk()
    pixels = yard.screenshot("visualizer-off")
    assert [item for item, colour in colours.items() if count_of(pixels, colour) > 3] == []
    yard.end_walk()


def test_the_spawn_marker_shows_a_jump_arc_that_follows_the_settings(yard):
    def arc_top():
        pixels = yard.screenshot("spawn-preview")[60:715, 60:1045]
        return np.nonzero(np.abs(pixels - (153, 255, 51)).max(axis=2) < 25)[0].min()

    yard.ask("space().show_gizmo = False")
    yard.open_sidebar()
    low = arc_top()
    yard.point_at(*yard.ask("region('UI').x + 120, region('UI').y + region('UI').height - 287"))
    yard.xdo("mousedown", 1)
    try:
        while yard.ask(f"{OWN}.shown.jump_height") < 3:
            before = yard.ask(f"{OWN}.jump_power")
            for _ in range(3):
                yard.xdo("mousemove_relative", 20, 0)
                yard.settle()
            assert yard.ask(f"{OWN}.jump_power") > before
        assert arc_top() < low - 20, "the arc should follow while the field is still being dragged"
    finally:
        yard.xdo("mouseup", 1)


def test_a_walk_is_saved_played_replayed_trailed_and_baked(yard, profile, tmp_path):
    yard.start_walk()
    with yard.holding("w"):
        yard.wait_for(f"{POSITION}[1] > 1")
        yard.xdo("mousemove_relative", 150, 20)
        yard.key("space")
        yard.wait_for(f"{POSITION}[0] > 0.5")
    yard.wait_for("walk().speed == 0 and walk().state.grounded")
    end = yard.ask(POSITION)
    yard.end_walk()
    route, level, trace = (str(tmp_path / name) for name in ("route.json", "level.blend", "trace.json"))
    yard.ask(
        f"bpy.ops.footfall.route_save(filepath={route!r}); bpy.ops.wm.save_as_mainfile(filepath={level!r}, copy=True)"
    )

    yard.ask(f"with in_viewport(): bpy.ops.footfall.route_play(filepath={route!r})")
    yard.wait_for("not walk().is_playing")
    assert yard.ask(POSITION) == end
    yard.end_walk()
    command = ["blender", "--command", "footfall", "replay", level, "--route", route, "--trace", trace]
    subprocess.run(command, env=profile[1], cwd=tmp_path, check=True, timeout=120)
    assert json.loads((tmp_path / "trace.json").read_text())["ticks"][-1]["position"] == end

    yard.ask(f"{OWN}.show_spawn_preview = space().show_gizmo = False")
    without = count_of(yard.screenshot("trail-off"), (1, 0.85, 0.1), 20)
    yard.ask("bpy.context.window_manager.footfall_show_trail = True")
    assert count_of(yard.screenshot("trail"), (1, 0.85, 0.1), 20) > without + 50
    yard.ask("bpy.context.window_manager.footfall_show_trail = False")

    yard.point_at_viewport()
    yard.ask("with in_viewport(): bpy.ops.footfall.route_bake('INVOKE_DEFAULT')")
    yard.settle()
    yard.key("Return")
    yard.wait_for("window().scene.camera is not None")
    yard.ask("window().scene.frame_set(5000)")
    assert yard.ask("window().scene.camera.location") == pytest.approx(np.add(end, (0, 0, 1.65)), abs=0.01)
