"""The event module, after Unity's Standalone Input Module. It serves the menu and the scene alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..settings import Settings

Point = tuple[float, float]
Direction = tuple[int, int]  # Right and up.

_PUSHED = 0.6  # A smaller deflection moves nothing.


class Frame(NamedTuple):
    """The input at one moment."""

    now: float
    axes: tuple[float, float] = (0.0, 0.0)
    submit: bool = False  # Newly pressed, as is `cancel`.
    cancel: bool = False
    pointer: Point = (0.0, 0.0)
    held: bool = False
    scroll: int = 0  # Notches up.
    direction: Direction = (0, 0)  # Filled in by the module, for a move event.


class Element:
    """It handles an event by having a method `on_NAME` that takes the `Frame`.

    The names: move, submit, cancel, select, enter, exit, press, up, click, begin_drag, drag, drop, end_drag, scroll.
    """

    parent: "Element | None" = None


Raycaster = Callable[[Point], Element | None]


class EventModule:
    def __init__(self, raycasters: Sequence[Raycaster]) -> None:
        """The first raycaster to find something wins."""
        self.selected: Element | None = None
        self.hovered: Element | None = None
        self.dragged: Element | None = None
        self._raycasters = raycasters
        self._pressed: Element | None = None
        self._frame = Frame(0.0)
        self._direction: Direction = (0, 0)
        self._last_move = self._next_move = 0.0

    def update(self, frame: Frame, settings: Settings) -> None:
        was_held, self._frame = self._frame.held, frame
        self._move(frame, settings)
        for name, pressed in (("submit", frame.submit), ("cancel", frame.cancel)):
            if pressed:
                self._bubble(self.selected, name)
        under = next(filter(None, (find(frame.pointer) for find in self._raycasters)), None)
        if frame.held and not was_held:
            self._press(under)
        elif frame.held:
            self._send(self.dragged, "drag")
        elif was_held:
            self._release(under)
        self._hover(under)
        if frame.scroll:
            self._bubble(self.dragged or under, "scroll")

    def select(self, element: Element | None) -> None:
        if element is not self.selected:
            self.selected = element
            self._send(element, "select")

    def reset(self) -> None:
        """Releases everything, with no click and no drop."""
        self._send(self._pressed, "up")
        self._send(self.dragged, "end_drag")
        self._hover(None)
        self._pressed = self.dragged = None
        self._frame, self._direction = Frame(self._frame.now), (0, 0)

    def _move(self, frame: Frame, settings: Settings) -> None:
        direction, before = _direction_of(*frame.axes), self._direction
        self._direction, interval = direction, 1 / settings.input_actions_per_second
        if direction == (0, 0):
            return
        if direction == before or before != (0, 0):  # A fresh push never waits, so that no tap is lost.
            due = self._next_move if direction == before else self._last_move + interval
            if frame.now < due - 1e-9:
                self._direction = before
                return
        if direction == before:  # From when it was due, so that the frame rate does not slow the repeats.
            self._next_move = max(self._next_move + interval, frame.now)
        else:
            self._next_move = frame.now + max(settings.repeat_delay, interval)
        self._last_move, self._frame = frame.now, frame._replace(direction=direction)
        self._bubble(self.selected, "move")

    def _press(self, under: Element | None) -> None:
        self._hover(under, afresh=True)
        self._pressed = _handler(under, "press") or _handler(under, "click")
        self._send(self._pressed, "press")
        self.dragged = _handler(under, "drag")
        self._send(self.dragged, "begin_drag")
        if selectable := _handler(under, "select"):
            self.select(selectable)

    def _release(self, under: Element | None) -> None:
        pressed, dragged, self._pressed, self.dragged = self._pressed, self.dragged, None, None
        self._send(pressed, "up")
        if pressed is _handler(under, "click"):
            self._send(pressed, "click")
        if dragged:
            self._bubble(under, "drop")
            self._send(dragged, "end_drag")

    def _hover(self, under: Element | None, afresh: bool = False) -> None:
        left, entered, self.hovered = list(_self_and_ancestors(self.hovered)), list(_self_and_ancestors(under)), under
        for each in left:
            if each not in entered:
                self._send(each, "exit")
        for each in entered:
            if afresh or each not in left:
                self._send(each, "enter")

    def _bubble(self, element: Element | None, name: str) -> None:
        self._send(_handler(element, name), name)

    def _send(self, element: Element | None, name: str) -> None:
        if handle := getattr(element, f"on_{name}", None):
            handle(self._frame)


def _self_and_ancestors(element: Element | None) -> Iterator[Element]:
    while element:
        yield element
        element = element.parent


def _handler(element: Element | None, name: str) -> Element | None:
    """The nearest element up the hierarchy that handles this event."""
    return next((each for each in _self_and_ancestors(element) if hasattr(each, f"on_{name}")), None)


def _direction_of(right: float, up: float) -> Direction:
    if max(abs(right), abs(up)) < _PUSHED:
        return 0, 0
    return (1 if right > 0 else -1, 0) if abs(right) > abs(up) else (0, 1 if up > 0 else -1)
