"""Keyboard, mouse and pad, read together."""

from ..settings import Settings
from .cyclic import Cyclic
from .keyboard import Intent, Keyboard
from .look import Look
from .pad import PadReading, Stick
from .schemes import SCHEMES

_ORBIT_KEYS = {  # Right, up and closer.
    "RIGHT_ARROW": (1, 0, 0), "LEFT_ARROW": (-1, 0, 0), "UP_ARROW": (0, 1, 0), "DOWN_ARROW": (0, -1, 0),
    "EQUAL": (0, 0, 1), "PLUS": (0, 0, 1), "NUMPAD_PLUS": (0, 0, 1), "MINUS": (0, 0, -1), "NUMPAD_MINUS": (0, 0, -1),
}  # fmt: skip


class Inputs:
    def __init__(self, settings: Settings, look: Look) -> None:
        self.pad = PadReading()
        self.cyclic = Cyclic()
        self.settings, self.scheme = settings, SCHEMES["walk"]
        self.look = look
        self._keyboard = Keyboard(settings)
        self._orbit_keys: set[str] = set()

    def configure(self, settings: Settings, mode: str) -> None:
        self.settings, self.scheme = settings, SCHEMES[mode]
        self._keyboard.configure(settings, mode)

    def move_mouse(self, right: float, up: float) -> None:
        if self.scheme.mouse_steers:
            self.cyclic.move_mouse(right, up)
        else:
            self.look.move_mouse(right, up, self.settings)

    def press(self, key: str, orbiting: bool) -> list[str]:
        """Returns the actions that this press starts. While `orbiting`, the arrows belong to the debug camera."""
        if orbiting and key in _ORBIT_KEYS:
            self._orbit_keys.add(key)
            return []
        return self._keyboard.press(key)

    def release(self, key: str) -> None:
        self._orbit_keys.discard(key)
        self._keyboard.release(key)

    def release_all(self) -> None:
        self._orbit_keys.clear()
        self.cyclic.centre()
        self._keyboard.release_all()
        self.pad = self.pad._replace(buttons=frozenset())  # Buttons that are still down are pressed again.

    def read_pad(self, pad: PadReading, seconds: float) -> list[str]:
        """Once a frame. Returns the actions that its new presses start."""
        for button in self.pad.buttons - pad.buttons:
            self._keyboard.release(button)
        actions = [
            action for button in sorted(pad.buttons - self.pad.buttons) for action in self._keyboard.press(button)
        ]
        self.pad = pad
        if not self.scheme.mouse_steers:
            self.look.push_stick(self._look_stick(), seconds, self.settings)
        return actions

    def steering(self) -> Stick:
        """The helicopter's turn and forward speed."""
        return self.cyclic.deflection(self._look_stick(), self.settings.pointer_dead_zone)

    def _look_stick(self) -> Stick:
        return self.pad.stick(self.settings.camera_stick, self.settings.sticks_dead_zone)

    def take_intent(self) -> Intent:
        """For one tick. On each axis the larger deflection wins."""
        intent = self._keyboard.take_intent()
        right, forward = self.pad.stick(self.settings.move_stick, self.settings.sticks_dead_zone)
        return intent._replace(right=max(intent.right, right, key=abs), forward=max(intent.forward, forward, key=abs))

    def orbit(self) -> tuple[int, int, int]:
        right, up, closer = (sum(_ORBIT_KEYS[key][axis] for key in self._orbit_keys) for axis in range(3))
        return right, up, closer
