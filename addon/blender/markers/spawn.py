"""Spawn markers: empties that stand on the floor and face along their +Y."""

from collections.abc import Iterator

from bpy.types import Object

from ... import figures
from ...gym.arcs import ability_arcs
from ...motion.abilities.moveset import Moveset
from ...settings import Settings
from ...settings.declare import Rgb
from ...vectors import UP, add, add_scaled, scaled, to_world, view_direction
from ..accessors import properties_of
from ..level.level import Level, Spawn
from ..marks import Item, Switch
from .marker import Found, Marker, Site
from .placed import Placed

SPAWN = Switch("footfall_spawn", "Spawn Marker", "Walks can start here, facing along this object's +Y", False)
_BODY, _EYE, _WALK, _RUN = (1, 1, 1), (0.2, 0.9, 1), (0.6, 1, 0.2), (1, 0.6, 0.1)
_ABILITY = (1, 0.4, 0.8)


class SpawnMarker(Marker):
    marks = (SPAWN,)
    entries = (("SPAWN", "Spawn", "Where walks and audits start. The player faces along its +Y"),)
    shape = "ARROWS", 0.5
    icon, colour = "EMPTY_ARROWS", (1.0, 1.0, 1.0)

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        super().mark(site, each, entry)
        properties_of(site.scene).spawn_marker = each

    def figure(self, placed: Placed) -> figures.Lines:
        feet = placed.position
        return figures.ring(feet, 0.4) + figures.arrow(feet, scaled(view_direction(placed.heading, 0), 0.8))

    def read(self, level: Level, found: Found) -> None:
        chosen = properties_of(found.objects[0].scene).spawn_marker
        chosen_first = sorted(found.objects, key=lambda each: (each.source != chosen, each.instancer is not None))
        level.spawns.extend(Spawn(each.name, each.position, each.heading) for each in chosen_first)

    def draw(self, placed: Placed, settings: Settings) -> Iterator[tuple[figures.Lines, Rgb]]:
        if not properties_of(placed.scene).show_spawn_preview:
            return
        feet, heading, radius, moves = placed.position, placed.heading, settings.capsule_radius, Moveset(settings)
        eye = add_scaled(feet, UP, settings.eye_height(settings.standing_height))
        yield figures.capsule(feet, radius, settings.standing_height, heading), _BODY
        yield figures.ring(eye, radius) + figures.arrow(eye, scaled(view_direction(heading, 0), 3 * radius)), _EYE
        if moves.can("take_off"):
            yield (
                figures.jump_arc(feet, heading, moves.plain.reach._replace(speed=settings.walk_speed), radius / 2),
                _WALK,
            )
        if moves.can("take_off") and moves.can("sprint"):
            yield (
                figures.jump_arc(feet, heading, moves.plain.reach._replace(speed=settings.run_speed), radius / 2),
                _RUN,
            )
        for arc in ability_arcs(settings, tuple(moves.abilities)):
            points = [add(feet, (*to_world(0.0, ahead, heading), up)) for ahead, up in arc]
            yield figures.polyline(points) + figures.ring(points[-1], radius / 2), _ABILITY
        if settings.mantle_height:  # The highest ledge.
            top = add_scaled(feet, UP, moves.reach.height + settings.mantle_height)
            yield [*figures.ring(top, radius), add_scaled(top, UP, -settings.mantle_height), top], _ABILITY


def add_spawn(site: Site, name: str = "Spawn") -> Object:
    return SpawnMarker().create(site, ("SPAWN", name, ""))
