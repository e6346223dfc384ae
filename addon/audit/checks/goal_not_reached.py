"""A goal that the search did not get to, and what is in the way."""

from collections.abc import Iterator
from math import dist, hypot

import numpy as np

from ...motion.blockage import find_blockage
from ...vectors import UP, add_scaled, scaled, subtract
from ..explore.exploration import Exploration
from ..explore.rollout import Rollout
from ..explore.search_node import SearchNode
from ..field import nodes as n
from ..input import Goal
from ..jump_check import JumpCheck, check_jump
from ..ledges import floor_under
from ..movers import is_moving, lift_hint
from ..nearness import CELL
from ..report import listed
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    spawns = found.input.spawns
    for target in found.targets:
        lost = [spawn for spawn in range(len(found.graph.roots)) if not found.journeys.plans_to(spawn, target)]
        if not (goal := target.goal) or not lost:
            continue
        nodes, progression = found.graph.nodes(), found.progression
        nodes = nodes[np.isin(found.graph.region[nodes], list(progression.regions_from(progression.start(lost[0]))))]
        places = found.field.positions(nodes)
        is_a_lip = ~(found.field.is_solid(nodes) | found.field.has(nodes, n.WET))  # The player would slip off it.
        nearest = nodes.item((np.linalg.norm(places - goal.position, axis=1) + is_a_lip * 2 * CELL).argmin())
        origin = found.journeys.with_keys(nearest, spawn=lost[0]) if lost[0] else found.routes.to(nearest)
        node, name, obstacle = _nearest_approach(found, origin or found.starts[lost[0]], goal)
        position = node.state.position
        distance = dist(position, goal.position)
        message = f"{goal.name} was not reached"
        message += f" from {', '.join(spawns[each].name for each in lost)}" * (len(lost) < len(found.graph.roots))
        message += f"{'' if found.complete else ' before the budget ran out'}. "
        message += f"The nearest approach is {distance:.1f} m from it. {_explained(found, name) or obstacle}"
        yield CandidateFinding(
            node, position, name, message.rstrip(". ") + lift_hint(found.input, places), [position, goal.position],
            distance, goal=goal.name, intended=found.input.is_intended(goal.position),
        )  # fmt: skip


def _explained(found: Exploration, label: str) -> str:
    """For an obstacle that is more than a wall."""
    for lock in found.field.geometry.volumes.locks:
        if any(body.label == label for body in lock.bodies):
            return f"{lock.name} is locked, and no way was found to bring {listed('key', lock.keys)} to it"
    return f"{label} is in the way where it stands now" if is_moving(found.input, label) else ""


def _failed_jump(found: Exploration, origin: SearchNode, goal: Goal) -> JumpCheck | None:
    """To the goal's floor, if it is too long or too high."""
    sim, footing = found.bot.sim, origin.state.footing
    floor = floor_under(sim.motor, goal.position, sim.motor.standing_height + found.bot.reach.height)
    if not (floor and footing and found.complete):
        return None
    check = check_jump(sim, footing.contact.point, floor, origin.state)
    return check if check.margin < 0 else None


def _nearest_approach(found: Exploration, origin: SearchNode, goal: Goal) -> tuple[SearchNode, str, str]:
    """With the name of what is in the way, and a sentence about it."""
    rollout = Rollout(found.bot, origin)
    x, y, z = origin.state.position
    dx, dy, rise = goal.position[0] - x, goal.position[1] - y, goal.position[2] - z
    share = min(1.0, 4 * CELL / max(hypot(dx, dy), 1e-9))
    rollout.walk_to(x + dx * share, y + dy * share, 0.5)
    respawn = rollout.last.respawn
    if (rollout.left_the_ground or respawn) and (jump := _failed_jump(found, origin, goal)):
        return origin, "", jump.message
    if respawn and respawn.by:
        return origin, respawn.by, f"The kill volume {respawn.by} is in the way"
    if rollout.left_the_ground or respawn:
        return origin, "", "A drop is in the way"
    node, motor = rollout.node(), rollout.sim.for_player(rollout.state).motor
    if rollout.commands and (blockage := find_blockage(motor, rollout.last, rollout.commands[-1])):
        message = f"Blocked by {blockage.body.label} ({blockage.reason})"
        jump = _failed_jump(found, origin, goal) if rise > CELL else None
        if jump and jump.edges and dist(jump.edges[1][:2], node.state.position[:2]) < 4 * CELL:
            message += f". {jump.message}"
        return node, blockage.body.label, message
    centre = add_scaled(rollout.state.position, UP, rollout.state.height / 2)
    line = subtract(add_scaled(goal.position, UP, 0.05), centre)  # Just above it, to miss the floor that it is on.
    length = max(hypot(*line), 1e-9)
    hit = motor.capsule.ray(centre, scaled(line, 1 / length), length)
    name = hit.triangle.body.label if hit and not goal.owns(hit.triangle.body) else ""
    height = f"It is {abs(rise):.1f} m {'higher' if rise > 0 else 'lower'}" if abs(rise) > CELL else ""
    return node, name, ". ".join(filter(None, (height, name and f"{name} is in the way")))


GOAL_NOT_REACHED = FindingKind("goal_not_reached", "Goal not reached", "error", "goal", _detect)
