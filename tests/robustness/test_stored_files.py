"""Files that users may have stored. Every later release must open them whole, so they are never made again."""

import json

import bpy
import pytest

from footfall.addon.blender.audit.results import last_audit
from footfall.addon.blender.scene_presets import scene_preset
from footfall.addon.blender.stage import Stage
from footfall.addon.blender.weather.preview import preview_of
from footfall.addon.formats.audit_report import read_baseline
from footfall.addon.formats.preset import preset_text, read_preset
from footfall.addon.formats.route import read_route
from footfall.addon.formats.weather_files import read_weather
from footfall.addon.settings import Settings
from support.engines import FIXTURES


@pytest.fixture
def stored(scene):
    """Saved from Blender 4.5 during a storm, with a room, a goal and a finding that is marked as intended."""
    bpy.ops.wm.open_mainfile(filepath=str(FIXTURES / "level-1.blend"))
    yield bpy.context.scene
    bpy.ops.footfall.weather_stop()


def holds(written, stored):
    """Whether nothing that was stored has been lost or changed. New keys may have come."""
    if not isinstance(stored, dict):
        return written == stored
    return all(key in written and holds(written[key], value) for key, value in stored.items() if key != "version")


def test_the_blend_and_its_preset_give_back_every_stored_value(stored):
    path = FIXTURES / "preset-whole-1.json"
    preset = read_preset(path)
    assert preset.warnings == ()
    for opened in (preset, scene_preset(stored)):
        assert holds(json.loads(preset_text(opened)), json.loads(path.read_text("utf-8")))
    assert (stored.footfall.profile, stored.footfall.audit.budget, stored.footfall.weather.use_mist) == (
        "unreal",
        50000,
        False,
    )


def test_its_weather_runs_on_and_stops_cleanly(stored):
    assert preview_of(stored).playback(stored).state_at(1) == "storm"
    options, warnings = read_weather(FIXTURES / "weather-options-1.json")
    assert (options.options, warnings) == (scene_preset(stored).weather.options, [])
    bpy.ops.footfall.weather_stop()
    assert (len(bpy.data.scenes), sorted(bpy.data.objects.keys())) == (1, ["Crate", "Goal", "Room", "Spawn"])


def test_its_finding_is_still_intended_and_in_the_stored_report(stored):
    bpy.ops.footfall.audit()
    report, (known, warnings) = last_audit(stored).report, read_baseline(FIXTURES / "audit-1.json")
    assert [(each.kind, each.intended) for each in report.findings] == [("fall", True)]
    assert ([each.kind for each in known], warnings, report.goals[0].route is not None) == (["fall"], [], True)


def test_a_route_with_modes_and_a_moved_crate_plays(stored):
    route, warnings = read_route(FIXTURES / "route-modes-1.json")
    with Stage(stored, bpy.context.view_layer) as stage:
        player = stage.player(Settings(**route.settings), route.spawn)
        states = [player.play(step).state for step in route.one_by_one()]
        assert tuple(stored.objects["Crate"].location) == (1, -1, 0.5)
    assert states[49].mode == "classic" and states[-1].position[2] == pytest.approx(1.62, abs=0.01) and warnings == []
