"""The preset's section, the command, and the editors and buttons that change the scene's weather."""

import json
from dataclasses import replace

import bpy
import pytest

from footfall.addon.blender.weather import forecast
from footfall.addon.blender.weather.settings import apply_weather, scene_weather
from footfall.addon.cli import run
from footfall.addon.errors import InputError
from footfall.addon.formats.document import Reader
from footfall.addon.formats.weather import WeatherPreset, read_section, section_content
from footfall.addon.weather import Options, Registry, timeline

EDITED = {
    "seed": 4_000_000_000, "climate": "tropical", "start": "Neige été", "timeScale": 1 / 3, "startHour": 0.1,
    "states": [{**Registry().states["fog"].content(), "id": "Neige été"}],
    "patch": {"states": {"storm": {"rain": 61.123456789012}}, "climates": {"tropical": {"blendMinutes": 0}}},
    "remove": {"states": ["windy"], "climates": ["temperate"]},
    "bridgeRules": {"windFull": 7}, "fogDistance": 2, "pushPlayer": False,
}  # fmt: skip


def read(content):
    return read_section(Reader("test"), content)


def test_a_section_survives_json_and_the_scene_exactly(scene):
    preset = read(EDITED)
    assert read({}) == WeatherPreset() == scene_weather(scene) != preset
    assert read(json.loads(json.dumps(section_content(preset)))) == preset
    apply_weather(scene, preset)
    assert scene_weather(scene) == preset
    assert hash(scene_weather(scene)) == hash(preset)


def test_a_section_names_what_is_wrong():
    reader = Reader("test")
    assert read_section(reader, {"time_scale": "36", "sead": 2}).options.time_scale == 36
    assert 'nearest is "seed"' in reader.warnings[0]
    with pytest.raises(InputError, match=r"weather\.patch\.states\.fog\.wetness is 2"):
        read({"patch": {"states": {"fog": {"wetness": 2}}}})


def test_a_bad_preset_leaves_the_scene_alone(scene):
    scene.footfall.weather.seed = 5
    with pytest.raises(InputError, match="climate"):
        apply_weather(scene, WeatherPreset(Options(climate="polar")))
    assert scene.footfall.weather.seed == 5


def test_the_command_prints_the_timeline(capfd):
    assert run(["weather", "--seed", "-3", "--climate", "tropical", "--hours", "30"]) == 0
    assert json.loads(capfd.readouterr().out) == timeline(Options(seed=-3, climate="tropical"), 30)


@pytest.mark.parametrize(
    ("flag", "value", "named"),
    [("--climate", "polar", "climate"), ("--hours", "-1", "hours"), ("--seed", "nan", "seed"),
     ("--sample-minutes", "0", "sampleMinutes"), ("--preset", "missing.json", "missing.json")],
)  # fmt: skip
def test_the_command_refuses_in_one_line(capfd, flag, value, named):
    assert run(["weather", flag, value]) == 2
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("\n"), named in printed.err) == ("", 1, True)


def test_exports_are_the_librarys_shapes_and_come_back(scene, tmp_path, capfd):
    preset = read({**EDITED, "timeScale": 72})
    apply_weather(scene, preset)
    options, hours = tmp_path / "options.json", tmp_path / "timeline.json"
    bpy.ops.footfall.weather_export(filepath=str(options))
    bpy.ops.footfall.weather_export(filepath=str(hours), content="TIMELINE", hours=12)
    assert Options.from_content(json.loads(options.read_text("utf-8"))) == preset.options
    capfd.readouterr()
    run(["weather", "--preset", str(options), "--hours", "12"])
    assert capfd.readouterr().out == hours.read_text("utf-8")
    apply_weather(scene, replace(preset, options=Options()))
    bpy.ops.footfall.weather_import(filepath=str(options))
    assert scene_weather(scene) == preset
    with pytest.raises(RuntimeError, match="a timeline"):
        bpy.ops.footfall.weather_import(filepath=str(hours))


def test_editors_patch_add_and_remove(scene):
    own = scene.footfall.weather
    states, climates = own.state_editor, own.climate_editor
    states.state = "storm"
    bpy.ops.footfall.weather_entry_add(kind="STATE", name="Dry Storm")
    states.rain, states.interval = 0.3, (9, 6)
    climates.state, climates.weight_10 = "clear", 50
    registry = scene_weather(scene).options.registry()
    assert (registry.states["dry_storm"].figures.rain, registry.states["storm"].figures.rain) == (0.3, 60)
    assert registry.states["dry_storm"].lightning.interval == (9, 9)
    assert {"dry_storm", "heavy_rain"} <= {cell.state for cell in forecast.cells(scene)}
    with pytest.raises(RuntimeError, match="already"):
        bpy.ops.footfall.weather_entry_add(kind="STATE", name="storm")
    bpy.ops.footfall.weather_entry_remove(kind="STATE")
    assert "dry_storm" not in {cell.state for cell in forecast.cells(scene)}
    with pytest.raises(RuntimeError, match="starts in clear"):
        bpy.ops.footfall.weather_entry_remove(kind="STATE")

    bpy.ops.footfall.weather_entry_add(kind="CLIMATE", name="Polar")
    climates.mean_c = -20
    assert (own.climate, scene_weather(scene).options.climates[-1].mean_c) == ("polar", -20)
    bpy.ops.footfall.weather_entry_remove(kind="CLIMATE")
    bpy.ops.footfall.weather_entry_remove(kind="CLIMATE")
    with pytest.raises(RuntimeError, match="last climate"):
        bpy.ops.footfall.weather_entry_remove(kind="CLIMATE")
