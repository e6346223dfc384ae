"""The other ways to move, and the menu that opens during a walk."""

from dataclasses import dataclass

from .declare import ALL_LAYERS, Group

MODE = Group("Mode")
CLASSIC = Group("Classic Walk")
HELICOPTER = Group("Helicopter")
MENU = Group("Menu")

START_MODES = ("walk", "classic", "helicopter")
AXES = ("Horizontal", "Vertical", "Arrows Horizontal", "Arrows Vertical")
BUTTONS = ("Submit", "Cancel", "Jump", "Crouch")


# fmt: off
@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)  # Only `Settings` is ever made.
class ModeSettings:
    start_mode: str = MODE.choice(
        "walk", START_MODES, "Mode", "Start as the game's player, gliding with no gravity, or in a helicopter")

    classic_speed: float = CLASSIC.number(4, "m/s", 0, 1000, "Speed", "Speed while an arrow key is held")
    use_classic_collision: bool = CLASSIC.switch(
        True, "Wall Collision", "Slide along whatever is higher than a step. When off, pass through it")
    classic_fov: float = CLASSIC.number(60, "°", 10, 150, "Field of View", "The vertical angle seen in a classic walk")
    classic_far_clipping: float = CLASSIC.number(
        10000, "m", 1, 1e6, "Clip End", "Farther surfaces are not drawn in a classic walk")

    rotor_radius: float = HELICOPTER.number(
        3.5, "m", 0.2, 20, "Rotor Radius", "Sizes the whole helicopter. A small one gets indoors, like a drone")
    helicopter_forward_speed: float = HELICOPTER.number(
        20, "m/s", 0, 200, "Forward Speed", "Top speed, with the pointer at the top or bottom of the view")
    helicopter_side_speed: float = HELICOPTER.number(8, "m/s", 0, 200, "Side Speed", "Top speed sideways")
    helicopter_climb_speed: float = HELICOPTER.number(
        6, "m/s", 0, 200, "Climb Speed", "Top rate of climb, at full forward speed. A hover climbs at half of it")
    max_swing_angle: float = HELICOPTER.number(
        25, "°", 0, 60, "Max Swing", "How far the body can swing on its hinges")
    swing_settle_time: float = HELICOPTER.number(
        2, "s", 0.1, 20, "Settle Time", "Time in which a swing dies down to a fiftieth")
    pointer_dead_zone: float = HELICOPTER.number(
        0.04, "", 0, 0.5, "Hover Zone", "The share of the view, around its centre, in which the pointer steers nothing")
    wind_drift: float = HELICOPTER.number(
        0.25, "", 0, 1, "Wind Drift", "The share of the wind's speed at which the helicopter drifts in the open")
    max_landing_angle: float = HELICOPTER.number(
        10, "°", 0, 45, "Landing Slope", "The steepest ground that the display calls flat enough to land on")
    chase_distance: float = HELICOPTER.number(
        3.5, "", 1.2, 50, "Camera Distance", "How far behind the chase camera stays, in rotor radii")
    chase_lag: float = HELICOPTER.number(
        0.25, "s", 0, 5, "Camera Lag", "How far in time the chase camera trails. At zero it is fixed to the helicopter")

    horizontal_axis: str = MENU.choice(
        "Horizontal", AXES, "Horizontal Axis", "What changes a value. The Arrows axes leave out move keys and sticks")
    vertical_axis: str = MENU.choice(
        "Vertical", AXES, "Vertical Axis", "What moves between rows. The Arrows axes leave out move keys and sticks")
    submit_button: str = MENU.choice("Submit", BUTTONS, "Submit", "What presses a row. Submit is Enter and A")
    cancel_button: str = MENU.choice("Cancel", BUTTONS, "Cancel", "What closes the menu. Cancel is Escape and B")
    input_actions_per_second: float = MENU.number(
        10, "Hz", 1, 60, "Repeat Rate", "How often a held direction repeats")
    repeat_delay: float = MENU.number(0.5, "s", 0, 5, "Repeat Delay", "Time before a held direction repeats")
    force_module_active: bool = MENU.switch(
        False, "Crosshair Pointer", "Hover, click and drag with the crosshair while the menu is closed")
    pointer_mask: int = MENU.mask(ALL_LAYERS, "Pointer Layers", "The layers that the pointer can hit")
    # fmt: on
