"""Corridors with markers, built without a scene. They run along +Y before they are turned."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, radians, sin

import numpy as np

from footfall.addon.audit.input import AuditInput, Goal, Spawn
from footfall.addon.audit.run import Audit
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.motion.character import replay
from footfall.addon.motion.route import Route, RouteStep
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.state import Command
from footfall.addon.motion.volumes.bounds import Bounds
from footfall.addon.motion.volumes.checkpoints import Checkpoints, respawn_point
from footfall.addon.motion.volumes.keys import Key, Keys, Lock, Locks
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.ladders import Ladder, Ladders
from footfall.addon.motion.volumes.pads import Pad, Pads
from footfall.addon.motion.volumes.teleports import Teleports
from footfall.addon.motion.volumes.water import Water
from footfall.addon.settings import Settings
from support.shapes import block, quad, section

HALF = 2.0


def go(ticks, heading=0.0, **more):
    return RouteStep(ticks, Command(heading, (0.0, 1.0), **more))


def wait(ticks, **more):
    return RouteStep(ticks, Command(**more))


def across(y, z):
    return block((-HALF, y[0], z[0]), (HALF, y[1], z[1]))


@dataclass
class Hall:
    """`outline` is the floor, as (y, z) points."""

    outline: tuple = ((-2, 0), (12, 0))
    turn: float = 0.0
    height: float = 12.0
    solids: list = field(default_factory=list)
    marked: dict = field(default_factory=dict)
    goals: list = field(default_factory=list)
    spawns: list = field(default_factory=list)

    def __post_init__(self):
        angle, self.matrix = radians(self.turn), np.eye(4)
        self.matrix[:2, :2] = [[cos(angle), -sin(angle)], [sin(angle), cos(angle)]]
        near, far = self.outline[0][0], self.outline[-1][0]
        corners = [(-HALF, near), (HALF, near), (HALF, far), (-HALF, far), (-HALF, near)]
        walls = [quad((*a, -20), (*b, -20), (*b, self.height), (*a, self.height)) for a, b in pairwise(corners)]
        self.solid("Floor", section(*self.outline, half=HALF))
        self.solid("Walls", np.concatenate(walls))

    def at(self, *point):
        return tuple((self.matrix @ (*point, 1))[:3].tolist())

    def body(self, name, triangles):
        return Body(name, Mesh.of_triangles(triangles), self.matrix)

    def solid(self, name, triangles):
        self.solids.append(self.body(name, triangles))
        return self

    def _mark(self, kind, part):
        self.marked.setdefault(kind, []).append(part)
        return self

    def volume(self, kind, triangles, name=None):
        return self._mark(kind, self.body(name or kind, triangles))

    def pad(self, low, high, target, name="Pad"):
        centre = self.at(*np.add(low, high) / 2)
        return self._mark("Pad", Pad(self.body(name, block(low, high)), centre, self.at(*target)))

    def teleport(self, triangles, target, name="Teleport"):
        return self._mark("Teleport", (self.body(name, triangles), self.at(*target)))

    def key(self, key, *point, reach=0.2):
        return self._mark("Key", Key(f"Key {key}", key, self.at(*point), reach))

    def lock(self, keys, triangles, name="Door"):
        self.solid(name, triangles)
        return self._mark("Lock", Lock(name, frozenset(keys.split(",")), (self.solids[-1],)))

    def goal(self, name, *point, **more):
        self.goals.append(Goal(name, self.at(*point), **more))
        return self

    def exit(self, *point, **more):
        return self.goal("Exit", *point, is_exit=True, **more)

    def spawn(self, name, *point):
        self.spawns.append(Spawn(name, self.at(*point)))
        return self

    def audit_input(self, **settings):
        world = World(self.solids)
        kinds = {
            "Lava": KillVolumes, "Key": Keys, "Lock": Locks, "Pad": Pads,
            "Teleport": lambda parts: Teleports(dict(parts)), "Water": Water,
            "Ladder": lambda bodies: Ladders(Ladder.against(world, body) for body in bodies),
            "Checkpoint": lambda bodies: Checkpoints({body: respawn_point(world, body) for body in bodies}),
            "Bounds": Bounds,
        }  # fmt: skip
        volumes = [make(self.marked[kind]) for kind, make in kinds.items() if kind in self.marked]
        return AuditInput(world, Settings(**settings), (0.0, 0.0, 0.0), self.goals, volumes, other_spawns=self.spawns)

    def play(self, *steps, **settings):
        """The ticks, and the feet before the turn."""
        turned = [
            each._replace(command=each.command._replace(heading=each.command.heading + self.turn)) for each in steps
        ]
        return self.replay(Route((0.0, 0.0, 0.0), [wait(5), *turned], settings))

    def replay(self, route):
        level = self.audit_input()
        ticks = list(replay(Simulation(level.world, Settings(**route.settings), level.volumes), route))
        return ticks, np.array([tick.state.position for tick in ticks]) @ self.matrix[:3, :3]

    def audit(self, cache=None, **settings):
        report = Audit(self.audit_input(**settings), cache).run()
        assert report.complete, report.warnings
        return report


def errors(report):
    return sorted(finding.kind for finding in report.findings if finding.severity == "error")


def pool(surface, turn=0.0, depth=5):
    hall = Hall(((-2, 0), (3, 0), (3, -depth), (8, -depth), (8, 0), (12, 0)), turn)
    return hall.volume("Water", across((3, 8), (-depth, surface)))


def loft(turn=0.0, height=4):
    return Hall(((-2, 0), (7, 0), (7, height), (12, height)), turn)


def cliff(depth, turn=0.0):
    return Hall(((-2, 0), (3, 0), (3, -depth), (12, -depth)), turn)
