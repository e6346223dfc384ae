"""Where a walk starts in a level with no spawn."""

import pytest

from footfall.addon.motion.main_floor import main_floor_start
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from footfall.addon.vectors import add_scaled, view_direction
from support.shapes import block, fence, slab
from support.walking import world_of


def start_in(*parts, goals=()):
    world = world_of(*parts)
    start = main_floor_start(Simulation(world, Settings()), (0, 0, 0), 0.0, goals)
    wall = world.ray(add_scaled(start.position, (0, 0, 1), 1.65), view_direction(start.heading, 0))
    return start, wall.distance if wall else 99


def test_a_house_is_entered_on_its_floor_and_not_its_wider_roof_or_its_counter():
    walls = fence((-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4), height=3)
    furniture = block((-1, -1, 0), (1, 1, 1)), block((2, 2, 0), (2.3, 2.3, 3))
    start, room = start_in(slab(half=4), walls, block((-4.5, -4.5, 3), (4.5, 4.5, 3.2)), *furniture)
    assert start.position[2] == 0 and room > 5 and start.pitch == 0


def test_on_a_lone_cube_the_player_looks_down_across_it():
    start, _ = start_in(block((-1, -1, -1), (1, 1, 1)))
    x, y, z = add_scaled(start.position, view_direction(start.heading, 0), 1.2)
    assert z == 1 and max(abs(x), abs(y), *map(abs, start.position[:2])) < 0.8 and -45 < start.pitch < -10


def test_the_floor_with_the_goals_wins_over_a_wider_one_far_below():
    start, _ = start_in(slab(-50, 30), block((-6, -6, -1), (6, 6, 0)), goals=[(2, 2, 0.4)])
    assert start.position[2] == pytest.approx(0)


def test_a_level_with_no_floor_has_no_start():
    assert main_floor_start(Simulation(world_of(fence((0, 0), (5, 5))), Settings()), (0, 0, 0), 0.0) is None
