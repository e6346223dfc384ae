"""Spreads over the ground cell by cell, and looks closely wherever that meets a wall, an edge or a link."""

from collections import Counter
from collections.abc import Hashable
from math import dist, floor, hypot
from typing import NamedTuple

from ...collision import Contact
from ...motion.blockage import Blockage
from ...motion.state import Command, PlayerState
from ...motion.volumes.links import LINK_REACH, TRANSIT, Link
from ...vectors import DOWN, UP, Vec3, add_scaled, bearing, dot, subtract, to_world
from .bot import CAREFUL, Rollout
from .graph import CELL, MoveKind, SearchNode, cell_of, centre_of, spread
from .limits import MARGIN, near_miss_at
from .openings import Opening, Settled, WallSlice
from .search import Search, Work, on_plain_ground
from .windows import Windows

NEIGHBOURS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_TRIES_AT_AN_OPENING = 3
_PROBE_SPACING = 0.3
_ONTO_BEAM = 0.02
_DETOUR = 3  # Moves.


class NearMiss(NamedTuple):
    """Where a limit only just stopped the player."""

    node: SearchNode
    heading: float
    blockage: Blockage


class Stop(NamedTuple):
    """Where a walk straight at something came to a halt."""

    node: SearchNode
    point: Vec3  # On the obstacle.
    heading: float


