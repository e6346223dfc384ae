"""Ties a `Walk` to a viewport. Everything that it sets up is undone by one idempotent `end`."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import bpy
from bpy.app import handlers
from bpy.types import Context, Event, Scene, SpaceView3D, Window

from ...controls import clashes
from ...controls.sdl import close_gamepads, gamepads
from ...vectors import Vec3
from ..object_body import body_problem
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from .census import Census
from .viewport import Viewport

if TYPE_CHECKING:
    from ...motion import Route
    from .walk import Start

_TIMER_SECONDS = 1 / 120
_MOUSE_MOVES = ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE")


class LastWalk(NamedTuple):
    route: "Route"
    trail: Sequence[Sequence[Vec3]] = ()
    end: "Start | None" = None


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
    def __init__(self, context: Context, start: "str | Start | Route") -> None:
        """Begins a walk. `start` is one of the panel's choices, a place, or a route to play."""
        from ...motion import Route

        self._scene = context.scene
        self._scene_id = context.scene.session_uid
        self._window_address = context.window.as_pointer()
        self._viewport = Viewport(context.space_data)
        self._played = start if isinstance(start, Route) else None
        self.interruption = ""  # Why the walk had to end, if the user is to be told.
        self._hints: list[tuple[str, str]] = []
        with ExitStack() as undo:
            self._set_the_stage(context, start, undo)
            self._take_the_window(context, undo)
            self._show()
            self._undo = undo.pop_all()
        runtime[_Walks].running = self

    @property
    def is_running(self) -> bool:
        return running_session() is self

    def _set_the_stage(self, context: Context, start: "str | Start | Route", undo: ExitStack) -> None:
        from ...motion import Route
        from ..stage import Stage
        from ..weather.walker import release_walker
        from .cameras import Cameras, external_camera, pitch_of
        from .display import Display
        from .interface import Interface
        from .start import choose_start
        from .walk import Start, Walk

        scene, route = context.scene, self._played
        settings = read_settings(scene, route.settings if route else None)
        camera = external_camera(scene, settings)
        if context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        timing = (route.scale, route.animate, route.start_frame) if route else (None, settings.play_animation, None)
        stage = undo.enter_context(Stage(scene, context.view_layer, *timing))
        if isinstance(start, Route):
            start = Start(start.spawn, start.steps[0].command.heading if start.steps else 0.0)
        elif isinstance(start, str):
            last = last_walk(scene)
            start = choose_start(start, scene, context.space_data.region_3d, stage.level, settings, last and last.end)
        if camera:
            start = replace(start, pitch=pitch_of(camera))
        gamepads().read()  # The first reading loads SDL, which the walk's clock should not count.
        self.walk = Walk(stage, settings, start, time.perf_counter(), route)
        self.interface = Interface(self.walk, time.perf_counter())
        self._census = Census(scene)
        self.display = Display(self._viewport, self.interface, self._census)
        undo.callback(release_walker, scene)
        self._cameras = Cameras(self._viewport, camera, undo)
        notes = [
            *sorted(set(clashes(settings).values())),
            body_problem(scene) if settings.use_object_body else "",
            stage.animation.note if stage.animation and settings.use_objects_interaction else "",
        ]
        self.walk.tell("; ".join(filter(None, notes)))

    def _take_the_window(self, context: Context, undo: ExitStack) -> None:
        manager = context.window_manager
        undo.callback(self._give_view_back)
        undo.callback(manager.event_timer_remove, manager.event_timer_add(_TIMER_SECONDS, window=context.window))
        for draw, stage in ((self.display.draw_in_scene, "POST_VIEW"), (self.display.draw_flat, "POST_PIXEL")):
            undo.callback(
                SpaceView3D.draw_handler_remove, SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage), "WINDOW"
            )
        undo.callback(self._give_window_back, context.workspace.name)
        context.window.cursor_modal_set("NONE")

    def _show_hints(self) -> None:
        from .readout import key_hints, menu_hints

        walk = self.walk
        hints = menu_hints(walk.settings) if self.interface.is_open else key_hints(walk.settings, walk.mode)
        if hints != self._hints:
            self._hints = hints
            bpy.context.workspace.status_text_set(lambda header, _: _draw_hints(header.layout, hints))

    def handle(self, context: Context, event: Event) -> None:
        walk, interface, animation = self.walk, self.interface, self.walk.stage.animation
        if self._viewport.area() is None or context.scene.session_uid != self._scene_id:
            walk.ending = "cancel"
        elif self._census.has_fallen():
            walk.ending, self.interruption = "cancel", "An object was deleted, so the walk has ended"
        elif event.type == "TIMER":  # Timer events carry no identity, so the clock decides how far to step.
            interface.advance(time.perf_counter(), gamepads().read())
            self._show()
        elif event.type in _MOUSE_MOVES:
            interface.move_mouse(event.mouse_x - event.mouse_prev_x, event.mouse_y - event.mouse_prev_y)
        elif event.type == "WINDOW_DEACTIVATE":
            interface.lose_focus()
        elif event.value == "PRESS" and not event.is_repeat:
            interface.press(event.type)
        elif event.value == "RELEASE":
            interface.release(event.type)
        if walk.stage.animation is not animation:  # Playing the scene adds objects of its own.
            self._census.recount()

    def end(self) -> None:
        from .walk import Start

        if self.is_running:
            runtime[_Walks].running = None
            walk = self.walk
            end = Start(walk.state.last_stood, walk.look.heading, walk.look.pitch)
            runtime[_Walks].last[self._scene_id] = LastWalk(self._played or walk.route, walk.trail, end)
            with self._undo, suppress(KeyError, ReferenceError):  # What was being dragged may have been deleted.
                self.interface.lose_focus()

    def _show(self) -> None:
        from ..weather.walker import WalkerWeather, follow_walker

        walk = self.walk
        calm = WalkerWeather((0.0, 0.0), [])
        weather = follow_walker(self._scene, walk.level, *walk.viewpoint, walk.head_position) or calm
        walk.push, walk.weather_lines, walk.wind = weather.push, weather.lines, weather.wind
        self._cameras.show(walk)
        self._show_hints()
        self._viewport.area().tag_redraw()

    def _window(self) -> Window | None:
        return next(
            (each for each in bpy.context.window_manager.windows if each.as_pointer() == self._window_address), None
        )

    def _give_view_back(self) -> None:
        self._viewport.give_back(keep_view=self.walk.ending in ("keep", "select"))
        if area := self._viewport.area():
            area.tag_redraw()

    def _give_window_back(self, workspace_name: str) -> None:
        window = self._window()
        if window:
            window.cursor_modal_restore()
        if workspace := bpy.data.workspaces.get(workspace_name):
            with bpy.context.temp_override(window=window or bpy.context.window):
                workspace.status_text_set(None)


def _draw_hints(layout: Any, hints: list[tuple[str, str]]) -> None:
    row = layout.row()
    row.alignment = "LEFT"
    for keys, action in hints:
        row.label(text=f"[{keys}] {action}", translate=False)


@handlers.persistent
def _end_walk(*_: Any) -> None:
    if running_session():
        running_session().end()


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
    _forget_walks()
    close_gamepads()


# Undo and loading free what a walk holds, and saving would store what it has borrowed.
register, unregister = registration(
    hooks=(
        (handlers.load_pre, _forget_walks), (handlers.save_pre, _end_walk), (handlers.undo_pre, _abandon_walk),
        (handlers.redo_pre, _abandon_walk),
    ),
    cleanup=_shut_down,
)  # fmt: skip
