"""The room builder's defaults and the sky box. None of them changes how the player moves."""

from dataclasses import dataclass

from .declare import Group

ROOMS = Group("Rooms")
SKY_BOX = Group("Sky Box")


@dataclass(frozen=True, kw_only=True)
class Scenery:
    room_width: float = ROOMS.number(
        30, "m", 0.01, 10_000, "Width", "The side of a new room or floor, and a new wall's length"
    )
    wall_height: float = ROOMS.number(3, "m", 0.01, 10_000, "Height", "The height of new walls")
    wall_image: str = ROOMS.path("Wall Image", "The image on new walls. A checker if left empty")
    wall_repeats: tuple[float, float] = ROOMS.vector(
        (3.0, 1.0), "", 0.001, 10_000, "Wall Repeats", "How often the image repeats along a wall, and up it"
    )
    floor_image: str = ROOMS.path("Floor Image", "The image on new floors. A checker if left empty")
    floor_repeats: tuple[float, float] = ROOMS.vector(
        (10.0, 10.0), "", 0.001, 10_000, "Floor Repeats", "How often the image repeats along X, and along Y"
    )

    sky_path: str = SKY_BOX.path("Images", "The folder of the six images, or any one of them")
    sky_layout: str = SKY_BOX.choice(
        "auto", ("auto", "cube_map", "quake", "unity"), "Layout",
        "How the six images fit together. Auto goes by their names, unless their edges clearly fit another way",
    )  # fmt: skip
    sky_rotation: float = SKY_BOX.number(
        0, "°", -360, 360, "Rotation", "Turns the sky counter-clockwise. At 0 its front is at +Y"
    )
    sky_strength: float = SKY_BOX.number(
        1, "", 0, 1000, "Strength", "Multiplies the sky's brightness, and the light that it gives"
    )
