"""Draws the in-walk menu and the pointer."""

from ...menu.menu import Menu
from ...menu.rows import LAYERS_ACROSS, Binding, Chooser, Heading, Layers, Rect, Row, Slider, Switch
from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.space import Colour
from .interface import Interface

_PANEL: Colour = (0.09, 0.09, 0.1, 0.95)
_SIDE: Colour = (0.0, 0.0, 0.0, 0.45)
_WELL: Colour = (0.24, 0.24, 0.26, 1.0)
_HOVER: Colour = (1.0, 1.0, 1.0, 0.09)
_CHOSEN: Colour = (0.28, 0.45, 0.7, 0.45)
_FILL: Colour = (0.28, 0.47, 0.78, 1.0)
_TEXT: Colour = (1.0, 1.0, 1.0, 1.0)
_FAINT: Colour = (0.62, 0.62, 0.64, 1.0)
_WARNING: Colour = (1.0, 0.82, 0.3, 1.0)
_SIZE, _HELP_SIZE = 13, 11
_INSET = 8


def draw_interface(canvas: Canvas, interface: Interface) -> None:
    x, y = interface.pointer
    if picked := interface.picked:
        width = canvas.text_width(picked.label, _SIZE) + 2 * _INSET
        tag = Rect(max(canvas.left, min(x + 16, canvas.right - width)), max(0.0, y - 36), width, 22)
        canvas.rectangle(*tag, BACKDROP)
        _write(canvas, tag, picked.label, _TEXT)
    if interface.is_open:
        if not (picked and picked.drag):  # It would hide where the object is going.
            _draw_menu(canvas, interface.menu, interface.module.hovered)
        canvas.triangles([(x - 1.2, y + 3), (x - 1.2, y - 18.5), (x + 14, y - 12.5)], (0.0, 0.0, 0.0, 1.0))
        canvas.triangles([(x, y), (x, y - 16.5), (x + 11.5, y - 12)], _TEXT)


def _draw_menu(canvas: Canvas, menu: Menu, hovered: object) -> None:
    canvas.rectangle(*menu.rect, _PANEL)
    if width := menu.tabs[0].rect.width:
        canvas.rectangle(*menu.rect._replace(width=width), _SIDE)
        for tab in menu.tabs:
            if tab.title == menu.title or tab is hovered:
                canvas.rectangle(*tab.rect, _FILL if tab.title == menu.title else _HOVER)
            _write(canvas, tab.rect, tab.title, _TEXT)
    for row in (menu.header, *menu.shown):
        if row is menu.current or row is hovered:
            canvas.rectangle(*row.rect, _CHOSEN if row is menu.current else _HOVER)
        _draw_row(canvas, row, row is menu.current)
    if menu.bar.rect.width:
        x, y, width, height = menu.bar.thumb
        canvas.rectangle(x + 2, y, width - 4, height, _TEXT if hovered is menu.bar else _FAINT)
    x, y, width, height = menu.help
    canvas.rectangle(x, y, width, height, _SIDE)
    described = hovered if isinstance(hovered, Row) else menu.current
    lines = canvas.wrapped(described.spec.description, _HELP_SIZE, width - 2 * _INSET)[:3]
    for index, line in enumerate([*lines, described.field.note()]):
        ink = (0.82, 0.82, 0.84, 1.0) if index < len(lines) else _WARNING
        canvas.text(x + _INSET, y + height - 17 - 14 * index, line, _HELP_SIZE, ink)


def _draw_row(canvas: Canvas, row: Row, is_current: bool) -> None:
    if isinstance(row, Heading):
        x, y, width, _ = row.rect
        canvas.text(x + _INSET, y + 7, row.spec.label.upper(), _HELP_SIZE, _FAINT)
        canvas.rectangle(x + _INSET, y + 2, width - 2 * _INSET, 1, _WELL)
        return
    if row.field.note():
        canvas.rectangle(*row.control._replace(x=row.rect.x + 1, width=3), _WARNING)
    control, has_effect = row.control, row.field.has_effect()
    ink, fill = (_TEXT, _FILL) if has_effect else (_FAINT, (0.33, 0.36, 0.42, 1.0))
    _write(canvas, row.rect._replace(width=control.x - row.rect.x + _INSET - 2), row.spec.label, ink)
    if isinstance(row, Layers):
        mask = row.field.read()
        for layer in range(2 * LAYERS_ACROSS):
            x, y, width, height = row.cell(layer)
            if is_current and layer == row.cursor:
                canvas.rectangle(x - 0.5, y - 0.5, width + 1, height + 1, _TEXT)
            canvas.rectangle(x + 1, y + 1, width - 2, height - 2, fill if mask >> layer & 1 else _WELL)
        return
    is_lit = (isinstance(row, Switch) and row.field.read()) or (
        isinstance(row, Binding) and row.parent.listening is row
    )
    canvas.rectangle(*control, fill if is_lit else _WELL)
    if isinstance(row, Slider):
        canvas.rectangle(*control._replace(width=control.width * row.filled), fill)
    if isinstance(row, Chooser):
        middle = control.y + control.height / 2
        for tip, base in ((control.x + 4, 5), (control.x + control.width - 4, -5)):
            canvas.triangles([(tip, middle), (tip + base, middle + 4), (tip + base, middle - 4)], ink)
    _write(canvas, control, row.text, ink, centred=True)


def _write(canvas: Canvas, box: Rect, text: str, colour: Colour, centred: bool = False) -> None:
    """Smaller, and then cut short, where it would not fit."""
    room = box.width - 2 * _INSET - (6 if centred else 0)
    size = _SIZE if canvas.text_width(text, _SIZE) <= room + 0.5 else _HELP_SIZE
    while len(text) > 2 and canvas.text_width(text, size) > room + 0.5:
        text = text[:-2] + "…"
    x = box.x + ((box.width - canvas.text_width(text, size)) / 2 if centred else _INSET)
    canvas.text(x, box.y + box.height / 2 - size * 0.36, text, size, colour)
