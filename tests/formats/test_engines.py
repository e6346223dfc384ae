"""Profiles, and each engine's dialect."""

import json
import re
from dataclasses import asdict, replace
from math import pi
from xml.etree import ElementTree

import pytest

from footfall.addon.errors import InputError
from footfall.addon.formats.engines import DIALECTS, PROFILES, export_preset, import_preset, plan_export, profile_preset
from footfall.addon.formats.preset import Preset
from footfall.addon.settings import Settings, specs_of
from footfall.addon.settings.scope import PLAYER_SETTINGS
from support.engines import AWKWARD_NAME, FIXTURES, READABLE
from support.settings import random_settings
from support.shapes import staircase
from support.walking import Run, forward

SCOUT = Settings(
    capsule_radius=0.35, capsule_height=1.1, camera_position_offset=(0.1, 0.2, 1.7), walk_speed=2.5, run_speed=5.5,
    jump_power=4, gravity=10, max_ground_angle=50, max_step_height=0.25, crouch_height=1.2, fov=70,
)  # fmt: skip


def player(settings):
    """Flat, so that it can be compared approximately."""
    found = {name: getattr(settings, name) for name in PLAYER_SETTINGS}
    return dict(enumerate(found.pop("camera_position_offset"))) | found


@pytest.fixture
def imported(tmp_path):
    def read(content, name="game.json"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return import_preset(tmp_path / name)

    return read


def exported(tmp_path, engine, settings=SCOUT):
    return json.loads(plan_export(tmp_path / "out.json", Preset("Scout", settings), engine).text)


@pytest.mark.parametrize(
    ("name", "radius", "height", "eye", "slope", "speed", "jump"),
    [
        ("unigine", 0.3, 1.75, 1.65, 60, 3, 1.837),
        ("godot", 0.5, 2, 1.8, 45, 5, 1.033),
        ("unity", 0.5, 2, 1.445, 45, 4, 1.2),
        ("unreal", 0.34, 1.76, 1.52, 44.765, 6, 0.9),
        ("unreal_first_person", 0.55, 1.92, 1.56, 44.765, 6, 0.9),
        ("unreal_first_person_5_6", 0.34, 1.92, 1.6, 44.765, 6, 0.9),
        ("source", 0.3048, 1.3716, 1.2192, 45.573, 3.6195, 0.4),
        ("quake3", 0.381, 1.4224, 1.27, 45.573, 8.128, 1.157),
    ],
)
def test_a_profile_has_its_engines_measurements(name, radius, height, eye, slope, speed, jump):
    own = PROFILES[name].settings
    assert (
        own.capsule_radius, own.standing_height, own.camera_position_offset[2], own.max_ground_angle, own.walk_speed,
        own.jump_height,
    ) == pytest.approx((radius, height, eye, slope, speed, jump), abs=0.001)  # fmt: skip


@pytest.mark.parametrize("name", PROFILES)
def test_only_godots_player_is_stopped_by_stairs(name):
    run = Run([staircase(3, 0.18, 0.3)], [forward(2)], **asdict(PROFILES[name].settings))
    assert run.z == pytest.approx(0 if name == "godot" else 0.54, abs=0.01)


@pytest.mark.parametrize(
    ("engine", "section", "expected"),
    [
        ("godot", "CapsuleShape3D", {"radius": 0.35, "height": 1.8}),
        ("godot", "CharacterBody3D", {"floor_max_angle": pytest.approx(50 * pi / 180), "floor_snap_length": 0.25}),
        ("godot", "Camera3D", {"position": [0.1, 1.7, -0.2], "fov": 70}),
        ("unity", "CharacterController", {"height": 1.8, "center": {"x": 0, "y": 0.9, "z": 0}, "stepOffset": 0.25}),
        ("unity", "FirstPersonController", {"MoveSpeed": 2.5, "SprintSpeed": 5.5, "JumpHeight": 0.8, "Gravity": -10}),
        ("unity", "Camera", {"localPosition": {"x": 0.1, "y": 1.7, "z": 0.2}, "fieldOfView": 70}),
        ("unreal", "CapsuleComponent", {"CapsuleRadius": 35, "CapsuleHalfHeight": 90}),
        ("unreal", "CharacterMovement", {"CrouchedHalfHeight": 60, "MaxStepHeight": 25, "WalkableFloorAngle": 50}),
        ("unreal", "CharacterMovement", {"MaxWalkSpeed": 250, "JumpZVelocity": 400, "MaxAcceleration": 2500}),
        ("unreal", "CharacterMovement", {"GravityScale": pytest.approx(10 / 9.8), "MaxWalkSpeedCrouched": 100}),
        ("unreal", "CameraComponent", {"RelativeLocation": {"X": 20, "Y": 10, "Z": 80}}),
        ("unreal", "CameraComponent", {"FieldOfView": pytest.approx(102.448, abs=0.001)}),
        ("unigine", "FirstPersonController", {"capsule_height": 1.1, "run_key": "KEY_ANY_SHIFT", "jump_power": 4}),
    ],
)
def test_an_export_has_the_engines_names_units_and_axes(engine, section, expected, tmp_path):
    fields = exported(tmp_path, engine)[section]
    assert {name: fields[name] for name in expected} == expected


def test_a_prop_has_the_numbers_of_the_engines_own_sample(tmp_path):
    settings = Settings(exclusion_mask=2**32 - 1)
    root = ElementTree.fromstring(plan_export(tmp_path / "p.prop", Preset(AWKWARD_NAME, settings)).text)
    assert (root.tag, root.get("name"), root.get("parent_name")) == ("property", "FirstPersonController", "node_base")
    expected = {
        "forward_key": "switch 33", "left_key": "switch 46", "run_key": "switch 106", "jump_key": "switch 74",
        "crouch_key": "switch 107", "run_button": "switch 13", "camera_mode": "switch 1", "use_jump": "toggle 1",
        "camera_position_offset": "vec3 0 0 1.65", "exclusion_mask": "mask -1", "player_fps": "int 60",
    }  # fmt: skip
    assert expected.items() <= {each.get("name"): f"{each.get('type')} {each.text}" for each in root}.items()


@pytest.mark.parametrize(("engine", "extension"), READABLE)
def test_every_dialect_round_trips(engine, extension, tmp_path):
    stock = [Settings(), *(profile.settings for profile in PROFILES.values())]
    still = Settings(walk_speed=0, ground_acceleration=0, jump_power=0, capsule_height=0, max_step_height=0)
    for settings in (*stock, still, *map(random_settings, range(60))):
        path = export_preset(tmp_path / f"out{extension}", Preset(AWKWARD_NAME, settings), engine).path
        back = import_preset(path)
        assert (back.name, back.warnings) == (AWKWARD_NAME, ())
        assert player(back.settings) == pytest.approx(player(settings), rel=1e-5, abs=1e-5)
        if engine == "unigine":  # It has the controls too.
            assert (back.settings.jump_button, back.settings.run_key) == (settings.jump_button, settings.run_key)


@pytest.mark.parametrize("engine", DIALECTS)
def test_each_setting_comes_back_from_the_fields_alone_or_is_listed(engine, tmp_path, imported):
    for settings in map(random_settings, range(30)):
        content = exported(tmp_path, engine, settings)
        listed = content.pop("not_expressed")
        back = imported(content).settings
        assert len(PLAYER_SETTINGS) - len(listed) > 8
        for name in set(PLAYER_SETTINGS) - set(listed):
            assert getattr(back, name) == pytest.approx(getattr(settings, name), rel=1e-5, abs=1e-5), name


def test_what_is_lost_leaves_out_idle_settings_and_footfalls_own(tmp_path):
    def lost(engine, **settings):
        return plan_export(tmp_path / "p.json", Preset(settings=Settings(**settings)), engine).lost

    assert not {"use_auto_stepping", "max_step_height", "collision_mask"} & set(lost("godot"))
    assert "min_step_height" in lost("godot", use_auto_stepping=False)
    assert {"use_crouch", "crouch_height"} <= set(lost("unity"))
    assert not any("crouch" in name for name in lost("unity", use_crouch=False))
    assert "jump_key" in lost("unigine", jump_key="RIGHTMOUSE")
    groups = {specs_of(Settings)[name].group for engine in DIALECTS for name in lost(engine, use_profiler=True)}
    assert groups == {"Body", "Camera", "Movement", "Stepping", "Abilities", "Objects", "Advanced"}


def test_abilities_are_carried_where_the_engine_has_them_and_listed_elsewhere(tmp_path, imported):
    agile = Settings(air_jumps=2, air_jump_power=5, dash_distance=4, swim_speed=2.5)
    lost = {engine: plan_export(tmp_path / "p.json", Preset(settings=agile), engine).lost for engine in DIALECTS}
    abilities = {name for name, spec in specs_of(Settings).items() if spec.group == "Abilities"}
    rest = {"air_jump_power", "dash_distance", "dash_time", "dash_cooldown", "climb_speed"}
    everything = rest | {"air_jumps", "swim_speed", "water_exit_height"}
    assert {engine: abilities.intersection(names) for engine, names in lost.items()} == {
        "godot": set(), "unreal": rest, "unity": everything, "unigine": everything,
    }  # fmt: skip
    unreal = exported(tmp_path, "unreal", agile)
    assert (unreal["Character"]["JumpMaxCount"], unreal["CharacterMovement"]["MaxSwimSpeed"]) == (3, 250)
    own = imported({"JumpMaxCount": 2, "JumpZVelocity": 700}).settings
    assert (own.air_jumps, own.air_jump_power) == (1, 7)


@pytest.mark.parametrize("engine", DIALECTS)
def test_an_export_names_the_plugins_settings_that_it_leaves_out(engine, tmp_path):
    export = plan_export(tmp_path / "player.json", Preset(settings=Settings(**{"wall_jump.power": 4})), engine)
    assert "A plugin's settings are not in this file: wall_jump.power." in export.notes


def test_godots_scene_has_only_the_abilities_that_are_used(tmp_path):
    def nodes(settings):
        text = plan_export(tmp_path / "p.tscn", Preset(settings=settings)).text
        return re.findall(r'\[node name="(\w+)" type="Node"', text)

    assert nodes(Settings(dash_distance=3, swim_speed=0, climb_speed=0)) == ["Motor", "Dash"]
    assert nodes(PROFILES["godot"].settings) == ["PullUp", "Climb", "Swim"]


def test_a_field_edited_in_the_game_wins_over_what_the_export_kept(tmp_path, imported):
    content = exported(tmp_path, "unity", Settings(use_auto_stepping=False, use_run=False, use_jump=False))
    content["CharacterController"]["stepOffset"] = 0.4
    content["FirstPersonController"] |= {"SprintSpeed": 9, "JumpHeight": 1}
    own = imported(content).settings
    assert (own.step_limit, own.top_speed, own.use_jump, own.jump_height) == (0.4, 9, True, pytest.approx(1))


@pytest.mark.parametrize(
    ("content", "profile", "changes"),
    [
        ({"CapsuleRadius": "42", "Mass": 100}, "unreal", {"capsule_radius": 0.42, "capsule_height": 0.92}),
        ({"capsule_half_height": 44}, "unreal", {"capsule_height": 0.2, "camera_position_offset": (0, 0, 0.76)}),
        ({"CharacterController": {"slopeLimit": 30}}, "unity", {"max_ground_angle": 30}),
        ({"m_SlopeLimit": 30, "m_StepOffset": 0.35}, "unity", {"max_ground_angle": 30, "max_step_height": 0.35}),
        ({"max_stair_angle": 20}, "unigine", {"max_stair_angle": 20}),
        ({"SPEED": 7, "JUMP_VELOCITY": 3}, "godot", {"walk_speed": 7, "jump_power": 3}),
        ({"runKey": "ANY_ALT", "cameraMode": 0}, "unigine", {"run_key": "LEFT_ALT", "camera_mode": "none"}),
    ],
)  # fmt: skip
def test_a_games_bare_values_are_read_over_its_profile(content, profile, changes, imported):
    preset = imported(content)
    assert preset.settings == replace(PROFILES[profile].settings, **changes)
    assert len(preset.warnings) == 1 and f"read as the fields of {DIALECTS[profile].label}" in preset.warnings[0]


def test_a_games_own_prop_is_read(imported):
    preset = imported(
        """
        <?xml version="1.0" encoding="windows-1251"?>
        <property version="2.16.0.2" name="Hero" parent="7abd">
          <struct name="Debug"><parameter name="fov" type="float">11</parameter></struct>
          <parameter name="debugCamera" type="Debug"><parameter name="fov">12</parameter></parameter>
          <group name="Movement"><parameter name="walkSpeed"> 2.500000 </parameter></group>
          <parameter name="jumpKey" type="switch" items="ESC=256,TAB,J=106">257</parameter>
          <parameter name="cameraPositionOffset" type="vec3">0.000000 0.100000
             1.500000</parameter>
          <parameter name="collision_mask">0xff</parameter>
          <parameter name="stamina">3</parameter>
          <parameter name="runKey" items="CAPS_LOCK">0</parameter>
        </property>""",
        "hero.prop",
    )
    changes = {"walk_speed": 2.5, "jump_key": "TAB", "camera_position_offset": (0, 0.1, 1.5), "collision_mask": 255}
    assert (preset.name, preset.settings) == ("hero", Settings(gravity=9.8, **changes))
    assert [("stamina" in each, "CAPS_LOCK" in each) for each in preset.warnings] == [(True, False), (False, True)]


def test_unigines_stock_values_collide_and_climb_stairs(imported):
    stock = {"collision_mask": 1, "exclusion_mask": 1, "air_damping": 25, "max_stair_angle": 0.3, "far_clipping": 20000}
    parameters = "".join(f'<parameter name="{name}">{value}</parameter>' for name, value in stock.items())
    preset = imported(f'<property name="FirstPersonController">{parameters}</property>', "stock.prop")
    assert "exclusion_mask" not in preset.changes and "exclusion_mask was left out" in preset.warnings[0]
    assert Run([staircase(3, 0.18, 0.3)], [forward(2)], **asdict(preset.settings)).z == pytest.approx(0.54, abs=0.01)


def test_each_stock_player_is_exported_with_its_engines_values(tmp_path, imported):
    assert exported(tmp_path, "unity", PROFILES["unity"].settings)["CharacterController"]["stepOffset"] == 0.25
    for name, air_control in (("unreal", 0.05), ("unreal_first_person", 0.05), ("unreal_first_person_5_6", 0.5)):
        content = exported(tmp_path, "unreal", Settings(**profile_preset(name).changes))
        expected = {"Mass": 100, "AirControl": air_control, "bCanWalkOffLedgesWhenCrouching": True}
        assert expected.items() <= content["CharacterMovement"].items()
    content["CharacterMovement"]["bCanWalkOffLedgesWhenCrouching"] = False
    assert imported(content).warnings[0].endswith("is false, but is taken as true")


def test_a_value_that_cannot_hold_gets_a_warning(imported):
    (warning,) = imported({"format": "footfall.unity", "version": 1, "radius": 0.6, "height": 1}).warnings
    assert warning.endswith("height is 1, but is taken as 1.2")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"radius": 0.4, "height": 2}, 'fit more than one engine; add "version": 1 and "format": "footfall.godot" or'),
        ({"floor_max_angle": 45}, "floor_max_angle is 45, so max_ground_angle is 2578.31, but must be a number from 0"),
        ({"CapsuleRadius": 0.34, "MaxWalkSpeed": 6}, "CapsuleRadius is 0.34, so capsule_radius is 0.0034, but must"),
        ({"MoveSpeed": 4, "Gravity": 15}, "Gravity is 15, so gravity is -15.0"),
        ({"MoveSpeed": float("nan")}, "MoveSpeed is NaN"),
        ({"JumpHeight": -1}, "JumpHeight is -1, but must be a number from 0"),
        ({"MoveSpeed": 4, "FirstPersonController": {"MoveSpeed": 5}}, "MoveSpeed is given twice"),
        ({"format": "footfall.unreal", "version": 2}, "footfall.unreal version 2 is newer"),
        ({"format": "footfall.unreal", "version": 1}, "it has none of the fields of Unreal's player"),
        ({"format": "footfall.route"}, "but must be one of footfall.preset, footfall.godot"),
        ({"controller": {"walk_speed": 2}}, "format is missing"),
        ("[gd_scene format=3]", "a Godot scene cannot be imported"),
        ("\n<property>\n<parameter></property>", "line 3: not valid XML (mismatched tag)"),
        ("<material/>", 'the root element is "material"'),
        ('<property><parameter name="fov">1,5</parameter></property>', 'fov is "1,5", but must be a number'),
    ],
)  # fmt: skip
def test_a_bad_engine_file_names_the_field_and_the_cause(content, message, imported):
    with pytest.raises(InputError, match=rf"game\.json: .*{re.escape(message)}"):
        imported(content)


@pytest.mark.parametrize(("engine", "extension"), READABLE)
def test_version_1_engine_files_open_whole(engine, extension):
    preset = import_preset(FIXTURES / f"{engine}-1{extension}")
    assert (preset.name, preset.profile, preset.warnings) == ("Scout", engine, ())
    assert player(preset.settings) == player(SCOUT)


@pytest.mark.parametrize("engine", ["unity", "unreal"])
def test_the_script_goes_beside_the_json_and_an_edited_one_is_kept(engine, tmp_path):
    path, script = export_preset(tmp_path / "p.json", Preset(AWKWARD_NAME), engine).written
    text = script.read_text("utf-8")
    assert script.parent == tmp_path and "斥候" not in text
    sections = DIALECTS[engine].sections(Settings())
    names = [*sections, *(name for fields in sections.values() for name in fields if engine == "unity")]
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []
    if engine == "unreal":
        compile(text, script.name, "exec")

    script.write_text("mine")
    before = path.stat()
    again = export_preset(path, Preset(AWKWARD_NAME), engine)
    assert (script.read_text(), "was kept" in again.notes[-1]) == ("mine", True)
    assert path.stat().st_ino == before.st_ino  # An unchanged file is not written again.
