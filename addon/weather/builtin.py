"""The ten states and two climates. Figures from @adatechnology/game-weather (MIT licence, Andersonfrfilho)."""

from .entries import Climate, Figures, Lightning, State
from .specs import FIGURES

_IDS = (
    "clear", "overcast", "light_rain", "heavy_rain", "storm", "fog", "windy", "cyclone", "typhoon", "extreme_heat",
)  # fmt: skip
_TABLE: dict[str, tuple[float, ...]] = {
    "rain": (0, 0, 2.5, 15, 60, 0, 0, 60, 60, 0),
    "drops": (0, 0, 900, 2200, 4000, 0, 0, 4000, 4000, 0),
    "sheets": (0, 0, 0, 0, 1, 0, 0, 1, 1, 0),
    "windX": (3.5, 0.35, 0.3, 1.2, 4.5, 0.3, 8, 33, 50, 0.8),
    "windZ": (1.5, 0.12, 0, 0, 0, 0.1, 0, 0, 0, 0.3),
    "gust": (5, 0.6, 0.6, 2, 6, 0.5, 12, 42.9, 65, 1.5),
    "fogFar": (220, 220, 180, 140, 110, 60, 220, 80, 60, 220),
    "fogDensity": (0, 0.03, 0, 0, 0, 0.075, 0, 0, 0, 0),
    "skyScale": (1, 0.9, 0.9, 0.8, 0.7, 0.85, 1, 0.6, 0.5, 1),
    "visibility": (220, 200, 160, 120, 100, 40, 220, 60, 40, 200),
    "humidity": (0.5, 0.65, 0.85, 0.9, 0.92, 0.95, 0.45, 0.9, 0.9, 0.6),
    "temperatureDeltaC": (0, -1, -2, -4, -5, -3, -1, 0, 0, 6),
    "wetness": (0, 0, 0.35, 0.8, 1, 0.15, 0, 1, 1, 0),
    "hearingScale": (1, 1, 0.8, 0.6, 0.5, 1, 0.85, 0.3, 0.25, 1),
    "footstepScale": (1, 1, 0.85, 0.7, 0.6, 1, 0.9, 0.5, 0.4, 1),
    "dryingScale": (1, 1, 1, 1, 1, 1, 1, 1, 1, 2),
    "debrisPush": (0, 0, 0, 0, 0, 0, 0, 8, 18, 0),
    "haze": (0, 0, 0, 0, 0, 0, 0, 0, 0, 1),
    "mistPerSecond": (0, 0, 0, 0, 0, 5, 0, 0, 0, 0),
    "ashPerSecond": (0, 0, 0, 0, 0, 14, 0, 0, 0, 0),
}
_SOURCE = "Figures from @adatechnology/game-weather (MIT)"
_PHYSICAL = "A physical preset, not an art-directed one"

STATES = tuple(
    State(
        name,
        Figures(*(float(_TABLE[figure.key][column]) for figure in FIGURES)),
        Lightning() if name in ("storm", "cyclone", "typhoon") else None,
        (_SOURCE, _PHYSICAL) if name in ("cyclone", "typhoon", "extreme_heat") else (_SOURCE,),
    )
    for column, name in enumerate(_IDS)
)

_TEMPERATE = (
    ("clear", (("overcast", 4.0), ("windy", 1.0), ("fog", 1.0), ("light_rain", 1.0))),
    ("overcast", (("clear", 3.0), ("light_rain", 3.0), ("heavy_rain", 1.0), ("fog", 1.0), ("windy", 1.0))),
    ("light_rain", (("overcast", 3.0), ("clear", 2.0), ("heavy_rain", 2.0))),
    ("heavy_rain", (("light_rain", 3.0), ("overcast", 2.0), ("storm", 1.0))),
    ("storm", (("heavy_rain", 3.0), ("light_rain", 2.0), ("overcast", 1.0))),
    ("fog", (("clear", 3.0), ("overcast", 2.0))),
    ("windy", (("clear", 3.0), ("overcast", 3.0), ("light_rain", 1.0))),
)
_TROPICAL = (
    ("clear", (("overcast", 3.0), ("light_rain", 2.0), ("windy", 1.0), ("extreme_heat", 0.8))),
    ("overcast", (("clear", 3.0), ("light_rain", 3.0), ("heavy_rain", 2.0), ("fog", 0.5))),
    ("light_rain", (("overcast", 3.0), ("clear", 2.0), ("heavy_rain", 2.0))),
    ("heavy_rain", (("light_rain", 3.0), ("overcast", 2.0), ("storm", 1.5))),
    ("storm", (("heavy_rain", 3.0), ("light_rain", 2.0), ("overcast", 1.0), ("cyclone", 0.5))),
    ("fog", (("clear", 3.0), ("overcast", 2.0))),
    ("windy", (("clear", 3.0), ("overcast", 2.0), ("light_rain", 1.0), ("storm", 0.5))),
    ("extreme_heat", (("clear", 4.0), ("overcast", 2.0), ("storm", 0.8))),
    ("cyclone", (("storm", 3.0), ("heavy_rain", 2.0), ("typhoon", 0.5))),
    ("typhoon", (("cyclone", 3.0), ("storm", 2.0))),
)

CLIMATES = (
    Climate("temperate", _TEMPERATE, mean_c=16.0, swing_c=6.0, sources=(_SOURCE,)),
    Climate("tropical", _TROPICAL, mean_c=29.0, swing_c=3.0, humidity_offset=0.1, sources=(_SOURCE,)),
)
