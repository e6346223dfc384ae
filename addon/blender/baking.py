"""Bakes a route to the keyframes of a new camera."""

from math import ceil, radians

import bpy
import numpy as np
from bpy.types import Camera, Object, Scene, ViewLayer

from ..arrays import Array
from ..cameras.chase import Chase
from ..errors import InputError
from ..motion import Route
from ..motion.eye import FirstPersonCamera
from ..motion.modes import MODES
from ..motion.modes.helicopter import CRAFT
from .scene_settings import read_settings
from .stage import Stage


def bake_route(scene: Scene, view_layer: ViewLayer, route: Route, smoothing: float) -> tuple[Object, int, int]:
    """Returns the camera, and its first and last frame. `smoothing` is in seconds."""
    if not route.ticks:
        raise InputError("The route has no steps to bake")
    settings, rate = read_settings(scene, route.settings), scene.render.fps / scene.render.fps_base
    with Stage(scene, view_layer, route.scale, route.animate, route.start_frame) as stage:
        player, scale = stage.player(settings, route.spawn), stage.level.scale
        first = stage.animation.start_frame if stage.animation else scene.frame_start
        eye, start = FirstPersonCamera(player.state), next(route.one_by_one()).command
        view = MODES[start.mode].view_settings(settings)
        # Time, the stretch between two cuts, the eye, pitch, heading and field of view.
        rows = [(0.0, 0, *eye.position(view, start.heading), start.pitch, start.heading, view.fov)]
        chase, mode, farthest = None, start.mode, view.far_clipping
        for step in route.one_by_one():
            tick, command = player.play(step), step.command
            state, craft = tick.state, CRAFT.get(tick.state)
            is_cut = bool(step.teleport or tick.respawn) or (chase is None) != (craft is None)
            eye.advance(tick, player.settings, is_cut)
            if step.changes or command.mode != mode:
                view, mode = MODES[command.mode].view_settings(player.settings), command.mode
                farthest = max(farthest, view.far_clipping)
            position, heading, pitch = eye.position(view, command.heading), command.heading, command.pitch
            if is_cut:
                chase = Chase(state, craft) if craft else None
            if chase and craft:
                chase.follow(state, craft, player.settings)
                position, heading, pitch = chase.viewpoint(player.motor)
            time, stretch = rows[-1][0] + player.motor.dt, rows[-1][1] + is_cut
            rows.append((time, stretch, *position, pitch, heading, view.fov))
        if start.mode == "helicopter" or route.steps[0].moved:  # The first tick decides where it starts.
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
    """Nothing is blended across a teleport."""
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
    linear = bpy.types.Keyframe.bl_rna.properties["interpolation"].enum_items["LINEAR"].value
    for path, values in channels.items():
        for axis in range(values.shape[1]):
            curve = action.fcurve_ensure_for_datablock(holder, path, index=axis)
            curve.keyframe_points.add(len(values))
            keys = np.column_stack([first + np.arange(len(values)), values[:, axis]])
            curve.keyframe_points.foreach_set("co", keys.ravel().tolist())
            curve.keyframe_points.foreach_set("interpolation", [linear] * len(values))
            curve.update()
