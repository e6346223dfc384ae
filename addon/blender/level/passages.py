"""Reads the links that the designer has placed."""

from bpy.types import Object, Scene

from ...collision import Body
from ...collision.body import FARTHEST
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.links import Link, Links
from ...motion.volumes.volume import Volume
from ...vectors import Vec3
from ..transforms import world_matrix
from ..units import to_metres


def read_volumes(scene: Scene, scale: float, kill_volumes: list[Body]) -> list[Volume]:
    links = [
        Link(
            each.name, each.footfall_link.lower(), position_of(each, scale), position_of(each.footfall_link_end, scale),
            each.footfall_link_both_ways,
        )
        for each in link_markers(scene) if not link_problem(scene, each)
    ]  # fmt: skip
    return [volume for volume in (Links(links), KillVolumes(kill_volumes)) if volume.parts]


def link_markers(scene: Scene) -> list[Object]:
    return sorted((each for each in scene.objects if each.footfall_link != "NONE"), key=lambda each: each.name)


def link_problem(scene: Scene, start: Object) -> str:
    """Why a link does nothing, if it does not."""
    end = start.footfall_link_end
    if end is None or end == start or scene.objects.get(end.name) is None:
        return f'The link "{start.name}" has no other end in this scene, so it does nothing'
    if not all(abs(part) < FARTHEST for each in (start, end) for part in position_of(each, 1.0)):
        return f'The link "{start.name}" has a broken transform, so it does nothing'
    return ""


def position_of(marker: Object, scale: float) -> Vec3:
    return to_metres(world_matrix(marker).translation, scale)
