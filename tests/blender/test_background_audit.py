"""The audit in a real background process, with its timers called by hand."""

import os
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

import bpy
import pytest

import footfall
from footfall.addon import api
from footfall.addon.audit.task import Rival
from footfall.addon.blender.audit import runs
from footfall.addon.blender.audit.results import Audits, chosen_finding, last_audit, trouble_of
from footfall.addon.blender.audit.runs import start_audit
from footfall.addon.blender.audit.storage import store_of
from footfall.addon.blender.audit.workers import Workers, close_worker, why_not_in_background
from footfall.addon.blender.level.cache import LevelCache
from footfall.addon.blender.runtime import runtime
from footfall.addon.formats.engines import profile_preset
from support import audit_levels as levels
from support.abilities import WALL_JUMP, DoubleJump, registered
from support.audit_levels import build_scene, planted
from support.audit_timers import large_yard, run_until, settle, tiled_yard
from support.scenes import add_box, fingerprint

ops = bpy.ops.footfall
FAILS_AT_9 = "if state.grounded / (POWER.get(motor.settings) - 9):"


@pytest.fixture(scope="module", autouse=True)
def _end_the_worker():
    yield
    close_worker()


def last():
    return last_audit(bpy.context.scene)


def audit(rival=None):
    start_audit(bpy.context, rival)
    settle()
    return last()


def kinds():
    return [finding.kind for finding in last().report.findings]


def rows():
    return [row.name for row in bpy.context.window_manager.footfall_findings]


def go_live():
    bpy.context.window_manager.footfall_audit_live = True
    settle()


def begin_a_long_audit():
    build_scene(large_yard())
    start_audit(bpy.context)
    run_until(lambda: last() and kinds())
    assert runtime[Audits].running and last().report.verdict == "fail" and not last().report.complete


def test_a_scene_of_many_objects_is_read_after_the_button_has_returned(scene, monkeypatch):
    monkeypatch.setattr(runs, "_MOST_READ_AT_ONCE", 0)
    add_box("Crate")
    assert audit() is None and "spawn marker" in trouble_of(scene)
    build_scene(planted(levels.hole, 1))
    start_audit(bpy.context)
    assert runtime[LevelCache].is_stale and runtime[Audits].running
    settle()
    assert kinds() == ["fall"]


def test_the_background_process_gives_what_a_script_gets(scene):
    yard = planted(levels.doorway, 5, faulty=False)
    levels.floor_around(yard, -1.8, 1, 0, 2.6)
    build_scene(yard)
    scene.cursor.location = yard.at(-1, -1, 0)
    ops.marker_add(kind="LADDER")
    scene.cursor.location = yard.at(30, 0, 0)
    ops.marker_add(kind="KILL")
    before, unreal = fingerprint(), profile_preset("unreal")
    apart = audit(Rival(unreal.name, unreal.changes)).result
    assert runtime[Workers].background.has_started and fingerprint() == before
    ops.audit_compare_profile(profile="unreal")
    assert apart is not last().result and apart.report.findings and apart.report.goals[0].route
    assert apart.comparison[0].regions and apart == last().result


def test_stopping_keeps_what_was_found_and_a_budget_goes_on_from_there(scene):
    begin_a_long_audit()
    ops.audit_stop()
    settle()
    stopped = last().result
    assert stopped.is_final and stopped.is_cut_short and "fall" in kinds()
    scene.footfall.audit.time_budget = 1
    start_audit(bpy.context, go_on=True)
    settle()
    assert last().result.ticks > stopped.ticks and len(last().report.reached) >= len(stopped.report.reached)
    assert "was stopped" in stopped.report.warnings[0] and "budget ran out" in last().report.warnings[0]
    further = last()
    start_audit(bpy.context, go_on=True)
    ops.audit_stop()
    settle()
    assert last() is further


def test_a_script_goes_on_with_a_budget_in_ticks(scene):
    build_scene(tiled_yard())
    scene.footfall.audit.budget = 50
    ops.audit()
    for _ in range(200):
        if ops.audit_continue.poll():
            ops.audit_continue()
    assert last().report.verdict == "pass"


def test_a_crash_is_reported_and_loses_nothing(scene):
    begin_a_long_audit()
    run_until(lambda: any(store_of(scene).folder.glob(f"{store_of(scene).name}.player-????????????.footfall-cache")))
    worker = runtime[Workers].background
    worker.process.kill()
    settle()
    assert "process failed" in trouble_of(scene) and "fall" in kinds() and not worker.folder.exists()
    ticks = last().result.ticks
    assert ops.audit_continue.poll()
    start_audit(bpy.context, go_on=True)
    run_until(lambda: last().result.ticks > ticks)
    assert trouble_of(scene) == ""


def test_live_says_what_is_new_and_what_was_fixed(scene):
    build_scene(yard := tiled_yard())
    go_live()
    assert (last().report.verdict, last().changes.tally) == ("pass", "")
    tile_mode, scene.objects["Tile"].footfall_collision = scene.objects["Tile"].footfall_collision, "NONE"
    settle()
    assert (kinds(), last().changes.tally, last().out_of_date) == (["fall"], "1 new", "")
    holed = last()
    scene.objects["Floor"].select_set(True)
    settle()
    assert last() is holed
    add_box("Far").location = yard.at(40, 0, 0)
    settle()
    assert last() is not holed and last().changes.new == [0]
    moved, scene.footfall.walk_speed = last(), 3.5
    settle()
    assert last() is not moved and last().out_of_date == ""
    scene.objects["Tile"].footfall_collision = tile_mode
    settle()
    assert (kinds(), last().changes.tally, len(rows())) == ([], "1 fixed", 1)
    assert chosen_finding(bpy.context) is None


