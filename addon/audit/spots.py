"""Lists where the player stood, and how they got there."""

from ..motion.motor.ground import Footing
from ..motion.state import PlayerState
from ..vectors import Vec3, dot
from .explore.exploration import Exploration
from .explore.graph import CELL, Cell, cell_of
from .report import Access, Spot

_ACCESS: tuple[Access, ...] = ("walk", "crouch", "jump")  # By `MoveKind`.


def reached_spots(found: Exploration) -> list[Spot]:
    graph, move_kinds = found.graph, found.move_kinds
    # Where the search was cut short, a way back may yet exist.
    returning = graph.leading_to([0, *+found.search.unfinished])
    spots = []
    for place, node in enumerate(graph.places):
        if footing := node.state.footing:
            lip = _lip(found, node.state, footing)
            # A player who is already sliding off a lip says nothing about the floor that it belongs to.
            returns = place in returning or (lip and node.parent and node.parent.place in returning)
            spots.append(
                Spot(node.state.position, footing.normal, _ACCESS[move_kinds[place]] if returns else "one_way", lip)
            )
    heights: dict[Cell, list[float]] = {}
    for spot in spots:
        heights.setdefault(cell_of(spot.position), []).append(spot.position[2])
    for state, place, move_kind in found.search.crossings.values():
        known = heights.setdefault(cell_of(state.position), [])
        if state.footing and all(abs(height - state.position[2]) > CELL for height in known):
            known.append(state.position[2])
            access = _ACCESS[max(move_kind, move_kinds[place])] if place in returning else "one_way"
            spots.append(Spot(state.position, state.footing.normal, access, _lip(found, state, state.footing)))
    return spots


def _lip(found: Exploration, state: PlayerState, footing: Footing) -> Vec3 | None:
    leans = dot(footing.normal, footing.contact.normal) < 0.98
    return footing.contact.point if leans and found.walker.hangs(state) else None
