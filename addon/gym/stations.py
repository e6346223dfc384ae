"""Lays out the gym for one set of settings. Lanes stand side by side and are entered along +Y."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import atan2, ceil, degrees, hypot, radians, tan

from ..collision import Body, World
from ..motion.abilities.ability import Obstacle
from ..motion.abilities.moveset import Leap, Moveset
from ..motion.character import Character
from ..motion.route import Route, RouteStep
from ..motion.simulation import Simulation
from ..motion.state import Command
from ..settings import Settings
from .shapes import Solid, box, joined, mesh_of, prism

_MARGIN = 0.02  # How far under and over a limit the obstacles are.
_JUMP_MARGIN = 0.1
_ANGLE_MARGIN = 2.0
_STAIR_COUNT = 6
_LONGEST_TRY = 30  # Seconds.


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


@dataclass(frozen=True)
class Gym:
    stations: list[Station]
    floor: Solid
    walls: Solid
    spawn: tuple[float, float, float]
    lane_width: float


def plan_gym(settings: Settings) -> Gym:
    settings = replace(settings, collision_mask=1, exclusion_mask=0, stair_detection_mask=1, check_move_mask=1)
    shapes = _Shapes(settings)
    pitch = shapes.width * 1.4
    stations = [
        replace(station, x=index * pitch, y=station.run_up, passable=_passable(station, settings))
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


def tour(gym: Gym, world: World, settings: Settings) -> Route:
    """A route that tries each station in turn and comes back out of its lane."""
    route, player = Route(gym.spawn), Character(Simulation(world, settings), gym.spawn)

    def walk_to(x: float, y: float, crouch: bool = False) -> None:
        for _ in range(_LONGEST_TRY * settings.player_fps):
            dx, dy = x - player.state.position[0], y - player.state.position[1]
            if hypot(dx, dy) < 0.03 and hypot(*player.state.velocity) < 0.3:
                return
            route.steps.append(
                RouteStep(1, Command(degrees(atan2(-dx, dy)), (0.0, min(1.0, hypot(dx, dy))), crouch=crouch))
            )
            player.play(route.steps[-1])

    for station in gym.stations:
        walk_to(station.x, -gym.lane_width * 1.5)
        _attempt(station, player, route)
        if station.run_up:  # Leave by the side, since the platforms block the way back.
            aisle = station.x + gym.lane_width * 0.7
            walk_to(aisle, player.state.position[1])
            walk_to(aisle, -gym.lane_width * 1.5)
        else:
            walk_to(station.x, -gym.lane_width * 1.5, station.crouch)
    return route


def _passable(station: Station, settings: Settings) -> bool:
    reach = 1000.0
    floor = box((-reach, reach), (-reach, reach), (-1, 0))
    world = World([Body(station.name, mesh_of(joined(station.solid, floor)))])
    y = -station.run_up / 2 if station.run_up else (station.jump_at or 0.0) - 4 * settings.capsule_radius
    route = Route((0.0, y, station.start_height))
    return _attempt(station, Character(Simulation(world, settings), route.spawn), route)


def _attempt(station: Station, player: Character, route: Route) -> bool:
    """Holds forward until the player has passed or has stood still for half a second. It adds to `route`."""
    moveset, fps = Moveset(player.settings), player.settings.player_fps
    forward = moveset.perform("sprint" if station.run_up else "walk", Command(0.0, (0.0, 1.0)), player.last)
    if station.crouch:
        forward = moveset.perform("duck", forward, player.last)
    jumped, still = station.jump_at is None, 0
    for _ in range(_LONGEST_TRY * fps):
        command, y = forward, player.state.position[1] - station.y
        if not jumped and y + player.state.velocity[1] / fps >= (station.jump_at or 0.0):
            command, jumped = moveset.perform("take_off", forward, player.last), True
        elif station.leap and not player.state.grounded:
            command = station.leap.control(forward, player.last)
        route.steps.append(RouteStep(1, command))
        state = player.play(route.steps[-1]).state
        now = state.position[1] - station.y
        if state.grounded and now > station.finish and state.position[2] > station.finish_height - 0.01:
            return True
        still = still + 1 if state.grounded and abs(now - y) < 1e-4 else 0
        if still > fps / 2 or (station.run_up and jumped and state.position[2] < 0.01):
            break
    return False


class _Shapes:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.height = settings.standing_height
        self.width = max(self.height * 8 / 7, 6 * settings.capsule_radius)
        self._lane = (-self.width / 2, self.width / 2)

    def stations(self) -> Iterator[Station]:
        settings = self._settings
        pairs: list[tuple[Callable[[float], Station], float, float]] = [
            (self._step, settings.step_limit, _MARGIN),
            (self._ramp, settings.max_ground_angle, _ANGLE_MARGIN),
            (self._low_door, self.height, -_MARGIN),
            (self._narrow_door, 2 * settings.capsule_radius, -_MARGIN),
        ]
        moveset = Moveset(settings)
        for ability in moveset.abilities:
            pairs += [self._pair(each, moveset.leaps_of(ability)) for each in ability.obstacles(settings)]
        yield self._stairs(max(min(0.18, settings.step_limit - _MARGIN), 0.01))
        for build, limit, margin in pairs:
            yield from (build(size) for size in (limit - margin, limit + margin) if size > 0.005)

    def _pair(self, obstacle: Obstacle, leaps: Sequence[Leap]) -> tuple[Callable[[float], Station], float, float]:
        if obstacle.shape == "tunnel":
            return partial(self._tunnel, obstacle.title), leaps[0].reach.lowest_height, -_MARGIN
        # A round foot catches ledges that the bare figures miss, so these limits are found by trying.
        tried = []
        for leap in leaps:
            is_ledge = obstacle.shape == "ledge"
            build = partial(self._ledge if is_ledge else self._gap, obstacle.title, leap)
            too_large = (leap.reach.height if is_ledge else leap.reach.distance() * 1.5) + 2 * self.width
            tried.append((build, self._largest(build, too_large), _JUMP_MARGIN))
        return max(tried, key=lambda pair: pair[1])

    def _largest(self, build: Callable[[float], Station], too_large: float) -> float:
        low, high = 0.0, too_large
        for _ in range(10):
            middle = (low + high) / 2
            low, high = (middle, high) if _passable(build(middle), self._settings) else (low, middle)
        return round(low, 2)

    def _stairs(self, rise: float) -> Station:
        run = max(0.3, self._settings.check_stair_ray_offset * 1.5)
        end = _STAIR_COUNT * run + self.width
        steps = [box(self._lane, (i * run, end), (i * rise, (i + 1) * rise)) for i in range(_STAIR_COUNT)]
        return Station(f"Stairs {rise:.2f} m", joined(*steps), end - self.width / 2, _STAIR_COUNT * rise)

    def _step(self, rise: float) -> Station:
        return Station(f"Step {rise:.2f} m", box(self._lane, (0, self.width), (0, rise)), self.width / 2, rise)

    def _ramp(self, angle: float) -> Station:
        angle = min(angle, 89.5)
        top = max(self.height * min(1.0, tan(radians(angle))), 2 * self._settings.step_limit)
        run = top / tan(radians(angle))
        solid = prism(self._lane, [(0, 0), (run + self.width, 0), (run + self.width, top), (run, top)])
        return Station(f"Ramp {angle:.0f}°", solid, run + self.width / 2, top)

    def _opening(self, width: float, height: float, depth: float) -> Solid:
        top, y = height + 0.25, (0.0, depth)
        return joined(
            box((self._lane[0], -width / 2), y, (0, height)),
            box((width / 2, self._lane[1]), y, (0, height)),
            box(self._lane, y, (height, top)),
        )

    def _low_door(self, height: float) -> Station:
        return Station(f"Door height {height:.2f} m", self._opening(self.width * 0.6, height, 0.2), self.width / 2)

    def _narrow_door(self, width: float) -> Station:
        return Station(f"Door width {width:.2f} m", self._opening(width, self.height * 1.2, 0.2), self.width / 2)

    def _tunnel(self, title: str, height: float) -> Station:
        solid = self._opening(self.width * 0.6, height, self.width)
        return Station(f"{title} {height:.2f} m", solid, self.width * 1.25, crouch=True)

    def _ledge(self, title: str, leap: Leap, height: float) -> Station:
        solid = box(self._lane, (0, self.width), (0, height))
        jump_at = -1.5 * self._settings.capsule_radius
        return Station(f"{title} {height:.2f} m", solid, self.width / 2, height, jump_at=jump_at, leap=leap)

    def _gap(self, title: str, leap: Leap, width: float) -> Station:
        settings = self._settings
        top = max(2 * settings.step_limit + settings.capsule_radius, self.height / 2)
        speeding_up = leap.reach.speed**2 / (2 * max(settings.ground_acceleration, 1.0))
        run_up = 2 * ceil(max(min(speeding_up, 50.0) + settings.capsule_radius, top * 2))
        near = prism(self._lane, [(-run_up, 0), (0, 0), (0, top), (-run_up / 2, top)])
        far = box(self._lane, (width, width + self.width), (0, top))
        return Station(
            f"{title} {width:.2f} m",
            joined(near, far),
            width,
            top,
            jump_at=0.0,
            run_up=run_up,
            start_height=top,
            leap=leap,
        )
