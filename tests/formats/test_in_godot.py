"""Runs exported scenes in the real Godot, and measures them as Footfall's own replay is measured."""

import json
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from footfall.addon.formats.engines import PROFILES, export_preset
from footfall.addon.formats.preset import Preset
from footfall.addon.motion import Command, Route, RouteStep, play
from footfall.addon.settings import Settings
from support.engines import AWKWARD_NAME
from support.godot import needs_godot, run_godot
from support.shapes import block, hill, slab
from support.walking import world_of

pytestmark = needs_godot

PLAYERS = {
    "default": Settings(),
    "godot": PROFILES["godot"].settings,
    "tuned": Settings(
        capsule_radius=0.42, capsule_height=0.6, walk_speed=4.4, run_speed=7, jump_power=5.2, gravity=20,
        max_ground_angle=37, crouch_height=0.9, crouch_speed=1.7, max_step_height=0.5,
    ),
}  # fmt: skip
AHEAD = (0.0, 1.0)
STEPS = {
    "settle": RouteStep(10, Command()),
    "walk": RouteStep(90, Command(move=AHEAD)),
    "run": RouteStep(40, Command(move=AHEAD, run=True)),
    "crouch": RouteStep(40, Command(move=AHEAD, crouch=True)),
    "stand": RouteStep(30, Command()),
    "jump": RouteStep(50, Command(jump=True)),
}
ENDS = dict(zip(STEPS, np.cumsum([step.ticks for step in STEPS.values()]) - 1, strict=True))
START = 1.5  # Of each obstacle.


def lanes(name):
    """The (height, slope) of the top of a slab that is 10 m thick. First come no slab, a wall and a low ceiling."""
    limit = PLAYERS[name].max_ground_angle
    slopes = [(0, limit + more) for more in np.arange(-3.25, 3.5, 0.5)]
    step = round(PLAYERS[name].step_limit * 100)
    return [(0, 0), (5, 0), (11.2, 0), *slopes, *((height / 100, 0) for height in range(step - 4, step + 5))]


def measure(name, paths):
    """From a path of (ahead, up, capsule height) for each lane."""
    (flat, wall, tunnel), walked = paths[:3], ENDS["walk"]
    ended = [(*lane, path[walked]) for lane, path in zip(lanes(name), paths, strict=True)]
    return {
        "radius": START - wall[walked, 0],
        "height": flat[ENDS["settle"], 2],
        "height after a crouch under a ceiling": tunnel[ENDS["stand"], 2],
        "crouched height": flat[ENDS["crouch"], 2],
        **{f"{gait} speed": (flat[ENDS[gait], 0] - flat[ENDS[gait] - 10, 0]) * 6 for gait in ("walk", "run", "crouch")},
        "jump height": flat[ENDS["stand"] :, 1].max() - flat[ENDS["stand"], 1],
        "distance up a slope": np.hypot(*paths[3][walked, :2] - (START, 0)),
        "slope": max(slope for _, slope, end in ended if end[1] > 1),
        "edge": max(height for height, _, end in ended if end[0] > START + 1),
    }


@cache
def in_footfall(name):
    paths = []
    for height, slope in lanes(name):
        shape = block((-9, START, height - 10), (9, 99, height)) if height else hill(slope, START)
        states = play(
            Route((0, 0, 0), list(STEPS.values())), world_of(slab(), *[shape] * bool(height or slope)), PLAYERS[name]
        )
        paths.append(np.array([(*state.position[1:], state.height) for state in states]))
    return measure(name, paths)


@pytest.fixture(scope="module", params=["GodotPhysics3D", "Jolt Physics"])
def in_godot(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("godot")
    (folder / "project.godot").write_text(f'config_version=5\n[physics]\n3d/physics_engine="{request.param}"\n')
    shutil.copy(Path(__file__).parents[1] / "support" / "godot_trial.gd", folder)
    trial = {"lanes": [], "held": []}
    for name, settings in PLAYERS.items():
        export_preset(folder / f"{name}.tscn", Preset(AWKWARD_NAME, settings), "godot")
        for height, slope in lanes(name):
            obstacle = [{"ahead": START, "up": height, "slope": slope}] if height or slope else []
            trial["lanes"].append(
                {"scene": f"res://{name}.tscn", "boxes": [{"ahead": -5, "up": 0, "slope": 0}, *obstacle]}
            )
    for _, command, *_ in Route((0, 0, 0), list(STEPS.values())).one_by_one():
        held = {
            "move_forward": command.move == AHEAD,
            "run": command.run,
            "crouch": command.crouch,
            "jump": command.jump,
        }
        trial["held"].append([action for action, on in held.items() if on])
    (folder / "trial.json").write_text(json.dumps(trial))

    run_godot(folder, "--script", "godot_trial.gd")
    results = iter(json.loads((folder / "results.json").read_text("utf-8"), strict=False))  # Godot escapes little.
    return {name: [next(results) for _ in lanes(name)] for name in PLAYERS}


@pytest.mark.parametrize("name", PLAYERS)
def test_godots_player_measures_as_footfalls(name, in_godot):
    paths = [np.column_stack([lane["feet"], lane["heights"]])[1:] for lane in in_godot[name]]
    theirs, ours = measure(name, paths), dict(in_footfall(name))
    assert theirs["slope"] < PLAYERS[name].max_ground_angle + 3  # Some lane was too steep.
    assert theirs.pop("slope") == pytest.approx(ours.pop("slope"), abs=2)
    assert theirs.pop("edge") == pytest.approx(ours.pop("edge"), abs=0.021)
    assert theirs == pytest.approx(ours, rel=0.03)


def test_a_name_stays_text(in_godot):
    assert in_godot["default"][0]["name"] == AWKWARD_NAME
