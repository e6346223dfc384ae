import json
import os
import random
from pathlib import Path

import pytest

from footfall.addon.errors import InputError
from footfall.addon.formats.preset import Preset, preset_text, read_preset, write_preset
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.motion import Command, Route, RouteStep
from footfall.addon.settings import Settings
from support.settings import random_settings

SCOUT = '{"format": "footfall.preset", "version": 1, "name": "Éclaireur // 1",\n "controller": {"walk_speed": 2.5}}'
ROUTE = '{"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": [{"ticks": 2, "move": [0, 1]}]}'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "scout.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def with_controller(body):
    return '{"format": "footfall.preset", "version": 1, "controller": {' + body + "}}"


@pytest.mark.parametrize("seed", range(10))
def test_a_preset_round_trips_exactly(seed, tmp_path):
    preset = Preset('斥候 "one" \\ </b>\n', random_settings(seed))
    write_preset(tmp_path / "p.json", preset)
    assert read_preset(tmp_path / "p.json") == preset
    assert json.loads(preset_text(preset))["name"] == preset.name


@pytest.mark.parametrize(
    "content",
    [
        *(SCOUT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        SCOUT.replace("\n", "\r\n"),
        "// Tuned for the canyon\r" + SCOUT.replace("2.5", '/* was "3" */ 2.5 // slow\n'),
        SCOUT.replace("}}", ",\n}, /* end */ }"),
        SCOUT.replace("walk_speed", "walkSpeed"),
        SCOUT.replace("walk_speed", "WALK_SPEED").replace("controller", "Controller").replace('"format', '"Format'),
        SCOUT.replace("2.5", '" 2.5"').replace(": 1,", ': "1",'),
    ],
)
def test_a_file_as_people_save_it_loads(content, saved):
    preset = read_preset(saved(content))
    assert (preset, preset.warnings) == (Preset("Éclaireur // 1", Settings(walk_speed=2.5)), ())


def test_keys_and_switches_may_be_spelled_as_people_say_them(saved):
    settings = read_preset(saved(with_controller('"run_key": "Alt", "jump_key": "j", "use_jump": "False"'))).settings
    assert settings == Settings(run_key="LEFT_ALT", jump_key="J", use_jump=False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (with_controller('"walk_speed": "fast"'), 'controller.walk_speed is "fast", but must be a number'),
        (with_controller('"walk_speed": -1'), "walk_speed is -1, but must be a number from 0 to 1000 m/s"),
        (with_controller('"walk_speed": "2,5"'), 'walk_speed is "2,5", but must be a number'),
        (with_controller('"walk_speed": NaN'), "walk_speed is NaN, but must be a number"),
        (with_controller('"walk_speed": 1e999'), "walk_speed is Infinity"),
        (with_controller('"walk_speed": true'), "walk_speed is true"),
        (with_controller('"walk_speed": null'), "walk_speed is null"),
        (with_controller('"player_fps": 10'), "player_fps is 10, but must be a whole number from 15 to 240"),
        (with_controller('"player_fps": 60.5'), "must be a whole number"),
        (with_controller('"use_jump": 2'), "use_jump is 2, but must be true or false"),
        (with_controller('"jump_key": "Escape"'), 'jump_key is "Escape", but must be a key'),
        (with_controller('"camera_position_offset": [1, 2]'), "must be a list of 3 numbers"),
        (with_controller('"fov": 50, "fov": 70'), "given twice"),
        (with_controller('"walk_speed": 5, "walkSpeed": 7'), "walk_speed is given twice"),
        (with_controller('"fov": ' + "9" * 5000), "thousands of digits"),
        (SCOUT.replace("2.5}", "2.5 3}"), "line 2, column 35: not valid JSON"),
        (SCOUT.replace(": 1,", ": 2,"), "footfall.preset version 2 is newer"),
        (SCOUT.replace("Éclaireur", "\\ud800"), "name is"),
        (ROUTE, 'format is "footfall.route", but must be "footfall.preset"'),
        ("{}", "format is missing"),
        ("[]", "must be an object"),
        ("", "the file is empty"),
        (b"\x81\x8d\x8f\x90\x9d", "not text"),
        pytest.param("[" * 100_000, "nested more than 32 levels", id="nested"),
        pytest.param(" " * 10_000_001, "over the limit of 10 MB", id="large"),
    ],
)  # fmt: skip
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(content, message, saved):
    with pytest.raises(InputError) as refused:
        read_preset(saved(content))
    assert "scout.json: " in str(refused.value)
    assert message in str(refused.value)
    assert "\n" not in str(refused.value)


