"""A move is plain data, so the same one can be tried from any state, remembered, and played again in a route."""

from collections.abc import Iterator
from enum import IntEnum
from math import dist, hypot
from typing import NamedTuple
from zlib import crc32

from ...motion.abilities.ability import Reach
from ...motion.state import Command
from ...motion.volumes.links import TRANSIT
from ...vectors import Vec3, bearing, to_world
from ..nearness import CELL
from .bot import Bot
from .rollout import CAREFUL, Rollout, Steering

_OVER_THE_SILL = 0.03
_DIVING_STARTS = (0.6, 0.75, 0.9, 1.1)  # Metres from the wall.


class Style(IntEnum):
    SWIM = -1  # Straight to `via`, and on to the target.
    WALK = 0
    CREEP_OFF = 1
    RUN_OFF = 2
    LINK = 3
    WANDER = 4  # A walk toward no known place.
    JUMP = 5  # This and the rest leave the ground with a jump.
    JUMP_STRAIGHT_UP = 6  # And steer only near the peak, which gets round the edge of a ceiling.
    JUMP_CROUCHED = 7
    RUNNING_JUMP = 8
    BLIND_JUMP = 9
    JUMP_THROUGH = 10  # Square at an opening at `via`, at a walk from `number` metres before it, or from rest.
    CROUCHED_JUMP_THROUGH = 11
    DIVE_THROUGH = 12  # A low opening is passed on the way up, so the player must be down early and still fast.


BLIND = (Style.SWIM, Style.LINK, Style.WANDER, Style.BLIND_JUMP)  # These end wherever they end.


class Move(NamedTuple):
    style: Style
    target: Vec3
    via: Vec3 | None = None
    crouch: bool = False
    leap: int = 0  # An index of `Moveset.leaps`.
    number: float = 0  # A link's index in `Bot.ways`, or how far before its start a jump takes off, or -1 after it.
    climbs: bool = False  # Up a ladder that it catches, and not down.
    steering: Steering | None = None
    keys: frozenset[str] = frozenset()  # That the player must hold.

    @property
    def aim(self) -> Vec3:
        return self.steering.target if self.steering else self.target

    @property
    def numbers(self) -> tuple[float, ...]:
        """Equal only for equal moves."""
        rare = crc32(repr((self.steering, sorted(self.keys))).encode()) if self.steering or self.keys else 0
        return self.style, *self.target, *(self.via or ()), *self[3:7], rare

    @property
    def jumps(self) -> bool:
        return self.style >= Style.JUMP


def variants(bot: Bot, start: Vec3, move: Move) -> Iterator[Move]:
    """The ways to make a drop or a jump that suit its distance, likeliest first."""
    across, rise = dist(start[:2], move.target[:2]), (move.via or move.target)[2] - start[2]
    if not move.jumps:
        yield from (
            move._replace(style=style) for style in (Style.CREEP_OFF, Style.RUN_OFF)[across > 2 : 1 + (across > 1)]
        )
        return
    for index, leap in enumerate(bot.moveset.leaps):
        reach, own = leap.reach, move._replace(leap=index)
        if leap.reach != bot.reach and (
            rise > reach.height + reach.ledge_catch or across > reach.distance(move.target[2] - start[2]) + 1
        ):
            continue
        if move.style >= Style.JUMP_THROUGH:
            yield from _jumps_through(bot, reach, rise, own)
        elif all(
            dist(start[:2], each[:2]) < bot.standing_jump_distance(reach, each[2] - start[2])
            for each in (move.via or move.target, move.target)
        ):
            yield own._replace(style=Style.JUMP)
            if move.crouch and rise > 0:
                yield own._replace(style=Style.JUMP_STRAIGHT_UP)
                if rise <= reach.crouched_height + reach.ledge_catch:  # There is no time to crouch in the air.
                    yield own._replace(style=Style.JUMP_CROUCHED)
        else:
            yield own._replace(style=Style.RUNNING_JUMP)
            if reach.late_take_off and across > reach.distance(rise) - reach.speed * reach.late_take_off - 1:
                yield own._replace(style=Style.RUNNING_JUMP, number=-1)
            if rise > reach.height - CELL / 2:  # Every centimetre counts, and a lip is lower than the ground behind it.
                yield own._replace(style=Style.RUNNING_JUMP, number=bot.settings.capsule_radius)


def _jumps_through(bot: Bot, reach: Reach, rise: float, move: Move) -> Iterator[Move]:
    """Where a jump starts decides how high it is at the wall, so each is timed to meet the sill."""
    yield move._replace(style=Style.JUMP_THROUGH)
    if move.crouch and rise <= reach.crouched_height + reach.ledge_catch:
        yield move._replace(style=Style.CROUCHED_JUMP_THROUGH)
    if not move.crouch:  # Nothing is overhead, so the peak is best.
        yield move._replace(
            style=Style.JUMP_THROUGH, number=round(0.7 * reach.launch_speed / reach.gravity * bot.speed(False), 3)
        )
    falling = reach.air_time(rise + _OVER_THE_SILL)
    for seconds in (falling, 2 * reach.launch_speed / reach.gravity - falling):
        for share in (1.0, 0.8) * (seconds > 0):
            yield move._replace(style=Style.JUMP_THROUGH, number=round(share * seconds * bot.speed(False), 3))
    if move.crouch and rise < reach.height / 2:
        yield from (move._replace(style=Style.DIVE_THROUGH, number=each) for each in _DIVING_STARTS)


