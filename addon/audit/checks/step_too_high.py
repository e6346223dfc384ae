"""A step that is only just too high, and shuts off an area."""

from dataclasses import replace

from ...settings import Settings
from .near_miss import RAISE, near_miss_kind


def _abler(settings: Settings, limit: float) -> Settings:
    if settings.use_auto_stepping:
        return replace(settings, max_step_height=settings.step_limit * RAISE)
    return replace(settings, min_step_height=settings.step_limit * RAISE)


STEP_TOO_HIGH = near_miss_kind("step_too_high", "Step too high", _abler)
