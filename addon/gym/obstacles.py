"""The obstacles for one set of settings, in pairs around each limit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, radians, tan

from ..motion.abilities.ability import Obstacle
from ..motion.abilities.moveset import Leap, Moveset
from ..settings import Settings
from .shapes import Solid, box, joined, prism
from .trial import Station, is_passable

_MARGIN = 0.02  # How far under and over a limit the obstacles are.
_JUMP_MARGIN = 0.1
_ANGLE_MARGIN = 2.0
_STAIR_COUNT = 6
_HIGHEST_DROP = 20.0
_SLOWEST = 0.5  # m/s. A slower swimmer or climber would run out of time.

Pair = tuple[Callable[[float], Station], float, float]  # What builds one of a size, the limit, and the margin.


class Shapes:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.height = settings.standing_height
        self.width = max(self.height * 8 / 7, 6 * settings.capsule_radius)
        self._lane = (-self.width / 2, self.width / 2)

    def stations(self) -> Iterator[Station]:
        settings = self._settings
        pairs: list[Pair] = [
            (self._step, settings.step_limit, _MARGIN),
            (self._ramp, settings.max_ground_angle, _ANGLE_MARGIN),
            (self._low_door, self.height, -_MARGIN),
            (self._narrow_door, 2 * settings.capsule_radius, -_MARGIN),
        ]
        moveset = Moveset(settings)
        asked = [(each, moveset.leaps_of(own)) for own in moveset.abilities for each in own.obstacles(settings)]
        if settings.mantle_height:  # It is part of every jump, so the plain jump's ledges would be the same as its own.
            asked = [each for each in asked if each[0].title != "Jump up"]
        if settings.max_fall_height > _HIGHEST_DROP or settings.max_ground_angle < 20:
            asked = [each for each in asked if each[0].shape != "drop"]
        pairs += [self._pair(*each) for each in asked]
        if settings.swim_speed >= _SLOWEST and settings.max_ground_angle >= 20:
            pairs.append((self._bank, settings.water_exit_height, _MARGIN))
        if settings.climb_speed >= _SLOWEST:
            pairs.append((self._ladder, self._largest(self._ladder, self.height), _JUMP_MARGIN))
        yield self._stairs(max(min(0.18, settings.step_limit - _MARGIN), 0.01))
        for build, limit, margin in pairs:
            yield from (build(size) for size in (limit - margin, limit + margin) if size > 0.005)

    def _pair(self, obstacle: Obstacle, leaps: Sequence[Leap]) -> Pair:
        if obstacle.shape == "tunnel":
            return partial(self._tunnel, obstacle.title), leaps[0].reach.lowest_height, -_MARGIN
        if obstacle.shape == "drop":
            return partial(self._drop, obstacle.title), leaps[0].reach.safe_drop, _JUMP_MARGIN
        # A round foot catches ledges that the bare figures miss, so these limits are found by trying.
        tried = []
        for leap in leaps:
            is_ledge = obstacle.shape == "ledge"
            build = partial(self._ledge if is_ledge else self._gap, obstacle.title, leap)
            if obstacle.shape == "late gap":
                build = partial(self._late_gap, obstacle.title, leap)
            too_large = (
                leap.reach.height + self._settings.mantle_height if is_ledge else leap.reach.distance() * 1.5
            ) + 2 * self.width
            tried.append((build, self._largest(build, too_large), _JUMP_MARGIN))
        return max(tried, key=lambda pair: pair[1])

    def _largest(self, build: Callable[[float], Station], too_large: float) -> float:
        low, high = 0.0, too_large
        for _ in range(10):
            middle = (low + high) / 2
            low, high = (middle, high) if is_passable(build(middle), self._settings) else (low, middle)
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

    def _late_gap(self, title: str, leap: Leap, width: float) -> Station:
        ticks = round(leap.reach.late_take_off * self._settings.player_fps)
        return replace(self._gap(title, leap, width), late_ticks=ticks)

    def _way_up(self, top: float) -> tuple[Solid, float]:
        """A ramp with a landing, and the y at which that ends."""
        run = top / tan(radians(min(self._settings.max_ground_angle - 5, 45)))
        end = run + self.width / 2
        return prism(self._lane, [(0, 0), (end, 0), (end, top), (run, top)]), end

    def _drop(self, title: str, height: float) -> Station:
        solid, end = self._way_up(height)
        return Station(f"{title} {height:.2f} m", solid, end + self.width / 2, is_one_way=True)

    def _bank(self, height: float) -> Station:
        surface = self.height * 1.2
        near, start = self._way_up(surface - 0.02)
        end, top = start + 1.5 * self.width, surface + height
        solid = joined(near, box(self._lane, (end, end + self.width / 2), (0, top)))
        water = box(self._lane, (start, end), (0, surface))
        return Station(f"Bank {height:.2f} m", solid, end, top, volume=("WATER", water))

    def _ladder(self, short: float) -> Station:
        """It ends under its ledge."""
        top, half = 2 * self.height, self.width / 5
        ladder = box((-half, half), (-0.1, 0), (0, top - short))
        solid = box(self._lane, (0, self.width), (0, top))
        return Station(f"Ladder short by {short:.2f} m", solid, self.width / 2, top, volume=("LADDER", ladder))
