"""The running preview: its clock, its viewer, and keeping it in step with the file.

The file is the truth. A `Preview` holds no data block, and is made anew after an undo or a load.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import bpy
from bpy.types import Depsgraph, Scene, ViewLayer

from ...errors import InputError
from ...formats.weather import WeatherPreset
from ...weather.playback import LATEST, Cue, Moment, Playback
from ..level.cache import LevelCache
from ..runtime import runtime
from ..units import metres_per_unit
from . import borrowing, rig, viewers
from .channels import Channels
from .pose import Pose, Viewer
from .presets import scene_weather
from .stage import is_baked, is_owned, stage_of

_LONGEST_STEP = 1.0  # Seconds. After a stall the weather goes on from where it was.
_RUN = ("clock", "cues")  # What the stage remembers of a run.


class Preview:
    current: ClassVar["Preview | None"] = None
    shadings: ClassVar[borrowing.Shadings] = {}  # Undo leaves viewports alone, so this outlives an undone start.
    suspended: ClassVar[tuple[int, dict[str, Any]] | None] = None

    def __init__(self, scene: Scene) -> None:
        from .sound import Mixer  # Here, because the audio module loads numpy.

        self.scene_id = scene.session_uid
        self.mixer = Mixer()
        self.walker: Viewer | None = None
        self.walked = 0.0  # Game seconds that a walk has added to the timeline's.
        self.shown_in_walk: float | None = None
        self.level_changed_at: float | None = None
        self.is_writing = False
        self.ticked_at = time.perf_counter()
        self.written = Channels()
        self._source: tuple[Any, ...] = ()
        self._playback: Playback

    @property
    def scene(self) -> Any:
        return next((each for each in bpy.data.scenes if each.session_uid == self.scene_id), None)

    def playback(self, scene: Scene) -> Playback:
        preset, cues = scene_weather(scene), stage_of(scene).get("cues", "[]")
        if self._source != (preset.options, preset.rules, cues):
            self._playback = Playback(preset.options, [Cue(*each) for each in json.loads(cues)], preset.rules)
            self._source = (preset.options, preset.rules, cues)
        return self._playback

    def game_seconds(self, scene: Scene) -> float:
        return min(max(stage_of(scene).get("clock", 0.0) + self._from_timeline(scene), 0.0), LATEST)

    def moment(self, scene: Scene) -> Moment:
        return self.playback(scene).at(self.game_seconds(scene))

    def seek(self, scene: Scene, game_seconds: float) -> None:
        """On the timeline this shifts the weather, so that the current frame shows that time."""
        stage_of(scene)["clock"] = min(max(game_seconds, 0.0), LATEST) - self._from_timeline(scene)
        self.show(scene)

    def call_for(self, scene: Scene, state: str, blend_seconds: float) -> None:
        """Forces a state from now on, in place of any that were called for later."""
        scene_weather(scene).options.registry().state(state)
        stage, now = stage_of(scene), self.game_seconds(scene)
        earlier = [cue for cue in json.loads(stage.get("cues", "[]")) if cue[0] < now]
        stage["cues"] = json.dumps([*earlier, Cue(now, state, blend_seconds)])
        self.show(scene)

    def forget_cues(self, scene: Scene) -> None:
        stage_of(scene)["cues"] = "[]"
        self.show(scene)

    def advance(self, scene: Scene, seconds: float | None = None) -> None:
        """By the wall clock, unless `seconds` is given."""
        now, own, stage = time.perf_counter(), scene.footfall.weather, stage_of(scene)
        seconds = min(now - self.ticked_at, _LONGEST_STEP) if seconds is None else seconds
        self.ticked_at = now
        passed = seconds * scene_weather(scene).options.time_scale
        if own.clock == "TIMER" and own.playing:
            stage["clock"] = min(stage.get("clock", 0.0) + passed, LATEST)
        elif own.clock == "TIMELINE" and self.walker:
            # A walk that plays the scene moves and loops the frame, which must neither hurry nor rewind the weather.
            now_shown = self._from_timeline(scene)
            self.shown_in_walk = (now_shown if self.shown_in_walk is None else self.shown_in_walk) + passed
            self.walked += self.shown_in_walk - now_shown

    def is_moving(self, scene: Scene) -> bool:
        own = scene.footfall.weather
        return own.playing if own.clock == "TIMER" else bool(self.walker) or viewers.is_animation_playing()

    def pose(self, scene: Scene, moment: Moment, viewer: Viewer) -> Pose:
        return Pose(moment, viewer, stage_of(scene), scene.footfall.weather, scene_weather(scene), bool(self.walker))

    def show(self, scene: Scene, depsgraph: Depsgraph | None = None) -> tuple[Moment, Viewer]:
        moment, viewer = self.moment(scene), self.viewer(scene, depsgraph)
        self.pose(scene, moment, viewer).channels.write(scene, stage_of(scene), self.written)
        return moment, viewer

    def viewer(self, scene: Scene, depsgraph: Depsgraph | None = None) -> Viewer:
        scale = stage_of(scene)["scale"]
        if depsgraph and depsgraph.mode == "RENDER":
            return viewers.camera_viewer(scene, scale, depsgraph)
        return self.walker or viewers.viewport_viewer(scene, scale) or viewers.camera_viewer(scene, scale, depsgraph)

    @contextmanager
    def writing(self, view_layer: ViewLayer) -> Iterator[None]:
        """Evaluates our changes apart from the user's, so that nothing takes them for an edit of the level."""
        view_layer.update()
        before = self.is_writing, runtime[LevelCache].is_reading
        self.is_writing = runtime[LevelCache].is_reading = True
        try:
            yield
            view_layer.update()
        finally:
            self.is_writing, runtime[LevelCache].is_reading = before

    def rearrange(self, scene: Scene, survey: bool) -> None:
        view_layer, stage = viewers.view_layer_of(scene), stage_of(scene)
        with self.writing(view_layer):
            rig.arrange(scene, view_layer, stage)
            if survey:
                self.level_changed_at = None
                rig.survey(scene, view_layer, stage)
            self.written = Channels()
            self.show(scene)

    def _from_timeline(self, scene: Scene) -> float:
        if scene.footfall.weather.clock != "TIMELINE":
            return 0.0
        seconds = (scene.frame_current_final - scene.frame_start) * scene.render.fps_base / scene.render.fps
        return seconds * scene_weather(scene).options.time_scale + self.walked


