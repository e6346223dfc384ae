"""The audit inside Blender: its settings, running it, its last result, and the overlay."""

from ..registration import registration
from . import following, overlay, properties, results, runs, sight, storage, workers

register, unregister = registration(parts=(properties, results, storage, workers, runs, following, sight, overlay))
