import json
import os
import subprocess
import sys

import bpy
import pytest

from footfall.addon.cli import host, run
from footfall.addon.formats.preset import Preset, write_preset
from footfall.addon.settings import Settings
from support.command import footfall
from support.scenes import add_box, add_mesh
from support.shapes import slab

EXPORTERS = {
    "obj": lambda path: bpy.ops.wm.obj_export(filepath=path),
    "glb": lambda path: bpy.ops.export_scene.gltf(filepath=path),
    "gltf": lambda path: bpy.ops.export_scene.gltf(filepath=path, export_format="GLTF_SEPARATE"),
    "fbx": lambda path: bpy.ops.export_scene.fbx(filepath=path),
    "blend": lambda path: bpy.ops.wm.save_as_mainfile(filepath=path, copy=True),
}


@pytest.fixture
def folder(scene, tmp_path, monkeypatch):
    """The current folder, with a route that walks at a step for two seconds."""
    add_mesh("Floor", slab())
    add_box("Step", (-5, 2, 0), (5, 20, 0.34))
    monkeypatch.chdir(tmp_path)
    write_route()
    return tmp_path


def write_route(**more):
    steps = [{"ticks": 120, "heading": 0, "move": [0, 1]}]
    with open("route.json", "w") as file:
        json.dump({"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": steps, **more}, file)


def last_position(folder, *flags):
    assert run(["replay", "level.blend", "--route", "route.json", "--trace", "trace.json", *flags]) == 0
    return json.loads((folder / "trace.json").read_text())["ticks"][-1]["position"]


@pytest.mark.parametrize("suffix", EXPORTERS)
def test_replay_reads_each_format_and_prints_the_result_alone(folder, suffix):
    EXPORTERS[suffix](str(folder / f"level.{suffix}"))
    done = footfall("replay", f"level.{suffix}", "--route", "route.json", "--trace", "trace.json")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "120 ticks, 2.00 s, 1.70 m travelled",
        "Ended at 0.00, 1.70, 0.00, on the ground",
        "Blocked. Step 0.34 m, limit 0.30 m: Step",
    ]
    trace = json.loads((folder / "trace.json").read_text())
    assert (trace["format"], trace["version"], trace["dt"], len(trace["ticks"])) == ("footfall.trace", 1, 1 / 60, 120)
    assert set(trace["ticks"][0]) == {"position", "height", "grounded", "respawned"}


def test_settings_come_from_the_blend_then_the_route_then_the_preset_then_flags(folder, scene):
    scene.footfall.walk_speed = 0.1
    EXPORTERS["blend"](str(folder / "level.blend"))
    assert last_position(folder)[1] == pytest.approx(0.2, abs=0.01)
    write_route(settings={"walk_speed": 0.2})
    assert last_position(folder)[1] == pytest.approx(0.4, abs=0.01)
    write_preset(folder / "p.json", Preset(settings=Settings(walk_speed=0.3)))
    assert last_position(folder, "--preset", "p.json")[1] == pytest.approx(0.6, abs=0.01)
    assert last_position(folder, "--set", "walk_speed=0.4", "--preset", "p.json")[1] == pytest.approx(0.8, abs=0.01)


def test_the_scale_comes_from_the_route_unless_a_flag_gives_one(folder):
    EXPORTERS["blend"](str(folder / "level.blend"))
    write_route(scale=0.5)
    assert last_position(folder)[2] == pytest.approx(0.17, abs=0.002)
    assert last_position(folder, "--scale", "2")[1] == pytest.approx(3.7, abs=0.002)


