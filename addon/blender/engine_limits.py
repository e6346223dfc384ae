"""Which settings would not arrive in the scene's engine, for the panels and the menu to say so."""

from functools import lru_cache

from bpy.types import Scene

from ..formats.engines import DIALECTS
from ..settings import Settings
from ..settings.scope import has_effect
from .scene_presets import scene_engine


def lost_settings(scene: Scene, settings: Settings) -> dict[str, str]:
    """A note by the name of each setting that matters to this player, and that an export would list as lost."""
    return _lost(scene_engine(scene), settings)


@lru_cache(maxsize=4)
def _lost(engine: str, settings: Settings) -> dict[str, str]:
    if engine not in DIALECTS:
        return {}
    dialect = DIALECTS[engine]
    names = (name for name in dialect.not_expressed(settings) if has_effect(name, settings))
    return dict.fromkeys(names, f"{dialect.label} cannot express this")
