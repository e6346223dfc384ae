"""Turns a keyframed lift into links, by which the audit rides it."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import dist, hypot

from bpy.types import Object
from mathutils import Vector

from ..audit.input import Mover
from ..collision import Capsule, World
from ..errors import InputError
from ..motion.volumes.links import LINK_REACH, Links
from ..settings import Settings
from ..vectors import DOWN, UP, Vec3, add_scaled, view_direction
from .level.level import Level
from .level.movers import deck_of, find_movers
from .markers.link import KIND, LinkMarker
from .markers.marker import Site

_GAPS = (0.2, 0.6, 1.0)  # Beyond the deck's edge and the player's radius.
_LEVEL_WITH = 0.5


def mark_lift(site: Site, level: Level, settings: Settings, lift: Object) -> tuple[list[Object], list[Vec3]]:
    """Returns the new links, and the stops that have no landing."""
    mover = _mover_of(site, level, lift)
    places = {stop: _boarding_place(level.world, settings, mover, stop) for stop in mover.stops}
    served, missed = list(filter(None, places.values())), [stop for stop, place in places.items() if place is None]
    if len(served) < 2:
        raise InputError(
            f'"{mover.name}" stops at {shown(missed[0])} with no floor beside it, so it joins no two floors'
        )
    known = [way for volume in level.volumes if isinstance(volume, Links) for way in volume.ways]
    links = []
    for start, end in pairwise(served):
        if not any(max(dist(way.start, start), dist(way.end, end)) < LINK_REACH for way in known):
            marker, at = LinkMarker(), site._replace(location=Vector(start) / level.scale)
            KIND.set(link := at.add_empty(f"{mover.name} Link", *marker.shape), "LIFT")
            marker.add_end(at, link, (Vector(end) - Vector(start)) / level.scale)
            links.append(link)
    if not links:
        raise InputError(f'The stops of "{mover.name}" are joined by links already')
    return links, missed


def shown(stop: Vec3) -> str:
    return "{:.1f}, {:.1f}, {:.1f} m".format(*stop)


def _mover_of(site: Site, level: Level, lift: Object) -> Mover:
    own = {body.label for body in level.world.bodies if body.owner == lift.name}
    movers = [each for each in find_movers(site.scene, level) if each.name == lift.name or own & set(each.labels)]
    if not movers:
        raise InputError(f'"{lift.name}" is no lift: it must collide, and be moved by keyframes')
    mover = max(movers, key=lambda each: len(each.stops))
    if len(mover.stops) < 2:
        raise InputError(f'"{mover.name}" has no keyframes that take it between two stops. Add a Lift link by hand')
    return mover


def _boarding_place(world: World, settings: Settings, mover: Mover, stop: Vec3) -> Vec3 | None:
    """A landing serves whatever the frame. The deck serves only at the stop where it stands now."""
    bodies = [body for body in world.bodies if body.label in mover.labels]
    lift, fixed = World(bodies), World((body for body in world.bodies if body.label not in mover.labels), world)
    halves = [(high - low) / 2 for low, high in zip(lift.low[:2], lift.high[:2], strict=True)]
    on_deck = stop if dist(deck_of(bodies), stop) < 0.05 else None
    return min(_landings(fixed, settings, stop, halves), key=lambda place: round(dist(place, stop), 3), default=on_deck)


def _landings(world: World, settings: Settings, stop: Vec3, halves: list[float]) -> Iterator[Vec3]:
    """Floor beside the deck that has room for the player, with no wall between."""
    capsule = Capsule(world, settings.capsule_radius, settings.collision_mask)
    waist = add_scaled(stop, UP, max(settings.standing_height / 2, _LEVEL_WITH + 0.05))
    for heading, gap in product(range(0, 360, 15), _GAPS):
        way = view_direction(heading, 0.0)
        out = settings.capsule_radius + gap + 1 / max(abs(way[axis]) / max(halves[axis], 1e-3) for axis in (0, 1))
        x, y, _ = add_scaled(stop, way, out)
        floor = capsule.ray((x, y, stop[2] + _LEVEL_WITH), DOWN, 2 * _LEVEL_WITH)
        is_floor = floor and hypot(*floor.normal[:2]) < 0.5 and not capsule.ray(waist, way, out)
        if floor and is_floor and not capsule.contacts(add_scaled(floor.point, UP, 0.1), settings.standing_height, 0.0):
            yield floor.point
