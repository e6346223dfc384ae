"""Exporting a level: what is written, what is left alone, and how it plays in the real Godot."""

import json
import struct
from math import radians
from pathlib import Path

import bpy
import numpy as np
import pytest
from jsonschema import Draft202012Validator
from mathutils import Vector

from footfall.addon import api
from footfall.addon.blender.godot import GodotState
from footfall.addon.blender.level_export import export_level
from footfall.addon.blender.mission_builder import build_mission
from footfall.addon.blender.runtime import runtime
from footfall.addon.cli import run
from footfall.addon.errors import InputError
from footfall.addon.formats.markers_schema import markers_schema
from footfall.addon.formats.preset import Preset
from footfall.addon.motion import Command, Route, RouteStep
from support.godot import bot_run, needs_godot, play_in_godot, run_godot
from support.moving import add_cuboid

AWKWARD = '斥候 "a" \\ [node name="x"] %s /.:@\n😀'


def export(scene, folder, engine="godot"):
    return export_level(
        scene, bpy.context.view_layer, folder, engine, Preset(settings=api.read_settings(scene)), "yard"
    )


def empty(name, location, **marks):
    added = bpy.data.objects.new(name, None)
    added.location = location
    bpy.context.scene.collection.objects.link(added)
    return marked(added, **marks)


def marked(each, **marks):
    for name, value in marks.items():
        setattr(each, f"footfall_{name}", value)
    return each


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def yard(scene):
    add_cuboid("Floor", (40, 40, 1), (0, 0, -0.5))
    empty("Spawn", (0, 0, 0), spawn=True)
    return scene


@pytest.fixture
def mission(scene):
    build_mission(scene, Vector())
    return scene


@needs_godot
def test_a_bot_follows_the_audits_route_through_the_sample_mission(mission, tmp_path):
    timed = next(each for each in api.audit(mission).times if (each.spawn, each.goal) == ("Spawn", "Exit"))
    exported = export(mission, tmp_path)
    assert exported.warnings == []
    (result,) = play_in_godot(tmp_path, [bot_run(exported.scene, timed.route)])
    assert [(what, name) for what, name, _ in result["events"] if name not in ("Bounds", "Checkpoint")] == [
        ("reached", "Red Key"), ("opened", "Red Door"), ("player_entered", "Pad"), ("player_entered", "Pool"),
        ("reached", "Exit"),
    ]  # fmt: skip
    assert result["events"][-1][2] / 60 == pytest.approx(timed.seconds, rel=0.1)
    ours = [tick.state for tick in api.replay(mission, timed.route)]
    gaps = np.linalg.norm(np.subtract(result["feet"], [each.position for each in ours]), axis=1)
    assert sum(each.mode == "swim" for each in ours) > 60 and gaps.max() < 0.3
    assert {"Blue Key", "Blue Door", "Pool"} <= result["shown"].keys() and "Keys: red" in result["status"]
    assert not {"Red Key", "Red Door", "Bounds", "Checkpoint"} & result["shown"].keys()


