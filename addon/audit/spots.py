"""Lists where the player stood, how they got there, and the walls around them."""

from collections.abc import Generator
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .access import easiest_kinds
from .bulk import are_among
from .explore.exploration import Exploration
from .explore.graph import Foothold, Graph
from .explore.scrambles import Scrambles
from .explore.search import BESIDE, cell_keys, one_in_each_cell
from .field import nodes as n
from .field.nodes import DIRECTIONS
from .nearness import CELL
from .report import ACCESS, Spots

_ONE_WAY = list(ACCESS).index("one_way")  # The other indices are those of `MoveKind`.
_BESIDE = np.array(list(product((-CELL, 0, CELL), (-CELL, 0, CELL), (-BESIDE / 2, BESIDE / 2))))
_MOST_OPEN_SPOTS = 1_000_000  # Beyond this, open ground is listed more sparsely.


class _Places(NamedTuple):
    sources: Array  # The reached node that each goes with.
    positions: Array
    slopes: Array
    lips: Array
    asked: Array  # The least `MoveKind` that each takes, whatever its source does.

    def taken(self, indices: Array) -> "_Places":
        return _Places(*(each.take(indices, axis=0) for each in self))


def reached_spots(found: Exploration) -> Generator[None, None, Spots]:
    nodes = found.graph.nodes()
    is_open = found.field.has(nodes, n.OPEN)
    detailed = _with_footholds(_first_in_each_cell(_detailed_ground(found, nodes[~is_open])), found.graph)
    kinds = easiest_kinds(found.graph)
    scrambles = (yield from Scrambles(found.search, detailed.positions, kinds).find()) if found.spent < 1 else []
    sources, positions, slopes, lips, asked = _joined(
        detailed, _between_the_columns(scrambles), _open_ground(found, nodes[is_open], _MOST_OPEN_SPOTS)
    )
    return Spots(positions, slopes, np.maximum(_access(found, sources, kinds), asked), lips, _seconds(found, sources))


def _detailed_ground(found: Exploration, detailed: Array) -> _Places:
    """The places that best stand for their cells come first."""
    field, graph = found.field, found.graph
    # The lips and stair noses that the search passed over are stood on too.
    sources, beside, _ = field.unwalked(detailed[field.is_rim(detailed)])
    is_drop = field.feet[beside] < field.feet[sources] - 2 * field.profile.radius
    at_a_brink = sources[is_drop & (field.top[beside] > field.feet[sources])]
    is_passed = (
        field.flags[beside] & (n.STANDABLE | n.FITS | n.SLIM | n.GATE) == n.STANDABLE | n.FITS
    ) & ~graph.reached[beside]
    is_passed &= (~field.is_solid(beside)) & (field.top[beside] > field.feet[sources])
    is_passed &= np.abs(field.level[beside] - field.level[sources]) <= max(found.bot.motor.ground.limit, BESIDE)
    sources, places = np.concatenate([detailed, sources[is_passed]]), np.concatenate([detailed, beside[is_passed]])
    positions = field.positions(places)
    is_exact = np.flatnonzero(np.isin(places, list(graph.exact)))
    positions[is_exact] = [graph.exact[node] for node in places[is_exact].tolist()]
    rim, margins = _margins(found, places)
    is_margin = np.arange(len(places) + len(rim)) >= len(places)
    sources, places = np.append(sources, sources[rim]), np.append(places, places[rim])
    positions, slopes = np.vstack([positions, margins]), field.slope.take(places, axis=0)
    hang = field.level[places] - positions[:, 2]
    is_lip = (hang > 0.02) & (field.steepness(places) < 0.2) & ~field.has(places, n.FIRM)
    is_lip |= is_margin | np.isin(places, at_a_brink) | (~graph.reached[places] & (hang > 0.002))
    order = np.lexsort((graph.kind[sources], is_lip, is_margin))
    lips, asked = np.where(is_lip, field.level[places], np.nan), np.zeros(len(places), np.uint8)
    return _Places(sources, positions, slopes, lips, asked).taken(order)


def _first_in_each_cell(places: _Places) -> _Places:
    middles = places.positions.copy()  # Heights are compared at each cell's middle, so that a slope counts once.
    for across, slope in zip(middles.T[:2], places.slopes.T, strict=True):
        middles[:, 2] += slope * ((np.floor(across / CELL) + 0.5) * CELL - across)
    return places.taken(one_in_each_cell(middles))


def _with_footholds(places: _Places, graph: Graph) -> _Places:
    """Only those that are not beside a place, from which they might be walked to."""
    footholds = _between_the_columns(graph.footholds)
    around = (footholds.positions[:, None] + _BESIDE).reshape(-1, 3)
    is_beside = are_among(cell_keys(around), cell_keys(places.positions)).reshape(-1, len(_BESIDE)).any(axis=1)
    apart = np.flatnonzero(~is_beside)
    return _joined(places, footholds.taken(apart[one_in_each_cell(footholds.positions[apart])]))


def _between_the_columns(found: list[Foothold]) -> _Places:
    points, flat = np.reshape([each.position for each in found], (-1, 3)), np.zeros((len(found), 2), np.float32)
    sources, asked = np.array([each.source for each in found], np.int32), [each.kind for each in found]
    return _Places(sources, points, flat, points[:, 2], np.array(asked, np.uint8))


def _joined(*parts: _Places) -> _Places:
    return _Places(*map(np.concatenate, zip(*parts, strict=True)))


