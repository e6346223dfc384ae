"""Figures that the panel and the menu offer as settings, though each is stored as another."""

from ..ballistics import launch_speed
from .controller import Settings
from .declare import SettingSpec, specs_of

_SPECS = specs_of(Settings)
_CYLINDER, _RADIUS = _SPECS["capsule_height"], _SPECS["capsule_radius"]

STANDING_HEIGHT = SettingSpec(
    "number", 1.0, "", "Height", "The standing player's full height: the cylinder plus two radii", "m",
    _CYLINDER.low + 2 * _RADIUS.low, _CYLINDER.high + 2 * _RADIUS.high, name="standing_height",
)  # fmt: skip
JUMP_HEIGHT = SettingSpec(
    "number", 1.0, "", "Jump Height", "How far the feet rise in a jump. Changing it sets the jump speed", "m", 0, 100,
    needs="use_jump", name="jump_height",
)  # fmt: skip
STEP_LIMIT = SettingSpec(
    "number", 0.3, "", "Step Height", "The highest step that the player climbs. Changing it turns Stepping on",
    "m", 0, 10, name="step_limit",
)  # fmt: skip


def capsule_height_for(standing_height: float, settings: Settings) -> float:
    return _CYLINDER.clamp(round(standing_height - 2 * settings.capsule_radius, 6))


def jump_power_for(jump_height: float, settings: Settings) -> float:
    return _SPECS["jump_power"].clamp(round(launch_speed(jump_height, settings.gravity), 4))
