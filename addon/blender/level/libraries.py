"""Names the linked files and data-blocks that a scene needs and Blender could not load."""

import bpy
from bpy.types import ID, Library, Scene

from .level import Level

# The kinds of data-block that can change what collides, and those that only change how it looks.
_SHAPING = (
    "scenes", "collections", "objects", "meshes", "curves", "metaballs", "node_groups", "materials", "actions",
    "armatures", "lattices", "particles", "fonts", "textures",
)  # fmt: skip
_COSMETIC = ("worlds", "images", "lights", "cameras")
_MOST_NAMES = 3


def note_missing_links(level: Level, scene: Scene) -> None:
    shaping, cosmetic = (
        [each for kind in kinds for each in getattr(bpy.data, kind) if each.is_missing] if bpy.data.libraries else []
        for kinds in (_SHAPING, _COSMETIC)
    )
    if shaping or cosmetic:
        needed = _needed_by(scene)
        level.missing.extend(_sentences([each for each in shaping if each in needed]))
        level.warnings.extend(_sentences([each for each in cosmetic if each in needed]))


def _needed_by(scene: Scene) -> set[ID]:
    uses: dict[ID, list[ID]] = {}
    for used, users in bpy.data.user_map().items():
        for user in users:
            uses.setdefault(user, []).append(used)
    needed: set[ID] = set()
    waiting: list[ID] = [scene]
    while waiting:
        if (each := waiting.pop()) not in needed:
            needed.add(each)
            waiting += uses.get(each, ())
    return needed


def _sentences(missing: list[ID]) -> list[str]:
    by_library: dict[Library, list[str]] = {}
    for each in missing:
        by_library.setdefault(each.library, []).append(f'{each.id_type.lower()} "{each.name}"')
    sentences = []
    for library, names in by_library.items():
        listed = ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
        fault = "cannot be read, so the level lacks its" if library.is_missing else "no longer has the"
        sentences.append(f"The linked file {library.filepath} {fault} {listed}")
    return sorted(sentences)
