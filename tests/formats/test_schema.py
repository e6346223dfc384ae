"""The schemas, judged by an independent validator."""

import json

import pytest
from jsonschema import Draft202012Validator

from footfall.addon.cli import run
from footfall.addon.errors import InputError
from footfall.addon.formats.engines import PROFILES
from footfall.addon.formats.preset import Preset, preset_text, read_preset
from footfall.addon.formats.schema import SCHEMAS
from footfall.addon.motion import Command
from footfall.addon.settings import Settings, specs_of
from footfall.addon.weather.options import KEYS
from support.engines import FIXTURES
from support.settings import random_settings

HEADERS = {
    "preset": {"format": "footfall.preset", "version": 1},
    "route": {"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": []},
}


@pytest.fixture
def printed(capfd):
    def json_of(*arguments):
        assert run(list(map(str, arguments))) == 0
        return json.loads(capfd.readouterr().out)

    return json_of


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_printed_schema_is_valid_and_accepts_the_fixtures(kind, printed):
    schema = printed("schema", kind)
    Draft202012Validator.check_schema(schema)
    contents = [json.loads(path.read_text("utf-8")) for path in FIXTURES.glob("*.json")]
    contents = [each for each in contents if each.get("format") == f"footfall.{kind}"]
    assert contents
    for content in contents:
        Draft202012Validator(schema).validate(content)


def test_every_shipped_preset_is_valid(printed):
    validator = Draft202012Validator(SCHEMAS["preset"]())
    engine_files = [path for path in FIXTURES.iterdir() if path.stem[:-2] in PROFILES and path.suffix != ".tscn"]
    assert len(engine_files) >= 5
    for source in ([], *(["--profile", name] for name in PROFILES), *([path] for path in engine_files)):
        validator.validate(printed("preset", "show", *source))
    for seed in range(10):
        validator.validate(json.loads(preset_text(Preset("Any", random_settings(seed)))))


def test_the_schemas_know_every_key_that_the_readers_do():
    step = SCHEMAS["route"]()["properties"]["steps"]["items"]["properties"]
    assert set(step) == {"ticks", *Command._fields, "teleport", "restart", "settings", "moved"}
    assert set(SCHEMAS["preset"]()["properties"]["weather"]["properties"]) >= set(KEYS)


def test_the_schema_and_the_reader_agree_on_every_limit(tmp_path):
    validator, path = Draft202012Validator(SCHEMAS["preset"]()), tmp_path / "p.json"
    for name, spec in specs_of(Settings).items():
        for value in (spec.low - 1, spec.low, spec.high, spec.high + 1) if spec.high else ():
            content = {**HEADERS["preset"], "controller": {name: [value] * 3 if type(spec.default) is tuple else value}}
            path.write_text(json.dumps(content))
            try:
                accepted = bool(read_preset(path))
            except InputError:
                accepted = False
            assert validator.is_valid(content) == accepted, content


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("preset", {"version": 2}),
        ("preset", {"controller": {"walk_sped": 2}}),
        ("preset", {"controller": {"jump_key": "ESC"}}),
        ("preset", {"weather": {"timeScale": 0}}),
        ("route", {"format": "footfall.preset"}),
        ("route", {"spawn": [0, 0]}),
        ("route", {"steps": [{"heading": 0}]}),
        ("route", {"steps": [{"ticks": 1, "jump": 1}]}),
        ("route", {"steps": [{"ticks": 1, "settings": {"fov": 0}}]}),
    ],
)
def test_a_fault_is_caught(kind, fault):
    validator = Draft202012Validator(SCHEMAS[kind]())
    assert validator.is_valid(HEADERS[kind]) and not validator.is_valid(HEADERS[kind] | fault)
