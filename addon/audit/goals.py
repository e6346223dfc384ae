"""Goes to each goal, or as near to it as the player can."""

from collections.abc import Iterator, Sequence
from math import dist, hypot

from ..motion import State, explain
from ..vectors import DOWN, UP, add_scaled, scaled, subtract
from .claims import Claim, Intended
from .graph import CELL, Moment
from .report import Goal
from .search import Search, Work
from .trip import Trip

_ARM = 0.2  # How far outside the capsule a goal can be touched.
_SUNK = 0.3  # How far under the floor a marker may have been left.


class Goals:
    def __init__(self, search: Search, goals: Sequence[Goal]) -> None:
        self._search, self._pilot, self._goals = search, search.pilot, goals
        self._capsule = search.pilot.controller.capsule
        self.reached: dict[str, Moment] = {}
        self.places: set[int] = set()  # From which some goal is reached.
        search.on_new_place.append(self._note)

    def claims(self, complete: bool, is_intended: Intended) -> Iterator[Claim]:
        for goal in self._goals:
            if goal.name not in self.reached:
                moment, name, obstacle = self._nearest_approach(goal)
                position = moment.state.position
                distance = dist(position, goal.position)
                message = f"{goal.name} was not reached{'' if complete else ' before the budget ran out'}. "
                message += f"The nearest approach is {distance:.1f} m from it. {obstacle}"
                yield Claim(
                    "goal_not_reached", moment, position, name, message.rstrip(". "), [position, goal.position],
                    distance, goal=goal.name, intended=is_intended(goal.position),
                )  # fmt: skip

    def _note(self, moment: Moment) -> None:
        x, y, z = moment.state.position
        highest = self._pilot.settings.standing_height + self._pilot.jump_height + _ARM
        for goal in self._goals:
            across, rise = hypot(goal.position[0] - x, goal.position[1] - y), goal.position[2] - z
            if across <= self._capsule.radius + 2 * CELL and -2 * CELL <= rise <= highest:
                self._search.schedule(moment, self._go_to(moment, goal))

    def _go_to(self, origin: Moment, goal: Goal) -> Work:
        trip = self._search.trip(origin)
        trip.walk_to(*goal.position[:2], 0.5)
        floats = not self._capsule.ray(add_scaled(goal.position, UP, _SUNK), DOWN, _SUNK + CELL)
        if not self._touched(trip, goal, in_air=floats) and floats and trip.state.footing:
            trip.stop()
            trip.jump_to(goal.position)
            self._touched(trip, goal, in_air=True)
        yield from ()

    def _touched(self, trip: Trip, goal: Goal, in_air: bool) -> bool:
        states = [trip.origin.state, *trip.states]
        touching = [
            index for index, state in enumerate(states)
            if (state.footing or in_air) and not state.respawned and self._touches(state, goal)
        ]  # fmt: skip
        if not touching:
            return False
        moment = trip.moment(min(touching, key=lambda index: (not index, dist(states[index].position, goal.position))))
        best = self.reached.get(goal.name)
        if best is None or self._rank(moment, goal) < self._rank(best, goal):
            self.reached[goal.name] = moment
        self.places.add(trip.origin.place)
        return True

    @staticmethod
    def _rank(moment: Moment, goal: Goal) -> tuple[int, int, int]:
        return moment.jumps, round(dist(moment.state.position, goal.position) / CELL), moment.ticks

    def _touches(self, state: State, goal: Goal) -> bool:
        (x, y, z), (to_x, to_y, to_z) = state.position, goal.position
        if hypot(to_x - x, to_y - y) > self._capsule.radius + _ARM or not -_SUNK <= to_z - z <= state.height + _ARM:
            return False
        centre = (x, y, z + state.height / 2)
        line = subtract((to_x, to_y, max(to_z + 0.05, z + _SUNK)), centre)
        length = hypot(*line)
        return length < 1e-6 or not self._capsule.ray(centre, scaled(line, 1 / length), length)

    def _nearest_approach(self, goal: Goal) -> tuple[Moment, str, str]:
        """With the name of what is in the way, and a sentence about it."""
        origin = min(self._search.graph.places, key=lambda moment: dist(moment.state.position, goal.position))
        trip = self._search.trip(origin)
        x, y, z = origin.state.position
        dx, dy, rise = goal.position[0] - x, goal.position[1] - y, goal.position[2] - z
        share = min(1.0, 4 * CELL / max(hypot(dx, dy), 1e-9))
        trip.walk_to(x + dx * share, y + dy * share, 0.5)
        if trip.state.killed_by:
            return origin, trip.state.killed_by, f"The kill volume {trip.state.killed_by} is in the way"
        if trip.left_the_ground or trip.state.respawned:
            return origin, "", "A drop is in the way"
        moment = trip.moment()
        if trip.commands and (found := explain(self._pilot.controller, trip.state, trip.commands[-1])):
            return moment, found.body.label, f"Blocked by {found.body.label} ({found.reason})"
        centre = add_scaled(trip.state.position, UP, trip.state.height / 2)
        line = subtract(add_scaled(goal.position, UP, 0.05), centre)  # Just above it, to miss the floor that it is on.
        length = max(hypot(*line), 1e-9)
        hit = self._capsule.ray(centre, scaled(line, 1 / length), length)
        name = hit.triangle.body.label if hit else ""
        height = f"It is {abs(rise):.1f} m {'higher' if rise > 0 else 'lower'}" if abs(rise) > CELL else ""
        return moment, name, ". ".join(filter(None, (height, name and f"{name} is in the way")))
