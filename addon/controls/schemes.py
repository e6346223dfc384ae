"""The ways in which keys, mouse and sticks can be read. Each mode of a walk names one."""

from typing import NamedTuple


class Scheme(NamedTuple):
    arrows_move: bool = False
    forward_and_left_win: bool = False  # Else opposite keys cancel out.
    mouse_steers: bool = False  # The mouse and the look stick move the cyclic, and not the view.


SCHEMES = {
    "walk": Scheme(),
    "classic": Scheme(arrows_move=True, forward_and_left_win=True),
    "helicopter": Scheme(arrows_move=True, mouse_steers=True),
}
