"""Where exactly a finding's fault is: a dimension line, and points on the faces to blame."""

from math import dist, hypot
from typing import NamedTuple

from ..collision import Body
from ..dimensions import Dimension, dimension_of, length_dimension
from ..motion.blockage import Blockage, find_blockage
from ..motion.simulation import Simulation
from ..motion.spawning import spawn
from ..motion.state import Command
from ..motion.step import step
from ..vectors import DOWN, UP, Vec3, add_scaled, subtract
from .report import Finding

_PUSH_SECONDS = 0.3
_MOST_POINTS = 200
_LEAST_RISER = 0.03


class Evidence(NamedTuple):
    dimension: Dimension | None
    body: Body | None
    points: list[Vec3]


def evidence_of(finding: Finding, sim: Simulation) -> Evidence:
    """`sim` has the player of the finding's route."""
    body = next((each for each in sim.motor.world.bodies if each.label == finding.object), None)
    if finding.kind == "stairs_blocked":
        return _stairs(finding, sim, body)
    if finding.goal:
        blockage, goal = _blockage(finding, sim), finding.extent[-1]
        is_to_blame = blockage is not None and blockage.body is body
        measured = dimension_of(blockage) if blockage and is_to_blame else None
        points = [blockage.point] if blockage and is_to_blame else _first_hit(sim, _middle(finding, sim), goal, body)
        return Evidence(measured or length_dimension(finding.position, goal), body, points)
    if finding.limit is not None and (blockage := _blockage(finding, sim)) and blockage.kind == finding.kind:
        blockage = blockage._replace(measured=finding.measured, limit=finding.limit)  # It may have been crouching.
        return Evidence(dimension_of(blockage), blockage.body, [blockage.point])
    return Evidence(None, body, [])


def floor_points(finding: Finding, sim: Simulation, body: Body) -> list[Vec3]:
    """What the player stands on at the finding, or hangs from at an edge."""
    capsule, height, extent = sim.motor.capsule, sim.settings.standing_height, finding.extent
    places = [finding.position, *extent[:: len(extent) // _MOST_POINTS + 1]]
    contacts = (contact for place in places for contact in capsule.contacts(place, height, 0.1))
    return [each.point for each in contacts if each.triangle.body is body and each.normal[2] > 0.1]


def _blockage(finding: Finding, sim: Simulation) -> Blockage | None:
    """The player pushes on as the route ended."""
    last = finding.route.steps[-1].command if finding.route.steps else Command()
    command = Command(move=last.move if any(last.move) else (0.0, 1.0), heading=last.heading, crouch=last.crouch)
    state, found = spawn(sim.motor, finding.position), None
    for _ in range(round(_PUSH_SECONDS * sim.settings.player_fps)):
        tick = step(sim, state, command)
        state, blockage = tick.state, find_blockage(sim.motor, tick, command)
        if blockage and blockage.kind == finding.kind:
            return blockage
        found = found or blockage
    return found


def _stairs(finding: Finding, sim: Simulation, body: Body | None) -> Evidence:
    rise, (x, y, _) = finding.measured or 0.0, finding.position
    lowest = min(tread[2] for tread in finding.extent)
    firsts = [tread for tread in finding.extent if tread[2] < lowest + rise / 2]
    tread = min(firsts, key=lambda each: dist(each, finding.position))
    risers = [
        point for each in finding.extent[:_MOST_POINTS]
        for point in _first_hit(sim, (x, y, each[2] - _LEAST_RISER), add_scaled(each, DOWN, _LEAST_RISER), body)
    ]  # fmt: skip
    nose = min(risers, key=lambda each: dist(each, tread), default=tread)
    top = nose[0], nose[1], tread[2]
    return Evidence(length_dimension(add_scaled(top, DOWN, rise), top, finding.limit), body, [*finding.extent, *risers])


def _middle(finding: Finding, sim: Simulation) -> Vec3:
    return add_scaled(finding.position, UP, sim.settings.standing_height / 2)


def _first_hit(sim: Simulation, start: Vec3, end: Vec3, body: Body | None) -> list[Vec3]:
    line = subtract(end, start)
    hit = sim.motor.world.ray(start, line, 1.0) if hypot(*line) > 1e-6 else None
    return [hit.point] if hit and hit.triangle.body is body else []
