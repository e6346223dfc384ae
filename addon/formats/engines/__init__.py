"""Game engines: their stock players as profiles, and presets in their own field names and units."""

from ...settings.profiles import PROFILES
from .dialects import DIALECTS
from .exporting import Export, export_preset, plan_export
from .importing import import_preset
from .profiles import profile_preset

__all__ = ["DIALECTS", "PROFILES", "Export", "export_preset", "import_preset", "plan_export", "profile_preset"]