def preview_of(scene: Scene) -> Preview | None:
    current = Preview.current
    return current if current and current.scene_id == scene.session_uid and stage_of(scene) else None


def running(scene: Scene) -> Preview:
    if found := preview_of(scene):
        return found
    raise InputError("The weather preview is off; start it first")


def start(scene: Scene, space: Any = None) -> Preview:
    """Starting again changes nothing. A file has one preview, so one in another scene ends."""
    if not scene.is_editable or is_owned(scene):
        raise InputError(f"The scene {scene.name} cannot be edited, so it cannot show weather")
    preset: WeatherPreset = scene_weather(scene)
    preset.options.check()
    if preview_of(scene) is None:
        stop()
        _build(scene, {})
    if (space := space or viewers.viewport_of(scene)) and not Preview.shadings:
        Preview.shadings = borrowing.borrow_shading(scene, space)
        note_shadings(scene)
    return running(scene)


def stop() -> None:
    _end()
    Preview.suspended = None
    rig.tear_down()
    borrowing.return_shading(Preview.shadings)
    Preview.shadings = {}


def suspend() -> None:
    """Takes the preview out of the file for a moment. `resume` puts it back where it was."""
    if (current := Preview.current) and (scene := current.scene) and (stage := stage_of(scene)):
        Preview.suspended = (current.scene_id, {key: stage[key] for key in _RUN if key in stage})
        _end()
        rig.tear_down()


def resume() -> None:
    if Preview.suspended:
        (scene_id, run), Preview.suspended = Preview.suspended, None
        if scene := next((each for each in bpy.data.scenes if each.session_uid == scene_id), None):
            note_shadings(_build(scene, run))


def note_shadings(scene: Scene) -> None:
    Preview.shadings = borrowing.relocated(Preview.shadings, by_place=False)
    stage_of(scene)["shadings"] = json.dumps(Preview.shadings)


def follow_file(loaded: bool = False) -> None:
    """After an undo or a load: runs if the file has a preview, and otherwise gives the viewport back."""
    _end()
    Preview.suspended = None
    scene = next((each for each in bpy.data.scenes if each.is_editable and stage_of(each)), None)
    stage = stage_of(scene) if scene else None
    if loaded and stage and not borrowing.found_viewports(Preview.shadings):
        Preview.shadings = borrowing.relocated(json.loads(stage.get("shadings", "{}")), by_place=True)
    if scene is None:
        borrowing.return_shading(Preview.shadings)
        Preview.shadings = {}
    if scene is None or is_baked(stage):
        return
    Preview.current = Preview(scene)
    if not loaded and not Preview.shadings and (space := viewers.viewport_of(scene)):
        Preview.shadings = borrowing.borrow_shading(scene, space)


def _build(scene: Scene, run: dict[str, Any]) -> Scene:
    try:
        view_layer = viewers.view_layer_of(scene)
        stage = rig.build(scene, view_layer, metres_per_unit(scene))
        for key, value in run.items():
            stage[key] = value
        current = Preview.current = Preview(scene)
        current.show(scene)
        view_layer.update()
        current.level_changed_at = None
    except BaseException:
        stop()
        raise
    return scene


def _end() -> None:
    if Preview.current:
        Preview.current.mixer.silence()
    Preview.current = None
