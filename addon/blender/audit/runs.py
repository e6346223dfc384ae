"""Starts and stops audits, and shows what they find as it comes in."""

import sys
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from math import inf
from typing import Any

import bpy
from bpy.app import handlers
from bpy.types import Context, Scene

from ...audit.changes import Changes, changes_since
from ...audit.fingerprint import Digests
from ...audit.input import DEFAULT_TICKS, AuditInput, Budget
from ...audit.slices import finish
from ...audit.task import Progress, Request, Result, Rival
from ...errors import InputError
from ...worker.background import BackgroundWorker, WorkerError
from ...worker.local import LocalWorker
from ...worker.store import Store
from ..accessors import properties_of
from ..level.level import Level
from ..level.reader import current_level, read_level
from ..level.slicing import read_level_in_slices
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from ..walk.session import running_session
from .audit_input import read_audit_input
from .properties import audit_settings
from .results import Audits, Running, SceneAudit, last_audit, publish
from .storage import follow_the_file, store_of
from .timing import run_slice, start_timer
from .workers import Workers, choose_worker, close_worker

_ENDLESS_TICKS = 10**12
_MOST_READ_AT_ONCE = 300  # Objects. A larger scene is read in slices, and what is wrong with it is said in the panel.
_FIRST_INTERIM = 0.3  # Seconds.
_SECONDS_TO_WAIT_FOR_A_WALK = 0.2

_Steps = Generator[float | None, None, None]


class _Run:
    steps: _Steps | None = None
    worker: BackgroundWorker | LocalWorker | None = None


def audit_now(context: Context, rival: Rival | None = None, go_on: bool = False) -> SceneAudit:
    """For scripts: in this process, to its end, and with the budget in ticks alone, so that the result repeats."""
    scene = context.scene
    audit_input = read_audit_input(scene, read_level(scene, context.view_layer), read_settings(scene))
    audit_input = replace(audit_input, budget=_budget(audit_input.budget.ticks, last_audit(scene), go_on))
    drop_audit()
    fingerprint = runtime[Audits].asked = finish(runtime[Digests].of_input(audit_input))
    store = store_of(scene)._replace(folder=None) if bpy.app.background else store_of(scene)
    request = Request(audit_input, fingerprint, properties_of(scene).preset_name, rival)
    (result,) = (each for each in runtime[Workers].local.audit(request, store) if isinstance(each, Result))
    finish(publish(audit := SceneAudit(result, scene.session_uid, store, audit_input.world)))
    audit.compare_with(fingerprint)
    runtime[Audits].trouble = None
    return audit


def start_audit(context: Context, rival: Rival | None = None, is_live: bool = False, go_on: bool = False) -> None:
    """It takes the place of one that is running."""
    scene, level = context.scene, None
    if is_live or len(scene.objects) <= _MOST_READ_AT_ONCE:
        level = (current_level if is_live else read_level)(scene, context.view_layer)
    audit_input = level and _input_of(scene, level, go_on)  # Refused here, while the last audit is untouched.
    drop_audit()
    running = runtime[Audits].running = Running(scene.session_uid, rival, is_live)
    runtime[Audits].trouble = None
    runtime[_Run].steps = _run(running, scene, audit_input) if audit_input else _read_and_run(running, go_on)
    start_timer(advance)
    _redraw_sidebars()


def stop_audit() -> None:
    """The first time, the audit still makes its report of what it has explored. The second time it ends at once."""
    running, worker = runtime[Audits].running, runtime[_Run].worker
    if running and worker and not running.is_stopping:
        running.is_stopping = True
        worker.stop()
    else:
        drop_audit()
    _redraw_sidebars()


@handlers.persistent
def drop_audit(*_: Any) -> None:
    run = runtime[_Run]
    if run.steps:
        run.steps.close()
    run.steps = run.worker = runtime[Audits].running = None


