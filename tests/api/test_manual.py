"""The API's manual runs as it is written."""

import re
import subprocess
import sys

import bpy
import pytest

from footfall.addon import api
from support.abilities import WALL_JUMP
from support.building import ROOT
from support.scenes import add_mesh
from support.shapes import fence, slab

CHECKS = """
assert level.triangle_count == 10 and blocked[0].contact.triangle.body.label == "Walls"
assert abs(state.position[1] - 1.7) < 0.01 and abs(peak - 1.77) < 0.01 and warnings == []
assert report.findings == [] and report.goals[0].route
assert [finding.kind for finding in with_wall_jump.findings] == ["fall"] and with_weak_one.verdict == "pass"
assert "walk_speed = 4.0" in open("player.tscn").read()
"""


def test_every_example_runs_in_a_fresh_python(scene, tmp_path):
    add_mesh("Floor", slab(half=2))
    add_mesh("Walls", fence((-2, -2), (2, -2), (2, 2), (-2, 2), (-2, -2), height=3))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "yard.blend"))
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)
    examples.remove(WALL_JUMP)
    (tmp_path / "wall_jump.py").write_text(WALL_JUMP, "utf-8")
    (tmp_path / "manual.py").write_text("\n".join([*examples, CHECKS]), "utf-8")
    done = subprocess.run([sys.executable, "manual.py"], cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0 and len(examples) >= 7, done.stderr


def test_a_scene_that_is_not_the_current_one_is_read(scene):
    other = bpy.data.scenes.new("Other")
    floor = add_mesh("Floor", slab())
    other.collection.objects.link(floor)
    scene.collection.objects.unlink(floor)
    assert (api.read_level(other).triangle_count, api.read_level(scene).triangle_count) == (2, 0)


def test_what_is_no_ability_is_refused_by_name():
    class Nameless(api.Ability):
        pass

    class Twin(api.Ability):
        name = "Jump"

    for bad, words in ((Twin, "must be an instance"), (Nameless(), "have a name"), (Twin(), '"Jump" is already')):
        with pytest.raises(api.InputError, match=words):
            api.register_ability(bad)
    with pytest.raises(api.InputError, match="not registered"):
        api.unregister_ability(Twin())


@pytest.mark.parametrize(
    "script", ["from footfall.addon import api", "import bpy, footfall; footfall.register(); footfall.unregister()"]
)
def test_a_script_ends_by_itself_with_no_leak_report(script, tmp_path):
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "memory" not in done.stdout + done.stderr
