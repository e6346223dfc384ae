"""Each engine's stock player. A profile reproduces its measurements, not its solver. See docs/engines.md."""

from math import acos, degrees
from typing import Any, NamedTuple

from ..ballistics import launch_speed
from . import Settings
from .conversions import roll_over_height, vertical_fov

_SOURCE_UNIT, _QUAKE_UNIT = 0.01905, 0.0254
_QUAKE_SLOPE = degrees(acos(0.7))  # Source inherited it.
_AT_ONCE = 1000  # As an acceleration or a damping, this takes less than a tick.


class Profile(NamedTuple):
    label: str
    description: str
    engine: str  # The dialect in which it is exported, if there is one.
    settings: Settings
    also_sets: tuple[str, ...] = ()  # Beside the settings that every profile replaces.


def _player(radius: float, height: float, eye: float, slope: float, **more: Any) -> Settings:
    """Unlike UNIGINE's, these controllers slide along any wall, and step from any side onto any walkable tread."""
    given = {
        "capsule_radius": radius, "capsule_height": height - 2 * radius, "max_ground_angle": slope,
        "max_stair_angle": slope, "stairs_detection_angle": 90, "wall_stop_sliding_angle": 0, **more,
    }  # fmt: skip
    numbers = {name: each if isinstance(each, bool) else float(f"{each:.6g}") for name, each in given.items()}
    return Settings(**{**numbers, "camera_position_offset": (0.0, 0.0, round(eye, 6))})  # type: ignore[arg-type]


def _unreal(label: str, what: str, radius: float, half_height: float, eye: float, air_control: float = 0.05) -> Profile:
    settings = _player(
        radius, 2 * half_height, half_height + eye, degrees(acos(0.71)), max_step_height=0.45,
        crouch_height=max(0.8, 2 * radius), crouch_transition_time=0, crouch_speed=3, walk_speed=6, use_run=False,
        jump_power=4.2, crouch_jump_power=0, gravity=9.8, player_mass=100, fov=vertical_fov(90), near_clipping=0.1,
        ground_acceleration=20.48, air_acceleration=air_control * 20.48, ground_damping=16, air_damping=0,
    )  # fmt: skip
    return Profile(label, f"{what}, with its {radius * 100:g} cm radius", "unreal", settings, ("player_mass",))


def _source(unit: float = _SOURCE_UNIT) -> Settings:
    jump = launch_speed(21 * unit, 600 * unit)
    return _player(
        16 * unit, 72 * unit, 64 * unit, _QUAKE_SLOPE, max_step_height=18 * unit, crouch_height=36 * unit,
        crouch_speed=190 / 3 * unit, walk_speed=190 * unit, run_speed=320 * unit,
        jump_power=jump, crouch_jump_power=jump, gravity=600 * unit, ground_acceleration=1900 * unit,
        air_acceleration=100 * unit, ground_damping=4, air_damping=0, fov=vertical_fov(75, 4 / 3),
    )  # fmt: skip


def _quake(unit: float = _QUAKE_UNIT) -> Settings:
    return _player(
        15 * unit, 56 * unit, 50 * unit, _QUAKE_SLOPE, max_step_height=18 * unit, crouch_height=40 * unit,
        crouch_transition_time=0, crouch_speed=80 * unit, walk_speed=320 * unit, use_run=False,
        jump_power=270 * unit, crouch_jump_power=270 * unit, gravity=800 * unit, ground_acceleration=3200 * unit,
        air_acceleration=320 * unit, ground_damping=6, air_damping=0, fov=vertical_fov(90, 4 / 3),
    )  # fmt: skip


_GODOT = _player(
    0.5, 2, 1.8, 45, use_auto_stepping=False, min_step_height=roll_over_height(0.5, 45), max_step_height=0.1,
    use_crouch=False, use_run=False, walk_speed=5, jump_power=4.5, gravity=9.8, wall_stop_sliding_angle=15,
    ground_acceleration=_AT_ONCE, air_acceleration=_AT_ONCE, ground_damping=_AT_ONCE, air_damping=_AT_ONCE,
    fov=75, near_clipping=0.05, far_clipping=4000,
)  # fmt: skip
_UNITY = _player(
    0.5, 2, 1.445, 45, max_step_height=0.25, use_crouch=False, walk_speed=4, run_speed=6,
    jump_power=launch_speed(1.2, 15), gravity=15, ground_acceleration=20, air_acceleration=20,
    ground_damping=10, air_damping=10, fov=60, near_clipping=0.3,
)  # fmt: skip

# Blender stores an enum item by its position, so a new profile goes at the end.
PROFILES = {
    "godot": Profile("Godot 4", "The CharacterBody3D template: no stepping, running or crouching", "godot", _GODOT),
    "unity": Profile("Unity", "The Starter Assets' first-person controller: no crouching", "unity", _UNITY),
    "unreal": _unreal("Unreal", "The Character class", 0.34, 0.88, 0.64),
    "unreal_first_person": _unreal("Unreal First Person", "The older first-person template", 0.55, 0.96, 0.6),
    "unigine": Profile("UNIGINE", "The FirstPersonController sample", "unigine", Settings(gravity=9.8)),
    "source": Profile("Source", "Half-Life 2's player, at 1.905 cm to the unit", "", _source()),
    "quake3": Profile("Quake III", "Quake III Arena's player, at 2.54 cm to the unit", "", _quake()),
    "unreal_first_person_5_6": _unreal(
        "Unreal 5.6 First Person", "The newer first-person template", 0.34, 0.96, 0.64, air_control=0.5
    ),
}