def advance() -> float | None:
    """The timer."""
    run, audits = runtime[_Run], runtime[Audits]
    if not (run.steps and (running := audits.running)):
        return None
    if isinstance(run.worker, LocalWorker) and running_session():
        return _SECONDS_TO_WAIT_FOR_A_WALK
    wait = None
    try:
        wait = run_slice(run.steps, leaves_cycles=isinstance(run.worker, LocalWorker))
    except InputError as error:
        audits.trouble = running.scene_id, f"{error}."
    except WorkerError as error:
        audits.trouble = running.scene_id, f"The audit's process failed: {error}. What it had found is kept."
    except Exception as error:
        audits.trouble = running.scene_id, f"The audit failed: {error!r}. What it had found is kept."
        raise
    finally:
        if wait is None:
            drop_audit()
            _redraw_sidebars()
    return wait


def _budget(ticks: int, last: SceneAudit | None, go_on: bool) -> Budget:
    """What is taken from the cache counts too, so to go on is to grant the ticks once more."""
    return Budget(ticks + (max(last.result.ticks) if go_on and last else 0))


def _input_of(scene: Scene, level: Level, go_on: bool) -> AuditInput:
    audit_input, budget = read_audit_input(scene, level, read_settings(scene)), audit_settings(scene).budget
    ticks = _ENDLESS_TICKS if budget == DEFAULT_TICKS else budget
    return replace(audit_input, budget=_budget(ticks, last_audit(scene), go_on))


def _read_and_run(running: Running, go_on: bool) -> _Steps:
    level = yield from read_level_in_slices()
    if (scene := bpy.context.scene).session_uid != running.scene_id:
        raise InputError("The scene was left before its level had been read")
    yield from _run(running, scene, _input_of(scene, level, go_on))


def _run(running: Running, scene: Scene, audit_input: AuditInput) -> _Steps:
    """The scene is asked now, since an undo may replace it before the first step."""
    name, seconds = properties_of(scene).preset_name, audit_settings(scene).time_budget
    return _audit(running, audit_input, name, seconds, store_of(scene), last_audit(scene))


def _audit(
    running: Running, audit_input: AuditInput, name: str, seconds: float, store: Store, last: SceneAudit | None
) -> _Steps:
    fingerprint = runtime[Audits].asked = yield from runtime[Digests].of_input(audit_input)
    is_same = last is not None and (last.result.fingerprint, last.result.rival) == (fingerprint, running.rival)
    done = last.result.ticks if is_same else ()
    first_interim = inf if is_same and not last.result.is_cut_short else _FIRST_INTERIM
    request = Request(audit_input, fingerprint, name, running.rival, seconds, done, first_interim, running.is_live)
    worker = runtime[_Run].worker = choose_worker()
    try:
        yield from _follow(running, worker, request, store)
    except WorkerError as error:
        assert isinstance(worker, BackgroundWorker)
        print(f"Footfall: the audit's process failed: {error}\n{worker.log}", file=sys.stderr)
        close_worker()
        if worker.has_started:
            raise
        runtime[Workers].cannot_start = str(error)
        worker = runtime[_Run].worker = choose_worker()
        yield from _follow(running, worker, request, store)


def _follow(running: Running, worker: BackgroundWorker | LocalWorker, request: Request, store: Store) -> _Steps:
    with closing(worker.audit(request, store)) as events:
        for event in events:
            if isinstance(event, Progress):
                running.progress = event
                _redraw_sidebars()
            elif isinstance(event, Result) and not request.is_behind(event) and (yield from _is_news(running, event)):
                yield from publish(SceneAudit(event, running.scene_id, store, request.audit_input.world))
                if event.is_final:
                    follow_the_file()
            yield event if isinstance(event, float) else None


def _is_news(running: Running, result: Result) -> Generator[None, None, bool]:
    """Live would flicker if each edit emptied the floor and the list. So it waits for the end, or for a new finding."""
    last = runtime[Audits].last
    if result.is_final or not (running.is_live and last and last.scene_id == running.scene_id):
        return True
    if last.result.fingerprint == result.fingerprint:
        return True
    return bool((yield from changes_since(last.report.findings, Changes(), result.report)).new)


def _redraw_sidebars() -> None:
    """A redraw of a heavy viewport would cost far more."""
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI":
                    region.tag_redraw()


register, unregister = registration(hooks=[(handlers.load_pre, drop_audit)], timers=[advance], cleanup=drop_audit)
