"""`scene.footfall`: the settings that are saved in the .blend."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from bpy import props
from bpy.types import Collection, Object, PropertyGroup, Scene

from ..errors import InputError
from ..formats.engines import DIALECTS, PROFILES
from ..formats.engines.exporting import OUR_OWN
from ..settings import Settings, SettingSpec, specs_of
from ..settings.view import THIRD_PERSON
from .accessors import properties_of
from .added_settings import read_added, write_added
from .gpu.space import redraw_viewports
from .level.cache import note_change
from .markers.spawn import SPAWN
from .object_body import body_problem, with_object_body
from .panel_values import FootfallShown
from .preferences import read_personal, write_personal
from .properties import read_values, stored_property, write_values
from .registration import registration

_SHARED = [spec for spec in specs_of(Settings).values() if not spec.personal]

STARTS = (
    ("SPAWN", "Spawn Marker", "Start at the active spawn marker, or under the view if there is none"),
    ("VIEW", "Under the View", "Start on the floor under the view, or else on the floor that it looks at"),
    ("LAST", "Last Position", "Start where the last walk ended"),
)

# A .blend stores an item's place in this list, so new ones go at its end.
ENGINES = (
    (OUR_OWN, "Footfall", "A preset, which holds everything"),
    *((each.id, each.label, f"{each.label}'s fields, as {' or '.join(each.extensions)}") for each in DIALECTS.values()),
)
PROFILE_ITEMS = tuple((name, each.label, each.description) for name, each in PROFILES.items())


class FootfallScene(PropertyGroup):
    pass


def _is_spawn_marker(_: Any, candidate: Object) -> bool:
    return SPAWN.get(candidate)


def _is_camera(_: Any, candidate: Any) -> bool:
    return bool(candidate.type == "CAMERA")


FootfallScene.__annotations__ = {
    **{spec.name: stored_property(spec, note_change if spec.kind == "mask" else None) for spec in _SHARED},
    "shown": props.PointerProperty(type=FootfallShown),
    "preset_name": props.StringProperty(name="Name", description="The name that exports carry", default="Default"),
    "profile": props.StringProperty(name="Profile", description="The engine's player that the settings started from"),
    "use_export_on_save": props.BoolProperty(
        name="Export on Save", options=set(),
        description="Write the preset whenever the .blend is saved, so that the game's copy is never stale",
    ),
    "export_engine": props.EnumProperty(
        name="For", description="Whose fields are written on save", items=ENGINES, options=set()
    ),
    "export_path": props.StringProperty(
        name="File", subtype="FILE_PATH", options={"PATH_SUPPORTS_BLEND_RELATIVE"}, default="//player.json",
        description="The .json, .tscn or .prop file that is written on save, relative to the .blend",
    ),
    "start": props.EnumProperty(name="Start", description="Where a walk begins", items=STARTS, options=set()),
    "spawn_marker": props.PointerProperty(
        type=Object, name="Marker", description="The spawn marker at which walks start", poll=_is_spawn_marker
    ),
    "show_spawn_preview": props.BoolProperty(
        name="Preview at Spawn", default=True, options=set(),
        description="Draw the capsule, the eye height and the walking and running jumps at the spawn marker",
    ),
    "body_object": props.PointerProperty(
        type=Object, name="Body Object", update=note_change,
        description="The object whose capsule rigid body sizes the player. It does not collide",
    ),
    "external_camera": props.PointerProperty(
        type=Object, name="Camera", poll=_is_camera,
        description="The camera that a walk drives and then puts back. The scene's camera if left empty",
    ),
    "only_collection": props.PointerProperty(
        type=Collection, name="Only", update=note_change,
        description="When set, this collection alone collides, even while it is hidden or excluded",
    ),
    "use_godot_rules": props.BoolProperty(
        name="Only Godot's Colliders", options=set(), update=note_change,
        description="Collide only with what Godot's importer gives a collider, such as -col, -convcol and -rigid",
    ),
    "use_scale_override": props.BoolProperty(
        name="Override Scale", options=set(), update=note_change,
        description="Walk the level at a scale other than the scene's unit scale, without changing the scene",
    ),
    "scale_override": props.FloatProperty(
        name="Metres per Unit", description="The length of one Blender unit: 0.01 for a level built in centimetres",
        default=0.01, min=1e-6, max=1e6, precision=4, step=0.1, options=set(), update=note_change,
    ),
}  # fmt: skip


def read_settings(scene: Scene, changes: Mapping[str, Any] | None = None) -> Settings:
    """The scene's settings together with the user's keys, after any `changes`."""
    stored = read_values(properties_of(scene), _SHARED) | read_personal() | read_added(scene)
    return with_object_body(scene, Settings(**{**stored, **(changes or {})}))


def has_effect(scene: Scene, values: Settings, spec: SettingSpec) -> bool:
    """`values` are a walk's settings, or `scene.footfall`."""
    if spec.name in ("capsule_radius", "capsule_height", "standing_height"):
        return not values.use_object_body or bool(body_problem(scene))
    if spec.group == THIRD_PERSON.title:
        return values.camera_mode == "third_person"
    return not spec.needs or (getattr(values, spec.needs) and has_effect(scene, values, specs_of(Settings)[spec.needs]))


def require_editable(scene: Scene, consequence: str = "its settings cannot change") -> None:
    if not scene.is_editable:
        raise InputError(f'The scene "{scene.name}" is linked from another file, so {consequence}')


def write_settings(
    scene: Scene, settings: Settings, personal_too: bool = False, only: Container[str] | None = None
) -> None:
    write_values(properties_of(scene), [spec for spec in _SHARED if only is None or spec.name in only], settings)
    if only is None:
        write_added(scene, dict(settings.added))
    if personal_too:
        kept = {name: value for name, value in read_personal().items() if only is not None and name not in only}
        write_personal(replace(settings, **kept))
    redraw_viewports()  # Blender does so only for an edit in a panel, and the spawn's arcs follow the settings.


register, unregister = registration(
    classes=(FootfallShown, FootfallScene), properties=[(Scene, "footfall", props.PointerProperty(type=FootfallScene))]
)
