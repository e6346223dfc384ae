"""Godot's text format for scenes and resources. Every name and value passes through `literal`, so text stays text."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

_TEMPLATES = Path(__file__).with_name("templates")


class Code(str):
    """A value that is in Godot's syntax already."""


def template(name: str) -> str:
    # The suffix keeps Python's tools off a script that only Unreal can run.
    return (_TEMPLATES / f"{name}.txt").read_text("utf-8")


def call(name: str, *arguments: Any) -> Code:
    return Code(f"{name}({', '.join(map(literal, arguments))})")


def placed(position: Iterable[float]) -> Code:
    return call("Transform3D", 1, 0, 0, 0, 1, 0, 0, 0, 1, *position)


def multiline(text: str) -> Code:
    """It keeps its lines, for version control."""
    return Code('"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"')


def literal(value: Any) -> str:
    """Godot reads JSON's numbers, strings, arrays and objects."""
    return value if isinstance(value, Code) else json.dumps(value, ensure_ascii=False)


def block(tag: str, properties: Mapping[str, Any] | None = None, /, **attributes: Any) -> str:
    """An attribute of None is left out."""
    given = (f"{name}={literal(value)}" for name, value in attributes.items() if value is not None)
    lines = (f"{name} = {literal(value)}" for name, value in (properties or {}).items())
    return "\n".join([f"[{' '.join([tag, *given])}]", *lines])


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks) + "\n"
