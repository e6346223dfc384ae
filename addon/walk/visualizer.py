"""The lines that show what the controller sees."""

from collections.abc import Callable

from .. import figures
from ..collision import Contact, Triangle
from ..figures import Lines
from ..motion.motor.ground_move import onto_slope
from ..vectors import UP, Vec3, add_scaled, scaled, to_world, view_direction
from .walk import Walk

_NEAR = 0.25
_MAX_TRIANGLES = 300
_VELOCITY_SECONDS = 0.4  # A velocity's arrow reaches as far as the player goes in this time.


def debug_figures(walk: Walk) -> dict[str, Callable[[], Lines]]:
    """By the names of their settings, without "show_". Each is computed only when it is called."""
    state, feet, look, trace, radius = walk.state, walk.feet, walk.look, walk.trace, walk.settings.capsule_radius
    middle, reach, fov = add_scaled(feet, UP, state.height / 2), 2.5 * radius, walk.settings.fov
    vx, vy, vz = scaled(state.velocity, _VELOCITY_SECONDS)

    def near() -> list[Triangle]:
        contacts = walk.player.motor.capsule.contacts(state.position, state.height, _NEAR)
        return [contact.triangle for contact in contacts[:_MAX_TRIANGLES]]

    def on_ground(level: Vec3) -> Vec3:
        return onto_slope(level, state.footing.normal) if state.footing else level

    def slope_basis() -> Lines:
        flat = ((*to_world(*axis, look.heading), 0.0) for axis in ((1, 0), (0, 1)))
        axes = (*map(on_ground, flat), state.footing.normal) if state.footing else ()
        return [point for axis in axes for point in figures.arrow(feet, scaled(axis, 0.6))]

    return {
        "triangles": lambda: [point for triangle in near() for point in _edges(triangle)],
        "shapes": lambda: [point for body in {each.body for each in near()} for point in figures.bounds(body)],
        "player_shape": lambda: figures.capsule(feet, radius, state.height, look.heading),
        "player_direction": lambda: figures.arrow(middle, scaled(view_direction(look.heading, 0), reach)),
        "camera_frustum": lambda: figures.frustum(walk.eye_position, look.heading, look.pitch, fov, reach),
        "slope_basis": slope_basis,
        "horizontal_velocity": lambda: figures.arrow(add_scaled(feet, UP, radius), on_ground((vx, vy, 0))),
        "vertical_velocity": lambda: figures.arrow(middle, (0, 0, vz)),
        "up_contacts": lambda: _marks(trace.up),
        "side_contacts": lambda: _marks(trace.side),
        "down_contacts": lambda: _marks(trace.down),
        "check_move_ray": lambda: [point for ray in trace.move_rays for point in ray],
        "stair_ray": lambda: [point for ray in trace.stair_rays for point in ray],
    }


def _edges(triangle: Triangle) -> Lines:
    corners = triangle.corners
    return [(corners[i], corners[i + 1], corners[i + 2]) for i in (0, 3, 3, 6, 6, 0)]


def _marks(contacts: list[Contact]) -> Lines:
    return [point for each in contacts for point in figures.contact_mark(each)]
