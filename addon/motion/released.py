"""The first release's names, as adapters over `step`. Nothing in Footfall uses them, and they do not grow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..collision import Body, Contact, World
from ..settings import Settings
from ..vectors import ZERO, Vec2, Vec3
from .blockage import Blockage, find_blockage
from .character import Character
from .events import Blocked, HitCeiling, Respawned, Stepped, Tick, Turned
from .eye import FirstPersonCamera
from .modes import MODES, flight_model
from .modes.classic import GLIDE
from .modes.helicopter import CRAFT, PARKED
from .motor.ground import Footing
from .motor.motor import Motor
from .motor.trace import TickTrace
from .riding import MovingBodies
from .route import Route, RouteStep
from .simulation import Simulation
from .spawning import spawn
from .state import Command, PlayerState
from .step import step
from .volumes.kill import KillVolumes
from .volumes.links import TRANSIT, Link, Links, Transit
from .volumes.volume import Volume


class Craft(flight_model.Craft):
    against = ""  # What it ran into during the tick.


class State(NamedTuple):
    """A `PlayerState` and the events of the tick that led to it, in one."""

    position: Vec3
    height: float
    home: Vec3
    last_stood: Vec3
    velocity: Vec3 = ZERO
    footing: Footing | None = None
    crouched: bool = False
    takeoff_speed: float = 0.0
    sliding_on: Vec3 | None = None
    flying: bool = False
    carried: Vec3 = ZERO
    transit: Transit | None = None
    blocker: Contact | None = None
    step_rise: float = 0.0
    hit_ceiling: bool = False
    turned: float = 0.0
    crushed_by: str = ""
    fell_from: Vec3 | None = None
    killed_by: str = ""
    glide: Vec2 | None = None
    craft: flight_model.Craft | None = None
    slots: Mapping[Any, Any] = {}

    @property
    def grounded(self) -> bool:
        return self.footing is not None

    @property
    def respawned(self) -> bool:
        return self.fell_from is not None


def _to_state(tick: Tick) -> State:
    state, respawn, turned, craft = tick.state, tick.respawn, tick.find(Turned), CRAFT.get(tick.state)
    by, bumped = {respawn.cause: respawn.by} if respawn else {}, tick.find(flight_model.Bumped)
    if craft:
        craft = Craft(*craft)
        craft.against = bumped.message if bumped else ""
    return State(
        *state[:9], not MODES[state.mode].on_foot, state.carried, TRANSIT.get(state), tick.blocker, tick.step_rise,
        bool(tick.find(HitCeiling)), turned.degrees if turned else 0.0, by.get("crush", ""),
        respawn.origin if respawn else None, by.get("kill", ""), GLIDE.get(state) if state.mode == "classic" else None,
        craft, state.slots,
    )  # fmt: skip


def _to_tick(old: State) -> Tick:
    on_link = old.transit and old.transit.stage != "arrived"
    modes = (("helicopter", old.craft), ("classic", old.glide), ("fly", old.flying), ("link", on_link))
    state = PlayerState(*old[:9], old.carried, next((name for name, is_on in modes if is_on), "walk"), old.slots)
    state = TRANSIT.set(GLIDE.set(state, old.glide or GLIDE.default), old.transit)
    events = (
        old.blocker and Blocked(old.blocker), Stepped(old.step_rise), old.fell_from and Respawned("fall", old.fell_from)
    )  # fmt: skip
    return Tick(CRAFT.set(state, old.craft), list(filter(None, events)))


def Passages(links: Iterable[Link] = (), kill_volumes: Iterable[Body] = ()) -> Sequence[Volume]:
    return Links(links), KillVolumes(kill_volumes)


class Controller(Motor):
    def __init__(self, world: World, settings: Settings, trace: TickTrace | None = None) -> None:
        super().__init__(world, settings, trace)
        self._sim = Simulation(world, settings, trace=trace)

    def spawn(self, position: Vec3, home: Vec3 | None = None) -> State:
        state = spawn(self, position)
        return _to_state(Tick(state._replace(home=home or state.home)))

    def refit(self, state: State) -> State:
        return state if state.flying else _to_state(Tick(MODES["walk"].refit(self, _to_tick(state).state)))

    def step(self, state: State, command: Command) -> State:
        """It only walks and flies."""
        current = _to_tick(state._replace(craft=None, glide=None, transit=None)).state
        return _to_state(step(self._sim, current, command._replace(mode="walk")))


class Player:
    def __init__(self, world: World, settings: Settings, spawn: Vec3, passages: Sequence[Volume] | None = None) -> None:
        self._character = Character(Simulation(world, settings, passages or ()), spawn)
        self.state = self._shown = _to_state(self._character.last)
        self.passages = self._character.sim.volumes
        self._controller = Controller(world, settings)

    @property
    def settings(self) -> Settings:
        return self._character.settings

    @property
    def controller(self) -> Controller:
        own, motor = self._controller, self._character.motor
        if (own.world, own.trace) != (motor.world, motor.trace) or own.settings is not motor.settings:
            self._controller = Controller(motor.world, motor.settings, motor.trace)
        return self._controller

    @property
    def parked(self) -> State | None:
        parked = PARKED.get(self._character.state)
        return _to_state(Tick(parked)) if parked else None

    def trace_into(self, trace: TickTrace | None) -> None:
        self._character.trace_into(trace)

    def enter(self, world: World, passages: Sequence[Volume]) -> None:
        self._current().enter(world, passages)
        self.state = self._shown = _to_state(self._character.last)
        self.passages = self._character.sim.volumes

    def tick(self, step: RouteStep, moving: list[Body] | None = None, looped: bool = False) -> State:
        tick = self._current().play(step, None if moving is None else MovingBodies(moving, looped))
        self.state = self._shown = _to_state(tick)
        return self.state

    def _current(self) -> Character:
        if self.state is not self._shown:  # The caller has assigned a state of their own.
            self._character.last = _to_tick(self.state)
        return self._character


class Eye(FirstPersonCamera):
    def follow(self, state: State, settings: Settings, jumped: bool = False) -> None:
        self.advance(_to_tick(state), settings, jumped)


def explain(controller: Motor, state: State, command: Command) -> Blockage | None:
    return find_blockage(controller, _to_tick(state), command)


def play(route: Route, world: World, settings: Settings, passages: Sequence[Volume] | None = None) -> Iterator[State]:
    return map(Player(world, settings, route.spawn, passages).tick, route.one_by_one())
