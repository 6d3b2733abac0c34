"""The QR codes in a photo, and where they lie."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import dist
from pathlib import Path
from typing import NamedTuple

import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

from pnp.art.pictures import open_photo
from pnp.base.errors import PnpError
from pnp.deck.codes import parse_code
from pnp.scan.perspective import Point, middle

_BLANK = 160
_MOST_PIXELS = 25_000_000
"""Twice what a table of cards needs. A larger photo is reduced as it is decoded."""
_ENLARGEMENT = 1.5
_WORTH_ENLARGING = 17_000_000
"""Pixels. A larger photo has enough of them to a module."""
_CLOSE_UPS = ((2, 150), (3, 60), (1.5, 300), (2.5, 220))
"""Enlargement and per cent of sharpening. Each samples the modules a little differently."""
_CLOSE_UP_RADII = range(20, 400)
_MOST_CLOSE_UPS = 12


class Sighting(NamedTuple):
    text: str
    corners: tuple[Point, ...]
    """In pixels of the upright photo: the code's own top left, then clockwise."""

    @property
    def centre(self) -> Point:
        return middle(self.corners)

    @property
    def radius(self) -> float:
        return max(dist(self.centre, corner) for corner in self.corners)

    def covers(self, point: Point) -> bool:
        return dist(self.centre, point) < self.radius


def read_codes(photo: Path | bytes) -> list[Sighting]:
    """Every legible code, top to bottom. Two cards with the same code are two sightings."""
    grey = open_photo(photo, most_pixels=_MOST_PIXELS).convert("L")
    found = _look(grey, 1, [])
    # Nothing says how many cards there are, so there is always a second look. The reader pairs
    # up the corner squares of neighbouring codes, so it is spared those that it has read.
    pen = ImageDraw.Draw(grey)
    for sighting in found:
        pen.polygon(sighting.corners, fill=_BLANK)
    scale = _ENLARGEMENT if grey.width * grey.height < _WORTH_ENLARGING else 1
    return sorted(_look(grey, scale, found), key=lambda sighting: sighting.centre[::-1])


def card_codes(sightings: Iterable[Sighting]) -> list[tuple[str, tuple[Point, ...]]]:
    """Each card's code with its corners. Other codes, such as a crisp packet's, are left out."""
    found = []
    for sighting in sightings:
        with suppress(PnpError):
            found.append((parse_code(sighting.text), sighting.corners))
    return found


def _look(grey: Image.Image, scale: float, known: list[Sighting]) -> list[Sighting]:
    """What is `known`, and whatever else can be read at this enlargement."""
    sightings = list(_sightings(grey, scale))
    glimpses = [s for s in sightings if not s.text and round(s.radius) in _CLOSE_UP_RADII]
    for glimpse in glimpses[:_MOST_CLOSE_UPS]:
        sightings += _close_up(grey, glimpse)
    found = list(known)
    for new in sightings:
        if new.text and not any(old.text == new.text and old.covers(new.centre) for old in found):
            found.append(new)
    return found


def _close_up(grey: Image.Image, glimpse: Sighting) -> list[Sighting]:
    """Further tries at something that has the shape of a code."""
    (x, y), reach = glimpse.centre, 1.4 * glimpse.radius
    left, top = round(x - reach), round(y - reach)
    detail = grey.crop((left, top, round(x + reach), round(y + reach)))
    for scale, percent in _CLOSE_UPS:
        sharp = detail.filter(ImageFilter.UnsharpMask(radius=2, percent=percent, threshold=0))
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            if read := [s for s in _sightings(sharp, scale, (left, top), binarizer) if s.text]:
                return read
    return []


def _sightings(
    image: Image.Image,
    scale: float,
    origin: Point = (0, 0),
    binarizer: zxingcpp.Binarizer = zxingcpp.Binarizer.LocalAverage,
) -> Iterator[Sighting]:
    """A code that is found but cannot be read has no text."""
    size = round(image.width * scale), round(image.height * scale)
    for code in zxingcpp.read_barcodes(
        image.resize(size, Image.Resampling.BILINEAR),
        formats=zxingcpp.BarcodeFormat.QRCode,
        binarizer=binarizer,
        try_invert=False,
        return_errors=True,
    ):
        at = code.position
        corners = tuple(
            (origin[0] + corner.x / scale, origin[1] + corner.y / scale)
            for corner in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        )
        yield Sighting(code.text if code.valid else "", corners)
