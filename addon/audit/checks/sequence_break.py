"""A goal that can be reached without a key that the designer means the player to hold there."""

from collections.abc import Iterator

from ...motion.volumes.keys import KEYS
from ..explore.exploration import Exploration
from ..explore.rollout import is_jump
from ..explore.search_node import SearchNode
from ..explore.targets import Target
from ..report import counted, listed
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    for target in found.targets:
        goal = target.goal
        for node in _routes_without_a_key(found, target) if goal and goal.needs else ():
            if goal and node and (skipped := set(goal.needs) - KEYS.get(node.state)):
                message = f"{goal.name} can be reached without {listed('key', skipped)}"
                message += f", with {counted(node.jumps, 'jump')}" if node.jumps else ""
                message += f". The last is from {name}" if (name := _last_jumped_from(node)) else ""
                yield CandidateFinding(
                    node, node.state.position, name, message, [node.state.position, goal.position], goal=goal.name,
                    intended=found.input.is_intended(goal.position),
                )  # fmt: skip
                break
            yield None


def _routes_without_a_key(found: Exploration, target: Target) -> Iterator[SearchNode | None]:
    for spawn in range(len(found.graph.roots)):
        for key in target.goal.needs if target.goal else ():
            for plan in found.journeys.plans_to(spawn, target, without=key):
                yield found.journeys.touch(spawn, plan, target, avoids=True)


def _last_jumped_from(node: SearchNode) -> str:
    for part in reversed(node.parts()):
        if part.parent and any(is_jump(command, part.last) for command in part.commands):
            footing = part.parent.state.footing
            return footing.contact.triangle.body.label if footing else ""
    return ""


SEQUENCE_BREAK = FindingKind("sequence_break", "Sequence break", "error", "goal", _detect)
