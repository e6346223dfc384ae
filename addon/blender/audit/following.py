"""Keeps the result in step with the scene: brings it back, notices edits, and with Live on audits again.

A panel may not read the level, so it only wakes the timer that does.
"""

from collections.abc import Generator
from contextlib import suppress
from itertools import count
from typing import Any

import bpy
from bpy import props
from bpy.app import handlers
from bpy.types import Context, WindowManager

from ...audit.fingerprint import Digests, Fingerprint, player_digest
from ...collision import World
from ...errors import InputError
from ...formats.audit_result import read_result
from ..gpu.space import redraw_viewports
from ..level.cache import LevelCache
from ..level.level import Level
from ..level.reader import last_level
from ..level.slicing import is_scene_in_use, read_level_in_slices
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from .audit_input import read_audit_input
from .properties import panel_state
from .results import Audits, SceneAudit, last_audit, publish
from .runs import drop_audit, start_audit
from .storage import store_of
from .timing import Steps, run_slice, start_timer

_POLL_SECONDS = 0.1
_MOST_PAUSES = 10  # That are waited for in vain. The weather's preview never leaves the scene alone.
_UNREADABLE = Fingerprint("", "")


class _Following:
    steps: Steps | None = None
    scene_id = 0  # Of the scene whose stored result has been looked for.
    seen: tuple[object, ...] = ()  # The `_state` that `fingerprint` is of.
    fingerprint = _UNREADABLE


@handlers.persistent
def wake(*_: Any) -> None:
    start_timer(advance, _POLL_SECONDS)


def advance() -> float | None:
    """The timer. With Live on it never ends."""
    own = runtime[_Following]
    steps, own.steps = own.steps or _catch_up(), None
    if wait := run_slice(steps):
        own.steps = steps
    return wait or (_POLL_SECONDS if panel_state(bpy.context).footfall_audit_live else None)


def _catch_up() -> Steps:
    own, audits = runtime[_Following], runtime[Audits]
    if own.scene_id != bpy.context.scene.session_uid and not audits.running:
        yield from _bring_back()
    if not (last_audit(bpy.context.scene) or panel_state(bpy.context).footfall_audit_live):
        return
    if own.seen != _state():
        yield from _wait_for_a_pause()
        own.seen = _state()
        own.fingerprint = yield from _read_fingerprint()
    context = bpy.context
    if own.seen[0] != context.scene.session_uid:
        return
    if audit := last_audit(context.scene):
        notice = audit.out_of_date
        audit.compare_with(own.fingerprint)
        if audit.out_of_date != notice:
            redraw_viewports()
    if panel_state(context).footfall_audit_live and own.fingerprint != audits.asked and not _is_busy():
        _audit_again(context, own.fingerprint)


def _audit_again(context: Context, fingerprint: Fingerprint) -> None:
    """Each state of the level is tried once, so that neither a stop nor a failure starts it over."""
    audits, audit = runtime[Audits], last_audit(context.scene)
    audits.asked, audits.trouble = fingerprint, None
    if audit and audit.result.fingerprint == fingerprint and audit.result.is_final:
        if audits.running and audits.running.is_live:  # The edit was undone before its audit ended.
            drop_audit()
    else:
        latest = audits.running or (audit.result if audit else None)
        try:
            start_audit(context, latest.rival if latest else None, is_live=True)
        except InputError as error:
            drop_audit()
            audits.trouble = context.scene.session_uid, f"{error}."
    redraw_viewports()


def _bring_back() -> Steps:
    scene = bpy.context.scene
    scene_id = runtime[_Following].scene_id = scene.session_uid
    store, audits, last = store_of(scene), runtime[Audits], runtime[Audits].last
    result = None if last_audit(scene) else (yield from read_result(store.result_path))
    if result is None:
        return
    while _is_busy():
        yield _POLL_SECONDS
    world = World(())
    with suppress(InputError):
        world = (yield from _current_level()).world
    yield None
    if audits.last is last and not audits.running and bpy.context.scene.session_uid == scene_id:
        yield from publish(SceneAudit(result, scene_id, store, world))


def _current_level() -> Generator[float | None, None, Level]:
    level = not runtime[LevelCache].is_stale and last_level(bpy.context.scene)
    return level or (yield from read_level_in_slices())


def _state() -> tuple[object, ...]:
    """It differs after any edit, and after an audit has read the level afresh. It takes no reading itself."""
    context, player = bpy.context, ""
    with suppress(InputError):
        player = player_digest(read_settings(context.scene))
    return (
        context.scene.session_uid,
        context.view_layer.name,
        runtime[LevelCache].revision,
        player,
        runtime[Audits].asked,
    )


def _wait_for_a_pause() -> Steps:
    for pauses in count(1):
        before = _state()
        yield _POLL_SECONDS
        if not _is_busy() and (before == _state() or pauses >= _MOST_PAUSES):
            return


def _is_busy() -> bool:
    screens = (window.screen for window in bpy.context.window_manager.windows)
    return is_scene_in_use() or any(screen.is_animation_playing for screen in screens)


def _read_fingerprint() -> Generator[float | None, None, Fingerprint]:
    player = ""
    try:
        player = player_digest(settings := read_settings(bpy.context.scene))
        level = yield from _current_level()
        audit_input = read_audit_input(bpy.context.scene, level, settings)
    except InputError as error:
        return Fingerprint(str(error), player)
    yield None
    return (yield from runtime[Digests].of_input(audit_input))


def _switch_live(_holder: Any, context: Context) -> None:
    audits = runtime[Audits]
    if panel_state(context).footfall_audit_live:
        audits.asked = audits.asked if audits.running else None
        wake()
    elif audits.running and audits.running.is_live:
        drop_audit()


@handlers.persistent
def _start_over(*_: Any) -> None:
    own = runtime[_Following]
    own.steps, own.scene_id, own.seen = None, 0, ()
    panel_state(bpy.context).footfall_audit_live = False
    wake()


register, unregister = registration(
    properties=[
        (WindowManager, "footfall_audit_live", props.BoolProperty(
            name="Live", description="Audit again after each edit, and say what is new and what was fixed",
            update=_switch_live)),
    ],
    hooks=[(handlers.load_post, _start_over)],
    timers=[advance],
)  # fmt: skip
