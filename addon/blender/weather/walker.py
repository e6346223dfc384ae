"""Moves the weather with a walking player, and works out its push and shelter."""

from dataclasses import dataclass

from bpy.types import Scene

from ...vectors import Vec3, view_direction
from ...weather import Sample
from ...weather.sample import DRY_VISIBILITY
from ...weather.wording import clock_text, title
from ..accessors import properties_of
from ..level.level import Level
from ..runtime import runtime
from . import builder, ticking
from .pose import Viewer
from .preview import PreviewState, preview_of
from .rig import rig_of
from .settings import scene_weather, settings_of

_WINDBREAK = 3.0  # A wall this many metres upwind shelters the player.


@dataclass(frozen=True)
class WalkerWeather:
    push: tuple[float, float]  # m/s² in world X and Y.
    lines: list[str]
    wind: tuple[float, float] = (0.0, 0.0)  # m/s, and none in shelter.


def follow_walker(
    scene: Scene, level: Level, eye: Vec3, heading: float, pitch: float, head: Vec3 | None = None
) -> WalkerWeather | None:
    """Once in each frame of a walk, in metres and degrees. `head` is where the player is, if not at the eye."""
    current = preview_of(scene)
    if current is None or not builder.is_intact(rig_of(scene)):
        return None
    current.walker = Viewer(eye, view_direction(heading, pitch), properties_of(scene).far_clipping)
    head = head or eye
    roofed = level.world.ray(head, (0.0, 0.0, 1.0)) is not None
    sample = ticking.step(scene, current, muffled=roofed).world.sample()
    east, north, speed = sample.figures.wind_x, -sample.figures.wind_z, sample.wind_speed
    sheltered = roofed or (
        speed > 0 and level.world.ray(head, (-east / speed, -north / speed, 0.0), _WINDBREAK) is not None
    )
    pushes = scene_weather(scene).push_player and not sheltered and speed > 1e-6
    strength = sample.effects.debris_push / speed if pushes else 0.0
    lines = [
        f"{title(sample.state)} {clock_text(sample.hour)}{', sheltered' if sheltered else ''}",
        f"Sight {sight_range(sample):.0f} m, hearing {hearing_range(scene, sample):.0f} m",
    ]
    return WalkerWeather(
        (east * strength + 0.0, north * strength + 0.0), lines, (0.0, 0.0) if sheltered else (east, north)
    )


def release_walker(scene: Scene) -> None:
    """Safe to call when no walk was followed, and during a save, which ends the walk while the rig is detached."""
    if (current := runtime[PreviewState].current) and current.scene_id == scene.session_uid:
        current.release_walker()


def sight_range(sample: Sample) -> float:
    return DRY_VISIBILITY * sample.effects.sight_scale


def hearing_range(scene: Scene, sample: Sample) -> float:
    return settings_of(scene).hearing_range * sample.effects.hearing_scale
