"""One audit from start to end, in slices short enough to run between two redraws."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

from ..collision import World
from ..errors import InputError
from ..motion import Command, Controller, Footing, Route, State
from ..motion.passages import Passages
from ..settings import Settings
from ..settings.controller import shared_values
from ..vectors import Vec3, dot
from .claims import Claim, replayed
from .escapes import Escapes
from .falls import fall_claims
from .floors import flipped_claims, trap_claims
from .goals import Goals
from .graph import CELL, Cell, Moment, cell_of
from .intent import Volume
from .jumper import Jumper
from .near_misses import NearMisses
from .nearness import Nearby
from .report import TITLES, Access, Budget, Finding, Goal, GoalResult, Report, Spot, point_text
from .search import Search, Work
from .trip import Pilot
from .walker import Walker

_EXPLORING_SHARE = 0.9  # Of the budget. The rest is kept for checking the traps that a partial audit has found.
_ACCESS: tuple[Access, ...] = ("walk", "crouch", "jump")


@dataclass(frozen=True)
class AuditInput:
    """Everything that an audit's result depends on."""

    world: World
    settings: Settings
    spawn: Vec3
    goals: Sequence[Goal] = ()
    passages: Passages = field(default_factory=Passages)
    intended: Sequence[Volume] = ()
    budget: Budget = field(default_factory=Budget)
    scale: float | None = None  # Metres per unit of the level file, for the routes to carry.


