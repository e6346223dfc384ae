"""Checks single values from files and flags. Every message says what was given and what is allowed."""

import difflib
import math
import re
from collections.abc import Collection, Mapping
from typing import Any

from .errors import InputError
from .errors import refusal as refusal
from .errors import shown as shown
from .settings import SettingSpec
from .settings.keys import key_named

_NUMBER = re.compile(r"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:e[+-]?+\d++)?+", re.IGNORECASE | re.ASCII)
_SWITCHES = {"true": True, "on": True, "yes": True, "1": True, "false": False, "off": False, "no": False, "0": False}


def plain(name: str) -> str:
    """The same for walk_speed, walkSpeed, WALK-SPEED and "Walk Speed"."""
    return re.sub(r"[\s_-]", "", name).casefold()


def number(field: str, value: Any, low: float, high: float, unit: str = "", whole: bool = False) -> float:
    parsed = value
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        parsed = float(value)
    is_number = isinstance(parsed, int | float) and not isinstance(parsed, bool)
    if not (is_number and low <= parsed <= high) or (whole and parsed != math.floor(parsed)):
        kind = "a whole number" if whole else "a number"
        raise refusal(field, value, f"{kind} from {low:.10g} to {high:.10g} {unit}".rstrip())
    return float(parsed)


def numbers(field: str, value: Any, count: int, low: float, high: float, unit: str = "") -> tuple[float, ...]:
    parts = value.strip("[]() ").split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != count:
        raise refusal(field, value, f"a list of {count} numbers")
    return tuple(number(f"{field}[{index}]", part, low, high, unit) for index, part in enumerate(parts))


def position(field: str, value: Any, farthest: float = 1e7) -> tuple[float, float, float]:
    x, y, z = numbers(field, value, 3, -farthest, farthest, "m")
    return x, y, z


def switch(field: str, value: Any) -> bool:
    found = _SWITCHES.get(str(value).strip().lower()) if isinstance(value, int | str) else None
    if found is None:
        raise refusal(field, value, "true or false")
    return found


def text(field: str, value: Any) -> str:
    if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", value):
        raise refusal(field, value, "text")
    return value


def identifier(field: str, value: Any, longest: int = 60) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > longest or not value.isprintable():
        raise refusal(field, value, f"a name of 1 to {longest} characters")
    return value


def items(field: str, value: Any) -> list[tuple[str, Any]]:
    """A list's items, each after the name of its field."""
    if not isinstance(value, list | tuple):
        raise refusal(field, value, "a list")
    return [(f"{field}[{index}]", item) for index, item in enumerate(value)]


def mapping(field: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(field, value, "an object")
    return value


def record(field: str, value: Any, required: Collection[str], optional: Collection[str] = ()) -> Mapping[str, Any]:
    """An object with these keys and no others: a misspelt key would otherwise be ignored."""
    given, known = mapping(field, value), [*required, *optional]
    for key in given:
        if key not in known:
            nearest = difflib.get_close_matches(str(key)[:60], known, n=1, cutoff=0)[0]
            raise InputError(f'{field} has the unknown key {shown(key)}; the nearest is "{nearest}"')
    for key in required:
        if key not in given:
            raise InputError(f"{field}.{key} is missing")
    return given


def setting_value(spec: SettingSpec, value: Any, field: str = "") -> Any:
    field = field or spec.name
    match spec.kind:
        case "switch":
            return switch(field, value)
        case "number":
            return number(field, value, spec.low, spec.high, spec.unit)
        case "integer" | "mask":
            return int(number(field, value, spec.low, spec.high, spec.unit, whole=True))
        case "vector" | "colour":
            return numbers(field, value, len(spec.default), spec.low, spec.high, spec.unit)
        case "path":
            return text(field, value)
        case "key":
            if isinstance(value, str) and (key := key_named(value)):
                return key
            raise refusal(field, value, 'a key such as "W", "SPACE", "LEFT_SHIFT" or "UP_ARROW"')
        case "choice":
            for choice in spec.choices:
                if isinstance(value, str) and plain(value) == plain(choice):
                    return choice
            raise refusal(field, value, "one of " + ", ".join(spec.choices))
