"""Finds the floor that a level is played on, and a place on it with a view."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import atan2, ceil, degrees, radians, tan
from typing import NamedTuple

from ..vectors import DOWN, UP, Vec3, add_scaled, subtract, view_direction
from .eye import Viewpoint
from .motor.motor import Motor
from .simulation import Simulation
from .spawning import spawn
from .state import Command
from .step import step

_WIDEST = 80.0  # Metres. Of a larger level, only this much around the view is looked at.
_COLUMNS = 48  # Along one side, at most.
_STOREYS = 12
_LEAST_CELLS = 20  # A smaller floor is a perch, though it has a goal.
_ROOF = 0.1  # What a roof's area counts for.
_PLACES, _HEADINGS = 40, 16
_FAR_ENOUGH = 12.0  # Metres of open floor ahead.
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class _Cell(NamedTuple):
    column: tuple[int, int]
    point: Vec3
    weight: float


def main_floor_start(sim: Simulation, near: Vec3, heading: float, goals: Sequence[Vec3] = ()) -> Viewpoint | None:
    """The feet's position, facing into open space. Between equal views, the nearest to `heading` wins."""
    motor = sim.motor
    spans = [_span(motor.world.low[axis], motor.world.high[axis], near[axis]) for axis in (0, 1)]
    spacing = max(motor.capsule.radius, *((high - low) / _COLUMNS for low, high in spans))
    xs, ys = (_centres(low, high, spacing) for low, high in spans)
    columns = {
        (i, j): list(_floors_in(motor, (i, j), x, y)) for (i, x), (j, y) in product(enumerate(xs), enumerate(ys))
    }
    places = [((round((x - xs[0]) / spacing), round((y - ys[0]) / spacing)), z) for x, y, z in goals]
    under_goals = {cell for at, z in places for cell in columns.get(at, ()) if -1 < z - cell.point[2] < 3}

    def worth(cells: list[_Cell]) -> tuple[bool, float]:
        """The bottom of a sky box is wide, but has no goal."""
        return len(cells) > _LEAST_CELLS and not under_goals.isdisjoint(cells), sum(cell.weight for cell in cells)

    for region in sorted(_regions(motor, columns, spacing), key=worth, reverse=True)[:_STOREYS]:
        inner = _inner(region)
        views = [_best_view(motor, cell, region, spacing, heading) for cell in inner[:: ceil(len(inner) / _PLACES)]]
        for _, view in sorted(views, key=lambda each: -each[0]):
            if _is_safe(sim, view.position):
                return view
    return None


def _span(low: float, high: float, near: float) -> tuple[float, float]:
    start = max(low, min(near - _WIDEST / 2, high - _WIDEST))
    return start, min(high, start + _WIDEST)


def _centres(low: float, high: float, spacing: float) -> list[float]:
    half = int((high - low) / spacing / 2 - 0.25)
    return [(low + high) / 2 + number * spacing for number in range(-half, half + 1)]


def _floors_in(motor: Motor, column: tuple[int, int], x: float, y: float) -> Iterator[_Cell]:
    """Those with headroom. A roof is a floor under the sky with another below it, and a back face is seldom a floor."""
    ceiling, top = None, motor.world.high[2] + 1.0
    found: list[tuple[Vec3, bool, bool]] = []
    for _ in range(4 * _STOREYS):
        if (hit := motor.capsule.ray((x, y, top), DOWN, top - motor.world.low[2] + 1.0)) is None:
            break
        if hit.normal[2] >= motor.ground.walkable and (ceiling is None or hit.distance > motor.standing_height):
            found.append((hit.point, ceiling is None, hit.triangle.normal[2] > 0))
        ceiling, top = hit, hit.point[2] - 0.01
    for index, (point, is_open, faces_up) in enumerate(found):
        is_roof = is_open and any(below for _, _, below in found[index + 1 :])
        yield _Cell(column, point, (_ROOF if is_roof else 1.0) * (1.0 if faces_up else _ROOF**2))


def _regions(motor: Motor, columns: dict[tuple[int, int], list[_Cell]], spacing: float) -> Iterator[list[_Cell]]:
    """Cells that are nearly level with a neighbour, with nothing between the two."""
    most = max(0.25, min(motor.ground.limit, 0.5), spacing * tan(radians(20)))
    seen: set[_Cell] = set()
    for first in (cell for cells in columns.values() for cell in cells if cell not in seen):
        seen.add(first)
        region = [first]
        for (i, j), point, _ in region:  # It grows on the way.
            knee = add_scaled(point, UP, motor.standing_height / 3)
            for other in (other for di, dj in _SIDES for other in columns.get((i + di, j + dj), ())):
                is_level = other not in seen and abs(other.point[2] - point[2]) <= most
                if is_level and not motor.capsule.ray(knee, subtract(other.point, point), 1.0):
                    seen.add(other)
                    region.append(other)
        yield region


def _inner(region: list[_Cell]) -> list[_Cell]:
    """Without its rim, unless that is all of it."""
    columns = {cell.column for cell in region}
    around = list(product((-1, 0, 1), repeat=2))
    return [c for c in region if all((c.column[0] + i, c.column[1] + j) in columns for i, j in around)] or region


def _best_view(
    motor: Motor, cell: _Cell, region: list[_Cell], spacing: float, preferred: float
) -> tuple[float, Viewpoint]:
    """A view is worth the floor in it, and the least room in the middle of it counts most."""
    (i, j), settings, columns = cell.column, motor.settings, {each.column for each in region}
    eye_height, first = settings.eye_height(motor.standing_height), round(preferred / 90) * 90
    eye, depths = add_scaled(cell.point, UP, eye_height), []
    for number in range(_HEADINGS):
        x, y, _ = ahead = view_direction(first + number * 360 / _HEADINGS, 0.0)
        wall, cells = motor.capsule.ray(eye, ahead, _FAR_ENOUGH), 1
        room = wall.distance if wall else _FAR_ENOUGH
        while cells * spacing < room and (round(i + x * cells), round(j + y * cells)) in columns:
            cells += 1
        depths.append(min(room, cells * spacing))
    fans = [[depths[(number + side) % _HEADINGS] for side in (-1, 0, 1)] for number in range(_HEADINGS)]
    scores = [sum(fan) + fan[1] + 2 * min(fan) for fan in fans]
    best = scores.index(max(scores))
    # On a small floor the player looks down, far enough to see some of it.
    is_small = degrees(atan2(eye_height, depths[best])) > 0.3 * settings.fov
    pitch = 0.3 * settings.fov - degrees(atan2(eye_height, 0.7 * depths[best])) if is_small else 0.0
    return scores[best] * cell.weight, Viewpoint(cell.point, (first + best * 360 / _HEADINGS) % 360, pitch)


def _is_safe(sim: Simulation, point: Vec3) -> bool:
    """There is room, and no volume kills, throws or floats the player."""
    if sim.motor.capsule.contacts(add_scaled(point, UP, sim.settings.capsule_radius), sim.motor.standing_height, 0.0):
        return False
    tick = step(sim, spawn(sim.motor, point), Command())
    return tick.state.mode == "walk" and not tick.respawn and tick.state.velocity[2] <= 0
