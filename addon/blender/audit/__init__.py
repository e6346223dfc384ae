"""The audit inside Blender: its settings, its last result, and the overlay."""

from ..registration import registration
from . import overlay, properties, results

register, unregister = registration(parts=(properties, results, overlay))
