"""Finds the six images of a sky box by their names.

A set is six files whose names differ only in the word for the face, so that word may stand anywhere in them.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

FACES = ("front", "back", "left", "right", "top", "bottom")

_UP, _DOWN = "up top", "down dn bottom bot"
_PLUS = "p{0} pos{0} pos_{0} positive{0} positive_{0} {0}p {0}pos {0}_pos +{0} {0}+"
_MINUS = "n{0} neg{0} neg_{0} negative{0} negative_{0} {0}n {0}neg {0}_neg -{0} {0}-"
_SIGNS = (_PLUS, _MINUS, _MINUS, _PLUS, _PLUS, _MINUS)
_NAMINGS = (  # The layout that each implies, and its words in the order of FACES.
    ("quake", ("ft fr", "bk", "lf lt", "rt", _UP, _DOWN)),
    ("cube_map", ("front forward", "back", "left", "right", "top up", "bottom down dn bot")),
    ("cube_map", tuple(sign.format(axis) for sign, axis in zip(_SIGNS, "zzxxyy", strict=True))),
    ("cube_map", ("north", "south", "west", "east", _UP, _DOWN)),
    ("cube_map", ("f", "b", "l", "r", "u", "d")),
)
_NUMBERING = re.compile(r"\d+|[+-][xyz]")  # As in sky_right1 and Cam_0_Front+Z.


class SkyFiles(NamedTuple):
    layout: str  # The one that the names imply.
    faces: dict[str, Path]


class _Pattern(NamedTuple):
    naming: int
    before: str
    after: str


Sets = dict[_Pattern, dict[str, list[Path]]]


def find_faces(path: Path, suffixes: Collection[str]) -> SkyFiles:
    """`path` is a folder, or one image, which then picks its set and its file type from the others."""
    folder, chosen, files = _listing(path, suffixes)
    sets = _sets(files, chosen, numbered=False)
    if _most_faces(sets) < len(FACES):
        numbered = {key: faces for key, faces in _sets(files, chosen, numbered=True).items() if _counts_faces(faces)}
        sets = max(sets, numbered, key=_most_faces)
    if (most := _most_faces(sets)) < 2:
        subject = f"{chosen.name} is not one of" if chosen else f"{folder} does not hold"
        raise InputError(f"{subject} six sky images named like sky_ft, sky_front, px or posx")
    fullest = [(pattern, faces) for pattern, faces in sets.items() if len(faces) == most]
    pattern, faces = fullest[0]
    if most < len(FACES):
        words = dict(zip(FACES, _NAMINGS[pattern.naming][1], strict=True))
        missing = ", ".join(f"{face} ({words[face].split()[0]})" for face in FACES if face not in faces)
        raise InputError(f"The sky box of {next(iter(faces.values()))[0]} is missing its {missing}")
    for face in FACES:
        rivals = sorted({file for _, each in fullest for file in each[face]})
        alike = [each for each in rivals if chosen and each.suffix.lower() == chosen.suffix.lower()]
        faces[face] = [chosen] if chosen and chosen in rivals else alike or rivals
        if len(faces[face]) > 1:
            names = " or ".join(each.name for each in faces[face][:4])
            advice = "remove or rename one" if chosen else "choose one of the images in place of the folder"
            raise InputError(f"In {folder}, the sky's {face} could be {names}; {advice}")
    return SkyFiles(_NAMINGS[pattern.naming][0], {face: faces[face][0] for face in FACES})


def _listing(path: Path, suffixes: Collection[str]) -> tuple[Path, Path | None, list[Path]]:
    try:
        folder, chosen = (path.parent, path) if path.is_file() else (path, None)
        files = [each for each in sorted(folder.iterdir()) if each.suffix.lower() in suffixes]
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror}") from None
    return folder, chosen, [each for each in files if not each.name.startswith(".")]


def _sets(files: list[Path], chosen: Path | None, numbered: bool) -> Sets:
    sets: Sets = defaultdict(lambda: defaultdict(list))
    for file in files:
        stem = _NUMBERING.sub("", file.stem.lower()) if numbered else file.stem.lower()
        for pattern, face in _matches(stem):
            sets[pattern][face].append(file)
    return {key: faces for key, faces in sets.items() if not chosen or any(chosen in each for each in faces.values())}


def _matches(stem: str) -> Iterator[tuple[_Pattern, str]]:
    for naming, (_, words_of_faces) in enumerate(_NAMINGS):
        for face, words in zip(FACES, words_of_faces, strict=True):
            for word in words.split():
                at = -1
                while (at := stem.find(word, at + 1)) >= 0:
                    before, after = stem[:at], stem[at + len(word) :]
                    if len(word) > 1 or not (before[-1:].isalpha() or after[:1].isalpha()):
                        yield _Pattern(naming, before, after), face


def _counts_faces(faces: dict[str, list[Path]]) -> bool:
    """Numbers that two faces share tell sets apart instead, as in day1_ft and day2_ft."""
    numbers = [tuple(_NUMBERING.findall(files[0].stem.lower())) for files in faces.values()]
    return len(set(numbers)) == len(numbers)


def _most_faces(sets: Sets) -> int:
    return max(map(len, sets.values()), default=0)
