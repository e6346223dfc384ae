"""Reads game controllers through the SDL 2 library of the pysdl2-dll wheel."""

import ctypes
import importlib.util
from ctypes import c_char_p, c_int, c_int16, c_uint8, c_uint32, c_void_p
from functools import cached_property
from pathlib import Path
from typing import Any

from ..settings.controller import PAD_BUTTONS
from .pad import PadReading

_GAME_CONTROLLER = 0x2000
_LIBRARY_PATTERNS = ("libSDL2-2.0.so*", "SDL2.dll", "SDL2.framework/Versions/A/SDL2")
_FULL_PUSH = 32767
_SIGNATURES: dict[str, tuple[Any, ...]] = {  # The result, then the arguments.
    "SDL_SetHint": (c_int, c_char_p, c_char_p),
    "SDL_InitSubSystem": (c_int, c_uint32),
    "SDL_GetError": (c_char_p,),
    "SDL_GameControllerOpen": (c_void_p, c_int),
    "SDL_GameControllerClose": (None, c_void_p),
    "SDL_GameControllerName": (c_char_p, c_void_p),
    "SDL_GameControllerGetAxis": (c_int16, c_void_p, c_int),
    "SDL_GameControllerGetButton": (c_uint8, c_void_p, c_int),
}


class Gamepads:
    """Every connected pad, as one. With no SDL it reads as no pad, and `problem` says why."""

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds the library, if it is not to be the wheel's."""
        self.problem = ""
        self._folder = folder
        self._open: dict[int, int] = {}

    @cached_property
    def library(self) -> Any:
        """Loaded on first use. None if it cannot be."""
        folder = self._folder or _wheel_folder()
        paths = [path for pattern in _LIBRARY_PATTERNS for path in sorted(folder.glob(pattern))] if folder else []
        try:
            if paths:
                return _start(paths[0])
            self.problem = "This copy of Footfall has no SDL. For gamepads, install the zip for your platform"
        except (OSError, AttributeError) as error:
            self.problem = f"SDL could not start: {error}"
        return None

    def read(self) -> PadReading:
        """Also notices pads that were plugged in or out."""
        if self.library is None:
            return PadReading()
        self._follow_plugs()
        sdl, pads = self.library, self._open.values()
        if not pads:
            return PadReading()
        axes = [
            max((sdl.SDL_GameControllerGetAxis(pad, axis) for pad in pads), key=abs) / _FULL_PUSH for axis in range(6)
        ]
        down = [
            any(sdl.SDL_GameControllerGetButton(pad, button) for pad in pads) for button in range(len(PAD_BUTTONS) - 2)
        ]
        down += [trigger > 0.5 for trigger in axes[4:]]
        return PadReading(
            names=tuple((sdl.SDL_GameControllerName(pad) or b"Gamepad").decode(errors="replace") for pad in pads),
            left=(axes[0], -axes[1]),
            right=(axes[2], -axes[3]),
            buttons=frozenset(name for name, is_down in zip(PAD_BUTTONS, down, strict=True) if is_down),
        )

    def close(self) -> None:
        """SDL itself keeps running, since other add-ons may share it."""
        while self._open:
            self.library.SDL_GameControllerClose(self._open.popitem()[1])

    def _follow_plugs(self) -> None:
        sdl = self.library
        sdl.SDL_GameControllerUpdate()
        present = {sdl.SDL_JoystickGetDeviceInstanceID(index): index for index in range(sdl.SDL_NumJoysticks())}
        for identity in self._open.keys() - present.keys():
            sdl.SDL_GameControllerClose(self._open.pop(identity))
        for identity, index in present.items():
            is_new = identity not in self._open and sdl.SDL_IsGameController(index)
            if is_new and (pad := sdl.SDL_GameControllerOpen(index)):
                self._open[identity] = pad


def _wheel_folder() -> Path | None:
    spec = importlib.util.find_spec("sdl2dll")  # Found but not imported, since importing it changes the environment.
    return Path(spec.origin).parent / "dll" if spec and spec.origin else None


def _start(path: Path) -> ctypes.CDLL:
    sdl = ctypes.CDLL(str(path))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(sdl, name)
        function.restype, function.argtypes = result, arguments
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # The focused window is Blender's, not SDL's.
    sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    if sdl.SDL_InitSubSystem(_GAME_CONTROLLER):
        raise OSError(sdl.SDL_GetError().decode(errors="replace"))
    sdl.SDL_JoystickEventState(0)  # Pads are polled, so nobody would empty the queue.
    sdl.SDL_GameControllerEventState(0)
    return sdl
