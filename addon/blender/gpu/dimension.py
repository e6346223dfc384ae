"""Draws a dimension line over the view, with its figure and its limit."""

from math import hypot

import bpy
from mathutils import Vector

from ...dimensions import Dimension
from ...vectors import Vec3
from .canvas import Canvas
from .space import Colour

Point = tuple[float, float]

OVER: Colour = (1.0, 0.42, 0.33, 1.0)
WITHIN: Colour = (0.4, 0.9, 0.5, 1.0)
_LIMIT: Colour = (1.0, 1.0, 1.0, 1.0)
_DARK: Colour = (0.0, 0.0, 0.0, 0.8)
_TICK, _SIZE, _TAG_HEIGHT, _PADDING = 9.0, 13, 22.0, 7.0
_NEAREST = 0.01  # Clip space's W, at which a line that runs behind the eye is cut.


def draw_dimension(
    canvas: Canvas, dimension: Dimension, scale: float, colour: Colour = OVER, points: bool = False
) -> None:
    """For a POST_PIXEL draw handler. `scale` is the metres in a Blender unit.

    With `points`, one that is just above or below the view keeps its figures at that edge, with an arrow.
    """
    line = _on_canvas(canvas, dimension.start, dimension.end, scale)
    if line is None:
        if points:
            _point_at(canvas, dimension, scale, colour)
        return
    allowed = dimension.limit and _on_canvas(canvas, dimension.start, dimension.limit, scale)
    if allowed:
        _stroke(canvas, [allowed, _tick(allowed[1], allowed, 1.7 * _TICK)], _LIMIT, 1.2)
    _stroke(canvas, [line, *(_tick(end, line, _TICK) for end in line)], colour, 2.6)
    (ax, ay), (bx, by) = line
    if abs(by - ay) > abs(bx - ax):
        _draw_tags(canvas, dimension, colour, (ax + bx) / 2 + 2.4 * _TICK, (ay + by - _TAG_HEIGHT) / 2, 0.0)
    else:
        _draw_tags(canvas, dimension, colour, (ax + bx) / 2, (ay + by) / 2 - 2 * _TICK - _TAG_HEIGHT, 0.5)


def _point_at(canvas: Canvas, dimension: Dimension, scale: float, colour: Colour) -> None:
    """A step is at the feet and a lintel overhead, where a player who looks ahead sees neither."""
    across, up, back = (bpy.context.region_data.view_matrix @ (Vector(dimension.end) / scale))[:]
    if abs(across) < abs(up) and back < 0:
        x, (tip, way) = canvas.width / 2, (8.0, 1) if up < 0 else (canvas.top - 8, -1)
        canvas.triangles([(x, tip), (x - _TICK, tip + way * _TICK), (x + _TICK, tip + way * _TICK)], colour)
        _draw_tags(canvas, dimension, colour, x, tip + way * (_TICK + 14) - _TAG_HEIGHT / 2, 0.5)


def _draw_tags(canvas: Canvas, dimension: Dimension, colour: Colour, x: float, y: float, share_to_left: float) -> None:
    tags = [tag for tag in ((dimension.label, colour, _DARK), (dimension.limit_label, _DARK, _LIMIT)) if tag[0]]
    widths = [canvas.text_width(text, _SIZE) + 2 * _PADDING for text, _, _ in tags]
    x -= share_to_left * sum(widths)
    x, y = max(canvas.left, min(x, canvas.right - sum(widths))), max(0.0, min(y, canvas.top - _TAG_HEIGHT))
    for (text, fill, ink), width in zip(tags, widths, strict=True):
        canvas.rectangle(x, y, width, _TAG_HEIGHT, fill)
        canvas.text(x + _PADDING, y + 6, text, _SIZE, (*ink[:3], 1.0))
        x += width


def _on_canvas(canvas: Canvas, start: Vec3, end: Vec3, scale: float) -> tuple[Point, Point] | None:
    """The part of a line that is in view."""
    matrix = bpy.context.region_data.perspective_matrix
    a, b = (matrix @ (Vector(point) / scale).to_4d() for point in (start, end))
    low, high = 0.0, 1.0
    for first, last in zip(
        *((p.w - _NEAREST, p.w - p.x, p.w + p.x, p.w - p.y, p.w + p.y) for p in (a, b)), strict=True
    ):
        if first < 0 and last < 0:
            return None
        if first < 0:
            low = max(low, first / (first - last))
        elif last < 0:
            high = min(high, first / (first - last))
    if low > high:
        return None
    one, other = (
        ((p.x / p.w + 1) / 2 * canvas.width, (p.y / p.w + 1) / 2 * canvas.height)
        for p in (a.lerp(b, low), a.lerp(b, high))
    )
    return one, other


def _across(line: tuple[Point, Point]) -> Point:
    (ax, ay), (bx, by) = line
    length = hypot(bx - ax, by - ay)
    return ((ay - by) / length, (bx - ax) / length) if length > 1e-6 else (1.0, 0.0)


def _tick(at: Point, line: tuple[Point, Point], half: float) -> tuple[Point, Point]:
    x, y = _across(line)
    return (at[0] - x * half, at[1] - y * half), (at[0] + x * half, at[1] + y * half)


def _stroke(canvas: Canvas, lines: list[tuple[Point, Point]], colour: Colour, width: float) -> None:
    """A dark edge keeps them readable on any background."""
    for ink, half in ((_DARK, width / 2 + 1), (colour, width / 2)):
        sides = [(_tick(line[0], line, half), _tick(line[1], line, half)) for line in lines]
        canvas.triangles([corner for (a, b), (c, d) in sides for corner in (a, b, c, c, b, d)], ink)
