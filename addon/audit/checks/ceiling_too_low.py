"""A ceiling that is only just too low, and shuts off an area."""

from dataclasses import replace

from ...settings import Settings
from .near_miss import LOWER, near_miss_kind


def _abler(settings: Settings, limit: float) -> Settings:
    height = limit * LOWER
    radius = min(settings.capsule_radius, height / 2)
    return replace(settings, capsule_radius=radius, capsule_height=height - 2 * radius)


CEILING_TOO_LOW = near_miss_kind("ceiling_too_low", "Ceiling too low", _abler)
