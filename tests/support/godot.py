"""Plays routes in exported levels, in the real Godot."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

_HELD = ("heading", "run", "crouch", "jump", "dash", "rise")
# At full speed on a busy machine, Jolt's threads fall behind. It then waits for them.
_BUSY = "WARNING: Jolt Physics job system exceeded the maximum number of jobs"
needs_godot = pytest.mark.skipif(not shutil.which("godot"), reason="godot is not on PATH")


def own_folders(folder):
    return {f"XDG_{kind}_HOME": str(folder / ".home" / kind) for kind in ("DATA", "CONFIG", "CACHE")}


def run_godot(folder, *arguments):
    done = subprocess.run(
        ["godot", "--headless", "--fixed-fps", "60", "--quit-after", "20000", *arguments],
        cwd=folder, env=os.environ | own_folders(folder), capture_output=True, text=True, timeout=300,
    )  # fmt: skip
    log = done.stderr.replace(_BUSY, "")
    assert done.returncode == 0 and "ERROR" not in log and "WARNING" not in log, log[:3000]


def bot_run(scene, route=None, rays=()):
    """The bot holds the route's keys, and never corrects its course. A ray is a start, an end and a mask."""
    ticks = [
        {"wish": command.wish, **{name: getattr(command, name) for name in _HELD}}
        for _, command, *_ in (route.one_by_one() if route else ())
    ]
    return {"scene": scene, "ticks": ticks, "rays": list(rays)}


def play_in_godot(project, runs):
    shutil.copy(Path(__file__).with_name("godot_bot.gd"), project)
    (project / "runs.json").write_text(json.dumps(runs))
    run_godot(project, "--script", "godot_bot.gd")
    return json.loads((project / "results.json").read_text("utf-8"), strict=False)  # Godot escapes little.
