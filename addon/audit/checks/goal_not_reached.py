"""A goal that the search did not get to, and what is in the way."""

from collections.abc import Iterator
from math import dist, hypot

import numpy as np

from ...motion.blockage import find_blockage
from ...vectors import UP, add_scaled, scaled, subtract
from ..explore.bot import Rollout, SearchNode
from ..explore.exploration import Exploration
from ..input import Goal
from ..nearness import CELL
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    for goal in found.input.goals:
        if goal.name not in found.goals.reached:
            nodes = found.graph.nodes()
            nearest = nodes.item(np.linalg.norm(found.field.positions(nodes) - goal.position, axis=1).argmin())
            node, name, obstacle = _nearest_approach(found, found.routes.to(nearest) or found.start, goal)
            position = node.state.position
            distance = dist(position, goal.position)
            message = f"{goal.name} was not reached{'' if found.complete else ' before the budget ran out'}. "
            message += f"The nearest approach is {distance:.1f} m from it. {obstacle}"
            yield CandidateFinding(
                node, position, name, message.rstrip(". "), [position, goal.position], distance, goal=goal.name,
                intended=found.input.is_intended(goal.position),
            )  # fmt: skip


def _nearest_approach(found: Exploration, origin: SearchNode, goal: Goal) -> tuple[SearchNode, str, str]:
    """With the name of what is in the way, and a sentence about it."""
    rollout = Rollout(found.bot, origin)
    x, y, z = origin.state.position
    dx, dy, rise = goal.position[0] - x, goal.position[1] - y, goal.position[2] - z
    share = min(1.0, 4 * CELL / max(hypot(dx, dy), 1e-9))
    rollout.walk_to(x + dx * share, y + dy * share, 0.5)
    if (respawn := rollout.last.respawn) and respawn.by:
        return origin, respawn.by, f"The kill volume {respawn.by} is in the way"
    if rollout.left_the_ground or respawn:
        return origin, "", "A drop is in the way"
    node = rollout.node()
    if rollout.commands and (blockage := find_blockage(found.bot.motor, rollout.last, rollout.commands[-1])):
        return node, blockage.body.label, f"Blocked by {blockage.body.label} ({blockage.reason})"
    centre = add_scaled(rollout.state.position, UP, rollout.state.height / 2)
    line = subtract(add_scaled(goal.position, UP, 0.05), centre)  # Just above it, to miss the floor that it is on.
    length = max(hypot(*line), 1e-9)
    hit = found.bot.motor.capsule.ray(centre, scaled(line, 1 / length), length)
    name = hit.triangle.body.label if hit and not goal.owns(hit.triangle.body) else ""
    height = f"It is {abs(rise):.1f} m {'higher' if rise > 0 else 'lower'}" if abs(rise) > CELL else ""
    return node, name, ". ".join(filter(None, (height, name and f"{name} is in the way")))


GOAL_NOT_REACHED = FindingKind("goal_not_reached", "Goal not reached", "error", "goal", _detect)
