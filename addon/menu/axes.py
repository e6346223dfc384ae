"""The named axes and buttons that the menu's settings choose among."""

from collections.abc import Set

from ..controls.pad import PadReading
from ..settings import Settings
from ..settings.keys import same_key


def axis_value(name: str, held: Set[str], pad: PadReading, settings: Settings) -> float:
    """`held` has the keys and pad buttons that are down."""
    if name.endswith("Horizontal"):
        side, more, less = 0, {"RIGHT_ARROW", "dpad_right"}, {"LEFT_ARROW", "dpad_left"}
        more_key, less_key = settings.right_key, settings.left_key
    else:
        side, more, less = 1, {"UP_ARROW", "dpad_up"}, {"DOWN_ARROW", "dpad_down"}
        more_key, less_key = settings.forward_key, settings.backward_key
    stick = 0.0
    if not name.startswith("Arrows"):
        more, less = more | {more_key}, less | {less_key}
        stick = pad.stick(settings.move_stick, settings.sticks_dead_zone)[side]
    return float(bool(more & held) - bool(less & held)) or stick


def is_button(name: str, key: str, settings: Settings) -> bool:
    bound = {
        "Submit": ("RET", "NUMPAD_ENTER", "a"),
        "Cancel": ("ESC", "b"),
        "Jump": (settings.jump_key, settings.jump_button),
        "Crouch": (settings.crouch_key, settings.crouch_button),
    }
    return same_key(key) in bound[name]
