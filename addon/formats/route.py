"""The route file, and the trace that playing it gives."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..motion import Command, Route, RouteStep
from ..motion.events import Tick
from ..motion.route import Placement
from .document import Reader, checked, reading
from .files import MEGABYTE, json_text, read_json
from .route_keys import FORMAT, MOST_TICKS, PLACEMENT, ROUTE_KEYS, STEP_KEYS, VERSION
from .writing import write_text

TRACE = "footfall.trace"
_MOST_BYTES = 100 * MEGABYTE  # An hour of mouse movement is about 30 MB.


def read_route(path: Path) -> tuple[Route, list[str]]:
    """The route, and the warnings from reading it."""
    with reading(path) as reader:
        content = reader.document(read_json(path, _MOST_BYTES), FORMAT, VERSION, (*ROUTE_KEYS, "steps", "settings"))
        _require(content, "", spawn="a list of 3 numbers", steps="a list of steps")
        if not isinstance(content["steps"], list):
            raise values.refusal("steps", content["steps"], "a list of steps")
        route = Route(
            **checked(content, ROUTE_KEYS, ""),
            steps=[_step(reader, f"steps[{index}]", step) for index, step in enumerate(content["steps"])],
            settings=reader.settings("settings", content.get("settings", {})),
        )
        if route.ticks > MOST_TICKS:
            raise InputError(f"the steps add up to {route.ticks} ticks, but the limit is {MOST_TICKS}")
        return route, reader.warnings


def route_content(route: Route) -> dict[str, Any]:
    optional = {"scale": route.scale, "animate": route.animate or None, "start_frame": route.start_frame}
    return {
        "format": FORMAT, "version": VERSION, "spawn": route.spawn,
        **{key: value for key, value in optional.items() if value is not None},
        "settings": dict(route.settings), "steps": [step_content(step) for step in route.steps],
    }  # fmt: skip


def write_route(path: Path, route: Route) -> None:
    write_text(path, route_text(route), FORMAT)


def route_text(route: Route) -> str:
    """Numbers are not rounded, so the route plays back exactly."""
    content = {key: value for key, value in route_content(route).items() if value != {}}
    return json_text(content, ("settings", "steps"))


def trace_entry(tick: Tick) -> str:
    state, respawned = tick.state, tick.respawn is not None
    return json.dumps(
        {"position": state.position, "height": state.height, "grounded": state.grounded, "respawned": respawned}
    )


def write_trace(path: Path, dt: float, entries: Iterable[str]) -> None:
    ticks = ",\n".join(entries)
    write_text(path, f'{{"format": "{TRACE}", "version": 1, "dt": {dt!r}, "ticks": [\n{ticks}\n]}}\n', TRACE)


def _require(content: dict[str, Any], prefix: str, **allowed: str) -> None:
    for key, description in allowed.items():
        if key not in content:
            raise InputError(f"{prefix}{key} is missing, but must be {description}")


def _step(reader: Reader, where: str, content: Any) -> RouteStep:
    step = reader.fields(where, content, (*STEP_KEYS, "settings", "moved"))
    _require(step, f"{where}.", ticks="a whole number")
    given = checked(step, STEP_KEYS, f"{where}.")
    return RouteStep(
        ticks=given.pop("ticks"),
        teleport=given.pop("teleport", None),
        restart=given.pop("restart", False),
        command=Command(**given),
        changes=reader.settings(f"{where}.settings", step["settings"]) if "settings" in step else None,
        moved=_placements(f"{where}.moved", step["moved"]) if "moved" in step else None,
    )


def _placements(where: str, content: Any) -> dict[str, Placement]:
    if not isinstance(content, dict):
        raise values.refusal(where, content, "an object that gives [x, y, z, heading] for each name")
    return {
        values.text(where, name): values.setting_value(PLACEMENT, given, f"{where}[{values.shown(name)}]")
        for name, given in content.items()
    }


def step_content(step: RouteStep) -> dict[str, Any]:
    optional = {**step.command._asdict(), "teleport": step.teleport, "restart": step.restart}
    optional |= {"settings": step.changes, "moved": step.moved}
    always = {"ticks": step.ticks, "heading": step.command.heading, "move": step.command.move}
    return always | {key: value for key, value in optional.items() if value and value not in ((0, 0), "walk")}
