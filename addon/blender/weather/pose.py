"""Turns a snapshot of the weather into the value of every property of the rig. Showing and baking both use this."""

from math import atan2, cos, exp, hypot, log, pi, radians, sin
from typing import NamedTuple

from bpy.types import Scene
from mathutils import Vector

from ...formats.weather import WeatherPreset
from ...vectors import Vec3, add_scaled, scaled
from ...weather import Sample
from ...weather.lighting import Lighting, fog_density, gentle_flash, lighting_of, mixed, ramp
from ...weather.playback import Snapshot
from ...weather.sample import clamp
from ..accessors import preferences
from .bolt import SHAPES
from .channels import Channels
from .emitter import TRAVEL_PERIOD
from .overrides import FOG_REACH
from .particles import SHEET_RUN, SPLASH_BEATS
from .scene_values import scene_values
from .settings import WeatherSettings
from .sky import CLOUD_CIRCLE
from .wet import SURFACE

FALL_SPEED = 13.0
_NO_MIST = 1e5  # Metres. The Mist pass ignores the World's switch, so clear air is a great depth.
_FOG_HEADROOM = 6.0  # Metres of fog above the viewer and the level. More would hide the clouds.
_CURTAIN_RUN = 90.0  # The front starts this many metres before the viewer, and ends as far behind.
_FLASH_COLOUR = (0.1, 0.11, 0.15)


class Viewer(NamedTuple):
    eye: Vec3  # Metres.
    forward: Vec3
    far: float = 1000.0  # Metres to the far clipping plane.

    @property
    def heading(self) -> float:
        return atan2(-self.forward[0], self.forward[1]) * 180 / pi


