"""Draws the profiler's scrolling graphs."""

from collections.abc import Sequence

from ...settings import Settings, specs_of
from ...walk.graphs import HISTORY, Graphs
from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.space import Colour

_ROW = 27
_LABEL_WIDTH = 185
_GRAPH_WIDTH = 130
_TEXT_SIZE = 11
_KEPT_FREE = 75  # At the bottom, for the display.


def draw_profiler(canvas: Canvas, graphs: Graphs, settings: Settings) -> None:
    shown = [name for name in graphs.series if getattr(settings, f"graph_{name}")]
    # In a low viewport or at a large interface scale the rows close up, and then spill into further columns.
    room = canvas.top - _KEPT_FREE
    row = min(_ROW, max(room / max(len(shown), 1), _TEXT_SIZE + 4))
    per_column = max(1, int(room / row + 1e-6))
    for index, name in enumerate(shown):
        column, place = divmod(index, per_column)
        x, y = canvas.left + 12 + column * (_LABEL_WIDTH + _GRAPH_WIDTH + 12), canvas.top - 6 - (place + 1) * row
        red, green, blue = getattr(settings, f"graph_{name}_color")
        colour = (red, green, blue, 1.0)
        _draw_row(canvas, x, y, row - 1, specs_of(Settings)[f"graph_{name}"].label, graphs.series[name], colour)


def _draw_row(
    canvas: Canvas, x: float, y: float, height: float, label: str, values: Sequence[float], colour: Colour
) -> None:
    last, baseline = values[-1], y + (height - _TEXT_SIZE) / 2 + 2
    figure = f"{last:z.1f} m/s" if isinstance(last, float) else str(last)
    if isinstance(last, bool):
        figure = "yes" if last else "no"
    canvas.rectangle(x, y, _LABEL_WIDTH + _GRAPH_WIDTH + 6, height, BACKDROP)
    canvas.text(x + 6, baseline, label, _TEXT_SIZE, colour)
    canvas.text(
        x + _LABEL_WIDTH - 8 - canvas.text_width(figure, _TEXT_SIZE), baseline, figure, _TEXT_SIZE, (1, 1, 1, 1)
    )
    low, high = min(0.0, *values), max(1.0, *values)
    left = x + _LABEL_WIDTH + _GRAPH_WIDTH * (1 - len(values) / HISTORY)
    points = [
        (left + _GRAPH_WIDTH * tick / HISTORY, y + 3 + (height - 6) * (value - low) / (high - low))
        for tick, value in enumerate(values)
    ]
    canvas.curve(points, colour)
