"""Finds and arranges the six images of a sky box."""