def perform(bot: Bot, rollout: Rollout, move: Move) -> None:
    """Plays it from a state at rest, until the player rests again or respawns."""
    (x, y, z), (to_x, to_y, to_z) = rollout.state.position, move.target
    first = move.via or move.target
    heading, leap = bearing(first[0] - x, first[1] - y), bot.moveset.leaps[move.leap]
    top_speed = bot.speed(False, fast=True)
    rollout.climbs, rollout.steering = move.climbs, move.steering
    match move.style:
        case Style.SWIM:
            for point in filter(None, (move.via, move.target)):
                rollout.swim_to(point)
        case Style.WALK:
            for point in filter(None, (move.via, move.target)):
                rollout.walk_to(point[0], point[1], CAREFUL, move.crouch)
        case Style.WANDER:
            if move.via:
                rollout.walk_to(*move.via[:2], crouch=move.crouch)
            if not rollout.left_the_ground:
                rollout.walk_to(to_x, to_y, crouch=move.crouch)
        case Style.CREEP_OFF:
            if move.via and move.via != move.target:
                rollout.stand_at(move.via[0], move.via[1], move.crouch, aim=move.target)
            if not rollout.left_the_ground:
                rollout.walk_to(to_x, to_y, 2 * CAREFUL, move.crouch, aim=move.target)
            is_a_nook = move.via == move.target
            for _ in range(0 if is_a_nook else 2):  # In a small hole the first slip ends on the far rim.
                if rollout.state.footing and z - rollout.state.position[2] < bot.settings.capsule_radius:
                    rollout.step_off()
        case Style.RUN_OFF:
            rollout.run_up(heading, top_speed)
            rollout.run_off(move.target, leap, move.crouch)
        case Style.LINK:
            _take_link(bot, rollout, move)
        case Style.BLIND_JUMP:
            if move.number:
                rollout.run_up(heading, top_speed)
            rollout.jump(heading, leap, fast=True, tuck=move.crouch)
        case Style.RUNNING_JUMP:
            speed = min(top_speed, max(0.5, 1.1 * hypot(to_x - x, to_y - y) / max(leap.reach.air_time(to_z - z), 0.1)))
            if move.via and move.via[2] > to_z:
                speed = max(
                    speed, min(top_speed, 1.1 * dist((x, y), first[:2]) / max(leap.reach.air_time(first[2] - z), 0.1))
                )
            rollout.run_up(heading, speed, overrun=2 * CELL if speed == top_speed else 0.0)
            early = (
                at
                for at in range(len(rollout.ticks), 0, -1)
                if dist(rollout.ticks[at - 1].state.position, (x, y, z)) > move.number
            )
            if move.number < 0:
                rollout.run_past_the_edge(heading, leap.reach.late_take_off)
            elif move.number and (at := next(early, None)):
                rollout.rewind(at)
            rollout.jump_to(move.target, leap, move.crouch, via=move.via)
        case Style.JUMP_THROUGH | Style.CROUCHED_JUMP_THROUGH | Style.DIVE_THROUGH:
            _jump_through(bot, rollout, move, first)
        case _:
            if move.style == Style.JUMP_CROUCHED:
                rollout.crouch()
            rollout.jump_to(move.target, leap, move.crouch, move.style == Style.JUMP_STRAIGHT_UP, move.via)
    rollout.land(Command(rollout.heading, crouch=move.crouch))
    rollout.climbs, rollout.steering = False, None


def _jump_through(bot: Bot, rollout: Rollout, move: Move, sill: Vec3) -> None:
    """`sill` is in the wall's face."""
    heading, radius = bearing(move.target[0] - sill[0], move.target[1] - sill[1]), bot.settings.capsule_radius
    dx, dy = to_world(0.0, radius + 0.02 + move.number, heading)
    rollout.stand_at(sill[0] - dx, sill[1] - dy)
    if rollout.left_the_ground:
        return
    if move.style == Style.CROUCHED_JUMP_THROUGH:
        rollout.crouch()
    elif move.style == Style.DIVE_THROUGH:
        rollout.run_up(heading, bot.speed(False, fast=True))
        rollout.duck_on_the_move(heading)
    elif move.number:
        rollout.run_up(heading, bot.speed(False))
    begun = len(rollout.ticks)
    rollout.jump(heading, bot.moveset.leaps[move.leap], tuck=move.crouch)
    landed = next((index for index in range(begun, len(rollout.ticks)) if rollout.ticks[index].state.footing), None)
    if landed and abs(rollout.ticks[landed].state.position[2] - sill[2]) < radius:
        rollout.rewind(landed + 1)  # A player who stops on a thin sill slips back off it.
        rollout.walk_along(heading, 2 * radius + CELL, crouch=move.crouch)


def _take_link(bot: Bot, rollout: Rollout, move: Move) -> None:
    way = bot.ways[int(move.number)]
    if way.kind == "teleporter" or not way.starts_at(rollout.state.position):
        rollout.walk_to(*way.start[:2], 0.5)
    if way.kind == "teleporter":
        arrivals = (index for index, state in enumerate(rollout.states) if TRANSIT.get(state) and state.footing)
        if (arrival := next(arrivals, None)) is not None:
            rollout.rewind(arrival + 1)
            rollout.walk_to(move.target[0], move.target[1], 0.5)
        return
    inside = [number for number, state in enumerate(rollout.states) if state.footing and way.starts_at(state.position)]
    if inside or way.starts_at(rollout.origin.state.position):
        rollout.rewind(inside[0] + 1 if inside else 0)
        onward = (way.end[0] - way.start[0], way.end[1] - way.start[1])
        rollout.play(Command(bearing(*onward) if hypot(*onward) else 0.0, jump=True))