@needs_godot
def test_godot_has_footfalls_collision_and_shows_what_blender_would(yard, tmp_path):
    yard.unit_settings.scale_length = 0.5
    add_cuboid("Statue", (1, 1, 6), (6, 0, 3))
    add_cuboid("UCX_Statue", (2, 2, 2), (6, 0, 1)).hide_viewport = True
    marked(add_cuboid("Bush", (2, 2, 2), (10, 0, 1)), collision="NONE")
    marked(add_cuboid("Net", (2, 2, 2), (14, 0, 1)), layers=2)
    marked(add_cuboid("Field", (2, 2, 2), (18, 0, 1)), layers=5)
    yard.footfall.exclusion_mask = 4
    add_cuboid("Unseen", (2, 2, 2), (-6, 0, 1)).hide_render = True
    add_cuboid("Ceiling-col", (2, 2, 1), (-10, 0, 7)).hide_set(True)
    add_cuboid("Old", (2, 2, 2), (-14, 0, 1)).hide_viewport = True
    skewed, parent = add_cuboid(AWKWARD, (2, 2, 2), (0, 0, 0)), empty("Skew", (0, -8, 2))
    skewed.parent, skewed.rotation_euler, parent.scale = parent, (0.3, 0.5, 0.7), (-2, 1, 0.5)
    kit = bpy.data.collections.new("Kit")
    yard.collection.children.link(kit)
    door = marked(add_cuboid("Door", (4, 0.5, 6), (0, 0, 3)), lock=AWKWARD)
    for each in (door, add_cuboid("Post", (1, 1, 1), (3, 0, 0.5))):
        yard.collection.objects.unlink(each)
        kit.objects.link(each)
    bpy.context.view_layer.layer_collection.children["Kit"].exclude = True
    for location, turn in (((0, 6, 0), 0), ((10, 12, 0), 70)):
        room = empty("Room", location)
        room.instance_type, room.instance_collection, room.rotation_euler.z = "COLLECTION", kit, radians(turn)
    empty(AWKWARD + "k", (0, 2, 1), key=AWKWARD)
    empty(AWKWARD + "e", (0, 10, 1), exit=True)
    level, rng = api.read_level(yard), np.random.default_rng(1)
    places = [
        np.mean(body.bounds, axis=0)[:2] + rng.uniform(-0.6, 0.6, 2) for body in level.world.bodies for _ in range(20)
    ]
    rays = [((x, y, 9), (x, y, -9), mask) for x, y in places for mask in (1, 2)]
    before = [each.name for each in (*bpy.data.collections, *bpy.context.selected_objects)]

    exported = export(yard, tmp_path)
    assert [each.name for each in (*bpy.data.collections, *bpy.context.selected_objects)] == before
    route = Route((0, 0, 0), [RouteStep(120, Command(move=(0, 1)))])
    (result,) = play_in_godot(tmp_path, [bot_run(exported.scene, route, rays=rays)])
    for (start, _, mask), theirs in zip(rays, result["rays"], strict=True):
        ours = level.world.ray(start, (0, 0, -1), 18, mask, 4)
        assert theirs == (ours and [ours.triangle.body.label, pytest.approx(ours.point, abs=1e-3)])
    hit = {each[0] for each in result["rays"] if each}
    assert {"UCX_Statue", "Net", "Unseen", "Ceiling-col", AWKWARD, "Post in Room.001", "Door in Room"} <= hit
    centres = sorted(np.round(each, 2).tolist() for some in result["shown"].values() for each in some)
    posts = [[1.5, 3, 0.25], [5.51, 7.41, 0.25]]
    others = [[0, 0, -0.25], [3, 0, 1.5], [5, 0, 0.5], [7, 0, 0.5], [9, 0, 0.5], [-5, 0, 3.5], [0, -4, 1]]
    assert centres == sorted(posts + others)  # The doors have opened.
    assert (
        result["status"].startswith(f"Finished at {AWKWARD}e in ") and AWKWARD in result["status"].partition("Keys")[2]
    )


@needs_godot
def test_it_runs_as_it_is_and_after_the_editor_has_opened_it(mission, tmp_path):
    export(mission, tmp_path)
    run_godot(tmp_path, "--quit-after", "10")
    run_godot(tmp_path, "--import")
    again = export(mission, tmp_path)
    assert (again.files.new, again.warnings) == ([], [])
    run_godot(tmp_path, "--quit-after", "10")


def test_a_second_export_touches_only_what_changed_and_keeps_what_was_edited(yard, tmp_path):
    marked(add_cuboid("Lava", (2, 2, 2), (5, 0, 0)), collision="KILL")
    first = export(yard, tmp_path)
    before = contents(tmp_path)
    assert export(yard, tmp_path).files.new == [] and contents(tmp_path) == before

    script, player = tmp_path / "footfall" / "scripts" / "kill.gd", first.folder / "player.tscn"
    script.write_text("# Mine\n")
    player.write_bytes(player.read_bytes().replace(b"\n", b"\r\n"))  # As a checkout may.
    yard.footfall.walk_speed = 4
    second = export(yard, tmp_path)
    assert (second.files.new, second.files.kept, script.read_text()) == ([player], [script], "# Mine\n")
    assert second.warnings == [f"{script} has been edited, so it was kept. Delete it to get a new one"]
    script.unlink()
    assert export(yard, tmp_path).files.new == [script]


@pytest.mark.parametrize("inside", ["", "levels/one"])
def test_an_existing_project_gets_only_our_folder(yard, tmp_path, inside):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    ours = tmp_path / inside / "footfall"
    (ours / "yard").mkdir(parents=True)
    (ours / "yard" / "player.tscn").write_text("Mine")
    before = contents(tmp_path)
    exported = export(yard, tmp_path / inside)
    after = contents(tmp_path)
    assert before.items() <= after.items() and all(ours in path.parents for path in after.keys() - before.keys())
    assert exported.scene == f"res://{Path(inside, 'footfall/yard/level.tscn').as_posix()}"
    assert f'path="{exported.scene.replace("level.tscn", "player.tscn")}"' in (ours / "yard" / "level.tscn").read_text()


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD", "[]", '{"format": "footfall.exported", "version": 2}'])
def test_a_damaged_list_of_exported_files_stops_the_export(yard, tmp_path, text):
    (tmp_path / "footfall").mkdir()
    (tmp_path / "footfall" / "exported.json").write_text(text)
    with pytest.raises(InputError, match=r"exported\.json: .* Nothing was exported"):
        export(yard, tmp_path, "unity")
    assert len(contents(tmp_path)) == 1


