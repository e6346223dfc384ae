"""Whatever is done to a file, it loads as something usable or is refused in one line."""

import json
import random
import re
from dataclasses import replace

import pytest

from footfall.addon.errors import InputError
from footfall.addon.formats.audit_report import read_baseline
from footfall.addon.formats.document import Reader
from footfall.addon.formats.engines import import_preset
from footfall.addon.formats.route import read_route
from footfall.addon.formats.weather_files import read_weather
from support.engines import FIXTURES, READABLE

SCRAPS = [
    *"\"'{}[],:<>&/\\\0-=\n", "null", "1e400", "/*", "<!--", "-->", "]]>", "&#0;", "&x;", "&#xD800;", "<a>", "<?x",
    "9" * 5000, "\\ud800", "٣", "²", "\ufeff",
]  # fmt: skip
VALUES = [
    None, True, "", "x", "٣", "9" * 5000, -1, 0, 1e-300, 180, 1e9, -1e9, 1e308, 10**400, float("nan"), float("inf"), [],
    {}, [1, 2], [[1], 2, 3], [1e9] * 3, {"x": 1}, {"x": [], "y": 1, "z": 1}, "\ud800",
]  # fmt: skip
NAMES = ["preset-1.json", "route-1.json", *(f"{engine}-1{extension}" for engine, extension in READABLE)]


def places(content):
    for key, value in content.items() if isinstance(content, dict) else enumerate(content):
        yield content, key
        if isinstance(value, dict | list):
            yield from places(value)


def with_other_values(text, rng):
    if text.startswith("<"):
        found = rng.choice(list(re.finditer(r'(?<=">)[^<\n]+|(?<==")[^"]*|(?<=": )[^,]+', text)))
        return text[: found.start()] + json.dumps(rng.choice(VALUES)).strip('"') + text[found.end() :]
    content = json.loads(text)
    for holder, key in rng.sample(list(places(content)), rng.randint(1, 2)):
        if isinstance(holder, dict) and rng.random() < 0.3:
            del holder[key]
        else:
            holder[key] = rng.choice(VALUES)
    return json.dumps(content)


def mangled(text, rng):
    at, kind = rng.randrange(len(text)), rng.random()
    if kind < 0.6:
        return with_other_values(text, rng).encode()
    if kind < 0.85:
        return (text[:at] + rng.choice(SCRAPS) + text[at + rng.randrange(4) :]).encode()
    return text[:at].encode(rng.choice(["utf-8", "utf-16"])) + rng.randbytes(rng.randrange(4))


@pytest.mark.parametrize("name", NAMES)
def test_a_mangled_file_is_usable_or_refused_in_one_line(name, tmp_path):
    rng, text, path, refused = random.Random(name), (FIXTURES / name).read_text("utf-8"), tmp_path / name, 0
    for _ in range(300):
        path.write_bytes(mangled(text, rng))
        try:
            settings = (
                read_route(path)[0].settings if "route" in name else replace(import_preset(path), covers=None).changes
            )
        except InputError as error:
            refused += 1
            message = str(error).removeprefix(f"{path}: ")
            assert message != str(error) and "\n" not in message and 10 < len(message.encode()) < 400
        else:
            assert Reader("").settings("settings", settings) == settings  # Every value is within its range.
    assert 100 < refused < 295


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("audit-1.json", read_baseline),
        ("weather-options-1.json", read_weather),
        ("preset-whole-1.json", import_preset),
        ("route-modes-1.json", read_route),
    ],
)
def test_the_other_files_are_read_or_refused_in_one_line(name, read, tmp_path):
    rng, text, path, refused = random.Random(name), (FIXTURES / name).read_text("utf-8"), tmp_path / name, 0
    for _ in range(300):
        path.write_bytes(mangled(text, rng))
        try:
            read(path)
        except InputError as error:
            refused += 1
            message = str(error).removeprefix(f"{path}: ")
            assert message != str(error) and "\n" not in message and 10 < len(message.encode(errors="replace")) < 400
    assert 50 < refused < 295


LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(30))
WALK = '<property><parameter name="walk_speed">{}</parameter></property>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'<!DOCTYPE property [<!ENTITY e0 "1">{LAUGHS}]>' + WALK.format("&e30;"), "must not have a DOCTYPE"),
        ('<!DOCTYPE property [<!ENTITY e SYSTEM "beside.txt">]>' + WALK.format("&e;"), "must not have a DOCTYPE"),
        ('<!DOCTYPE property SYSTEM "beside.txt">' + WALK.format(2), "must not have a DOCTYPE"),
        (WALK.format("&e;"), "undefined entity"),
        ("<property>" + "<group>" * 100_000, "nested more than 32 levels"),
        (WALK.format("<!-- Footfall: " + "[" * 100_000 + "-->2"), "comment is damaged"),
        (WALK.format("2" + " " * 1_000_000 + "x"), "walk_speed is"),
        (WALK.format(" " * 10_000_000), "over the limit of 10 MB"),
    ],
    ids=["bomb", "external entity", "external DTD", "undeclared", "deep", "deep comment", "spaces", "large"],
)
def test_xml_that_would_expand_or_reach_outside_is_refused(text, message, encoding, tmp_path):
    (tmp_path / "beside.txt").write_text("2")
    (tmp_path / "p.prop").write_text(text, encoding)
    with pytest.raises(InputError, match=message):
        import_preset(tmp_path / "p.prop")
