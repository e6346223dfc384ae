"""Everything that touches bpy: properties, reading the level, the running walk and the overlays."""

from . import (
    added_settings,
    audit,
    export_on_save,
    guides,
    marker_overlay,
    preferences,
    scene_settings,
    scenery,
    sign_overlay,
    weather,
)
from .level import cache
from .level import overlay as collision_overlay
from .level import properties as marks
from .registration import registration
from .runtime import runtime
from .walk import jump_picker, session

_PARTS = (
    preferences, scene_settings, added_settings, export_on_save, marks, cache, collision_overlay, guides,
    sign_overlay, marker_overlay, audit, weather, scenery, session, jump_picker,
)  # fmt: skip


register, unregister = registration(parts=_PARTS, cleanup=runtime.clear)
