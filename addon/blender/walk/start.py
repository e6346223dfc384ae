"""Where a walk begins."""

from math import dist, inf

from bpy.types import RegionView3D
from mathutils import Vector

from ...collision import RayHit
from ...errors import InputError
from ...motion.floors import widest_floor
from ...motion.main_floor import main_floor_start
from ...motion.motor.ground import flatness_limit
from ...motion.motor.motor import Motor
from ...motion.simulation import Simulation
from ...settings import Settings
from ...vectors import DOWN, Vec3, add_scaled
from ...walk.walk import Start
from ..level.level import Level, Spawn
from ..transforms import heading_and_pitch
from ..units import to_metres


def choose_start(choice: str, view: RegionView3D, level: Level, settings: Settings, last: Start | None) -> Start:
    if not (level.world.bodies or level.world.moving):
        why = "; the Collision panel lists what was skipped" if level.skipped else ""
        raise InputError(f"Nothing in this scene collides, so there is no floor to walk on{why}")
    if choice == "LAST" and last:
        return last
    if level.spawns and choice != "VIEW":
        return _at_marker(level.spawns[0], level, settings)
    under_view = _under_view(view, level, settings)
    is_chosen = choice == "VIEW" or _is_at_eye_level(view, under_view.position, level, settings)
    return under_view if is_chosen else _on_main_floor(view, level, settings, under_view.heading) or under_view


def has_floor(position: Vec3, level: Level, settings: Settings) -> bool:
    return _cast(level, settings, add_scaled(position, DOWN, -settings.standing_height), DOWN) is not None


def _at_marker(marker: Spawn, level: Level, settings: Settings) -> Start:
    _, position, heading = marker
    if not has_floor(position, level, settings):
        raise InputError(f'There is no floor under the spawn marker "{marker.name}"; move it, or start under the view')
    return Start(position, heading)


def _on_main_floor(view: RegionView3D, level: Level, settings: Settings, heading: float) -> Start | None:
    sim, goals = Simulation(level.world, settings, level.volumes), [goal.position for goal in level.goals]
    found = main_floor_start(sim, to_metres(view.view_location, level.scale), heading, goals)
    return found and Start(*found)


def _is_at_eye_level(view: RegionView3D, floor: Vec3, level: Level, settings: Settings) -> bool:
    eye = to_metres(view.view_matrix.inverted().translation, level.scale)
    return view.is_perspective and dist(eye, floor) < 1.5 * settings.standing_height


def _under_view(view: RegionView3D, level: Level, settings: Settings) -> Start:
    placement = view.view_matrix.inverted()
    forward, up = (placement.to_3x3() @ Vector(axis) for axis in ((0, 0, -1), (0, 1, 0)))
    eye, direction = to_metres(placement.translation, level.scale), to_metres(forward.normalized(), 1.0)
    pivot, world = to_metres(view.view_location, level.scale), level.world
    if not view.is_perspective:  # An orthographic view has no eye: it sees from outside the level.
        eye = add_scaled(eye, direction, -dist(world.high, world.low) - dist(world.low, eye))
    floor = _cast(level, settings, eye, DOWN) if view.is_perspective else None
    floor = floor or _floor_in_sight(level, settings, eye, direction)
    floor = floor or _cast(level, settings, add_scaled(pivot, DOWN, -0.01), DOWN)
    heading, pitch = heading_and_pitch(forward, up)
    if floor is None:
        place = widest_floor(Motor(world, settings), pivot)
        if place is None:
            raise InputError("No floor with room for the player was found; look at one, or add a spawn marker")
        return Start(place, heading)
    # From a bird's-eye view the pitch would leave the player staring at their feet.
    return Start(floor.point, heading, pitch if _is_at_eye_level(view, floor.point, level, settings) else 0.0)


def _floor_in_sight(level: Level, settings: Settings, eye: Vec3, direction: Vec3) -> RayHit | None:
    """The surface in the middle of the view or, if that is a wall, the floor at its foot."""
    seen = _cast(level, settings, eye, direction)
    if seen is None or seen.normal[2] >= flatness_limit(settings.max_ground_angle):
        return seen
    return _cast(level, settings, add_scaled(seen.point, seen.normal, settings.capsule_radius), DOWN) or seen


def _cast(level: Level, settings: Settings, origin: Vec3, direction: Vec3) -> RayHit | None:
    return level.world.ray(origin, direction, inf, settings.collision_mask, settings.exclusion_mask)
