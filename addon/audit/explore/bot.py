"""The player that the audit plays: what it can do, and how many ticks it has been played for."""

from math import sqrt

from ...motion.abilities.ability import Reach
from ...motion.abilities.moveset import Moveset
from ...motion.simulation import Simulation
from ...motion.spawning import spawn
from ...motion.volumes.checkpoints import Checkpoints
from ...motion.volumes.keys import Keys
from ...motion.volumes.links import Links
from ...vectors import Vec3, subtract

STOPPING_DISTANCE = 0.2  # The usual pace is held down so that a player on ice can still turn within a cell.
_LONGEST_STRIDE = 0.1  # For one tick.


class Bot:
    def __init__(self, sim: Simulation, position: Vec3) -> None:
        self.spawn = spawn(sim.motor, position)
        self.sim, self.motor, self.settings = sim, sim.motor, sim.settings
        # A trial must hold only the keys that it is given.
        kept = [each for each in sim.volumes if not isinstance(each, Keys | Checkpoints)]
        is_same = len(kept) == len(sim.volumes)
        self.trial_sim = sim if is_same else Simulation(sim.motor.world, sim.settings, kept, sim.abilities)
        self.moveset = Moveset(sim.settings, sim.abilities)
        self.reach, self.can_duck = self.moveset.reach, self.moveset.can("duck")
        self.can_jump = self.moveset.can("take_off") and self.reach.launch_speed > 0
        self.ways = [way for volume in sim.volumes if isinstance(volume, Links) for way in volume.ways]
        self.ticks = 0
        lowest = min([sim.motor.world.lowest, *(volume.lowest for volume in sim.volumes if volume.parts)])
        # Below this a fall is certain to end in a respawn.
        self.point_of_no_return = lowest - self.reach.extra_height - sim.settings.standing_height - 1.0
        self.acceleration = max(sim.settings.ground_acceleration, 0.5)
        self.usual_speed = min(sqrt(2 * self.acceleration * STOPPING_DISTANCE), _LONGEST_STRIDE / sim.motor.dt)

    def speed(self, crouched: bool, fast: bool = False) -> float:
        settings = self.settings
        return max(settings.crouch_speed if crouched else self.reach.speed if fast else settings.walk_speed, 0.1)

    def sees(self, eye: Vec3, point: Vec3) -> bool:
        self.ticks += 1
        return not self.motor.capsule.ray(eye, subtract(point, eye), 1.0)

    def standing_jump_distance(self, reach: Reach, rise: float) -> float:
        """How far a jump from rest surely carries."""
        seconds = reach.air_time(rise)
        return 0.8 * min(self.settings.air_acceleration * seconds**2 / 2, reach.speed * seconds * 0.7)
