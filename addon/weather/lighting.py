"""The colours and lights for a sample. They follow from its figures, so an added state has a look too.

Colours are linear, and directions are Blender's: +X east, +Y north, +Z up.
"""

from math import cos, exp, log, pi, sin
from typing import NamedTuple

from ..vectors import Vec3, scaled
from .entries import Figures
from .sample import DRY_VISIBILITY, Sample, clamp

_FOG_FADE = 20.0  # Metres below the dry visibility within which the fog fades to none.
_NOON_TILT = 0.62  # Radians south of straight up.


class Lighting(NamedTuple):
    zenith: Vec3
    horizon: Vec3  # Also the fog's colour.
    cloud_light: Vec3
    cloud_shade: Vec3
    cover: float
    stars: float
    lamp_direction: Vec3  # Towards the sun, or at night the moon.
    lamp_colour: Vec3
    lamp_strength: float
    disc: Vec3
    daylight: float


def fog_density(visibility: float, distance_scale: float = 1.0) -> float:
    """Extinction per metre, which leaves 5% of contrast at the visibility."""
    return -log(0.05) / (max(visibility, 0.5) * distance_scale) * clamp((DRY_VISIBILITY - visibility) / _FOG_FADE)


def gentle_flash(seconds: float) -> float:
    """For Reduce Flashes: one faint, slow swell in place of the double flash."""
    return 0.06 * sin(pi * seconds / 1.5) ** 2 if 0 <= seconds < 1.5 else 0.0


def mixed(a: Vec3, b: Vec3, share: float) -> Vec3:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def ramp(low: float, high: float, value: float) -> float:
    share = clamp((value - low) / (high - low))
    return share * share * (3 - 2 * share)


def lighting_of(sample: Sample) -> Lighting:
    figures = sample.figures
    turn = (sample.day_fraction - 0.25) * 2 * pi
    sun = (cos(turn), -sin(turn) * sin(_NOON_TILT), sin(turn) * cos(_NOON_TILT))
    daylight = ramp(-0.28, 0.3, sun[2]) ** 1.5
    dusk = exp(-(((sun[2] - 0.02) / 0.2) ** 2))
    closed = clamp((1 - figures.sky_scale) / 0.1)
    heat, bright = figures.haze, max(1.0, figures.sky_scale)

    def lit(day: Vec3, evening: Vec3, night: Vec3, overcast: Vec3) -> Vec3:
        open_sky = mixed(day, evening, dusk)
        return mixed(night, scaled(mixed(open_sky, overcast, closed), bright), daylight)

    dry_fog = ramp(110, 40, figures.visibility) * (1 - clamp(figures.rain / 5))
    grey = _overcast_colour(figures, dry_fog)
    horizon = mixed((0.42, 0.62, 0.92), (1.3, 0.6, 0.17), heat)
    zenith = mixed((0.04, 0.17, 0.62), (0.62, 0.2, 0.05), heat)
    shade = scaled(grey, 0.36 - 0.28 * clamp(figures.rain / 15) + 0.55 * dry_fog)
    is_day = sun[2] > 0
    sun_colour = mixed(mixed((1.0, 0.94, 0.84), (1.0, 0.7, 0.38), heat), (1.0, 0.42, 0.15), dusk)
    colour = sun_colour if is_day else (0.5, 0.64, 1.0)
    above = ramp(0.0, 0.1, abs(sun[2]))
    through_cloud = 1 - closed * (0.88 - 0.45 * min(1.0, max(grey)))
    return Lighting(
        zenith=lit(zenith, (0.1, 0.16, 0.42), (0.004, 0.009, 0.028), grey),
        horizon=lit(horizon, (1.5, 0.55, 0.22), scaled((0.018, 0.027, 0.052), min(1.0, figures.sky_scale)), grey),
        cloud_light=lit((1.7, 1.65, 1.6), (2.0, 0.85, 0.45), (0.04, 0.052, 0.085), scaled(grey, 1.9)),
        cloud_shade=lit((0.55, 0.63, 0.8), (0.35, 0.22, 0.3), (0.008, 0.012, 0.022), shade),
        cover=(0.3 + 0.17 * ramp(4, 8, sample.wind_speed)) * (1 - heat) * (1 - closed) + closed,
        stars=ramp(0.15, 0.0, daylight),
        lamp_direction=sun if is_day else scaled(sun, -1),
        lamp_colour=mixed(colour, (0.9, 0.95, 1.0), closed),
        lamp_strength=(3.0 + 1.5 * heat if is_day else 0.25) * above * through_cloud,
        disc=scaled(colour, (1 + 1.5 * heat if is_day else 0.06) * (1 - closed) * ramp(0.0, 0.02, abs(sun[2]))),
        daylight=daylight,
    )


def _overcast_colour(figures: Figures, dry_fog: float) -> Vec3:
    """Rain turns the grey to slate, and violent wind turns it to olive and then to a deep teal."""
    rain = clamp(figures.rain / 60) ** 0.35
    tint = mixed((0.95, 0.98, 1.04), (0.45, 0.68, 1.15), rain)
    tint = mixed(tint, (1.75, 2.0, 1.55), clamp(figures.debris_push / 8))
    tint = mixed(tint, (1.1, 2.4, 2.9), clamp((figures.debris_push - 8) / 10))
    return scaled(tint, (0.7 * min(1.0, figures.sky_scale) ** 3 * (1 - 0.6 * rain) + 0.01) * (1 + 0.5 * dry_fog))
