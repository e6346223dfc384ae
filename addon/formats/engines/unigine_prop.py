"""UNIGINE's .prop file. What it has no parameter for, such as the preset's name, is JSON in a comment."""

import json
import re
from io import StringIO
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from ... import values
from ...errors import InputError
from ...settings import Settings, SettingSpec, specs_of
from ..files import DEEPEST_NESTING, parse_json
from .unigine import GROUPS, SECTION, UNIGINE
from .unigine_inputs import switch_of

_FORMAT_VERSION = "2.20.0.0"
_TYPES = {"switch": "toggle", "number": "float", "integer": "int", "vector": "vec3", "mask": "mask"}
_MASK_FLAGS = ("physics_intersection", "collision", "exclusion")
_UNTUNED = (("camera_editor_node", "node", "Camera"), ("ignore_top_contacts", "toggle", "Objects Interaction"))
_COMMENT = "Footfall:"


def prop_text(header: dict[str, Any], fields: dict[str, Any]) -> str:
    root = ElementTree.Element("property", version=_FORMAT_VERSION, name=SECTION, manual="1", parent_name="node_base")
    for group, names in GROUPS.items():
        for name in names.split():
            attributes, text = _parameter(specs_of(Settings)[name], fields[name])
            ElementTree.SubElement(root, "parameter", {"name": name, **attributes, "group": group}).text = text
    for name, kind, group in _UNTUNED:  # The component expects them.
        ElementTree.SubElement(root, "parameter", name=name, type=kind, group=group).text = "0"
    # As JSON escapes, no character of a name can end the comment or be illegal in XML.
    escaped = re.sub(
        "-(?=-)|[<>&\ufffe\uffff]", lambda found: f"\\u{ord(found.group()):04x}", json.dumps(header, ensure_ascii=False)
    )
    root.insert(0, ElementTree.Comment(f" {_COMMENT} {escaped} "))
    ElementTree.indent(root, "\t")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _parameter(spec: SettingSpec, value: Any) -> tuple[dict[str, str], str]:
    attributes = {"type": _TYPES.get(spec.kind, "switch"), "title": spec.name.replace("_", " ").title()}
    match spec.kind:
        case "key" | "choice":
            items = switch_of(spec).items
            return {**attributes, "items": ",".join(items)}, str(items.index(value))
        case "mask":
            flags = next((each for each in _MASK_FLAGS if spec.name.startswith(each)), "intersection")
            return {**attributes, "flags": flags}, str(value - 2**32 if value >= 2**31 else value)
        case "vector":
            return attributes, " ".join(f"{part:.10g}" for part in value)
    return attributes, f"{value:.10g}"


def prop_content(text: str) -> dict[str, Any]:
    """The file as the JSON dialect would hold it."""
    if "<!DOCTYPE" in text:  # Only it can declare entities, which can expand without bound or name other files.
        raise InputError("a .prop file must not have a DOCTYPE or entities; remove them")
    header, body = {"format": UNIGINE.format, "version": 1}, text.lstrip()  # XML allows nothing before its declaration.
    fields: dict[str, Any] = {}
    tags: list[str] = []  # Of the open elements.
    try:
        for event, element in ElementTree.iterparse(StringIO(body), ("start", "end", "comment")):
            if event == "comment":
                header |= _read_comment(element.text.lstrip())
            elif event == "start":
                tags.append(element.tag.lower())
                if tags[0] != "property":
                    raise values.refusal("the root element", element.tag, '"property"')
                if len(tags) > DEEPEST_NESTING:
                    raise InputError(f"nested more than {DEEPEST_NESTING} levels deep")
            elif tags.pop() == "parameter" and set(tags[1:]) <= {"group"}:  # Not a member of a struct.
                name, value = _read_parameter(element)
                if fields.setdefault(name, value) != value:
                    raise InputError(f"{values.shown(name)} is given twice, with different values; keep one")
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        raise InputError(f"line {line}: not valid XML ({expat.ErrorString(error.code)})") from None
    return {**header, SECTION: fields}


def _read_parameter(element: ElementTree.Element) -> tuple[str, Any]:
    attributes, text = {key.lower(): value for key, value in element.items()}, "".join(element.itertext()).strip()
    if not (name := attributes.get("name", "").strip()):
        raise InputError("a parameter has no name")
    parts = re.split(r"\s*,\s+|\s+", text) if len(text) < 200 else ()
    return name, parts if len(parts) == 3 else _item(attributes.get("items", ""), text)


def _read_comment(text: str) -> dict[str, Any]:
    try:
        header = parse_json(text.removeprefix(_COMMENT)) if text.startswith(_COMMENT) else None
    except InputError as error:
        raise InputError(f"Footfall's comment is damaged, so remove it: {error}") from None
    return header if isinstance(header, dict) else {}


def _item(items: str, text: str) -> str:
    """A switch holds a number, and its own list names it. Releases of the engine number keys differently."""
    number = -1
    for item in filter(None, items.split(",")):
        name, _, given = item.partition("=")
        number = int(given) if re.fullmatch(r"\s*-?[0-9]{1,10}\s*", given) else number + 1
        if str(number) == text:
            return name.strip()
    return text