def spots_so_far(found: Exploration) -> Spots:
    """A rougher list, which loads no tile."""
    field, graph, nodes = found.field, found.graph, found.graph.nodes()
    is_open = field.has(nodes, n.OPEN)
    detailed = nodes[~is_open][one_in_each_cell(field.positions(nodes[~is_open]))]
    sources, positions, slopes, *_ = _open_ground(found, nodes[is_open], _MOST_OPEN_SPOTS // 50)
    return Spots(
        np.concatenate([field.positions(detailed), positions]),
        np.concatenate([field.slope[detailed], slopes]),
        graph.kind[np.concatenate([detailed, sources])],
        np.full(len(detailed) + len(sources), np.nan),
    )


def _margins(found: Exploration, places: Array) -> tuple[Array, Array]:
    """The player stands a little beyond the last column before a wall or a drop, and that may be in the next cell.

    Returns such places, each after the index of the node that it is beside.
    """
    field, profile = found.field, found.field.profile
    indices = np.flatnonzero(field.is_rim(places) & ~field.has(places, n.SLIM) & (field.body[places] >= 0))
    nodes, first = np.unique(places[indices], return_index=True)
    own, others, ways = field.unwalked(nodes)
    half, flags = profile.spacing / 2 + 0.005, field.flags[others]
    sag = (field.level[own] - field.feet[own]).clip(0, profile.radius)
    is_by_wall = (flags & (n.SLIM | n.STANDABLE) == n.SLIM | n.STANDABLE) & (ways & 1 == 0)
    is_by_wall &= np.abs(field.level[others] - field.level[own]) < profile.spacing
    is_drop = (field.feet[others] < field.feet[own]) & (field.top[others] > field.feet[own]) & (flags & n.FITS > 0)
    is_drop &= (sag < profile.radius / 2) & ((flags & n.SLIM == 0) | (ways & 1 == 0))
    kept = np.flatnonzero(is_by_wall | is_drop)
    own, others, points = own[kept], others[kept], field.positions(own[kept])
    points[:, :2] += DIRECTIONS.take(ways[kept], axis=0) * half
    points[:, 2] += np.maximum((field.feet[others] - field.feet[own]) / 2, sag[kept] - 0.75 * profile.radius)
    return indices[first[np.searchsorted(nodes, own)]], points


def walls(found: Exploration) -> list[tuple[Vec3, float]]:
    """A point at the foot of each half metre of wall, and the heading that faces it."""
    field, nodes = found.field, found.graph.nodes()
    nodes = np.sort(nodes[field.is_rim(nodes)])
    own, others, ways = field.unwalked(nodes)
    is_free = (field.flags[others] & (n.FITS | n.SLIM) == n.FITS) & (field.top[others] > field.feet[own])
    is_free &= field.feet[others] < field.feet[own] + found.bot.motor.ground.limit + field.profile.spacing
    blocked = (field.ground.take(nodes, axis=0) < 0).astype(float)
    blocked[np.searchsorted(nodes, own[is_free]), ways[is_free]] = 0
    toward = blocked @ (DIRECTIONS / np.linalg.norm(DIRECTIONS, axis=1)[:, None])
    size = np.linalg.norm(toward, axis=1)
    nodes, toward = nodes[size > 1.5], toward[size > 1.5] / size[size > 1.5, None]
    points = field.positions(nodes)
    points[:, :2] += toward * (field.profile.radius + field.profile.spacing / 2)
    kept, headings = one_in_each_cell(points), np.degrees(np.arctan2(-toward[:, 0], toward[:, 1])).round(1)
    return [
        ((x, y, z), heading) for (x, y, z), heading in zip(points[kept].tolist(), headings[kept].tolist(), strict=True)
    ]


def _seconds(found: Exploration, nodes: Array) -> Array:
    """Where nothing is timed, the length of the easiest route will do."""
    if found.targets or found.input.other_spawns or len(found.field.geometry.volumes.hashes):
        return found.journeys.seconds(nodes)
    return np.asarray(found.graph.cost[nodes] / found.bot.speed(False, fast=True))


def _access(found: Exploration, nodes: Array, kinds: Array) -> Array:
    graph = found.graph
    if found.complete:
        is_one_way = ~np.isin(
            graph.region[nodes], list(graph.leading_to(graph.region[graph.roots].tolist(), with_keys=True))
        )
    else:  # Elsewhere a way back may yet be found.
        shut = [region for group in found.escapes.exhausted for region in group]
        is_one_way = np.isin(graph.region[nodes], [*shut, *(graph.region[each.landing] for each in found.backdrops)])
    return np.where(is_one_way, np.uint8(_ONE_WAY), kinds[nodes])


def _open_ground(found: Exploration, nodes: Array, most: int) -> _Places:
    """Places over whole tiles."""
    geometry = found.field.geometry
    side = round(geometry.tile_size / CELL)
    side = max(1, side // max(1, ceil(sqrt(len(nodes) * side**2 / most))))
    line = (np.arange(side) + 0.5) * geometry.tile_size / side
    offsets = np.column_stack([line.repeat(side), np.tile(line, side)])
    positions, slopes = np.empty((len(nodes), side**2, 3)), np.empty((len(nodes), side**2, 2), np.float32)
    tiles = [geometry.tile_of(x, y) for x, y, _ in found.field.positions(nodes).tolist()]
    for index in sorted(range(len(nodes)), key=lambda each: (tiles[each][0] // 8, tiles[each][1])):
        points = offsets + np.multiply(tiles[index], geometry.tile_size)
        heights, normals, _ = geometry.patch(tiles[index]).surface(points)
        positions[index], slopes[index] = np.column_stack([points, heights]), -normals[:, :2] / normals[:, 2:]
    sources = nodes.astype(np.int32).repeat(side**2)
    lips, asked = np.broadcast_to(np.float32("nan"), len(sources)), np.zeros(len(sources), np.uint8)
    return _Places(sources, positions.reshape(-1, 3), slopes.reshape(-1, 2), lips, asked)
