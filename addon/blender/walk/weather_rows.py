"""The weather's rows in the in-walk menu."""

from typing import Any

from bpy.types import Scene

from ...errors import InputError
from ...menu.rows import Field
from ...settings import SettingSpec
from ..properties import tidy
from ..scene_settings import require_editable
from ..weather import ticking
from ..weather.preview import preview_of
from ..weather.properties import FootfallWeather
from ..weather.settings import LAYERS, scene_weather, settings_of
from .journal import Journal

_OFF = "(off)"  # No state's id has brackets.
_LABEL = "Change Weather"


def weather_fields(scene: Scene, journal: Journal) -> list[Field]:
    """The state comes first. There are none if the scene's weather cannot be read."""
    try:
        states = [state.id for state in scene_weather(scene).options.states]
    except InputError:
        return []

    def read_state() -> str:
        current = preview_of(scene)
        return current.playback(scene).state_at(current.game_seconds(scene)) if current else _OFF

    def force(state: str) -> None:
        if state == _OFF:
            ticking.stop()
        else:  # With no blend, so that the row and the view show the choice at once.
            ticking.start(scene).force(scene, state, 0.0)
        journal.shared_label = _LABEL

    def of_property(name: str) -> Field:
        declared: Any = FootfallWeather.bl_rna.properties[name]
        kind: Any = "switch" if declared.type == "BOOLEAN" else "number"

        def read() -> Any:
            value = getattr(settings_of(scene), name)
            return round(tidy(value), 2) if kind == "number" else value

        def write(value: Any) -> None:
            require_editable(scene, "its weather cannot change")
            setattr(settings_of(scene), name, value)
            journal.shared_label = _LABEL

        limits: Any = {"low": declared.soft_min, "high": tidy(declared.soft_max)} if kind == "number" else {}
        spec = SettingSpec(kind, declared.default, "Weather", declared.name, declared.description, **limits)
        return Field(spec, read, write, lambda: preview_of(scene) is not None)

    choice = SettingSpec(
        "choice", _OFF, "Weather", "Weather", "Call for a state, or turn the preview off", choices=(_OFF, *states)
    )
    names = ("time_of_day", "playing", "time_scale", "auto_schedule", "push_player", "use_sound", "use_wet_surfaces")
    return [Field(choice, read_state, force), *map(of_property, (*names, *LAYERS))]
