"""Makes one tile's nodes from its triangles. They depend on nothing else, so they can be cached by content."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...motion.volumes.links import LINK_REACH
from ..bulk import are_among, ranges
from . import nodes as n
from .columns import FAR, ColumnGrid
from .nodes import DIRECTIONS, NEAR_MISS, NODE, TILE, Profile, step_between

_BORDER = 2  # Columns around a tile. They show what lies beside its outermost nodes.
_SIDE = TILE + 2 * _BORDER
_STEPS = DIRECTIONS @ (_SIDE, 1)
_DIAGONALS = 0b10101010  # As bits, by the index in `DIRECTIONS`.
_SPARE_HEADROOM = 0.05  # A lintel between two columns is up to 3 cm lower than it looks from them.
_LEAST_LEAN = 0.75  # The contact normal's Z, over the face's, down to which a lip is firm.


class TileSource(NamedTuple):
    first: tuple[int, int]  # Its first column.
    corners: Array
    is_fatal: Array
    is_steppable: Array
    gates: Array  # The starts of teleporters.
    water: Array  # Bottoms and tops, by column and span. Empty where there is none.
    bounds: Array  # The same for all the spans that a capsule in the column is within reach of.


def column_places(first: tuple[int, int], spacing: float) -> Array:
    """Of a tile and its border."""
    return np.asarray((np.column_stack(np.divmod(np.arange(_SIDE**2), _SIDE)) + first + 0.5 - _BORDER) * spacing)


def build_tile(source: TileSource, profile: Profile) -> Array:
    """Sorted by column. In each column the full nodes come first, from the bottom up, and then the slim ones."""
    grid = ColumnGrid(source.corners, (source.first[0] - _BORDER, source.first[1] - _BORDER), _SIDE, profile.spacing)
    places = column_places(source.first, profile.spacing)
    full, slim = (_nodes(grid, places, source, profile, radius) for radius in (profile.radius, profile.slim_radius))
    counts = np.bincount(full["column"], minlength=_SIDE**2)
    index = np.cumsum(counts) - counts, counts
    _firm_up_noses(full, index, profile)
    _soften_brinks(full, slim, index, profile)
    inner = _connect(full, index, profile)
    nodes = np.concatenate([inner, _needed_slim(slim.compress(_is_inner(slim["column"])), full, index, profile)])
    has_slim = ~_is_inner(np.arange(_SIDE**2))
    has_slim[nodes["column"][len(inner) :]] = True
    nodes["flags"][has_slim[nodes["column"][:, None] + _STEPS[::2]].any(axis=1)] |= n.BY_SLIM
    i, j = np.divmod(nodes["column"], _SIDE)
    nodes["column"] = (i - _BORDER) * TILE + j - _BORDER
    return nodes.take(np.argsort(nodes["column"], kind="stable"))


def _nodes(grid: ColumnGrid, places: Array, source: TileSource, profile: Profile, radius: float) -> Array:
    spans = grid.spans(radius)
    feet, top = spans.floor - radius, spans.roof + radius - profile.lowest
    kept = np.flatnonzero(top - feet > -(NEAR_MISS + 0.01) * profile.lowest)  # Lower ones are not even near misses.
    nodes = np.zeros(len(kept), NODE)
    column, triangle, feet, top = spans.column[kept], spans.triangle[kept], feet[kept], top[kept]
    level = spans.contact[kept]
    is_void = triangle < 0
    normal = np.vstack([grid.normals, (0.0, 0.0, 0.0)]).take(triangle, axis=0)
    anchor = np.vstack([source.corners[:, 0], (0.0, 0.0, 0.0)]).take(triangle, axis=0)
    is_fatal, faces_up = np.append(source.is_fatal, False)[triangle], np.append(grid.faces_up, True)[triangle]
    place = places.take(column, axis=0)
    lean = (feet + radius - level) / radius
    on_face = np.abs(lean - normal[:, 2]) < 2e-3
    standable = (normal[:, 2] >= profile.walkable) & ~is_fatal
    steep = ~standable & ~is_fatal & on_face & (normal[:, 2] >= profile.nearly_walkable)
    slope = np.where((standable | steep)[:, None], -normal[:, :2] / np.maximum(normal[:, 2:], 1e-3), 0.0)
    gate = np.zeros(len(kept), bool)
    for x, y, z in source.gates:
        gate |= (np.hypot(*(place - (x, y)).T) <= LINK_REACH + profile.spacing / 2) & (abs(feet - z) <= LINK_REACH)
    room, to_stand = top - feet, profile.standing - profile.lowest
    low = room < to_stand + 0.002
    is_roomy = standable & ~gate & (room >= np.where(low, 0, to_stand) + _SPARE_HEADROOM)
    firm = is_roomy & (lean >= _LEAST_LEAN * normal[:, 2])
    tread = is_roomy & (normal[:, 2] >= profile.tread) & np.append(source.is_steppable, False)[triangle]
    nodes["column"], nodes["triangle"], nodes["feet"], nodes["top"] = column, triangle, feet, top
    nodes["level"], nodes["slope"], nodes["ground"] = np.where(is_void, -FAR, level), slope, -1
    rise = (place[:, 0] - anchor[:, 0]) * slope[:, 0] + (place[:, 1] - anchor[:, 1]) * slope[:, 1]
    nodes["plane"] = np.where(standable | steep, anchor[:, 2] + rise, level)
    nodes["flags"] = (
        standable * n.STANDABLE | firm * n.FIRM | (room > 0.002) * n.FITS | low * n.LOW | is_void * n.VOID
        | is_fatal * n.FATAL | steep * n.STEEP | (standable & on_face & ~faces_up) * n.BACK | gate * n.GATE
        | tread * n.TREAD
    )  # fmt: skip
    nodes["bed"] = feet
    if source.water.size:
        _flood(nodes, source.water[:, column], profile)
    if source.bounds.size:
        _void_outside(nodes, source.bounds[:, column], profile)
    return nodes


def _flood(nodes: Array, spans: Array, profile: Profile) -> None:
    """Lifts each node in the water to where a swimmer floats."""
    (bottoms, tops), feet, flags = spans - profile.standing / 2, nodes["feet"].copy(), nodes["flags"]
    ceiling = nodes["top"] - (profile.standing - profile.lowest) - 0.002
    meets = (feet[:, None] < tops) & (nodes["top"][:, None] > bottoms) & (flags & n.FITS > 0)[:, None]
    span = np.arange(len(nodes)), np.where(meets, tops, -np.inf).argmax(axis=1)
    is_wet, bottom, surface = meets.any(axis=1), bottoms[span], spans[1][span]
    rest = np.minimum(surface - profile.floating, ceiling)
    afloat = is_wet & (rest > np.maximum(feet, bottom) + 0.01)
    sinks = (feet < bottom) | (flags & n.FATAL > 0)
    lifted = n.STANDABLE | n.FIRM | n.FITS | n.WET | sinks * n.SINK
    nodes["flags"] = np.where(afloat, lifted, flags | (is_wet & (flags & n.STANDABLE > 0) & ~sinks) * n.WET)
    nodes["bed"][afloat] = np.minimum(np.maximum(feet, bottom) + 0.02 + 0.2 * sinks, rest)[afloat]
    nodes["top"] = np.where(afloat & (rest == ceiling), rest + 0.01, nodes["top"])  # No flight passes under water.
    nodes["slope"][afloat] = 0
    for name in ("feet", "level", "plane"):
        nodes[name][afloat] = rest[afloat]


def _void_outside(nodes: Array, spans: Array, profile: Profile) -> None:
    feet = nodes["feet"][:, None]
    is_outside = ~((spans[0] <= feet + profile.standing) & (feet <= spans[1])).any(axis=1)
    nodes["flags"][is_outside] = nodes["flags"][is_outside] & (n.FITS | n.LOW) | n.VOID
    nodes["level"][is_outside] = -FAR


def _is_inner(columns: Array, border: int = _BORDER) -> Array:
    is_inner = np.zeros((_SIDE, _SIDE), bool)
    is_inner[border:-border, border:-border] = True
    return np.asarray(is_inner.take(columns))


def _beside(columns: Array, steps: Array, index: tuple[Array, Array]) -> tuple[Array, Array, Array]:
    """For each full node in the columns at these offsets: which of `columns` it is beside, in which way, and itself."""
    others = (columns.astype(np.int64)[:, None] + steps).ravel()
    pair, other = ranges(index[0][others], index[1][others])
    own = pair // len(steps)
    return own, pair - own * len(steps), other


def _firm_up_noses(full: Array, index: tuple[Array, Array], profile: Profile) -> None:
    """A lip is firm however far the foot hangs over it, if there is only a step's depth all round."""
    lips = np.flatnonzero((full["flags"] & (n.TREAD | n.FIRM) == n.TREAD) & _is_inner(full["column"], _BORDER - 1))
    own, _, other = _beside(full["column"][lips], _STEPS, index)
    own = lips[own]
    is_drop = (full["top"][other] > full["feet"][own]) & (full["level"][other] < full["level"][own] - profile.step)
    full["flags"][lips[~are_among(lips, own[is_drop])]] |= n.FIRM


