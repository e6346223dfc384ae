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
from ..settings import Settings, specs_of
from .document import Reader, reading
from .files import MEGABYTE, read_json, write_text
from .preset import settings_text

FORMAT = "footfall.route"
VERSION = 1
MOST_TICKS = 5_000_000
LEAST_SCALE, MOST_SCALE = 1e-6, 1e6
_MOST_BYTES = 100 * MEGABYTE  # An hour of mouse movement is about 30 MB.
_FARTHEST = 1e7
_STEP_KEYS = ("ticks", *Command._fields, "teleport", "settings", "moved")


def read_route(path: Path) -> tuple[Route, list[str]]:
    """The route, and the warnings from reading it."""
    with reading(path) as reader:
        known = ("spawn", "steps", "settings", "scale", "animate", "start_frame")
        content = reader.document(read_json(path, _MOST_BYTES), FORMAT, VERSION, known)
        _require(content, "", spawn="a list of 3 numbers", steps="a list of steps")
        if not isinstance(content["steps"], list):
            raise values.refusal("steps", content["steps"], "a list of steps")
        route = Route(
            spawn=values.position("spawn", content["spawn"]),
            steps=[_step(reader, f"steps[{index}]", step) for index, step in enumerate(content["steps"])],
            settings=reader.settings("settings", content.get("settings", {})),
            scale=values.number("scale", content["scale"], LEAST_SCALE, MOST_SCALE) if "scale" in content else None,
        )
        route.animate = values.switch("animate", content.get("animate", False))
        if "start_frame" in content:
            route.start_frame = int(values.number("start_frame", content["start_frame"], -1e6, 1e6, whole=True))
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
    """Numbers are not rounded, so the route plays back exactly."""
    head = route_content(route)
    settings, steps = head.pop("settings"), head.pop("steps")
    lines = [f'  "{key}": {json.dumps(value)}' for key, value in head.items()]
    if settings:
        lines.append(f'  "settings": {settings_text(settings)}')
    lines.append('  "steps": [' + ",".join(f"\n    {json.dumps(step)}" for step in steps) + "\n  ]")
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def trace_entry(tick: Tick) -> str:
    state, respawned = tick.state, tick.respawn is not None
    return json.dumps(
        {"position": state.position, "height": state.height, "grounded": state.grounded, "respawned": respawned}
    )


def write_trace(path: Path, dt: float, entries: Iterable[str]) -> None:
    ticks = ",\n".join(entries)
    write_text(path, f'{{"format": "footfall.trace", "version": 1, "dt": {dt!r}, "ticks": [\n{ticks}\n]}}\n')


def _require(content: dict[str, Any], prefix: str, **allowed: str) -> None:
    for key, description in allowed.items():
        if key not in content:
            raise InputError(f"{prefix}{key} is missing, but must be {description}")


def _step(reader: Reader, where: str, content: Any) -> RouteStep:
    step = reader.fields(where, content, _STEP_KEYS)
    _require(step, f"{where}.", ticks="a whole number")
    right, forward = values.numbers(f"{where}.move", step.get("move", (0, 0)), 2, -1e6, 1e6)
    push_x, push_y = values.numbers(f"{where}.push", step.get("push", (0, 0)), 2, -1e4, 1e4, "m/s²")
    wind_x, wind_y = values.numbers(f"{where}.wind", step.get("wind", (0, 0)), 2, -1e4, 1e4, "m/s")
    command = Command(
        mode=values.setting_value(specs_of(Settings)["start_mode"], step.get("mode", "walk"), f"{where}.mode"),
        turn=values.number(f"{where}.turn", step.get("turn", 0), -1, 1),
        wind=(wind_x, wind_y),
        heading=values.number(f"{where}.heading", step.get("heading", 0), -1e9, 1e9),
        move=(right, forward),
        push=(push_x, push_y),
        pitch=values.number(f"{where}.pitch", step.get("pitch", 0), -90, 90),
        rise=values.number(f"{where}.rise", step.get("rise", 0), -1, 1),
        **{key: values.switch(f"{where}.{key}", step[key]) for key in ("run", "crouch", "jump", "fly") if key in step},
    )
    return RouteStep(
        ticks=int(values.number(f"{where}.ticks", step["ticks"], 0, MOST_TICKS, whole=True)),
        command=command,
        teleport=values.position(f"{where}.teleport", step["teleport"]) if "teleport" in step else None,
        changes=reader.settings(f"{where}.settings", step["settings"]) if "settings" in step else None,
        moved=_placements(f"{where}.moved", step["moved"]) if "moved" in step else None,
    )


def _placements(where: str, content: Any) -> dict[str, Placement]:
    if not isinstance(content, dict):
        raise values.refusal(where, content, "an object that gives [x, y, z, heading] for each name")
    placements = {}
    for name, given in content.items():
        x, y, z, heading = values.numbers(f"{where}[{values.shown(name)}]", given, 4, -_FARTHEST, _FARTHEST)
        placements[values.text(where, name)] = (x, y, z, heading)
    return placements


def step_content(step: RouteStep) -> dict[str, Any]:
    optional = {**step.command._asdict(), "teleport": step.teleport, "settings": step.changes, "moved": step.moved}
    always = {"ticks": step.ticks, "heading": step.command.heading, "move": step.command.move}
    return always | {key: value for key, value in optional.items() if value and value not in ((0, 0), "walk")}
