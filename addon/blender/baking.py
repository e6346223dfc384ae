"""Bakes a route to the keyframes of a new camera."""

from math import ceil, radians
from typing import cast

import bpy
import numpy as np
from bpy.types import Camera, EnumProperty, Keyframe, Object, Scene, ViewLayer

from ..arrays import Array
from ..errors import InputError
from ..motion.modes import MODES
from ..motion.route import Route
from ..motion.state import Command
from ..walk.camera import PlayerCamera
from .scene_settings import read_settings
from .stage import Stage


def bake_route(scene: Scene, view_layer: ViewLayer, route: Route, smoothing: float) -> tuple[Object, int, int]:
    """Returns the camera, and its first and last frame. `smoothing` is in seconds."""
    if not route.ticks:
        raise InputError("The route has no steps to bake")
    settings, rate = read_settings(scene, route.settings), scene.render.fps / scene.render.fps_base
    with Stage(scene, view_layer, route.scale, route.animate, route.start_frame) as stage:
        player, scale = stage.player(settings, route.spawn), stage.level.scale
        first = scene.frame_start if stage.start_frame is None else stage.start_frame
        follower, start = PlayerCamera(player), next(route.one_by_one()).command
        view = MODES[start.mode].view_settings(settings)

        def key(command: Command) -> tuple[float, ...]:
            position, heading, pitch = follower.viewpoint(view, command.heading, command.pitch)
            return *position, pitch, heading, view.fov

        rows = [(0.0, 0.0, *key(start))]  # Each begins with the time, and the number of cuts so far.
        mode, farthest = start.mode, view.far_clipping
        for step in route.one_by_one():
            player.play(step)
            cut = follower.follow(step)
            if step.changes or step.command.mode != mode:
                view, mode = MODES[step.command.mode].view_settings(player.settings), step.command.mode
                farthest = max(farthest, view.far_clipping)
            rows.append((rows[-1][0] + player.motor.dt, rows[-1][1] + cut, *key(step.command)))
            if len(rows) == 2 and (follower.chase or step.moved):  # Then the first tick decides where it starts.
                rows[0] = (0.0, *rows[1][1:])

    frames = _per_frame(np.array(rows), rate, smoothing)
    lens = bpy.data.cameras.new("Footfall Route")
    lens.sensor_fit, lens.angle_y = "VERTICAL", radians(frames[0, 5])
    lens.clip_start, lens.clip_end = settings.near_clipping / scale, farthest / scale
    camera = bpy.data.objects.new(lens.name, lens)
    scene.collection.objects.link(camera)
    turns = np.radians(np.column_stack([frames[:, 3] + 90, np.zeros(len(frames)), frames[:, 4]]))
    _add_keys(camera, first, {"location": frames[:, :3] / scale, "rotation_euler": turns})
    if np.ptp(frames[:, 5]) > 1e-3:
        _add_keys(lens, first, {"lens": lens.sensor_height / 2 / np.tan(np.radians(frames[:, 5:]) / 2)})
    return camera, first, first + len(frames) - 1


def _per_frame(ticks: Array, rate: float, smoothing: float) -> Array:
    """Resamples and smooths the rows, but never across a cut."""
    ticks[:, 6] = np.unwrap(ticks[:, 6], period=360)
    times = np.arange(int(ticks[-1, 0] * rate + 1e-6) + 1) / rate
    stretches = ticks[np.searchsorted(ticks[:, 0], times + 1e-9) - 1, 1]
    parts = []
    for stretch in np.unique(stretches):
        own = ticks[ticks[:, 1] == stretch]
        sampled = [np.interp(times[stretches == stretch], own[:, 0], column) for column in own[:, 2:].T]
        parts.append(np.column_stack([_smoothed(column, smoothing * rate / 2) for column in sampled]))
    return np.concatenate(parts)


def _smoothed(values: Array, deviation: float) -> Array:
    """Mirrored about its ends, which therefore stay where they are."""
    if deviation < 0.01 or len(values) < 3:
        return values
    reach = ceil(3 * deviation)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2)
    return np.convolve(np.pad(values, reach, "reflect", reflect_type="odd"), weights / weights.sum(), "valid")


def _add_keys(holder: Object | Camera, first: int, channels: dict[str, Array]) -> None:
    action = holder.animation_data_create().action = bpy.data.actions.new(holder.name)
    linear = cast(EnumProperty, Keyframe.bl_rna.properties["interpolation"]).enum_items["LINEAR"].value
    for path, values in channels.items():
        for axis in range(values.shape[1]):
            curve = action.fcurve_ensure_for_datablock(holder, path, index=axis)
            curve.keyframe_points.add(len(values))
            keys = np.column_stack([first + np.arange(len(values)), values[:, axis]])
            curve.keyframe_points.foreach_set("co", keys.ravel().tolist())
            curve.keyframe_points.foreach_set("interpolation", [linear] * len(values))
            curve.update()
