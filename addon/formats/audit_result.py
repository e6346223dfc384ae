"""An audit's whole result as arrays, to pass between processes and to show again when the .blend is reopened."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..audit.compare import Region, Side
from ..audit.fingerprint import Fingerprint
from ..audit.input import Goal, Spawn
from ..audit.report import Finding, GoalResult, GoalTime, Report, Spots
from ..audit.task import Result, Rival
from ..motion.route import Route, RouteStep
from ..motion.state import Command
from .array_file import json_array, json_of, read_arrays, write_arrays

_WALLS_AT_ONCE = 5000


def write_result(path: Path, result: Result) -> None:
    write_arrays(path, _packed(result))


def read_result(path: Path) -> Generator[None, None, Result | None]:
    """None if it is missing, damaged or from another version."""
    if arrays := (yield from read_arrays(path)):
        with suppress(ValueError, TypeError, KeyError, IndexError):
            return (yield from _unpacked(arrays[::-1]))
    return None


def _packed(result: Result) -> Iterator[Array]:
    """Each finding and goal is an array of its own, so that the reader can pause between them."""
    report, sides = result.report, result.comparison or ()
    apart: dict[str, Any] = {"findings": len(report.findings), "goals": len(report.goals), "times": len(report.times)}
    apart |= dict.fromkeys(("reached", "walls"))
    yield json_array([
        vars(result) | {"report": None, "comparison": None},
        {name: getattr(report, name) for name in Report.__dataclass_fields__} | apart,
        [side._replace(regions=[region[:2] for region in side.regions]) for side in sides],  # type: ignore[misc]
    ])  # fmt: skip
    yield from _spot_arrays(report.reached)
    yield np.array([(*point, heading) for point, heading in report.walls], float).reshape(-1, 4)
    for finding in report.findings:
        yield json_array(vars(finding) | {"route": vars(finding.route)})
    for goal, route in report.goals:
        yield json_array([goal, route and vars(route)])
    for time in report.times:
        yield json_array(time._asdict() | {"route": vars(time.route)})
    for side in sides:
        for region in side.regions:
            yield from _spot_arrays(region.spots)


def _unpacked(stack: list[Array]) -> Generator[None, None, Result]:
    own, fields, sides = json_of(stack.pop())
    report = Report(**fields | {"spawn": tuple(fields["spawn"]), "reached": _spots(stack)})
    report.walls, report.findings, report.goals, walls = [], [], [], stack.pop()
    for start in range(0, len(walls), _WALLS_AT_ONCE):
        report.walls += [((x, y, z), heading) for x, y, z, heading in walls[start : start + _WALLS_AT_ONCE].tolist()]
        yield
    for _ in range(fields["findings"]):
        content = json_of(stack.pop())
        points: Any = {name: list(map(tuple, content.pop(name))) for name in ("extent", "path")}
        points["further_jumps"] = content.pop("further_jumps") or ()
        report.findings.append(Finding(route=_route(content.pop("route")), **points, **_tuples(content)))
        yield
    for _ in range(fields["goals"]):
        goal, route = json_of(stack.pop())
        report.goals.append(GoalResult(Goal(*_tuples(goal)), route and _route(route)))
        yield
    report.spawns, report.times = [Spawn(*_tuples(each)) for each in fields["spawns"]], []
    for _ in range(fields["times"]):
        content = json_of(stack.pop())
        path = list(map(tuple, content.pop("path")))
        report.times.append(GoalTime(route=_route(content.pop("route")), path=path, **content))
        yield
    comparison = tuple(
        side._replace(regions=[Region(_tuples(at), area, _spots(stack)) for at, area, *_ in side.regions])
        for side in map(Side._make, sides)
    )
    own = _tuples(own)
    parts = {"fingerprint": Fingerprint(*own["fingerprint"]), "rival": own["rival"] and Rival(*own["rival"])}
    return Result(**own | parts | {"report": report, "comparison": comparison or None})


def _spot_arrays(spots: Spots) -> tuple[Array, ...]:
    return spots.positions, spots.slopes, spots.access, spots.lips, spots.seconds


def _spots(stack: list[Array]) -> Spots:
    return Spots(*(stack.pop() for _ in range(5)))


def _route(content: dict[str, Any]) -> Route:
    steps = [
        RouteStep(ticks, Command(*_tuples(command)), *_tuples(rest)) for ticks, command, *rest in content.pop("steps")
    ]
    return Route(steps=steps, **_tuples(content))


def _tuples(value: Any) -> Any:
    """JSON gives every tuple back as a list."""
    if isinstance(value, dict):
        return {key: _tuples(each) for key, each in value.items()}
    return (
        tuple(_tuples(each) if isinstance(each, list | dict) else each for each in value)
        if isinstance(value, list)
        else value
    )
