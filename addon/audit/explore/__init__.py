"""Finds where the player can get to, by playing the real controller. `exploration.Exploration` is the way in."""
