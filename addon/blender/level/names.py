"""What Unreal's and Godot's naming conventions say about an object."""

import re
from functools import lru_cache
from typing import NamedTuple

from bpy.types import Object

_UNREAL = re.compile(r"U(?:CX|BX|SP|CP)_(.+)", re.IGNORECASE | re.DOTALL)
_LOD = re.compile(r"_LOD(\d+)(?=(?:\.\d+)?$)", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"\.\d{3,}$")
# Godot takes a suffix in any letter case: after $ anywhere in a name, or after - or _ with only numbers behind it.
# The first that fits decides. The last three mean nothing here, but keep Godot from looking at the mesh's name.
_GODOT = {
    suffix: re.compile(rf"\${suffix}|[-_]{suffix}(?=[\d\s._]*$)", re.IGNORECASE)
    for suffix in (
        "noimp", "colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occonly", "occ", "vehicle", "wheel",
    )
}  # fmt: skip
GODOT_SHAPES = {"col": "MESH", "colonly": "MESH", "convcol": "HULL", "convcolonly": "HULL", "rigid": "HULL"}


class Naming(NamedTuple):
    proxy_for: tuple[str, ...] = ()  # The names that a proxy's render mesh may have, likeliest first.
    unreal_hull: bool = False
    suffix: str = ""  # Godot's.
    lower_detail: bool = False

    @property
    def is_proxy(self) -> bool:
        return bool(self.proxy_for)


@lru_cache(maxsize=200_000)
def naming_of(name: str) -> Naming:
    base = without_copy_number(name)
    copy_number = name[len(base) :]
    suffix = next((suffix for suffix, pattern in _GODOT.items() if pattern.search(base)), "")
    if suffix == "noimp":
        return Naming(suffix=suffix)
    if unreal := _UNREAL.fullmatch(base):
        return Naming(_render_names([unreal[1], re.sub(r"_\d+$", "", unreal[1])], copy_number), True, suffix)
    if suffix.endswith("colonly"):
        stem, rest = _GODOT[suffix].split(base, 1)
        return Naming(_render_names([stem + rest, stem], copy_number), suffix=suffix)
    detail = _LOD.search(name)
    return Naming(suffix=suffix, lower_detail=bool(detail and int(detail[1]) > 0))


def godot_suffix(each: Object) -> str:
    """The object's, or else -col or -convcol from its mesh, where Godot looks for no others."""
    suffix = naming_of(each.name).suffix
    return _mesh_suffix(each.data.name) if not suffix and each.type == "MESH" else suffix


def without_copy_number(name: str) -> str:
    return _COPY_NUMBER.sub("", name)


@lru_cache(maxsize=200_000)
def _mesh_suffix(name: str) -> str:
    return next((suffix for suffix in ("col", "convcol") if _GODOT[suffix].search(name)), "")


def _render_names(stems: list[str], copy_number: str) -> tuple[str, ...]:
    names = (stem + detail + number for number in (copy_number, "") for stem in stems for detail in ("", "_LOD0"))
    return tuple(dict.fromkeys(names))
