"""A designer's questions and their fixes, with real key and mouse events."""

import numpy as np
import pytest

pytestmark = pytest.mark.window

OWN = "window().scene.footfall"
EDITOR = """[
    space().show_region_ui, space().show_region_toolbar, space().show_region_header, space().show_region_tool_header,
    space().overlay.show_overlays,
]"""
SHOWN = "[line.text for line in module('addon.walk.readout').progress_lines(walk())]"
PICKER = "module('addon.blender.runtime').runtime[module('addon.blender.walk.jump_picker').JumpPicker]"
RED, GREEN = (255, 107, 84), (102, 230, 128)


def count_of(pixels, colour, within=12):
    return int((np.abs(pixels[:700, :1040] - colour).max(axis=2) < within).sum())


def click_in_panel(blender, across, down):
    blender.click(*blender.ask(f"region('UI').x + {across}, region('UI').y + region('UI').height - {down}"))


def test_a_step_is_measured_selected_covered_with_a_ramp_and_walked_up(blender):
    blender.ask("""
        with in_viewport():
            parts = [helper('moving').add_cuboid('Step', (2, 6, 0.3), (0, 5 + n / 2, 0.15 + 0.3 * n)) for n in range(5)]
            parts.append(helper('moving').add_cuboid('House', (20, 20, 1), (0, 0, -0.5)))
            for each in parts: each.select_set(True)
            window().view_layer.objects.active = parts[-1]
            bpy.ops.object.join()
            bpy.ops.footfall.spawn_add()
    """)
    blender.open_sidebar()
    before = blender.screenshot("arcs-before")
    blender.ask("bpy.ops.footfall.profile_apply(profile='godot')")
    assert (blender.screenshot("arcs-godot") != before)[100:700, 100:700].any(), "the spawn's arcs should be redrawn"
    blender.start_walk()
    assert blender.ask(EDITOR) == [False] * 5
    with blender.holding("w"):
        blender.wait_for("walk().measured is not None")
    seconds, metres = blender.ask("walk().progress.now")
    assert (
        seconds > 0.2 and metres == pytest.approx(1.55, abs=0.1) and blender.ask(SHOWN)[0].endswith(f"{metres:.1f} m")
    )
    blender.xdo("mousemove_relative", 0, 280)
    blender.xdo("mousemove_relative", 0, 280)
    assert count_of(blender.screenshot("dimension"), RED) > 500
    blender.key("Tab")
    assert blender.ask("interface().menu.current.text, interface().picked.name") == ["0.146 m", "House"]
    assert count_of(blender.screenshot("quiet-hover"), (255, 217, 153)) == 0
    blender.key("Tab")
    blender.end_walk("e")
    assert blender.ask(EDITOR) == [True] * 5
    house = "bpy.data.objects['House']"
    assert blender.ask(f"{house}.mode, 1 <= {house}.data.total_face_sel <= 2") == ["EDIT", True]

    click_in_panel(blender, 190, 115)
    blender.wait_for("'House_Ramp-colonly' in bpy.data.objects")
    blender.point_at_viewport()
    blender.key("ctrl+z")
    blender.wait_for("'House_Ramp-colonly' not in bpy.data.objects")
    blender.key("ctrl+shift+z")
    blender.wait_for("'House_Ramp-colonly' in bpy.data.objects")
    blender.start_walk()
    with blender.holding("w"):
        blender.wait_for("walk().state.last_stood[2] > 1.49")
    blender.end_walk()


def test_a_jump_is_checked_by_two_clicks_and_by_aiming_in_third_person(blender):
    blender.ask(f"""
        with in_viewport():
            helper('moving').add_cuboid('Near', (6, 6, 1), (0, -2, -0.5))
            helper('moving').add_cuboid('Far', (6, 6, 4), (0, 9, -1))
            bpy.ops.footfall.spawn_add()
        {OWN}.camera_mode = 'third_person'
        space().region_3d.view_location, space().region_3d.view_distance = (2, 6, 0), 28
        from bpy_extras.view3d_utils import location_3d_to_region_2d
        def pixel(*at):
            return location_3d_to_region_2d(region(), space().region_3d, at) + Vector((region().x, region().y))
    """)
    blender.open_sidebar()
    click_in_panel(blender, 70, 115)
    blender.click(*blender.ask("pixel(0, -1, 0)"))
    blender.click(*blender.ask("pixel(0, 7, 1)"))
    assert blender.wait_for(f"{PICKER}.result and {PICKER}.result.message").startswith("Gap 5.00 m, 1.00 m up: clears")
    assert count_of(blender.screenshot("jump-picked"), GREEN) > 500
    blender.ask(f"{OWN}.use_run = False")
    blender.point_at_viewport()
    blender.wait_for(f"{PICKER}.result.verdict.endswith('m short')")
    blender.key("Escape")
    blender.wait_for("not window().modal_operators")
    assert count_of(pixels := blender.screenshot("jump-ended"), GREEN) + count_of(pixels, RED) == 0

    blender.start_walk()
    blender.xdo("mousemove_relative", 0, 60)
    blender.wait_for("walk().look.pitch < -5")
    blender.key("j")
    blender.wait_for("any(line.startswith('Gap 5.0') and line.endswith('m short') for line in lines())")
    pixels = blender.screenshot("jump-aimed")
    assert count_of(pixels, RED) > 500 and count_of(pixels, (200, 115, 35), 35) > 2000, "the arc and the body"
    blender.end_walk()


def test_the_keys_of_a_mission(blender):
    blender.ask(f"""
        with in_viewport(): bpy.ops.footfall.mission_add()
        {OWN}.dash_distance = 1
        key = bpy.data.objects['Red Key']
        key.location = bpy.data.objects['Spawn'].location + Vector((1.5, 0, 1))
    """)
    blender.start_walk()
    blender.key("x")
    blender.wait_for(f"'Keys: red' in {SHOWN}[1] and not key.visible_get()")
    assert not blender.ask("bpy.data.objects['Red Door'].visible_get()")
    blender.screenshot("mission-key")
    blender.key("n")
    blender.wait_for(f"'Spawn 2 of 2: Garden Spawn' in {SHOWN} and key.visible_get()")
    blender.key("n")
    blender.key("x")
    blender.wait_for("not key.visible_get()")
    blender.end_walk()
    assert blender.ask("key.visible_get() and bpy.data.objects['Red Door'].visible_get()")
