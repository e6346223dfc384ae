"""Audits in a real window: the time to a result, before and after an edit, and the longest hold on the interface.

python3 .ci/tasks.py bench live LEVELS_FOLDER [NAME ...]

`field` names a flat square of 400 m with a hole, and `tiles` a floor of 4,900 objects. It needs
what the window tests need.
"""

import json
import sys
import time
from itertools import product
from pathlib import Path

import bpy

import footfall
from footfall.addon.blender.level_files import open_empty_file, open_level
from support import window
from support.audit_levels import ground
from support.bench import leave, print_table
from support.scenes import add_mesh

FIELD = {"name": "field", "spawn": (0, -100, 0), "scale": 1.0}
TILES = {"name": "tiles", "spawn": (35, 35, 0), "scale": 1.0}
# Each call is timed on the clock and in processor time, which leaves out the turns of other processes.
PROBES = """
import time
runs, following, overlay = (module(f"addon.blender.audit.{name}") for name in ("runs", "following", "overlay"))
audits = module("addon.blender.runtime").runtime[module("addon.blender.audit.results").Audits]
calls, results, estimates = [], [], []

def probe(holder, name):
    original = getattr(holder, name)
    def timed(*arguments, **keywords):
        wall, own, last = time.perf_counter(), time.thread_time(), audits.last
        try:
            return original(*arguments, **keywords)
        finally:
            calls.append((time.thread_time() - own, time.perf_counter() - wall, f"{holder.__name__}.{name}"))
            if audits.last is not last:
                results.append((time.perf_counter(), len(audits.last.report.findings)))
            if audits.running and audits.running.progress.seconds_left:
                estimates.append((time.perf_counter(), *audits.running.progress[3:]))
    setattr(holder, name, timed)

for place in (runs, "advance"), (following, "advance"), (overlay, "run_slice"):
    probe(*place)
probe(module("operators.audit"), "start_audit")
"""


def save(level, folder, path):
    if level is FIELD:
        open_empty_file()
        parts = (-200, -200, 200, 100), (-200, 106, 200, 200), (-200, 100, 20, 106), (26, 100, 200, 106)
        for part in parts:
            add_mesh("Ground", ground(*part))
    elif level is TILES:
        open_empty_file()
        for x, y in product(range(70), repeat=2):
            add_mesh("Tile", ground(x, y, x + 1, y + 1))
    else:
        open_level(folder / level["file"])
    scene = bpy.context.scene
    scene.footfall.use_scale_override, scene.footfall.scale_override = True, level["scale"]
    scene.cursor.location = [each / level["scale"] for each in level["spawn"]]
    bpy.ops.footfall.spawn_add()
    bpy.ops.wm.save_as_mainfile(filepath=str(path))


def timed(blender, action):
    """Seconds to the first result, to the first with a finding, and to the last."""
    blender.ask(f"results.clear(); estimates.clear(); start = time.perf_counter()\nwith in_viewport(): {action}")
    while not blender.ask("bool(results and not audits.running or audits.trouble)"):
        time.sleep(0.25)
    assert not (trouble := blender.ask("audits.trouble")), trouble
    results = blender.ask("[(at - start, count) for at, count in results]")
    return results[0][0], next((at for at, count in results if count), float("nan")), results[-1][0]


def measure(blender, level, path):
    blender.ask(f"bpy.ops.wm.open_mainfile(filepath={str(path)!r}, load_ui=False)")
    blender.open_sidebar()
    blender.ask("with in_viewport(): bpy.ops.view3d.view_all(); bpy.ops.ed.undo_push()")
    time.sleep(4)  # As a person would, which lets the worker start.
    blender.ask("calls.clear()")
    first, finding, whole = timed(blender, "bpy.ops.footfall.audit('INVOKE_DEFAULT')")
    half_way = blender.ask(f"next((each[1:] for each in estimates if each[0] > start + {whole / 2}), None)")
    blender.screenshot(f"bench-{level['name']}")
    blender.ask("bpy.context.window_manager.footfall_audit_live = True")
    metre, (x, y, z) = 1 / level["scale"], level["spawn"]
    crate = f"size={metre}, location={(x * metre, (y + 1.5) * metre, (z + 0.5) * metre)}"
    edit = timed(blender, f"bpy.ops.mesh.primitive_cube_add({crate}); bpy.ops.ed.undo_push()")[2]
    undo = timed(blender, "bpy.ops.ed.undo()")[2]
    own, _, where = blender.ask("max(calls)")
    wall = blender.ask("max(each[1] for each in calls)")
    said = f"{'up to ' * half_way[1]}{half_way[0]:.0f} s" if half_way else "none"
    seconds = (f"{each:.1f} s" for each in (first, finding, whole, edit, undo))
    return level["name"], *seconds, said, f"{own * 1000:.0f} ms ({where.split('.', 3)[-1]})", f"{wall * 1000:.0f} ms"


def main(folder, *names):
    footfall.register()
    levels = [*json.loads((folder / "levels.json").read_text()), FIELD, TILES]
    with window.started() as blender:
        blender.ask(PROBES)
        rows = []
        for level in (each for each in levels if each["name"] in names or not names):
            save(level, folder, path := blender.folder / f"{level['name']}.blend")
            rows.append(measure(blender, level, path))
    times = ("First result", "First finding", "Whole audit", "After an edit", "After its undo")
    print_table(("Level", *times, "Time left, said half way", "Longest hold", "On the clock"), rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
    leave()
