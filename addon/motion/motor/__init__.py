"""Moves a capsule by a given velocity: slides, climbs steps and sticks to the floor. It knows no game rule."""
