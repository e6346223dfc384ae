"""Chooses where a scene's audits are kept: with the user's Blender data, outside the .blend and its folder."""

import os
from pathlib import Path
from typing import Any

import bpy
from bpy.app import handlers
from bpy.types import Scene

from ...formats.audit_cache import cache_name
from ...worker.store import Store
from ..accessors import PACKAGE
from ..registration import registration
from .results import last_audit


def store_of(scene: Scene) -> Store:
    if not bpy.data.filepath:  # Blender removes this folder when it quits.
        return Store(Path(bpy.app.tempdir, "footfall-audits"), f"unsaved-{scene.session_uid}")
    path = Path(os.path.realpath(bpy.data.filepath))
    return Store(_user_folder(), cache_name(path.stem, f"{os.path.normcase(path)}\n{scene.name_full}"))


@handlers.persistent
def follow_the_file(*_: Any) -> None:
    """After the first save, or one under a new name, the result belongs to that file."""
    for scene in bpy.data.scenes:
        if (audit := last_audit(scene)) and audit.store.folder and audit.store != (store := store_of(scene)):
            audit.store.copy_caches(store)
            store.keep(audit.result)
            audit.store = store


def _user_folder() -> Path:
    if PACKAGE.startswith("bl_ext."):
        return Path(bpy.utils.extension_path_user(PACKAGE, path="audits"))
    return Path(bpy.utils.user_resource("DATAFILES", path="footfall-audits"))


register, unregister = registration(hooks=[(handlers.save_post, follow_the_file)])
