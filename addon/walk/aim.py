"""What the player does with the surface under the crosshair."""

from math import dist

from ..audit.jump_check import JumpCheck, check_jump
from ..audit.ledges import ledge_at
from ..collision import RayHit
from ..motion.character import Character
from ..settings import Settings
from ..vectors import Vec3, add_scaled

_LEFT_BEHIND = 16.0  # Metres. A jump is shown until the way between its ends by the player is this much longer.


def feet_against(hit: RayHit, settings: Settings) -> Vec3:
    """On a floor, beside a wall, or a body's length under a ceiling."""
    radius = settings.capsule_radius
    x, y, z = add_scaled(hit.point, hit.normal, radius + 0.002)
    return x, y, z - (radius if hit.normal[2] > -0.1 else settings.standing_height - radius)


class AimedJump:
    """The jump that was last asked about. It is tried again when the player or the level has been edited."""

    def __init__(self) -> None:
        self.result: JumpCheck | None = None
        self._ends: tuple[Vec3, Vec3] | None = None
        self._tried_with: object = None

    def aim(self, player: Character, hit: RayHit | None) -> bool:
        """False, and nothing is shown any more, if there is no ledge there."""
        target = hit and ledge_at(player.motor, hit)
        self._ends = (player.state.last_stood, target) if target else None
        self.result = self._tried_with = None
        self.update(player)
        return target is not None

    def update(self, player: Character) -> None:
        sim = player.sim.for_player(player.state)
        if (
            self._ends
            and sum(dist(end, player.state.last_stood) for end in self._ends) - dist(*self._ends) > _LEFT_BEHIND
        ):
            self._ends = self.result = None
        if self._ends and sim is not self._tried_with:
            self.result, self._tried_with = check_jump(sim, *self._ends), sim
