"""Tries a studio's ability once, so that a slip in it is reported by name and not deep inside an audit."""

from collections.abc import Callable
from typing import Any

from ..collision import Body, World
from ..errors import InputError
from ..motion.abilities.ability import Ability, Manoeuvre, Obstacle, Reach
from ..motion.abilities.jump import Jump
from ..motion.abilities.moveset import Moveset
from ..motion.simulation import Simulation
from ..motion.spawning import spawn
from ..motion.state import Command, PlayerState
from ..motion.step import step
from ..settings import Settings
from .shapes import box, joined, mesh_of

_ROLES = ("walk", "sprint", "duck", "take_off", "in_air", "passive")
_SHAPES = ("tunnel", "ledge", "gap", "late gap", "drop")


def rehearse(ability: Ability) -> None:
    """Calls each of its methods along a jump at a wall, with the default settings."""

    def expect(method: str, result: Any, wanted: str, is_right: Callable[[Any], bool]) -> None:
        if not is_right(result):
            raise InputError(f'{method} of the ability "{ability.name}" must give {wanted}, and gave {result!r:.80}')

    def list_of(kind: Any, allowed: tuple[str, ...]) -> Callable[[Any], bool]:
        return lambda found: (
            isinstance(found, list | tuple) and all(isinstance(each, kind) and each[0] in allowed for each in found)
        )

    settings = Settings()
    if not ability.is_enabled(settings):
        return
    manoeuvres, reach = ability.manoeuvres(settings), ability.reach(settings, Moveset(settings, ()).reach)
    expect("manoeuvres", manoeuvres, f"a list of Manoeuvre ({', '.join(_ROLES)})", list_of(Manoeuvre, _ROLES))
    expect(
        "obstacles",
        ability.obstacles(settings),
        f"a list of Obstacle ({', '.join(_SHAPES)})",
        list_of(Obstacle, _SHAPES),
    )
    expect("reach", reach, "a Reach", _is_a(Reach))
    room = mesh_of(joined(box((-9, 9), (-9, 9), (-1, 0)), box((-9, 9), (0.5, 1), (0, 9))))
    sim = Simulation(World([Body("Room", room)]), settings, (), [Jump()])
    state = spawn(sim.motor, (0.0, 0.0, 0.0))
    for tick in range(40):
        command = Command(0.0, (0.0, 1.0), jump=tick % 10 == 2)
        expect("update", ability.update(sim.motor, state, command, []), "the state", _is_a(PlayerState))
        expect("speed", ability.speed(settings, state, command, 1.0), "a number", _is_a(int | float))
        last = step(sim, state, command)
        after, state = ability.after_move(sim.motor, state, last.state, []), last.state
        expect("after_move", after, "the state", _is_a(PlayerState))
        for each in manoeuvres:
            expect("A manoeuvre", each.control(command, last), "the command", _is_a(Command))


def _is_a(kind: Any) -> Callable[[Any], bool]:
    return lambda result: isinstance(result, kind)
