"""Reads and checks the audit's flags, before the search starts."""

from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

from .. import values
from ..audit.input import Budget, Goal
from ..errors import InputError
from ..formats import audit_report
from ..formats.audit_cache import cache_name
from ..formats.engines.profiles import profile_named, profile_preset
from ..formats.preset import Preset
from ..formats.route_folder import prepare_folder
from ..formats.writing import PAGE, check_output, make_folder
from ..settings.profiles import PROFILES
from ..vectors import Vec3
from .console import warn
from .options import check_not_an_input, chosen_preset, chosen_scale, load_preset, parse_sets

_MOST_TICKS = 10**12


class Files(NamedTuple):
    level: Path
    report: Path | None
    html: Path | None
    routes: Path | None
    baseline: Path | None
    cache_name: str = ""


class Request(NamedTuple):
    levels: list[Files]
    spawn: Vec3 | None
    goals: list[Goal]
    budget: Budget | None
    jobs: int
    scale: float | None
    changes: dict[str, Any]
    preset: Preset | None
    rival: Preset | None
    strict: bool
    is_child: bool  # Of a command with --jobs.
    cache: Path | None


def read_request(options: Namespace) -> Request:
    preset, rival = chosen_preset(options), _rival(options.compare) if options.compare else None
    spawn = None if options.spawn is None else values.position("--spawn", options.spawn)
    goals, changes, scale = _goals(options.goal), parse_sets(options.set), chosen_scale(options)
    budget = None if options.budget is None else _budget(options.budget)
    jobs = int(values.number("--jobs", options.jobs, 1, 1024, whole=True))
    if len(options.levels) == 1:
        levels = [Files(options.levels[0], options.report, options.html, options.routes, options.baseline)]
    else:
        levels = _in_folders(options)
    levels = [files._replace(cache_name=_cache_name(files.level, options.levels)) for files in levels]
    if options.job is not None:
        levels = [next(files for files in levels if files.level == options.job)]
    _check_outputs(levels, [options.preset, options.compare])
    if options.cache:
        make_folder(options.cache)
    return Request(
        levels, spawn, goals, budget, jobs, scale, changes, preset, rival, options.strict, bool(options.job),
        options.cache,
    )  # fmt: skip


def _cache_name(level: Path, levels: list[Path]) -> str:
    """The folder is left out unless it is needed, so that the cache serves a checkout anywhere."""
    is_unique = sum(each.name.casefold() == level.name.casefold() for each in levels) == 1
    return cache_name(level.name, "" if is_unique else level.as_posix())


def _rival(other: Path) -> Preset:
    """A file wins over a profile of the same name."""
    if other.suffix or other.parent != Path() or other.is_file():
        return load_preset(other)
    if not profile_named(other.name):
        raise InputError(f"--compare {other}: there is no such file, and the profiles are {', '.join(PROFILES)}")
    return profile_preset(other.name)


def _goals(assignments: list[str]) -> list[Goal]:
    goals: dict[str, Goal] = {}
    for assignment in assignments:
        name, _, position = assignment.rpartition("=")
        if not name:
            raise values.refusal("--goal", assignment, "NAME=X,Y,Z")
        if values.text("--goal", name) in goals:
            raise InputError(f"--goal {values.shown(name)} is given twice")
        goals[name] = Goal(name, values.position(f"--goal {name}", position))
    return list(goals.values())


def _budget(text: str) -> Budget:
    try:
        if text.endswith("s"):
            return Budget(_MOST_TICKS, values.number("", text[:-1], 0.001, 1e7))
        return Budget(int(values.number("", text, 1, _MOST_TICKS, whole=True)))
    except InputError:
        raise values.refusal("--budget", text, "a number of ticks such as 500000, or a time such as 90s") from None


def _in_folders(options: Namespace) -> list[Files]:
    folders = (options.report, options.html, options.routes, options.baseline)
    stems = [level.stem.casefold() for level in options.levels]
    if any(folders) and (twice := next((stem for stem in stems if stems.count(stem) > 1), None)):
        raise InputError(f'two levels are named "{twice}", so their files would clash; audit them separately')
    if options.baseline and not options.baseline.is_dir():
        raise InputError(f"--baseline {options.baseline}: with several levels this must be a folder of reports")
    for folder in filter(None, folders[:3]):
        make_folder(folder)
    levels = []
    for level in options.levels:
        names = (level.stem + suffix for suffix in (".json", ".html", "", ".json"))
        files = Files(level, *(folder and folder / name for folder, name in zip(folders, names, strict=True)))
        if files.baseline and not files.baseline.exists():
            warn([f"{files.baseline} does not exist, so every error in {level.name} is new"])
            files = files._replace(baseline=None)
        levels.append(files)
    return levels


def _check_outputs(levels: list[Files], inputs: list[Path | None]) -> None:
    for files in levels:
        used = [*inputs, files.level, files.baseline]
        check_not_an_input("--report", files.report, [*used, files.routes])
        check_not_an_input("--html", files.html, [*used, files.routes, files.report])
        if files.routes:  # First, since the other files may go inside it.
            prepare_folder(files.routes)
        if files.report:
            check_output(files.report, audit_report.FORMAT)
        if files.html:
            check_output(files.html, PAGE)
