"""A studio's own ability, with its own settings: the manual's wall jump."""

import json
from dataclasses import replace

import bpy
import pytest

from footfall.addon import api
from footfall.addon.audit.fingerprint import player_digest
from footfall.addon.blender.audit.workers import why_not_in_background
from footfall.addon.blender.scene_presets import apply_preset
from footfall.addon.cli.plugins import loaded
from footfall.addon.formats.schema import preset_schema
from footfall.addon.gym import plan_gym
from footfall.addon.motion.abilities import ABILITIES
from support.abilities import WALL_JUMP
from support.command import footfall
from support.scenes import add_mesh, add_object
from support.shapes import fence, slab


@pytest.fixture
def plugin(tmp_path):
    (path := tmp_path / "wall_jump.py").write_text(WALL_JUMP)
    yield path
    api.unload_plugin(path)


@pytest.fixture
def yard(scene):
    add_mesh("Floor", slab(half=2))
    add_mesh("Walls", fence((-2, -2), (2, -2), (2, 2), (-2, 2), (-2, -2), height=3))
    add_object("Spawn").footfall_spawn = True
    return scene


def test_its_settings_are_properties_and_are_in_presets_routes_the_schema_and_the_gym(yard, plugin, tmp_path):
    api.load_plugin(plugin)
    before = player_digest(api.read_settings(yard))
    yard.footfall_added_wall_jump__power = 5.3
    assert player_digest(api.read_settings(yard)) != before and not why_not_in_background()
    api.export_preset(tmp_path / "p.json", api.scene_preset(yard))
    written = json.loads((tmp_path / "p.json").read_text())["controller"]
    assert (written["wall_jump.power"], written["wall_jump.push"]) == (5.3, 1) and "added" not in written
    assert preset_schema()["$defs"]["settings"]["properties"]["wall_jump.power"]["maximum"] == 50
    (fall,) = api.audit(yard).findings
    api.write_route(tmp_path / "r.json", fall.route)
    yard.footfall_added_wall_jump__power = 0
    route, warnings = api.read_route(tmp_path / "r.json")
    assert not warnings and any(tick.respawn for tick in api.replay(yard, route))
    stations = [each for each in plan_gym(api.Settings()).stations if each.name.startswith("Wall jump up")]
    assert [each.passable for each in stations] == [True, False] and stations[0].finish_height > 3.5


def test_without_the_plugin_its_values_are_kept_and_no_audit_passes(yard, plugin, tmp_path):
    api.export_preset(tmp_path / "p.json", api.Preset(settings=api.Settings(**{"wall_jump.power": 4})))
    preset = api.read_preset(tmp_path / "p.json")
    assert "wall_jump.power is kept but does nothing" in preset.warnings[0]
    apply_preset(yard, preset)
    apply_preset(yard, api.profile_preset("godot"))
    report = api.audit(yard)
    assert report.verdict == "inconclusive" and "wall_jump.power" in " ".join(report.warnings)
    api.load_plugin(plugin)
    assert yard.footfall_added_wall_jump__power == 4
    api.unload_plugin(plugin)
    assert not hasattr(yard, "footfall_added_wall_jump__power")
    assert replace(api.scene_preset(yard).settings, walk_speed=1).added == (("wall_jump.power", 4),)
    bpy.ops.footfall.forget_settings()
    assert api.audit(yard).verdict == "pass"


@pytest.mark.parametrize(("value", "is_loaded"), [(51, True), ("fast", True), ("fast", False), ([1], False)])
def test_a_bad_value_in_a_preset_is_refused_by_name(plugin, tmp_path, value, is_loaded):
    content = {"format": "footfall.preset", "version": 1, "controller": {"wall_jump.power": value}}
    (tmp_path / "p.json").write_text(json.dumps(content))
    if is_loaded:
        api.load_plugin(plugin)
    with pytest.raises(api.InputError, match=r"controller\.wall_jump\.power"):
        api.read_preset(tmp_path / "p.json")


def test_an_ability_with_no_manoeuvres_makes_the_verdict_inconclusive(yard, plugin):
    plugin.write_text(WALL_JUMP.replace("def manoeuvres", "def unused"))
    api.load_plugin(plugin)
    report = api.audit(yard)
    assert report.verdict == "inconclusive" and "Wall Jump" in " ".join(report.warnings)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class WallJump(", "class (", "line 9: SyntaxError"),
        ("import api", "import nothing", "line 2: ImportError"),
        ("api.register_ability(WallJump())", "", "registers no ability"),
        ("ability(WallJump())", "ability(WallJump)", "must be an instance"),
        ("ability(WallJump())", "ability(WallJump()); raise SystemExit(3)", "SystemExit"),
        ('"wall_jump.power"', '"power"', "line 4: The setting 'power' needs a name such as"),
        ("wall_jump.push", "wall_jump.power", "already registered"),
        ("high=50", "high=5", "default of wall_jump.power"),
        ("(POWER, PUSH)", "POWER", "must be a list of Setting"),
        ("contact.normal", "contact.norm", "line 22: AttributeError"),
        ("return USED.set(state, False)", "return", "update of .* must give the state"),
        ('"in_air"', '"air"', "manoeuvres of .* must give a list"),
    ],
)
def test_a_bad_plugin_is_named_with_its_fault_and_leaves_nothing(plugin, old, new, words):
    before = list(ABILITIES)
    plugin.write_text(WALL_JUMP.replace(old, new))
    with pytest.raises(api.InputError, match=rf"wall_jump\.py.*{words}"):
        api.load_plugin(plugin)
    assert before == ABILITIES


def test_the_command_line_gives_it_to_each_job_and_runs_no_script_of_a_blend(yard, plugin, tmp_path):
    script = bpy.data.texts.new("inside.py")
    script.write("open('ran', 'w')")
    script.use_module = True
    for name in ("a", "b"):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / f"{name}.blend"))
    flags = "--plugin", plugin.name, "--set", "wall_jump.power=5.5"
    done = footfall("audit", "a.blend", "b.blend", "--jobs", 2, "--report", "out", *flags, cwd=tmp_path)
    assert done.returncode == 1 and not (tmp_path / "ran").exists(), done.stderr
    for name in ("a", "b"):
        (fall,) = json.loads((tmp_path / "out" / f"{name}.json").read_text())["findings"]
        assert fall["route"]["settings"]["wall_jump.power"] == 5.5


def test_a_fault_that_shows_only_during_a_command_is_bad_input_with_its_line(yard, plugin):
    plugin.write_text(WALL_JUMP.replace("if state.grounded:", "if state.grounded / (state.position[2] < 2):"))
    with pytest.raises(api.InputError, match=r"wall_jump\.py, line 17: ZeroDivisionError"), loaded([plugin]):
        api.audit(yard)
