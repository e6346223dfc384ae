"""All that a tick depends on, besides the state and the command."""

from collections.abc import Sequence

from ..collision import World
from ..settings import Settings
from .abilities import ABILITIES
from .abilities.ability import Ability
from .motor.motor import Motor
from .motor.trace import TickTrace
from .volumes.volume import Volume


class Simulation:
    def __init__(
        self,
        world: World,
        settings: Settings,
        volumes: Sequence[Volume] = (),
        abilities: Sequence[Ability] = ABILITIES,
        trace: TickTrace | None = None,
    ) -> None:
        self.motor = Motor(world, settings, trace)
        self.settings, self.volumes, self.abilities = settings, tuple(volumes), tuple(abilities)
        active = [each for each in abilities if each.updates_when_disabled or each.is_enabled(settings)]
        # Hooks that an ability does not override are left out, since these run on every tick.
        self.update_hooks = [each.update for each in active if type(each).update is not Ability.update]
        self.speed_hooks = [each.speed for each in active if type(each).speed is not Ability.speed]

    def with_settings(self, settings: Settings) -> "Simulation":
        return Simulation(self.motor.world, settings, self.volumes, self.abilities, self.motor.trace)
