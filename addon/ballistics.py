"""Free flight under constant gravity."""

from math import sqrt


def apex_height(upward_speed: float, gravity: float) -> float:
    return upward_speed**2 / (2 * gravity)


def launch_speed(height: float, gravity: float) -> float:
    """The upward speed that peaks at this height."""
    return sqrt(2 * gravity * height)


def flight_time(upward_speed: float, gravity: float, rise: float = 0.0) -> float:
    """Seconds until a flight comes down through `rise`, or until its peak if it never gets so high."""
    return (upward_speed + sqrt(max(0.0, upward_speed**2 - 2 * gravity * rise))) / gravity
