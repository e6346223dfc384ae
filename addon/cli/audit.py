"""footfall audit"""

import gc
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

import bpy

from ..audit.batch import batch_work
from ..audit.compare import Job
from ..audit.intent import is_among
from ..blender.accessors import properties_of
from ..blender.audit.audit_input import read_audit_input
from ..blender.audit.intended import apply_marks
from ..blender.level.reader import read_level
from ..blender.level_files import open_level
from ..blender.scene_settings import read_settings
from ..blender.units import metres_per_unit
from ..errors import InputError
from ..formats.audit_cache import CacheFiles
from ..formats.audit_page import write_page
from ..formats.audit_report import read_baseline, write_report
from ..formats.route_folder import write_routes
from ..worker.lifeline import parent_has_ended
from .audit_jobs import Child, children
from .audit_request import Files, Request, read_request
from .audit_text import summary
from .console import complain, print_message, print_result, show_progress, warn
from .host import silenced
from .signals import exiting_on_sigterm, signals_deferred

_SECONDS_BETWEEN_UPDATES = 0.2
_STATUSES = (0, 3, 1, 2, 70)  # From best to worst: pass, inconclusive, errors, bad input, a fault in Footfall.


@batch_work()
def audit(options: Namespace) -> int:
    with nullcontext() if options.job is None else silenced():  # A job's parent has printed the flags' warnings.
        request = read_request(options)
    if request.jobs > 1 and len(request.levels) > 1:
        with children(options.arguments, [files.level for files in request.levels], request.jobs) as finished:
            statuses = [_status(partial(_relay, *each)) for each in zip(request.levels, finished, strict=True)]
    else:
        statuses = [_status(partial(_audit_level, request, files)) for files in request.levels]
    return max(statuses, key=_STATUSES.index)


def _status(audit_level: Callable[[], int]) -> int:
    try:
        return audit_level()
    except InputError as error:
        complain(error)  # The other levels are still audited.
        return 2


def _relay(files: Files, child: Child) -> int:
    print_message(child.err, end="")
    print_result(child.out, end="")
    # Python also exits with 1 if it fails to start, but then there is no result.
    if child.status in _STATUSES and (child.out or child.status == 2):
        return child.status
    print_message(f"footfall: {files.level}: its process ended with status {child.status}")
    return 70


def _audit_level(request: Request, files: Files) -> int:
    if files is not request.levels[0]:
        gc.collect()  # The last level's arrays are held by cycles.
    known, warnings = read_baseline(files.baseline) if files.baseline else ([], [])
    warn(warnings)
    caches = CacheFiles(request.cache, files.cache_name)
    with silenced():
        job, warnings = _prepare(request, files.level, caches)
    with exiting_on_sigterm():
        try:
            _run_with_progress(job, files.level.name, request.is_child)
        finally:  # An audit that is interrupted goes on from here next time.
            with signals_deferred():
                warn(caches.save())
    report = job.report
    report.warnings += warnings
    apply_marks(bpy.context.scene, report, job.audit_input.scale)
    for finding in report.findings:
        finding.in_baseline = is_among(finding, known)
    warn(report.warnings)
    try:
        if files.report:
            write_report(files.report, report, job.comparison)
        if files.html:
            player = _player_name(request), job.audit_input.settings
            write_page(files.html, files.level.name, report, job.comparison, job.audit_input.world, player)
        if files.routes:
            warn(write_routes(files.routes, report))
    finally:  # A file that cannot be written must not lose the result.
        print_result(summary(files.level.name, report, job.comparison))
    return {"pass": 0, "fail": 1, "inconclusive": 3 if request.strict else 0}[report.verdict]


def _prepare(request: Request, path: Path, caches: CacheFiles) -> tuple[Job, list[str]]:
    open_level(path)
    scene, preset, rival = bpy.context.scene, request.preset, request.rival
    stored = read_settings(scene)
    settings = replace(stored, **(preset.changes if preset else {}) | request.changes)
    level = read_level(scene, bpy.context.view_layer, request.scale and request.scale * metres_per_unit(scene))
    warnings = []
    if level.looks_like_centimetres:
        warnings.append(f"{path.name} looks like centimetres; if it is, add --scale 0.01")
    try:
        if request.spawn is None and not level.spawns:
            raise InputError("it has no spawn marker; give --spawn X,Y,Z")
        audit_input = read_audit_input(scene, level, settings, request.spawn, request.goals)
        name = _player_name(request)
        audit_input = replace(audit_input, budget=request.budget or audit_input.budget)
        other = (rival.name, replace(stored, **rival.changes)) if rival else None
        players = [settings, other[1]] if other else [settings]
        learned = caches.load(players) if request.cache else [None, None]
        return Job(audit_input, name, other, learned), warnings
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _player_name(request: Request) -> str:
    return request.preset.name if request.preset else properties_of(bpy.context.scene).preset_name


def _run_with_progress(job: Job, name: str, is_child: bool) -> None:
    due = 0.0
    try:
        for _ in job.steps():
            if time.monotonic() > due:
                due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
                if is_child and parent_has_ended():
                    sys.exit(143)
                show_progress(f"{job.progress:4.0%} {job.current.stage}, {job.current.places:,} places: {name}")
    finally:
        show_progress("")
