"""Getting into and out of the helicopter, and judging the ground under it."""

from collections.abc import Iterator
from math import acos, degrees, dist, inf
from typing import NamedTuple

import numpy as np

from ...vectors import DOWN, UP, ZERO, Vec3, add, add_scaled, scaled, view_direction
from ..controller import Controller
from ..motor.hull import CABIN_RADIUS, HUB_HEIGHT, Hull
from ..state import Craft, State
from .helicopter import Helicopter

_BOARDING_REACH = 2.0  # In rotor radii.
_BUMPS = 0.05  # In rotor radii: how far the ground may stray from a plane.
# Shares of a step, and turns. The doors come first, but one skid on a wall's top is enough to land.
_WAYS_OUT = [(share, turn) for share in (1, 0.8, 0.6, 0.4, 0.2) for turn in (90, -90, 0, 180, *range(2, 360, 4))]


class Spot(NamedTuple):
    ground: Vec3 | None  # Straight below.
    fault: str = ""  # Why it is no place to land.


def board(helicopter: Helicopter, state: State, heading: float, parked: State | None) -> State:
    """Into the parked helicopter if it is near. Otherwise it comes to the nearest open place, or to the roof."""
    size, hull = helicopter.settings.rotor_radius, helicopter.hull
    near = parked and dist(parked.position, state.position) <= _BOARDING_REACH * size
    if parked and parked.craft and near and hull.fits(parked.position):
        return helicopter.at(parked.position, parked.craft.heading, state)
    for place in _places_in_sight(helicopter.controller, state, heading):
        if hull.fits(place):
            return helicopter.at(place, heading, state)
    world = helicopter.controller.world
    top = max([world.high[2], state.position[2], *(float(body.bounds[1][2]) for body in world.moving)]) + 1
    sky = (state.position[0], state.position[1], top)
    room, _ = hull.room(sky, state.position[2] - top)
    return helicopter.at(add_scaled(sky, DOWN, room), heading, state)


def step_out(controller: Controller, state: State, craft: Craft) -> State:
    """Beside the cabin where there is a floor to stand on, or else under it."""
    settings, capsule = controller.settings, controller.capsule
    reach, waist = CABIN_RADIUS * settings.rotor_radius + settings.capsule_radius, settings.standing_height / 2
    seat = add_scaled(state.position, UP, waist)
    for share, turn in _WAYS_OUT if craft.landed else ():
        way, distance = view_direction(craft.heading + turn, 0.0), share * reach
        floor = capsule.ray(add_scaled(seat, way, distance), DOWN, 2 * waist)
        if floor and floor.normal[2] > 0.7 and not capsule.ray(seat, way, distance + settings.capsule_radius):
            return controller.spawn(floor.point, state.home)
    return controller.spawn(state.position, state.home)


def spot_below(controller: Controller, hull: Hull, position: Vec3) -> Spot:
    settings, capsule = controller.settings, controller.capsule
    size = settings.rotor_radius
    above = add_scaled(position, UP, 0.01)
    centre = capsule.ray(above, DOWN, inf)
    if centre is None:
        return Spot(None, "No ground below")
    slope = degrees(acos(min(1.0, abs(centre.normal[2]))))
    if slope > 45:
        return Spot(centre.point, f"Too steep to land: {slope:.0f}°, limit {settings.max_landing_angle:.0f}°")
    room, bump = hull.room(position, -centre.distance)
    if bump and bump.by_rotor:
        return Spot(centre.point, f"No room for the rotor: {bump.touch.body.label}")
    skids = [scaled(view_direction(turn, 0.0), CABIN_RADIUS * size) for turn in range(0, 360, 45)]
    hits = [capsule.ray(add(above, skid), DOWN, centre.distance + 1.1 * CABIN_RADIUS * size) for skid in skids]
    if not all(hits):
        return Spot(centre.point, f"Too narrow to land: {centre.triangle.body.label}")
    heights = np.array([centre.point[2], *(hit.point[2] for hit in hits if hit)]) - centre.point[2]
    places = np.array([(x, y, 1.0) for x, y, _ in (ZERO, *skids)])
    plane = np.linalg.lstsq(places, heights, rcond=None)[0]
    slope = degrees(np.arctan(np.hypot(plane[0], plane[1])))
    sticks_up = position[2] - room - centre.point[2] - heights.max()  # Something between the rays.
    if max(np.abs(places @ plane - heights).max(), sticks_up - slope / 45 * _BUMPS * size) > _BUMPS * size:
        return Spot(centre.point, f"Too uneven to land: {(bump.touch if bump else centre.triangle).body.label}")
    if slope > settings.max_landing_angle + 0.01:
        return Spot(centre.point, f"Too steep to land: {slope:.0f}°, limit {settings.max_landing_angle:.0f}°")
    return Spot(centre.point)


def _places_in_sight(controller: Controller, state: State, heading: float) -> Iterator[Vec3]:
    """Nearest first. Each is in plain sight of the player, and so not inside anything or behind a wall."""
    size, capsule = controller.settings.rotor_radius, controller.capsule
    head = add_scaled(state.position, UP, min(state.height / 2, HUB_HEIGHT * size))
    for distance in (0.0, 0.5, 1.0, 1.5, 2.5):
        for turn in (0, 45, -45, 90, -90, 135, -135, 180) if distance else (0,):
            way = view_direction(heading + turn, 0.0)
            if distance and capsule.ray(head, way, distance * size):
                continue
            place = add_scaled(state.position, way, distance * size)
            if distance and state.grounded and not capsule.ray(add_scaled(head, way, distance * size), DOWN, 2 * size):
                continue
            for rise in (0.0, 0.002, 0.1 * size, 0.3 * size):
                if rise < head[2] - place[2] or not capsule.ray(add_scaled(head, way, distance * size), UP, rise):
                    yield add_scaled(place, UP, rise)
