"""Random players over a level, before a judge that shares no code with the product."""

import random
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from footfall.addon.collision import Body, Mesh
from footfall.addon.motion.character import Character
from footfall.addon.motion.events import Teleported
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.step import step as advance
from footfall.addon.motion.volumes.bounds import Bounds
from footfall.addon.motion.volumes.checkpoints import Checkpoints, respawn_point
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.ladders import Ladder, Ladders
from footfall.addon.motion.volumes.pads import Pad, Pads
from footfall.addon.motion.volumes.teleports import Teleports
from footfall.addon.motion.volumes.water import Water
from footfall.addon.settings import Settings
from support.bench import random_legs
from support.brute import Judge
from support.shapes import block

DEEPEST = 0.005
TICKS_EACH = 1000


def random_settings(rng):
    radius = 0.02 * 100 ** rng.random()
    return Settings(
        capsule_radius=radius, capsule_height=rng.choice([0, 1, 1, 1]) * rng.uniform(0, 2),
        crouch_height=rng.uniform(0.2, 1.5), player_fps=rng.choice([15, 20, 30, 60, 90, 144, 240]),
        run_speed=rng.choice([6, 6, 12, 40]), max_step_height=rng.uniform(0, 0.7), max_ground_angle=rng.uniform(20, 80),
        collision_iterations=rng.choice([1, 4, 4, 8]),
    )  # fmt: skip


def with_every_ability(settings, rng):
    return replace(
        settings, air_jumps=rng.randint(1, 3), coyote_time=rng.uniform(0.05, 0.3), jump_buffer_time=0.15,
        mantle_height=rng.uniform(0.3, 3), dash_distance=rng.choice([2, 5, 20]), dash_time=rng.choice([0, 0.2]),
        dash_cooldown=0.3, max_fall_height=rng.uniform(3, 20), swim_speed=rng.choice([2, 8]),
        climb_speed=rng.choice([2, 8]), water_exit_height=rng.uniform(0, 2),
    )  # fmt: skip


def random_volumes(world, around, rng):
    """Of every kind, with no regard for what they cut through."""

    def point(low=0.0, high=0.0):
        return tuple(np.add(around, (rng.uniform(-7, 7), rng.uniform(-7, 7), rng.uniform(low, high))).tolist())

    def box(half, below, above, at=None):
        at = at or point()
        return Body("Volume", Mesh.of_triangles(block((-half, -half, -below), (half, half, above)) + at))

    pad, flag = point(), box(1, 0, 2)
    return [
        KillVolumes([box(0.3, 0, 1)]), Pads([Pad(box(0.7, 0, 0.2, pad), pad, point(1, 6))]),
        Teleports({box(0.7, 0, 2): point(0, 2)}), Water([box(rng.uniform(1, 4), 5, rng.uniform(0.3, 3))]),
        Ladders(Ladder.against(world, box(0.5, 1, rng.uniform(1, 5))) for _ in range(6)),
        Checkpoints({flag: respawn_point(world, flag) or around}), Bounds([box(25, 15, 30, around)]),
    ]  # fmt: skip


def centre(position, height):
    return np.add(position, (0, 0, height / 2))


def has_way_round(judge, player, before, step):
    """A fast player can round a corner within one tick. The judge looks for a clear way through the tick's stops."""
    capsule, stops = player.motor.capsule, [centre(before.position, before.height)]
    sweep = capsule.sweep

    def noting(position, height, *rest):
        result = sweep(position, height, *rest)
        stops.append(centre(result[0], height))
        return result

    with patch.object(capsule, "sweep", noting):
        after = advance(player.sim, before, step.command).state
    stops = np.array([*stops, centre(after.position, after.height)])
    reached = np.arange(len(stops)) == 0
    for index, stop in enumerate(stops):
        if reached[index]:
            reached |= ~judge.crossings(np.broadcast_to(stop, stops.shape), stops)
    return reached[-1]


def soak(level, ticks, seed, abilities=False):
    """Each player is dropped at the spawn, where an earlier one stood, or on a random triangle."""
    judge, totals, deepest, faults, stood = Judge(level.triangles), Counter(), 0.0, [], [level.spawn]
    modes = Counter()
    for number in range(-(-ticks // TICKS_EACH)):
        rng = random.Random(f"{seed} {level.name} {number}")
        settings = random_settings(rng)
        anywhere = tuple(level.triangles[rng.randrange(len(level.triangles))].mean(axis=0).tolist())
        start, legs, volumes = rng.choice([level.spawn, rng.choice(stood), anywhere]), random_legs(rng, TICKS_EACH), []
        if abilities:
            settings, volumes = with_every_ability(settings, rng), random_volumes(level.world, start, rng)
            legs = (leg._replace(command=leg.command._replace(dash=rng.random() < 0.3)) for leg in legs)
        player = Character(Simulation(level.world, settings, volumes), start)
        steps = [step for leg in legs for step in leg.one_by_one()]
        played = [player.last, *map(player.play, steps)]
        states = [tick.state for tick in played]
        stood.append(states[-1].last_stood)

        feet, heights = np.array([state.position for state in states]), np.array([state.height for state in states])
        centres, walked = (
            feet + heights[:, None] * (0, 0, 0.5),
            [not (tick.respawn or tick.find(Teleported)) for tick in played[1:]],
        )
        depth = judge.depths(feet, heights, settings.capsule_radius)
        cut = np.flatnonzero(judge.crossings(centres[:-1], centres[1:]) & walked).tolist()
        through = [tick + 1 for tick in cut if not has_way_round(judge, player, states[tick], steps[tick])]
        metres = np.linalg.norm(np.diff(feet[:, :2], axis=0), axis=1)[walked].sum()
        totals.update(ticks=len(steps), metres=metres, round=len(cut) - len(through), through=len(through))
        modes.update(state.mode for state in states)
        deepest = max(deepest, depth.max())
        for what, wrong in (("sank in", np.flatnonzero(depth > DEEPEST)), ("passed through", through)):
            if len(wrong):
                faults.append(f"{level.name}, player {number}: {what} at tick {wrong[0]}, at {feet[wrong[0]]}")
    row = [level.name, f"{totals['ticks']:,}", f"{totals['metres'] / 1000:.1f}", f"{deepest * 1000:.2f}"]
    return [*row, totals["through"], totals["round"], ", ".join(sorted(modes))], faults
