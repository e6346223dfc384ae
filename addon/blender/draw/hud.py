"""The crosshair, and the small display of speed, stance and what stops the player."""

from collections.abc import Sequence

from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.space import Colour

_TONES: dict[str, Colour] = {"plain": (1, 1, 1, 1), "warning": (1, 0.82, 0.3, 1), "stop": (1, 0.55, 0.47, 1)}
_TEXT_SIZE = 14
_ROW = 24
_PADDING = 10


def draw_crosshair(canvas: Canvas) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.rectangle(x - 2.5, y - 2.5, 5, 5, BACKDROP)
    canvas.rectangle(x - 1.5, y - 1.5, 3, 3, _TONES["plain"])


def draw_lines(canvas: Canvas, lines: Sequence[tuple[str, str]]) -> None:
    """Takes (text, tone) pairs from the bottom up."""
    x, y = canvas.left + 12, 14.0
    for text, tone in lines:
        for row in reversed(canvas.wrapped(text, _TEXT_SIZE, canvas.right - x - 3 * _PADDING)):
            canvas.rectangle(x, y, canvas.text_width(row, _TEXT_SIZE) + 2 * _PADDING, _ROW, BACKDROP)
            canvas.text(x + _PADDING, y + 7, row, _TEXT_SIZE, _TONES[tone])
            y += _ROW
        y += 3
