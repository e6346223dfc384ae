"""Finds where to get into and out of the helicopter, and judges the ground under it."""

from collections.abc import Iterator
from math import acos, degrees, inf
from typing import NamedTuple

import numpy as np

from ...vectors import DOWN, UP, ZERO, Vec3, add, add_scaled, scaled, view_direction
from ..motor.hull import CABIN_RADIUS, HUB_HEIGHT, Hull
from ..motor.motor import Motor
from ..state import PlayerState
from .flight_model import Craft

_BUMPS = 0.05  # In rotor radii: how far the ground may stray from a plane.
# Shares of a step, and turns. The doors come first, but one skid on a wall's top is enough to land.
_WAYS_OUT = [(share, turn) for share in (1, 0.8, 0.6, 0.4, 0.2) for turn in (90, -90, 0, 180, *range(2, 360, 4))]


class LandingSite(NamedTuple):
    ground: Vec3 | None  # Straight below.
    fault: str = ""  # Why it is no place to land.


def boarding_place(motor: Motor, state: PlayerState, heading: float) -> Vec3:
    """The nearest place in sight that has room for the helicopter, or else the roof."""
    hull, world = motor.hull, motor.world
    if place := next(filter(hull.fits, _places_in_sight(motor, state, heading)), None):
        return place
    top = max([world.high[2], state.position[2], *(float(body.bounds[1][2]) for body in world.moving)]) + 1
    sky = (state.position[0], state.position[1], top)
    return add_scaled(sky, DOWN, hull.room(sky, state.position[2] - top)[0])


def exit_place(motor: Motor, position: Vec3, craft: Craft) -> Vec3:
    """Beside the cabin where there is a floor to stand on, or else under it."""
    settings, capsule = motor.settings, motor.capsule
    reach, waist = CABIN_RADIUS * settings.rotor_radius + settings.capsule_radius, settings.standing_height / 2
    seat = add_scaled(position, UP, waist)
    for share, turn in _WAYS_OUT if craft.landed else ():
        way, distance = view_direction(craft.heading + turn, 0.0), share * reach
        floor = capsule.ray(add_scaled(seat, way, distance), DOWN, 2 * waist)
        if floor and floor.normal[2] > 0.7 and not capsule.ray(seat, way, distance + settings.capsule_radius):
            return floor.point
    return position


def site_below(motor: Motor, hull: Hull, position: Vec3) -> LandingSite:
    settings, capsule = motor.settings, motor.capsule
    size = settings.rotor_radius
    above = add_scaled(position, UP, 0.01)
    centre = capsule.ray(above, DOWN, inf)
    if centre is None:
        return LandingSite(None, "No ground below")
    slope = degrees(acos(min(1.0, abs(centre.normal[2]))))
    if slope > 45:
        return LandingSite(centre.point, f"Too steep to land: {slope:.0f}°, limit {settings.max_landing_angle:.0f}°")
    room, bump = hull.room(position, -centre.distance)
    if bump and bump.by_rotor:
        return LandingSite(centre.point, f"No room for the rotor: {bump.touch.body.label}")
    skids = [scaled(view_direction(turn, 0.0), CABIN_RADIUS * size) for turn in range(0, 360, 45)]
    hits = [capsule.ray(add(above, skid), DOWN, centre.distance + 1.1 * CABIN_RADIUS * size) for skid in skids]
    if not all(hits):
        return LandingSite(centre.point, f"Too narrow to land: {centre.triangle.body.label}")
    heights = np.array([centre.point[2], *(hit.point[2] for hit in hits if hit)]) - centre.point[2]
    places = np.array([(x, y, 1.0) for x, y, _ in (ZERO, *skids)])
    plane = np.linalg.lstsq(places, heights, rcond=None)[0]
    slope = degrees(np.arctan(np.hypot(plane[0], plane[1])))
    sticks_up = position[2] - room - centre.point[2] - heights.max()  # Something between the rays.
    if max(np.abs(places @ plane - heights).max(), sticks_up - slope / 45 * _BUMPS * size) > _BUMPS * size:
        return LandingSite(centre.point, f"Too uneven to land: {(bump.touch if bump else centre.triangle).body.label}")
    if slope > settings.max_landing_angle + 0.01:
        return LandingSite(centre.point, f"Too steep to land: {slope:.0f}°, limit {settings.max_landing_angle:.0f}°")
    return LandingSite(centre.point)


def _places_in_sight(motor: Motor, state: PlayerState, heading: float) -> Iterator[Vec3]:
    """Nearest first. Each is in plain sight of the player, and so not inside anything or behind a wall."""
    size, capsule = motor.settings.rotor_radius, motor.capsule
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
