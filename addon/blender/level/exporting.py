"""Sends marks through Blender's glTF and FBX exporters as words and names, when they export custom properties."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import bpy
from bpy.types import Object

from ..markers import MARKERS
from ..markers.placed import SIZE
from ..properties import signed
from ..runtime import runtime
from .collision_marks import COLLISION, LAYERS, inherited_marks, marks_of, own_marks


class ExportedMarks:
    """For one export. The files have no collections, so each object takes along what it inherits."""

    def __init__(self) -> None:
        self._inherited = inherited_marks(bpy.context.scene)

    def of(self, holder: Any) -> dict[str, Any]:
        """Each mark's value, or None where there is nothing to write."""
        holder = getattr(holder, "original", holder)
        values = {mark: mark.get(holder) for mark in marks_of(holder)}
        if isinstance(holder, Object) and holder in self._inherited:
            mode, layers = own_marks(holder).over(self._inherited[holder])
            values.update({COLLISION: mode, LAYERS: signed(layers)})
        found: dict[str, Any] = {}
        for mark, value in values.items():
            if value != mark.default:
                found[mark.name] = value.name if isinstance(value, Object) else value
            else:  # A value that is not understood stays the user's to mend.
                stored = mark.stored(holder) if mark.warning(holder) else None
                found[mark.name] = stored if isinstance(stored, str | int | float) else None
        is_cube = isinstance(holder, Object) and holder.type == "EMPTY" and holder.empty_display_type == "CUBE"
        if is_cube and any(marker.is_on(holder) for marker in MARKERS):
            found[SIZE.name] = holder.empty_display_size
        return found


class GltfExtension(ExportedMarks):
    """The glTF exporter calls these hooks by name."""

    def gather_node_hook(self, exported: Any, holder: Any, settings: dict[str, Any]) -> None:
        if settings["gltf_extras"]:
            extras = (exported.extras or {}) | self.of(holder)
            exported.extras = {name: value for name, value in extras.items() if value is not None} or None

    gather_material_hook = gather_node_hook


class _FbxExporter:
    original_save: Callable[..., Any] | None = None


def register() -> None:
    """The FBX exporter has no hooks, and drops a custom property that has a Blender property's name. So wrap it."""
    with suppress(ImportError):
        exporter: Any = import_module("io_scene_fbx.export_fbx_bin")
        runtime[_FbxExporter].original_save = exporter.save_single
        exporter.save_single = _with_marks(exporter, exporter.save_single)


def unregister() -> None:
    if original := runtime[_FbxExporter].original_save:
        vars(import_module("io_scene_fbx.export_fbx_bin"))["save_single"] = original


def _with_marks(exporter: Any, save: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(save)
    def save_with_marks(*arguments: Any, **options: Any) -> Any:
        marks, write = ExportedMarks(), exporter.fbx_data_element_custom_properties

        def write_with_marks(element: Any, holder: Any) -> None:
            write(element, holder)
            items = [item for item in marks.of(holder).items() if item[1] is not None]
            write(element, SimpleNamespace(items=lambda: items, bl_rna=SimpleNamespace(properties=())))

        exporter.fbx_data_element_custom_properties = write_with_marks
        try:
            return save(*arguments, **options)
        finally:
            exporter.fbx_data_element_custom_properties = write

    return save_with_marks
