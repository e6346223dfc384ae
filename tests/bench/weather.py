"""What a storm costs in each frame, and to start over grass. Run: python3 .ci/tasks.py bench weather"""

import os
import statistics
import sys
import time

import bpy
import numpy as np

import footfall
from footfall.addon.blender.weather import ticking
from support.scenes import add_box
from support.weather import build_yard, scatter_grass

FRAMES = 300
SIDE = 312  # Quads along the terrain's edge.


def build_level(scene, joined):
    """Rolling ground under 450 roofs, which are one object or many."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=SIDE, y_subdivisions=SIDE, size=160)
    ground = bpy.context.object.data
    points = np.array([vertex.co for vertex in ground.vertices])
    points[:, 2] = np.sin(points[:, 0] / 7) * np.cos(points[:, 1] / 9) - 1
    ground.vertices.foreach_set("co", points.ravel())
    ground.materials.append(bpy.data.materials.new("Ground"))
    bpy.ops.mesh.primitive_cube_add(location=(0, 9, 4), scale=(1.5, 1.5, 0.1))
    roof = bpy.context.object
    for x, y in np.random.default_rng(1).uniform(-78, 78, (449, 2)):
        copy = roof.copy()
        copy.location = (x, y, 4)
        scene.collection.objects.link(copy)
    if joined:
        bpy.ops.object.select_all(action="SELECT")
        bpy.ops.object.join()
    bpy.ops.object.camera_add(location=(0, 0, 1.7), rotation=(1.57, 0, 0))
    scene.camera = bpy.context.object
    return SIDE * SIDE * 2 + 450 * 12


def milliseconds(scene, frame):
    """Percentiles while the viewer walks. The 5th is the least disturbed by other programs."""
    times = []
    for _ in range(FRAMES):
        scene.camera.location.y += 0.02
        bpy.context.view_layer.update()
        began = time.perf_counter()
        frame()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.quantiles(times, n=20)[::9]


def measure(joined):
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    print(f"{build_level(scene, joined):,} triangles in {len(scene.objects) - 1} objects")
    own = scene.footfall.weather
    own.auto_schedule = False
    began = time.perf_counter()
    current = ticking.start(scene)
    print(f"start {time.perf_counter() - began:.2f} s")
    baseline = None
    for state, wet in (("clear", False), ("storm", False), ("storm", True), ("typhoon", True)):
        own.start, own.use_wet_surfaces = state, wet
        current.seek(scene, 3 * 3600)
        fast, median, slow = milliseconds(scene, lambda: ticking.step(scene, current, 1 / 60))
        baseline = baseline or median
        label = f"{state}, wet" if wet else state
        print(f"{label:13} {median:.2f} ms (5% {fast:.2f}, 95% {slow:.2f}), {median / baseline:.1f} times clear")


def measure_grass(count):
    """Processor seconds to start, and to follow one moved crate."""
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    build_yard(scene)
    scatter_grass(count, reach=40)
    crate = add_box("Crate", (0, 3, 0), (1, 4, 1))
    bpy.context.view_layer.update()
    began = time.process_time()
    current = ticking.start(scene)
    started = time.process_time()
    crate.location.x += 1
    current.refresh(scene, read_level=True)
    return started - began, time.process_time() - started


if __name__ == "__main__":
    footfall.register()
    print(f"Blender {bpy.app.version_string}, {os.cpu_count()} cores")
    measure(joined=True)
    measure(joined=False)
    bare = measure_grass(0)
    for count in (0, 5000, 50_000, 500_000):
        start, move = measure_grass(count) if count else bare
        print(
            f"{count:7,} blades: start {start:.2f} s ({start / bare[0]:.1f} times none), "
            f"a moved crate {move:.2f} s ({move / bare[1]:.1f} times none)"
        )
    sys.stdout.flush()
    os._exit(0)  # The bpy module can hang while it shuts down.
