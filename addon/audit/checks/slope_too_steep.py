"""A slope that is only just too steep, and shuts off an area."""

from dataclasses import replace

from ...settings import Settings
from .near_miss import RAISE, near_miss_kind


def _abler(settings: Settings, limit: float) -> Settings:
    ground, stair = (min(89.0, angle * RAISE) for angle in (settings.max_ground_angle, settings.max_stair_angle))
    return replace(settings, max_ground_angle=ground, max_stair_angle=stair)


SLOPE_TOO_STEEP = near_miss_kind("slope_too_steep", "Slope too steep", _abler)
