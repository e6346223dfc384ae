"""Builds a collision-only ramp, named as the scene's engine expects."""

from collections.abc import Iterator
from itertools import count, pairwise

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene

from ..audit.ramps import Edge, Ramp
from .accessors import properties_of
from .level.names import naming_of, without_copy_number
from .scene_presets import scene_engine

_LONGEST_STEM = 36  # Bytes. Blender 4.5 cuts a name at 63, and the suffix must survive.
# Of a slab's corners: left and right at the lower edge, then at the upper, and then the same underneath.
_FACES = ((0, 1, 3), (0, 3, 2), (4, 7, 5), (4, 6, 7), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def add_ramp(scene: Scene, collection: Collection, ramp: Ramp, scale: float) -> list[Object]:
    """Unreal's colliders are convex, so there a winding ramp is one object for each step."""
    engine = "godot" if properties_of(scene).use_godot_rules else scene_engine(scene)
    slabs = list(pairwise(ramp.edges))
    groups = [[slab] for slab in slabs] if engine == "unreal" else [slabs]
    names, added = _names(engine, ramp.owner), []
    for group in groups:
        name = next(each for each in names if each not in bpy.data.objects)
        added.append(_build(name, group, ramp.thickness, scale))
        collection.objects.link(added[-1])
    return added


def _names(engine: str, stairs: str) -> Iterator[str]:
    """A proxy that is named after the stairs would replace their collision, so that is done only if one has already."""
    has_hulls = any(
        (naming := naming_of(each.name)).unreal_hull and stairs in naming.proxy_for for each in bpy.data.objects
    )
    plain = without_copy_number(stairs).replace("$", "_").encode()[:_LONGEST_STEM].decode(errors="ignore")
    for number in count():
        stem = f"{plain}_Ramp{number + 1 if number else ''}"
        if engine == "unreal":
            yield f"UCX_{stairs if has_hulls and stairs == plain else plain + '_Ramp'}_{number:02}"
        elif engine in ("unity", "unigine"):
            yield f"{stem}_Collider"
        elif stem not in bpy.data.objects:
            yield f"{stem}-colonly"


def _build(name: str, slabs: list[tuple[Edge, Edge]], thickness: float, scale: float) -> Object:
    tops = np.array(slabs).reshape(-1, 4, 3)
    origin = tops[0, :2].mean(axis=0)
    points = (np.concatenate([tops, tops - (0.0, 0.0, thickness)], axis=1).reshape(-1, 3) - origin) / scale
    mesh = bpy.data.meshes.new(name)
    faces = [[8 * number + corner for corner in face] for number in range(len(slabs)) for face in _FACES]
    mesh.from_pydata(points.tolist(), [], faces)
    added = bpy.data.objects.new(name, mesh)
    added.location, added.display_type, added.hide_render = (origin / scale).tolist(), "WIRE", True
    return added
