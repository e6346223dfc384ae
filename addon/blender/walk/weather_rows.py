"""The weather's rows in the in-walk menu."""

from typing import Any

from bpy.types import Scene

from ...errors import InputError
from ...menu.rows import Field
from ...settings import SettingSpec
from ..properties import tidy
from ..scene_settings import require_editable
from ..weather import ticking
from ..weather.presets import scene_weather
from ..weather.preview import preview_of
from ..weather.properties import LAYERS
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

    def call_for(state: str) -> None:
        if state == _OFF:
            ticking.stop()
        else:  # With no blend, so that the row and the view show the choice at once.
            ticking.start(scene).call_for(scene, state, 0.0)
        journal.loose = _LABEL

    def of_property(name: str, **limits: Any) -> Field:
        declared = scene.footfall.weather.bl_rna.properties[name]
        kind: Any = "switch" if declared.type == "BOOLEAN" else "number"

        def read() -> Any:
            value = getattr(scene.footfall.weather, name)
            return round(tidy(value), 2) if kind == "number" else value

        def write(value: Any) -> None:
            require_editable(scene, "its weather cannot change")
            setattr(scene.footfall.weather, name, value)
            journal.loose = _LABEL

        spec = SettingSpec(kind, declared.default, "Weather", declared.name, declared.description, **limits)
        return Field(spec, read, write, lambda: preview_of(scene) is not None)

    choice = SettingSpec(
        "choice", _OFF, "Weather", "Weather", "Call for a state, or turn the preview off", choices=(_OFF, *states)
    )
    return [
        Field(choice, read_state, call_for),
        of_property("time_of_day", high=23.9),
        of_property("playing"),
        of_property("time_scale", low=1, high=3600),
        *map(of_property, ("auto_schedule", "push_player", "use_sound", "use_wet_surfaces", *LAYERS)),
    ]
