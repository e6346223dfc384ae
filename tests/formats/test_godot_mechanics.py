"""Each ability and marker, played with the same input in Footfall and in the real Godot."""

import json
import struct
from typing import NamedTuple

import numpy as np
import pytest

from footfall.addon.audit.input import Spawn
from footfall.addon.formats.engines import godot_level, plan_export
from footfall.addon.formats.engines.markers import list_markers
from footfall.addon.formats.export_folder import write_files
from footfall.addon.formats.preset import Preset
from footfall.addon.motion import Route
from footfall.addon.motion.character import replay
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.volumes.links import Link, Links
from support.godot import bot_run, needs_godot, play_in_godot
from support.missions import Hall, across, cliff, go, loft, pool, wait
from support.shapes import block, section

pytestmark = needs_godot

TURN = 25.0


class Case(NamedTuple):
    hall: Hall
    steps: list
    ends: tuple  # Where Footfall's player does, along the hall and up. It shows that the case tries what it should.
    settings: dict = {}
    links: tuple = ()


def stairs(count, rise, tread=0.3):
    up = [(2 + tread * n, rise * (n + top)) for n in range(count) for top in (0, 1)]
    return Hall(((-2, 0), *up, *((12 - y, z) for y, z in reversed(up)), (12, 0)), TURN)


def gap(width):
    return Hall(((-2, 0), (3, 0), (3, -3), (3 + width, -3), (3 + width, 0), (12, 0)), TURN)


def flat():
    return Hall(turn=TURN)


def ladder():
    return loft(TURN).volume("Ladder", block((-0.5, 6.7, 0), (0.5, 7, 4)))


def lava(hall):
    return hall.volume("Lava", across((7, 8), (0, 1)))


STEPPED_POOL = np.concatenate([across((3, 5), (-5, -0.3)), across((5, 8), (-4, -0.3))])  # Not convex.
FAR = 11.7
CASES = {
    "stairs up and down": Case(stairs(6, 0.28), [go(280)], (FAR, 0)),
    "stairs at a run": Case(stairs(8, 0.18), [go(140, run=True)], (FAR, 0)),
    "a step too high": Case(stairs(1, 0.32), [go(90)], (1.7, 0)),
    "a step too askew": Case(stairs(1, 0.25), [go(33), go(40, 60)], (1.7, 0)),
    "a ramp": Case(flat().solid("Ramp", section((2, 0), (5, 3), (6, 3), (9, 0), half=2)), [go(320)], (FAR, 0)),
    "air jumps": Case(loft(TURN, 3), [go(110), go(35, jump=True), go(170, jump=True)], (FAR, 3), {"air_jumps": 1}),
    "no more air jumps": Case(
        loft(TURN, 4.5), [go(110), go(35, jump=True), go(35, jump=True), go(130, jump=True)], (6.7, 0), {"air_jumps": 1}
    ),
    "coyote time": Case(gap(3), [go(79), go(190, jump=True)], (FAR, 0), {"coyote_time": 0.2}),
    "too late for it": Case(gap(3), [go(95), go(90, jump=True)], (5.7, -3), {"coyote_time": 0.1}),
    "jump buffer": Case(flat(), [wait(68, jump=True), wait(42, jump=True)], (0, 1.83), {"jump_buffer_time": 0.2}),
    "mantle": Case(loft(TURN, 2.6), [go(130), go(200, jump=True)], (FAR, 2.6), {"mantle_height": 1}),
    "mantle into a low opening": Case(
        loft(TURN, 2.5).solid("Lintel", across((7, 12), (3.9, 6))), [go(130), go(340, jump=True)], (FAR, 2.5),
        {"mantle_height": 1},
    ),
    "dash into water": Case(
        flat().volume("Water", across((2, 12), (0, 3))), [go(5), go(90, dash=True)], (6.85, 1.45), {"dash_distance": 3}
    ),
    "dash": Case(
        gap(4), [go(55), go(12, dash=True), go(20, dash=True), wait(30)], (8.6, 0), {"dash_distance": 5}
    ),
    "fatal fall": Case(cliff(4, TURN), [go(110), wait(60)], (0, 0), {"max_fall_height": 3}),
    "safe fall": Case(cliff(2, TURN), [go(280)], (FAR, -2), {"max_fall_height": 3}),
    "swim and climb out": Case(pool(-0.4, TURN), [go(400)], (FAR, 0), {"max_fall_height": 0.5}),
    "a bank too high": Case(pool(-0.8, TURN), [go(330)], (7.7, -2.35)),
    "dive": Case(pool(-0.4, TURN), [go(100), go(160, rise=-1.0)], (7.7, -5)),
    "water of two parts": Case(gap(5).volume("Water", STEPPED_POOL), [go(400)], (FAR, 0)),
    "ladder": Case(ladder(), [go(380)], (FAR, 4)),
    "down a ladder": Case(ladder(), [go(200), wait(10), go(90, 180)], (5.8, 0)),
    "off a ladder": Case(ladder(), [go(200), wait(80, jump=True)], (5.2, 0)),
    "pad": Case(loft(TURN).pad((-1, 2, 0), (1, 3, 0.2), (0, 7, 5.5)), [go(40), wait(130)], (8.5, 4)),
    "teleports": Case(
        flat().teleport(across((2, 3), (0, 2)), (0, 8.5, 0)).teleport(across((8, 9), (0, 2)), (0, 2.5, 0), "Back"),
        [go(110)], (FAR, 0),
    ),
    "kill": Case(lava(flat()), [go(140), wait(20)], (0, 0)),
    "checkpoint": Case(lava(flat().volume("Checkpoint", across((3, 4), (0, 2)))), [go(140), wait(20)], (3.5, 0)),
    "bounds": Case(flat().volume("Bounds", across((-2, 4), (-1, 3))), [go(92), wait(20)], (0, 0)),
    "key and lock": Case(flat().key("red", 0, 2, 1).lock("red", across((5, 5.3), (0, 4))), [go(280)], (FAR, 0)),
    "one key of two": Case(flat().key("red", 0, 2, 1).lock("red,blue", across((5, 6), (0, 4))), [go(120)], (4.7, 0)),
    "lift": Case(
        loft(TURN), [go(130), wait(130, jump=True)], (8, 4), links=(("lift", (0, 6.5, 0), (0, 8, 4)),)
    ),
    "teleporter": Case(flat(), [go(40), wait(30)], (9, 0), links=(("teleporter", (0, 2.3, 0), (0, 9, 0)),)),
}  # fmt: skip


