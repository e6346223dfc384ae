import json
import pickle
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest

from footfall.addon import api
from footfall.addon.audit.run import Audit
from footfall.addon.audit.slices import finish
from footfall.addon.cli import run
from footfall.addon.formats import array_file
from footfall.addon.formats.array_file import SUFFIX, read_arrays, write_arrays
from footfall.addon.formats.audit_cache import CacheFiles
from footfall.addon.settings import Settings
from support import audit_levels as levels
from support.abilities import DoubleJump, registered
from support.audit_levels import build_scene, planted


@pytest.fixture
def folder(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    """The cache of one audit, and its file."""
    files = CacheFiles(folder := tmp_path_factory.mktemp("learned"), "yard")
    (cache,) = files.load([Settings()])
    Audit(planted(levels.hole, 1).audit_input(), cache).run()
    assert files.save() == []
    return cache, *folder.iterdir()


def save(path, faulty=True):
    bpy.ops.wm.read_homefile(use_empty=True)
    build_scene(planted(levels.hole, 1, faulty))
    Path(path).parent.mkdir(exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(path).absolute()))


def report(flags=""):
    run(f"audit level.blend --report r.json {flags}".split())
    return json.loads(Path("r.json").read_text())


def written(folder):
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path(folder).iterdir()}


def loaded(folder):
    return CacheFiles(folder, "yard").load([Settings()])[0]


def test_a_cache_comes_back_as_it_was(learned):
    cache, path = learned
    again = loaded(path.parent)
    assert cache.trials and cache.arrays and (again.key, again.trials) == (cache.key, cache.trials)
    assert {key: (each.dtype, each.tobytes()) for key, each in again.arrays.items()} == {
        key: (each.dtype, each.tobytes()) for key, each in cache.arrays.items()
    }


def test_the_report_is_the_same_with_a_cache_and_follows_an_edit(folder):
    save("level.blend")
    fresh, first, before = report(), report("--cache c"), written("c")
    assert fresh == first == report("--cache c") and len(fresh["findings"]) == 1
    assert written("c") == before, "the second audit had something to learn"
    save("level.blend", faulty=False)
    assert report("--cache c") == report() != fresh
    assert written("c").keys() == before.keys()


def test_each_level_and_player_has_a_file_whatever_the_jobs(folder):
    save("a/level.blend")
    save("b/level.blend", faulty=False)
    line = "audit a/level.blend b/level.blend --compare godot --cache deep/c"
    assert run(f"{line} --jobs 2".split()) == 1
    before = written("deep/c")
    assert run(line.split()) == 1
    assert len(before) == 4 and written("deep/c") == before


def test_any_damage_is_ignored_and_mended(learned, tmp_path):
    whole, path = learned[1].read_bytes(), tmp_path / learned[1].name
    for at in [*range(200), *range(200, len(whole), len(whole) // 50)]:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :], whole + whole[: at + 1]):
            path.write_bytes(damaged)
            assert loaded(tmp_path).key == ""
    files = CacheFiles(tmp_path, "yard")
    Audit(planted(levels.hole, 1).audit_input(), *files.load([Settings()])).run()
    assert files.save() == [] and loaded(tmp_path).trials == learned[0].trials


def test_another_versions_cache_is_ignored(learned, monkeypatch):
    monkeypatch.setattr(array_file, "_version", lambda: bytes(16))
    assert loaded(learned[1].parent).key == ""


def test_a_pickle_with_a_right_checksum_is_not_loaded(tmp_path, monkeypatch):
    save_array = np.save
    monkeypatch.setattr(np, "save", lambda file, array, **_: save_array(file, array, allow_pickle=True))
    write_arrays(tmp_path / "file", [np.array([{"any": "object"}])])
    monkeypatch.setattr(pickle, "load", lambda *_, **__: pytest.fail("unpickled"))
    assert finish(read_arrays(tmp_path / "file")) is None


def test_other_files_are_kept(folder, capfd):
    save("level.blend")
    fresh = report("--cache c")
    (path,) = Path("c").iterdir()
    path.write_text("My notes")
    assert report("--cache c") == fresh
    assert "is not an audit's cache" in capfd.readouterr().err
    assert list(Path("c").iterdir()) == [path] and path.read_text() == "My notes"
    assert run(["audit", "level.blend", "--cache", "level.blend"]) == 2
    assert "cannot be made a folder" in capfd.readouterr().err


def test_only_our_own_old_files_are_removed(learned, tmp_path):
    (notes := tmp_path / f"yard.player-notes{SUFFIX}").write_text("My notes")
    other = shutil.copy(learned[1], tmp_path / f"hall.player-1{SUFFIX}")
    for speed in range(1, 12):
        files = CacheFiles(tmp_path, "yard")
        files.load([Settings(walk_speed=speed)])[0].key = "key"
        files.save()
    assert notes.exists() and other.exists() and len(written(tmp_path)) == 8 + 2


def test_the_api_keeps_a_cache_but_not_for_an_unknown_ability(folder):
    build_scene(planted(levels.hole, 1))
    scene = bpy.context.scene
    first, before = api.audit(scene, cache="c"), written("c")
    assert api.audit(scene, cache="c") == first
    with registered(DoubleJump()):
        api.audit(scene, cache="c", budget=api.Budget(500))
    assert len(before) == 1 and written("c") == before
