"""Being carried along a ladder, a lift or a teleporter."""

from math import dist

from ...vectors import ZERO, add_scaled, subtract
from ..events import Event
from ..simulation import Simulation
from ..spawning import teleport
from ..state import Command, PlayerState
from ..volumes.links import TRANSIT, Transit
from .walk import Walk

_SPEEDS = {"ladder": 2.0, "lift": 3.0}  # m/s


class OnLink(Walk):
    meets_volumes = False

    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        transit = TRANSIT.get(state)
        assert transit, "only Links starts this mode"
        link, stage = transit
        state = state._replace(velocity=ZERO, carried=ZERO)
        if link.kind != "teleporter":
            low, high = sorted((link.start, link.end), key=lambda end: end[2])
            # Up and then across, or across and then down, as a ladder against a ledge is climbed.
            target = (low[0], low[1], high[2]) if stage == "to_corner" else link.end
            left, stride = dist(state.position, target), _SPEEDS[link.kind] * sim.motor.dt
            if left > stride:
                return state._replace(
                    position=add_scaled(state.position, subtract(target, state.position), stride / left)
                )
            if stage == "to_corner":
                return TRANSIT.set(state._replace(position=target), Transit(link, "to_end"))
        return TRANSIT.set(teleport(sim.motor, state, link.end), Transit(link, "arrived"))
