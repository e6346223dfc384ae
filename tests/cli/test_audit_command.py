import json
from html.parser import HTMLParser
from math import dist

import bpy
import pytest

from footfall.addon.cli import run
from support import audit_levels as levels
from support.audit_levels import build_scene, planted
from support.scenes import add_mesh
from support.shapes import slab

HOSTILE = '<img src=x onerror="alert(1)">&\x1b[2J'


@pytest.fixture
def folder(scene, tmp_path, monkeypatch):
    """Holds holed.blend and its twin, sound.blend."""
    monkeypatch.chdir(tmp_path)
    for name, faulty in (("holed", True), ("sound", False)):
        bpy.ops.wm.read_homefile(use_empty=True)
        yard = planted(levels.hole, 1, faulty)
        yard.goal = (1.5, -1, 0)
        yard.parts[HOSTILE] = yard.parts.pop("Beyond")
        build_scene(yard)
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / f"{name}.blend"))
    return tmp_path


def footfall(line):
    return run(line.split())


def test_the_report_holds_routes_that_replay_plays_to_their_outcome(folder, capfd):
    capfd.readouterr()
    assert footfall("audit holed.blend --report r.json --html r.html --routes routes") == 1
    assert sorted(path.name for path in folder.glob("routes/*.json")) == ["001-fall.json", "goal-001.json"]
    out, err = capfd.readouterr()
    assert out.startswith("holed.blend: 1 error") and "\x1b" not in out and err == ""
    report = json.loads((folder / "r.json").read_text())
    (fall,), (goal,) = report["findings"], report["goals"]
    assert (report["format"], report["complete"], fall["object"]) == ("footfall.audit", True, HOSTILE)
    assert fall["route"] == json.loads((folder / "routes/001-fall.json").read_text())
    assert goal["route"] == json.loads((folder / "routes/goal-001.json").read_text())

    def trace(name):
        assert footfall(f"replay holed.blend --route routes/{name}.json --trace t.json") == 0
        return json.loads((folder / "t.json").read_text())["ticks"]

    *before, last = trace("001-fall")
    assert last["respawned"] and dist([t for t in before if t["grounded"]][-1]["position"], fall["position"]) < 0.06
    assert dist(trace("goal-001")[-1]["position"], goal["position"]) < 0.5

    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(page := (folder / "r.html").read_text())
    assert "svg" in tags and "img" not in tags and "http" not in page
    assert any('<img src=x onerror="alert(1)">&' in text for text in texts)


def test_a_baseline_fails_only_on_new_errors(folder):
    assert footfall("audit holed.blend --report old.json") == 1
    assert footfall("audit holed.blend --baseline old.json --set walk_speed=2.5") == 0
    assert footfall("audit holed.blend --baseline old.json --goal far=-900,0,0") == 1


def test_a_marked_finding_passes(folder):
    bpy.ops.wm.open_mainfile(filepath=str(folder / "holed.blend"))
    bpy.ops.footfall.audit()
    bpy.ops.footfall.finding_intend()
    bpy.ops.wm.save_mainfile()
    assert footfall("audit holed.blend") == 0


@pytest.mark.parametrize("budget", ["20", "0.001s"])
def test_a_budget_gives_a_partial_report(folder, budget):
    footfall(f"audit sound.blend --budget {budget} --report r.json")
    assert json.loads((folder / "r.json").read_text())["complete"] is False


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("wide.blend", 0), ("wide.blend --strict", 3), ("sound.blend --strict", 0),
        ("sound.blend wide.blend --strict --jobs 2", 3), ("wide.blend holed.blend --strict", 1),
        ("wide.blend gone.blend --strict", 2),
    ],
)  # fmt: skip
def test_strict_fails_an_inconclusive_audit_but_errors_come_first(folder, line, status):
    bpy.ops.wm.read_homefile(use_empty=True)
    add_mesh("Floor", slab(half=400))
    bpy.ops.footfall.spawn_add()
    bpy.context.scene.footfall.audit.budget = 1000
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "wide.blend"))
    assert footfall(f"audit {line}") == status


def test_jobs_give_what_one_process_gives_and_a_bad_level_stops_no_other(folder, capfd):
    capfd.readouterr()
    results = []
    for jobs in (1, 2):
        assert (
            footfall(f"audit holed.blend gone.blend sound.blend --jobs {jobs} --report by{jobs} --profile unity") == 2
        )
        results.append((capfd.readouterr(), {path.name: path.read_text() for path in (folder / f"by{jobs}").iterdir()}))
    assert results[0] == results[1] and set(results[0][1]) == {"holed.json", "sound.json"}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--spawn 1,2", "--spawn"), ("--spawn -900,0,0", "no floor"), ("--goal 1,2,3", "NAME=X,Y,Z"),
        ("--goal a=1,2,3 --goal a=1,2,4", "twice"), ("--budget soon", "--budget"), ("--jobs 0", "--jobs"),
        ("--report holed.blend", "overwrite"), ("--html no/page.html", "folder"), ("--baseline new.json", "newer"),
        ("--set collision_mask=2", "collides"), ("holed.blend --report out", "clash"),
    ],
)  # fmt: skip
def test_bad_input_is_one_line(folder, capfd, flags, cause):
    (folder / "new.json").write_text('{"format": "footfall.audit", "version": 2}')
    capfd.readouterr()
    assert footfall(f"audit holed.blend {flags}") == 2
    out, err = capfd.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1