def _soften_brinks(full: Array, slim: Array, index: tuple[Array, Array], profile: Profile) -> None:
    """A lip is not firm where the slim capsule drops past it. Between the columns the real one may drop too."""
    own, _, other = _beside(slim["column"], np.zeros(1, int), index)
    depth = max(profile.radius, profile.step) + 0.02
    drops = (slim["top"][own] > full["feet"][other]) & (slim["level"][own] < full["level"][other] - depth)
    full["flags"][other[drops]] &= ~np.uint32(n.FIRM)


def _connect(full: Array, index: tuple[Array, Array], profile: Profile) -> Array:
    """The nodes inside the border, with what follows from their neighbours."""
    inner = full.compress(_is_inner(full["column"]))
    floored = np.flatnonzero(inner["flags"] & (n.VOID | n.FITS) == n.FITS)
    own, way, other = _beside(inner["column"][floored], _STEPS, index)
    own = floored.take(own)
    feet, other_feet, other_flags = inner["feet"].take(own), full["feet"].take(other), full["flags"].take(other)
    overlaps = (full["top"].take(other) > feet) & (inner["top"].take(own) > other_feet) & (other_flags & n.FITS > 0)
    kept = np.flatnonzero(overlaps)
    own, way, other, feet, other_feet, other_flags = (
        each.take(kept) for each in (own, way, other, feet, other_feet, other_flags)
    )
    slot = own * 8 + way

    def by_way(chosen: Array) -> Array:
        """A byte for each node, with a bit for each direction."""
        table = np.zeros(len(inner) * 8, bool)
        table[slot[chosen]] = True
        return np.packbits(table, bitorder="little")

    both = inner["flags"].take(own) & other_flags
    firm = np.flatnonzero(both & n.FIRM)
    start, end = (
        {name: nodes[name].take(rows, axis=0) for name in ("plane", "slope", "top", "level", "flags")}
        for nodes, rows in ((inner, own.take(firm)), (full, other.take(firm)))
    )
    rise = np.abs(step_between(start, end, (DIRECTIONS * profile.spacing).take(way.take(firm), axis=0)))
    room = np.minimum(start["top"], end["top"]) - np.maximum(start["level"], end["level"])
    needed = np.where((start["flags"] | end["flags"]) & n.LOW, 0, profile.standing - profile.lowest) + _SPARE_HEADROOM
    is_step = (both[firm] & n.TREAD > 0) & (np.maximum(rise, np.abs(start["level"] - end["level"])) <= profile.step)
    smooth = firm[(rise <= profile.roll) | (is_step & (room >= needed))]
    # Only the sides and diagonals of a whole square are trusted: two columns alone may lie across a closed gap.
    smooth = smooth[_in_a_square(by_way(smooth)).take(own.take(smooth)) >> way.take(smooth) & 1 > 0]
    inner["ground"][own[smooth], way[smooth]] = np.minimum(other[smooth] - index[0][full["column"][other[smooth]]], 127)

    flags = inner["flags"]
    has_floor = flags & (n.VOID | n.FITS | n.FATAL) == n.FITS
    is_lowest = has_floor & (flags & n.STANDABLE == 0) & (by_way(other_feet < feet - 1e-3) == 0)
    is_cramped = has_floor & (_in_a_square(by_way(other_feet < feet + profile.radius + profile.spacing)) == 0)
    is_plain = (by_way(smooth) == 0xFF) & (np.bincount(own, minlength=len(inner)) == 8)
    inner["flags"] = flags | is_lowest * n.WEDGE | is_cramped * n.CRAMPED | is_plain * n.PLAIN
    return inner


