"""`scene.footfall.scenery`, in metres and degrees. Each NAME_shown is the same value in Blender's own units."""

from math import radians
from typing import Any

from bpy import props
from bpy.types import PropertyGroup, World

from ...settings import SettingSpec, specs_of
from ...settings.scenery import Scenery
from ..properties import stored_property
from ..units import display_scale
from . import sky_box

_SPECS = specs_of(Scenery).values()
_LIVE = ("sky_rotation", "sky_strength")


class FootfallScenery(PropertyGroup):
    pass


def shown_name(spec: SettingSpec) -> str:
    return f"{spec.name}_shown" if spec.unit else spec.name


def _shown(spec: SettingSpec) -> Any:
    is_angle = spec.unit == "°"

    def factor(own: Any) -> float:
        return radians(1) if is_angle else 1 / display_scale(own.id_data)

    return props.FloatProperty(
        name=spec.label, description=spec.description, unit="ROTATION" if is_angle else "LENGTH", options=set(),
        default=radians(spec.default) if is_angle else spec.default, step=100 if is_angle else 10,
        get=lambda own: getattr(own, spec.name) * factor(own),
        set=lambda own, value: setattr(own, spec.name, float(f"{value / factor(own):.6g}")),
    )  # fmt: skip


def _adjust_sky(own: Any, _: Any) -> None:
    sky_box.adjust(own.id_data)


FootfallScenery.__annotations__ = {
    **{spec.name: stored_property(spec, _adjust_sky if spec.name in _LIVE else None) for spec in _SPECS},
    **{shown_name(spec): _shown(spec) for spec in _SPECS if spec.unit},
    "previous_world": props.PointerProperty(
        type=World, name="Previous World", description="The World that comes back when the sky box is removed"
    ),
}
