"""footfall demo"""

import os
import shutil
import subprocess
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path

import bpy

from ..blender.demo_scene import build_demo, build_mission_demo
from ..errors import InputError
from ..settings import Settings
from .console import print_result
from .host import silenced
from .options import preset_with_sets

_PACKAGE_ROOT = Path(__file__).resolve().parents[2]
_EXTENSION_FILES = ("__init__.py", "blender_manifest.toml", "addon", "operators", "panels")

_LOAD_PLUGIN = "from bl_ext.user_default.footfall.addon import api; api.load_plugin({!r})\n"
_FRAME_THE_GYM = """
import bpy, mathutils
bpy.context.preferences.view.show_splash = False
def show():
    for area in bpy.context.window_manager.windows[0].screen.areas:
        if area.type == 'VIEW_3D':
            view, camera = area.spaces.active.region_3d, bpy.context.scene.camera
            width = camera.data.ortho_scale
            view.view_rotation, view.view_distance = camera.rotation_euler.to_quaternion(), width
            view.view_location = camera.matrix_world @ mathutils.Vector((width / 6, 0, -60))
            area.spaces.active.show_region_ui = True
            sidebar = next(region for region in area.regions if region.type == 'UI')
            if sidebar.active_panel_category in ('', 'UNSUPPORTED'):
                return 0.2
            sidebar.active_panel_category = 'Footfall'
            area.tag_redraw()
bpy.app.timers.register(show, first_interval=0.2)
"""


def demo(options: Namespace) -> int:
    settings, folder = preset_with_sets(options).settings, options.output
    blend, picture = _free_names(folder, "mission" if options.mission else "gym")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with silenced():
            lines = (_mission if options.mission else _gym)(settings, blend, picture)
    except (OSError, RuntimeError) as error:
        raise InputError(f"{folder}: cannot write the demo: {getattr(error, 'strerror', None) or error}") from None
    print_result("\n".join([*lines, f"Saved {blend} and {picture}"]))
    if not options.no_window:
        print_result(_open_in_blender(blend.absolute(), options.plugin))
    return 0


def _gym(settings: Settings, blend: Path, picture: Path) -> list[str]:
    gym, ticks = build_demo(settings, blend, picture)
    lines = [f"{station.name:<23} {'passes' if station.passable else 'blocks'}" for station in gym.stations]
    return [*lines, f"Walked the gym in {ticks} ticks"]


def _mission(settings: Settings, blend: Path, picture: Path) -> list[str]:
    got_out, ticks = build_mission_demo(settings, blend, picture)
    return [
        f"Walked the mission to its exit in {ticks} ticks" if got_out else "This player is stopped before the exit",
        "It has a soft lock and a sequence break for the audit to find",
    ]


def _free_names(folder: Path, name: str) -> tuple[Path, Path]:
    """The user may have saved work into an earlier gym, so nothing is overwritten."""
    stems = (folder / (name if number == 1 else f"{name}-{number}") for number in count(1))
    pairs = ((stem.with_suffix(".blend"), stem.with_suffix(".png")) for stem in stems)
    return next(pair for pair in pairs if not any(map(os.path.lexists, pair)))


def _open_in_blender(blend: Path, plugins: list[Path]) -> str:
    """Uses a new Blender profile beside the gym, so that the user's preferences are neither read nor written."""
    program = bpy.app.binary_path or shutil.which("blender")
    if not program:
        return "To walk it yourself, put Blender on PATH, or open the .blend with Footfall installed"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "There is no display, so Blender was not opened"
    profile = blend.parent / "blender-profile"
    extension = profile / "extensions" / "user_default" / "footfall"
    extension.mkdir(parents=True, exist_ok=True)
    for name in _EXTENSION_FILES:
        if (_PACKAGE_ROOT / name).is_dir():
            shutil.copytree(_PACKAGE_ROOT / name, extension / name, dirs_exist_ok=True)
        else:
            shutil.copy(_PACKAGE_ROOT / name, extension)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("BLENDER_USER_")}
    flags = ("--factory-startup", "--addons", "bl_ext.user_default.footfall")
    loading = "".join(_LOAD_PLUGIN.format(str(path.resolve())) for path in plugins)
    with (profile / "log.txt").open("w") as log:
        process = subprocess.Popen(
            [program, *flags, blend, "--python-expr", loading + _FRAME_THE_GYM],
            env=environment | {"BLENDER_USER_RESOURCES": str(profile)},
            cwd=blend.parent, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True,
        )  # fmt: skip
    return f"Opening it in Blender (process {process.pid}). Press Walk in the sidebar's Footfall tab"