def test_a_blends_scripts_never_run(folder):
    script = bpy.data.texts.new("startup.py")
    script.write(f"open({str(folder / 'ran')!r}, 'w').close()")
    script.use_module = True
    EXPORTERS["blend"](str(folder / "level.blend"))
    assert footfall("replay", "level.blend", "--route", "route.json").returncode == 0
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "required"),
        ("replay absent.obj --route route.json", "absent.obj: no such file"),
        ("replay junk.txt --route route.json", "must be a .blend"),
        ("replay junk.obj --route route.json", "nothing in this level collides"),
        ("replay junk.glb --route route.json", "junk.glb: Blender could not read it"),
        ("replay junk.blend --route route.json", "junk.blend: Blender could not read it"),
        ("replay junk.fbx --route route.json", "junk.fbx: Blender could not read it"),
        ("replay junk.obj --route junk.txt", "junk.txt: line 1, column 1"),
        ("replay junk.obj --route route.json --scale -1", "--scale is"),
        ("replay junk.obj --route route.json --trace route.json", "would overwrite"),
        ("preset show --set walk_sped=2", 'the nearest is "walk_speed"'),
        ("preset show --set fov=nan", "--set fov is"),
        ("preset show .", "cannot read"),
        ("demo --output route.json", "cannot write"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(folder, arguments, message):
    for suffix in ("txt", "obj", "glb", "blend", "fbx"):
        (folder / f"junk.{suffix}").write_text("junk")
    done = footfall(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_preset_show_prints_json_and_warns_on_standard_error(folder):
    (folder / "p.json").write_text(
        '{"format": "footfall.preset", "version": 1, "name": "斥候", "controler": {}}', "utf-8"
    )
    done = footfall(
        "preset", "show", "p.json", "--set", "camera_position_offset=-0.1,0,1.5", env={**os.environ, "LC_ALL": "C"}
    )
    shown = json.loads(done.stdout)
    assert (shown["name"], shown["controller"]["camera_position_offset"]) == ("斥候", [-0.1, 0, 1.5])
    assert 'the nearest is "controller"' in done.stderr


def test_commands_that_need_no_blender_run_without_it(tmp_path):
    script = """
import sys
sys.modules.update(bpy=None, mathutils=None, numpy=None)
from footfall.addon.cli import run
from footfall.addon.presets.engines.profiles import PROFILES, profile_preset
lines = "preset show", "preset export --output p.prop", "weather --hours 1", "schema route", "audit --help", "demo"
print([run(line.split()) for line in lines])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.stdout.endswith("[0, 0, 0, 0, 0, 2]\n") and 'pip install "bpy' in done.stderr


def test_enabling_loads_neither_the_parsers_nor_the_explorer():
    script = "import os, sys, bpy, footfall; footfall.register(); print(*sys.modules, flush=True); os._exit(0)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "footfall.addon.cli.extension" in loaded
    assert "footfall.addon.cli.parsers" not in loaded
    assert not loaded & {f"footfall.addon.audit.{name}" for name in ("run", "checks", "explore", "field")}


def test_a_missing_module_or_library_gets_advice():
    assert 'pip install "bpy==' in host.advice_for(ModuleNotFoundError("bpy"))
    advice = host.advice_for(ImportError("libSM.so.6: cannot open shared object file"))
    assert "libSM.so.6" in advice
    assert "apt-get install" in advice


def test_the_demo_saves_a_gym_and_a_picture_of_the_path_beside_earlier_work(folder):
    (folder / "footfall-demo").mkdir()
    (folder / "footfall-demo" / "gym.blend").write_text("mine")
    done = footfall("demo", "--no-window")
    assert (done.returncode, done.stderr) == (0, "")
    assert (folder / "footfall-demo" / "gym.blend").read_text() == "mine"
    bpy.ops.wm.open_mainfile(filepath=str(folder / "footfall-demo" / "gym-2.blend"))
    assert bpy.context.scene.footfall.spawn_marker.name == "Gym Spawn"
    pixels = bpy.data.images.load(str(folder / "footfall-demo" / "gym-2.png")).pixels[:]
    yellow = sum(
        r > 0.6 and g > 0.5 and b < 0.35 for r, g, b in zip(pixels[0::4], pixels[1::4], pixels[2::4], strict=True)
    )
    assert yellow > 1000
