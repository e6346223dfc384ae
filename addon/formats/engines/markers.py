"""A level's markers as one list, from which each engine's files are written. It is in Footfall's metres and axes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...audit.input import Goal, Spawn
from ...collision import Body
from ...motion.simulation import Simulation
from ...motion.spawning import spawn
from ...motion.volumes.bounds import Bounds
from ...motion.volumes.checkpoints import Checkpoints
from ...motion.volumes.keys import Keys, Locks
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.ladders import Ladders
from ...motion.volumes.links import Links
from ...motion.volumes.pads import Pads
from ...motion.volumes.teleports import Teleports
from ...motion.volumes.volume import Volume
from ...motion.volumes.water import Water
from ...vectors import Vec3, view_direction

_PLAIN = {KillVolumes: "kill", Water: "water", Bounds: "bounds"}


class Wall(NamedTuple):
    point: Vec3
    normal: Vec3


class Marker(NamedTuple):
    kind: str
    name: str
    position: Vec3
    details: dict[str, Any]  # Named as in the markers file.
    bodies: Sequence[Body] = ()  # A volume's shape, or the solids that are part of a lock, a key or a goal.


def list_markers(
    sim: Simulation, spawns: Sequence[Spawn], goals: Sequence[Goal], triggers: Sequence[Body]
) -> tuple[list[Marker], list[str]]:
    """The markers, and the names of the kinds of volume that no engine's file has a place for."""
    markers = [
        Marker("spawn", each.name, _feet(sim, each.position), {"forward": view_direction(each.heading, 0)})
        for each in spawns
    ]
    for goal in goals:
        details = {"reach": goal.reach, "needs": list(goal.needs)}
        bodies = list(filter(goal.owns, sim.motor.world.bodies)) if goal.owner else []
        markers.append(Marker("exit" if goal.is_exit else "goal", goal.name, goal.position, details, bodies))
    unknown = []
    for volume in sim.volumes:
        found = list(_markers_of(volume, sim))
        markers += found
        if volume.parts and not found:
            unknown.append(type(volume).__name__)
    return [*markers, *map(partial(_volume, "trigger"), triggers)], unknown


def centre_of(bodies: Sequence[Body]) -> Vec3:
    corners = np.array([corner for body in bodies for corner in body.bounds])
    x, y, z = ((corners.min(axis=0) + corners.max(axis=0)) / 2).tolist()
    return x, y, z


def _markers_of(volume: Volume, sim: Simulation) -> Iterator[Marker]:
    match volume:
        case KillVolumes() | Water() | Bounds():
            yield from (_volume(_PLAIN[type(volume)], body) for body in volume.bodies)
        case Keys():
            for key in volume.pickups:
                yield Marker("key", key.name, key.position, {"key": key.key, "reach": key.reach}, key.bodies)
        case Locks():
            for lock in volume.locks:
                yield Marker("lock", lock.name, centre_of(lock.bodies), {"keys": sorted(lock.keys)}, lock.bodies)
        case Links():
            for link in volume.ways[: len(volume.parts)]:
                details = {"type": link.kind, "target": _feet(sim, link.end), "both_ways": link.both_ways}
                yield Marker("link", link.name, link.start, details)
        case Pads():
            for body, pad in volume.pads.items():
                launch = pad.velocity(sim.settings.gravity)
                yield _volume("pad", body, target=pad.target, velocity=launch)._replace(position=pad.centre)
        case Teleports():
            yield from (_volume("teleport", body, target=_feet(sim, at)) for body, at in volume.targets.items())
        case Checkpoints():
            yield from (_volume("checkpoint", body, target=_feet(sim, at)) for body, at in volume.homes.items())
        case Ladders():
            for body, ladder in volume.ladders.items():
                yield _volume("ladder", body, walls=[_wall(ladder.foot, *each[:2]) for each in ladder.sides])


def _volume(kind: str, body: Body, **details: Any) -> Marker:
    return Marker(kind, body.label, centre_of([body]), {"layers": body.layers, **details}, [body])


def _feet(sim: Simulation, position: Vec3) -> Vec3:
    """An engine would not look for room around a marker that is a little inside the floor."""
    return spawn(sim.motor, position).position


def _wall(foot: Vec3, toward: tuple[float, float], distance: float) -> Wall:
    (x, y, z), (dx, dy) = foot, toward
    gap = distance - x * dx - y * dy
    return Wall((x + dx * gap, y + dy * gap, z), (-dx, -dy, 0.0))