def _in_a_square(ways: Array) -> Array:
    """Of the directions in each byte, the diagonals that have both sides too, and those sides."""
    diagonals = ways & ways << 1 & (ways >> 1 | ways << 7) & _DIAGONALS
    return np.asarray(diagonals | diagonals >> 1 | diagonals << 1 | diagonals >> 7)


def _needed_slim(slim: Array, full: Array, index: tuple[Array, Array], profile: Profile) -> Array:
    """Without those that only repeat a full node of their own column."""

    own, _, other = _beside(slim["column"], np.zeros(1, int), index)
    inside = np.flatnonzero((full["feet"][other] < slim["top"][own]) & (full["flags"][other] & n.FITS > 0))
    highest = slim["feet"].copy()  # A shaft joins two full nodes, and so repeats neither.
    np.maximum.at(highest, own[inside], full["feet"][other[inside]])

    def is_matched(steps: Array) -> Array:
        own, _, other = _beside(slim["column"], steps, index)
        alike = np.abs(full["feet"][other] - slim["feet"][own]) <= profile.radius + 0.01
        alike &= (full["flags"][other] & n.FITS > 0) & (full["top"][other] >= highest[own] - profile.radius)
        return np.bincount(own[alike], minlength=len(slim)) > 0

    kept = (slim["flags"] & n.FITS > 0) & ~is_matched(np.zeros(1, int))
    slim, highest = slim.compress(kept), highest[kept]
    tight = ~is_matched(_STEPS)
    slim["flags"] = slim["flags"] & ~np.uint32(n.FIRM | n.BACK | n.STEEP) | n.SLIM | tight * n.TIGHT
    return np.asarray(slim)
