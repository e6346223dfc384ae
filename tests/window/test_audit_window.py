"""The audit in a real window."""

import json
import signal
import subprocess
import sys
import time

import bpy
import numpy as np
import pytest

from support import audit_levels as levels
from support.audit_levels import Yard, build_scene, ground, planted
from support.audit_timers import large_yard, tiled_yard
from support.command import is_searching

pytestmark = pytest.mark.window

AUDIT = "module('addon.blender.runtime').runtime[module('addon.blender.audit.results').Audits]"
WORKERS = "module('addon.blender.runtime').runtime[module('addon.blender.audit.workers').Workers]"


def save(yard, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    build_scene(yard)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


def show(blender, yard):
    blender.ask(f"bpy.ops.wm.open_mainfile(filepath={str(save(yard, blender.folder / 'yard.blend'))!r}, load_ui=False)")
    blender.open_sidebar()
    blender.point_at_viewport()


def invoke(blender, operator, arguments=""):
    blender.ask(f"with in_viewport(): bpy.ops.footfall.{operator}('INVOKE_DEFAULT', {arguments})")


def red(pixels):
    """Of the pins and crosses, in the part of the viewport that the sidebar leaves."""
    return int((np.abs(pixels[150:, 100:700] - (255, 77, 64)).max(axis=2) < 12).sum())


def green(pixels):
    red, green, blue = np.moveaxis(pixels, 2, 0)
    return int(((green > red + 60) & (green > blue + 10)).sum())


def test_findings_stream_in_escape_keeps_them_and_the_audit_goes_on(blender):
    show(blender, large_yard())
    blender.ask("with in_viewport(): bpy.ops.view3d.view_all()")
    plain = green(blender.screenshot("audit-before"))
    invoke(blender, "audit")
    blender.wait_for(f"{AUDIT}.last is not None and len({AUDIT}.last.report.findings)")
    assert blender.ask(f"{AUDIT}.running is not None and not window().modal_operators")
    assert green(blender.screenshot("audit-running")) > plain + 1000
    blender.key("Escape")
    blender.wait_for(f"{AUDIT}.running is None")
    assert blender.ask(f"{AUDIT}.last.outcome").startswith("Fail")
    places = blender.ask(f"len({AUDIT}.last.report.reached)")
    blender.screenshot("audit-stopped")
    invoke(blender, "audit_continue")
    blender.wait_for(f"len({AUDIT}.last.report.reached) > {places}")
    assert blender.ask(f"{WORKERS}.background.has_started and not {WORKERS}.cannot_start")


def test_live_shows_a_deleted_tile_as_a_fall_until_it_is_undone(blender):
    show(blender, tiled_yard())
    blender.ask("""
        with in_viewport():
            bpy.ops.view3d.view_axis(type='TOP')
            space().region_3d.view_location = bpy.data.objects['Tile'].data.vertices[0].co
            space().region_3d.view_distance = 14
            bpy.ops.object.select_all(action='DESELECT')
            bpy.data.objects['Tile'].select_set(True)
            bpy.ops.ed.undo_push(message='Selected')
        bpy.context.window_manager.footfall_audit_live = True
    """)
    state = f"{AUDIT}.running is None and {AUDIT}.last and ({AUDIT}.last.outcome, {AUDIT}.last.changes.tally)"
    blender.wait_for(f"({state}) == ('Pass: 0 errors, 0 notes', '')")
    whole = blender.screenshot("live-whole")
    blender.key("Delete")
    blender.wait_for(f"({state}) == ('Fail: 1 error, 0 notes', '1 new')")
    holed = blender.screenshot("live-new")
    blender.key("ctrl+z")
    blender.wait_for(f"({state}) == ('Pass: 0 errors, 0 notes', '1 fixed')")
    mended = blender.screenshot("live-fixed")
    assert green(holed) < min(green(whole), green(mended)) - 2000
    assert red(holed) > max(red(whole), red(mended)) + 100

    blender.key("Delete")
    blender.wait_for(f"({state}) == ('Fail: 1 error, 0 notes', '1 new')")
    blender.ask("bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath, load_ui=False)")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.last.level_changed")
    assert blender.ask(f"{AUDIT}.last.outcome, bpy.data.is_dirty") == ["Fail: 1 error, 0 notes", False]
    blender.screenshot("live-reopened")


def test_a_finding_is_drawn_framed_watched_and_goes_out_of_date(blender):
    show(blender, planted(levels.hole, 1))
    invoke(blender, "audit")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")
    invoke(blender, "finding_frame")
    drawn = green(blender.screenshot("audit-finding"))
    blender.ask("bpy.context.window_manager.footfall_audit_overlay = 'NONE'")
    assert drawn > green(blender.screenshot("audit-overlay-off")) + 20_000

    invoke(blender, "finding_watch")
    blender.wait_for("not walk().is_playing")
    assert blender.ask("walk().route.ticks") > 60
    blender.end_walk()
    invoke(blender, "finding_walk")
    assert blender.ask(f"(Vector(walk().state.position) - Vector({AUDIT}.last.report.findings[0].position)).length") < 2
    blender.end_walk()

    blender.ask("bpy.data.objects['Floor'].location.z += 1; area().tag_redraw()")
    blender.ask("[each.tag_redraw() for each in area().regions]")
    blender.wait_for(f"{AUDIT}.last.level_changed")


def test_the_floors_colour_is_whole_from_far_away_and_a_roof_still_hides_it(blender):
    yard = Yard()
    yard.matrix = np.eye(4)
    yard.parts = {"Floor": ground(-20, -20, 20, 20), "Roof": ground(5, 5, 19, 19, 4)}
    show(blender, yard)
    invoke(blender, "audit")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")
    blender.ask("space().overlay.show_floor = space().overlay.show_axis_x = space().overlay.show_axis_y = False")

    def painted(distance, xs, ys, z):
        blender.ask(f"""
            own, space().lens = space().region_3d, 250
            own.view_perspective, own.view_location, own.view_distance = "PERSP", (0, 0, 0), {distance}
            own.view_rotation = mathutils.Euler((0.3, 0, 0.4)).to_quaternion()
            own.update()
        """)
        colours = blender.colours_at(f"audit-from-{distance}", *((x, y, z) for x in xs for y in ys))
        return green(np.array([colours])) / len(colours)

    assert [painted(distance, range(-18, -9), range(-14, 19), 0) for distance in (500, 700, 900)] == [1, 1, 1]
    assert painted(300, range(8, 17), range(8, 17), 4) == 0


def test_comparing_through_the_file_browser(blender):
    show(blender, planted(levels.doorway, 5, faulty=False))
    preset = {"format": "footfall.preset", "version": 1, "name": "Heavy", "controller": {"capsule_radius": 0.5}}
    (path := blender.folder / "heavy.json").write_text(json.dumps(preset))
    invoke(blender, "audit_compare", f"filepath={str(path)!r}")
    blender.wait_for("any(each.type == 'FILE_BROWSER' for each in window().screen.areas)")
    blender.point_at(600, 300)
    blender.key("Return")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")
    assert blender.ask(f"[side.goals for side in {AUDIT}.last.comparison]") == [["Goal"], []]


def test_blenders_own_command_runs_jobs(profile):
    folder, environment = profile
    paths = [save(planted(levels.hole, 1, faulty), folder / f"{faulty}.blend") for faulty in (True, False)]
    command = ["blender", "--command", "footfall", "audit", *paths, "--jobs", "2"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1, done.stderr
    assert [line[:20] for line in done.stdout.splitlines() if ".blend: " in line] == [
        "True.blend: 1 error,",
        "False.blend: 0 error",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_first_ctrl_c_ends_blenders_own_command_and_saves_its_cache(profile, tmp_path):
    field = Yard()
    field.add("Field", ground(-4000, -4000, 4000, 4000))
    command = ["blender", "--command", "footfall", "audit", save(field, tmp_path / "a.blend"), "--cache", "cache"]
    with subprocess.Popen(command, env=profile[1], cwd=tmp_path) as process:
        while not is_searching(process.pid):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, len(list((tmp_path / "cache").iterdir()))) == (130, 1)


def test_a_walk_offers_a_ladder_and_climbs_it(blender):
    yard = Yard()
    yard.add("Loft", ground(-2, -2.5, 2, 3, z=3))
    show(blender, yard)
    blender.ask(f"bpy.context.scene.cursor.location = {yard.audit_input().spawn}")
    blender.ask("with in_viewport(): bpy.ops.footfall.marker_add(kind='LADDER')")
    blender.ask(f"bpy.data.objects['Ladder End'].matrix_world.translation = {yard.at(0, 0, 3)}")
    blender.start_walk()
    blender.wait_for("'Jump to take the ladder: Ladder' in lines()")
    blender.screenshot("audit-ladder")
    blender.key("space")
    blender.wait_for(f"walk().state.grounded and abs(walk().state.position[2] - {yard.at(0, 0, 3)[2]}) < 0.01")
    blender.end_walk()


def test_an_imported_link_and_a_bad_mark_are_shown_and_left_as_they_are(blender):
    show(blender, Yard())
    blender.ask("""
        start, end = (bpy.data.objects.new(name, None) for name in ("Rope", "Top"))
        for each in (start, end):
            bpy.context.scene.collection.objects.link(each)
        start["footfall_link"], start["footfall_link_end"], start["footfall_goal"] = "ladder", "Top", "perhaps"
        bpy.context.view_layer.objects.active = start
        bpy.context.scene.footfall.audit.budget = 50
    """)
    invoke(blender, "audit")
    blender.wait_for(f"{AUDIT}.last is not None and {AUDIT}.running is None")
    assert blender.ask(f"{AUDIT}.last.outcome").startswith("Inconclusive")
    blender.screenshot("audit-inconclusive")
    blender.start_walk()
    assert any("footfall_goal" in line for line in blender.ask("lines()"))
    blender.screenshot("walk-warning")
    blender.end_walk()
    assert blender.ask("bpy.data.objects['Rope']['footfall_link_end']") == "Top"
