"""Routes input to the menu or the pointer before the walk sees it."""

from functools import cached_property

from ...controls.pad import NO_PAD, PadReading
from ...menu.axes import axis_value, is_button
from ...menu.events import Element, EventModule, Frame, Point
from ...menu.menu import Menu
from ...menu.rows import Field, Rect
from ...settings import SettingSpec
from ...settings.keys import KEY_LABELS, same_key
from ...walk.advice import helpful_setting
from ...walk.screen import Screen
from ...walk.walk import Walk
from ..stage import Stage
from .journal import Journal
from .picking import Picked, Picking
from .tuning import QUICK, Tuning

_MARGIN = 12.0
_POINTER_BUTTONS = {"LEFTMOUSE", "right_trigger"}
_POINTER_SPEED = 500.0  # Interface units a second, at a full push of the look stick.
_WHEEL = {"WHEELUPMOUSE": 1, "WHEELDOWNMOUSE": -1}
_TOUCHPAD_NOTCH = 20.0  # Interface units that count as a notch of the wheel, as in Blender's own lists.
_PAGE_TURNS = {"PAGE_UP": -1, "left_shoulder": -1, "PAGE_DOWN": 1, "right_shoulder": 1}
_MOVE_OBJECTS = SettingSpec(
    "switch", False, QUICK, "Move Objects",
    "Drag an object along the ground by the grid, and scroll meanwhile to turn it. Shift makes the steps finer",
)  # fmt: skip


