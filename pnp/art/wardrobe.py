"""People in costume: an Open Peeps head with our own clothes, hats, props and places.

The parts are SVG files in the folder `wardrobe`, drawn in stand-in colours that a card's replace.
"""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pnp.art import people
from pnp.art.drawings import Part, Vector
from pnp.art.outlines import IDENTITY, Matrix, multiply, write_numbers
from pnp.base.cache import cached, digest
from pnp.base.colours import Colour, mix, parse_colour
from pnp.base.errors import PnpError, Problems, did_you_mean

PREFIX = "portrait_"
KINDS = ("outfit", "hat", "prop", "extra", "scene")
COLUMNS = tuple(PREFIX + name for name in (*KINDS, "pose", "trim"))
MOST_TILT = 20

_FOLDER = Path(__file__).with_suffix("")
_STAND_INS = {
    "skin": "#edb98a",
    "clothes": "#8fa7df",
    "shade": "#6f87bf",
    "trim": "#e78276",
    "sleeve": "#9ddadb",
}
_USUAL_OUTFIT, _USUAL_TRIM = "t-shirt", "#f4c542"
_SETTING = re.compile(r'data-(\w+)="([^"]*)"')
_COLOUR = re.compile(r"(?<=\n)([0-9.]++ [0-9.]++ [0-9.]++)(?= (?:rg|RG)\n)")
_TILT = re.compile(r"[-+]?[0-9]{1,3}")

# The head is drawn smaller than on its own, and turns about the top of the neck.
_HEAD_SCALE, _NECK_OF_HEAD, _NECK = 0.8, (400, 545), (330, 478)
_NEARER = (1.1, 0, 0, 1.1, -42, -62)
_ABOVE_HATS = 100
# How far hair rises above a bald head, for the hats that sit on top of it.
_HAIR_HEIGHTS = {
    20: "bangs2 bear bun2 flatTop grayShort hatBeanie longBangs mediumBangs mediumBangs2 "
    "mediumStraight hijab long short4",
    45: "shaved2 shaved3 afro bantuKnots hatHip mediumBangs3 mohawk2 twists2 dreads1 pomp shaved1 "
    "turban twists",
    70: "dreads2 flatTopLong mohawk bun buns longCurly longAfro",
}


class Placed(NamedTuple):
    """Kept apart from its matrix, a drawing is stored once however many cards turn it."""

    matrix: Matrix
    drawing: Vector


class Pose(NamedTuple):
    leftward: bool = False
    near: bool = False
    tilt: int = 0
    """Of the head, in degrees: forwards, or backwards when it is negative."""


def is_costumed(fields: Mapping[str, str]) -> bool:
    return any(fields.get(column, "").strip() for column in COLUMNS)


@cache
def part_names(kind: str) -> tuple[str, ...]:
    stems = (path.stem for path in (_FOLDER / kind).glob("*.svg"))
    return tuple(sorted(stem for stem in stems if "." not in stem))


def _chosen(kind: str, text: str, problems: Problems) -> list[str]:
    names, words = part_names(kind), text.casefold().replace(",", " ").split()
    words = ["-".join(words)] if "-".join(words) in names else list(dict.fromkeys(words))
    for word in words:
        if word not in names:
            message = f'there is no {kind} called "{word}". {did_you_mean(word, names)}'
            problems.error(message, kind="unknown-part")
    return [word for word in words if word in names]


def _pose(text: str) -> Pose:
    pose = Pose()
    for word in text.casefold().replace(",", " ").split():
        if word in ("left", "right"):
            pose = pose._replace(leftward=word == "left")
        elif word == "near":
            pose = pose._replace(near=True)
        elif _TILT.fullmatch(word) and abs(int(word)) <= MOST_TILT:
            pose = pose._replace(tilt=int(word))
        else:
            raise PnpError(
                f'"{word}" is not a pose. Write any of: left or right, near, and a tilt from '
                f'-{MOST_TILT} to {MOST_TILT}, like "left 8".',
                kind="bad-pose",
            )
    return pose


@cache
def _read(kind: str, name: str) -> tuple[str, dict[str, str]]:
    """A part's operators, and the settings on its first line."""
    path = _FOLDER / kind / f"{name}.svg"
    if not path.is_file():
        return "", {}
    data = path.read_bytes()

    def convert() -> bytes:
        from pnp.art.svg import read_svg
        from pnp.art.svg_vector import to_vector

        return to_vector(read_svg(data)).parts[0].operators.encode()

    settings = dict(_SETTING.findall(data.partition(b"\n")[0].decode()))
    return cached(digest("wardrobe", data), convert).decode(), settings


