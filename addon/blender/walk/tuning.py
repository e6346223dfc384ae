"""The menu's pages, and what a change in them does to the scene and to the walk."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bpy.types import Scene

from ...errors import InputError
from ...menu.rows import Field
from ...settings import Settings, SettingSpec, specs_of
from ...settings.derived import JUMP_HEIGHT, STANDING_HEIGHT, STEP_LIMIT, capsule_height_for, jump_power_for
from ...settings.modes import START_MODES
from ...walk.walk import Walk
from ..accessors import properties_of
from ..engine_limits import lost_settings
from ..properties import read_values
from ..scene_settings import has_effect, read_settings, require_editable, write_settings
from .cameras import external_camera
from .journal import Edit, Journal
from .weather_rows import weather_fields

QUICK = "Quick"
_PAGES = {  # Each page's groups. One that is not named here, such as another add-on's, goes with the abilities.
    "Player": ("Body", "Movement", "Stepping"),
    "Abilities": ("Abilities",),
    "Camera": ("Camera", "Third Person", "View"),
    "Weather": (),
    "Controls": ("Input", "Gamepad", "Menu"),
    "More": ("Objects", "Classic Walk", "Helicopter", "Layers", "Advanced", "Debug Camera", "Visualizer", "Profiler"),
}
_PANEL_ONLY = "Mode"  # It says how the next walk starts. The first page changes this one.
_MODE = SettingSpec(
    "choice", "walk", QUICK, "Mode", "Walk, glide with no gravity, or fly", choices=START_MODES, name="mode"
)


class Tuning:
    def __init__(self, walk: Walk, scene: Scene, journal: Journal) -> None:
        self._walk, self._journal, self._scene = walk, journal, scene

    def pages(self, move_objects: Field) -> dict[str, list[Field | str]]:
        walk, specs = self._walk, specs_of(Settings)
        declared = {name: self._declared(spec) for name, spec in specs.items() if spec.group != _PANEL_ONLY}
        weather = [self._guarded(each) for each in weather_fields(self._scene, self._journal)]
        quick: list[Field | str] = [
            self._derived(STANDING_HEIGHT, 6, "capsule_height", capsule_height_for),
            declared["capsule_radius"],
            self._field(STEP_LIMIT, lambda: walk.settings.step_limit, self._change_step_limit, "max_step_height"),
            *(declared[name] for name in ("max_ground_angle", "walk_speed", "run_speed")),
            self._derived(JUMP_HEIGHT, 2, "jump_power", jump_power_for),
            "This walk",
            declared["camera_mode"],
            Field(_MODE, lambda: walk.mode, walk.change_mode),
            *weather[:1],
            move_objects,
        ]
        groups: dict[str, list[Field]] = {}
        for field in declared.values():
            groups.setdefault("Layers" if field.spec.kind == "mask" else field.spec.group, []).append(field)
        pages, unknown = {QUICK: quick}, [name for name in groups if not any(name in each for each in _PAGES.values())]
        for title, names in _PAGES.items():
            pages[title] = []
            for name in [*names, *unknown] if title == "Abilities" else names:
                pages[title] += [name, *groups[name]]
        pages["Weather"] += weather
        return {title: fields for title, fields in pages.items() if fields}

    def _change_step_limit(self, height: float) -> None:
        rolled_over = min(height, self._walk.settings.min_step_height)
        self.change("max_step_height", height, use_auto_stepping=True, min_step_height=rolled_over)

    def change(self, name: str, value: Any, **others: Any) -> None:
        """Writes a setting where its panel shows it, and gives the walk whatever follows from that."""
        scene, spec, walk = self._scene, specs_of(Settings)[name], self._walk
        wanted = replace(walk.settings, **{name: value})
        if spec.personal:
            write_settings(scene, wanted, personal_too=True, only=[name])
            walk.change({name: value})
            return
        require_editable(scene)
        if name == "camera_mode":
            external_camera(scene, wanted)
        before = read_settings(scene)
        values = {name: value, **others, **_eye_following(walk.settings, wanted)}
        stored = read_values(properties_of(scene), [specs_of(Settings)[key] for key in values])
        undo, redo = (partial(write_settings, scene, Settings(**each), only=values) for each in (stored, values))
        redo()
        self._journal.add(Edit(spec.label, undo, redo), merging=True)
        after = read_settings(scene)  # A body object overrules the typed size.
        changed = [key for key in specs_of(Settings) if key in values or getattr(before, key) != getattr(after, key)]
        walk.change({key: getattr(after, key) for key in changed})

    def _declared(self, spec: SettingSpec) -> Field:
        return self._field(spec, lambda: getattr(self._walk.settings, spec.name), partial(self.change, spec.name))

    def _derived(self, spec: SettingSpec, digits: int, name: str, convert: Callable[[float, Settings], float]) -> Field:
        """A figure that is stored as the setting `name`."""
        walk = self._walk
        return self._field(
            spec,
            lambda: round(getattr(walk.settings, spec.name), digits),
            lambda value: self.change(name, convert(value, walk.settings)),
            name,
        )

    def _field(
        self, spec: SettingSpec, read: Callable[[], Any], write: Callable[[Any], None], stored_as: str = ""
    ) -> Field:
        scene, walk = self._scene, self._walk

        def note() -> str:
            return lost_settings(scene, walk.settings).get(stored_as or spec.name, "")

        return self._guarded(Field(spec, read, write, lambda: has_effect(scene, walk.settings, spec), note))

    def _guarded(self, field: Field) -> Field:
        """Shows a refused value as a notice, so that the walk goes on."""

        def write(value: Any) -> None:
            try:
                field.write(value)
            except InputError as error:
                self._walk.tell(str(error))

        return replace(field, write=write)


def _eye_following(before: Settings, after: Settings) -> dict[str, Any]:
    if not before.scale_camera_offset or before.use_object_body or before.standing_height == after.standing_height:
        return {}
    x, y, _ = before.camera_position_offset
    return {"camera_position_offset": (x, y, float(f"{before.eye_height(after.standing_height):.6g}"))}
