"""Draws what the controller sees."""

from collections.abc import Callable

from ... import figures
from ...collision import Triangle
from ...figures import Lines
from ...motion.motor.ground_move import onto_slope
from ...vectors import UP, Vec3, add_scaled, scaled, to_world, view_direction
from ..gpu.space import draw_lines, in_metres
from ..walk.walk import Walk

_NEAR = 0.25
_MOST_TRIANGLES = 300
_VELOCITY_SECONDS = 0.4  # A velocity's arrow reaches as far as the player goes in this time.


def draw_visualizer(walk: Walk) -> None:
    settings = walk.settings
    with in_metres(walk.level.scale, see_through=True):
        for name, figure in Figures(walk).by_name().items():
            if getattr(settings, f"show_{name}"):
                draw_lines(
                    figure(), getattr(settings, f"show_{name}_color"), 1.0 if name in ("triangles", "shapes") else 2.0
                )


def draw_player(walk: Walk) -> None:
    """For when the view is not the player's own."""
    shown = Figures(walk).by_name()
    with in_metres(walk.level.scale, see_through=True):
        draw_lines(shown["player_shape"](), walk.settings.show_player_shape_color, 2.0)
        draw_lines(shown["player_direction"](), walk.settings.show_player_direction_color, 2.0)


class Figures:
    def __init__(self, walk: Walk) -> None:
        self._walk, self._state = walk, walk.state
        self._feet = walk.eye.feet(walk.blend)

    def by_name(self) -> dict[str, Callable[[], Lines]]:
        """By the names of their settings. Nothing is worked out until it is asked for."""
        walk, state, feet = self._walk, self._state, self._feet
        settings, look, trace = walk.settings, walk.look, walk.trace
        middle, reach = add_scaled(feet, UP, state.height / 2), 2.5 * settings.capsule_radius
        vx, vy, vz = scaled(state.velocity, _VELOCITY_SECONDS)
        return {
            "triangles": self._triangles,
            "shapes": self._shapes,
            "player_shape": lambda: figures.capsule(feet, settings.capsule_radius, state.height, look.heading),
            "player_direction": lambda: figures.arrow(middle, scaled(view_direction(look.heading, 0), reach)),
            "camera_frustum": lambda: figures.frustum(walk.eye_position, look.heading, look.pitch, settings.fov, reach),
            "slope_basis": self._slope_basis,
            "horizontal_velocity": lambda: figures.arrow(
                add_scaled(feet, UP, settings.capsule_radius), self._on_ground((vx, vy, 0))
            ),
            "vertical_velocity": lambda: figures.arrow(middle, (0, 0, vz)),
            "up_contacts": lambda: [point for each in trace.up for point in figures.contact_mark(each)],
            "side_contacts": lambda: [point for each in trace.side for point in figures.contact_mark(each)],
            "down_contacts": lambda: [point for each in trace.down for point in figures.contact_mark(each)],
            "check_move_ray": lambda: [point for ray in trace.move_rays for point in ray],
            "stair_ray": lambda: [point for ray in trace.stair_rays for point in ray],
        }

    def _near(self) -> list[Triangle]:
        contacts = self._walk.player.motor.capsule.contacts(self._state.position, self._state.height, _NEAR)
        return [contact.triangle for contact in contacts[:_MOST_TRIANGLES]]

    def _triangles(self) -> Lines:
        return [(c[i], c[i + 1], c[i + 2]) for each in self._near() for c in [each.corners] for i in (0, 3, 3, 6, 6, 0)]

    def _shapes(self) -> Lines:
        return [point for body in {each.body for each in self._near()} for point in figures.bounds(body)]

    def _on_ground(self, level: Vec3) -> Vec3:
        return onto_slope(level, self._state.footing.normal) if self._state.footing else level

    def _slope_basis(self) -> Lines:
        if self._state.footing is None:
            return []
        flat = ((*to_world(*axis, self._walk.look.heading), 0.0) for axis in ((1, 0), (0, 1)))
        axes = (*map(self._on_ground, flat), self._state.footing.normal)
        return [point for axis in axes for point in figures.arrow(self._feet, scaled(axis, 0.6))]
