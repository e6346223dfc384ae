"""The ways in which a player moves. Exactly one is active, and `PlayerState.mode` names it."""

from .classic import Classic
from .climb import Climb
from .dash import Dashing
from .fly import Fly
from .helicopter import Helicopter
from .link import OnLink
from .mode import Mode
from .pull_up import PullUp
from .swim import Swim
from .walk import Walk

MODES: dict[str, Mode] = {
    "walk": Walk(),
    "link": OnLink(),
    "swim": Swim(),
    "climb": Climb(),
    "pull_up": PullUp(),
    "dash": Dashing(),
    "fly": Fly(),
    "classic": Classic(),
    "helicopter": Helicopter(),
}
