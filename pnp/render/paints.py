"""Filling a shape with a colour or a gradient, in the ink of the build."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from pnp.base.colours import Colour
from pnp.base.errors import PnpError, did_you_mean
from pnp.base.lengths import Box
from pnp.render.ink import Ink, Use, components
from pnp.render.notation import parse_amount, parse_paint
from pnp.render.side import Mark, Shade, Sheer

MOST_STOPS = 20
DIRECTIONS = {"down": 180, "up": 0, "right": 90, "left": 270}
_TO = re.compile(r"\s+to\s+", re.IGNORECASE)
_AT = re.compile(r"(.+?)\s+at\s+([0-9]{1,3}(?:\.[0-9]+)?)\s*%", re.IGNORECASE | re.DOTALL)


class Stop(NamedTuple):
    at: float
    colour: Colour
    opacity: float


class Gradient(NamedTuple):
    stops: tuple[Stop, ...]


def _places(given: list[float | None]) -> list[float]:
    """Stops that have no place of their own are spread evenly between those that have."""
    known = {0: 0.0, len(given) - 1: 1.0} | {i: at for i, at in enumerate(given) if at is not None}
    places = []
    for index in range(len(given)):
        before, after = max(i for i in known if i <= index), min(i for i in known if i >= index)
        share = (index - before) / (after - before or 1)
        places.append(known[before] + (known[after] - known[before]) * share)
    return places


def _stops(places: list[float], colours: list[Colour | None]) -> list[Stop]:
    """A clear stop takes its neighbours' colours, so that a fade does not pass through grey."""
    stops = []
    for index, (at, colour) in enumerate(zip(places, colours, strict=True)):
        before = next(filter(None, colours[index::-1]), None)
        after = next(filter(None, colours[index:]), None)
        for each in dict.fromkeys(filter(None, (before, after))):
            stops.append(Stop(at, each, 1 if colour else 0))
    return stops


@lru_cache(maxsize=1024)
def parse_fill(text: str) -> Colour | Gradient | None:
    """Read a colour, or colours joined by "to": `navy to teal`, `clear at 40% to black`."""
    if len(written := _TO.split(" ".join(text.split()))) == 1:
        return parse_paint(text)
    if len(written) > MOST_STOPS:
        raise PnpError(f"a gradient may have {MOST_STOPS} colours at most.", kind="over-limit")
    matches = [_AT.fullmatch(each) for each in written]
    colours = [parse_paint(m[1] if m else each) for m, each in zip(matches, written, strict=True)]
    places = _places([float(match[2]) / 100 if match else None for match in matches])
    if places != sorted(places) or places[-1] > 1:
        raise PnpError(
            f'the places in "{text}" are out of order. Let them rise from 0% to 100%.',
            kind="bad-colour",
        )
    return Gradient(tuple(stops)) if (stops := _stops(places, colours)) else None


def parse_direction(text: str) -> float | None:
    """The way that a gradient runs, in degrees clockwise from up. None is outwards."""
    word = text.strip().lower() or "down"
    if word == "radial":
        return None
    if word in DIRECTIONS:
        return DIRECTIONS[word]
    if not re.search("[0-9]", word):
        hint = did_you_mean(word, [*DIRECTIONS, "radial"])
        raise PnpError(f'a gradient cannot run "{text}". {hint}', kind="bad-setting")
    return parse_amount(word)


def _axis(box: Box, degrees: float | None) -> tuple[float, ...]:
    (x, y), half_width, half_height = box.centre, box.width / 2, box.height / 2
    if degrees is None:
        return x, y, half_width, half_height
    across, down = math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))
    reach = abs(half_width * across) + abs(half_height * down)
    return x - across * reach, y - down * reach, x + across * reach, y + down * reach


def shaded(
    gradient: Gradient, degrees: float | None, box: Box, reach: Box, ink: Ink, use: Use
) -> Mark:
    """The gradient laid across `box`, its end colours carried on as far as `reach`."""
    axis, radial = tuple(round(at, 3) for at in _axis(box, degrees)), degrees is None
    stops = gradient.stops
    colours = Shade(axis, radial, tuple((s.at, components(s.colour, ink, use)) for s in stops))
    if all(stop.opacity for stop in stops):
        return colours
    fading = Shade(axis, radial, tuple((stop.at, (stop.opacity,)) for stop in stops))
    return Sheer((colours,), reach, mask=(fading,))
