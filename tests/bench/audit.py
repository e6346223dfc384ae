"""Audits real levels: time, also after an edit, replay of every route, and coverage of a random walk.

    python3 .ci/tasks.py bench audit LEVELS_FOLDER [NAME ...] [--scaling]

The folder holds a levels.json that gives each level's name, file, scale and spawn. --scaling gives
the growth with area.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import time
from dataclasses import replace
from math import dist
from pathlib import Path

import bpy
import numpy as np

import footfall
from footfall.addon.audit.batch import batch_work
from footfall.addon.audit.cache import AuditCache
from footfall.addon.audit.input import AuditInput, Budget
from footfall.addon.audit.nearness import CELL, Nearby, cell_of
from footfall.addon.audit.run import Audit
from footfall.addon.blender.level.reader import read_level
from footfall.addon.blender.level_files import open_level
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.formats.audit_page import write_page
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.motion import Command, Route, RouteStep, play
from footfall.addon.motion.passages import Link, Passages
from footfall.addon.settings import Settings
from support.shapes import block

WALK_TICKS = 100_000


def load(folder, level):
    open_level(folder / level["file"])
    world = read_level(bpy.context.scene, bpy.context.view_layer, level["scale"]).world
    return AuditInput(world, Settings(), tuple(level["spawn"]))


def timed(audit_input, cache=None):
    """The report, the processor time, and the longest slice between two pauses."""
    audit, longest = Audit(audit_input, cache), 0.0
    start, last = time.process_time(), time.perf_counter()
    for _ in audit.steps():
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return audit.report, time.process_time() - start, longest


def with_a_crate(audit_input):
    """Beside the spawn, where most routes pass. Nothing of the old world's trees is kept."""
    x, y, z = audit_input.spawn
    crate = Body("Crate", Mesh.of_triangles(block((x - 0.5, y + 1, z), (x + 0.5, y + 2, z + 1))), np.eye(4))
    return replace(audit_input, world=World([*audit_input.world.bodies, crate]))


def replays(finding, audit_input):
    """Through a file, in a world with empty caches."""
    with tempfile.TemporaryDirectory() as folder:
        write_route(Path(folder, "route.json"), finding.route)
        route, _ = read_route(Path(folder, "route.json"))
    *earlier, last = play(route, World(audit_input.world.bodies), Settings(**route.settings))
    end = last.fell_from if finding.kind == "fall" else last.position
    return end is not None and dist(end, finding.position) < 1e-9 and not any(state.respawned for state in earlier)


def random_walk(audit_input, seed):
    """One standing position for each cell and half metre of height."""
    rng, route = random.Random(seed), Route(audit_input.spawn)
    while route.ticks < WALK_TICKS:
        run, crouch, jump = (rng.random() < chance for chance in (0.4, 0.1, 0.3))
        route.steps.append(RouteStep(rng.randint(20, 90), Command(rng.uniform(0, 360), (0, 1), run, crouch, jump)))
    stood = (state.position for state in play(route, audit_input.world, audit_input.settings) if state.grounded)
    return list({(cell_of(position), round(position[2] / CELL)): position for position in stood}.values())


def check(name, audit_input, options):
    report, seconds, longest = timed(audit_input, cache := AuditCache())
    again = timed(with_a_crate(audit_input), cache)[1]
    stood, reached = random_walk(audit_input, options.seed), [spot.position for spot in report.reached]
    heights = {}
    for position in reached:
        heights.setdefault(cell_of(position), []).append(position[2])
    same_cell = [any(abs(z - each[2]) <= CELL for z in heights.get(cell_of(each), ())) for each in stood]
    nearby = Nearby(reached, CELL, CELL)
    missed = [each for each, found in zip(stood, same_cell, strict=True) if not found]
    near = np.mean([each in nearby for each in stood])
    replayed = sum(replays(finding, audit_input) for finding in report.findings)
    print(
        f"{name}: {seconds:.1f} s, after an edit {again:.1f} s ({again / seconds:.2f}), "
        f"longest slice {longest * 1000:.0f} ms, {report.ticks:,} ticks, "
        f"{len(reached):,} places, complete {report.complete}; {report.tally}; "
        f"{replayed} of {len(report.findings)} routes replay; of {len(stood):,} cells of the random walk, "
        f"{np.mean(same_cell):.2%} are reached and {near:.2%} are within {CELL} m",
        flush=True,
    )
    if options.pages:
        write_page(options.pages / f"{name}.html", name, report)
    if options.verbose:
        for finding in report.findings:
            print("  ", np.round(finding.position, 1), len(finding.extent), finding.message)
        print("   missed:", np.round(missed[:30], 1).tolist())
    return report.complete and replayed == len(report.findings) and np.mean(same_cell) >= 0.99


def tiled(audit_input, copies):
    """Copies side by side, joined by teleporters beside their spawns."""
    pitch = np.ceil(audit_input.world.high[0] - audit_input.world.low[0]) + 40
    bodies, spawns = [], []
    for index in range(copies):
        shift = np.eye(4)
        shift[0, 3] = index * pitch
        bodies += [replace(body, matrix=shift @ body.matrix) for body in audit_input.world.bodies]
        spawns.append((audit_input.spawn[0] + float(index * pitch), *audit_input.spawn[1:]))
    links = [
        Link(f"Link {index}", "teleporter", (x + 1.5, y, z), (spawns[index + 1][0] - 1.5, y, z))
        for index, (x, y, z) in enumerate(spawns[:-1])
    ]
    return replace(audit_input, world=World(bodies), volumes=Passages(links), budget=Budget(10**9))


def megabytes(field):
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def scaling(name, audit_input):
    before, rows = megabytes("VmRSS"), []
    for copies in (1, 10):
        Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
        report, seconds, _ = timed(tiled(audit_input, copies))
        rows.append(np.array([len(report.reached), seconds, megabytes("VmHWM") - before]))
        print(f"{name} x{copies}: {rows[-1][0]:,.0f} places, {seconds:.1f} s, {rows[-1][2]:.0f} MB", flush=True)
    area, seconds, memory = rows[1] / rows[0]
    print(f"{area:.1f} times the area takes {seconds:.1f} times as long and {memory:.1f} times the memory")
    return area > 9 and max(seconds, memory) < 1.3 * area


@batch_work()
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--scaling", action="store_true", help="compare one copy with ten (Linux only)")
    parser.add_argument("--budget", type=int, default=Budget().ticks, help="in ticks")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pages", type=Path, help="a folder for each level's page")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    footfall.register()
    results = []
    for level in json.loads((options.folder / "levels.json").read_text()):
        if not options.names or level["name"] in options.names:
            audit_input = replace(load(options.folder, level), budget=Budget(options.budget))
            results.append(
                scaling(level["name"], audit_input) if options.scaling else check(level["name"], audit_input, options)
            )
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    os._exit(status)  # The bpy module can hang while the interpreter shuts down.
