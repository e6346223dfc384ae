"""Abilities that exist only in tests."""

import re
from contextlib import contextmanager

from footfall.addon import api
from support.building import ROOT

WALL_JUMP = re.search(r"```python\n(# wall_jump.py.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)[1]
SPENT = api.Slot("spent", False)


class DoubleJump(api.Ability):
    name = "Double jump"

    def update(self, motor, state, command, events):
        if state.grounded:
            return SPENT.set(state, False)
        if command.jump and state.velocity[2] < 1 and not SPENT.get(state):
            return SPENT.set(state, True)._replace(velocity=(*state.velocity[:2], 6.0))
        return state

    def reach(self, settings, reach):
        return reach.plus(height=18 / settings.gravity, time=6 / settings.gravity)

    def manoeuvres(self, settings):
        def at_the_peak(command, last):
            return command._replace(jump=last.state.velocity[2] <= 0 and not SPENT.get(last.state))

        return [api.Manoeuvre("in_air", at_the_peak)]

    def obstacles(self, settings):
        return [api.Obstacle("ledge", "Double up"), api.Obstacle("gap", "Double across")]


@contextmanager
def registered(*abilities):
    for ability in abilities:
        api.register_ability(ability)
    try:
        yield
    finally:
        for ability in abilities:
            api.unregister_ability(ability)
