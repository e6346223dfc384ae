"""Asks the real controller wherever the field leaves doubt. Each answer is cached with the cells that it depends on."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import chain, dropwhile
from math import hypot, inf
from typing import NamedTuple
from zlib import crc32

from ...collision import Capsule
from ...motion.events import Tick
from ...motion.motor.placing import push_out
from ...motion.motor.planes import slide
from ...motion.state import PlayerState
from ...motion.volumes.keys import KEYS
from ...motion.volumes.links import TRANSIT, Transit
from ...motion.volumes.teleports import ARRIVED, Teleports
from ...motion.volumes.water import Water
from ...vectors import UP, Vec3, add_scaled, bearing
from ..cache import AuditCache, Trial
from ..field.geometry import Geometry
from ..nearness import cell_of
from .bot import Bot
from .moves import Move, perform
from .rollout import Rollout, is_sent, is_supported
from .search_node import SearchNode

_Answer = tuple[tuple[float, ...], Sequence[Vec3]]  # A result, and the positions that it passed through.
_SLIDE, _PLAY, _FIT, _STAND, _LOOK = range(5)
_MOST_CELLS = 200**2  # A move that spans more, such as a far teleport, is cheaper to play again than to check.
_REACH = 0.7  # How far beyond the capsule the controller's probes look.
_HOVER, _LET_GO = 0.01, 0.2
_SPARES = (0.002, 0.008, 0.04)
_STRIDES = 2  # Toward one point. After sliding along a wall, the next stride aims anew.
_ARRIVED = 0.02
_LEAST_PROGRESS = 0.08
_BESIDE = 0.1  # How far a slide usually strays from its line.
_MOST_RESTS = 2048  # Remembered at a time.


class End(IntEnum):
    NOWHERE = 0  # The player could not stand at the start, or missed the target.
    STOOD = 1
    WEDGED = 2  # In the air.
    FELL = 3
    KILLED = 4


class Outcome(NamedTuple):
    end: End
    position: Vec3  # For a fall, the last point that was within the level's heights.
    level: float  # Of the ground.
    last_stood: Vec3
    ticks: int = 0
    is_afloat: bool = False
    was_carried: bool = False  # By a pad, a teleport volume or a ladder.
    launches: tuple[tuple[Vec3, Vec3], ...] = ()  # The position and velocity on leaving each pad.
    landings: tuple[Vec3, ...] = ()  # Where the feet found ground after a flight, however briefly. One in each cell.

    @classmethod
    def of(cls, rollout: Rollout) -> "Outcome":
        was_carried = any(tick.state.mode == "climb" or is_sent(tick) for tick in rollout.ticks)
        launches = tuple((tick.state.position, tick.state.velocity) for tick in rollout.launches) if was_carried else ()
        flown = dropwhile(lambda state: state.footing, rollout.states)
        landings = {cell_of(state.position): state.position for state in flown if state.footing}
        facts = len(rollout.ticks), rollout.state.mode == "swim", was_carried
        return cls(*cls._ending(rollout)[:4], *facts, launches, tuple(landings.values()))

    @classmethod
    def of_numbers(cls, found: tuple[float, ...]) -> "Outcome":
        position, last_stood, *rest = zip(found[6::3], found[7::3], found[8::3], strict=True)
        facts, count = (int(found[2]), bool(found[3]), bool(found[4])), 2 * int(found[5])
        launches = tuple(zip(rest[:count:2], rest[1:count:2], strict=True))
        return cls(End(int(found[0])), position, found[1], last_stood, *facts, launches, tuple(rest[count:]))

    @property
    def numbers(self) -> tuple[float, ...]:
        points = chain((self.position, self.last_stood), *self.launches, self.landings)
        return self.end, self.level, *self[4:7], len(self.launches), *chain(*points)

    @classmethod
    def _ending(cls, rollout: Rollout) -> "Outcome":
        state, respawn = rollout.state, rollout.last.respawn
        if state.position[2] < rollout.missed_below and not respawn:
            return cls(End.NOWHERE, state.position, state.position[2], state.last_stood)
        if respawn:
            before = rollout.ticks[-2].state.position if len(rollout.ticks) > 1 else respawn.origin
            return cls(End.FELL if respawn.cause == "fall" else End.KILLED, before, before[2], respawn.origin)
        level = state.footing.height if state.footing else state.position[2]
        return cls(End.STOOD if is_supported(state) else End.WEDGED, state.position, level, state.last_stood)


class Slide(NamedTuple):
    """A walk at no particular speed, made by the motor alone."""

    via: Vec3
    end: Vec3
    is_grounded: bool
    wall: float | None  # The heading that faces the last thing in the way.


class Trials:
    def __init__(self, bot: Bot, geometry: Geometry, cache: AuditCache, player: int = 0) -> None:
        """`player` tells apart the players who share a cache."""
        self.bot, self._motor, self._geometry, self.cache, self._player = bot, bot.motor, geometry, cache, player
        self._paid: set[tuple[float, ...]] = set()
        self._rests: dict[tuple[Vec3, bool, bool], PlayerState | None] = {}
        self.played = 0  # How many were not in the cache.

    def rollout_at(self, position: Vec3, crouch: bool = False, keys: frozenset[str] = frozenset()) -> Rollout | None:
        """From a player at rest there, crouched if they must be."""
        state = self._resting_at(position, crouch)
        if state and (way := next((each for each in self.bot.ways if each.starts_at(position)), None)):
            state = TRANSIT.set(state, Transit(way, "arrived"))  # Else a teleporter would act at once.
        return Rollout(self.bot, SearchNode(Tick(KEYS.set(state, keys))), is_trial=True) if state else None

    def can_stand(self, position: Vec3) -> bool:
        def answer() -> _Answer:
            self.bot.ticks += 1
            return (self._resting_at(position, landing=True) is not None,), [position]

        return bool(self._ask((_STAND, *position), answer)[0])

    def can_land_near(self, point: Vec3) -> bool:
        """Whether a player who is let go a little above it, and clear of any wall, finds footing."""

        def look() -> object:
            motor, height = self._motor, self.bot.reach.lowest_height
            if not (free := push_out(motor.capsule, self.bot.settings, add_scaled(point, UP, _LET_GO), height)):
                return None
            rest, _, hit = motor.capsule.sweep(free, height, (0.0, 0.0, -2.5 * _LET_GO))
            if hit is None or motor.ground.find(rest, height, hit, rest[2], standing=False):
                return hit
            # Too steep, but it may slide to some.
            rest = motor.capsule.sweep(rest, height, slide((0.0, 0.0, -_LET_GO), [hit.normal]))[0]
            rest, _, hit = motor.capsule.sweep(rest, height, (0.0, 0.0, -_LET_GO))
            return hit and motor.ground.find(rest, height, hit, rest[2], standing=False)

        return self.finds("landing", point, self.bot.settings.capsule_radius, look)

    def look(
        self, name: str, where: tuple[float, ...], reach: float, look: Callable[[], tuple[float, ...]]
    ) -> tuple[float, ...]:
        """What `look` returns. It reads the level within `reach` of the point that `where` begins with."""

        def answer() -> _Answer:
            x, y, z = where[:3]
            return look(), [(x - reach, y - reach, z), (x + reach, y + reach, z)]

        return self._ask((_LOOK, crc32(name.encode()), *where), answer)

    def finds(self, name: str, where: tuple[float, ...], reach: float, look: Callable[[], object]) -> bool:
        """The same for a result that is no numbers: only whether there is one."""
        return bool(self.look(name, where, reach, lambda: (1.0,) if look() else ()))

    def fit(self, position: Vec3, within: float) -> Vec3 | None:
        """The nearest place that has room for the lowest capsule, if it is no further off than this."""

        def answer() -> _Answer:
            return push_out(self._motor.capsule, self.bot.settings, position, self.bot.reach.lowest_height) or (), [
                position
            ]

        free = self._ask((_FIT, *position), answer)
        if not free or hypot(free[0] - position[0], free[1] - position[1]) > within:
            return None
        return free[0], free[1], free[2]

    def middle_of_hole(self, inside: Vec3) -> Vec3:
        """Where ever wider capsules still fit."""

        def look() -> Vec3:
            own, middle, height = self._motor.capsule, inside, self.bot.reach.lowest_height
            for spare in _SPARES:
                wider = Capsule(own.world, own.radius + spare, own.mask, own.excluded)
                free = push_out(wider, self.bot.settings, middle, max(height, 2 * wider.radius))
                if free is None or abs(free[2] - inside[2]) > _SPARES[-1]:
                    break
                middle = free
            return middle

        x, y, z = self.look("hole", inside, 0.0, look)
        return x, y, z

    def slide(self, start: Vec3, via: Vec3 | None, target: Vec3, crouch: bool) -> Slide:
        found = self._ask(
            (_SLIDE, *start, *(via or target)[:2], *target[:2], crouch), lambda: self._slide(start, via, target, crouch)
        )
        return Slide(
            (found[0], found[1], found[2]),
            (found[3], found[4], found[5]),
            bool(found[6]),
            found[7] if found[7:] else None,
        )

    def play(self, start: Vec3, move: Move, missed_below: float = -inf) -> Outcome:
        def answer() -> _Answer:
            rollout = self.rollout_at(start, keys=move.keys)
            if rollout is None:
                return Outcome(End.NOWHERE, start, start[2], start).numbers, [start]
            rollout.missed_below = missed_below
            perform(self.bot, rollout, move)
            outcome, state = Outcome.of(rollout), rollout.state
            if move.keys and not rollout.last.respawn and self._motor.capsule.contacts(state.position, state.height, 0):
                outcome = outcome._replace(end=End.NOWHERE)  # In an open lock, where the field has no node.
            # A run-up that was taken back also depended on the ground that it tried.
            return outcome.numbers, [start, *rollout.visited]

        found = self._ask((_PLAY, *start, *move.numbers, max(missed_below, self.bot.point_of_no_return)), answer)
        return Outcome.of_numbers(found)

    def _slide(self, start: Vec3, via: Vec3 | None, target: Vec3, crouch: bool) -> _Answer:
        motor, (x, y, z) = self._motor, start
        dx, dy = (target[0] - x) / 2, (target[1] - y) / 2
        motor.capsule.expect((x + dx, y + dy, z), motor.standing_height, hypot(dx, dy) + _BESIDE)
        state = self._resting_at(start, crouch)
        position, footing, wall, stops = start, state and state.footing, None, []
        for x, y, _ in (via or start, target):
            for _ in range(_STRIDES):
                move = (x - position[0], y - position[1])
                if state is None or footing is None or hypot(*move) < _ARRIVED:
                    break
                self.bot.ticks += 2
                position, _, footing, hit, _ = motor.move_on_ground(
                    position, state.height, footing, move, move, (0.0, 0.0)
                )
                wall = bearing(-hit.normal[0], -hit.normal[1]) if hit else wall
                if any(volume.touches(motor, state._replace(position=position)) for volume in self.bot.sim.volumes):
                    footing = None
                if hypot(x - position[0], y - position[1]) > hypot(*move) - _LEAST_PROGRESS:
                    break
            stops.append(position)
        return (*stops[0], *stops[1], footing is not None, *(() if wall is None else (wall,))), [start, *stops]

    def _resting_at(self, position: Vec3, crouch: bool = False, landing: bool = False) -> PlayerState | None:
        """Many trials begin at one place. A walking player can stand on some edges that a `landing` one slides off."""
        if (key := (position, crouch, landing)) not in self._rests:
            if len(self._rests) >= _MOST_RESTS:
                self._rests.clear()
            self._rests[key] = self._come_to_rest(*key)
        return self._rests[key]

    def _come_to_rest(self, position: Vec3, crouch: bool, landing: bool) -> PlayerState | None:
        motor, lowest = self._motor, self.bot.reach.lowest_height
        rest, _, hit = motor.capsule.sweep(add_scaled(position, UP, _HOVER), lowest, (0.0, 0.0, -3 * _HOVER))
        footing = hit and motor.ground.find(rest, lowest, hit, rest[2], standing=False)
        if hit and not (footing or landing):
            footing = motor.ground.find(rest, lowest, hit, hit.point[2], standing=True)
        if not (footing or self._geometry.volumes.waters):
            return None
        rest = rest if footing else position
        spare = motor.standing_height - lowest
        crouch = spare > 0 and (crouch or motor.capsule.sweep(rest, lowest, (0.0, 0.0, spare))[2] is not None)
        height = lowest if crouch else motor.standing_height
        state = self.bot.spawn._replace(position=rest, height=height, last_stood=rest, footing=footing, crouched=crouch)
        for volume in self.bot.sim.volumes:
            if isinstance(volume, Water):
                state = volume.after_move(motor, state, state, [])
            elif isinstance(volume, Teleports):  # The player has just arrived, or it would have acted.
                state = ARRIVED.set(state, volume.touches(motor, state))
        return state if is_supported(state) else None

    def _ask(self, question: tuple[float, ...], answer: Callable[[], _Answer]) -> tuple[float, ...]:
        """A cached answer counts its ticks too, so that a cache never changes where a budget cuts the search."""
        key, ticks = (self._player, *question), self.bot.ticks
        trial = self.cache.trial(key)
        if trial is None or trial.digest != self._geometry.box_digest(trial.box):
            result, positions = answer()
            (xs, ys, _), reach = zip(*positions, strict=True), self.bot.settings.capsule_radius + _REACH
            cell_at = self._geometry.cell_of
            box = (*cell_at(min(xs) - reach, min(ys) - reach), *cell_at(max(xs) + reach, max(ys) + reach))
            trial = Trial(result, self.bot.ticks - ticks, box, 0)
            if (box[2] - box[0]) * (box[3] - box[1]) <= _MOST_CELLS:
                self.cache.keep_trial(key, trial._replace(digest=self._geometry.box_digest(box)))
            self.played += 1
        self.bot.ticks = ticks + (0 if key in self._paid else trial.ticks)
        self._paid.add(key)
        return trial.result