class Audit:
    """Iterate over `steps` to the end, and `report` is there."""

    def __init__(self, audit_input: AuditInput) -> None:
        self.audit_input = audit_input
        self.report: Report | None = None
        self.stage = "Exploring"
        self.progress = 0.0  # An estimate from 0 to 1 that never goes back.
        self._pilot = Pilot(Controller(audit_input.world, audit_input.settings), audit_input.passages)
        self._search = search = Search(self._pilot)
        start = self._land_on_spawn()
        self._walker, self._jumper, self._goals = Walker(search), Jumper(search), Goals(search, audit_input.goals)
        self._escapes = Escapes(search, self._jumper)
        self._started = 0.0
        search.add_place(start)

    @property
    def places(self) -> int:
        return len(self._search.graph.places)

    def run(self) -> Report:
        for _ in self.steps():
            pass
        assert self.report
        return self.report

    def steps(self) -> Work:
        search, audit_input = self._search, self.audit_input
        complete, self._started = True, time.monotonic()
        for _ in search.work():
            spent = self._spent()
            self._advance(0.8 * max(spent, (search.done / (search.done + search.waiting + 1)) ** 4))
            if spent >= _EXPLORING_SHARE and search.waiting:
                complete = False
                search.abandon_waiting()
                self._jumper.forget_waiting()
            yield
        self.stage = "Trying to escape"
        for _ in self._escapes.work(self._goals.places):
            if self._spent() >= 1:
                complete = False
                break
            yield

        self.stage = "Measuring"
        self._advance(0.85)
        graph, manners = search.graph, search.graph.manners()
        yield
        report = Report(audit_input.spawn, complete, self._pilot.ticks, self._spots(manners), self._walker.walls)
        yield
        traps, intended = self._escapes.traps(self._goals.places), self._is_intended
        stops = self._walker.stops
        yield
        if not complete:  # What lies beyond is not known where the search was still going on.
            unfinished = Nearby([graph.position(place) for place in +search.unfinished], 2.0, 2.0)
            stops = [stop for stop in stops if stop.moment.state.position not in unfinished]
        claims = [
            *fall_claims(search.falls.values(), intended),
            *trap_claims(graph, traps, bool(audit_input.goals), intended),
            *self._goals.claims(complete, intended),
            *(yield from NearMisses(self._pilot, graph, manners).claims(stops, intended)),
            *flipped_claims(graph, intended),
        ]
        self.stage = "Replaying routes"
        yield from self._prove(claims, report)
        self._advance(1.0)
        self.report = report

    def _prove(self, claims: list[Claim], report: Report) -> Work:
        order = list(TITLES)
        claims.sort(key=lambda claim: (order.index(claim.kind), claim.moment.jumps, claim.moment.ticks, claim.position))
        for number, claim in enumerate(claims):
            self._advance(0.9 + 0.1 * number / len(claims))
            end = self._played_out(claim.moment)
            route = self._route(end)
            if path := (yield from replayed(self._pilot, route, end.state)):
                report.findings.append(Finding(
                    claim.kind, claim.position, claim.object, claim.message, route, claim.extent, claim.approach,
                    claim.measured, claim.limit, claim.goal, path, claim.intended,
                ))  # fmt: skip
            else:
                _note_failure(report, f"{TITLES[claim.kind].lower()} at {point_text(claim.position)}")
        for goal in self.audit_input.goals:
            proof = None
            if moment := self._goals.reached.get(goal.name):
                proof = self._route(moment)
                if not (yield from replayed(self._pilot, proof, moment.state)):
                    proof = None
                    _note_failure(report, f"goal {goal.name}")
            report.goals.append(GoalResult(goal, proof))

    def _played_out(self, moment: Moment) -> Moment:
        """The search cuts a certain fall short, but its route must go on to the respawn."""
        if not moment.state.respawned or moment.state.position[2] >= self._pilot.abyss:
            return moment
        trip = self._search.trip(replace(moment, state=moment.state._replace(fell_from=None)))
        trip.land(moment.commands[-1], to_the_end=True)
        return trip.moment()

    def _route(self, moment: Moment) -> Route:
        route = moment.route(self.audit_input.spawn)
        route.settings, route.scale = shared_values(self.audit_input.settings), self.audit_input.scale
        return route

    def _land_on_spawn(self) -> Moment:
        audit_input, capsule = self.audit_input, self._pilot.controller.capsule
        if not any(body.is_on(capsule.mask, capsule.excluded) for body in audit_input.world.bodies):
            raise InputError("Nothing in this level collides with the player, so there is nothing to audit")
        trip = self._search.trip(Moment(self._pilot.controller.spawn(audit_input.spawn)))
        trip.tick(Command())
        trip.land(Command())
        if trip.state.killed_by:
            raise InputError(f"From the spawn the player is at once in the kill volume {trip.state.killed_by}")
        if trip.state.respawned:
            raise InputError(f"There is no floor to stand on under the spawn at {point_text(audit_input.spawn)}")
        return trip.moment()

    def _spent(self) -> float:
        """The share of the budget that has been used."""
        budget = self.audit_input.budget
        return max(self._pilot.ticks / budget.ticks, (time.monotonic() - self._started) / (budget.seconds or inf))

    def _advance(self, progress: float) -> None:
        self.progress = max(self.progress, progress)

    def _is_intended(self, point: Vec3) -> bool:
        return any(volume.holds(point) for volume in self.audit_input.intended)

    def _spots(self, manners: list[int]) -> list[Spot]:
        graph = self._search.graph
        # Where the search was cut short, a way back may yet exist.
        returning = graph.leading_to([0, *+self._search.unfinished])
        spots = []
        for place, moment in enumerate(graph.places):
            if footing := moment.state.footing:
                lip = self._lip(moment.state, footing)
                # A player who is already sliding off a lip says nothing about the floor that it belongs to.
                returns = place in returning or (lip and moment.before and moment.before.place in returning)
                spots.append(
                    Spot(moment.state.position, footing.normal, _ACCESS[manners[place]] if returns else "one_way", lip)
                )
        heights: dict[Cell, list[float]] = {}
        for spot in spots:
            heights.setdefault(cell_of(spot.position), []).append(spot.position[2])
        for state, place, manner in self._search.crossings.values():
            known = heights.setdefault(cell_of(state.position), [])
            if state.footing and all(abs(height - state.position[2]) > CELL for height in known):
                known.append(state.position[2])
                access = _ACCESS[max(manner, manners[place])] if place in returning else "one_way"
                spots.append(Spot(state.position, state.footing.normal, access, self._lip(state, state.footing)))
        return spots

    def _lip(self, state: State, footing: Footing) -> Vec3 | None:
        leans = dot(footing.normal, footing.contact.normal) < 0.98
        return footing.contact.point if leans and self._walker.hangs(state) else None


def _note_failure(report: Report, what: str) -> None:
    report.complete = False
    report.warnings.append(f"The route to the {what} did not replay, so it is left out. This is a fault in Footfall")
