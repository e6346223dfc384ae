"""The sample mission's ground plan, in metres. X runs east and Y north.

Every floor is at height 0 or below, so that the default player gets onto no wall. Two faults are planted: the shutter
can be crawled under without the red key, and the cellar can be dropped into without the blue one.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, hypot
from typing import NamedTuple

from ..motion.character import Character
from ..motion.events import Tick
from ..motion.route import RouteStep
from ..motion.simulation import Simulation
from ..motion.state import Command
from ..settings.declare import Rgb
from ..vectors import Vec2, Vec3
from .shapes import Solid, Span, box, joined, prism

_WALL, _BASE, _PIT = 3.0, -3.4, -3.0
_LONGEST_LEG = 15  # Seconds.


class Paint(NamedTuple):
    name: str
    colour: Rgb
    alpha: float = 1.0


class Piece(NamedTuple):
    """An object: a mesh around `at`, or else an empty there."""

    name: str
    at: Vec3
    solid: Solid | None = None
    paint: Paint | None = None  # A mesh with none is drawn as wires.
    marks: tuple[tuple[str, object], ...] = ()  # Without "footfall_". Another piece is given by its name.
    heading: float = 0.0


class Sign(NamedTuple):
    text: str
    at: Vec2


_FLOOR = Paint("Floor", (0.3, 0.31, 0.33))
_GRASS = Paint("Garden", (0.13, 0.22, 0.14))
_DEEP = Paint("Cellar", (0.24, 0.2, 0.17))
_STONE = Paint("Wall", (0.55, 0.58, 0.65))
_GLASS = Paint("Glass", (0.6, 0.75, 0.85), 0.12)
_STEEL = Paint("Steel", (0.75, 0.6, 0.25))
_RED = Paint("Red", (0.85, 0.06, 0.06))
_BLUE = Paint("Blue", (0.08, 0.25, 0.95))
_GOLD = Paint("Gold", (1.0, 0.75, 0.05))
_GREEN = Paint("Exit", (0.1, 0.85, 0.3))
_LAVA = Paint("Lava", (0.9, 0.22, 0.03))
_WATER = Paint("Water", (0.05, 0.45, 0.85), 0.7)
_PAD = Paint("Pad", (1.0, 0.55, 0.05))
_PORTAL = Paint("Portal", (0.6, 0.25, 1.0), 0.6)

SPAWN: Vec3 = (1.5, 3.5, 0.0)
LOW, HIGH = (-1.0, -1.0, _BASE - 0.6), (31.0, 21.0, 7.0)  # Of its bounds.
MAIN_PATH = ((4.5, 3.5), (4.5, 7.0), (4.5, 3.5), (26.0, 3.5), (26.0, 18.0))
SIGNS = (
    Sign("1  Take the\nred key", (2.1, 6.4)), Sign("2  Door", (5.6, 1.6)), Sign("3  Pad", (11.3, 5.2)),
    Sign("4  Swim", (24.0, 5.0)), Sign("5  Exit", (23.5, 16.8)), Sign("Well", (3.5, 11.7)),
    Sign("Cellar", (12.0, 10.7)), Sign("Lift", (17.0, 12.3)),
)  # fmt: skip


def pieces() -> Iterator[Piece]:
    yield from _ground()
    yield from _walls()
    yield from _main_path()
    yield from _garden()
    yield _mesh("Bounds", None, box(*zip(LOW, HIGH, strict=True)), collision="BOUNDS")


def play_main_path(sim: Simulation) -> Iterator[Tick]:
    """Walks from one corner of the path to the next. A player who is stopped gives up."""
    player = Character(sim, SPAWN)
    for x, y in MAIN_PATH:
        for _ in range(_LONGEST_LEG * sim.settings.player_fps):
            dx, dy = x - player.state.position[0], y - player.state.position[1]
            if hypot(dx, dy) < 0.2:
                break
            yield player.play(RouteStep(1, Command(degrees(atan2(-dx, dy)), (0.0, 1.0))))
        else:
            return


def _ground() -> Iterator[Piece]:
    def slab(x: Span, y: Span, top: float = 0.0) -> Solid:
        return box(x, y, (_BASE, top))

    yield _mesh("Yard", _FLOOR, slab((0, 12.5), (0, 9)))
    yield _mesh("Lava Bed", _DEEP, slab((12.5, 22), (0, 7), -0.8))
    yield _mesh("Landing", _FLOOR, slab((22, 30), (0, 6)))
    yield _mesh("Pool Bed", _STONE, slab((22, 30), (6, 15.5), _PIT))
    yield _mesh("Far Bank", _FLOOR, slab((22, 30), (15.5, 20)))
    pits = {"Well": ((1.5, 5.5), (12.5, 18)), "Cellar": ((9, 15), (11.5, 18)), "Lift Shaft": ((15, 18.5), (13.5, 18))}
    for name, (x, y) in pits.items():
        yield _mesh(name, _DEEP, slab(x, y, _PIT))
    lawn = [slab((12.5, 21.5), (7.5, 9)), slab((0, 21.5), (18, 20)), *(slab(x, (9, y[0])) for x, y in pits.values())]
    edges = [0, 1.5, 5.5, 9, 18.5, 21.5]
    yield _mesh("Garden", _GRASS, *lawn, *(slab(x, (9, 18)) for x in list(pairwise(edges))[::2]))


def _walls() -> Iterator[Piece]:
    tall, above = (_BASE, _WALL), (0, _WALL)
    yield _mesh("Front Wall", _GLASS, box((0, 30), (-0.2, 0), tall))
    yield _mesh(
        "Outer Wall", _STONE,
        box((-0.5, 0), (-0.2, 20), tall), box((30, 30.5), (-0.2, 20), tall), box((-0.5, 30.5), (20, 20.5), tall),
    )  # fmt: skip
    yield _mesh(
        "Inner Wall", _STONE,
        box((8, 12.5), (7, 7.5), above), box((12.5, 22), (7, 7.5), tall), box((21.5, 22), (7.5, 20), tall),
        *(box((8, 8.5), y, above) for y in ((0, 2.5), (4.5, 5.2), (6.8, 7))),
    )  # fmt: skip
    yield _mesh("Shutter", _STEEL, box((8.05, 8.45), (5.2, 6.8), (1.2, _WALL + 1.2)))


def _main_path() -> Iterator[Piece]:
    yield _empty("Spawn", SPAWN, spawn=True)._replace(heading=-90.0)
    yield _key("Red Key", _RED, (4.5, 7.0, 1.0))
    yield _mesh("Red Door", _RED, box((8.05, 8.45), (2.5, 4.5), (0, _WALL)), lock="red")
    yield _mesh("Checkpoint", None, box((8.9, 9.9), (0, 7), (0, 2.5)), collision="CHECKPOINT")
    yield _mesh("Pad", _PAD, box((10.8, 12.2), (2.8, 4.2), (0, 0.1)), collision="PAD", target="Pad Target")
    yield _empty("Pad Target", (17.8, 3.5, 2.05))
    yield _mesh("Lava", _LAVA, box((12.5, 22), (0, 7), (-0.8, -0.4)), collision="KILL")
    # The water reaches into its basin, since faces in one plane would flicker.
    yield _mesh("Pool", _WATER, box((21.95, 30.05), (5.95, 15.55), (_PIT - 0.05, -0.3)), collision="WATER")
    yield _mesh("Way Back", _PORTAL, box((28.6, 30), (0, 1.4), (0, 2.4)), collision="TELEPORT", target="Arrival")
    yield _empty("Arrival", (1.5, 1.2, 0.0))
    arch = [box((x, x + 0.3), (-0.15, 0.15), (-1, 1.3)) for x in (-1.1, 0.8)]
    arch.append(box((-1.1, 1.1), (-0.15, 0.15), (1.3, 1.6)))
    yield _pickup("Exit", _GREEN, (26.0, 18.0, 1.0), joined(*arch), exit=True, needs="red")


def _garden() -> Iterator[Piece]:
    yield _empty("Garden Spawn", (20.0, 10.0, 0.0), spawn=True)._replace(heading=90.0)
    yield _key("Blue Key", _BLUE, (3.5, 16.0, _PIT + 1))
    yield _mesh("Ladder", None, box((3.1, 3.9), (17.7, 18), (_PIT, 0)), collision="LADDER")
    rails = [box((x, x + 0.08), (17.92, 18), (_PIT, 0)) for x in (3.1, 3.82)]
    rungs = [box((3.18, 3.82), (17.94, 18), (-0.3 * n, 0.06 - 0.3 * n)) for n in range(1, 10)]
    yield _mesh("Rungs", _STEEL, *rails, *rungs, collision="NONE")
    chest = prism((-0.5, 0.5), [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.15), (0.15, 0.3), (-0.15, 0.3), (-0.3, 0.15)])
    yield _pickup("Treasure", _GOLD, (11.0, 16.5, _PIT + 0.3), chest, goal=True)
    yield _mesh("Blue Door", _BLUE, box((15, 15.4), (13.5, 18), (_PIT, 0)), lock="blue")
    yield _empty("Lift", (17.0, 17.2, _PIT), link="LIFT", link_end="Lift End")
    yield _empty("Lift End", (17.0, 18.8, 0.0))


def _mesh(name: str, paint: Paint | None, *solids: Solid, **marks: object) -> Piece:
    """Its origin is its middle."""
    whole = joined(*solids)
    x, y, z = ((min(parts) + max(parts)) / 2 for parts in zip(*whole.points, strict=True))
    local = Solid([(a - x, b - y, c - z) for a, b, c in whole.points], whole.faces)
    return Piece(name, (x, y, z), local, paint, tuple(marks.items()))


def _empty(name: str, at: Vec3, **marks: object) -> Piece:
    return Piece(name, at, marks=tuple(marks.items()))


def _pickup(name: str, paint: Paint, at: Vec3, solid: Solid, **marks: object) -> Piece:
    """It does not collide, or it would be a step toward the top of a wall."""
    return Piece(name, at, solid, paint, (*marks.items(), ("collision", "NONE"), ("reach", 0.5)))


def _key(name: str, paint: Paint, at: Vec3) -> Piece:
    bow = [((-0.6, -0.5), (-0.22, 0.22)), ((-0.26, -0.16), (-0.22, 0.22))]
    bow += [((-0.5, -0.26), y) for y in ((-0.22, -0.12), (0.12, 0.22))]
    blade = [((-0.16, 0.6), (-0.05, 0.05)), ((0.25, 0.35), (-0.22, -0.05)), ((0.5, 0.6), (-0.26, -0.05))]
    solid = joined(*(box(x, y, (-0.06, 0.06)) for x, y in bow + blade))
    return _pickup(name, paint, at, solid, key=paint.name.lower())
