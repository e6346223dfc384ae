"""The paths of a running jump with the abilities that act in the air, for the spawn to draw."""

from functools import lru_cache

from ..collision import Body, World
from ..motion.abilities.ability import Ability
from ..motion.abilities.moveset import Leap, Moveset
from ..motion.events import Tick
from ..motion.simulation import Simulation
from ..motion.spawning import spawn
from ..motion.state import Command
from ..motion.step import step
from ..settings import Settings
from ..settings.declare import ALL_LAYERS
from ..vectors import Vec2
from .shapes import box, mesh_of

_LONGEST = 10  # Seconds.


@lru_cache(maxsize=4)
def ability_arcs(settings: Settings, abilities: tuple[Ability, ...]) -> list[list[Vec2]]:
    """The highest and the longest, as distances ahead and heights over open ground."""
    moves = Moveset(settings, abilities)
    if len(moves.leaps) < 2 or not moves.can("take_off"):
        return []
    floor = Body("Floor", mesh_of(box((-9, 9), (-9, 999), (-1, 0))), layers=ALL_LAYERS & ~settings.exclusion_mask)
    sim = Simulation(World([floor]), settings, (), abilities)
    plain, *arcs = (_flight(sim, moves, leap) for leap in moves.leaps)
    highest, longest = max(arcs, key=lambda arc: max(up for _, up in arc)), max(arcs, key=lambda arc: arc[-1][0])
    return [arc for arc in ([highest] if highest is longest else [highest, longest]) if arc != plain]


def _flight(sim: Simulation, moves: Moveset, leap: Leap) -> list[Vec2]:
    last = Tick(spawn(sim.motor, (0.0, 0.0, 0.0))._replace(velocity=(0.0, leap.reach.speed, 0.0)))
    forward, arc = moves.perform("sprint", Command(0.0, (0.0, 1.0)), last), [(0.0, 0.0)]
    command = moves.perform("take_off", forward, last)
    for _ in range(_LONGEST * sim.settings.player_fps):
        last = step(sim, last.state, command)
        if last.respawn:
            break
        arc.append(last.state.position[1:])
        if last.state.grounded:
            break
        command = leap.control(forward, last)
    return arc
