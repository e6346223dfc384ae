"""Writes a copy of the file in which the weather is keyframes, and needs no add-on."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...errors import InputError
from ...formats.writing import BLEND, check_output
from ..runtime import runtime
from . import lifecycle, preview, ticking, viewers
from .channels import Channel, Channels
from .rig import marked, our_blocks, rig_of
from .settings import settings_of
from .shading import ViewportShading

_CARRIER = "Sun"  # Holds the keys of the scene's values, so that the user's own action is left alone.
Keys = list[tuple[int, Any]]


def bake(scene: Scene, path: Path) -> None:
    """Covers the scene's frame range, as its camera sees it. The open file stays as it was."""
    if scene.camera is None:
        raise InputError("The scene has no camera for the weather to follow; add one first")
    if bpy.data.filepath and path.resolve() == Path(bpy.data.filepath).resolve():
        raise InputError(f"{path} is the open file; bake to another name")
    check_output(path, BLEND)
    was_on, frame = preview.preview_of(scene) is not None, (scene.frame_current, scene.frame_subframe)
    had_animation = scene.animation_data is not None
    current = ticking.start(scene)
    rig = rig_of(scene)
    try:
        rig_keys, scene_keys = _record(scene, current)
        scene.frame_set(frame[0], subframe=frame[1])
        _key_rig(scene, rig, rig_keys)
        _key_scene(scene, rig, scene_keys)
        _save_with_rig(rig, path)
    except RuntimeError as error:
        raise InputError(f"{path}: cannot write: {str(error).removeprefix('Error: ').strip()}") from None
    finally:
        lifecycle.suspend()
        if not had_animation:
            scene.animation_data_clear()
        scene.frame_set(frame[0], subframe=frame[1])
        if was_on:
            lifecycle.resume()
        else:
            ticking.stop()


def _save_with_rig(rig: Scene, path: Path) -> None:
    lifecycle.mend()
    blocks = [each for each in our_blocks() if each.is_runtime_data]
    rig["baked"], rig["shadings"] = True, runtime[ViewportShading].to_json()
    try:
        for each in blocks:
            each.is_runtime_data = False
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, check_existing=False)
    finally:
        del rig["baked"]
        for each in blocks:
            each.is_runtime_data = True


def _record(scene: Scene, current: preview.Preview) -> tuple[dict[Channel, Keys], dict[str, Keys]]:
    """On the timer, the first frame shows the present weather."""
    rig_keys: dict[Channel, Keys] = defaultdict(list)
    scene_keys: dict[str, Keys] = defaultdict(list)
    playback, rig, view_layer = current.playback(scene), rig_of(scene), viewers.view_layer_of(scene)
    per_frame = playback.options.time_scale * scene.render.fps_base / scene.render.fps
    on_timer = settings_of(scene).clock == "TIMER"
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        snapshot = playback.at(current.game_seconds(scene) + on_timer * (frame - scene.frame_start) * per_frame)
        viewer = viewers.camera_viewer(scene, rig["scale"], view_layer.depsgraph)
        channels: Channels = current.pose(scene, snapshot, viewer).channels
        for keys, value in (
            *((rig_keys[channel], value) for channel, value in channels.rig.items()),
            *((scene_keys[name], value) for name, value in channels.scene.items()),
        ):
            if not keys or keys[-1][1] != value:
                keys.append((frame, value))
    return rig_keys, scene_keys


def _key_rig(scene: Scene, rig: Scene, recorded: dict[Channel, Keys]) -> None:
    """What never changes gets a value and no keys."""
    first = Channels()
    first.rig = {channel: keys[0][1] for channel, keys in recorded.items()}
    first.write(scene, rig, Channels())
    for channel, keys in recorded.items():
        if len(keys) > 1 and (found := channel.resolve(rig)):
            holder, name = found
            base = "" if holder == holder.id_data else holder.path_from_id()
            _key(holder.id_data, base + name if name.startswith("[") else holder.path_from_id(name), keys)


def _key_scene(scene: Scene, rig: Scene, recorded: dict[str, Keys]) -> None:
    carrier = rig[_CARRIER]
    for name, keys in recorded.items():
        path, is_vector = f'["{name}"]', isinstance(keys[0][1], tuple)
        carrier[name] = scene[name] = keys[0][1]
        _key(carrier, path, keys)
        for index in range(3) if is_vector else (-1,):
            curve: Any = scene.driver_add(path, index)
            curve.driver.type = "AVERAGE"  # Runs even where scripts are not allowed to.
            target = curve.driver.variables.new().targets[0]
            target.id, target.data_path = carrier, f"{path}[{index}]" if is_vector else path


def _key(block: Any, path: str, keys: Keys) -> None:
    """Each value holds until the next, so flashes stay sharp and wrapping values never sweep backward."""
    animation = block.animation_data or block.animation_data_create()
    if animation.action is None:
        animation.action = marked(bpy.data.actions.new("Footfall Weather"))
    rows = [value if isinstance(value, tuple) else (value,) for _, value in keys]
    for index, values in enumerate(zip(*rows, strict=True)):
        curve = animation.action.fcurve_ensure_for_datablock(block, path, index=index)
        points = curve.keyframe_points
        points.add(len(keys))
        points.foreach_set(
            "co", [part for (frame, _), value in zip(keys, values, strict=True) for part in (frame, value)]
        )
        points.foreach_set("interpolation", [0] * len(keys))  # Constant.
        curve.update()