@lru_cache(maxsize=64)
def _written(colour: Colour) -> str:
    return write_numbers(colour, 3)


@cache
def _stand_ins() -> dict[str, str]:
    return {name: _written(parse_colour(code)) for name, code in _STAND_INS.items()}


@cache
def _cut_at_colours(kind: str, name: str) -> tuple[list[str], list[str]]:
    """A part's operators with a colour in every second place, and the stand-ins among those."""
    pieces = _COLOUR.split(_read(kind, name)[0])
    return pieces, [each for each, written in _stand_ins().items() if written in pieces]


@lru_cache(maxsize=1024)
def _part(kind: str, name: str, dyes: tuple[tuple[str, Colour], ...]) -> Part:
    swaps = {_stand_ins()[stand_in]: _written(colour) for stand_in, colour in dyes}
    operators = "".join([swaps.get(each, each) for each in _cut_at_colours(kind, name)[0]])
    return Part(digest(operators), operators)


def _dyed(kind: str, names: list[str], colours: Mapping[str, Colour]) -> Vector:
    parts = (
        _part(kind, name, tuple((each, colours[each]) for each in _cut_at_colours(kind, name)[1]))
        for name in names
        if _read(kind, name)[0]
    )
    return Vector(people.FRAME, people.FRAME, tuple(parts))


def _on_neck(tilt: int) -> Matrix:
    sine, cosine = (_HEAD_SCALE * each(math.radians(tilt)) for each in (math.sin, math.cos))
    x, y = _NECK_OF_HEAD
    return multiply((cosine, sine, -sine, cosine, *_NECK), (1, 0, 0, 1, -x, -y))


def _hats(
    names: list[str], head: str, on_neck: Matrix, colours: Mapping[str, Colour]
) -> Iterator[Placed]:
    hair = next((rise for rise, heads in _HAIR_HEIGHTS.items() if head in heads.split()), 0)
    for name in names:
        rise = _ABOVE_HATS + (hair if _read("hat", name)[1].get("sits") == "on top" else 0)
        yield Placed(multiply(on_neck, (1, 0, 0, 1, 0, -rise)), _dyed("hat", [name], colours))


def costumed(fields: Mapping[str, str]) -> list[Placed]:
    """The drawings of one person, from the back to the front, in a square of `people.FRAME`."""
    problems = Problems()
    features = people.read_features(fields, problems)
    worn = {kind: _chosen(kind, fields.get(PREFIX + kind, ""), problems) for kind in KINDS}
    with problems.gathering():
        pose = _pose(fields.get(PREFIX + "pose", ""))
    with problems.gathering():
        trim = parse_colour(fields.get(PREFIX + "trim", "").strip() or _USUAL_TRIM)
    problems.raise_errors()

    outfits = worn["outfit"] or [_USUAL_OUTFIT]
    skin, clothes = features.colours["skin"], features.colours["clothing"]
    shade = mix(clothes, (0, 0, 0), 0.2)
    colours = {"skin": skin, "clothes": clothes, "shade": shade, "trim": trim, "sleeve": clothes}
    if sleeve := _read("outfit", outfits[-1])[1].get("sleeve"):
        colours["sleeve"] = skin if sleeve == _STAND_INS["skin"] else parse_colour(sleeve)
    body = _NEARER if pose.near else IDENTITY
    on_neck = multiply(body, _on_neck(pose.tilt))
    placed = [
        Placed(IDENTITY, _dyed("scene", worn["scene"], colours)),
        Placed(body, _dyed("outfit", [f"{name}.behind" for name in outfits], colours)),
        Placed(body, _dyed("outfit", outfits, colours)),
        Placed(on_neck, people.head_alone(features)),
        *_hats(worn["hat"], features.variants["head"], on_neck, colours),
        Placed(IDENTITY, _dyed("prop", worn["prop"], colours)),
    ]
    if pose.leftward:
        mirror = (-1, 0, 0, 1, people.FRAME, 0)
        placed = [Placed(multiply(mirror, each.matrix), each.drawing) for each in placed]
    # Extras keep their way round, since some are signs such as a question mark.
    placed.append(Placed(IDENTITY, _dyed("extra", worn["extra"], colours)))
    return [each for each in placed if each.drawing.parts]
