import json
from pathlib import Path

import bpy
import pytest

from footfall.addon.cli import run
from support import audit_levels as levels
from support.audit_levels import build_scene, planted
from support.moving import add_cuboid


@pytest.fixture
def footfall(scene, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def call(line):
        capfd.readouterr()
        return run(line.split()), *capfd.readouterr()

    return call


def test_an_export_lists_its_files_and_losses_and_reads_back(footfall):
    status, out, err = footfall("preset export --set walk_speed=2.5 --engine Unity --output p.json")
    assert (status, err) == (0, "")
    assert out.startswith("Wrote p.json\nWrote FootfallPreset.cs\n")
    assert "crouch_height" in out.partition("Not expressed in Unity:")[2]
    assert footfall("preset export p.json --output p.prop")[0] == 0
    assert json.loads(footfall("preset show p.prop")[1])["controller"]["walk_speed"] == 2.5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("preset show --profile doom", '--profile is "doom", but must be one of godot, unity'),
        ("audit a.blend b.blend --profile doom", '--profile is "doom"'),
        ("audit a.blend --compare doom", "there is no such file, and the profiles are godot"),
        ("preset show p.json --profile godot", "not allowed with"),
        ("replay a.blend --route r.json --preset p.json --profile godot", "not allowed with"),
        ("preset export --output p.json", "--engine is missing"),
        ("preset export --engine source --output p.json", "invalid choice"),
        ("preset export --engine unity --output p.tscn", "for Unity the name must end in .json"),
        ("preset export --engine unity --output absent/p.json", "cannot write"),
        ("preset export p.json --engine unity --output ./p.json", "would overwrite"),
    ],
)
def test_bad_flags_get_one_line_and_write_nothing(line, message, footfall):
    status, out, err = footfall(line)
    assert (status, out, err.count("\n"), list(Path().iterdir())) == (2, "", 1, [])
    assert message in err


def test_a_profile_replays_over_the_levels_own_layers_and_under_set(footfall, scene):
    add_cuboid("Floor", (80, 80, 1), (0, 0, -0.5)).footfall_layers = scene.footfall.collision_mask = 4
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("level.blend").resolve()))
    steps = [{"ticks": 60, "move": [0, 1]}]
    route = {
        "format": "footfall.route",
        "version": 1,
        "spawn": [0, 0, 0],
        "settings": {"walk_speed": 1},
        "steps": steps,
    }
    Path("r.json").write_text(json.dumps(route))
    for flags, distance in (("", 5), ("--set walk_speed=2", 2)):
        assert footfall(f"replay level.blend --route r.json --trace t.json --profile godot {flags}")[0] == 0
        last = json.loads(Path("t.json").read_text())["ticks"][-1]
        assert (last["position"][1], last["height"], last["grounded"]) == (pytest.approx(distance, abs=0.02), 2, True)


def test_two_profiles_are_compared(footfall):
    build_scene(planted(levels.doorway, 5, faulty=False))
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("level.blend").resolve()))
    status, out, _ = footfall("audit level.blend --profile unigine --compare godot --report r.json")
    sides = json.loads(Path("r.json").read_text())["comparison"]
    assert (status, [(side["name"], side["goals"]) for side in sides]) == (0, [("UNIGINE", ["Goal"]), ("Godot 4", [])])
    assert "Only UNIGINE reaches" in out
