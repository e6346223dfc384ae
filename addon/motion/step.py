"""The one function that advances the simulation. Walks, replays, bakes, the audit and the gym all call it."""

from ..vectors import make
from .events import Event, Tick
from .modes import MODES
from .riding import MovingBodies, push_blocker, ride
from .simulation import Simulation
from .state import Command, PlayerState


def step(sim: Simulation, state: PlayerState, command: Command, moving: MovingBodies | None = None) -> Tick:
    """One fixed tick. `moving` holds the level's moving bodies as they are at its end."""
    if sim.locks:
        sim, moving = _unlocked(sim, state, moving)
    motor, mode, velocity = sim.motor, MODES[state.mode], state.velocity
    events: list[Event] = []
    if moving and not mode.on_foot:
        motor.world.pose(moving.bodies)
    elif moving:
        state = ride(motor, state, moving, events)
        if Tick(state, events).respawn:
            return Tick(state, events)  # Crushed.
        mode = MODES[state.mode]

    wanted = "fly" if command.fly and command.mode == "walk" else command.mode
    if wanted != ("walk" if mode.on_foot else state.mode):
        state = mode.leave(motor, state).without_transient_slots()
        mode = MODES[wanted]
        state = mode.enter(motor, state, command)

    volumes, before = sim.volumes if mode.meets_volumes else (), state
    for volume in volumes:
        if taken_over := volume.intercept(motor, state, command):
            return Tick(taken_over, events)
    state = mode.move(sim, state, command, events)
    for volume in volumes:
        state = volume.after_move(motor, before, state, events)
    for after_move in sim.after_move_hooks:
        state = after_move(motor, before, state, events)
    if moving:
        state = push_blocker(motor, Tick(state, events), command, velocity, moving)
    return make(Tick, (state, events))


def _unlocked(
    sim: Simulation, state: PlayerState, moving: MovingBodies | None
) -> tuple[Simulation, MovingBodies | None]:
    own = sim.for_player(state)
    if moving and own is not sim:
        sim.motor.world.pose(moving.bodies)  # For those who look at the whole level.
        moving = moving._replace(bodies=[body for body in moving.bodies if body.label not in own.opened])
    return own, moving
