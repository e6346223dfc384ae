"""Intended volumes: boxes in which the audit's findings do not fail."""

import numpy as np

from ...audit.input import IntendedBox
from ..level.level import Level
from ..marks import Switch
from .marker import Found, Marker
from .placed import Placed

INTENDED = Switch(
    "footfall_intended", "Intended Volume", "What the audit finds in this object's box is intended", False
)


class IntendedMarker(Marker):
    marks = (INTENDED,)
    entries = (("INTENDED", "Intended Volume", "A box in which whatever the audit finds is intended"),)
    shape = "CUBE", 1.0
    icon, colour = "CHECKBOX_HLT", (0.8, 0.8, 0.62)

    def read(self, level: Level, found: Found) -> None:
        level.intended.extend(IntendedBox(each.name, each.box) for each in found.objects)

    def warning(self, placed: Placed) -> str:
        if np.isfinite(box := placed.box).all() and np.linalg.det(box):
            return ""
        return f'The intended volume "{placed.name}" is flat or has a broken transform, so it does nothing'
