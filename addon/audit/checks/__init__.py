"""Turns an exploration into findings. Each kind of finding is one file, and one entry in `KINDS`."""

from .ceiling_too_low import CEILING_TOO_LOW
from .fall import FALL
from .flipped_floor import FLIPPED_FLOOR
from .gap_too_narrow import GAP_TOO_NARROW
from .goal_not_reached import GOAL_NOT_REACHED
from .sequence_break import SEQUENCE_BREAK
from .slope_too_steep import SLOPE_TOO_STEEP
from .spawn_enclosed import SPAWN_ENCLOSED
from .stairs_blocked import STAIRS_BLOCKED
from .step_too_high import STEP_TOO_HIGH
from .trap import TRAP

_IN_REPORT_ORDER = (
    SPAWN_ENCLOSED, FALL, TRAP, GOAL_NOT_REACHED, SEQUENCE_BREAK,
    STAIRS_BLOCKED, STEP_TOO_HIGH, CEILING_TOO_LOW, GAP_TOO_NARROW, SLOPE_TOO_STEEP, FLIPPED_FLOOR,
)  # fmt: skip
KINDS = {kind.name: kind for kind in _IN_REPORT_ORDER}
