"""The Weather panel and its sub-panels."""

from math import atan2, degrees
from typing import Any

from bpy.types import Context, Panel, UILayout

from ..addon.blender.accessors import preferences
from ..addon.blender.weather import forecast
from ..addon.blender.weather.editing import MOST_WEIGHTS
from ..addon.blender.weather.preview import preview_of
from ..addon.blender.weather.properties import RULE_NAMES, VOLUMES
from ..addon.blender.weather.rig import is_baked, rig_of
from ..addon.blender.weather.settings import LAYERS, scene_weather, settings_of
from ..addon.blender.weather.walker import hearing_range, sight_range
from ..addon.errors import InputError
from ..addon.weather import Figures
from ..addon.weather.wording import clock_text, title
from ..operators import weather as ids
from .rows import Sidebar, paragraph

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def _is_readable(context: Context) -> bool:
    try:
        scene_weather(context.scene)
    except InputError:
        return False
    return True


def _rows(layout: UILayout, holder: Any, *names: str) -> UILayout:
    column = layout.column(align=True)
    for name in names:
        column.prop(holder, name)
    return column


def _range(layout: UILayout, holder: Any, name: str) -> None:
    layout.label(text=holder.bl_rna.properties[name].name)
    layout.row(align=True).prop(holder, name, text="")


def _entry_row(layout: UILayout, holder: Any, name: str, kind: str) -> None:
    row = layout.row(align=True)
    row.prop(holder, name, text="")
    row.operator(ids.ENTRY_ADD, text="", icon="ADD").kind = kind
    row.operator(ids.ENTRY_REMOVE, text="", icon="REMOVE").kind = kind


def draw_preferences(layout: UILayout, _: Context) -> None:
    if holder := preferences():
        layout.prop(holder, "reduce_flashes")


class FOOTFALL_PT_weather(Sidebar, Panel):
    bl_label = "Weather"

    def draw(self, context: Context) -> None:
        layout, scene = self.layout, context.scene
        settings, rig = settings_of(scene), rig_of(scene)
        button = layout.row()
        button.scale_y = 1.5
        if is_baked(scene):
            button.operator(ids.STOP, text="Remove Baked Weather", icon="X")
            return
        button.operator(ids.STOP if rig else ids.START, icon="QUIT" if rig else "WORLD", depress=bool(rig))
        if not _is_readable(context):
            paragraph(layout, context, "The scene's weather settings cannot be read.", "ERROR")
            layout.operator(ids.RESET)
            return
        if rig and str(scene.render.engine) == "BLENDER_WORKBENCH":
            paragraph(layout, context, "Workbench cannot show weather. Choose EEVEE or Cycles.", "ERROR")
        playback, now = forecast.playback_and_time(scene)
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for state in playback.options.states:
            grid.operator(
                ids.FORCE, text=title(state.id), translate=False, icon_value=forecast.swatch(state.id),
                depress=bool(rig) and state.id == playback.state_at(now),
            ).state = state.id  # fmt: skip
        _draw_forecast(layout, context)
        column = layout.column(align=True)
        row = column.row(align=True)
        row.prop(settings, "clock", expand=True)
        if settings.clock == "TIMER":
            row.prop(settings, "playing", text="", icon="PAUSE" if settings.playing else "PLAY")
        scrub = column.row(align=True)
        scrub.enabled = bool(rig)
        scrub.prop(settings, "hours", slider=True)
        column.prop(settings, "time_of_day", slider=True)
        column.prop(settings, "time_scale")
        column.prop(settings, "blend_seconds")
        row = layout.row(align=True)
        row.prop(settings, "climate", text="")
        row.prop(settings, "seed")
        layout.prop(settings, "auto_schedule")


def _draw_forecast(layout: UILayout, context: Context) -> None:
    column, cells = layout.column(align=True), forecast.cells(context.scene)
    column.label(text=f"Next {forecast.HOURS} hours")
    for day in range(0, len(cells), 24):
        strip = column.grid_flow(row_major=True, columns=24, even_columns=True, align=True)
        strip.scale_x, strip.scale_y = 0.3, 0.9
        for cell in cells[day : day + 24]:
            icon = forecast.swatch(cell.state, cell.is_night, narrow=True)
            strip.operator(ids.SEEK, text="", icon_value=icon, emboss=False).hours = cell.hours
    row = layout.row(align=True)
    row.operator(ids.NEXT_STORM, icon="NEXT_KEYFRAME")
    if (current := preview_of(context.scene)) and current.has_cues(context.scene):
        row.operator(ids.UNFORCE, text="", icon="LOOP_BACK")


class WeatherPanel(Sidebar):
    bl_parent_id = "FOOTFALL_PT_weather"
    bl_options: Any = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return not is_baked(context.scene) and _is_readable(context)


