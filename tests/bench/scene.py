"""Measures a generated scene of 5 million triangles against each target. It needs about 3 GB of memory.

python3 .ci/tasks.py bench scene
"""

import gc
import os
import random
import subprocess
import sys
import tempfile
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from math import atan2, degrees, dist
from statistics import median
from time import process_time, thread_time

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

import footfall
from footfall.addon.blender.level.cache import LevelCache
from footfall.addon.blender.level.reader import read_level
from footfall.addon.blender.level_files import open_empty_file
from footfall.addon.blender.runtime import runtime
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.stage import Stage
from footfall.addon.collision import World
from footfall.addon.motion import Command, RouteStep
from footfall.addon.motion.character import Character
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from footfall.addon.vectors import DOWN
from support import large_scene
from support.bench import leave, print_table, random_legs, scene_meshes

CORNER = large_scene.SIDE / 2 - 10
ENABLING = """
import os, time, bpy
began = time.thread_time()
import footfall
footfall.register()
print(time.thread_time() - began, flush=True)
os._exit(0)
"""


def seconds(function, *arguments):
    began = process_time()
    function(*arguments)
    return process_time() - began


@contextmanager
def walking(x=0.0, y=0.0):
    """What Walk does up to the first step, but for the window."""
    scene = bpy.context.scene
    with Stage(scene, bpy.context.view_layer) as stage:
        player = stage.player(read_settings(scene), stage.level.world.ray((x, y, 50.0), DOWN).point)
        player.play(RouteStep(1, Command(move=(0.0, 1.0))))
        yield player


def start_walk():
    with walking() as player:
        return player


def one_tree_over_everything():
    """Only the call is timed, and not the gathering of its lists."""
    points, faces = [], []
    for some_points, corners in scene_meshes():
        faces += (corners + len(points)).tolist()
        points += some_points.tolist()
    return seconds(lambda: BVHTree.FromPolygons(points, faces, all_triangles=True))


def timed_tick(player, step):
    began = thread_time()
    player.play(step)
    return thread_time() - began


def run_across():
    """From corner to corner, swerving and jumping where something is in the way."""
    rng, times = random.Random(1), []
    with walking(-CORNER, -CORNER) as player:
        while dist(player.state.position[:2], (CORNER, CORNER)) > 5:
            assert len(times) < 30_000, "stuck on the way"
            (x, y, _), blocked = player.state.position, player.last.blocker is not None
            heading = degrees(atan2(x - CORNER, CORNER - y)) + blocked * rng.uniform(-120, 120)
            leg = RouteStep(30, Command(heading, (0.0, 1.0), run=True, jump=blocked))
            times += [timed_tick(player, step) for step in leg.one_by_one()]
    return times


def side_by_side(*worlds):
    """The mean tick of the same walk in each, taking turns. A collection would count against whichever it fell on."""
    fresh = [World(map(replace, world.bodies)) for world in worlds]
    players = [Character(Simulation(world, Settings()), world.ray((0.0, 0.0, 50.0), DOWN).point) for world in fresh]
    gc.disable()
    times = np.zeros(len(players))
    for leg in random_legs(random.Random(1), 6000):
        for index in random.sample(range(len(players)), len(players)):
            times[index] += sum(timed_tick(players[index], step) for step in leg.one_by_one())
    gc.enable()
    assert len({player.state.position for player in players}) == 1, "the walk left the part that the scenes share"
    return times / 6000


def move(name="Boulder 7"):
    bpy.data.objects[name].location.x += 0.01
    bpy.context.view_layer.update()


def reshape():
    bpy.data.objects["Boulder 7"].data.vertices[0].co.z += 0.01
    bpy.context.view_layer.update()


def select():
    boulder = bpy.data.objects["Boulder 7"]
    boulder.select_set(not boulder.select_get())
    bpy.context.view_layer.update()


def walk_after(edit):
    def once():
        edit()
        return seconds(start_walk)

    return median(once() for _ in range(7))


def bytes_held():
    """By Python and numpy, after a run across the scene."""
    runtime[LevelCache].clear()
    tracemalloc.start()
    run_across()
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held


def editing_slowdown():
    """Moving an object with the add-on enabled and a walk behind it, over the same with the add-on disabled."""
    enabled, disabled = [], []
    for _ in range(5):
        read_level(bpy.context.scene, bpy.context.view_layer)
        enabled += [seconds(move) for _ in range(40)]
        footfall.unregister()
        disabled += [seconds(move) for _ in range(40)]
        footfall.register()
    return median(enabled), median(disabled)


def enabling():
    """With the imports, in new processes. The first one compiles the source, as Blender does once."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        outputs = [subprocess.check_output([sys.executable, "-P", "-c", ENABLING], env=variables) for _ in range(6)]
    return median(float(output.split()[-1]) for output in outputs[1:])


def ms(time):
    return f"{time * 1000:,.{0 if time > 0.1 else 1 if time > 0.001 else 2}f} ms"


def measure():
    """Yields what was measured, the figure, and the target."""
    open_empty_file()
    large_scene.build(0.1)
    tenth = start_walk().motor.world
    open_empty_file()
    large_scene.build()
    first = seconds(start_walk)
    level = runtime[LevelCache].level
    distinct = sum(map(len, {body.mesh for body in level.world.bodies}))
    print(f"{level.triangle_count:,} triangles, {distinct:,} of them distinct, in {len(level.world.bodies):,} bodies\n")

    yield "A second walk", ms(walk_after(select)), "50 ms"
    yield (
        "A walk after one object is moved",
        f"{ms(walk_after(move))}, {runtime[LevelCache].level.meshes_read} meshes read",
        "0 read",
    )
    yield (
        "A walk after one mesh is edited",
        f"{ms(walk_after(reshape))}, {runtime[LevelCache].level.meshes_read} read",
        "1 read",
    )
    times = run_across()
    yield f"The worst of {len(times):,} ticks from corner to corner", ms(max(times)), "16 ms"
    large, small = side_by_side(level.world, tenth)
    yield "Mean tick, over that in a tenth of the scene", f"{large / small:.2f} ({large * 1e6:.0f} µs)", "1"
    yield "Bytes held for each distinct triangle", f"{bytes_held() / distinct:.0f}", "100"
    enabled, disabled = editing_slowdown()
    yield "Moving an object, enabled over disabled", f"{enabled / disabled:.2f} ({ms(enabled)})", "1"
    yield "Enabling", ms(enabling()), "200 ms"
    tree = one_tree_over_everything()
    yield "Walk to the first step, over `FromPolygons`", f"{first / tree:.3f} ({ms(first)} over {ms(tree)})", "0.1"


if __name__ == "__main__":
    footfall.register()
    print_table(["Measure", "Figure", "Target"], list(measure()))
    leave()
