"""What a player on foot can do besides walk. Each ability is one file, and one entry in `ABILITIES`."""

from collections.abc import Callable

from ...errors import InputError
from ...settings.added import ADDED_SPECS, Setting
from .ability import Ability
from .air_jump import AirJump
from .crouch import Crouch
from .dash import Dash
from .fall_damage import FallDamage
from .jump import Jump
from .jump_grace import CoyoteTime, JumpBuffer
from .mantle import Mantle
from .run import Run

# They act in this order: crouching overrides the running speed, and decides the power of a jump. A press of
# the jump key goes to the first that can use it.
ABILITIES: list[Ability] = [
    Run(), Crouch(), Jump(), CoyoteTime(), AirJump(), JumpBuffer(), Mantle(), Dash(), FallDamage(),
]  # fmt: skip
LISTENERS: list[Callable[[], None]] = []  # Called when that list has changed.


def register_ability(ability: Ability) -> None:
    """Gives it to every player that is made from now on. It acts after the abilities that are already there."""
    if not isinstance(ability, Ability) or not getattr(ability, "name", ""):
        raise InputError(f"{ability!r} must be an instance of a subclass of Ability, and have a name")
    if any(each.name == ability.name for each in ABILITIES):
        raise InputError(f'An ability named "{ability.name}" is already registered')
    if not (isinstance(ability.settings, list | tuple) and all(isinstance(each, Setting) for each in ability.settings)):
        raise InputError(f'The settings of the ability "{ability.name}" must be a list of Setting')
    names = [*ADDED_SPECS, *(each.name for each in ability.settings)]
    if taken := [name for name in names if names.count(name) > 1]:
        raise InputError(f"A setting named {taken[0]} is already registered")
    ABILITIES.append(ability)
    _follow_abilities()


def unregister_ability(ability: Ability) -> None:
    if ability not in ABILITIES:
        raise InputError(f'The ability "{ability.name}" is not registered')
    ABILITIES.remove(ability)
    _follow_abilities()


def _follow_abilities() -> None:
    ADDED_SPECS.clear()
    ADDED_SPECS.update((each.name, each.spec(ability.name)) for ability in ABILITIES for each in ability.settings)
    for listener in LISTENERS:
        listener()
