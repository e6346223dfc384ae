"""The ways in which a player moves. Exactly one is active, and `PlayerState.mode` names it."""

from .classic import Classic
from .fly import Fly
from .helicopter import Helicopter
from .link import OnLink
from .mode import Mode
from .walk import Walk

MODES: dict[str, Mode] = {
    "walk": Walk(),
    "link": OnLink(),
    "fly": Fly(),
    "classic": Classic(),
    "helicopter": Helicopter(),
}
