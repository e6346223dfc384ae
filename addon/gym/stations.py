"""Lays out the gym for one set of settings. Lanes stand side by side and are entered along +Y."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import atan2, degrees, hypot

from ..collision import World
from ..motion.character import Character
from ..motion.route import Route, RouteStep
from ..motion.simulation import Simulation
from ..motion.state import Command
from ..motion.volumes.volume import Volume
from ..settings import Settings
from .obstacles import Shapes
from .shapes import Solid, box, joined
from .trial import LONGEST_TRY, attempt, is_passable
from .trial import Station as Station


@dataclass(frozen=True)
class Gym:
    stations: list[Station]
    floor: Solid
    walls: Solid
    spawn: tuple[float, float, float]
    lane_width: float


def plan_gym(settings: Settings) -> Gym:
    settings = replace(settings, collision_mask=1, exclusion_mask=0, stair_detection_mask=1, check_move_mask=1)
    shapes = Shapes(settings)
    pitch = shapes.width * 1.4
    stations = [
        replace(station, x=index * pitch, y=station.run_up, passable=is_passable(station, settings))
        for index, station in enumerate(shapes.stations())
    ]
    # The back wall touches the stairs' landing, so that the first thing a designer tries ends at a wall.
    landing = max(y for _, y, _ in stations[0].solid.points)
    depth = max(station.y + y for station in stations for _, y, _ in station.solid.points) + 2 * shapes.width
    left, right, front, tall = -pitch, len(stations) * pitch, -4 * shapes.width, shapes.height * 2
    stair_top = stations[0].finish_height + tall
    walls = joined(
        box((-shapes.width / 2, shapes.width / 2), (landing, landing + 0.2), (0, stair_top)),
        box((left - 0.2, left), (front, depth), (0, tall)),
        box((right, right + 0.2), (front, depth), (0, tall)),
        box((left - 0.2, right + 0.2), (depth, depth + 0.2), (0, tall)),
    )
    floor = box((left - 0.2, right + 0.2), (front, depth + 0.2), (-0.2, 0))
    return Gym(stations, floor, walls, (0.0, -2 * shapes.width, 0.0), shapes.width)


def tour(gym: Gym, world: World, settings: Settings, volumes: Sequence[Volume] = ()) -> Route:
    """A route that tries each station in turn and comes back out of its lane. Water and ladders need `volumes`."""
    route, player = Route(gym.spawn), Character(Simulation(world, settings, volumes), gym.spawn)

    def walk_to(x: float, y: float, crouch: bool = False) -> None:
        for _ in range(LONGEST_TRY * settings.player_fps):
            dx, dy = x - player.state.position[0], y - player.state.position[1]
            if hypot(dx, dy) < 0.03 and hypot(*player.state.velocity) < 0.3:
                return
            route.steps.append(
                RouteStep(1, Command(degrees(atan2(-dx, dy)), (0.0, min(1.0, hypot(dx, dy))), crouch=crouch))
            )
            player.play(route.steps[-1])

    for station in (each for each in gym.stations if volumes or not each.volume):
        walk_to(station.x, -gym.lane_width * 1.5)
        attempt(station, player, route)
        if station.run_up or station.is_one_way:  # Leave by the side, since the platforms block the way back.
            aisle = station.x + gym.lane_width * 0.7
            walk_to(aisle, player.state.position[1])
            walk_to(aisle, -gym.lane_width * 1.5)
        else:
            walk_to(station.x, -gym.lane_width * 1.5, station.crouch)
    return route
