"""The QR codes in a photo, and where they lie."""

from collections.abc import Iterator
from math import dist
from pathlib import Path
from typing import NamedTuple

import zxingcpp
from PIL import Image, ImageFilter

from pnp.art.pictures import open_photo

Point = tuple[float, float]


class Sighting(NamedTuple):
    text: str
    corners: tuple[Point, Point, Point, Point]
    """In pixels of the upright photo: the code's own top left, then clockwise."""

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    def covers(self, point: Point) -> bool:
        return dist(self.centre, point) < dist(self.centre, self.corners[0])


def read_codes(photo: Path | bytes) -> list[Sighting]:
    """Every legible code, top to bottom. Two cards with the same code are two sightings."""
    grey = open_photo(photo).convert("L")
    found = list(_sightings(grey))
    # Nothing says how many cards there are, so the sharpened copy is always read too.
    sharp = grey.filter(ImageFilter.UnsharpMask(radius=2, percent=150, threshold=0))
    found += [new for new in _sightings(sharp) if not any(old.covers(new.centre) for old in found)]
    return sorted(found, key=lambda sighting: sighting.centre[::-1])


def _sightings(image: Image.Image) -> Iterator[Sighting]:
    for code in zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode):
        at = code.position
        first, second, third, fourth = (
            (corner.x, corner.y)
            for corner in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        )
        yield Sighting(code.text, (first, second, third, fourth))
