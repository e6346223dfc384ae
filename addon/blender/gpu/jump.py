"""Draws a jump that has been checked."""

from ... import figures
from ...audit.jump_check import JumpCheck
from ...dimensions import Dimension
from .canvas import Canvas
from .dimension import OVER, WITHIN, draw_dimension
from .space import draw_lines, in_metres

_LEAST_LENGTH = 0.05


def draw_jump_path(jump: JumpCheck, scale: float) -> None:
    """For a POST_VIEW draw handler."""
    ends = (jump.path[0], jump.path[-1]) if jump.clears else jump.path[:1]
    rings = [point for end in ends for point in figures.ring(end, 0.2)]
    with in_metres(scale):
        draw_lines(figures.polyline(jump.path) + rings, WITHIN if jump.clears else OVER, 3.0)


def draw_jump_figures(canvas: Canvas, jump: JumpCheck, scale: float) -> None:
    """For a POST_PIXEL draw handler. The gap is marked at the lower floor's height."""
    if jump.edges is None:
        return
    low, high = sorted(jump.edges, key=lambda point: point[2])
    corner, colour = (high[0], high[1], low[2]), WITHIN if jump.clears else OVER
    has_gap = jump.gap >= _LEAST_LENGTH
    if has_gap:
        draw_dimension(canvas, Dimension(low, corner, f"{jump.gap:.2f} m", None, jump.verdict), scale, colour)
    if abs(jump.rise) >= _LEAST_LENGTH:
        height = Dimension(corner, high, f"{jump.rise:+.2f} m", None, "" if has_gap else jump.verdict)
        draw_dimension(canvas, height, scale, colour)
