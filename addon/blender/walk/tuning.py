"""The menu's pages, and what a change in them does to the scene and to the walk."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

from bpy.types import Scene

from ...errors import InputError
from ...menu.rows import Field
from ...settings import Settings, SettingSpec, specs_of
from ...settings.derived import JUMP_HEIGHT, STANDING_HEIGHT, capsule_height_for, jump_power_for
from ...settings.modes import START_MODES
from ...walk.walk import Walk
from ..accessors import preferences, properties_of
from ..properties import write_values
from ..scene_settings import has_effect, read_settings, require_editable
from .cameras import external_camera
from .journal import Edit, Journal
from .weather_rows import weather_fields

QUICK = "Quick"
_FIRST_PAGES = ("Body", "Movement", "Stepping", "Camera")
_PANEL_ONLY = "Mode"  # It says how the next walk starts. The first page changes this one.
_MODE = SettingSpec(
    "choice", "walk", QUICK, "Mode", "Walk, glide with no gravity, or fly", choices=START_MODES, name="mode"
)


class Tuning:
    def __init__(self, walk: Walk, scene: Scene, journal: Journal) -> None:
        self._walk, self._journal, self._scene = walk, journal, scene

    def pages(self, move_objects: Field) -> dict[str, list[Field]]:
        walk, specs = self._walk, specs_of(Settings)
        declared = {
            name: self._field(spec, partial(self._read, name), partial(self.change, name))
            for name, spec in specs.items()
        }
        weather = [self._guarded(each) for each in weather_fields(self._scene, self._journal)]
        quick = [
            Field(_MODE, lambda: walk.mode, walk.change_mode),
            *weather[:1],
            move_objects,
            self._field(STANDING_HEIGHT, lambda: round(walk.settings.standing_height, 6), self._change_height),
            *(declared[name] for name in ("capsule_radius", "max_step_height", "max_ground_angle")),
            *(declared[name] for name in ("walk_speed", "run_speed")),
            self._field(JUMP_HEIGHT, lambda: round(walk.settings.jump_height, 2), self._change_jump_height),
        ]
        pages: dict[str, list[Field]] = {QUICK: quick, **{title: [] for title in _FIRST_PAGES}, "Weather": weather}
        for field in sorted(declared.values(), key=lambda field: field.spec.personal):
            if field.spec.group != _PANEL_ONLY:
                pages.setdefault(field.spec.group, []).append(field)
        return {title: fields for title, fields in pages.items() if fields}

    def change(self, name: str, value: Any) -> None:
        """Writes a setting where its panel shows it, and gives the walk whatever follows from that."""
        scene, spec, walk = self._scene, specs_of(Settings)[name], self._walk
        wanted = replace(walk.settings, **{name: value})
        if spec.personal:
            _write(preferences(), {name: value})
            walk.change({name: value})
            return
        require_editable(scene)
        if name == "camera_mode":
            external_camera(scene, wanted)
        before = read_settings(scene)
        values = {name: value, **_eye_following(walk.settings, wanted)}
        old = {key: _copied(getattr(properties_of(scene), key)) for key in values}
        _store(scene, values)
        self._journal.add(Edit(spec.label, partial(_store, scene, old), partial(_store, scene, values)), merging=True)
        after = read_settings(scene)  # A body object overrules the typed size.
        changed = [key for key in specs_of(Settings) if key in values or getattr(before, key) != getattr(after, key)]
        walk.change({key: getattr(after, key) for key in changed})

    def _read(self, name: str) -> Any:
        return getattr(self._walk.settings, name)

    def _change_height(self, height: float) -> None:
        self.change("capsule_height", capsule_height_for(height, self._walk.settings))

    def _change_jump_height(self, height: float) -> None:
        self.change("jump_power", jump_power_for(height, self._walk.settings))

    def _field(self, spec: SettingSpec, read: Callable[[], Any], write: Callable[[Any], None]) -> Field:
        return self._guarded(Field(spec, read, write, lambda: has_effect(self._scene, self._walk.settings, spec)))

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


def _copied(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else tuple(value)


def _store(scene: Scene, values: dict[str, Any]) -> None:
    _write(properties_of(scene), values)


def _write(holder: Any, values: dict[str, Any]) -> None:
    if holder:
        write_values(holder, [specs_of(Settings)[name] for name in values], SimpleNamespace(**values))