class FOOTFALL_PT_weather_now(WeatherPanel, Panel):
    bl_label = "Now"
    bl_options: Any = set()

    def draw(self, context: Context) -> None:
        playback, now = forecast.playback_and_time(context.scene)
        sample = playback.at(now).world.sample()
        figures, effects = sample.figures, sample.effects
        source = _COMPASS[round(degrees(atan2(-figures.wind_x, figures.wind_z)) / 45) % 8]
        state = title(sample.state) + (f" {sample.blend:.0%}" if sample.previous else "")
        column = self.layout.column(align=True)
        column.scale_y = 0.85
        column.active = preview_of(context.scene) is not None
        for label, text in (
            (f"Day {(playback.options.start_hour % 24 + now / 3600) // 24 + 1:.0f}, {clock_text(sample.hour)}", state),
            ("Rain", f"{figures.rain:.1f} mm/h"),
            ("Ground", f"{sample.ground_wetness:.0%} wet"),
            ("Wind", f"{sample.wind_speed:.1f} m/s {source}" if sample.wind_speed else "Calm"),
            ("Gusts", f"{figures.gust:.1f} m/s"),
            ("Visibility", f"{effects.visibility:.0f} m"),
            ("Sight", f"{sight_range(sample):.0f} m, {effects.sight_scale:.0%}"),
            ("Hearing", f"{hearing_range(context.scene, sample):.0f} m, {effects.hearing_scale:.0%}"),
            ("Footsteps", f"{effects.footstep_scale:.0%}"),
            ("Temperature", f"{sample.temperature_c:.1f} °C"),
            ("Heat Index", f"{effects.heat_index_c:.1f} °C"),
            ("Heat Stress", f"{effects.heat_stress:.0%}"),
        ):
            row = column.split(factor=0.48)
            row.label(text=label)
            value = row.row()
            value.alignment = "RIGHT"
            value.label(text=text, translate=False)


class FOOTFALL_PT_weather_layers(WeatherPanel, Panel):
    bl_label = "Layers"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for name in LAYERS:
            grid.prop(settings, name)
        layout.prop(settings, "fog_distance")
        column = _rows(layout, settings, "keep_world", "use_wet_surfaces")
        _rows(column, settings, "skip_soaking").active = settings.use_wet_surfaces
        draw_preferences(column, context)
        row = layout.row()
        row.enabled = preview_of(context.scene) is not None
        row.operator(ids.REFRESH, icon="FILE_REFRESH")


class FOOTFALL_PT_weather_sound(WeatherPanel, Panel):
    bl_label = "Sound"

    def draw_header(self, context: Context) -> None:
        self.layout.prop(settings_of(context.scene), "use_sound", text="")

    def draw(self, context: Context) -> None:
        settings = settings_of(context.scene)
        self.layout.active = settings.use_sound
        self.layout.row().prop(settings, "rain_style", expand=True)
        _rows(self.layout, settings, *VOLUMES)


class FOOTFALL_PT_weather_game(WeatherPanel, Panel):
    bl_label = "Gameplay and Bridges"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        layout.prop(settings, "start")
        _rows(layout, settings, "rise_seconds", "dry_out_seconds")
        _rows(layout, settings, "push_player", "hearing_range")
        _rows(_rows(layout, settings, "use_wind_force"), settings, "wind_force").active = settings.use_wind_force
        _rows(layout, settings, *RULE_NAMES)


class FOOTFALL_PT_weather_states(WeatherPanel, Panel):
    bl_label = "States"

    def draw(self, context: Context) -> None:
        layout, editor = self.layout, settings_of(context.scene).state_editor
        _entry_row(layout, editor, "state", "STATE")
        layout.operator(ids.FORCE, text="Show This State", icon="HIDE_OFF").state = editor.state
        _rows(layout, editor, *Figures._fields)
        layout.prop(editor, "use_lightning")
        if editor.use_lightning:
            column = layout.column(align=True)
            for name in ("first", "interval", "distance"):
                _range(column, editor, name)
            layout.prop(editor, "reveal")


class FOOTFALL_PT_weather_climates(WeatherPanel, Panel):
    bl_label = "Climates"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        editor = settings.climate_editor
        _entry_row(layout, settings, "climate", "CLIMATE")
        layout.prop(editor, "start")
        column = _rows(layout, editor, "mean_c", "swing_c", "humidity_offset", "blend_minutes")
        for name in ("dwell_hours", "front_direction"):
            _range(column, editor, name)
        layout.prop(editor, "state")
        column = layout.column(align=True)
        for place, state in enumerate(scene_weather(context.scene).options.states[:MOST_WEIGHTS]):
            column.prop(editor, f"weight_{place}", text=title(state.id), translate=False)


class FOOTFALL_PT_weather_files(WeatherPanel, Panel):
    bl_label = "Export and Bake"

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        column.operator(ids.EXPORT, text="Export Options", icon="EXPORT").content = "OPTIONS"
        column.operator(ids.EXPORT, text="Export Timeline", icon="EXPORT").content = "TIMELINE"
        column.operator(ids.IMPORT, icon="IMPORT")
        self.layout.operator(ids.BAKE, icon="KEYINGSET")
        self.layout.operator(ids.RESET, text="Restore Defaults", icon="LOOP_BACK")


CLASSES = (
    FOOTFALL_PT_weather, FOOTFALL_PT_weather_now, FOOTFALL_PT_weather_layers, FOOTFALL_PT_weather_sound,
    FOOTFALL_PT_weather_game, FOOTFALL_PT_weather_states, FOOTFALL_PT_weather_climates, FOOTFALL_PT_weather_files,
)  # fmt: skip