def simulation(case):
    level = case.hall.audit_input(**case.settings)
    links = Links(Link("Link", kind, case.hall.at(*start), case.hall.at(*end)) for kind, start, end in case.links)
    return Simulation(level.world, level.settings, [links, *level.volumes])


def route(case):
    steps = [wait(5), *case.steps]
    return Route((0, 0, 0), [s._replace(command=s.command._replace(heading=s.command.heading + TURN)) for s in steps])


def empty_glb():
    text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{}]}).ljust(100)
    return struct.pack("<4sIII4s", b"glTF", 2, 120, 100, b"JSON") + text.encode()


@pytest.fixture(scope="module", params=["Jolt Physics", "GodotPhysics3D"])
def in_godot(request, tmp_path_factory):
    folder, runs = tmp_path_factory.mktemp("godot"), []
    for number, case in enumerate(CASES.values()):
        sim = simulation(case)
        markers, _ = list_markers(sim, [Spawn("Spawn", (0, 0, 0))], [], [])
        level = godot_level.GodotLevel("Hall", f"res://levels/{number}", sim.motor.world, markers, sim.settings, 1, ())
        scenes, scripts = godot_level.level_files(level)
        scenes["player.tscn"] = plan_export(folder / "player.tscn", Preset(settings=sim.settings)).text
        files = {f"{number}/{name}": text for name, text in {**scenes, "level.glb": empty_glb()}.items()}
        write_files(folder / "levels", files | {f"scripts/{name}": text for name, text in scripts.items()})
        runs.append(bot_run(f"{level.folder}/level.tscn", route(case)))
    (folder / "project.godot").write_text(godot_level.project_text(level).replace("Jolt Physics", request.param))
    return dict(zip(CASES, play_in_godot(folder, runs), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_godots_player_goes_where_footfalls_does(name, in_godot):
    case = CASES[name]
    ours = np.array([tick.state.position for tick in replay(simulation(case), route(case))])
    theirs = np.array(in_godot[name]["feet"])
    assert (ours[-1] @ case.hall.matrix[:3, :3])[1:] == pytest.approx(case.ends, abs=0.1)
    assert np.linalg.norm(ours[-1] - theirs[-1]) < 0.15
    # A teleport may come a tick or two apart.
    gaps = np.min([np.linalg.norm(np.roll(ours, late, axis=0) - theirs, axis=1) for late in range(-2, 3)], axis=0)
    assert gaps.max() < 0.15, f"at tick {gaps.argmax()}: {ours[gaps.argmax()]} and {theirs[gaps.argmax()]}"
