"""The state is all that a tick depends on, and nothing in it is reset unless that is said."""

import ast
import random

import pytest

from footfall.addon.collision import Body, Mesh, World
from footfall.addon.motion.abilities import ABILITIES
from footfall.addon.motion.abilities.moveset import Moveset
from footfall.addon.motion.character import Character
from footfall.addon.motion.events import Tick
from footfall.addon.motion.modes import MODES
from footfall.addon.motion.route import RouteStep
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.spawning import spawn
from footfall.addon.motion.state import Command, PlayerState, Slot
from footfall.addon.motion.step import step
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.links import Link, Links
from footfall.addon.settings import Settings
from support.abilities import DoubleJump
from support.building import ROOT
from support.missions import across, go, pool
from support.shapes import block, slab

KEPT, TRANSIENT = Slot("kept", 0, persistent=True), Slot("transient", 0)


def simulation(abilities=ABILITIES, **settings):
    def body(name, triangles):
        return Body(name, Mesh.of_triangles(triangles))

    world = World([body("Floor", slab(half=6)), body("Crate", block((1, 1, 0), (3, 3, 1)))])
    volumes = (
        Links([Link("Up", "ladder", (0, 0, 0), (2, 2, 1))]),
        KillVolumes([body("Lava", block((-5, -5, 0), (-3, 5, 1)))]),
    )
    return Simulation(world, Settings(rotor_radius=1, **settings), volumes, abilities)


def random_commands(seed):
    rng = random.Random(seed)
    yield from RouteStep(20, Command(jump=True)).one_by_one()
    for _ in range(120):
        mode = rng.choice(["walk"] * 8 + ["classic", "helicopter"])
        held = {
            name: rng.random() < odds for name, odds in (("run", 0.5), ("crouch", 0.2), ("jump", 0.4), ("fly", 0.1))
        }
        yield from RouteStep(rng.randint(5, 40), Command(rng.uniform(0, 360), (0, 1), mode=mode, **held)).one_by_one()


def test_a_persistent_slot_outlasts_every_mode_and_respawn():
    player = Character(simulation(), (0, 0, 0))
    player.last = Tick(KEPT.set(player.state, 7))
    ticks = [player.play(each) for each in random_commands(1)]
    hall = pool(-0.3).solid("Loft", across((10, 12), (0, 3))).volume("Ladder", across((9.8, 10), (0, 3)))
    player = Character(hall.audit_input(dash_distance=1).simulation(), (0, 0, 0))
    player.last = Tick(KEPT.set(player.state, 7))
    ticks += map(player.play, go(400, dash=True).one_by_one())
    assert {tick.state.mode for tick in ticks} == set(MODES)
    assert {tick.respawn.cause for tick in ticks if tick.respawn} == {"fall", "kill"}
    assert {KEPT.get(tick.state) for tick in ticks} == {7}


def test_a_transient_slot_lasts_until_a_teleport():
    player = Character(simulation(), (0, -3, 0))
    player.last = Tick(TRANSIENT.set(player.state, 7))
    for each in RouteStep(100, Command(move=(0.1, 0), jump=True, crouch=True)).one_by_one():
        assert TRANSIENT.get(player.play(each).state) == 7
    assert TRANSIENT.get(player.play(RouteStep(1, Command(), teleport=(0, -2, 0))).state) == 0


def test_only_spawning_and_the_released_adapter_construct_a_state():
    """Any other constructor call would silently reset a field that is added later."""
    callers = {
        path.name
        for path in (ROOT / "addon").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "PlayerState"
    }
    assert callers == {"spawning.py", "released.py"}


def test_any_saved_state_carries_on_alike_in_a_new_simulation():
    abilities = [*ABILITIES, DoubleJump()]
    player, steps = Character(simulation(abilities), (0, 0, 0)), list(random_commands(2))
    states = [player.play(each).state for each in steps]
    for start in range(0, len(steps) - 60, 53):
        sim, state = simulation(abilities), states[start]
        for index in range(start + 1, start + 60):
            state = step(sim, state, steps[index].command).state
            assert (state.position, state.mode) == (states[index].position, states[index].mode)


@pytest.mark.parametrize("extra", [(), (DoubleJump(),)], ids=["plain", "double"])
@pytest.mark.parametrize(("power", "gravity"), [(3, 9.81), (6, 9.81), (8, 20)])
def test_a_leap_rises_as_high_as_its_reach_says(extra, power, gravity):
    sim = simulation([*ABILITIES, *extra], jump_power=power, gravity=gravity)
    moveset, tick, peak = Moveset(sim.settings, sim.abilities), Tick(spawn(sim.motor, (0, -3, 0))), 0
    tick = step(sim, tick.state, moveset.perform("take_off", Command(), tick))
    while not tick.state.grounded:
        tick = step(sim, tick.state, moveset.leaps[-1].control(Command(), tick))
        peak = max(peak, tick.state.position[2])
    assert peak == pytest.approx(moveset.reach.height, abs=0.01)


def test_a_move_keeps_every_field_that_it_does_not_name():
    state = PlayerState(*PlayerState._fields)
    named = {
        name: object() for name in ("position", "last_stood", "velocity", "footing", "takeoff_speed", "sliding_on")
    }
    assert state.moved(**named) == state._replace(**named)
