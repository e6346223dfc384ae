"""Which settings describe the game's player. Any other group is Footfall's own, and no concern of an engine."""

from . import Settings, specs_of
from .controller import ABILITIES, ADVANCED, BODY, CAMERA, MOVEMENT, OBJECTS, STEPPING

_SPECS = specs_of(Settings)
_MEASUREMENTS = {group.title for group in (BODY, CAMERA, MOVEMENT, STEPPING, ABILITIES)}
_SOLVER = {group.title for group in (OBJECTS, ADVANCED)}
_OF_THE_VIEWPORT = ("camera_mode", "scale_camera_offset", "play_animation")
# An ability is off while its first setting is 0.
_ABILITY_OF = {
    "air_jump_power": "air_jumps", "dash_time": "dash_distance", "dash_cooldown": "dash_distance",
    "water_exit_height": "swim_speed",
}  # fmt: skip

# What an export must express or else list. The size that `use_object_body` gives is in the capsule already.
PLAYER_SETTINGS = tuple(
    name
    for name, spec in _SPECS.items()
    if spec.group in _MEASUREMENTS | _SOLVER and name not in (*_OF_THE_VIEWPORT, "use_object_body")
)

# What a profile replaces. Layers belong to the level, and a route's length depends on the tick rate.
PROFILE_SETTINGS = frozenset(
    name
    for name, spec in _SPECS.items()
    if spec.group in _MEASUREMENTS and spec.kind != "mask" and name not in _OF_THE_VIEWPORT
)


def has_effect(name: str, settings: Settings) -> bool:
    needs = _SPECS[name].needs
    if name == "crouch_jump_power" and not settings.use_crouch:
        return False
    if _SPECS[name].group == ABILITIES.title and not getattr(settings, _ABILITY_OF.get(name, name)):
        return False
    return not needs or needs in _OF_THE_VIEWPORT or (getattr(settings, needs) and has_effect(needs, settings))
