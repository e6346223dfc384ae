"""Cameras that follow the player from outside."""
