"""Which points lie near which."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from math import floor, hypot

from ..vectors import Vec3

CELL = 0.5  # The spacing at which places are reported.
Cell = tuple[int, int]


def cell_of(position: Sequence[float]) -> Cell:
    return floor(position[0] / CELL), floor(position[1] / CELL)


def spread(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        for other in neighbours(waiting.pop()):
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found


class Nearby:
    """Points, looked up by being within `reach` across and `height` up or down."""

    def __init__(self, points: Sequence[Vec3], reach: float, height: float) -> None:
        self._points: list[Vec3] = []
        self._reach, self._height = reach, height
        self._buckets: dict[tuple[int, int], list[int]] = {}
        for point in points:
            self.add(point)

    def add(self, point: Vec3) -> None:
        bucket = floor(point[0] / self._reach), floor(point[1] / self._reach)
        self._buckets.setdefault(bucket, []).append(len(self._points))
        self._points.append(point)

    def around(self, point: Vec3) -> Iterator[int]:
        x, y, z = point
        column, row = floor(x / self._reach), floor(y / self._reach)
        for bucket in product((column, column - 1, column + 1), (row, row - 1, row + 1)):
            for index in self._buckets.get(bucket, ()):
                px, py, pz = self._points[index]
                if abs(pz - z) <= self._height and hypot(px - x, py - y) <= self._reach:
                    yield index

    def __contains__(self, point: Vec3) -> bool:
        return next(self.around(point), None) is not None

    def clusters(self) -> list[list[int]]:
        """Groups in which each point is near another."""
        return clusters(len(self._points), lambda index: self.around(self._points[index]))


def clusters(count: int, linked: Callable[[int], Iterable[int]]) -> list[list[int]]:
    """The groups into which links join the numbers below `count`."""
    groups = []
    taken: set[int] = set()
    for index in range(count):
        if index not in taken:
            groups.append(sorted(spread([index], linked)))
            taken.update(groups[-1])
    return groups


def area_of(points: Sequence[Vec3]) -> float:
    """The square metres of the cells that standing positions fill."""
    return len({(cell_of(point), round(point[2] / 2 + 0.13)) for point in points}) * CELL**2


def span_of(points: Sequence[Vec3]) -> float:
    """The diagonal of the rectangle around some points, seen from above."""
    xs, ys, _ = zip(*points, strict=True)
    return hypot(max(xs) - min(xs), max(ys) - min(ys))


def open_span(edge: Sequence[Vec3], jumps: Sequence[int]) -> float:
    """Of the part of an edge that takes no jump, if there is one: a leap from there crosses at other places too."""
    return span_of([point for point, count in zip(edge, jumps, strict=True) if not count] or edge)


def middle_of(points: Sequence[Vec3]) -> int:
    """The index of the point that is nearest the mean."""
    x, y, z = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return min(range(len(points)), key=lambda i: hypot(points[i][0] - x, points[i][1] - y, points[i][2] - z))
