"""Which setting would let a blocked player through."""

from ..motion.blockage import Blockage
from ..motion.state import PlayerState
from ..settings import Settings


def helpful_setting(blockage: Blockage, state: PlayerState, settings: Settings) -> str:
    """Its name, or that of a figure in `settings.derived`. Nothing helps at a wall."""
    match blockage.kind:
        case "step_too_high":
            is_enough = not settings.use_auto_stepping and settings.max_step_height >= (blockage.measured or 0.0)
            return "use_auto_stepping" if is_enough else "step_limit"
        case "slope_too_steep":
            return "max_ground_angle" if (blockage.measured or 0.0) > settings.max_ground_angle else "max_stair_angle"
        case "ceiling_too_low":
            return (
                "crouch_height" if state.crouched and blockage.limit != settings.standing_height else "standing_height"
            )
        case "gap_too_narrow":
            return "capsule_radius"
        case "step_refused":
            by_limit = {settings.stairs_detection_angle: "stairs_detection_angle", None: "stair_detection_mask"}
            return by_limit.get(blockage.limit, "check_stair_ray_offset")
    return ""
