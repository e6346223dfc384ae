"""What a level holds besides geometry. Each kind of marker is one file here, and one entry in `MARKERS`."""

from .goal import GoalMarker
from .intended import IntendedMarker
from .link import LinkMarker
from .spawn import SpawnMarker
from .volumes import KillMarker, TriggerMarker

MARKERS = (GoalMarker(), LinkMarker(), KillMarker(), IntendedMarker(), TriggerMarker(), SpawnMarker())