class Walker:
    def __init__(self, search: Search) -> None:
        self._search, self._bot, self._graph = search, search.bot, search.graph
        self._capsule = search.bot.motor.capsule
        self._step = search.bot.motor.ground.limit
        self._tries: Counter[Hashable] = Counter()
        self._settled: Settled = {}
        self._windows = Windows(search)
        self.near_misses: list[NearMiss] = []
        self.stops: list[Stop] = []
        self.walls: list[tuple[Vec3, float]] = []  # A point at the foot of each wall, and the heading that faces it.
        search.on_new_place.append(lambda node: search.schedule(node, self._spread(node)))

    def _spread(self, origin: SearchNode) -> Work:
        graph, position = self._graph, origin.state.position
        column, row = cell_of(position)
        walled = set()
        for right, ahead in NEIGHBOURS:
            cell = (column + right, row + ahead)
            known = [place for place in graph.in_cell(cell) if abs(graph.position(place)[2] - position[2]) <= 2 * CELL]
            if right and ahead:  # Diagonals only straighten routes over open floor.
                skip = bool(known) or not on_plain_ground(origin.last) or (right, 0) in walled or (0, ahead) in walled
            else:
                level = [each for each in known if graph.is_level_with(graph.places[each].state, origin.state)]
                level += [each for each in known if each in graph.exits[origin.place]]
                skip = self._leads_to(origin, level) or any(self._join(origin, graph.places[each]) for each in known)
            if not skip:
                if not self._walk(origin, *centre_of(cell)) and not graph.in_cell(cell):
                    walled.add((right, ahead))
                yield
        for way in self._bot.ways:
            if dist(position, way.start) < LINK_REACH + 2 * CELL:
                self._take(origin, way)

    def _leads_to(self, origin: SearchNode, ends: list[int]) -> bool:
        """Whether a few known moves already lead to one of these places, so that another would show nothing new."""
        exits, ring, most = (
            self._graph.exits,
            {origin.place},
            MoveKind.CROUCH if origin.state.crouched else MoveKind.WALK,
        )
        for _ in range(_DETOUR if ends else 0):
            ring = {end for place in ring for end, move_kind in exits[place].items() if move_kind <= most}
            if not ring.isdisjoint(ends):
                return True
        return False

    def _join(self, one: SearchNode, other: SearchNode) -> bool:
        """Connects two known places without playing the move, where that is plainly safe. No route uses it."""
        start, sim = one.state.position, self._bot.sim
        if any(dist(start, way.start) < LINK_REACH + 2 * CELL for way in self._bot.ways):
            return False
        if one.state.crouched != other.state.crouched or not self._graph.share_ground(one.state, other.state):
            return False
        middle = one.state._replace(position=add_scaled(start, subtract(other.state.position, start), 0.5))
        if any(volume.touches(sim.motor, middle) for volume in sim.volumes):
            return False
        move_kind = (
            MoveKind.CROUCH
            if min(one.state.height, other.state.height) < self._bot.settings.standing_height
            else MoveKind.WALK
        )
        self._graph.connect(one.place, other.place, move_kind)
        self._graph.connect(other.place, one.place, move_kind)
        return True

    def _walk(self, origin: SearchNode, x: float, y: float) -> bool:
        search = self._search
        rollout = search.rollout(origin)
        arrived = rollout.walk_to(x, y, thorough=False)
        edge, dropped, facing = self._edge_of(rollout), rollout.left_the_ground, rollout.heading
        if edge and rollout.state.footing is None:
            rollout.rewind(0)  # The drop is played once for all the walks that meet it.
        end = search.record(rollout)
        if edge:
            if self._is_first("edge", edge.position, CELL):
                dx, dy = to_world(0.0, CELL, facing)
                beyond = (edge.position[0] + dx, edge.position[1] + dy) if dropped else None
                search.schedule(origin, self._go_over(origin, edge, beyond))
                search.schedule(origin, self._follow_beam(origin, edge))
        else:
            blocked = [index for index, tick in enumerate(rollout.ticks) if tick.blocker and tick.state.footing]
            if blocked and (wall := rollout.ticks[blocked[-1]].blocker):
                heading = bearing(-wall.normal[0], -wall.normal[1])
                if self._is_first("wall", rollout.ticks[blocked[-1]].state.position, CELL, heading):
                    if blocked[-1] < len(rollout.ticks) - 1:
                        rollout.rewind(blocked[-1] + 1)
                        end = search.record(rollout)
                    search.schedule(end, self._meet_wall(end, wall, heading))
        return arrived

    def _edge_of(self, rollout: Rollout) -> PlayerState | None:
        """The state in which the player hung furthest over a drop."""
        found, lean = None, 0.999
        for before, state in zip([rollout.origin.state, *rollout.states], rollout.states, strict=False):
            if state.footing is None:
                return before if before.footing and not TRANSIT.get(state) else None
            contact = state.footing.contact
            if contact.normal[2] < lean and not contact.on_face:
                found, lean = state, contact.normal[2]
        return found if found and self.hangs(found) else None

    def hangs(self, state: PlayerState) -> bool:
        """Whether there is more than a step's depth of air under the player's middle."""
        return not self._capsule.probe(add_scaled(state.position, UP, 0.01), DOWN, self._step + 0.1, self._capsule.mask)

    def _go_over(self, origin: SearchNode, edge: PlayerState, leaves: tuple[float, float] | None) -> Work:
        """Slowly, which finds the lip itself, what lies straight below, and holes that a stride carries over."""
        search = self._search
        rollout = search.rollout(origin)
        rollout.stop()
        rollout.walk_to(*edge.position[:2], CAREFUL)
        if not rollout.left_the_ground:
            rollout.step_off()
        if not rollout.left_the_ground and leaves:  # The top of a steep slope has no lip to lean over.
            rollout.walk_to(*leaves, CAREFUL)
        end = search.record(rollout)
        normal = edge.footing.contact.normal if edge.footing else UP
        heading = bearing(normal[0], normal[1])
        landed = rollout.left_the_ground and not end.last.respawn
        if landed and self._is_first("edge", edge.position, 4 * CELL, heading):
            search.schedule(origin, self._jump_off(origin, heading), jumps=True)
        yield from ()

    def _follow_beam(self, origin: SearchNode, edge: PlayerState) -> Work:
        """The middles of the cells miss a beam that is narrower than they are, so it is walked along its own edge."""
        capsule, contact = self._capsule, edge.footing.contact if edge.footing else None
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
            rollout = self._search.rollout(origin)
            if not rollout.walk_to(x, y, 0.5):
                return
            rollout.stop()
            begun = len(rollout.ticks)
            dx, dy = to_world(0.0, 3 * CELL, heading + turn)
            rollout.walk_to(x + dx, y + dy, 0.5, thorough=False)
            rollout.rewind_to_ground(begun, 15)  # What lies past its end is for the places along it to find.
            rollout.stop()
            self._search.record(rollout)
            yield

    def _jump_off(self, origin: SearchNode, heading: float) -> Work:
        """A running jump from an edge, which can carry past the ground that a drop from it lands on."""
        for leap in self._bot.moveset.leaps:
            rollout = self._search.rollout(origin)
            rollout.run_up(heading, self._bot.speed(False, fast=True), overrun=2 * CELL)
            rollout.jump(heading, leap, fast=True)
            self._search.record(rollout)
        yield from ()

    def _meet_wall(self, at: SearchNode, wall: Contact, heading: float) -> Work:
        search, bot, radius = self._search, self._bot, self._capsule.radius
        position = at.state.position
        if wall.normal[2] < 0.5:
            self.walls.append(((wall.point[0], wall.point[1], position[2]), heading))
        for opening in WallSlice(self._capsule, position, self._step, bot.reach.lowest_height).openings(
            2 * radius * (1 - MARGIN), self._settled
        ):
            self._enter(at, opening)
            yield
        # Head-on, because a step is refused from the side.
        rollout = search.rollout(at)
        if rollout.walk_along(heading, radius + CELL / 2) or rollout.left_the_ground:
            search.record(rollout)
            return
        at = self._note_near_miss(rollout, heading)
        self.stops.append(Stop(at, (at.last.blocker or wall).point, heading))
        self._windows.look(at, wall.point, heading)
        nearly_fits = max(2 * radius, bot.reach.lowest_height * (1 - MARGIN) - 0.01)
        if bot.reach.lowest_height < at.state.height and self._gets_further(
            at.state.position, nearly_fits, heading, True
        ):
            rollout = search.rollout(at)
            rollout.walk_along(heading, 2 * radius + CELL, crouch=True)
            self._note_near_miss(rollout, heading)
        if bot.can_jump:
            search.schedule(at, self._jump_over(at, heading), jumps=True)

    def _note_near_miss(self, rollout: Rollout, heading: float) -> SearchNode:
        end = self._search.record(rollout)
        if end.last.respawn or rollout.left_the_ground:
            return rollout.origin
        if rollout.commands and (blockage := near_miss_at(self._bot.motor, end.last, rollout.commands[-1])):
            self.near_misses.append(NearMiss(end, heading, blockage))
        return end

    def _enter(self, at: SearchNode, opening: Opening) -> None:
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
            rollout = self._search.rollout(at)
            lead = min(radius + 0.05, (x - px) * dx + (y - py) * dy)
            rollout.stop()
            rollout.walk_to(x - dx * lead, y - dy * lead, 0.5, crouch)
            rollout.stop()
            arrived = not rollout.left_the_ground and rollout.walk_to(x, y, 0.5, crouch)
            passed = arrived and rollout.walk_along(heading, radius + CELL, crouch=crouch)
            end = self._search.record(rollout)
            in_mouth = not rollout.left_the_ground and dist(end.state.position[:2], (x, y)) < radius
            too_narrow = opening.width < 2 * radius + 0.004
            if passed or (too_narrow and in_mouth):
                self._tries[key] = _TRIES_AT_AN_OPENING
            if too_narrow and in_mouth and not passed:
                reason, point = f"Gap {opening.width:.2f} m, needs {2 * radius:.2f} m", (x, y, end.state.position[2])
                blockage = Blockage("gap_too_narrow", reason, opening.side.body, point, opening.width, 2 * radius)
                self.near_misses.append(NearMiss(end, heading, blockage))
            blocker = end.last.blocker
            overhead = blocker and blocker.point[2] > end.state.position[2] + self._bot.reach.lowest_height
            if not (overhead and self._bot.can_duck):
                return

    def _is_passed(self, middle: Vec3, through: Vec3) -> bool:
        """Whether a known walk already leads through an opening."""
        graph = self._graph
        near = set(graph.around(middle, 1.5 * CELL, self._step))
        ahead = {place: dot(subtract(graph.position(place), middle), through) for place in near}
        reached = spread(
            (place for place in near if ahead[place] < -self._capsule.radius / 2),
            lambda place: (
                end for end, move_kind in graph.exits[place].items() if move_kind == MoveKind.WALK and end in near
            ),
        )
        return any(ahead[place] > self._capsule.radius / 2 for place in reached)

    def _jump_over(self, at: SearchNode, heading: float) -> Work:
        """Most walls are too high, and a few sweeps show that for far less than a jump costs."""
        bot, position, standing = self._bot, at.state.position, self._bot.settings.standing_height
        for number, leap in enumerate(bot.moveset.leaps):
            for height in dict.fromkeys((standing, bot.reach.lowest_height)):
                top = self._capsule.sweep(position, height, (0.0, 0.0, leap.reach.height))[0][2] - position[2]
                lifts = (top - _PROBE_SPACING * index for index in range(int(top / _PROBE_SPACING) + 1))
                if any(
                    self._gets_further(add_scaled(position, UP, lift), height, heading) for lift in lifts if lift > 0.05
                ):
                    if self._is_first(("over", number), position, 2 * CELL, heading):
                        rollout = self._search.rollout(at)
                        rollout.jump(heading, leap, tuck=height < standing)
                        self._search.record(rollout)
                    break
        yield from ()

    def _gets_further(self, position: Vec3, height: float, heading: float, stepping: bool = False) -> bool:
        """Whether a capsule that is put here gets further than the one that the wall stopped."""
        radius = self._capsule.radius
        lift = max(0.0, min(self._step, height - 2 * radius)) if stepping else 0.0
        move = (*to_world(0.0, radius, heading), 0.0)
        return self._capsule.sweep(add_scaled(position, UP, lift), height - lift, move)[1] > 0.3

    def _take(self, origin: SearchNode, way: Link) -> None:
        rollout = self._search.rollout(origin)
        rollout.walk_to(*way.start[:2], 0.5)
        if way.kind != "teleporter":
            inside = [
                index for index, state in enumerate(rollout.states) if state.footing and way.starts_at(state.position)
            ]
            if not (inside or way.starts_at(origin.state.position)) or self._tries[way] >= _TRIES_AT_AN_OPENING:
                return
            self._tries[way] += 1
            rollout.rewind(inside[0] + 1 if inside else 0)
            onward = (way.end[0] - way.start[0], way.end[1] - way.start[1])
            facing = Command(bearing(*onward) if hypot(*onward) else 0.0)
            rollout.play(facing._replace(jump=True))
            rollout.land(facing)
        self._search.record(rollout)

    def _is_first(self, what: Hashable, position: Vec3, spacing: float, heading: float = 0.0) -> bool:
        key = _key(what, position, spacing, heading)
        self._tries[key] += 1
        return self._tries[key] == 1


def _key(what: Hashable, position: Vec3, spacing: float, heading: float) -> Hashable:
    x, y, z = position
    return what, floor(x / spacing), floor(y / spacing), round(z / 0.25), round(heading / 45) % 8
