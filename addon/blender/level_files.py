"""Opens a level file in place of the current one, for the command line."""

from pathlib import Path

import addon_utils
import bpy

from ..errors import InputError
from .weather.lifecycle import not_resuming

_IMPORTERS = {
    ".glb": ("import_scene", "gltf", "io_scene_gltf2"),
    ".gltf": ("import_scene", "gltf", "io_scene_gltf2"),
    ".fbx": ("import_scene", "fbx", "io_scene_fbx"),
    ".obj": ("wm", "obj_import", ""),
}


def open_level(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix != ".blend" and suffix not in _IMPORTERS:
        raise InputError(f"{path}: a level must be a .blend, .glb, .gltf, .obj or .fbx file")
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        if suffix == ".blend":
            with not_resuming():
                bpy.ops.wm.open_mainfile(filepath=str(path.absolute()), load_ui=False, use_scripts=False)
            return
        open_empty_file()
        module, operator, addon = _IMPORTERS[suffix]
        if addon and not addon_utils.check(addon)[1]:
            addon_utils.enable(addon)
        getattr(getattr(bpy.ops, module), operator)(filepath=str(path.absolute()))
    except RuntimeError as error:
        raise InputError(f"{path}: Blender could not read it: {_cause(path, error)}") from None


def open_empty_file() -> None:
    # The factory start-up file, so that the user's own units and settings do not leak in.
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def _cause(path: Path, error: RuntimeError) -> str:
    with path.open("rb") as file:
        if b"KHR_draco_mesh_compression" in file.read(10_000_000):
            return "it is Draco-compressed, which this build of Blender cannot decode; export it without compression"
    lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
    return lines[-1].strip().removeprefix("Error: ") if lines else "no reason given"
