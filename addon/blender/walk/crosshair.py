"""What the middle of the view points at."""

from ...collision import RayHit
from ...motion.eye import Viewpoint
from ...motion.motor.motor import Motor
from ...settings import Settings
from ...vectors import Vec3, add_scaled, view_direction


def under_crosshair(motor: Motor, view: Viewpoint, farthest: float) -> RayHit | None:
    return motor.capsule.ray(view.position, view_direction(view.heading, view.pitch), farthest)


def place_against(hit: RayHit, settings: Settings) -> Vec3:
    """Where the feet go: on a floor, beside a wall, or a body's length under a ceiling."""
    radius = settings.capsule_radius
    x, y, z = add_scaled(hit.point, hit.normal, radius + 0.002)
    return x, y, z - (radius if hit.normal[2] > -0.1 else settings.standing_height - radius)
