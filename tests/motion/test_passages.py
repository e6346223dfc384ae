from math import dist

import pytest

from footfall.addon.collision import Body, Mesh, World
from footfall.addon.motion import Command, Route, RouteStep, play
from footfall.addon.motion.passages import Link, Passages
from footfall.addon.motion.released import _to_tick
from footfall.addon.settings import Settings
from support.shapes import block, slab

FORWARD, BACK, JUMP = Command(move=(0, 1)), Command(move=(0, -1)), Command(jump=True)


def states(passages, *steps, spawn=(0, 0, 0)):
    world = World(
        [Body("Floor", Mesh.of_triangles(slab())), Body("Loft", Mesh.of_triangles(block((-1, 3, 3), (1, 6, 4))))]
    )
    return list(play(Route(spawn, [RouteStep(*step) for step in steps]), world, Settings(), passages))


@pytest.mark.parametrize(("kind", "speed"), [("ladder", 2), ("lift", 3)])
def test_the_jump_key_climbs_and_then_crosses(kind, speed):
    passages = Passages([Link("Up", kind, (0, 2.5, 0), (0, 3.5, 4))])
    ride = states(passages, (200, JUMP), spawn=(0, 2.5, 0))
    assert sum(state.transit is not None and state.transit.stage != "arrived" for state in ride) / 60 == pytest.approx(
        5 / speed, abs=0.06
    )
    assert all(state.position[1] == pytest.approx(2.5) for state in ride if state.position[2] < 3.99)
    assert ride[-1].grounded and dist(ride[-1].position, (0, 3.5, 4)) < 0.01
    assert passages[0].prompt(_to_tick(ride[9]).state) == f"On the {kind}: Up"
    assert passages[0].prompt(_to_tick(ride[-1]).state) == f"Jump to take the {kind}: Up"


def test_a_ladder_can_be_walked_past():
    passages = Passages([Link("Up", "ladder", (0, 1, 0), (0, 3.5, 4))])
    assert states(passages, (90, FORWARD))[-1].position == states(None, (90, FORWARD))[-1].position


@pytest.mark.parametrize(("both_ways", "height"), [(True, 0), (False, 4)])
def test_a_teleporter_takes_the_player_back_only_after_they_step_off(both_ways, height):
    passages = Passages([Link("Gate", "teleporter", (0, 0, 0), (0, 4, 4), both_ways)])
    ticks = states(passages, (60, Command()), (25, FORWARD), (28, BACK), (20, Command()))
    assert all(state.position[2] == pytest.approx(4, abs=0.01) for state in ticks[1:85])
    assert ticks[-1].position[2] == pytest.approx(height, abs=0.01)


def test_a_kill_volume_respawns_the_player_unless_they_fly():
    passages = Passages(kill_volumes=[Body("Lava", Mesh.of_triangles(block((-1, 2, 0), (1, 3, 1))))])
    death = next(state for state in states(passages, (60, FORWARD)) if state.respawned)
    assert dist(death.position, (0, 0, 0)) < 0.01 and death.fell_from[1] == pytest.approx(1.7, abs=0.06)
    assert death.killed_by == "Lava"
    assert not any(state.respawned for state in states(passages, (60, FORWARD._replace(fly=True))))