def test_an_unknown_key_gets_a_warning_with_the_nearest_name(saved):
    (warning,) = read_preset(saved(with_controller('"max_step_hieght": 1'))).warnings
    assert warning.endswith('unknown key "controller.max_step_hieght" ignored; the nearest is "max_step_height"')
    (misplaced,) = read_preset(saved(SCOUT.replace('"name"', '"fov": 70, "name"'))).warnings
    assert 'belongs inside "controller"' in misplaced


@pytest.mark.parametrize(("reader", "text"), [(read_preset, SCOUT), (read_route, ROUTE)])
def test_a_mangled_file_loads_or_is_refused_and_never_crashes(reader, text, saved):
    rng, refused = random.Random(1), 0
    scraps = ['"', "{", "}", "[", "]", ",", ":", "null", "-", "1e400", "/*", "\\", "\0", "[]", "{}", "true", "9" * 400]
    for _ in range(600):
        at = rng.randrange(len(text))
        try:
            reader(saved(text[:at] + rng.choice(scraps) + text[at + rng.randrange(4) :]))
        except InputError:
            refused += 1
    assert 300 < refused < 600


def test_a_failed_export_leaves_the_old_file_and_no_litter(saved, monkeypatch):
    path = saved(SCOUT)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="cannot write: No space left"):
        write_preset(path, Preset())
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == (SCOUT, [path])


def test_an_export_to_a_missing_folder_says_so(tmp_path):
    with pytest.raises(InputError, match="cannot write: No such file"):
        write_preset(tmp_path / "absent" / "p.json", Preset())


def test_a_route_round_trips_unrounded(tmp_path):
    steps = [
        RouteStep(3, Command(1 / 3, (0.1, -1 / 7), run=True, jump=True, pitch=-2 / 3)),
        RouteStep(1, Command(fly=True, rise=-1.0), (1 / 9, 2.0, 3.0), {"walk_speed": 1 / 11}),
    ]
    route = Route((0.1, 1 / 3, 7000.123456789), steps, {"fov": 70.0}, 0.01)
    write_route(tmp_path / "r.json", route)
    assert read_route(tmp_path / "r.json") == (route, [])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"ticks": 2', '"ticks": -1', r"steps\[0\].ticks is -1"),
        ('"ticks": 2,', "", r"steps\[0\].ticks is missing"),
        ("[0, 0, 0]", "[0, NaN, 0]", r"spawn\[1\] is NaN"),
        ('{"ticks": 2', '{"ticks": 5000000}, {"ticks": 2', "the limit is 5000000"),
    ],
)
def test_a_bad_route_names_the_step(old, new, message, saved):
    with pytest.raises(InputError, match=message):
        read_route(saved(ROUTE.replace(old, new)))


def test_version_1_files_open_whole():
    fixtures = Path(__file__).parents[1] / "fixtures"
    preset = read_preset(fixtures / "preset-1.json")
    stored = json.loads((fixtures / "preset-1.json").read_text("utf-8"))["controller"]
    assert stored.items() <= json.loads(preset_text(preset))["controller"].items()
    route, warnings = read_route(fixtures / "route-1.json")
    assert (route.ticks, route.scale, route.settings["walk_speed"], warnings, preset.warnings) == (
        150,
        1.0,
        2.5,
        [],
        (),
    )
