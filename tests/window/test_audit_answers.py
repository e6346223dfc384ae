"""The audit's answers and fixes, by clicks in the sidebar."""

import bpy
import numpy as np
import pytest

from support.house import GOALS, SPAWN, build_house

pytestmark = pytest.mark.window

AUDIT = "module('addon.blender.runtime').runtime[module('addon.blender.audit.results').Audits]"
PAINT = "module('addon.blender.runtime').runtime[module('addon.blender.audit.overlay')._Floor].paint"
MANAGER = "bpy.context.window_manager"
CHOSEN, ROW = (71, 114, 179), 20  # The theme's colour, and a row's pixels.


@pytest.fixture(autouse=True)
def _own_tab(blender):
    """The Audit panel alone in a tab, so that all of it is in the window."""
    blender.ask("""
        class FOOTFALL_PT_answers(bpy.types.Panel):
            bl_label, bl_category, bl_space_type, bl_region_type = "Audit", "Answers", "VIEW_3D", "UI"
            draw = bpy.types.FOOTFALL_PT_audit.draw
        bpy.utils.register_class(FOOTFALL_PT_answers)
    """)
    yield
    blender.ask("bpy.utils.unregister_class(FOOTFALL_PT_answers)")


def audit_house(blender, steps):
    bpy.ops.wm.read_homefile(use_empty=True)
    build_house(steps, (("Red", SPAWN), ("Blue", (6.5, 5.5, 0))))
    bpy.ops.wm.save_as_mainfile(filepath=str(blender.folder / "house.blend"))
    blender.ask(f"""
        bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "house.blend"), load_ui=False)
        {MANAGER}.footfall_audit_overlay, {MANAGER}.footfall_sight_target = "ACCESS", ""
        own = space().region_3d
        own.view_perspective, own.view_location, own.view_distance = "ORTHO", (7, 4, 0), 24
        own.view_rotation = mathutils.Euler((0.25, 0, 0)).to_quaternion()
        space().overlay.show_extras = bpy.context.scene.footfall.show_spawn_preview = False
        with in_viewport():
            bpy.ops.footfall.audit("INVOKE_DEFAULT")
    """)
    blender.open_sidebar()
    blender.ask("region('UI').active_panel_category = 'Answers'; area().tag_redraw()")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")


def chosen_rows(blender):
    """The heights of the overlay's switch and of the list's chosen row, which have the theme's colour."""
    x, width, y, height = blender.ask("[getattr(region('UI'), name) for name in ('x', 'width', 'y', 'height')]")
    pixels = blender.screenshot("answers-sidebar")[::-1][y : y + height, x : x + width - 30]
    rows = np.flatnonzero((np.abs(pixels - CHOSEN).max(axis=2) < 12).sum(axis=1) > 2)
    return [y + run.mean() for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(run) > 10][::-1]


def click(blender, share, y):
    x, width = blender.ask("region('UI').x, region('UI').width")
    blender.click(x + 15 + share * (width - 55), y)


def is_grey(colour):
    return np.ptp(colour) < 15


def under_list(first_row, rows):
    """The height of the first button below a list."""
    return first_row - ROW * rows - 24


