"""UNIGINE's .prop file. What it has no parameter for, such as the preset's name, is JSON in a comment."""

import json
import re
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
    return _Parser().parse(text)


class _Parser:
    def __init__(self) -> None:
        self._header: dict[str, Any] = {"format": UNIGINE.format, "version": 1}
        self._fields: dict[str, Any] = {}
        self._open: list[str] = []
        self._parameter: dict[str, str] = {}
        self._text: list[str] = []

    def parse(self, text: str) -> dict[str, Any]:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.CommentHandler = self._text.append, self._comment
        body = text.lstrip()  # XML allows nothing before its declaration.
        try:
            parser.Parse(body, True)
        except expat.ExpatError as error:
            line = error.lineno + text.count("\n", 0, len(text) - len(body))
            raise InputError(f"line {line}: not valid XML ({expat.ErrorString(error.code)})") from None
        return {**self._header, SECTION: self._fields}

    def _refuse_doctype(self, *_: Any) -> None:
        """Entities can be declared nowhere else, and they can expand without bound or name other files."""
        raise InputError("a .prop file must not have a DOCTYPE or entities; remove them")

    def _at_parameter(self) -> bool:
        """Those inside a struct or another parameter are not the property's own."""
        return self._open[-1] == "parameter" and all(tag == "group" for tag in self._open[1:-1])

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag.lower())
        if self._open[0] != "property":
            raise values.refusal("the root element", tag, '"property"')
        if len(self._open) > DEEPEST_NESTING:
            raise InputError(f"nested more than {DEEPEST_NESTING} levels deep")
        if self._at_parameter():
            self._parameter = {key.lower(): value for key, value in attributes.items()}
            self._text.clear()

    def _end(self, _: str) -> None:
        if self._at_parameter():
            name, text = self._parameter.get("name", "").strip(), "".join(self._text).strip()
            if not name:
                raise InputError("a parameter has no name")
            parts = re.split(r"\s*,\s+|\s+", text) if len(text) < 200 else ()
            value = parts if len(parts) == 3 else _item(self._parameter.get("items", ""), text)
            if self._fields.setdefault(name, value) != value:
                raise InputError(f"{values.shown(name)} is given twice, with different values; keep one")
        self._open.pop()

    def _comment(self, text: str) -> None:
        if text.lstrip().startswith(_COMMENT):
            try:
                header = parse_json(text.lstrip().removeprefix(_COMMENT))
            except InputError as error:
                raise InputError(f"Footfall's comment is damaged, so remove it: {error}") from None
            if isinstance(header, dict):
                self._header |= header


def _item(items: str, text: str) -> str:
    """A switch holds a number, and its own list names it. Releases of the engine number keys differently."""
    number = -1
    for item in filter(None, items.split(",")):
        name, _, given = item.partition("=")
        number = int(given) if re.fullmatch(r"\s*-?[0-9]{1,10}\s*", given) else number + 1
        if str(number) == text:
            return name.strip()
    return text
