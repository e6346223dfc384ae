"""The keys of a route file, with their types and ranges. The reader and the schema both follow from these."""

from typing import Any

from ..settings import SettingSpec
from ..settings.declare import Kind
from ..settings.modes import START_MODES

FORMAT = "footfall.route"
VERSION = 1
MOST_TICKS = 5_000_000


def _key(kind: Kind, default: Any, low: float = 0, high: float = 0, **more: Any) -> SettingSpec:
    return SettingSpec(kind, default, "", "", "", low=low, high=high, **more)


_POSITION = _key("vector", (0, 0, 0), -1e7, 1e7, unit="m")
PLACEMENT = _key("vector", (0, 0, 0, 0), -1e7, 1e7)  # X, Y, Z and heading.
ROUTE_KEYS = {
    "spawn": _POSITION,
    "scale": _key("number", 1, 1e-6, 1e6),
    "animate": _key("switch", False),
    "start_frame": _key("integer", 1, -1e6, 1e6),
}
STEP_KEYS = {
    "ticks": _key("integer", 0, 0, MOST_TICKS),
    "teleport": _POSITION,
    "restart": _key("switch", False),
    # The rest are the fields of `motion.Command`, which is not imported because the schema must work without bpy.
    "heading": _key("number", 0, -1e9, 1e9),
    "move": _key("vector", (0, 0), -1e6, 1e6),
    **dict.fromkeys(("run", "crouch", "jump", "fly", "dash"), _key("switch", False)),
    "pitch": _key("number", 0, -90, 90),
    "rise": _key("number", 0, -1, 1),
    "push": _key("vector", (0, 0), -1e4, 1e4, unit="m/s²"),
    "mode": _key("choice", "walk", choices=tuple(START_MODES)),
    "turn": _key("number", 0, -1, 1),
    "wind": _key("vector", (0, 0), -1e4, 1e4, unit="m/s"),
}
