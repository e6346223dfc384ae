"""Adding and removing the scene's states and climates."""

from dataclasses import replace

from bpy.types import Scene

from ...errors import InputError
from ...values import identifier
from .editing import edited_climate, edited_state
from .settings import apply_weather, scene_weather, settings_of


def add_entry(scene: Scene, kind: str, name: str) -> None:
    """A copy of the state or climate that is being edited, which then takes its place in the editor."""
    preset, editor = scene_weather(scene), settings_of(scene).state_editor
    options, registry = preset.options, preset.options.registry()
    name = identifier("The name", "_".join(name.lower().split()))
    if name in (registry.states if kind == "STATE" else registry.climates):
        raise InputError(f"There is already a {kind.lower()} named {name}")
    if kind == "STATE":
        original = edited_state(preset, editor)
        registry.states[name] = replace(original, id=name, sources=())
        # It leads on to what its original does, or the schedule could never leave it.
        registry.patch_climate(
            options.climate, {"transitions": {name: dict(edited_climate(preset).successors(original.id))}}
        )
        editor.chosen = name
    else:
        registry.climates[name] = replace(edited_climate(preset), id=name, sources=())
        options = replace(options, climate=name)
    apply_weather(scene, replace(preset, options=options.with_registry(registry)))


def remove_entry(scene: Scene, kind: str) -> None:
    preset = scene_weather(scene)
    options, registry = preset.options, preset.options.registry()
    if kind == "STATE":
        name = edited_state(preset, settings_of(scene).state_editor).id
        if starter := next((each for each in options.climates if each.start == name), None):
            raise InputError(f"The climate {starter.id} starts in {name}; give it another start first")
        registry.remove_state(name)
        options = replace(options, start=None if options.start == name else options.start)
    else:
        registry.remove_climate(options.climate)
        if not registry.climates:
            raise InputError("The last climate cannot be removed")
        options = replace(options, climate=next(iter(registry.climates)))
    apply_weather(scene, replace(preset, options=options.with_registry(registry)))
