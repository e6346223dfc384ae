"""Each of the weather's numbers, declared once for the readers, the schema, the panel and the menu."""

from typing import Any, Literal, NamedTuple

from .. import values
from .streams import Span


class Number(NamedTuple):
    key: str  # In the library's JSON.
    low: float
    high: float
    label: str = ""
    description: str = ""
    shape: Literal["number", "pair", "span"] = "number"

    def check(self, value: Any, prefix: str = "") -> Any:
        field = prefix + self.key
        if self.shape == "number":
            return values.number(field, value, self.low, self.high)
        first, second = values.numbers(field, value, 2, self.low, self.high)
        if self.shape == "span" and first > second:
            raise values.refusal(field, value, "[least, most], in that order")
        return Span(first, second) if self.shape == "span" else (first, second)


FIGURES = (
    Number("rain", 0, 1000, "Rain (mm/h)", "Rainfall. It sets the sound, the splashes and the film bridge"),
    Number("drops", 0, 100_000, "Drops", "How many rain streaks surround the viewer"),
    Number("sheets", 0, 1, "Sheets", "The strength of driven sheets of rain"),
    Number("windX", -200, 200, "Wind East (m/s)", "The air's velocity towards the east, which is +X"),
    Number("windZ", -200, 200, "Wind South (m/s)", "The air's velocity towards the south, which is -Y"),
    Number("gust", 0, 300, "Gust (m/s)", "The wind's peak speed"),
    Number("fogFar", 0, 100_000, "Fog Far (m)", "Where the game's linear fog ends. The preview follows Visibility"),
    Number("fogDensity", 0, 10, "Fog Density", "The game's exponential fog. The preview follows Visibility"),
    Number("skyScale", 0, 10, "Sky Brightness", "Below 1 clouds gather, and from 0.9 down they close and darken"),
    Number("visibility", 0, 100_000, "Visibility (m)", "The distance at which 5% of contrast is left"),
    Number("humidity", 0, 1, "Humidity", "Relative humidity, before the climate's offset"),
    Number("temperatureDeltaC", -100, 100, "Temperature (°C)", "Added to the climate's temperature"),
    Number("wetness", 0, 1, "Wetness", "How wet the ground becomes"),
    Number("hearingScale", 0, 10, "Hearing", "Multiplies how far sounds carry"),
    Number("footstepScale", 0, 10, "Footsteps", "Multiplies how far footsteps carry"),
    Number("dryingScale", 0, 100, "Drying", "Multiplies how fast the ground dries"),
    Number("debrisPush", 0, 200, "Push (m/s²)", "Pushes an unsheltered player downwind"),
    Number("haze", 0, 1, "Heat Haze", "The strength of heat haze"),
    Number("mistPerSecond", 0, 1000, "Mist (1/s)", "Puffs of low mist each second"),
    Number("ashPerSecond", 0, 1000, "Ash (1/s)", "Flakes of falling ash each second"),
)
RULES = (
    Number("filmRainFullAt", 0.001, 1000, "Film Full At (mm/h)", "The rainfall at which the film's rain reaches 1"),
    Number("washFrom", 0, 1000, "Wash From (mm/h)", "The rainfall from which stains are washed"),
    Number("washBelow", 0, 1, "Wash Below", "Stains with less dryness than this are washed"),
    Number("washEvery", 0.001, 1e6, "Wash Every (s)", "The time between washes"),
    Number("windFull", 0.001, 1000, "Wind Full At (m/s)", "The speed at which the vegetation's strength reaches 1"),
)
DISTANCE = Number("distance", 0, 100_000, "Distance (m)", "The nearest and farthest strike", "span")
LIGHTNING = (
    Number("first", 0, 1e6, "First (s)", "The least and most time to the first strike", "span"),
    # With an interval of 0, a step would never end.
    Number("interval", 0.05, 1e6, "Interval (s)", "The least and most time between strikes", "span"),
    DISTANCE,
    Number("reveal", 0, 3600, "Reveal (s)", "How long a flash gives the player away in the game"),
)

MEAN = Number("mean", -200, 200, "Mean (°C)", "The day's mean temperature")
SWING = Number("swing", 0, 200, "Swing (°C)", "How much warmer noon is, and midnight colder")
HUMIDITY_OFFSET = Number("humidityOffset", -1, 1, "Humidity Offset", "Added to each state's humidity")
BLEND_MINUTES = Number("blendMinutes", 0, 1e6, "Blend (game min)", "How long a scheduled change takes")
DWELL = Number("dwellHours", 0, 1e6, "Dwell (game h)", "The least and most time for which a state lasts", "span")
FRONT = Number("frontDirection", -1000, 1000, "Front (east, south)", "The direction in which fronts travel", "pair")
WEIGHT = Number("", 0, 1e9, "Weight", "How likely this state is to come next, against the others. At 0 it never does")

SEED = Number("seed", -(2**53), 2**53, "Seed", "The same seed gives the same weather, here and in the game")
TIME_SCALE = Number("timeScale", 0.01, 1e5, "Time Scale", "Game seconds in a real second. At 72 a day lasts 20 minutes")
START_HOUR = Number("startHour", -1e6, 1e6)
TIME_OF_DAY = Number("", 0, 23.99, "Time of Day", "The hour. Changing it moves the start hour and keeps the weather")
RISE = Number("riseSeconds", 0.001, 1e9, "Soak Time", "How long dry ground takes to soak")
DRY_OUT = Number("dryOutSeconds", 0.001, 1e9, "Drying Time", "How long the ground takes to dry")
FOG_DISTANCE = Number("fogDistance", 0.05, 100, "Fog Distance", "Multiplies how far the preview's fog lets you see")
