"""Godot 4: metres and radians, Y up and -Z forward. "Script" holds the variables of templates/player.gd."""

from collections.abc import Callable
from math import degrees, pi, radians
from typing import NamedTuple

from ...settings import Settings
from ...settings.conversions import roll_over_height
from .dialect import Changes, Dialect, Field, axes, scaled, with_height, with_radius

SHAPE, BODY, CAMERA, SCRIPT = "CapsuleShape3D", "CharacterBody3D", "Camera3D", "Script"
_RENAMED = {"jump_power": "jump_velocity", "crouch_jump_power": "crouch_jump_velocity"}
_SCRIPTED = (
    "walk_speed", "use_run", "use_run_default", "run_speed", "use_jump", "jump_power", "gravity", "use_crouch",
    "crouch_speed", "crouch_jump_power", "crouch_transition_time", "ground_acceleration", "air_acceleration",
    "ground_damping", "air_damping", "min_vertical_angle", "max_vertical_angle",
)  # fmt: skip


class Part(NamedTuple):
    """A child of the player, whose script's variables are these settings. It is exported only if it is used."""

    name: str
    script: str
    settings: tuple[str, ...]
    is_used: Callable[[Settings], bool]


_STEPPING = (
    "min_step_height", "max_step_height", "max_stair_angle", "stairs_detection_angle", "check_stair_ray_offset",
    "stair_detection_mask", "max_ceiling_angle", "step_smoothing",
)  # fmt: skip
MOTOR = Part("Motor", "motor", _STEPPING, lambda s: s.use_auto_stepping)
ABILITIES = (  # In the order in which they may take a tick over, or use a press of the jump key.
    Part("PullUp", "pull_up", (), lambda s: bool(s.mantle_height or s.swim_speed or s.climb_speed)),
    Part("Climb", "climb", ("climb_speed",), lambda s: s.climb_speed > 0),
    Part("Swim", "swim", ("swim_speed", "water_exit_height"), lambda s: s.swim_speed > 0),
    Part("FallDamage", "fall_damage", ("max_fall_height",), lambda s: s.max_fall_height > 0),
    Part("Dash", "dash", ("dash_distance", "dash_time", "dash_cooldown"), lambda s: s.dash_distance > 0),
    Part("CoyoteTime", "coyote_time", ("coyote_time",), lambda s: s.use_jump and s.coyote_time > 0),
    Part("AirJump", "air_jump", ("air_jumps", "air_jump_power"), lambda s: s.use_jump and s.air_jumps > 0),
    Part("JumpBuffer", "jump_buffer", ("jump_buffer_time",), lambda s: s.use_jump and s.jump_buffer_time > 0),
    Part("Mantle", "mantle", ("mantle_height",), lambda s: s.mantle_height > 0),
)
PARTS = (MOTOR, *ABILITIES)


def _with_slope(angle: float, settings: Settings) -> Changes:
    slope = degrees(angle)
    return {"max_ground_angle": slope, "min_step_height": roll_over_height(settings.capsule_radius, slope)}


def _with_snap(length: float, settings: Settings) -> Changes:
    """With stepping off, the step height is only how far down the player follows the floor."""
    return {} if settings.use_auto_stepping else {"max_step_height": length}


def _motor_field(name: str) -> Field:
    """With stepping off there is no motor, and Godot's own move_and_slide decides these."""
    field = scaled(MOTOR.name, name, name)
    return field._replace(read=lambda value, settings: {name: value} if settings.use_auto_stepping else {})


def _eye(settings: Settings) -> tuple[float, float, float]:
    right, forward, up = settings.camera_position_offset
    return right, up, -forward


def _notes(settings: Settings) -> list[str]:
    edge = roll_over_height(settings.capsule_radius, settings.max_ground_angle)
    if settings.use_auto_stepping or abs(edge - settings.step_limit) < 0.01:
        return []
    return [
        f"With stepping off, the player moves by Godot's own move_and_slide. This capsule then rolls over edges of "
        f"about {edge:.2f} m, where Footfall's climbs {settings.step_limit:.2f} m."
    ]


GODOT = Dialect(
    "godot",
    "Godot 4",
    (
        Field(SHAPE, "radius", lambda s: s.capsule_radius, with_radius),
        Field(SHAPE, "height", lambda s: s.standing_height, with_height),
        scaled(BODY, "collision_layer", "physics_intersection_mask"),
        scaled(BODY, "collision_mask", "collision_mask"),
        Field(BODY, "floor_max_angle", lambda s: radians(s.max_ground_angle), _with_slope),
        scaled(BODY, "wall_min_slide_angle", "wall_stop_sliding_angle", pi / 180),
        Field(BODY, "floor_snap_length", lambda s: s.max_step_height, _with_snap),
        Field(CAMERA, "position", _eye, lambda at, _: {"camera_position_offset": (at[0], -at[2], at[1])}, axes),
        scaled(CAMERA, "fov", "fov"),
        scaled(CAMERA, "near", "near_clipping"),
        scaled(CAMERA, "far", "far_clipping"),
        *(scaled(SCRIPT, _RENAMED.get(name, name), name) for name in _SCRIPTED),
        Field(SCRIPT, "crouch_height", lambda s: s.crouched_height, lambda height, _: {"crouch_height": height}),
        scaled(MOTOR.name, "use_auto_stepping", "use_auto_stepping"),
        *map(_motor_field, MOTOR.settings),
        *(scaled(part.name, name, name) for part in ABILITIES for name in part.settings),
    ),
    _notes,
    borrowed=("collision_mask", "use_auto_stepping", *(name for part in PARTS for name in part.settings)),
    aliases={"SPEED": "walk_speed"},  # As in Godot's own template.
    own_extension=".tscn",
)
