"""UNIGINE's enumerations, in the order of their numbers, and what Footfall calls their items."""

from collections.abc import Mapping
from typing import NamedTuple

from ...settings import SettingSpec
from ...settings.controller import PAD_BUTTONS
from ...settings.keys import key_named


class Switch(NamedTuple):
    items: tuple[str, ...]
    ours: Mapping[str, str]  # By item, where we have it. The last item with a value is the one that is written.


def _numbered(prefix: str, digits: str) -> str:
    return " ".join(prefix + digit for digit in digits)


_KEYS = f"""
    UNKNOWN ESC {_numbered("F", "123456789")} F10 F11 F12 PRINTSCREEN SCROLL_LOCK PAUSE
    BACK_QUOTE {_numbered("DIGIT_", "1234567890")} MINUS EQUALS BACKSPACE
    TAB Q W E R T Y U I O P LEFT_BRACKET RIGHT_BRACKET ENTER
    CAPS_LOCK A S D F G H J K L SEMICOLON QUOTE BACK_SLASH
    LEFT_SHIFT LESS Z X C V B N M COMMA DOT SLASH RIGHT_SHIFT
    LEFT_CTRL LEFT_CMD LEFT_ALT SPACE RIGHT_ALT RIGHT_CMD MENU RIGHT_CTRL
    INSERT DELETE HOME END PGUP PGDOWN UP LEFT DOWN RIGHT
    NUM_LOCK NUMPAD_DIVIDE NUMPAD_MULTIPLY NUMPAD_MINUS {_numbered("NUMPAD_DIGIT_", "789")} NUMPAD_PLUS
    {_numbered("NUMPAD_DIGIT_", "456123")} NUMPAD_ENTER NUMPAD_DIGIT_0 NUMPAD_DOT ANY_SHIFT ANY_CTRL ANY_ALT
""".split()
_KEY_SPELLINGS = {
    "BACK_QUOTE": "`", "SEMICOLON": ";", "LESS": "<", "DOT": ".", "PGUP": "PAGE_UP", "PGDOWN": "PAGE_DOWN",
}  # fmt: skip
_BUTTONS = {
    **{name.upper(): name for name in ("a", "b", "x", "y", "back", "start")},
    **{f"DPAD_{way.upper()}": f"dpad_{way}" for way in ("up", "down", "left", "right")},
    **{f"THUMB_{side.upper()}": f"{side}_stick" for side in ("left", "right")},
    **{f"SHOULDER_{side.upper()}": f"{side}_shoulder" for side in ("left", "right")},
}


def _our_key(item: str) -> str | None:
    return key_named(_KEY_SPELLINGS.get(item, item.replace("DIGIT_", "").removeprefix("ANY_")))


_KEY_SWITCH = Switch(
    tuple(f"KEY_{item}" for item in _KEYS), {f"KEY_{item}": ours for item in _KEYS if (ours := _our_key(item))}
)


def switch_of(spec: SettingSpec) -> Switch:
    if spec.kind == "key":
        return _KEY_SWITCH
    if spec.choices == PAD_BUTTONS:
        ours = {f"BUTTON_{item}": name for item, name in _BUTTONS.items()}
    else:
        order = ("none", "create_automatically", "use_external") if spec.name == "camera_mode" else spec.choices
        ours = {name.upper(): name for name in order}
    return Switch(tuple(ours), ours)
