"""Draws the crosshair, the helicopter's pointer and the readout."""

import re
from collections.abc import Sequence

from ...controls.cyclic import Cyclic
from ...walk.modes import Line
from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.space import Colour

_TONES: dict[str, Colour] = {
    "plain": (1, 1, 1, 1), "good": (0.55, 0.95, 0.6, 1), "warning": (1, 0.82, 0.3, 1), "stop": (1, 0.55, 0.47, 1),
}  # fmt: skip
_TEXT_SIZE = 14
_ROW = 24
_PADDING = 10


def draw_crosshair(canvas: Canvas) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.rectangle(x - 2.5, y - 2.5, 5, 5, BACKDROP)
    canvas.rectangle(x - 1.5, y - 1.5, 3, 3, _TONES["plain"])


def draw_cyclic(canvas: Canvas, cyclic: Cyclic) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    to_x, to_y = x * (1 + cyclic.x), y * (1 + cyclic.y)
    canvas.curve([(x, y), (to_x, to_y)], (1.0, 1.0, 1.0, 0.5))
    for across, up, half in ((x, y, 1.5), (to_x, to_y, 4.0)):
        canvas.rectangle(across - half - 1, up - half - 1, 2 * half + 2, 2 * half + 2, BACKDROP)
        canvas.rectangle(across - half, up - half, 2 * half, 2 * half, (1.0, 1.0, 1.0, 1.0))


def draw_progress(canvas: Canvas, lines: Sequence[Line]) -> None:
    """From the top down, at the right."""
    right, y = canvas.right - 12, canvas.top - 12
    for text, tone in lines:
        for row in canvas.wrapped(text, _TEXT_SIZE, right - canvas.left - 3 * _PADDING):
            # Measured with zeros, so that the stopwatch does not shake.
            width, y = canvas.text_width(re.sub("[0-9]", "0", row), _TEXT_SIZE) + 2 * _PADDING, y - _ROW
            canvas.rectangle(right - width, y, width, _ROW, BACKDROP)
            canvas.text(right - width + _PADDING, y + 7, row, _TEXT_SIZE, _TONES[tone])
        y -= 3


def draw_readout(canvas: Canvas, lines: Sequence[Line], bottom: float = 14.0) -> None:
    """From the bottom up."""
    x, y = canvas.left + 12, bottom
    for text, tone in lines:
        for row in reversed(canvas.wrapped(text, _TEXT_SIZE, canvas.right - x - 3 * _PADDING)):
            canvas.rectangle(x, y, canvas.text_width(row, _TEXT_SIZE) + 2 * _PADDING, _ROW, BACKDROP)
            canvas.text(x + _PADDING, y + 7, row, _TEXT_SIZE, _TONES[tone])
            y += _ROW
        y += 3