class Pose:
    def __init__(
        self,
        snapshot: Snapshot,
        viewer: Viewer,
        rig: Scene,
        settings: WeatherSettings,
        preset: WeatherPreset,
        walking: bool,
    ) -> None:
        self.channels = Channels()
        self.sample: Sample = snapshot.world.sample()
        self._snapshot, self._viewer, self._settings, self._scale = snapshot, viewer, settings, rig["scale"]
        self._light: Lighting = lighting_of(self.sample)
        self._seconds, figures = snapshot.world.real_seconds, self.sample.figures
        self._wind = (figures.wind_x, -figures.wind_z)
        self._density = fog_density(figures.visibility, preset.fog_distance) if settings.use_fog else 0.0
        self._head_lamp = round(ramp(0.25, 0.05, self._light.daylight), 2) if settings.use_head_lamp else 0.0
        self._fog_top = max(rig["top"], viewer.eye[2] // 2 * 2 + 2) + _FOG_HEADROOM
        self._flash = self._lightning()
        self._air = add_scaled(self._light.horizon, _FLASH_COLOUR, self._flash)  # The colour of the fog.
        self._sky(has_backdrop=rig.get("Backdrop") is not None)
        self._fog()
        self._lamps()
        self._rain()
        self._airborne()
        self._curtain()
        if settings.use_wind_force:
            self.channels.aim("Wind", (*self._wind, 0.0))
            # During a walk it would move colliders, and the route would not replay without the weather.
            strength = 0.0 if walking else self.sample.wind_speed * settings.wind_force / self._scale
            self.channels.put("Wind", "field", "strength", strength)
        self.channels.scene = scene_values(self.sample, snapshot.washing_seconds, preset.rules)
        if settings.use_wet_surfaces:
            wetness = figures.wetness if settings.skip_soaking else self.sample.ground_wetness
            phase = self._seconds * 1.5 % 1 if figures.rain and wetness else 0.0
            surface = (round(wetness, 3), round(clamp(figures.rain / 10) ** 0.5, 2), phase)
            if settings.keep_world:
                self.channels.scene[SURFACE] = surface
            else:  # Shaders look in the world too, which is much cheaper to change than the scene.
                self.channels.put("Sky", "", f'["{SURFACE}"]', surface)

    def _sky(self, has_backdrop: bool) -> None:
        light, channels, keep = self._light, self.channels, self._settings.keep_world
        channels.put("Sun Light", "", "energy", 0.0 if keep else round(light.lamp_strength, 3))
        if keep:
            return
        # Clouds move with the distance that the air has gone, so a change of wind never makes them jump.
        drift, speed = self._snapshot.drift, self.sample.wind_speed
        around = (hypot(*drift) + self._seconds * 2) * 0.003 / CLOUD_CIRCLE
        channels.shade(
            "Sky",
            {
                "Zenith": light.zenith, "Horizon": self._air, "Cloud Light": light.cloud_light, "Disc": light.disc,
                "Cloud Shade": light.cloud_shade, "Cover": light.cover, "Stars": light.stars, "Flash": self._flash,
                "Wind Angle": atan2(self._wind[1], self._wind[0]) * ramp(0.5, 4, speed),
                "Stretch": 0.75 * ramp(4, 9, speed), "Sun": light.lamp_direction,
            },
        )  # fmt: skip
        if has_backdrop:
            channels.shade("Sky", {"Fog": self._density})
        else:
            channels.socket("Sky", "Drift", (-CLOUD_CIRCLE * sin(around), CLOUD_CIRCLE * (1 - cos(around)), 0.0))
        channels.aim("Sun", light.lamp_direction)
        channels.put("Sun Light", "", "color", tuple(round(part, 3) for part in light.lamp_colour))
        channels.put("Sun Light", "", "angle", radians(1 + 40 * ramp(0.6, 1.0, light.cover)))

    def _fog(self) -> None:
        x, y, _ = self._viewer.eye
        # With no fog the box is sent out of sight. Hiding it would make Blender rebuild its dependency graph.
        size, lid = (FOG_REACH / self._scale, self._fog_top) if self._density else (0.001 / self._scale, -1e4)
        self.channels.put("Fog", "", "location", scaled((x // 16 * 16, y // 16 * 16, lid), 1 / self._scale))
        self.channels.put("Fog", "", "scale", (size, size, size * 2))
        self.channels.shade("Fog Material", {"Colour": self._air, "Density": self._density * self._scale})
        depth = min(-log(0.05) / self._density, _NO_MIST) if self._density else _NO_MIST
        self.channels.put("Sky", "mist_settings", "use_mist", self._density > 0)
        self.channels.put("Sky", "mist_settings", "depth", float(f"{depth:.3g}") / self._scale)

    def _lamps(self) -> None:
        channels, viewer = self.channels, self._viewer
        channels.put("Head Lamp Light", "", "energy", 1100.0 * self._head_lamp / self._scale**2)
        if self._head_lamp:
            channels.put("Head Lamp", "", "location", scaled((*viewer.eye[:2], viewer.eye[2] + 0.08), 1 / self._scale))
            channels.aim("Head Lamp", (-viewer.forward[0], -viewer.forward[1], 0.12 - viewer.forward[2]))

    def _lightning(self) -> float:
        """Returns the strength of the flash."""
        channels, strike, viewer = self.channels, self._snapshot.world.last_strike, self._viewer
        flash = 0.0
        # A state called for during a paused flash must not inherit it.
        if strike and self._settings.use_lightning and self._snapshot.world.state.lightning:
            gently = getattr(preferences(), "reduce_flashes", False)
            flash = gentle_flash(self._seconds - strike.time) if gently else self.sample.flash
        channels.put("Flash Light", "", "energy", flash * (1.0 + 2.0 * exp(-strike.distance / 1500)) if strike else 0.0)
        channels.modify("Bolt", "Shape", strike.id % SHAPES + 1 if strike and flash else 0)
        if strike and flash:
            east, north = sin(radians(strike.bearing)), cos(radians(strike.bearing))
            channels.aim("Flash", (east, north, 0.8))
            channels.socket("Sky", "Strike", Vector((east, north, 0.4)).normalized()[:])
            # Drawn nearer than it is, and smaller to match, so that fog and clipping leave it visible.
            reach = max(1.0, min(strike.distance, 0.7 * viewer.far, 3.2 / max(self._density, 1e-6)))
            height = reach * (0.45 + 0.5 * exp(-strike.distance / 1200))
            foot = (viewer.eye[0] + east * reach, viewer.eye[1] + north * reach, viewer.eye[2])
            channels.put("Bolt", "", "location", scaled(foot, 1 / self._scale))
            channels.put("Bolt", "", "rotation_euler", (0.0, 0.0, -radians(strike.bearing)))
            channels.put("Bolt", "", "scale", (height / self._scale,) * 3)
            glow = scaled((0.8, 0.85, 1.2), 14 * exp(self._density * reach * 0.5))
            channels.put("Bolt", "", "color", (*glow, flash**1.5))
        return flash

    def _emit(self, role: str, count: float, colour: Vec3, alpha: float, rise: float, velocity: Vec3) -> None:
        """`rise` is how fast the particles, or their texture, move upward."""
        self.channels.feed(role, {"Count": round(count)})
        if round(count):
            east, south = self._snapshot.drift
            travel = tuple(part % TRAVEL_PERIOD for part in (east, -south, rise * self._seconds))
            eye, forward, _ = self._viewer
            self.channels.feed(role, {"Viewer": eye, "Forward": forward, "Travel": travel, "Velocity": velocity})
            self.channels.put(role, "", "color", tuple(round(part, 4) for part in (*colour, alpha)))

    def _rain(self) -> None:
        settings, figures = self._settings, self.sample.figures
        tint = mixed(self._air, (max(self._air),) * 3, 0.5)
        colour = add_scaled((0.05 * self._light.daylight + 0.01,) * 3, tint, 2.6)
        falling = (*self._wind, -FALL_SPEED)
        self._emit("Rain", figures.drops * settings.use_rain, colour, self._head_lamp, -FALL_SPEED, falling)
        self._splashes(round(30 * clamp(figures.rain / 60) ** 0.5) * 50 * settings.use_splashes, colour)
        self._sheets(figures.sheets * settings.use_sheets, colour, falling)

    def _sheets(self, amount: float, colour: Vec3, falling: Vec3) -> None:
        """They follow the viewer in small steps, so that in most frames their geometry stands."""
        self.channels.feed("Sheets", {"Count": 20 * (amount > 0)})
        if amount:
            strength = amount * (0.4 + 0.35 * ramp(10, 50, self.sample.wind_speed))
            eye, forward = _stepped(self._viewer.eye, 0.5), _stepped(self._viewer.forward, 0.2)
            self.channels.feed("Sheets", {"Viewer": eye, "Forward": forward, "Velocity": falling, "Strength": strength})
            run = FALL_SPEED * self._seconds + 0.7 * hypot(*self._snapshot.drift)
            self.channels.put("Sheets", "", "color", (*colour, run / SHEET_RUN % 1))

    def _splashes(self, count: int, colour: Vec3) -> None:
        """Like the sheets, they move in steps."""
        self.channels.feed("Splashes", {"Count": count})
        if count:
            facing = radians(round(self._viewer.heading / 30) * 30)
            forward = (-sin(facing), cos(facing), 0.0)
            x, y = (round(eye / 2) * 2 + ahead * 6 for eye, ahead in zip(self._viewer.eye[:2], forward, strict=False))
            self.channels.feed("Splashes", {"Viewer": (x, y, self._fog_top), "Forward": forward})
            lit = (part + self._head_lamp * 0.25 for part in colour)
            self.channels.put("Splashes", "", "color", (*lit, self._seconds * 4 / SPLASH_BEATS % 1))

    def _airborne(self) -> None:
        settings, figures, air, speed = self._settings, self.sample.figures, self._air, self.sample.wind_speed
        downwind = (*self._wind, 0.0) if speed > 0.01 else (1.0, 0.0, 0.0)
        mist = figures.mist_per_second * settings.use_mist
        self._emit("Mist", min(40, 20 + mist) * (mist > 0), scaled(air, 1.7), clamp(mist / 10), -0.1, (1.0, 0.0, 0.0))
        ash = figures.ash_per_second * 20 * settings.use_ash
        self._emit("Ash", ash, scaled(air, 0.06), 1.0, -0.5, (0.0, 0.0, self._seconds * 0.25 % 16))
        blown = ramp(4.5, 8, speed) * settings.use_debris
        leaves = blown * 420 + min(figures.debris_push, 40) * 25 * settings.use_debris
        tint = mixed((1.0, 1.0, 1.0), (0.3, 0.3, 0.3), clamp(figures.rain / 15))
        self._emit("Debris", leaves, tint, 1.0, -0.4, (0.0, 0.0, self._seconds * 0.8 % 16))
        dust = mixed(scaled((1.5, 1.3, 1.0), air[1]), scaled(air, 2.6), clamp(figures.rain / 5))
        self._emit("Dust", 16 * (blown > 0), dust, blown * 0.6, -1.0, downwind)
        haze = figures.haze * settings.use_haze * self._light.daylight
        self._emit("Haze", 14 * (haze > 0), scaled(air, 1.8), haze * 0.32, -0.5, (0.0, 0.0, 1.0))

    def _curtain(self) -> None:
        world, front = self._snapshot.world, self.sample.front
        before, after = world.blend_origin, world.state.figures
        change = max(clamp(abs(after.rain - before.rain) / 10), clamp(abs(after.visibility - before.visibility) / 150))
        direction = Vector((front.direction[0], -front.direction[1], 0.0)).normalized()
        strength = change**0.5 * clamp(sin(pi * front.progress) * 3) * direction.length * self._settings.use_curtain
        self.channels.feed("Curtain", {"Count": 28 * (strength > 0.001)})
        if strength > 0.001:
            travel = ((front.progress * 2 - 1) * _CURTAIN_RUN, 0.0, -FALL_SPEED * self._seconds % TRAVEL_PERIOD)
            lean = (direction.x * -0.2, direction.y * -0.2, -1.0)
            self.channels.feed(
                "Curtain", {"Viewer": self._viewer.eye, "Forward": direction[:], "Travel": travel, "Velocity": lean}
            )
            shade = scaled(self._air, 0.18 if max(before.rain, after.rain) else 1.1)
            self.channels.put("Curtain", "", "color", (*shade, strength * 0.85))


def _stepped(values: Vec3, step: float) -> tuple[float, ...]:
    return tuple(round(each / step) * step for each in values)
