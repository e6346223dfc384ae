"""Folders that cannot be written, and an add-on that is switched on and off."""

import gc
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import bpy
import pytest

import footfall
from footfall.addon.blender.level.cache import LevelCache
from footfall.addon.blender.runtime import runtime
from footfall.addon.blender.walk.session import LastWalk, set_last_walk
from footfall.addon.motion import Route
from support.scenes import add_mesh
from support.shapes import slab
from support.weather import everything

NOBODY = 65534
EXPORTS = [
    ("preset_export", "preset.json", {}),
    ("preset_export", "player.tscn", {"engine": "godot"}),
    ("preset_export", "player.json", {"engine": "unity"}),
    ("preset_export", "player.prop", {"engine": "unigine"}),
    ("route_save", "route.json", {}),
    ("weather_export", "weather.json", {}),
    ("audit_export", "audit.html", {}),
    ("audit_export", "audit.json", {}),
]


@contextmanager
def as_an_ordinary_user():
    """Permissions do not bind root."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")
@pytest.mark.parametrize(("operator", "name", "arguments"), EXPORTS)
def test_a_read_only_folder_is_named_and_keeps_its_files(scene, operator, name, arguments):
    add_mesh("Floor", slab(half=1))
    bpy.ops.footfall.spawn_add()
    scene.footfall.audit.budget = 1000
    bpy.ops.footfall.audit()
    set_last_walk(scene, LastWalk(Route((0, 0, 0))))
    folder, export = Path(tempfile.mkdtemp()), getattr(bpy.ops.footfall, operator)
    try:
        export(filepath=str(folder / name), **arguments)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        folder.chmod(0o555)
        with as_an_ordinary_user(), pytest.raises(RuntimeError, match=f"new-{name}: cannot write: Permission denied"):
            export(filepath=str(folder / f"new-{name}"), **arguments)
        assert {path: path.read_bytes() for path in folder.iterdir()} == before
    finally:
        folder.chmod(0o755)
        shutil.rmtree(folder)


def census():
    gc.collect()
    menus = (bpy.types.VIEW3D_MT_add, bpy.types.TOPBAR_MT_file_export, bpy.types.VIEW3D_MT_view_navigation)
    keymaps = bpy.context.window_manager.keyconfigs.addon
    return {
        "handlers": [len(each) for each in bpy.app.handlers if isinstance(each, list)],
        "types": len(dir(bpy.types)),
        "menus": [len(menu._dyn_ui_initialize()) for menu in menus],
        "keys": [len(each.keymap_items) for each in keymaps.keymaps] if keymaps else None,
        "preferences": hasattr(footfall.addon.blender.preferences.FootfallPreferences, "draw"),
        "listeners": len(runtime[LevelCache].listeners),
    }


def test_fifty_times_off_and_on_leave_nothing_behind_and_lose_nothing(scene):
    add_mesh("Floor", slab(half=1)).footfall_layers = 3
    scene.footfall.walk_speed, scene.footfall.weather.seed = 4.5, 9
    before, counts = everything(), census()
    for turn in range(50):
        if turn % 25 == 0:
            bpy.ops.footfall.weather_start()
        bpy.ops.footfall.level_check()
        footfall.unregister()
        footfall.register()
    assert (everything(), census()) == (before, counts)
