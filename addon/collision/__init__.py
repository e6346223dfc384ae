"""Triangles in; sweeps, overlaps and ray hits out. Metres, Z up. Both sides of every triangle collide."""

from ..vectors import Vec3
from .body import Body, Mesh
from .capsule import SKIN, Capsule, Contact
from .cylinder import Cylinder, Touch
from .triangle import RayHit, Triangle
from .world import World

__all__ = ["SKIN", "Body", "Capsule", "Contact", "Cylinder", "Mesh", "RayHit", "Touch", "Triangle", "Vec3", "World"]
