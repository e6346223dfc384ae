"""Finds the render mesh that each collision proxy stands in for."""

from collections.abc import Iterable, Iterator
from functools import cache

from bpy.types import Object

from ...collision.box_tree import Box, BoxTree, touch
from ..transforms import world_matrix
from .names import naming_of, without_copy_number


def render_meshes(proxies: list[Object], everything: Iterable[Object]) -> Iterator[tuple[Object, Object]]:
    """Copy numbers drift apart as objects are duplicated, so a parent comes first, then a place, then the number."""
    families: dict[tuple[object, str], dict[str, Object]] = {}  # The copies of each name, in each library.
    for each in everything if proxies else ():
        families.setdefault((each.library, without_copy_number(each.name)), {})[each.name] = each

    @cache
    def search_tree(key: tuple[object, str]) -> tuple[list[Object], BoxTree]:
        copies = [each for _, each in sorted(families[key].items())]
        return copies, BoxTree([_box(each) for each in copies])

    def first_touching(key: tuple[object, str], box: Box) -> Object | None:
        copies, tree = search_tree(key)
        return None if (index := tree.first_touching(box)) is None else copies[index]

    for proxy in proxies:
        wanted = naming_of(proxy.name).proxy_for
        if proxy.parent and without_copy_number(proxy.parent.name) in wanted:
            yield proxy, proxy.parent
            continue
        keys = {name: key for name in wanted if (key := (proxy.library, without_copy_number(name))) in families}
        named = next((families[key][name] for name, key in keys.items() if name in families[key]), None)
        if sum(len(families[key]) for key in set(keys.values())) > bool(named):
            box = _box(proxy)
            if not (named and touch(_box(named), box)):
                named = next(filter(None, (first_touching(key, box) for key in dict.fromkeys(keys.values()))), named)
        if named:
            yield proxy, named


def _box(each: Object) -> Box:
    """In plain Python, which is several times quicker than numpy for one box."""
    (x0, y0, z0), (x1, y1, z1) = each.bound_box[0], each.bound_box[6]
    lows, highs = [], []
    for row in world_matrix(each)[:3]:
        a, b, c, offset = row[:]
        centre = (a * (x0 + x1) + b * (y0 + y1) + c * (z0 + z1)) / 2 + offset
        half = (abs(a) * (x1 - x0) + abs(b) * (y1 - y0) + abs(c) * (z1 - z0)) / 2 + 1e-9
        lows.append(centre - half)
        highs.append(centre + half)
    return *lows, *highs
