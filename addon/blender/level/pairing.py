"""Finds the render mesh that each collision proxy stands in for."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from bpy.types import Object

from ...arrays import Array
from ...collision.boxes import boxes_touch, place_boxes
from ..transforms import world_matrix
from .names import naming_of, without_copy_number


def render_meshes(proxies: list[Object], everything: Iterable[Object]) -> Iterator[tuple[Object, Object]]:
    """Copy numbers drift apart as objects are duplicated, so a parent comes first, then a place, then the number."""
    copies: dict[tuple[object, str], dict[str, Object]] = {}
    for each in everything if proxies else ():
        copies.setdefault((each.library, without_copy_number(each.name)), {})[each.name] = each
    box_of = cache(_box)
    for proxy in proxies:
        wanted = naming_of(proxy.name).proxy_for
        if proxy.parent and without_copy_number(proxy.parent.name) in wanted:
            yield proxy, proxy.parent
            continue
        families = [copies.get((proxy.library, without_copy_number(name)), {}) for name in wanted]
        named = next((family[name] for name, family in zip(wanted, families, strict=True) if name in family), None)
        candidates = list(
            dict.fromkeys(filter(None, [named, *(each for one in families for _, each in sorted(one.items()))]))
        )
        if len(candidates) > 1 or not named:
            named = next((each for each in candidates if boxes_touch(*box_of(each), *box_of(proxy))), named)
        if named:
            yield proxy, named


def _box(each: Object) -> tuple[Array, Array]:
    corners = np.array(each.bound_box)
    return place_boxes(np.array(world_matrix(each)), corners.min(axis=0), corners.max(axis=0))
