"""The settings that belong to the user and not to the scene: keys, mouse, and where Godot is."""

from typing import Any

from bpy.props import StringProperty
from bpy.types import AddonPreferences, Context

from ..settings import Settings, specs_of
from .accessors import PACKAGE, preferences
from .properties import read_values, stored_property, write_values
from .registration import registration

PERSONAL = [spec for spec in specs_of(Settings).values() if spec.personal]


def _mark_unsaved(_: Any, context: Context) -> None:
    context.preferences.is_dirty = True


class FootfallPreferences(AddonPreferences):
    """The panels give it its `draw`."""

    bl_idname = PACKAGE


FootfallPreferences.__annotations__ = {spec.name: stored_property(spec, _mark_unsaved) for spec in PERSONAL}
FootfallPreferences.__annotations__["godot_path"] = StringProperty(
    name="Godot", description="The program that Play in Godot starts. Left empty, it is looked for on PATH",
    subtype="FILE_PATH", update=_mark_unsaved,
)  # fmt: skip


def read_personal() -> dict[str, Any]:
    holder = preferences()
    return read_values(holder, PERSONAL) if holder else {}


def write_personal(settings: Settings) -> None:
    if holder := preferences():
        write_values(holder, PERSONAL, settings)


register, unregister = registration(classes=[FootfallPreferences])