@pytest.mark.parametrize(
    ("engine", "target", "forward"),
    [
        ("godot", [17.8, 2.05, -3.5], [1, 0, 0]), ("unity", [-17.8, 2.05, -3.5], [-1, 0, 0]),
        ("unreal", [1780, -350, 205], [1, 0, 0]), ("unigine", [17.8, 3.5, 2.05], [1, 0, 0]),
    ],
)  # fmt: skip
def test_the_markers_file_fits_its_schema_in_the_engines_units_and_axes(mission, tmp_path, engine, target, forward):
    marked(add_cuboid("Ambush", (2, 2, 2), (5, 2, 1)), collision="TRIGGER")
    content = json.loads((export(mission, tmp_path, engine).folder / "markers.json").read_text("utf-8"))
    schema = json.loads((tmp_path / "footfall" / "markers.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(content)
    kinds = {
        each["properties"]["kind"]["const"] for each in markers_schema()["properties"]["markers"]["items"]["oneOf"]
    }
    assert {each["kind"] for each in content["markers"]} == kinds
    named, unit = {each["name"]: each for each in content["markers"]}, 100 if engine == "unreal" else 1
    assert named["Pad"]["target"] == pytest.approx(target, abs=1e-3)
    assert (content["markers"][0]["forward"], named["Exit"]["reach"]) == (forward, 0.5 * unit)
    assert sorted(np.subtract(named["Ambush"]["max"], named["Ambush"]["min"])) == [2 * unit] * 3
    assert (named["Red Door"]["keys"], named["Red Door"]["objects"]) == (["red"], ["Red Door"])


def test_a_level_with_no_spawn_starts_on_its_main_floor(scene, tmp_path):
    with pytest.raises(InputError, match="Nothing in this level collides"):
        export(scene, tmp_path)
    add_cuboid("Floor", (20, 20, 1), (50, 0, 2.5))
    exported = export(scene, tmp_path)
    (spawn,) = json.loads((exported.folder / "markers.json").read_text("utf-8"))["markers"]
    assert abs(spawn["position"][0] - 50) < 10 and spawn["position"][1] == pytest.approx(3, abs=0.01)
    assert "no spawn marker" in exported.warnings[0]


def test_a_cutter_and_a_bare_volume_are_not_seen(yard, tmp_path):
    bpy.data.objects["Floor"].modifiers.new("Hole", "BOOLEAN").object = add_cuboid("Cutter", (2, 2, 2), (5, 5, 0))
    marked(add_cuboid("Bare", (2, 2, 2), (5, 0, 1)), collision="WATER")
    marked(add_cuboid("Pond", (2, 2, 2), (9, 0, 1)), collision="WATER").data.materials.append(
        bpy.data.materials.new("Blue")
    )
    folder = export(yard, tmp_path).folder
    glb = (folder / "level.glb").read_bytes()
    content = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
    assert sorted(each["name"] for each in content["nodes"] if "mesh" in each) == ["Floor", "Pond"]
    assert [each["name"] for each in content["materials"]] == ["Blue", "Blockout"]
    assert (folder / "level.tscn").read_text("utf-8").count('name="StandIn"') == 1


def test_the_command_takes_the_players_flags_and_says_how_to_play(yard, tmp_path, capfd):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "my yard.blend"))
    line = ["level", "export", str(tmp_path / "my yard.blend"), "--engine", "godot", "--output"]
    assert run([*line, str(tmp_path / "new" / "game"), "--profile", "godot", "--set", "dash_distance=3"]) == 0
    assert capfd.readouterr().out.endswith(" res://footfall/my_yard/level.tscn\n")
    player = (tmp_path / "new" / "game" / "footfall" / "my_yard" / "player.tscn").read_text("utf-8")
    assert "walk_speed = 5.0" in player and "dash_distance = 3.0" in player
    assert run([*line, str(tmp_path / "my yard.blend")]) == 2
    assert "is a file, but a level is exported into a folder" in capfd.readouterr().err


def test_without_godot_play_says_what_to_do(yard, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match=r"Godot was not found\. Install .* preferences or put it on PATH"):
        bpy.ops.footfall.godot_play()
    assert runtime[GodotState].game is None