def test_a_finding_shows_its_figure_selects_its_faces_and_is_covered_with_a_ramp(blender):
    audit_house(blender, steps=8)
    floor, seam, hole, tread = blender.colours_at(
        "answers-floor", (6.25, 5.25, 0), (6, 5, 0), (1.5, 4.4, 0), (9, 4.3, 1.08)
    )
    assert floor[1] > floor[0] + 50 and np.abs(floor - seam).max() < 25 and is_grey(hole) and is_grey(tread)
    kinds = blender.ask(f"[each.kind for each in {AUDIT}.last.report.findings]")
    index, (_, first) = kinds.index("stairs_blocked"), chosen_rows(blender)

    def amber():
        return (np.abs(blender.screenshot("answers-finding")[100:620, 100:740] - (255, 194, 71)).max(axis=2) < 12).sum()

    before = amber()
    click(blender, 0.5, first - ROW * index)
    assert blender.ask(f"{MANAGER}.footfall_finding") == index and amber() > before + 600
    buttons = under_list(first, min(len(kinds), 5))
    click(blender, 0.25, buttons - ROW)
    blender.wait_for("bpy.context.mode == 'EDIT_MESH'")
    blender.screenshot("answers-faces")
    middles = blender.ask("""
        import bmesh
        edited = bmesh.from_edit_mesh(bpy.data.objects["House"].data)
        [face.calc_center_median() for face in edited.faces if face.select]
    """)
    assert len(middles) > 8 and all(x >= 8 and 3 <= y <= 8 for x, y, _ in middles if y < 7)
    click(blender, 0.5, buttons - 2 * ROW)
    blender.wait_for("any('Ramp' in each.name for each in bpy.data.objects)")
    blender.ask("with in_viewport(): bpy.ops.footfall.audit('INVOKE_DEFAULT')")
    blender.wait_for(f"{AUDIT}.running is None and 'Bell' in [each.goal for each in {AUDIT}.last.report.times]")
    assert "stairs_blocked" in blender.ask(f"[each.kind for each in {AUDIT}.last.changes.fixed]")


def test_times_are_listed_drawn_and_watched_and_sight_follows_the_object_and_the_weather(blender):
    audit_house(blender, steps=12)
    switch = chosen_rows(blender)[0]
    click(blender, 0.56, switch)
    blender.wait_for(f"{PAINT}.colouring.is_scale")
    near, far = blender.colours_at("answers-time", (0.5, 2.4, 0), (3, 9.6, 2.88))
    assert near[0] > near[2] + 40 and far[2] > far[0]
    first = chosen_rows(blender)[1]
    behind_the_wall = (4, 0.05, 0)
    assert is_grey(*blender.colours_at("answers-time", behind_the_wall))
    click(blender, 0.97, switch)
    assert not is_grey(*blender.colours_at("answers-through", behind_the_wall))
    click(blender, 0.97, switch)
    click(blender, 0.5, first - ROW)
    assert blender.ask(f"{MANAGER}.footfall_goals[{MANAGER}.footfall_goal].name") == "Bell"
    click(blender, 0.5, first)
    buttons = under_list(first, 3)
    click(blender, 0.5, buttons - 2 * ROW - 5)
    blender.screenshot("answers-table")
    blender.key("Escape")
    click(blender, 0.5, buttons)
    blender.wait_for("session() is not None and not walk().is_playing")
    assert blender.ask(f"(Vector(walk().state.position) - Vector({GOALS['Chest']})).length") < 1.5
    blender.end_walk()

    click(blender, 0.78, switch)
    blender.ask("bpy.context.view_layer.objects.active = bpy.data.objects['Chest']; area().tag_redraw()")
    blender.wait_for(f"{PAINT} is not None and {PAINT}.colouring.title == 'Chest'")
    points = (7, 1.5, 0), (3.5, 1, 0), (4, 6, 0)
    seen, hidden, distant = blender.colours_at("answers-sight", *points)
    assert seen[0] > seen[2] + 80 and hidden[2] > hidden[0] and np.abs(distant - seen).max() < 25
    blender.ask("""
        own = bpy.context.scene.footfall.weather
        own.playing = False
        with in_viewport():
            bpy.ops.footfall.weather_force(state="fog")
        space().shading.type = "SOLID"
        own.state_editor.state, own.state_editor.visibility, own.time_of_day = "fog", 5, 12
    """)
    blender.wait_for(f"{PAINT}.colouring.keys[1][0] == 'Beyond 5 m sight'")
    still_seen, _, lost = blender.colours_at("answers-sight-fog", *points)
    assert still_seen[0] > still_seen[2] + 80 and lost[2] > lost[0] + 50