def test_live_names_what_keeps_it_from_auditing_and_recovers(scene):
    build_scene(tiled_yard())
    go_live()
    spawn = scene.objects["Spawn"]
    spawn.location.x += 100
    settle()
    assert "no floor" in trouble_of(scene) and "level has changed" in last().out_of_date
    spawn.location.x -= 100
    spawn.footfall_spawn = False
    settle()
    assert "spawn marker" in trouble_of(scene)
    spawn.footfall_spawn = True
    settle()
    assert (trouble_of(scene), last().out_of_date) == ("", "")


def test_live_keeps_the_last_result_on_show_until_there_is_news(scene):
    yard = large_yard()
    yard.add("Fence", *(levels.sheet(a, b, high=9) for a, b in pairwise([(-3, 120), (-3, -3), (120, -3)])))
    build_scene(yard)
    scene.footfall.audit.time_budget = 1
    go_live()
    fenced, scene.footfall.audit.time_budget = last(), 120
    scene.objects["Fence"].location.z -= 20
    bpy.context.view_layer.update()
    run_until(lambda: last() is not fenced)
    assert "fall" in kinds() and runtime[Audits].running


def test_a_partial_audit_fixes_nothing(scene):
    build_scene(planted(levels.pit, 1))
    assert audit().report.findings
    scene.footfall.audit.budget, scene.footfall.walk_speed = 1, 3.1
    assert (audit().report.findings, last().changes.tally) == ([], "")


def test_the_result_comes_back_with_the_file_and_says_when_it_is_old(scene, tmp_path):
    build_scene(planted(levels.hole, 2))
    result, path = audit().result, str(tmp_path / "level.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)

    def reopen():
        bpy.ops.wm.open_mainfile(filepath=path)
        assert last() is None
        settle()

    reopen()
    assert (last().result, last().out_of_date, len(rows())) == (result, "", 1)
    assert os.listdir(tmp_path) == ["level.blend"]
    bpy.context.scene.objects["Walls"].location.z += 0.1
    bpy.ops.wm.save_mainfile()
    reopen()
    assert "level has changed" in last().out_of_date
    stored = store_of(bpy.context.scene).result_path
    stored.write_bytes(stored.read_bytes()[:-9])
    reopen()
    assert last() is None


def test_a_registered_ability_is_audited_inside_blender(scene):
    yard = levels.Yard()
    yard.add("End", levels.sheet((-2, 3), (2, 3), high=yard.settings.jump_height + 0.7))
    build_scene(yard)
    go_live()
    assert kinds() == []
    with registered(DoubleJump()):
        settle()
        assert set(kinds()) == {"fall"} and "Double jump" in why_not_in_background()


def test_a_plugin_is_audited_in_the_background_and_live_follows_its_settings(scene, tmp_path):
    yard = levels.Yard()
    yard.add("End", levels.sheet((-2, 3), (2, 3), high=yard.settings.jump_height + 0.7))
    build_scene(yard)
    (plugin := tmp_path / "wall_jump.py").write_text(WALL_JUMP.replace("if state.grounded:", FAILS_AT_9))
    api.load_plugin(plugin)
    try:
        go_live()
        assert set(kinds()) == {"fall"} and runtime[Workers].background.has_started and not why_not_in_background()
        scene.footfall_added_wall_jump__power = 0
        settle()
        assert last().report.verdict == "pass"
        scene.footfall_added_wall_jump__power = 9
        settle()
        assert "wall_jump.py, line 17: ZeroDivisionError" in trouble_of(scene)
    finally:
        api.unload_plugin(plugin)


@pytest.mark.parametrize("fault", ["no program", "no start"])
def test_without_a_background_process_the_audit_runs_inside_blender(scene, monkeypatch, tmp_path, fault):
    close_worker()
    monkeypatch.setattr(runtime[Workers], "cannot_start", "")
    if fault == "no program":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    else:
        monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    build_scene(planted(levels.hole, 1))
    assert audit().report.verdict == "fail" and "did not start" in why_not_in_background()


def test_disabling_the_add_on_ends_the_process(scene):
    build_scene(tiled_yard())
    start_audit(bpy.context)
    run_until(lambda: runtime[Workers].background)
    worker = runtime[Workers].background
    footfall.unregister()
    footfall.register()
    assert not worker.is_alive and not worker.folder.exists()


PARENT = """
import sys, time
sys.path.insert(0, sys.argv[1])
import bpy, footfall
footfall.register()
from support.audit_levels import build_scene
from support.audit_timers import *
from footfall.addon.blender.audit.workers import Workers
bpy.ops.wm.read_homefile(use_empty=True)
build_scene(large_yard())
runs.start_audit(bpy.context)
run_until(lambda: runtime[Audits].running.progress.places)
print("worker", runtime[Workers].background.process.pid, runtime[Workers].background.folder, flush=True)
time.sleep(60)
"""


def is_alive(pid):
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
    stat = Path(f"/proc/{pid}/stat")
    try:
        os.kill(pid, 0)
        return not stat.parent.parent.exists() or ") Z " not in stat.read_text()
    except OSError:
        return False


def test_the_process_ends_when_blender_is_killed():
    command = [sys.executable, "-c", PARENT, str(Path(__file__).parents[1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        _, pid, folder = next(line for line in parent.stdout if line.startswith("worker")).strip().split(" ", 2)
        was_alive = is_alive(int(pid))
        parent.kill()
    deadline = time.monotonic() + 30
    while is_alive(int(pid)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert was_alive and not Path(folder).exists()
