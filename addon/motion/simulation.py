"""All that a tick depends on, besides the state and the command."""

from collections.abc import Sequence

from ..collision import World
from ..settings import Settings
from .abilities import ABILITIES
from .abilities.ability import Ability
from .motor.motor import Motor
from .motor.trace import TickTrace
from .state import PlayerState
from .volumes.keys import KEYS, Locks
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
        self.after_move_hooks = [each.after_move for each in active if type(each).after_move is not Ability.after_move]
        self.locks = next((each for each in volumes if isinstance(each, Locks)), None)
        self.opened: frozenset[str] = frozenset()  # The labels of the bodies that its world lacks.
        self._by_keys = {KEYS.default: self}

    def for_player(self, state: PlayerState) -> "Simulation":
        """Without the locks that the player's keys open."""
        keys = KEYS.get(state)
        if keys not in self._by_keys:
            self._by_keys[keys] = self._without(self.locks.opened_by(keys) if self.locks else frozenset())
        return self._by_keys[keys]

    def _without(self, opened: frozenset[str]) -> "Simulation":
        if known := next((each for each in self._by_keys.values() if each.opened == opened), None):
            return known
        whole = self.motor.world
        world = World((body for body in whole.bodies if body.label not in opened), whole)
        world.pose(body for body in whole.moving if body.label not in opened)
        world.lowest = whole.lowest
        volumes = [each for each in self.volumes if each is not self.locks]
        sim = Simulation(world, self.settings, volumes, self.abilities, self.motor.trace)
        sim.opened = opened
        return sim

    def with_settings(self, settings: Settings) -> "Simulation":
        return Simulation(self.motor.world, settings, self.volumes, self.abilities, self.motor.trace)
