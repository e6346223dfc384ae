"""Ties a `Walk` to a viewport. Everything that it sets up is undone by one idempotent `end`."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import bpy
from bpy.app import handlers
from bpy.types import Context, Event, Scene, UILayout

from ...controls import clashes
from ...controls.sdl import Gamepads
from ...motion.route import Route
from ...vectors import Vec3
from ...walk.modes import Hint
from ...walk.readout import key_hints, menu_hints
from ...walk.walk import Start, Walk
from ..accessors import viewport_of
from ..gpu.space import redraw_viewports
from ..object_body import body_problem
from ..registration import add_draw_handlers, registration
from ..runtime import runtime
from ..scene_settings import read_settings
from ..stage import Stage
from ..weather.walker import WalkerWeather, follow_walker, release_walker
from .cameras import Cameras, external_camera, pitch_of
from .deletions import DeletionWatch
from .display import Display
from .game_view import OpenedLocks
from .interface import Interface
from .start import choose_start
from .viewport import Viewport

_TIMER_SECONDS = 1 / 120
_MOUSE_MOVES = ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE")


class LastWalk(NamedTuple):
    route: Route
    trail: Sequence[Sequence[Vec3]] = ()
    end: Start | None = None


class _Walks:
    def __init__(self) -> None:
        self.running: Session | None = None
        self.last: dict[int, LastWalk] = {}  # By scene. Kept out of the file, which a walk must not change.


def running_session() -> "Session | None":
    return runtime[_Walks].running


def last_walk(scene: Scene) -> LastWalk | None:
    return runtime[_Walks].last.get(scene.session_uid)


def set_last_walk(scene: Scene, walk: LastWalk) -> None:
    runtime[_Walks].last[scene.session_uid] = walk


class Session:
    def __init__(self, context: Context, start: str | Start | Route) -> None:
        """Begins a walk. `start` is one of the panel's choices, a place, or a route to play."""
        self.interruption = ""  # Why the walk had to end, if the user is to be told.
        self._scene_id = context.scene.session_uid
        self._viewport = Viewport(viewport_of(context))
        self._played = start if isinstance(start, Route) else None
        self._hints: list[Hint] = []
        self._after_gesture = False
        with ExitStack() as undo:
            self._start_walk(context, start, undo)
            self._take_window(context, undo)
            self._show()
            self._undo = undo.pop_all()
        runtime[_Walks].running = self

    @property
    def is_running(self) -> bool:
        return running_session() is self

    def _start_walk(self, context: Context, start: str | Start | Route, undo: ExitStack) -> None:
        scene, route = context.scene, self._played
        settings = read_settings(scene, route.settings if route else None)
        camera = external_camera(scene, settings)
        if context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        timing = (route.scale, route.animate, route.start_frame) if route else (None, settings.play_animation, None)
        self._stage = stage = undo.enter_context(Stage(scene, context.view_layer, *timing))
        if isinstance(start, Route):
            start = Start(start.spawn, start.steps[0].command.heading if start.steps else 0.0)
        elif isinstance(start, str):
            last = last_walk(scene)
            start = choose_start(start, viewport_of(context).region_3d, stage.level, settings, last and last.end)
        if camera:
            start = replace(start, pitch=pitch_of(camera))
        runtime[Gamepads].read()  # The first reading loads SDL, which the walk's clock should not count.
        self.walk = Walk(stage, settings, start, time.perf_counter(), route)
        self.interface = Interface(self.walk, stage, time.perf_counter())
        self._deletions = DeletionWatch(scene)
        self.display = Display(self._viewport, self.interface, self._deletions)
        undo.callback(release_walker, scene)
        self._cameras = Cameras(scene, self._viewport, camera, undo)
        self._locks = OpenedLocks(context.view_layer)
        undo.callback(self._locks.restore)
        notes = [
            stage.level.first_warning,
            *sorted(set(clashes(settings).values())),
            body_problem(scene) if settings.use_object_body else "",
            stage.animation.note if stage.animation and settings.use_objects_interaction else "",
        ]
        self.walk.tell("; ".join(filter(None, notes)))

    def _take_window(self, context: Context, undo: ExitStack) -> None:
        manager = context.window_manager
        undo.callback(redraw_viewports)
        undo.callback(lambda: self._viewport.restore(keep_view=self.walk.ending in ("keep", "select")))
        undo.callback(self._viewport.set_game_view, False)
        self._timer = manager.event_timer_add(_TIMER_SECONDS, window=context.window)
        undo.callback(manager.event_timer_remove, self._timer)
        add_draw_handlers(((self.display.draw_in_scene, "POST_VIEW"), (self.display.draw_flat, "POST_PIXEL")), undo)
        undo.callback(_restore_window, context.window.as_pointer(), context.workspace.name)
        context.window.cursor_modal_set("NONE")

    def handle(self, context: Context, event: Event) -> None:
        walk, interface = self.walk, self.interface
        if self._viewport.area() is None or context.scene.session_uid != self._scene_id:
            walk.ending = "cancel"
            return
        if self._deletions.has_deletion:
            walk.ending, self.interruption = "cancel", "An object was deleted, so the walk has ended"
            return
        if event.type in _MOUSE_MOVES:
            self._move_mouse(event.mouse_x - event.mouse_prev_x, event.mouse_y - event.mouse_prev_y)
            return
        interface.set_screen(self._viewport.screen(walk.level.scale))
        if event.type == "TIMER":  # Timer events carry no identity, so the clock decides how far to step.
            interface.advance(time.perf_counter(), runtime[Gamepads].read())
            self._show()
        elif event.type.startswith("TRACKPAD"):
            self._after_gesture = True
            if event.type == "TRACKPADPAN":
                interface.swipe(event.mouse_prev_y - event.mouse_y)
        elif event.type == "WINDOW_DEACTIVATE":
            interface.lose_focus()
        elif event.value == "PRESS" and not event.is_repeat:
            interface.press(event.type)
        elif event.value == "RELEASE":
            interface.release(event.type)
        self._deletions.accept_changes()  # Playing the scene adds and removes objects of its own.

    def _move_mouse(self, right: int, up: int) -> None:
        """A gesture can report the cursor's place without its wrapping, which makes the next move a jump."""
        if not self._after_gesture:
            self.interface.move_mouse(right, up)
        self._after_gesture &= not (right or up)

    def end(self) -> None:
        if self.is_running:
            walks, walk = runtime[_Walks], self.walk
            end = Start(walk.state.last_stood, walk.look.heading, walk.look.pitch)
            walks.running, walks.last[self._scene_id] = None, LastWalk(self._played or walk.route, walk.trail, end)
            with self._undo, suppress(KeyError, ReferenceError):  # What was being dragged may have been deleted.
                self.interface.lose_focus()

    def _show(self) -> None:
        walk, stage = self.walk, self._stage
        head = walk.mode_ui.head_position(walk.eye_position)
        weather = follow_walker(stage.scene, stage.level, *walk.viewpoint, head) or WalkerWeather((0.0, 0.0), [])
        walk.push, walk.weather_lines, walk.wind = weather.push, weather.lines, weather.wind
        self._viewport.set_game_view(walk.settings.use_game_view and walk.settings.camera_mode != "none")
        self._locks.follow(walk)
        self._cameras.show(walk)
        self.display.update(self._timer.time_duration)
        playing = key_hints(walk.settings, walk.state.mode, len(walk.level.spawns))
        hints = menu_hints(walk.settings) if self.interface.is_open else playing
        if hints != self._hints:
            self._hints = hints
            bpy.context.workspace.status_text_set(lambda header, _: _draw_hints(header.layout, hints))
        self._viewport.area().tag_redraw()


