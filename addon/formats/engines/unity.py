"""Unity's CharacterController and the Starter Assets' controller: metres and degrees, Y up and Z forward."""

from ...ballistics import launch_speed
from ...settings import Settings, specs_of
from .dialect import Changes, Dialect, Field, axes, default_speed, scaled, signed, with_height, with_radius, with_step

BODY, SCRIPT, CAMERA = "CharacterController", "FirstPersonController", "Camera"
_SLOWEST = 0.01  # Keeps the rate finite for a player who cannot move.


def _skin(settings: Settings) -> float:
    return min(0.02, settings.capsule_radius / 10)


def _sprint_speed(settings: Settings) -> float:
    return settings.run_speed if settings.use_run and not settings.use_run_default else settings.walk_speed


def _with_sprint(speed: float, _: Settings) -> Changes:
    return {"use_run": True, "use_run_default": False, "run_speed": speed}


def _with_jump(height: float, settings: Settings) -> Changes:
    return {"use_jump": True, "jump_power": launch_speed(height, settings.gravity)} if height else {"use_jump": False}


def _change_rate(settings: Settings) -> float:
    """Unity eases toward a speed. At this rate its player loses as much ground in starting as ours does."""
    return 2 * settings.ground_acceleration / max(default_speed(settings), _SLOWEST)


def _with_change_rate(rate: float, settings: Settings) -> Changes:
    acceleration = rate * max(default_speed(settings), _SLOWEST) / 2
    damping = min(rate, specs_of(Settings)["ground_damping"].high)
    return {
        "ground_acceleration": acceleration, "air_acceleration": acceleration,
        "ground_damping": damping, "air_damping": damping,
    }  # fmt: skip


def _eye(settings: Settings) -> dict[str, float]:
    right, forward, up = settings.camera_position_offset
    return {"x": right, "y": up, "z": forward}


def _notes(settings: Settings) -> list[str]:
    return [
        *(["The Starter Assets' controller cannot crouch."] if settings.use_crouch else []),
        f"Unity keeps a skin of {_skin(settings):g} m around the capsule, so leave openings that much room.",
        "SpeedChangeRate is one rate for starting, stopping and the air, so it matches only roughly.",
    ]


UNITY = Dialect(
    "unity",
    "Unity",
    (
        Field(BODY, "radius", lambda s: s.capsule_radius, with_radius),
        Field(BODY, "height", lambda s: s.standing_height, with_height),
        # It is read only to warn of a pivot that is not at the feet.
        Field(BODY, "center", lambda s: {"x": 0.0, "y": s.standing_height / 2, "z": 0.0}, lambda *_: {}, axes),
        scaled(BODY, "slopeLimit", "max_ground_angle"),
        Field(BODY, "stepOffset", lambda s: min(s.step_limit, s.standing_height), with_step),  # More is an error.
        Field(BODY, "skinWidth", _skin),
        Field(SCRIPT, "MoveSpeed", default_speed, lambda speed, _: {"walk_speed": speed, "use_run_default": False}),
        Field(SCRIPT, "SprintSpeed", _sprint_speed, _with_sprint),
        Field(SCRIPT, "SpeedChangeRate", _change_rate, _with_change_rate),
        scaled(SCRIPT, "Gravity", "gravity", -1),
        Field(SCRIPT, "JumpHeight", lambda s: s.jump_height if s.use_jump else 0.0, _with_jump),
        Field(SCRIPT, "GroundedRadius", lambda s: s.capsule_radius),
        Field(SCRIPT, "GroundedOffset", lambda s: -0.28 * s.capsule_radius, parse=signed),  # The stock proportion.
        # These clamp a rotation about X, which looks down as it grows.
        scaled(SCRIPT, "TopClamp", "min_vertical_angle", -1),
        scaled(SCRIPT, "BottomClamp", "max_vertical_angle", -1),
        Field(CAMERA, "localPosition", _eye, lambda at, _: {"camera_position_offset": (at[0], at[2], at[1])}, axes),
        scaled(CAMERA, "fieldOfView", "fov"),
        scaled(CAMERA, "nearClipPlane", "near_clipping"),
        scaled(CAMERA, "farClipPlane", "far_clipping"),
    ),
    _notes,
    fixed={"use_crouch": False},
    aliases={  # As a prefab stores them.
        f"m_{name}": name for name in ("radius", "height", "center", "slopeLimit", "stepOffset", "skinWidth")
    },
    script="FootfallPreset.cs",
)
