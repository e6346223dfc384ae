"""What a player's abilities add up to, for the bots of the audit and the gym."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ...settings import Settings
from ..events import Tick
from ..state import Command
from . import ABILITIES
from .ability import Ability, Manoeuvre, Reach, Role


class Leap(NamedTuple):
    """One way to go through the air."""

    reach: Reach
    manoeuvres: Sequence[Manoeuvre] = ()

    def control(self, command: Command, last: Tick) -> Command:
        for manoeuvre in self.manoeuvres:
            command = manoeuvre.control(command, last)
        return command


class Moveset:
    def __init__(self, settings: Settings, abilities: Sequence[Ability] = ABILITIES) -> None:
        self.abilities = [each for each in abilities if each.is_enabled(settings)]
        declared = {each: each.manoeuvres(settings) for each in self.abilities}
        self.unusable = [each.name for each in self.abilities if not declared[each]]
        self._by_role = {each.role: each for own in declared.values() for each in own}
        in_air = {
            ability: found
            for ability, own in declared.items()
            if (found := [each for each in own if each.role == "in_air"])
        }

        def extend(reach: Reach, ability: Ability) -> Reach:
            return ability.reach(settings, reach)

        catch = min(settings.capsule_radius, settings.step_limit)
        walking = Reach(settings.gravity, settings.walk_speed, settings.standing_height, catch)
        self.plain = Leap(reduce(extend, [each for each in self.abilities if each not in in_air], walking))
        self.reach = reduce(extend, in_air, self.plain.reach)  # With every ability at once.
        self._leaps_by_ability = {
            ability: [Leap(extend(self.plain.reach, ability), [each]) for each in own]
            for ability, own in in_air.items()
        }
        self.leaps = [self.plain, *(leap for own in self._leaps_by_ability.values() for leap in own)]
        if len(in_air) > 1:
            self.leaps.append(Leap(self.reach, [own[0] for own in in_air.values()]))

    def leaps_of(self, ability: Ability) -> Sequence[Leap]:
        return self._leaps_by_ability.get(ability, [self.plain])

    def can(self, role: Role) -> bool:
        return role in self._by_role

    def perform(self, role: Role, command: Command, last: Tick) -> Command:
        """The command is left as it is if no ability fills the role."""
        manoeuvre = self._by_role.get(role)
        return manoeuvre.control(command, last) if manoeuvre else command
