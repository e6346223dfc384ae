"""Finding the six images by name."""

from functools import partial

import pytest

from footfall.addon.blender.scenery.images import IMAGE_SUFFIXES
from footfall.addon.errors import InputError
from footfall.addon.scenery import sky_files

find_faces = partial(sky_files.find_faces, suffixes=IMAGE_SUFFIXES)

QUAKE = "ft bk lf rt up dn"


def touch(folder, pattern, words):
    paths = [folder / pattern.format(word) for word in words.split()]
    for path in paths:
        path.touch()
    return paths


@pytest.mark.parametrize(
    ("pattern", "words", "layout"),
    [
        ("{}.png", "pz nz nx px py ny", "cube_map"),
        ("{}.JPG", "PosZ NegZ NegX PosX PosY NegY", "cube_map"),
        ("lake-{}_2k.exr", "pos_z neg_z neg_x pos_x pos_y neg_y", "cube_map"),
        ("sky-{}.png", "zpos zneg xneg xpos ypos yneg", "cube_map"),
        ("sky_{}.png", "+z -z -x +x +y -y", "cube_map"),
        ("updraft_{}.tga", QUAKE, "quake"),
        ("desert{}.bmp", QUAKE, "quake"),
        ("Backyard Top {}.png", "Front Back Left Right Up Down", "cube_map"),
        ("{}.png", "front back left right top bottom", "cube_map"),
        ("stars_{}.png", "front5 back6 left2 right1 top3 bottom4", "cube_map"),
        ("Cam_{}.png", "0_Front+Z 1_Back-Z 2_Left+X 3_Right-X 4_Up+Y 5_Down-Y", "cube_map"),
        ("{}.jpg", "north south west east up down", "cube_map"),
        ("pano_{}.jpg", "f b l r u d", "cube_map"),
    ],
)
def test_the_usual_names_are_found_among_other_files(tmp_path, pattern, words, layout):
    wanted = touch(tmp_path, pattern, words)
    touch(
        tmp_path, "{}", f"readme.txt preview.jpg backup.png ._{wanted[0].name.replace(' ', '')} {wanted[0].stem}.meta"
    )
    for path in (tmp_path, wanted[4]):
        found = find_faces(path)
        assert (found.layout, list(found.faces.values())) == (layout, wanted)


@pytest.mark.parametrize("other", ["night_{}.tga", "day1_{}.jpg", "day2_{}.tga"])
def test_two_sets_are_ambiguous_until_an_image_is_chosen(tmp_path, other):
    sets = touch(tmp_path, "day1_{}.tga", QUAKE), touch(tmp_path, other, QUAKE)
    with pytest.raises(InputError, match=r"front could be .*; choose one of the images") as error:
        find_faces(tmp_path)
    for wanted in sets:
        assert wanted[0].name in str(error.value)
        assert list(find_faces(wanted[3]).faces.values()) == wanted


def test_a_missing_face_is_not_taken_from_another_set(tmp_path):
    first = touch(tmp_path, "day1_{}.tga", "ft bk rt up dn")[0]
    touch(tmp_path, "day2_{}.tga", "lf")
    for path in (tmp_path, first):
        with pytest.raises(InputError, match=r"day1_.* is missing its left \(lf\)$"):
            find_faces(path)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("px nx py pz", r"missing its back \(nz\), bottom \(ny\)"),
        ("front back left right top up down", "top could be top.png or up.png"),
        ("group holiday", "does not hold six sky images"),
    ],
)
def test_what_is_wrong_with_a_folder_is_named(tmp_path, words, complaint):
    touch(tmp_path, "{}.png", words)
    with pytest.raises(InputError, match=complaint):
        find_faces(tmp_path)


def test_an_absent_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: cannot read"):
        find_faces(tmp_path / "absent")
