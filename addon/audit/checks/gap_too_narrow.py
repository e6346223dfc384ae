"""A gap that is only just too narrow, and shuts off an area."""

from dataclasses import replace

from ...settings import Settings
from .near_miss import LOWER, near_miss_kind


def _abler(settings: Settings, limit: float) -> Settings:
    radius = settings.capsule_radius * LOWER
    return replace(settings, capsule_radius=radius, capsule_height=settings.standing_height - 2 * radius)


GAP_TOO_NARROW = near_miss_kind("gap_too_narrow", "Gap too narrow", _abler)
