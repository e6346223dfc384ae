"""Memory through an hour of walking in a storm. Run: python3 .ci/tasks.py bench endurance [MINUTES]. Linux only."""

import gc
import os
import random
import sys
from pathlib import Path

import bpy

import footfall
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.stage import Stage
from footfall.addon.blender.walk.interface import Interface
from footfall.addon.blender.weather.walker import follow_walker
from footfall.addon.walk.walk import Start, Walk

FRAME_RATE = 30
CHECKS = 6


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(minutes):
    bpy.ops.wm.read_homefile(use_empty=True)
    scene, rng = bpy.context.scene, random.Random(1)
    bpy.ops.footfall.gym_add()
    scene.footfall.weather.auto_schedule, scene.footfall.use_profiler = False, True
    bpy.ops.footfall.weather_force(state="storm")
    walk = Walk(Stage(scene, bpy.context.view_layer), read_settings(scene), Start((0, 0, 0)), 0.0)
    interface, frames, sizes = Interface(walk, walk.stage, 0.0), round(minutes * 60 * FRAME_RATE), []
    interface.press("W")
    print("| Minutes | Memory | Against the first |\n|---|---|---|")
    for frame in range(1, frames + 1):
        interface.move_mouse(rng.gauss(0, 30), 0)  # In every frame, which is the worst case for the recording.
        if rng.random() < 0.02:
            interface.press("SPACE")
            interface.release("SPACE")
        interface.advance(frame / FRAME_RATE)
        running = footfall.addon.blender.weather.preview.preview_of(scene)
        running.advance(scene, 1 / FRAME_RATE)  # The weather's own clock is the wall's, which is too slow here.
        walk.push = follow_walker(scene, walk.level, *walk.viewpoint).push
        if frame % (frames // CHECKS) == 0:
            sizes.append(megabytes())
            print(f"| {frame / FRAME_RATE / 60:.0f} | {sizes[-1]:.1f} MB | {sizes[-1] / sizes[0]:.3f} |", flush=True)
    ticks = walk.route.ticks
    print(
        f"\nThe route holds all {ticks:,} ticks. The weather ran {running.game_seconds(scene) / 3600:.0f} game hours."
    )
    return ticks == frames * 60 // FRAME_RATE and sizes[-1] < 1.01 * sizes[0]


if __name__ == "__main__":
    footfall.register()
    is_flat = main(float(sys.argv[1]) if sys.argv[1:] else 60)
    sys.stdout.flush()
    os._exit(0 if is_flat else 1)  # The bpy module can hang while it shuts down.
