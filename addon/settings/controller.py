"""The first-person controller's settings, in metres, seconds and degrees.

Names and defaults follow UNIGINE's FirstPersonController, so that a preset maps onto it field for field.
"""

from dataclasses import dataclass
from typing import Any

from ..ballistics import apex_height, flight_time
from .added import Added, added_values, takes_added
from .debugging import DebugSettings
from .declare import Group, specs_of
from .modes import CLASSIC, HELICOPTER, ModeSettings
from .view import ViewSettings

INPUT = Group("Input", personal=True)
GAMEPAD = Group("Gamepad", personal=True)
BODY = Group("Body")
CAMERA = Group("Camera")
MOVEMENT = Group("Movement")
STEPPING = Group("Stepping")
ABILITIES = Group("Abilities")
OBJECTS = Group("Objects")
ADVANCED = Group("Advanced")

STICKS = ("left", "right")
PAD_BUTTONS = (  # In the order of SDL's button numbers, then the triggers.
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
    "dpad_up", "dpad_down", "dpad_left", "dpad_right", "left_trigger", "right_trigger",
)  # fmt: skip


# fmt: off
@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)  # Only `Settings` is ever made.
class _ControllerSettings:
    forward_key: str = INPUT.key("W", "Forward", "Key that moves the player forward")
    backward_key: str = INPUT.key("S", "Backward", "Key that moves the player backward")
    left_key: str = INPUT.key("A", "Left", "Key that moves the player to the left")
    right_key: str = INPUT.key("D", "Right", "Key that moves the player to the right")
    run_key: str = INPUT.key("LEFT_SHIFT", "Run", "Key that runs, or that walks when Run by Default is on")
    jump_key: str = INPUT.key("SPACE", "Jump", "Key that jumps, and that rises while flying")
    crouch_key: str = INPUT.key(
        "LEFT_CTRL", "Crouch", "Key that crouches, and that sinks while flying. C does too, unless it has another job")
    dash_key: str = INPUT.key("X", "Dash", "Key that dashes, if the player has a dash distance")
    respawn_key: str = INPUT.key("R", "Respawn", "Key that returns the player to the spawn or the last checkpoint")
    next_spawn_key: str = INPUT.key("N", "Next Spawn", "Key that moves the player to the level's next spawn")
    teleport_key: str = INPUT.key("T", "Teleport", "Key that moves the player to the surface under the crosshair")
    fly_key: str = INPUT.key("F", "Fly", "Key that turns flying through walls on and off")
    select_key: str = INPUT.key(
        "E", "Select Blocker", "Key that ends the walk and selects what blocks the player, or else what they look at")
    debug_camera_key: str = INPUT.key("V", "Debug Camera", "Key that turns the third-person camera on and off")
    menu_key: str = INPUT.key("TAB", "Menu", "Key that opens and closes the menu during a walk")
    swap_key: str = INPUT.key("H", "Helicopter", "Key that gets into the helicopter, and out of it once it has landed")
    toggle_run: bool = INPUT.switch(
        False, "Toggle Run", "Press the run key to start and again to stop, without holding it")
    toggle_crouch: bool = INPUT.switch(
        False, "Toggle Crouch", "Press the crouch key to crouch and again to stand, without holding it")
    mouse_sensitivity: float = INPUT.number(
        1, "", 0.01, 100, "Mouse Sensitivity", "The view turns by this times 0.1° for each pixel that the mouse moves")
    invert_y: bool = INPUT.switch(False, "Invert Y", "Pushing forward looks down")

    move_stick: str = GAMEPAD.choice("left", STICKS, "Move Stick", "The stick that moves. A half push is half speed")
    camera_stick: str = GAMEPAD.choice("right", STICKS, "Look Stick", "The stick that turns the view")
    camera_stick_sensitivity: float = GAMEPAD.number(
        0.8, "", 0.01, 20, "Look Speed", "Degrees that the view turns in 1/60 s at a full push")
    sticks_dead_zone: float = GAMEPAD.number(
        0.3, "", 0, 0.95, "Dead Zone", "A smaller push, in any direction, counts as none. Worn sticks need more")
    run_button: str = GAMEPAD.choice("right_shoulder", PAD_BUTTONS, "Run", "The button that runs")
    jump_button: str = GAMEPAD.choice("a", PAD_BUTTONS, "Jump", "The button that jumps")
    crouch_button: str = GAMEPAD.choice("left_shoulder", PAD_BUTTONS, "Crouch", "The button that crouches")
    dash_button: str = GAMEPAD.choice("x", PAD_BUTTONS, "Dash", "The button that dashes")
    menu_button: str = GAMEPAD.choice("start", PAD_BUTTONS, "Menu", "The button that opens and closes the menu")
    swap_button: str = GAMEPAD.choice("y", PAD_BUTTONS, "Helicopter", "The button that gets into and out of it")

    use_object_body: bool = BODY.switch(
        False, "Size from Object", "Take the radius and height from a chosen object's capsule rigid body")
    capsule_radius: float = BODY.number(
        0.3, "m", 0.02, 10, "Radius", "Half the player's width. An opening must be wider than two radii")
    capsule_height: float = BODY.number(
        1.15, "m", 0, 50, "Cylinder Height", "The capsule's straight part. The full height is this plus two radii")
    collision_mask: int = BODY.mask(1, "Collides With", "An object blocks the player if it is on one of these layers")
    exclusion_mask: int = BODY.mask(0, "Passes Through", "An object on one of these layers never blocks the player")
    physics_intersection_mask: int = BODY.mask(
        1, "Found On", "The player's own layers. A trigger volume notices the player only if it shares one")

    camera_mode: str = CAMERA.choice(
        "create_automatically", ("create_automatically", "none", "use_external", "third_person"), "Camera",
        "Look through the player's eyes, leave the view alone, drive a camera of your own, or follow from behind")
    fov: float = CAMERA.number(60, "°", 10, 150, "Field of View", "The vertical angle that the player sees")
    near_clipping: float = CAMERA.number(
        0.01, "m", 0.001, 10, "Clip Start", "Nearer surfaces are not drawn. Very small values make far ones flicker")
    far_clipping: float = CAMERA.number(1000, "m", 1, 1e6, "Clip End", "Farther surfaces are not drawn")
    camera_position_offset: tuple[float, float, float] = CAMERA.vector(
        (0.0, 0.0, 1.65), "m", -100, 100, "Eye Offset", "Right, forward and up from the feet. It drops with the crouch")
    scale_camera_offset: bool = CAMERA.switch(
        True, "Eye Follows Height", "Keep the eye height in proportion when the capsule is resized in the panel")
    min_vertical_angle: float = CAMERA.number(-89.9, "°", -90, 0, "Look Down", "How far down the player can look")
    max_vertical_angle: float = CAMERA.number(89.9, "°", 0, 90, "Look Up", "How far up the player can look")
    step_smoothing: float = CAMERA.number(
        0.1, "s", 0, 2, "Step Smoothing", "Time over which the eye follows a step. At zero, stairs jolt the view")

    use_jump: bool = MOVEMENT.switch(True, "Jump", "Let the player jump")
    use_crouch: bool = MOVEMENT.switch(True, "Crouch", "Let the player crouch")
    use_run: bool = MOVEMENT.switch(True, "Run", "Let the player run")
    use_run_default: bool = MOVEMENT.switch(
        False, "Run by Default", "Run unless the run key is held", needs="use_run")
    crouch_speed: float = MOVEMENT.number(
        1, "m/s", 0, 1000, "Crouch Speed", "Speed along the ground while crouched", needs="use_crouch")
    walk_speed: float = MOVEMENT.number(3, "m/s", 0, 1000, "Walk Speed", "Speed along the ground while walking")
    run_speed: float = MOVEMENT.number(
        6, "m/s", 0, 1000, "Run Speed", "Speed along the ground while running", needs="use_run")
    ground_acceleration: float = MOVEMENT.number(
        25, "m/s²", 0, 1e5, "Ground Acceleration", "How fast the player speeds up and turns. Low values feel like ice")
    air_acceleration: float = MOVEMENT.number(
        10, "m/s²", 0, 1e5, "Air Acceleration", "How fast the player steers in the air. At zero, a jump is committed")
    ground_damping: float = MOVEMENT.number(
        25, "1/s", 0, 1000, "Ground Damping", "How fast speed dies away with no input. At zero, the player never stops")
    air_damping: float = MOVEMENT.number(
        0.05, "1/s", 0, 1000, "Air Damping", "How fast horizontal speed dies away in the air with no input")
    jump_power: float = MOVEMENT.number(
        6, "m/s", 0, 200, "Jump Speed", "Upward speed at the start of a jump", needs="use_jump")
    crouch_jump_power: float = MOVEMENT.number(
        3, "m/s", 0, 200, "Crouch Jump Speed", "Upward speed at the start of a crouched jump", needs="use_jump")
    gravity: float = MOVEMENT.number(
        9.81, "m/s²", 0.01, 1000, "Gravity", "Downward acceleration. More makes jumps lower and shorter")
    crouch_height: float = MOVEMENT.number(
        1, "m", 0.04, 70, "Crouch Height",
        "Full height when crouched. It is held between two radii and the standing height", needs="use_crouch")
    crouch_transition_time: float = MOVEMENT.number(
        0.3, "s", 0, 10, "Crouch Time", "Time taken to crouch or to stand up", needs="use_crouch")
    max_ground_angle: float = MOVEMENT.number(
        60, "°", 0, 89, "Max Slope", "Steeper ground cannot be climbed or stood on: the player slides")
    max_ceiling_angle: float = MOVEMENT.number(
        60, "°", 0, 89, "Max Ceiling Angle", "A flatter surface overhead ends a jump. A steeper one deflects it")
    check_move_ray_offset: float = MOVEMENT.number(
        0.01, "m", 0, 0.1, "Slope Look-Ahead", "How far ahead of the capsule a ray looks for ground too steep to enter")
    check_move_mask: int = MOVEMENT.mask(1, "Look-Ahead Layers", "The layers that the slope look-ahead ray sees")
    wall_stop_sliding_angle: float = MOVEMENT.number(
        15, "°", 0, 90, "Wall Stop Angle", "Within this of head-on, a wall stops the player instead of deflecting them")

    use_auto_stepping: bool = STEPPING.switch(True, "Stepping", "Climb steps without jumping")
    min_step_height: float = STEPPING.number(
        0.05, "m", 0, 10, "Roll-Over Height", "Lower edges are rolled over from any direction, even with stepping off")
    max_step_height: float = STEPPING.number(
        0.3, "m", 0, 10, "Step Height", "The highest step that the player climbs, and follows down without falling",
        needs="use_auto_stepping")
    max_stair_angle: float = STEPPING.number(
        30, "°", 0, 89, "Max Tread Angle", "A step onto a steeper tread is cancelled", needs="use_auto_stepping")
    check_stair_ray_offset: float = STEPPING.number(
        0.1, "m", 0.01, 1, "Tread Probe",
        "How far past its edge a tread is probed. A stack of shallower ledges is a wall", needs="use_auto_stepping")
    stairs_detection_angle: float = STEPPING.number(
        45, "°", 0, 90, "Approach Angle", "A step is climbed only when approached within this of head-on",
        needs="use_auto_stepping")
    stair_detection_mask: int = STEPPING.mask(
        1, "Steppable Layers", "The layers that can be stepped on, so a simple proxy can stand in for ornate stairs",
        needs="use_auto_stepping")

    air_jumps: int = ABILITIES.integer(
        0, "", 0, 10, "Air Jumps", "Further jumps before landing. One makes a double jump", needs="use_jump")
    air_jump_power: float = ABILITIES.number(
        6, "m/s", 0, 200, "Air Jump Speed", "Upward speed at the start of each air jump", needs="use_jump")
    coyote_time: float = ABILITIES.number(
        0, "s", 0, 1, "Coyote Time", "A jump still counts this long after leaving an edge", needs="use_jump")
    jump_buffer_time: float = ABILITIES.number(
        0, "s", 0, 1, "Jump Buffer", "A jump that is pressed this long before landing still counts", needs="use_jump")
    mantle_height: float = ABILITIES.number(
        0, "m", 0, 10, "Mantle Height", "In the air, the player pulls up onto a ledge this far above the feet")
    dash_distance: float = ABILITIES.number(
        0, "m", 0, 50, "Dash Distance", "Length of a level burst along the input, once for each time in the air")
    dash_time: float = ABILITIES.number(0.2, "s", 0, 5, "Dash Time", "How long a dash lasts")
    dash_cooldown: float = ABILITIES.number(1, "s", 0, 60, "Dash Cooldown", "From the end of one dash to the next")
    max_fall_height: float = ABILITIES.number(
        0, "m", 0, 1000, "Fatal Fall", "A longer drop, from its highest point, respawns the player. At zero, none does")
    swim_speed: float = ABILITIES.number(2, "m/s", 0, 100, "Swim Speed", "Speed in a water volume")
    water_exit_height: float = ABILITIES.number(
        0.5, "m", 0, 10, "Bank Height", "A swimmer climbs out on a bank up to this far over the surface")
    climb_speed: float = ABILITIES.number(2, "m/s", 0, 100, "Climb Speed", "Speed in a ladder volume")

    play_animation: bool = OBJECTS.switch(
        False, "Play Animation", "Play the scene during a walk, so that platforms, lifts, doors and rigid bodies move")
    use_objects_interaction: bool = OBJECTS.switch(
        True, "Push Rigid Bodies", "Push the active rigid bodies that the player walks into", needs="play_animation")
    impulse_multiplier: float = OBJECTS.number(
        0.05, "", 0, 100, "Push Strength",
        "The impulse of each tick of contact is half this, times the mass, times the speed or 1 m/s if that is more",
        needs="use_objects_interaction")
    player_mass: float = OBJECTS.number(
        60, "kg", 0.01, 1e5, "Mass", "The player's mass, for pushing", needs="use_objects_interaction")

    player_fps: int = ADVANCED.integer(
        60, "Hz", 15, 240, "Tick Rate", "Controller ticks per second, whatever the viewport's frame rate")
    collision_iterations: int = ADVANCED.integer(
        4, "", 1, 128, "Iterations", "How many surfaces one move can slide along. Too few snag on rough walls")
    contacts_buffer_size: int = ADVANCED.integer(
        16, "", 4, 1000, "Contact Buffer", "The most contacts solved at once. The deepest distinct ones are kept")
    heavy_contacts_count: int = ADVANCED.integer(
        100, "", 1, 10000, "Heavy Contacts",
        "Above this many contacts a move gets one iteration. The player may slow down, but never sinks in")
    # fmt: on