class Interface:
    def __init__(self, walk: Walk, stage: Stage, now: float) -> None:
        self.walk, self._scene, self.journal = walk, stage.scene, Journal()
        self.is_open = False
        self.picking = Picking(walk, stage, self.journal, self._on_unhandled)
        self.module = EventModule((self._menu_element_at, self.picking.element_at))
        self._pointer: Point = self.screen.centre
        self._held: set[str] = set()
        self._pad = NO_PAD
        self._consumed: frozenset[str] = frozenset()  # Pad buttons that the menu took, until they are released.
        self._ignores_stick = False  # The menu ignores the stick until it has been centred.
        self._swiped = 0.0  # Notches that are not whole yet.
        self._now = now

    @cached_property
    def menu(self) -> Menu:
        picking = self.picking
        moving = Field(_MOVE_OBJECTS, lambda: picking.can_move, lambda on: setattr(picking, "can_move", on))
        return Menu(Tuning(self.walk, self._scene, self.journal).pages(moving), self.module.select, self.close)

    @property
    def screen(self) -> Screen:
        return self.picking.screen

    def set_screen(self, screen: Screen) -> None:
        self.picking.screen = screen
        self.walk.inputs.cyclic.view_size = (screen.size[0] * screen.ui_scale, screen.size[1] * screen.ui_scale)

    @property
    def is_active(self) -> bool:
        return self.is_open or self.walk.settings.force_module_active

    @property
    def pointer(self) -> Point:
        return self._pointer if self.is_open else self.screen.centre

    @property
    def picked(self) -> Picked | None:
        """The object that is being dragged, or else hovered over."""
        element = self.module.dragged or self.module.hovered
        return element if isinstance(element, Picked) else None

    def open(self) -> None:
        """Opens the menu at the setting that stops the player, if one does."""
        self.is_open, self._pointer = True, self.screen.centre
        self.lose_focus()  # The keys and the stick that were walking must not steer the menu.
        self._ignores_stick = True
        self._arrange()
        blockage = self.walk.blockage
        if setting := blockage and helpful_setting(blockage, self.walk.state, self.walk.settings):
            self.menu.turn_to_setting(setting)
        else:
            self.module.select(self.menu.current)

    def close(self) -> None:
        self.is_open, self.menu.listening, self._consumed = False, None, self._pad.buttons
        self.module.reset()
        self.module.select(None)

    def press(self, key: str) -> None:
        settings, key = self.walk.settings, same_key(key)
        if self.is_open and self.menu.listening:
            self._bind(key)
            return
        if key in (settings.menu_key, settings.menu_button):
            (self.close if self.is_open else self.open)()
            return
        if key not in _WHEEL:
            self._held.add(key)
        cancel = is_button(settings.cancel_button, key, settings)
        is_dragging = self.picked is not None and self.picked.drag is not None
        if not self.is_open and not (cancel and is_dragging) and key.isupper():  # The walk reads the pad itself.
            self.walk.press(key)
        if self.is_open and key in _PAGE_TURNS:
            self.menu.header.adjust(_PAGE_TURNS[key])
        self._update(is_button(settings.submit_button, key, settings), cancel, _WHEEL.get(key, 0))

    def release(self, key: str) -> None:
        self._held.discard(same_key(key))
        self.walk.release(same_key(key))
        self._update()

    def lose_focus(self) -> None:
        self._held.clear()
        self.module.reset()
        self.walk.lose_focus()

    def move_mouse(self, right: float, up: float) -> None:
        if self.is_open and "RIGHTMOUSE" not in self._held:
            self._move_pointer(right / self.screen.ui_scale, up / self.screen.ui_scale)
        elif not (self.is_open and self.walk.inputs.scheme.mouse_steers):
            self.walk.move_mouse(right, up)

    def swipe(self, up: float) -> None:
        """A touchpad's scroll, in pixels. It turns the wheel."""
        notches = up / self.screen.ui_scale / _TOUCHPAD_NOTCH
        self._swiped = notches + (self._swiped if self._swiped * notches >= 0 else 0.0)
        if whole := int(self._swiped):
            self._swiped -= whole
            self._update(scroll=whole)

    def advance(self, now: float, pad: PadReading = NO_PAD) -> None:
        before, seconds, self._pad, self._now = self._pad, now - self._now, pad, now
        for button in sorted(before.buttons - pad.buttons):
            self._held.discard(button)
        for button in sorted(pad.buttons - before.buttons):
            self.press(button)
        self._consumed &= pad.buttons
        self.walk.is_paused = self.is_open
        if self.is_open:
            self.walk.push = self.walk.wind = (0.0, 0.0)  # The player has no way to steer against it.
            right, up = pad.stick(self.walk.settings.camera_stick, self.walk.settings.sticks_dead_zone)
            self._move_pointer(right * _POINTER_SPEED * seconds, up * _POINTER_SPEED * seconds)
        self._update()
        self.walk.advance(
            now, PadReading(pad.names) if self.is_open else pad._replace(buttons=pad.buttons - self._consumed)
        )

    def _update(self, submit: bool = False, cancel: bool = False, scroll: int = 0) -> None:
        """Runs on each press and release too, so that none is lost between two slow frames."""
        settings, held = self.walk.settings, self._held
        if not self.is_active:
            return
        axes = (0.0, 0.0)
        if self.is_open:
            self._arrange()
            self._ignores_stick &= any(self._pad.stick(settings.move_stick, settings.sticks_dead_zone))
            if not self.menu.listening:
                right, up = (
                    axis_value(name, held, NO_PAD if self._ignores_stick else self._pad, settings)
                    for name in (settings.horizontal_axis, settings.vertical_axis)
                )
                axes = (right, up)
        self.picking.fine = "LEFT_SHIFT" in held
        frame = Frame(self._now, axes, submit, cancel, self.pointer, bool(held & _POINTER_BUTTONS), scroll)
        self.module.update(frame, settings)
        if not self.is_active:
            self.module.reset()

    def _bind(self, key: str) -> None:
        row = self.menu.listening
        if row and key in KEY_LABELS:
            row.field.write(key)
        if key in KEY_LABELS or key in ("ESC", "b"):
            self.menu.listening = None

    def _arrange(self) -> None:
        x, y, width, height = self.screen.free
        self.menu.arrange(Rect(x + _MARGIN, y + _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN))

    def _move_pointer(self, right: float, up: float) -> None:
        x, y, width, height = self.screen.free
        across, upward = self.screen.free.fraction((self._pointer[0] + right, self._pointer[1] + up))
        self._pointer = (x + across * width, y + upward * height)

    def _menu_element_at(self, point: Point) -> Element | None:
        return self.menu.element_at(point) if self.is_open else None

    def _on_unhandled(self, event: str) -> None:
        if self.is_open and event == "cancel":
            self.close()
        elif self.is_open and not self.module.dragged:
            self.module.select(self.menu.current)
