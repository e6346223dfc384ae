"""UNIGINE's FirstPersonController, whose names, units and axes are ours."""

import re
from collections.abc import Callable
from typing import Any

from ... import values
from ...settings import Settings, SettingSpec, specs_of
from ...settings.declare import ALL_LAYERS
from .dialect import Dialect, Field, axes
from .unigine_inputs import switch_of

SECTION = "FirstPersonController"
GROUPS = {
    "Input": "forward_key backward_key right_key left_key run_key jump_key crouch_key mouse_sensitivity",
    "Gamepad Input": "move_stick camera_stick camera_stick_sensitivity sticks_dead_zone run_button jump_button "
    "crouch_button",
    "Body": "use_object_body capsule_radius capsule_height physics_intersection_mask collision_mask exclusion_mask",
    "Camera": "camera_mode fov near_clipping far_clipping camera_position_offset min_vertical_angle max_vertical_angle",
    "Movement": "use_jump use_crouch use_run use_run_default crouch_speed walk_speed run_speed ground_acceleration "
    "air_acceleration ground_damping air_damping jump_power crouch_jump_power crouch_height crouch_transition_time "
    "max_ground_angle max_ceiling_angle check_move_ray_offset check_move_mask wall_stop_sliding_angle",
    "Auto Stepping": "use_auto_stepping min_step_height max_step_height max_stair_angle check_stair_ray_offset "
    "stairs_detection_angle stair_detection_mask",
    "Objects Interaction": "use_objects_interaction player_mass impulse_multiplier",
    "Advanced Settings": "player_fps collision_iterations contacts_buffer_size heavy_contacts_count",
}
_WORLD_GRAVITY = 9.8


def _switch_field(spec: SettingSpec) -> Field:
    items, ours = switch_of(spec)
    theirs = {name: item for item, name in ours.items()}

    def parse(where: str, value: Any) -> str:
        # C# leaves out the prefix, and older releases the ANY_.
        spellings = {values.plain(re.sub("^(KEY_(ANY_)?|BUTTON_)", "", item)): item for item in items}
        spellings |= {values.plain(each): item for item in items for each in (item, item.removeprefix("KEY_"))}
        if isinstance(value, str) and (item := spellings.get(values.plain(value))):
            return item
        if isinstance(value, int | str) and re.fullmatch("[0-9]{1,4}", str(value)) and int(value) < len(items):
            return items[int(value)]
        if spec.personal and isinstance(value, int | str):
            return str(value)  # A key that we do not know must not cost a team its other values.
        raise values.refusal(where, value, "one of " + ", ".join(items[:3]) + (", ..." if len(items) > 3 else ""))

    return Field(
        SECTION, spec.name, lambda settings: theirs.get(getattr(settings, spec.name), theirs[spec.default]),
        lambda item, _: {spec.name: ours[item]} if item in ours else {}, parse,
    )  # fmt: skip


def _mask(where: str, value: Any) -> int:
    """The engine's masks are signed."""
    if isinstance(value, str) and re.fullmatch("0x[0-9a-f]{1,8}", value.strip().lower()):
        return int(value, 16)
    return int(values.number(where, value, -(2**31), ALL_LAYERS, whole=True)) & ALL_LAYERS


def _field(spec: SettingSpec) -> Field:
    if spec.kind in ("key", "choice"):
        return _switch_field(spec)
    parse = {"mask": _mask, "vector": axes}.get(spec.kind, lambda _, value: values.setting_value(spec, value))
    return Field(SECTION, spec.name, lambda s: getattr(s, spec.name), lambda value, _: {spec.name: value}, parse)


def _drop_foreign_exclusion(given: dict[str, Any], is_export: bool, warn: Callable[[str], None]) -> None:
    """UNIGINE matches this mask against other exclusion masks, and Footfall against layers. The stock file has 1."""
    excluded = _mask("exclusion_mask", given.get("exclusion_mask", 0))
    solid = _mask("collision_mask", given.get("collision_mask", 1)) & ~excluded
    if excluded and not (is_export and solid):
        del given["exclusion_mask"]
        warn("exclusion_mask was left out: in UNIGINE it pairs shapes, but here the player would pass through layers")


def _notes(settings: Settings) -> list[str]:
    gravity = f"Gravity belongs to the world in UNIGINE: set it to {-settings.gravity:g} along Z."
    exclusion = "UNIGINE matches exclusion_mask against exclusion masks: set it also on the shapes to pass through."
    return [
        *([gravity] if abs(settings.gravity - _WORLD_GRAVITY) > 0.02 else []),
        *([exclusion] if settings.exclusion_mask else []),
        "UNIGINE's solver does not snap to the floor, and damps before it clamps: by calculation its default 3 m/s "
        "averages about 2.5 m/s at 60 Hz. In Footfall the stated speed is the real one.",
        "The C++ sample takes mouse_sensitivity as degrees per pixel, which is ten times as fast as Footfall.",
    ]


UNIGINE = Dialect(
    "unigine",
    "UNIGINE",
    tuple(_field(specs_of(Settings)[name]) for names in GROUPS.values() for name in names.split()),
    _notes,
    fixed={"gravity": _WORLD_GRAVITY},
    ignored=(
        "camera", "camera_editor_node", "ignore_top_contacts", "debug_camera", "debug_visualizer", "debug_profiler",
        "debug_colors",
    ),
    own_extension=".prop",
    check_fields=_drop_foreign_exclusion,
)  # fmt: skip
