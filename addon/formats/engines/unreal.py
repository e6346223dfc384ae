"""Unreal's Character: centimetres and degrees, X forward, Y right and Z up, from the middle of the capsule."""

from typing import Any

from ... import values
from ...settings import Settings
from ...settings.conversions import horizontal_fov, vertical_fov
from .dialect import Changes, Dialect, Field, axes, default_speed, scaled, signed, with_height, with_radius, with_step

CAPSULE, MOVEMENT, CHARACTER, CAMERA = "CapsuleComponent", "CharacterMovement", "Character", "CameraComponent"
ABILITIES = "NavAgentProps"
CM = 100
_GRAVITY = 9.8  # A project's default, which GravityScale multiplies.
_BRAKING_FACTOR = 2  # The default BrakingFrictionFactor, which multiplies both frictions.


def _air_control(settings: Settings) -> float:
    return min(1.0, settings.air_acceleration / settings.ground_acceleration) if settings.ground_acceleration else 0.0


def _eye(settings: Settings) -> dict[str, float]:
    right, forward, up = settings.camera_position_offset
    return {"X": forward * CM, "Y": right * CM, "Z": (up - settings.standing_height / 2) * CM}


def _with_eye(at: tuple[float, float, float], settings: Settings) -> Changes:
    return {"camera_position_offset": (at[1] / CM, at[0] / CM, at[2] / CM + settings.standing_height / 2)}


def _with_eye_height(height: float, settings: Settings) -> Changes:
    eye = _eye(settings)
    return _with_eye((eye["X"], eye["Y"], height), settings)


def _with_fov(horizontal: float, _: Settings) -> Changes:
    return {"fov": vertical_fov(horizontal)}


def _with_jumps(count: int, settings: Settings) -> Changes:
    return {"air_jumps": count - 1, **({"air_jump_power": settings.jump_power} if count > 1 else {})}


def _count(where: str, value: Any) -> int:
    return int(values.number(where, value, 1, 1000, whole=True))


def _angle(where: str, value: Any) -> float:
    return values.number(where, value, 0, 180, "°")


def _notes(settings: Settings) -> list[str]:
    speeds = f"Unreal has one speed, so running means raising MaxWalkSpeed to {settings.run_speed * CM:g}."
    has_own_power = settings.air_jumps and settings.air_jump_power != settings.jump_power
    return [
        *([speeds] if settings.use_run and not settings.use_run_default else []),
        *(["Unreal's air jumps are as strong as the first jump."] if has_own_power else []),
        "GravityScale assumes the default gravity of 980 cm/s², and FieldOfView a 16:9 screen.",
        "Unreal also brakes at a constant rate and boosts air control at low speed, so both match only roughly.",
    ]


UNREAL = Dialect(
    "unreal",
    "Unreal",
    (
        Field(CAPSULE, "CapsuleRadius", lambda s: s.capsule_radius * CM, lambda cm, s: with_radius(cm / CM, s)),
        Field(
            CAPSULE, "CapsuleHalfHeight", lambda s: s.standing_height / 2 * CM,
            lambda cm, s: with_height(2 * cm / CM, s),
        ),
        Field(
            MOVEMENT, "CrouchedHalfHeight", lambda s: s.crouched_height / 2 * CM,
            lambda cm, _: {"crouch_height": 2 * cm / CM},
        ),
        Field(MOVEMENT, "MaxStepHeight", lambda s: s.step_limit * CM, lambda cm, s: with_step(cm / CM, s)),
        scaled(MOVEMENT, "WalkableFloorAngle", "max_ground_angle"),
        Field(
            MOVEMENT, "MaxWalkSpeed", lambda s: default_speed(s) * CM,
            lambda cm, _: {"walk_speed": cm / CM, "use_run_default": False},
        ),
        scaled(MOVEMENT, "MaxWalkSpeedCrouched", "crouch_speed", CM),
        scaled(MOVEMENT, "MaxAcceleration", "ground_acceleration", CM),
        Field(MOVEMENT, "AirControl", _air_control, lambda part, s: {"air_acceleration": part * s.ground_acceleration}),
        scaled(MOVEMENT, "GroundFriction", "ground_damping", 1 / _BRAKING_FACTOR),
        scaled(MOVEMENT, "FallingLateralFriction", "air_damping", 1 / _BRAKING_FACTOR),
        scaled(MOVEMENT, "JumpZVelocity", "jump_power", CM),
        scaled(MOVEMENT, "GravityScale", "gravity", 1 / _GRAVITY),
        scaled(MOVEMENT, "MaxSwimSpeed", "swim_speed", CM),
        scaled(MOVEMENT, "MaxOutOfWaterStepHeight", "water_exit_height", CM),
        scaled(MOVEMENT, "Mass", "player_mass"),
        scaled(MOVEMENT, "bEnablePhysicsInteraction", "use_objects_interaction"),
        # Footfall's crouched player does, and Unreal's by default does not. It is read only to warn of that.
        Field(MOVEMENT, "bCanWalkOffLedgesWhenCrouching", lambda _: True, lambda *_: {}, values.switch),
        scaled(ABILITIES, "bCanCrouch", "use_crouch"),
        scaled(ABILITIES, "bCanJump", "use_jump"),
        Field(CHARACTER, "JumpMaxCount", lambda s: s.air_jumps + 1, _with_jumps, _count),
        Field(CHARACTER, "BaseEyeHeight", lambda s: _eye(s)["Z"], _with_eye_height, signed),
        Field(CAMERA, "RelativeLocation", _eye, _with_eye, axes),
        Field(CAMERA, "FieldOfView", lambda s: horizontal_fov(s.fov), _with_fov, _angle),
    ),
    _notes,
    fixed={"use_run": False, "crouch_jump_power": 0.0, "crouch_transition_time": 0.0},
    script="apply_footfall_preset.py",
)  # fmt: skip
