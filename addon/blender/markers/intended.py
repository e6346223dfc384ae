"""Intended volumes: boxes in which the audit's findings do not fail."""

import numpy as np

from ...audit.input import IntendedBox
from ..level.level import Level
from ..marks import Mark
from .marker import Found, Marker

INTENDED = Mark("footfall_intended", "Intended Volume", "What the audit finds in this object's box is intended", False)


class IntendedMarker(Marker):
    marks = (INTENDED,)
    entries = (("INTENDED", "Intended Volume", "A box in which whatever the audit finds is intended"),)
    shape = "CUBE", 1.0

    def read(self, level: Level, found: Found) -> None:
        boxes = (IntendedBox(each.name, each.box) for each in found.objects)
        level.intended.extend(box for box in boxes if np.isfinite(box.matrix).all() and np.linalg.det(box.matrix))
