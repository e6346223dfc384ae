"""The weather's buttons. Users' scripts rely on these ids."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import EnumProperty, FloatProperty, StringProperty
from bpy.types import Context, Event, Operator
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..addon.blender.scene_presets import user_path
from ..addon.blender.weather import entries, forecast, ticking
from ..addon.blender.weather.bake import bake
from ..addon.blender.weather.preview import Preview, running
from ..addon.blender.weather.rig import is_baked
from ..addon.blender.weather.settings import apply_weather, scene_weather, settings_of
from ..addon.blender.weather.shelter import Shelter
from ..addon.errors import InputError
from ..addon.formats.weather import WeatherPreset
from ..addon.formats.weather_files import options_text, read_weather, timeline_text
from ..addon.formats.writing import WEATHER_OPTIONS, WEATHER_TIMELINE, write_text
from ..addon.weather import timeline
from ..addon.weather.timeline import MOST_HOURS
from ..addon.weather.wording import clock_text, title
from .paths import beside_blend, path_property
from .reporting import Reporting, Result

START = "footfall.weather_start"
STOP = "footfall.weather_stop"
FORCE = "footfall.weather_force"
UNFORCE = "footfall.weather_unforce"
SEEK = "footfall.weather_seek"
NEXT_STORM = "footfall.weather_next_storm"
REFRESH = "footfall.weather_refresh"
ENTRY_ADD = "footfall.weather_entry_add"
ENTRY_REMOVE = "footfall.weather_entry_remove"
RESET = "footfall.weather_reset"
EXPORT = "footfall.weather_export"
IMPORT = "footfall.weather_import"
BAKE = "footfall.weather_bake"

_KINDS = (("STATE", "State", ""), ("CLIMATE", "Climate", ""))
_CONTENTS = (
    ("OPTIONS", "Options", "The options object that the game's weather library takes"),
    ("TIMELINE", "Timeline", "Every change, strike and sample of the scheduled weather"),
)


def _started(context: Context) -> Preview:
    space = context.space_data
    return ticking.start(context.scene, space if space and space.type == "VIEW_3D" else None)


class FOOTFALL_OT_weather_start(Reporting, Operator):
    bl_idname = START
    bl_label = "Start Weather"
    bl_description = "Show the weather in this scene. Stopping it leaves the file as it was"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        _started(context)


class FOOTFALL_OT_weather_stop(Reporting, Operator):
    bl_idname = STOP
    bl_label = "Stop Weather"
    bl_description = "Remove the weather, and put back the world, lights, materials and shading"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        ticking.stop(remove_bakes=is_baked(context.scene))


class FOOTFALL_OT_weather_force(Reporting, Operator):
    bl_idname = FORCE
    bl_label = "Call for Weather"
    bl_description = "Change to this state from now on, starting the preview if it is off"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        state: str
    else:
        state: StringProperty(name="State", description="The id of a state, such as storm", default="storm")

    def run(self, context: Context) -> None:
        scene = context.scene
        scene_weather(scene).options.registry().state(self.state)
        current = _started(context)
        # A blend would show nothing yet if the clock stands still, and has nothing to leave at the very start.
        blends = current.is_moving(scene) and current.game_seconds(scene) > 0
        current.force(scene, self.state, settings_of(scene).blend_seconds if blends else 0.0)


class FOOTFALL_OT_weather_unforce(Reporting, Operator):
    bl_idname = UNFORCE
    bl_label = "Back to the Schedule"
    bl_description = "Forget the states that you called for, and show the weather that the seed gives the game"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        running(context.scene).clear_cues(context.scene)


class FOOTFALL_OT_weather_seek(Reporting, Operator):
    bl_idname = SEEK
    bl_label = "Go to This Hour"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        hours: float
    else:
        hours: FloatProperty(name="Hours", description="Game hours since the weather began", min=0, max=MOST_HOURS)

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        playback, _ = forecast.playback_and_time(context.scene)
        hour = playback.options.start_hour % 24 + properties.hours
        return f"{title(playback.state_at(properties.hours * 3600))} on day {hour // 24 + 1:.0f} at {clock_text(hour)}"

    def run(self, context: Context) -> None:
        _started(context).seek(context.scene, self.hours * 3600)


class FOOTFALL_OT_weather_next_storm(Reporting, Operator):
    bl_idname = NEXT_STORM
    bl_label = "Next Storm"
    bl_description = "Go to the next scheduled state that has lightning, once it has fully arrived"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        playback, now = forecast.playback_and_time(context.scene)
        begins = playback.next_storm(now)
        if begins is None:
            raise InputError("No storm is scheduled within a game year; check the climate and Follow Schedule")
        climate = playback.options.registry().climate(playback.options.climate)
        arrival = max(1e-3, min(climate.blend_minutes * 60, climate.dwell_hours.low * 1800))
        _started(context).seek(context.scene, begins + arrival)


class FOOTFALL_OT_weather_refresh(Reporting, Operator):
    bl_idname = REFRESH
    bl_label = "Read Shelter Again"
    bl_description = "Find the roofs again. Edits are followed by themselves, but animation and hiding are not"

    def run(self, context: Context) -> None:
        current = running(context.scene)
        current.shelter = Shelter()
        current.refresh(context.scene, read_level=True)


class FOOTFALL_OT_weather_entry_add(Reporting, Operator):
    bl_idname = ENTRY_ADD
    bl_label = "Add a Copy"
    bl_description = "Add a copy of this state or climate under a new name"
    bl_options = {"UNDO"}
    bl_property = "name"

    if TYPE_CHECKING:
        kind: str
        name: Any
    else:
        kind: EnumProperty(name="Kind", description="What to add", items=_KINDS, options={"HIDDEN"})
        name: StringProperty(name="Name", description="Its id is this name in lower case", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> Result:
        return set(context.window_manager.invoke_props_dialog(self))

    def run(self, context: Context) -> None:
        entries.add_entry(context.scene, self.kind, self.name)


class FOOTFALL_OT_weather_entry_remove(Reporting, Operator):
    bl_idname = ENTRY_REMOVE
    bl_label = "Remove"
    bl_description = "Remove this state or climate"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        kind: str
    else:
        kind: EnumProperty(name="Kind", description="What to remove", items=_KINDS, options={"HIDDEN"})

    def run(self, context: Context) -> None:
        entries.remove_entry(context.scene, self.kind)


class FOOTFALL_OT_weather_reset(Reporting, Operator):
    bl_idname = RESET
    bl_label = "Restore Weather Defaults"
    bl_description = "Return the options, states and climates to those of the game's library"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        apply_weather(context.scene, WeatherPreset())


class FOOTFALL_OT_weather_export(Reporting, Operator, ExportHelper):
    bl_idname = EXPORT
    bl_label = "Export Weather"
    bl_description = "Save the weather alone as JSON, in a shape of the game's library"

    filename_ext = ".json"
    if TYPE_CHECKING:
        filepath: str
        content: str
        hours: float
    else:
        filepath: path_property("Where the weather is saved", remembered=True)
        filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
        content: EnumProperty(name="Content", description="What to write", items=_CONTENTS)
        hours: FloatProperty(name="Hours", description="The timeline's length", default=72, min=0, max=MOST_HOURS)

    def invoke(self, context: Context, event: Event) -> Result:
        if not self.properties.is_property_set("filepath"):  # The last file may hold the other content.
            name = f"weather-{self.content.lower()}.json"
            self.filepath = str(user_path(self.filepath).with_name(name)) if self.filepath else beside_blend(name)
        return set(ExportHelper.invoke(self, context, event))

    def run(self, context: Context) -> None:
        options = scene_weather(context.scene).options
        text = options_text(options) if self.content == "OPTIONS" else timeline_text(timeline(options, self.hours))
        write_text(user_path(self.filepath), text, WEATHER_OPTIONS if self.content == "OPTIONS" else WEATHER_TIMELINE)
        self.report({"INFO"}, f"Exported {self.filepath}")


class FOOTFALL_OT_weather_import(Reporting, Operator, ImportHelper):
    bl_idname = IMPORT
    bl_label = "Import Weather"
    bl_description = "Take the weather from the library's options or from a preset, and leave the controller as it is"
    bl_options = {"UNDO"}

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("The weather to import", remembered=True)
        filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        return set(ImportHelper.invoke(self, context, event))

    def run(self, context: Context) -> None:
        preset, warnings = read_weather(user_path(self.filepath), scene_weather(context.scene))
        apply_weather(context.scene, preset)
        for warning in warnings:
            self.report({"WARNING"}, warning)


class FOOTFALL_OT_weather_bake(Reporting, Operator, ExportHelper):
    bl_idname = BAKE
    bl_label = "Bake to Keyframes"
    bl_description = "Save a copy of this file with the weather keyed over the frame range. It renders without Footfall"

    filename_ext = ".blend"
    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("Where the copy is saved", remembered=True)
        filter_glob: StringProperty(default="*.blend", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        self.filepath = self.filepath or beside_blend(f"{Path(bpy.data.filepath).stem or 'untitled'}-weather.blend")
        return set(ExportHelper.invoke(self, context, event))

    def run(self, context: Context) -> None:
        bake(context.scene, user_path(self.filepath))
        self.report({"INFO"}, f"Baked to {self.filepath}")


CLASSES = (
    FOOTFALL_OT_weather_start, FOOTFALL_OT_weather_stop, FOOTFALL_OT_weather_force, FOOTFALL_OT_weather_unforce,
    FOOTFALL_OT_weather_seek, FOOTFALL_OT_weather_next_storm, FOOTFALL_OT_weather_refresh,
    FOOTFALL_OT_weather_entry_add, FOOTFALL_OT_weather_entry_remove, FOOTFALL_OT_weather_reset,
    FOOTFALL_OT_weather_export, FOOTFALL_OT_weather_import, FOOTFALL_OT_weather_bake,
)  # fmt: skip
