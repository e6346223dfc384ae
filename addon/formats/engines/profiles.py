"""An engine's stock player as a preset."""

from ... import values
from ...settings.profiles import PROFILES
from ...settings.scope import PROFILE_SETTINGS
from ..preset import Preset


def profile_named(name: str) -> str | None:
    return next((each for each in PROFILES if values.plain(each) == values.plain(name)), None)


def profile_preset(name: str, field: str = "the profile") -> Preset:
    if not (found := profile_named(name)):
        raise values.refusal(field, name, "one of " + ", ".join(PROFILES))
    profile = PROFILES[found]
    return Preset(profile.label, profile.settings, covers=PROFILE_SETTINGS.union(profile.also_sets), profile=found)
