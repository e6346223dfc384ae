"""footfall audit"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..formats.engines.profiles import PROFILES, profile_named, profile_preset
from ..formats.preset import Preset
from . import host
from .options import add_preset_flags, add_set_flag, chosen_preset, complain, load_preset, warn

if TYPE_CHECKING:
    from ..audit.compare import Job
    from .audit_request import Files, Request


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "audit",
        help="explore levels and print where the player falls out, is trapped or is stopped",
        epilog="With several levels, --report, --html, --baseline and --routes name folders, which hold an entry "
        "named after each level. The exit status is 1 if there are errors, and 2 on bad input.",
    )
    add = parser.add_argument
    add("levels", type=Path, nargs="+", metavar="LEVEL", help="a .blend, .glb, .gltf, .obj or .fbx file")
    add("--spawn", metavar="X,Y,Z", help="where to start, in metres; by default the .blend's spawn marker")
    add("--goal", action="append", default=[], metavar="NAME=X,Y,Z", help="a place that must be reached; repeatable")
    add("--report", type=Path, metavar="OUT", help="write the report as JSON")
    add("--html", type=Path, metavar="OUT", help="write a page with a map")
    add("--routes", type=Path, metavar="FOLDER", help="write each route as a file for footfall replay")
    add("--baseline", type=Path, metavar="REPORT", help="fail only on errors that this earlier report does not have")
    add("--budget", metavar="N", help="stop exploring after N ticks, or after a time such as 90s")
    add("--jobs", default="1", metavar="N", help="audit this many levels at a time, in separate processes")
    add("--scale", metavar="S", help="scale the level about the origin")
    add_preset_flags(parser)
    add("--compare", type=Path, metavar="OTHER", help="a preset or a profile's ID: list what only one player reaches")
    add_set_flag(parser)
    parser.set_defaults(action=audit)


def audit(options: Namespace) -> int:
    from .audit_jobs import audit_in_processes
    from .audit_request import read_request

    request = read_request(options)
    if request.jobs > 1 and len(request.levels) > 1:
        return audit_in_processes(options, request)
    worst = 0
    for files in request.levels:
        try:
            worst = max(worst, _audit_level(options, request, files))
        except InputError as error:
            if len(request.levels) == 1:
                raise
            complain(error)  # The others are still audited.
            worst = 2
    return worst


def _audit_level(options: Namespace, request: "Request", files: "Files") -> int:
    from ..audit.intent import is_among
    from ..formats.audit_page import write_page
    from ..formats.audit_report import read_baseline, write_report, write_routes
    from .audit_text import run_with_progress, summary

    known, warnings = read_baseline(files.baseline) if files.baseline else ([], [])
    warn(warnings)
    job, warnings = _prepare(options, request, files.level)
    run_with_progress(job, files.level.name)

    import bpy

    from ..blender.audit.intended import apply_marks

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
            write_page(files.html, files.level.name, report, job.comparison)
        if files.routes:
            write_routes(files.routes, report)
    finally:  # A file that cannot be written must not lose the result.
        print(summary(files.level.name, report, job.comparison), flush=True)
    return int(any(finding.fails for finding in report.findings))


def _rival(other: Path) -> Preset:
    """A file wins over a profile of the same name."""
    if other.suffix or other.parent != Path() or other.is_file():
        return load_preset(other)
    if not profile_named(other.name):
        raise InputError(f"--compare {other}: there is no such file, and the profiles are {', '.join(PROFILES)}")
    return profile_preset(other.name)


def _prepare(options: Namespace, request: "Request", path: Path) -> tuple["Job", list[str]]:
    from ..audit.compare import Job

    preset, rival = chosen_preset(options), _rival(options.compare) if options.compare else None
    with host.blender():
        import bpy

        from ..blender.audit.audit_input import link_warnings, read_audit_input
        from ..blender.level.reader import read_level
        from ..blender.level_files import open_level
        from ..blender.scene_settings import read_settings
        from ..blender.spawns import active_marker
        from ..blender.units import metres_per_unit

        open_level(path)
        scene = bpy.context.scene
        stored = read_settings(scene)
        settings = replace(stored, **(preset.changes if preset else {}) | request.changes)
        level = read_level(scene, bpy.context.view_layer, request.scale and request.scale * metres_per_unit(scene))
        warnings = link_warnings(scene)
        if level.looks_like_centimetres:
            warnings.append(f"{path.name} looks like centimetres; if it is, add --scale 0.01")
        try:
            if request.spawn is None and active_marker(scene) is None:
                raise InputError("it has no spawn marker; give --spawn X,Y,Z")
            audit_input = read_audit_input(scene, level, settings, request.spawn, request.goals)
            name = preset.name if preset else scene.footfall.preset_name
            audit_input = replace(audit_input, budget=request.budget or audit_input.budget)
            return Job(audit_input, name, (rival.name, replace(stored, **rival.changes)) if rival else None), warnings
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
