"""No command or operator loses a file that is not its own."""

import json
from pathlib import Path

import bpy
import pytest

from footfall.addon.cli import audit, replay, run
from footfall.addon.errors import InputError
from footfall.addon.formats.writing import PAGE, kind_of, write_text
from support.scenes import add_mesh
from support.shapes import slab

ROUTE = {"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": [{"ticks": 2}]}
AUDIT = "audit level.blend --spawn 0,0,0 --budget 300"
COMMANDS = {
    "page.html": f"{AUDIT} --html",
    "report.json": f"{AUDIT} --report",
    "trace.json": "replay level.blend --route route.json --trace",
    "preset.json": "preset export --engine footfall --output",
    "unity.json": "preset export --engine unity --output",
    "player.tscn": "preset export --output",
    "player.prop": "preset export --output",
}
FOREIGN = {
    "notes": b"Mine",
    "settings": b'{"player": {"format": "footfall.preset", "version": 1}}',
    "page": b"<!doctype html><title>Mine</title>",
    "property": b'<?xml version="1.0"?>\n<property name="Door"/>',
    "scene": b'[gd_scene format=3]\n\n[node name="Level"]\n\n[node name="Player" parent="."]\n'
    b'metadata/footfall_format = "footfall.godot"\n',
    "route": json.dumps(ROUTE).encode(),
}


@pytest.fixture
def level(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add_mesh("Floor", slab(half=1))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    Path("route.json").write_text(json.dumps(ROUTE))
    return Path("level.blend").read_bytes()


@pytest.mark.parametrize(("name", "line"), [*COMMANDS.items(), ("sheet.png", "weather --contact-sheet")])
def test_a_command_refuses_another_kind_before_it_opens_the_level(level, name, line, capfd, monkeypatch):
    for command in (audit, replay):
        monkeypatch.setattr(command, "open_level", pytest.fail)
    for content in (level, *FOREIGN.values()):
        Path(name).write_bytes(content)
        assert (run([*line.split(), name]), Path(name).read_bytes()) == (2, content)
        assert "so it was kept" in capfd.readouterr().err


@pytest.mark.parametrize("name", ["new.blend", "NEW.BLEND"])
@pytest.mark.parametrize("output", ["page.html", "report.json", "trace.json", "preset.json"])
def test_a_command_puts_nothing_else_in_a_new_blend_file(level, output, name, capfd, monkeypatch):
    for command in (audit, replay):
        monkeypatch.setattr(command, "open_level", pytest.fail)
    before = set(Path().iterdir())
    assert (run([*COMMANDS[output].split(), name]), set(Path().iterdir())) == (2, before)
    assert "this output is not a .blend file" in capfd.readouterr().err


def test_each_output_replaces_its_own_kind_and_no_other(level):
    for name, line in COMMANDS.items():
        Path(name).touch()  # As mktemp leaves it.
        for speed in (2, 3):
            assert run([*line.split(), name, "--set", f"walk_speed={speed}"]) in (0, 1)
    assert len({kind_of(Path(name)) for name in COMMANDS} - {""}) == len(COMMANDS)
    assert run([*COMMANDS["unity.json"].split(), "preset.json"]) == 2
    with pytest.raises(InputError, match="is not an audit's page"):
        write_text(Path("report.json"), "", PAGE)

    report = json.loads(Path("report.json").read_text())
    Path("report.json").write_text(json.dumps(report, sort_keys=True, indent=1), "utf-16")
    assert kind_of(Path("report.json")) == "footfall.audit"


@pytest.mark.parametrize(
    ("operator", "name"),
    [
        ("preset_export", "a.blend"), ("weather_export", "a.json"), ("audit_export", "a.json"),
        ("audit_export", "a.html"), ("route_save", "a.json"), ("weather_bake", "a.png"),
    ],
)  # fmt: skip
def test_an_operator_refuses_another_kind(level, operator, name):
    scene = bpy.context.scene
    scene.camera, scene.footfall.audit.budget = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera")), 1000
    bpy.ops.footfall.spawn_add()
    bpy.ops.footfall.audit()
    bpy.ops.footfall.route_open(filepath="route.json")
    Path(name).write_text("Mine")
    with pytest.raises(RuntimeError, match="so it was kept"):
        getattr(bpy.ops.footfall, operator)(filepath=str(Path(name).absolute()))
    assert Path(name).read_text() == "Mine"


def test_routes_removes_only_what_it_wrote_and_nobody_edited(level, capfd):
    def names_after(flags):
        run(f"audit level.blend --spawn 0,0,0 --routes routes {flags}".split())
        return {path.stem for path in Path("routes").glob("*.json")}

    first = names_after("--goal a=0.5,0,0 --goal b=-0.5,0,0 --goal c=0,0.5,0")
    assert {"001-fall", "goal-002", "goal-003"} <= first
    text = Path("routes/goal-001.json").read_text()
    mine = {"007-trap": text, "goal-001": text + "// Mine", "goal-002": text.replace('"ticks": ', '"ticks": 1')}
    for stem, content in mine.items():
        Path(f"routes/{stem}.json").write_text(content)
    assert names_after("--goal a=0.5,0,0") == first - {"goal-003"} | {"007-trap", "goal-001-2"}
    assert "The route is goal-001-2.json" in capfd.readouterr().err
    assert {stem: Path(f"routes/{stem}.json").read_text() for stem in mine} == mine