@takes_added
@dataclass(frozen=True, kw_only=True)
class Settings(DebugSettings, ViewSettings, ModeSettings, _ControllerSettings):
    """All of them, in one flat value."""

    added: Added = ()  # Those of a studio's abilities. They are given by their dotted names, like the rest.

    @property
    def standing_height(self) -> float:
        return self.capsule_height + 2 * self.capsule_radius

    @property
    def crouched_height(self) -> float:
        return min(max(self.crouch_height, 2 * self.capsule_radius), self.standing_height)

    @property
    def step_limit(self) -> float:
        return max(self.min_step_height, self.max_step_height) if self.use_auto_stepping else self.min_step_height

    @property
    def top_speed(self) -> float:
        return max(self.walk_speed, self.run_speed) if self.use_run else self.walk_speed

    @property
    def jump_height(self) -> float:
        return apex_height(self.jump_power, self.gravity)

    def jump_distance(self, speed: float) -> float:
        """How far a jump at this speed carries over flat ground."""
        return speed * flight_time(self.jump_power, self.gravity)

    def eye_height(self, height: float) -> float:
        """The eye's height above the feet when the capsule is this tall."""
        return self.camera_position_offset[2] * height / self.standing_height


def shared_values(settings: Settings) -> dict[str, Any]:
    """The settings that describe the player, without the user's own controls and debug views."""
    specs = specs_of(_ControllerSettings).items()
    return {name: getattr(settings, name) for name, spec in specs if not spec.personal} | added_values(settings)


def recorded_values(settings: Settings) -> dict[str, Any]:
    """What a recorded walk stores, whatever its modes: the capsule's size, and not the object that it came from."""
    of_modes = (name for name, spec in specs_of(Settings).items() if spec.group in (CLASSIC.title, HELICOPTER.title))
    return shared_values(settings) | {name: getattr(settings, name) for name in of_modes} | {"use_object_body": False}
