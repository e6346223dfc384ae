"""One station of the gym, and the bot that tries it."""

from dataclasses import dataclass, field
from math import dist

from ..collision import Body, World
from ..motion.abilities.moveset import Leap, Moveset
from ..motion.character import Character
from ..motion.route import Route, RouteStep
from ..motion.simulation import Simulation
from ..motion.state import Command
from ..motion.volumes.ladders import Ladder, Ladders
from ..motion.volumes.volume import Volume
from ..motion.volumes.water import Water
from ..settings import Settings
from .shapes import Solid, box, joined, mesh_of

LONGEST_TRY = 30  # Seconds.


@dataclass(frozen=True)
class Station:
    name: str
    solid: Solid  # In its own space. The obstacle starts at y = 0.
    finish: float  # To pass is to stand beyond this y ...
    finish_height: float = 0.0  # ... and at least this high.
    crouch: bool = False
    jump_at: float | None = None  # Jump on passing this y ...
    run_up: float = 0.0  # ... after running from this far back, if it is a long jump.
    start_height: float = 0.0
    x: float = 0.0
    y: float = 0.0
    passable: bool = False
    leap: Leap | None = field(default=None, compare=False)  # What the player does in the air.
    late_ticks: int = 0  # Jump this long after running off the edge, in place of at `jump_at`.
    is_one_way: bool = False
    volume: tuple[str, Solid] | None = None  # "WATER" or "LADDER", and its shape.


def is_passable(station: Station, settings: Settings) -> bool:
    reach = 1000.0
    floor = box((-reach, reach), (-reach, reach), (-1, 0))
    world = World([Body(station.name, mesh_of(joined(station.solid, floor)))])
    y = -station.run_up / 2 if station.run_up else (station.jump_at or 0.0) - 4 * settings.capsule_radius
    route = Route((0.0, y, station.start_height))
    volumes: list[Volume] = []
    if station.volume:
        body = Body(station.volume[0], mesh_of(station.volume[1]))
        volumes.append(Water([body]) if body.name == "WATER" else Ladders([Ladder.against(world, body)]))
    return attempt(station, Character(Simulation(world, settings, volumes), route.spawn), route)


def attempt(station: Station, player: Character, route: Route) -> bool:
    """Holds forward until the player has passed or has stood still for half a second. It adds to `route`."""
    moveset, fps = Moveset(player.settings), player.settings.player_fps
    forward = moveset.perform("sprint" if station.run_up else "walk", Command(0.0, (0.0, 1.0)), player.last)
    if station.crouch:
        forward = moveset.perform("duck", forward, player.last)
    jumped, still, in_air = station.jump_at is None, 0, 0
    for _ in range(LONGEST_TRY * fps):
        command, y = forward, player.state.position[1] - station.y
        is_there = y + player.state.velocity[1] / fps >= (station.jump_at or 0.0)
        in_air, before = in_air + 1 if is_there and not player.state.grounded else 0, player.state.position
        if not jumped and is_there and in_air >= station.late_ticks:
            command, jumped = moveset.perform("take_off", forward, player.last), True
        elif station.leap and not player.state.grounded:
            command = station.leap.control(forward, player.last)
        route.steps.append(RouteStep(1, command))
        state = player.play(route.steps[-1]).state
        now = state.position[1] - station.y
        if player.last.respawn:
            break
        if state.grounded and now > station.finish and state.position[2] > station.finish_height - 0.01:
            return True
        is_held = state.mode in ("swim", "climb") and dist(before, state.position) < 1e-3
        still = still + 1 if is_held or (state.grounded and abs(now - y) < 1e-4) else 0
        if still > fps / 2 or (station.run_up and jumped and state.position[2] < 0.01):
            break
    return False
