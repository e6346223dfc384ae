"""What a player on foot can do besides walk. Each ability is one file, and one entry in `ABILITIES`."""

from ...errors import InputError
from .ability import Ability
from .crouch import Crouch
from .jump import Jump
from .run import Run

# They act in this order: crouching overrides the running speed, and decides the power of a jump.
ABILITIES: list[Ability] = [Run(), Crouch(), Jump()]


def register_ability(ability: Ability) -> None:
    """Gives it to every player that is made from now on. It acts after the abilities that are already there."""
    if not isinstance(ability, Ability) or not getattr(ability, "name", ""):
        raise InputError(f"{ability!r} must be an instance of a subclass of Ability, and have a name")
    if any(each.name == ability.name for each in ABILITIES):
        raise InputError(f'An ability named "{ability.name}" is already registered')
    ABILITIES.append(ability)


def unregister_ability(ability: Ability) -> None:
    if ability not in ABILITIES:
        raise InputError(f'The ability "{ability.name}" is not registered')
    ABILITIES.remove(ability)
