"""The level seen from above, storey by storey: the outlines of its floors at each height, and its walls."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..collision import World
from ..vectors import DOWN, UP, Vec3, add_scaled
from .clipping import section, split, triangles_near, uprightness, within
from .floor_tiles import FLATTEST_WALL, floor_heights
from .nearness import CELL
from .outlines import border, without_shared
from .report import Report

_HEADROOM = 1.9  # One floor this far over another is on another storey.
_UNDER_A_FLOOR = 0.3  # Where a storey begins.
_WAIST = 1.0  # Walls are drawn where they cross this height.
_LEAST_COVERED = 16  # Cells. A floor that hides fewer of the one below shares its storey.
_MOST_STOREYS, _MOST_BANDS, _MOST_SECTIONS = 12, 48, 4
_THINNEST_BAND = 0.2
_FINEST, _MOST_UNITS = 0.01, 4000  # The smallest unit in metres, and the most that the plan is wide.
_NO_EDGES = np.empty((0, 4), np.int64)


@dataclass
class Band:
    low: float
    high: float
    floor: Array  # The border of the faces between these heights.


@dataclass
class Storey:
    height: float  # Of its main floor.
    bands: list[Band] = field(default_factory=list)
    walls: Array = field(default_factory=lambda: _NO_EDGES)


class Plan:
    """Its edges are in whole units from `low`."""

    def __init__(self, report: Report, world: World) -> None:
        goals = np.array([_on_floor(world, goal.position) for goal, _ in report.goals]).reshape(-1, 3)
        marks = [report.spawn, *(each.position for each in report.spawns), *(each.position for each in report.findings)]
        places, heights = report.reached.positions, floor_heights(report.reached)
        points = np.vstack([places, goals, marks])
        low, high = points.min(axis=0), points.max(axis=0)
        around = max(4.0, (high - low)[:2].max() / 5)  # Of what is not reached, the near part is shown.
        self.low = np.minimum(low - CELL, np.maximum(low - around, world.low))
        self.high = np.maximum(high + CELL, np.minimum(high + around, world.high))
        self.low[2], self.high[2] = low[2] - _WAIST, high[2] + _WAIST
        self.unit = max(_FINEST, float((self.high - self.low)[:2].max()) / _MOST_UNITS)
        self.cuts = _cuts(places, heights, goals[:, 2])
        self.storeys: list[Storey] = []
        sections: list[tuple[Storey, float, Array | None]] = []
        for bottom, top in pairwise([self.low[2], *self.cuts, self.high[2]]):
            own = points[(points[:, 2] >= bottom) & (points[:, 2] < top)]
            floors = list(_main_floors(own)) or [(bottom + _UNDER_A_FLOOR, own)]
            self.storeys.append(storey := Storey(floors[0][0]))
            sections += [(storey, z + _WAIST, near if rank else None) for rank, (z, near) in enumerate(floors)]
            thickness = max(_THINNEST_BAND, (self.high[2] - self.low[2]) / _MOST_BANDS)
            # The main floor lies in the middle of a band, so that its unevenness does not break it up.
            first = bottom + (storey.height + thickness / 2 - bottom) % thickness
            levels = [bottom, *np.arange(first, top, thickness).tolist(), top]
            storey.bands = [Band(*each, _NO_EDGES) for each in pairwise(levels)]
        is_flipped = any(each.kind == "flipped_floor" for each in report.findings)
        self._trace(world, sections, places if is_flipped else places[:0])

    def storey_of(self, point: Vec3) -> int:
        return bisect_right(self.cuts, point[2])

    def units(self, points: Array) -> Array:
        whole: Array = np.rint((points[..., :2] - self.low[:2]) / self.unit).astype(np.int64)
        return whole

    def _trace(self, world: World, sections: list[tuple[Storey, float, Array | None]], flipped_at: Array) -> None:
        bands = [band for storey in self.storeys for band in storey.bands]
        borders: list[list[Array]] = [[_NO_EDGES] for _ in bands]
        for lot in triangles_near(world.bodies_in(self.low, self.high), self.low, self.high):
            if lot is None:
                continue
            triangles = within(lot, self.low, self.high)
            up = uprightness(triangles)
            floors = triangles[up > FLATTEST_WALL]
            if len(flipped_at):
                floors = np.concatenate([floors, _stood_on(triangles[up < -FLATTEST_WALL, ::-1], flipped_at)])
            floors = split(floors, 2, self.low[2])[1]
            for band, parts in zip(bands, borders, strict=True):
                if len(floors) and floors[..., 2].min() < band.high:
                    own, floors = split(floors, 2, band.high)
                    parts.append(border(self.units(own)))
            for storey, height, near in sections:
                segments = section(triangles[np.abs(up) <= FLATTEST_WALL], height)
                segments = segments if near is None else _beside(segments, near)
                storey.walls = np.concatenate([storey.walls, self.units(segments).reshape(-1, 4)])
        for band, parts in zip(bands, borders, strict=True):
            band.floor = without_shared(np.concatenate(parts))
        for storey in self.storeys:
            storey.walls = np.unique(storey.walls[(storey.walls[:, :2] != storey.walls[:, 2:]).any(axis=1)], axis=0)


def _on_floor(world: World, point: Vec3) -> Vec3:
    hit = world.ray(add_scaled(point, UP, 0.1), DOWN, _HEADROOM)
    return hit.point if hit else point


def _cuts(places: Array, heights: Array, goal_heights: Array) -> list[float]:
    """The fewest heights that part the floors that lie over each other, and then those of goals out of reach."""
    cells = places[:, :2] // CELL
    order = np.lexsort((heights, *cells.T))
    cells, heights = cells[order], heights[order]
    is_over = ~np.diff(cells, axis=0).any(axis=1) & (np.diff(heights) > _HEADROOM)
    least, most, cuts = heights[:-1][is_over] + _WAIST, heights[1:][is_over] - _UNDER_A_FLOOR, list[float]()
    while len(most) >= _LEAST_COVERED and len(cuts) < _MOST_STOREYS - 1:
        choices = np.unique(np.floor(most * 10) / 10)
        parted = np.searchsorted(np.sort(least), choices, "right") - np.searchsorted(np.sort(most), choices)
        if parted.max() < _LEAST_COVERED:
            break
        cut = choices.item(parted.argmax())
        if all(abs(cut - other) > _HEADROOM - _UNDER_A_FLOOR for other in cuts):
            cuts.append(cut)
        kept = (least > cut) | (most < cut)
        least, most = least[kept], most[kept]
    top = heights.max() if len(heights) else np.inf
    for height in np.sort(goal_heights).tolist():
        if height > top + _HEADROOM and len(cuts) < _MOST_STOREYS - 1:
            cuts.append(height - _UNDER_A_FLOOR)
            top = height
    return sorted(cuts)


def _main_floors(points: Array) -> Iterator[tuple[float, Array]]:
    """The heights at which most of the points lie, each with the points around that height."""
    least = len(points) / 20
    for _ in range(_MOST_SECTIONS):
        if len(points) <= least:
            return
        levels, counts = np.unique(points[:, 2].round(1), return_counts=True)
        is_near = np.abs(points[:, 2] - (height := levels.item(counts.argmax()))) < _WAIST
        yield height, points[is_near]
        points = points[~is_near]


def _beside(segments: Array, points: Array) -> Array:
    """Further off, a wall at this height may be the lintel over a lower floor's door."""
    cells = np.unique((points[:, :2] // 1) @ (1, 1j))
    around = cells[:, None] + [x + y * 1j for x in (-1, 0, 1) for y in (-1, 0, 1)]
    kept: Array = segments[np.isin((segments.mean(axis=1) // 1) @ (1, 1j), around)]
    return kept


def _stood_on(triangles: Array, places: Array) -> Array:
    """Those at a height where the player stood, which tells a flipped floor from most ceilings."""
    heights = np.append(np.sort(places[:, 2]), np.inf)
    lowest_above = heights[np.searchsorted(heights, triangles[..., 2].min(axis=1) - 0.02)]
    kept: Array = triangles[lowest_above <= triangles[..., 2].max(axis=1) + 0.02]
    return kept