def _restore_window(address: int, workspace_name: str) -> None:
    """The window may have closed, and the workspace may have gone with its file."""
    window = next((each for each in bpy.context.window_manager.windows if each.as_pointer() == address), None)
    if window:
        window.cursor_modal_restore()
    if workspace_name in bpy.data.workspaces:
        with bpy.context.temp_override(window=window or bpy.context.window):
            bpy.data.workspaces[workspace_name].status_text_set(None)


def _draw_hints(layout: UILayout, hints: list[Hint]) -> None:
    row = layout.row()
    row.alignment = "LEFT"
    for keys, action in hints:
        row.label(text=f"[{keys}] {action}", translate=False)


@handlers.persistent
def _end_walk(*_: Any) -> None:
    if session := running_session():
        session.end()


@handlers.persistent
def _abandon_walk(*_: Any) -> None:
    """Its edits are about to go, along with the data that they were made to."""
    if session := running_session():
        session.end()
        session.interface.journal.forget()


@handlers.persistent
def _forget_walks(*_: Any) -> None:
    _abandon_walk()
    runtime[_Walks].last.clear()


def _shut_down() -> None:
    _abandon_walk()
    runtime[Gamepads].close()


# Undo and loading free what a walk holds, and saving would store its temporary changes.
register, unregister = registration(
    hooks=(
        (handlers.load_pre, _forget_walks), (handlers.save_pre, _end_walk), (handlers.undo_pre, _abandon_walk),
        (handlers.redo_pre, _abandon_walk),
    ),
    cleanup=_shut_down,
)  # fmt: skip
