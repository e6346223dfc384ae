"""The rows of the in-walk menu, one kind for each kind of setting."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor, log10
from typing import Any, NamedTuple

from ..settings import SettingSpec
from ..settings.declare import choice_label
from ..settings.keys import KEY_LABELS
from .events import Element, Frame, Point

LAYERS_ACROSS = 16
_LABEL_FRACTION = 0.5
_MARGIN = 6.0


class Rect(NamedTuple):
    """In interface units, from the bottom left."""

    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.width and self.y <= point[1] < self.y + self.height

    def fraction(self, point: Point) -> Point:
        """How far across and up a point is, each clamped from 0 to 1."""
        across, up = (point[0] - self.x) / max(self.width, 1e-9), (point[1] - self.y) / max(self.height, 1e-9)
        return min(max(across, 0.0), 1.0), min(max(up, 0.0), 1.0)


@dataclass(frozen=True)
class Field:
    """A declared value, with its getter and setter."""

    spec: SettingSpec
    read: Callable[[], Any]
    write: Callable[[Any], None]
    has_effect: Callable[[], bool] = lambda: True
    note: Callable[[], str] = lambda: ""  # A warning, such as that the engine has no such setting.


class RowList(Element, ABC):
    """What a row needs of the menu that holds it."""

    listening: "Binding | None" = None  # The row that takes the next key.

    @abstractmethod
    def show(self, row: "Row") -> None: ...

    @abstractmethod
    def step(self, down: int) -> None: ...


class Row(Element):
    parent: RowList

    def __init__(self, field: Field) -> None:
        self.field, self.spec = field, field.spec
        self.rect = Rect()

    @property
    def control(self) -> Rect:
        """The part beside the label."""
        x, y, width, height = self.rect
        return Rect(x + width * _LABEL_FRACTION, y + 2, width * (1 - _LABEL_FRACTION) - _MARGIN, height - 4)

    @property
    def text(self) -> str:
        return ""

    def adjust(self, steps: int) -> None:
        """For left and right."""

    def on_select(self, _: Frame) -> None:
        self.parent.show(self)

    def on_move(self, frame: Frame) -> None:
        right, up = frame.direction
        if right:
            self.adjust(right)
        else:
            self.parent.step(-up)

    def _set(self, value: Any) -> None:
        if value != self.field.read():
            self.field.write(value)


class Heading(Row):
    """Names the rows below it. The selection passes over it."""

    def __init__(self, title: str) -> None:
        super().__init__(Field(SettingSpec("switch", False, "", title, ""), lambda: None, lambda _: None))


class Switch(Row):
    @property
    def text(self) -> str:
        return "On" if self.field.read() else "Off"

    def adjust(self, steps: int) -> None:
        self._set(steps > 0)

    def on_submit(self, _: Frame) -> None:
        self._set(not self.field.read())

    on_click = on_submit


class Chooser(Row):
    @property
    def text(self) -> str:
        return choice_label(str(self.field.read()))

    def adjust(self, steps: int) -> None:
        choices, now = self.spec.choices, self.field.read()
        self._set(choices[((choices.index(now) if now in choices else 0) + steps) % len(choices)])

    def on_submit(self, _: Frame) -> None:
        self.adjust(1)

    def on_click(self, frame: Frame) -> None:
        if self.control.contains(frame.pointer):
            self.adjust(-1 if self.control.fraction(frame.pointer)[0] < 0.3 else 1)


class Slider(Row):
    """Most limits are far wider than a mouse can aim at, so the track covers the usual values. Keys go beyond it."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        spec = field.spec
        widest = max(-spec.low, spec.high)
        usual = widest if spec.unit == "°" or widest <= 1 else 4 * abs(spec.default) or widest / 10
        self._usual = max(spec.low, -usual), min(spec.high, usual)
        step = 10.0 ** floor(log10(max(self._usual[1] - self._usual[0], 1e-6) / 30))
        self._digits = 0 if spec.kind == "integer" else max(0, round(-log10(step)))
        self._step = max(step, 10.0**-self._digits)
        self._track: tuple[float, float] | None = None  # Held still during a drag.

    @property
    def text(self) -> str:
        value, unit = self.field.read(), self.spec.unit
        number = f"{value:.{self._digits}f}"
        if float(number) != value:  # It lies between two steps. Three digits tell it from both.
            number = f"{value:.3g}" if abs(value) < 100 else number
        return f"{number}{'' if unit == '°' else ' '}{unit}".strip()

    @property
    def filled(self) -> float:
        low, high = self._track or self._range()
        return float((self.field.read() - low) / (high - low))

    def adjust(self, steps: int) -> None:
        # From a value between two steps, the first press goes to the nearer side and no further.
        here = self.field.read() / self._step * steps
        self._set_near((floor(here + 1e-6) + 1) * steps * self._step)

    def on_begin_drag(self, frame: Frame) -> None:
        self._track = self._range() if self.control.contains(frame.pointer) else None
        self.on_drag(frame)

    def on_drag(self, frame: Frame) -> None:
        if self._track:
            low, high = self._track
            self._set_near(low + (high - low) * self.control.fraction(frame.pointer)[0])

    def on_end_drag(self, _: Frame) -> None:
        self._track = None

    def _range(self) -> tuple[float, float]:
        value = self.field.read()
        return min(self._usual[0], value), max(self._usual[1], value)

    def _set_near(self, value: float) -> None:
        value = self.spec.clamp(round(round(value / self._step) * self._step, self._digits))
        self._set(int(value) if self.spec.kind == "integer" else value)


class Layers(Row):
    cursor = 0

    def cell(self, layer: int) -> Rect:
        x, y, width, height = self.control
        across, down = layer % LAYERS_ACROSS, layer // LAYERS_ACROSS
        return Rect(x + width * across / LAYERS_ACROSS, y + height * (1 - down) / 2, width / LAYERS_ACROSS, height / 2)

    def adjust(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % (2 * LAYERS_ACROSS)

    def on_submit(self, _: Frame) -> None:
        self._set(self.field.read() ^ 1 << self.cursor)

    def on_click(self, frame: Frame) -> None:
        for layer in range(2 * LAYERS_ACROSS):
            if self.cell(layer).contains(frame.pointer):
                self.cursor = layer
                self.on_submit(frame)


class Binding(Row):
    @property
    def text(self) -> str:
        return "Press a key" if self.parent.listening is self else KEY_LABELS[self.field.read()]

    def on_submit(self, _: Frame) -> None:
        self.parent.listening = self

    on_click = on_submit


_KINDS = {"switch": Switch, "choice": Chooser, "number": Slider, "integer": Slider, "mask": Layers, "key": Binding}
_PARTS = {"vector": ("X", "Y", "Z"), "colour": ("R", "G", "B")}


def rows_of(field: Field | str) -> list[Row]:
    """A string is a heading."""
    if isinstance(field, str):
        return [Heading(field)]
    if field.spec.kind not in _PARTS:
        return [_KINDS[field.spec.kind](field)]
    return [Slider(_part_of(field, index, name)) for index, name in enumerate(_PARTS[field.spec.kind])]


def _part_of(field: Field, index: int, name: str) -> Field:
    def write(value: float) -> None:
        field.write(tuple(value if place == index else part for place, part in enumerate(field.read())))

    largest = max(map(abs, field.spec.default)) / 2
    spec = replace(field.spec, kind="number", label=f"{field.spec.label} {name}", default=largest)
    return Field(spec, lambda: field.read()[index], write, field.has_effect, field.note)
