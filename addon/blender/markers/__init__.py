"""What a level holds besides geometry. Each kind of marker is one class here, and one entry in `MARKERS`."""

from .aimed import PadMarker, TeleportMarker
from .goal import ExitMarker, GoalMarker
from .intended import IntendedMarker
from .keys import KeyMarker, LockMarker
from .link import LinkMarker
from .spawn import SpawnMarker
from .volumes import BoundsMarker, CheckpointMarker, KillMarker, LadderMarker, TriggerMarker, WaterMarker

# They are read, and act, in this order.
MARKERS = (
    GoalMarker(), LinkMarker(), KillMarker(), IntendedMarker(), TriggerMarker(), SpawnMarker(), ExitMarker(),
    KeyMarker(), LockMarker(), PadMarker(), TeleportMarker(), WaterMarker(), LadderMarker(), CheckpointMarker(),
    BoundsMarker(),
)  # fmt: skip
