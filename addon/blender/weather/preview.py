"""The running preview: its clock, its viewer and its shelter.

The file is the truth. A `Preview` holds no data block, and is made anew after an undo or a load.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Depsgraph, Scene, ViewLayer

from ...errors import InputError
from ...weather.playback import LATEST, Cue, Playback, Snapshot
from ..level.cache import LevelCache
from ..runtime import runtime
from . import builder, viewers, wet
from .channels import Channels
from .overrides import NOTE
from .pose import Pose, Viewer
from .rig import rig_of
from .settings import scene_weather, settings_of
from .shelter import Shelter
from .sound import Mixer

_LONGEST_STEP = 1.0  # Seconds. After a stall the weather goes on from where it was.


class Preview:
    def __init__(self, scene: Scene) -> None:
        self.scene_id = scene.session_uid
        self.mixer = Mixer()
        self.walker: Viewer | None = None
        self._walk_offset = 0.0  # Game seconds that a walk has added to the timeline's.
        self._walk_time: float | None = None
        self.level_changed_at: float | None = None
        self.is_writing = False
        self.is_shown = True
        self.shelter = Shelter()
        self.ticked_at = time.perf_counter()
        self.written = Channels()
        self._source: tuple[Any, ...] = ()
        self._playback: Playback

    @property
    def scene(self) -> Scene | None:
        return next((each for each in bpy.data.scenes if each.session_uid == self.scene_id), None)

    def playback(self, scene: Scene) -> Playback:
        preset, cues = scene_weather(scene), scene[NOTE].get("cues", "[]")
        if self._source != (preset.options, preset.rules, cues):
            self._playback = Playback(preset.options, [Cue(*each) for each in json.loads(cues)], preset.rules)
            self._source = (preset.options, preset.rules, cues)
        return self._playback

    def game_seconds(self, scene: Scene) -> float:
        return min(max(scene[NOTE].get("clock", 0.0) + self._from_timeline(scene), 0.0), LATEST)

    def snapshot(self, scene: Scene) -> Snapshot:
        return self.playback(scene).at(self.game_seconds(scene))

    def seek(self, scene: Scene, game_seconds: float) -> None:
        """On the timeline this shifts the weather, so that the current frame shows that time."""
        scene[NOTE]["clock"] = min(max(game_seconds, 0.0), LATEST) - self._from_timeline(scene)
        self.show(scene)

    def force(self, scene: Scene, state: str, blend_seconds: float) -> None:
        """Forces a state from now on, in place of any that were forced later."""
        scene_weather(scene).options.registry().state(state)
        note, now = scene[NOTE], self.game_seconds(scene)
        earlier = [cue for cue in json.loads(note.get("cues", "[]")) if cue[0] < now]
        note["cues"] = json.dumps([*earlier, Cue(now, state, blend_seconds)])
        self.show(scene)

    def has_cues(self, scene: Scene) -> bool:
        return scene[NOTE].get("cues", "[]") != "[]"

    def clear_cues(self, scene: Scene) -> None:
        scene[NOTE]["cues"] = "[]"
        self.show(scene)

    def advance(self, scene: Scene, seconds: float | None = None) -> None:
        """By the wall clock, unless `seconds` is given."""
        now, settings, note = time.perf_counter(), settings_of(scene), scene[NOTE]
        seconds = min(now - self.ticked_at, _LONGEST_STEP) if seconds is None else seconds
        self.ticked_at = now
        passed = seconds * scene_weather(scene).options.time_scale
        if settings.clock == "TIMER" and settings.playing:
            note["clock"] = min(note.get("clock", 0.0) + passed, LATEST)
        elif settings.clock == "TIMELINE" and self.walker:
            # A walk that plays the scene moves and loops the frame, which must neither hurry nor rewind the weather.
            now_shown = self._from_timeline(scene)
            self._walk_time = (now_shown if self._walk_time is None else self._walk_time) + passed
            self._walk_offset += self._walk_time - now_shown

    def release_walker(self) -> None:
        self.walker, self._walk_offset, self._walk_time = None, 0.0, None

    def is_moving(self, scene: Scene) -> bool:
        settings = settings_of(scene)
        return settings.playing if settings.clock == "TIMER" else bool(self.walker) or viewers.is_animation_playing()

    def pose(self, scene: Scene, snapshot: Snapshot, viewer: Viewer) -> Pose:
        return Pose(snapshot, viewer, rig_of(scene), settings_of(scene), scene_weather(scene), bool(self.walker))

    def show(self, scene: Scene, depsgraph: Depsgraph | None = None) -> tuple[Snapshot, Viewer]:
        snapshot, viewer = self.snapshot(scene), self.viewer(scene, depsgraph)
        self.pose(scene, snapshot, viewer).channels.write(scene, rig_of(scene), self.written)
        return snapshot, viewer

    def viewer(self, scene: Scene, depsgraph: Depsgraph | None = None) -> Viewer:
        scale = rig_of(scene)["scale"]
        if depsgraph and depsgraph.mode == "RENDER":
            return viewers.camera_viewer(scene, scale, depsgraph)
        return self.walker or viewers.viewport_viewer(scene, scale) or viewers.camera_viewer(scene, scale, depsgraph)

    @contextmanager
    def writing(self, view_layer: ViewLayer) -> Iterator[None]:
        """Evaluates our changes apart from the user's, so that nothing takes them for an edit of the level."""
        if self.is_writing:
            yield
            return
        view_layer.update()
        cache = runtime[LevelCache]
        was_reading, self.is_writing, cache.is_reading = cache.is_reading, True, True
        try:
            yield
            view_layer.update()
        finally:
            self.is_writing, cache.is_reading = False, was_reading

    def refresh(self, scene: Scene, read_level: bool) -> None:
        """Follows the switches and, with `read_level`, the edits made to the level since it was last read."""
        view_layer, rig = viewers.view_layer_of(scene), rig_of(scene)
        with self.writing(view_layer):
            builder.apply_switches(scene, view_layer, rig)
            if read_level:
                self.level_changed_at = None
                view_layer.update()
                self.shelter.update(rig, scene, view_layer)
                if settings_of(scene).use_wet_surfaces:
                    wet.wet_level(rig, self.shelter.meshes)
                else:
                    wet.dry_level(rig)
            self.written = Channels()
            self.show(scene)

    def _from_timeline(self, scene: Scene) -> float:
        if settings_of(scene).clock != "TIMELINE":
            return 0.0
        seconds = (scene.frame_current_final - scene.frame_start) * scene.render.fps_base / scene.render.fps
        return seconds * scene_weather(scene).options.time_scale + self._walk_offset


class PreviewState:
    def __init__(self) -> None:
        self.current: Preview | None = None
        self.suspended: tuple[int, dict[str, Any]] | None = None  # The scene's session_uid, and its clock and cues.
        self.resumes_on_load = True


def preview_of(scene: Scene) -> Preview | None:
    current = runtime[PreviewState].current
    return current if current and current.scene_id == scene.session_uid and rig_of(scene) and scene.get(NOTE) else None


def running(scene: Scene) -> Preview:
    if found := preview_of(scene):
        return found
    raise InputError("The weather preview is off; start it first")
