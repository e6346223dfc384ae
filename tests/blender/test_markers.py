"""A marker is declared once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import footfall

FAN = """
from ...motion.volumes.triggers import Triggers
from ...motion.volumes.volume import Volume
from ..marks import Number
from .marker import Marker

POWER = Number("footfall_power", "Power", "The speed at which it lifts the player", 3.0)


class Fans(Volume):
    def __init__(self, bodies, power):
        self.parts, self._triggers, self._power = [*bodies, power], Triggers(bodies), power

    def after_move(self, motor, before, state, events):
        inside = self._triggers.holding(state, motor.settings)
        return state._replace(velocity=(0.0, 0.0, self._power), footing=None) if inside else state


class FanMarker(Marker):
    mode = ("FAN", "Fan", "Lifts the player")
    marks, entries = (POWER,), (mode,)

    def read(self, level, found):
        level.volumes.append(Fans(found.bodies, max((POWER.get(each.source) for each in found.objects), default=0)))

    def warning(self, placed):
        return "" if POWER.get(placed.source) else f"{placed.name} is off"
"""

USE = """
import os, bpy, footfall
from footfall.addon import api
from footfall.addon.blender.level.reader import read_level
from footfall.addon.motion.character import Character
from footfall.addon.motion.route import RouteStep
from footfall.addon.motion.state import Command
from footfall.addon.settings import Settings

footfall.register()
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.mesh.primitive_plane_add(size=9)
bpy.ops.footfall.marker_add(kind="FAN")
fan = bpy.context.active_object
fan.footfall_power = 6
level = read_level(bpy.context.scene, bpy.context.view_layer)
player = Character(api.Simulation(level.world, Settings(), level.volumes), (0, 0, 0))
top = max(player.play(RouteStep(1, Command())).state.position[2] for _ in range(60))
fan.footfall_power = 0
warnings = read_level(bpy.context.scene, bpy.context.view_layer).warnings
print(fan.footfall_collision, [body.name for body in level.world.bodies], round(top), warnings, flush=True)
os._exit(0)
"""


def test_a_new_marker_is_one_file_and_one_entry(tmp_path):
    copy = tmp_path / "footfall"
    shutil.copytree(Path(footfall.__file__).parent, copy, ignore=shutil.ignore_patterns(".*", "tests", "docs", "dist"))
    markers = copy / "addon/blender/markers"
    (markers / "fan.py").write_text(FAN)
    with (markers / "__init__.py").open("a") as listing:
        listing.write("from .fan import FanMarker\nMARKERS += (FanMarker(),)\n")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", USE], env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert "FAN ['Plane'] 3 ['Fan is off']" in done.stdout, done.stderr
