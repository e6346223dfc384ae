"""The engines that presets are exchanged with."""

from .godot import GODOT
from .unigine import UNIGINE
from .unity import UNITY
from .unreal import UNREAL

VERSION = 1
NOT_EXPRESSED = "not_expressed"
DIALECTS = {each.id: each for each in (GODOT, UNITY, UNREAL, UNIGINE)}
ENGINE_OF_EXTENSION = {each.own_extension: each.id for each in DIALECTS.values() if each.own_extension}
EXTENSIONS = (".json", *ENGINE_OF_EXTENSION)
