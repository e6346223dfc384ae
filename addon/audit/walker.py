"""Spreads over the ground cell by cell, and looks closely wherever that meets a wall, an edge or a link."""

from collections import Counter
from collections.abc import Hashable
from math import dist, floor, hypot
from typing import NamedTuple

from ..collision import Contact
from ..motion import Blockage, Command, State
from ..motion.passages import LINK_REACH, Link
from ..vectors import DOWN, UP, Vec3, add_scaled, bearing, dot, subtract, to_world
from .graph import CELL, CROUCH, WALK, Moment, cell_of, centre_of, spread
from .limits import MARGIN, near_miss_at
from .openings import Opening, Settled, Slice
from .search import Search, Work, on_plain_ground
from .trip import CAREFUL, Trip

NEIGHBOURS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_TRIES_AT_AN_OPENING = 3
_PROBE_SPACING = 0.3
_ONTO_BEAM = 0.02
_DETOUR = 3  # Moves.


class Stop(NamedTuple):
    """Where a limit only just stopped the player."""

    moment: Moment
    heading: float
    blockage: Blockage


class Walker:
    def __init__(self, search: Search) -> None:
        self._search, self._pilot, self._graph = search, search.pilot, search.graph
        self._capsule = search.pilot.controller.capsule
        self._step = search.pilot.controller.ground.limit
        self._tries: Counter[Hashable] = Counter()
        self._settled: Settled = {}
        self.stops: list[Stop] = []
        self.walls: list[tuple[Vec3, float]] = []  # A point at the foot of each wall, and the heading that faces it.
        search.on_new_place.append(lambda moment: search.schedule(moment, self._spread(moment)))

    def _spread(self, origin: Moment) -> Work:
        graph, position = self._graph, origin.state.position
        column, row = cell_of(position)
        walled = set()
        for right, ahead in NEIGHBOURS:
            cell = (column + right, row + ahead)
            known = [place for place in graph.in_cell(cell) if abs(graph.position(place)[2] - position[2]) <= 2 * CELL]
            if right and ahead:  # Diagonals only straighten routes over open floor.
                skip = bool(known) or not on_plain_ground(origin.state) or (right, 0) in walled or (0, ahead) in walled
            else:
                level = [each for each in known if graph.is_level_with(graph.places[each].state, origin.state)]
                level += [each for each in known if each in graph.exits[origin.place]]
                skip = self._leads_to(origin, level) or any(self._join(origin, graph.places[each]) for each in known)
            if not skip:
                if not self._walk(origin, *centre_of(cell)) and not graph.in_cell(cell):
                    walled.add((right, ahead))
                yield
        for way in self._pilot.passages.ways:
            if dist(position, way.start) < LINK_REACH + 2 * CELL:
                self._take(origin, way)

    def _leads_to(self, origin: Moment, ends: list[int]) -> bool:
        """Whether a few known moves already lead to one of these places, so that another would show nothing new."""
        exits, ring, most = self._graph.exits, {origin.place}, CROUCH if origin.state.crouched else WALK
        for _ in range(_DETOUR if ends else 0):
            ring = {end for place in ring for end, manner in exits[place].items() if manner <= most}
            if not ring.isdisjoint(ends):
                return True
        return False

    def _join(self, one: Moment, other: Moment) -> bool:
        """Connects two known places without playing the move, where that is plainly safe. No route uses it."""
        start, passages = one.state.position, self._pilot.passages
        if any(dist(start, way.start) < LINK_REACH + 2 * CELL for way in passages.ways):
            return False
        if one.state.crouched != other.state.crouched or not self._graph.share_ground(one.state, other.state):
            return False
        middle = one.state._replace(position=add_scaled(start, subtract(other.state.position, start), 0.5))
        if passages.killer_of(middle, self._pilot.settings):
            return False
        manner = CROUCH if min(one.state.height, other.state.height) < self._pilot.settings.standing_height else WALK
        self._graph.connect(one.place, other.place, manner)
        self._graph.connect(other.place, one.place, manner)
        return True

    def _walk(self, origin: Moment, x: float, y: float) -> bool:
        search = self._search
        trip = search.trip(origin)
        arrived = trip.walk_to(x, y, thorough=False)
        brink, dropped, last = self._brink(trip), trip.left_the_ground, (trip.commands or [Command()])[-1]
        if brink and trip.state.footing is None:
            trip.rewind(0)  # The drop is played once for all the walks that meet it.
        end = search.record(trip)
        if brink:
            if self._is_first("brink", brink.position, CELL):
                dx, dy = to_world(0.0, CELL, last.heading)
                beyond = (brink.position[0] + dx, brink.position[1] + dy) if dropped else None
                search.schedule(origin, self._go_over(origin, brink, beyond))
                search.schedule(origin, self._follow_beam(origin, brink))
        else:
            blocked = [index for index, state in enumerate(trip.states) if state.blocker and state.footing]
            if blocked and (wall := trip.states[blocked[-1]].blocker):
                heading = bearing(-wall.normal[0], -wall.normal[1])
                if self._is_first("wall", trip.states[blocked[-1]].position, CELL, heading):
                    if blocked[-1] < len(trip.states) - 1:
                        trip.rewind(blocked[-1] + 1)
                        end = search.record(trip)
                    search.schedule(end, self._meet_wall(end, wall, heading))
        return arrived

    def _brink(self, trip: Trip) -> State | None:
        """The state in which the player hung furthest over a drop."""
        found, lean = None, 0.999
        for before, state in zip([trip.origin.state, *trip.states], trip.states, strict=False):
            if state.footing is None:
                return before if before.footing and not state.transit else None
            contact = state.footing.contact
            if contact.normal[2] < lean and not contact.on_face:
                found, lean = state, contact.normal[2]
        return found if found and self.hangs(found) else None

    def hangs(self, state: State) -> bool:
        """Whether there is more than a step's depth of air under the player's middle."""
        return not self._capsule.probe(add_scaled(state.position, UP, 0.01), DOWN, self._step + 0.1, self._capsule.mask)

    def _go_over(self, origin: Moment, brink: State, leaves: tuple[float, float] | None) -> Work:
        """Slowly, which finds the lip itself, what lies straight below, and holes that a stride carries over."""
        search = self._search
        trip = search.trip(origin)
        trip.stop()
        trip.walk_to(*brink.position[:2], CAREFUL)
        if not trip.left_the_ground:
            trip.step_off()
        if not trip.left_the_ground and leaves:  # The top of a steep slope has no lip to lean over.
            trip.walk_to(*leaves, CAREFUL)
        end = search.record(trip)
        normal = brink.footing.contact.normal if brink.footing else UP
        heading = bearing(normal[0], normal[1])
        landed = trip.left_the_ground and not end.state.respawned
        if landed and self._is_first("edge", brink.position, 4 * CELL, heading):
            search.schedule(origin, self._jump_off(origin, heading), jumps=True)
        yield from ()

    def _follow_beam(self, origin: Moment, brink: State) -> Work:
        """The middles of the cells miss a beam that is narrower than they are, so it is walked along its own edge."""
        capsule, contact = self._capsule, brink.footing.contact if brink.footing else None
        if contact is None or contact.on_face or hypot(*contact.normal[:2]) < 0.05:
            return
        heading = bearing(contact.normal[0], contact.normal[1])
        inward = (*to_world(0.0, -1.0, heading), 0.0)
        across = add_scaled(add_scaled(contact.point, inward, CELL), UP, self._step)
        if capsule.probe(across, DOWN, 2 * self._step, capsule.mask) or capsule.probe(
            add_scaled(contact.point, UP, self._step), inward, CELL, capsule.mask
        ):
            return  # The ground is wide, or this is a ledge on a wall.
        x, y, _ = add_scaled(contact.point, inward, _ONTO_BEAM)
        for turn in (90, -90):
            trip = self._search.trip(origin)
            if not trip.walk_to(x, y, 0.5):
                return
            trip.stop()
            begun = len(trip.states)
            dx, dy = to_world(0.0, 3 * CELL, heading + turn)
            trip.walk_to(x + dx, y + dy, 0.5, thorough=False)
            if trip.left_the_ground:  # What lies past its end is for the places along it to find.
                trip.rewind(max(begun, next(i for i, state in enumerate(trip.states) if state.footing is None) - 15))
            trip.stop()
            self._search.record(trip)
            yield

    def _jump_off(self, origin: Moment, heading: float) -> Work:
        trip = self._search.trip(origin)
        trip.run_up(heading, self._pilot.speed(False, fast=True), overrun=2 * CELL)
        trip.jump(heading, fast=True)
        self._search.record(trip)
        yield from ()

    def _meet_wall(self, at: Moment, wall: Contact, heading: float) -> Work:
        search, pilot, radius = self._search, self._pilot, self._capsule.radius
        position = at.state.position
        if wall.normal[2] < 0.5:
            self.walls.append(((wall.point[0], wall.point[1], position[2]), heading))
        for opening in Slice(self._capsule, position, self._step, pilot.lowest_height).openings(
            2 * radius * (1 - MARGIN), self._settled
        ):
            self._enter(at, opening)
            yield
        # Head-on, because a step is refused from the side.
        trip = search.trip(at)
        if trip.walk_along(heading, radius + CELL / 2) or trip.left_the_ground:
            search.record(trip)
            return
        at = self._note_stop(trip, heading)
        nearly_fits = max(2 * radius, pilot.lowest_height * (1 - MARGIN) - 0.01)
        if pilot.lowest_height < at.state.height and self._gain(at.state.position, nearly_fits, heading, True):
            trip = search.trip(at)
            trip.walk_along(heading, 2 * radius + CELL, crouch=True)
            self._note_stop(trip, heading)
        if pilot.jump_speed:
            search.schedule(at, self._jump_over(at, heading), jumps=True)

    def _note_stop(self, trip: Trip, heading: float) -> Moment:
        end = self._search.record(trip)
        if end.state.respawned or trip.left_the_ground:
            return trip.origin
        if trip.commands and (blockage := near_miss_at(self._pilot.controller, end.state, trip.commands[-1])):
            self.stops.append(Stop(end, heading, blockage))
        return end

    def _enter(self, at: Moment, opening: Opening) -> None:
        radius, (x, y), (dx, dy) = self._capsule.radius, opening.middle, opening.through
        px, py, pz = at.state.position
        if (x - px) * dx + (y - py) * dy < 0:
            dx, dy = -dx, -dy
        heading = bearing(dx, dy)
        key = _key("opening", (x, y, pz), CELL, heading)
        if self._tries[key] >= _TRIES_AT_AN_OPENING:
            return
        self._tries[key] += 1
        if opening.width > 2 * radius and self._is_passed((x, y, pz), (dx, dy, 0.0)):
            return
        for crouch in (False, True):
            trip = self._search.trip(at)
            lead = min(radius + 0.05, (x - px) * dx + (y - py) * dy)
            trip.stop()
            trip.walk_to(x - dx * lead, y - dy * lead, 0.5, crouch)
            trip.stop()
            arrived = not trip.left_the_ground and trip.walk_to(x, y, 0.5, crouch)
            passed = arrived and trip.walk_along(heading, radius + CELL, crouch=crouch)
            end = self._search.record(trip)
            in_mouth = not trip.left_the_ground and dist(end.state.position[:2], (x, y)) < radius
            too_narrow = opening.width < 2 * radius + 0.004
            if passed or (too_narrow and in_mouth):
                self._tries[key] = _TRIES_AT_AN_OPENING
            if too_narrow and in_mouth and not passed:
                reason, point = f"Gap {opening.width:.2f} m, needs {2 * radius:.2f} m", (x, y, end.state.position[2])
                blockage = Blockage("gap_too_narrow", reason, opening.side.body, point, opening.width, 2 * radius)
                self.stops.append(Stop(end, heading, blockage))
            blocker = end.state.blocker
            overhead = blocker and blocker.point[2] > end.state.position[2] + self._pilot.lowest_height
            if not (overhead and self._pilot.settings.use_crouch):
                return

    def _is_passed(self, middle: Vec3, through: Vec3) -> bool:
        """Whether a known walk already leads through an opening."""
        graph = self._graph
        near = set(graph.around(middle, 1.5 * CELL, self._step))
        ahead = {place: dot(subtract(graph.position(place), middle), through) for place in near}
        reached = spread(
            (place for place in near if ahead[place] < -self._capsule.radius / 2),
            lambda place: (end for end, manner in graph.exits[place].items() if manner == WALK and end in near),
        )
        return any(ahead[place] > self._capsule.radius / 2 for place in reached)

    def _jump_over(self, at: Moment, heading: float) -> Work:
        """Most walls are too high, and a few sweeps show that for far less than a jump costs."""
        pilot, position, standing = self._pilot, at.state.position, self._pilot.settings.standing_height
        for height in dict.fromkeys((standing, pilot.lowest_height)):
            top = self._capsule.sweep(position, height, (0.0, 0.0, pilot.jump_height))[0][2] - position[2]
            lifts = (top - _PROBE_SPACING * index for index in range(int(top / _PROBE_SPACING) + 1))
            if any(self._gain(add_scaled(position, UP, lift), height, heading) for lift in lifts if lift > 0.05):
                if self._is_first("over", position, 2 * CELL, heading):
                    trip = self._search.trip(at)
                    trip.jump(heading, tuck=height < standing)
                    self._search.record(trip)
                break
        yield from ()

    def _gain(self, position: Vec3, height: float, heading: float, stepping: bool = False) -> bool:
        """Whether a capsule that is put here gets further than the one that the wall stopped."""
        radius = self._capsule.radius
        lift = max(0.0, min(self._step, height - 2 * radius)) if stepping else 0.0
        move = (*to_world(0.0, radius, heading), 0.0)
        return self._capsule.sweep(add_scaled(position, UP, lift), height - lift, move)[1] > 0.3

    def _take(self, origin: Moment, way: Link) -> None:
        trip = self._search.trip(origin)
        trip.walk_to(*way.start[:2], 0.5)
        if way.kind != "teleporter":
            inside = [
                index for index, state in enumerate(trip.states) if state.footing and way.starts_at(state.position)
            ]
            if not (inside or way.starts_at(origin.state.position)) or self._tries[way] >= _TRIES_AT_AN_OPENING:
                return
            self._tries[way] += 1
            trip.rewind(inside[0] + 1 if inside else 0)
            onward = (way.end[0] - way.start[0], way.end[1] - way.start[1])
            facing = Command(bearing(*onward) if hypot(*onward) else 0.0)
            trip.tick(facing._replace(jump=True))
            trip.land(facing)
        self._search.record(trip)

    def _is_first(self, what: str, position: Vec3, spacing: float, heading: float = 0.0) -> bool:
        key = _key(what, position, spacing, heading)
        self._tries[key] += 1
        return self._tries[key] == 1


def _key(what: str, position: Vec3, spacing: float, heading: float) -> Hashable:
    x, y, z = position
    return what, floor(x / spacing), floor(y / spacing), round(z / 0.25), round(heading / 45) % 8
