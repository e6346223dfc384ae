"""JSON as people save it, and as Footfall lays it out."""

import json
import re
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError

MEGABYTE = 1_000_000
DEEPEST_NESTING = 32

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENTS = re.compile(_STRING + r"|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_TRAILING_COMMAS = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_BRACKETS = re.compile(_STRING + r"|[\[\]{}]")


def read_json(path: Path, most_bytes: int = 10 * MEGABYTE) -> Any:
    """Accepts a BOM, UTF-16, any line ending, comments and trailing commas. Errors leave out the file's name."""
    return parse_json(read_text(path, most_bytes))


def read_text(path: Path, most_bytes: int = 10 * MEGABYTE) -> str:
    text = _decode(_read_bytes(path, most_bytes)).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("the file is empty")
    return text


def parse_json(text: str) -> Any:
    text = _COMMENTS.sub(_blank_unless_string, text)
    _refuse_deep_nesting(text)
    try:
        return json.loads(_TRAILING_COMMAS.sub(_blank_unless_string, text), object_pairs_hook=_refuse_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has thousands of digits") from None


def json_text(content: Mapping[str, Any], expanded: Container[str]) -> str:
    """Gives each entry under an `expanded` key its own line, so that a change is one line in version control."""

    def inline(value: Any) -> str:
        return json.dumps(value, ensure_ascii=not isinstance(value, str))

    def written(key: str, value: Any) -> str:
        if isinstance(value, Iterator):  # A very long list, as the text of its parts, which is far smaller.
            return f"[{', '.join(value)}]"
        if not value or key not in expanded:
            return inline(value)
        if isinstance(value, dict):
            return "{" + ",".join(f'\n    "{name}": {json.dumps(each)}' for name, each in value.items()) + "\n  }"
        return "[" + ",".join(f"\n    {inline(each)}" for each in value) + "\n  ]"

    return "{\n" + ",\n".join(f'  "{key}": {written(key, value)}' for key, value in content.items()) + "\n}\n"


def _read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}") from None
    if len(content) > most_bytes:
        raise InputError(f"the file is over the limit of {most_bytes // MEGABYTE} MB")
    return content


def _decode(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    # Older Windows editors save in their own code page, which can matter only inside a name or a comment.
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            return content.decode(attempt).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise InputError("the file is not text; save it as UTF-8")


def _blank_unless_string(match: re.Match[str]) -> str:
    """Keeps lines and columns where they were, for error messages."""
    found = match.group()
    return found if found.startswith('"') else "\n".join(" " * len(line) for line in found.split("\n"))


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for match in _BRACKETS.finditer(text):
        first = text[match.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > DEEPEST_NESTING:
            line = text.count("\n", 0, match.start()) + 1
            raise InputError(f"line {line}: nested more than {DEEPEST_NESTING} levels deep")
        if depth < 0:
            return  # The parser says where.


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise InputError(f"{json.dumps(key[:60])} is given twice, with different values; keep one")
        found[key] = value
    return found
