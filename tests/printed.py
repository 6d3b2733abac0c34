"""Reading a built PDF as a printer and a pair of scissors would."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pypdfium2
import zxingcpp
from PIL import Image

INCH = 25.4


@lru_cache(maxsize=4)
def _page(data, number, dpi):
    with pypdfium2.PdfDocument(data) as pdf:
        return pdf[number - 1].render(scale=dpi / 72).to_pil().convert("RGB")


def page_image(path, number, dpi=100):
    return _page(Path(path).read_bytes(), number, dpi)


def page_texts(path):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def cut_out(placement, dpi=100, grown=0):
    """The side at this placement, turned upright."""
    x, y, width, height = (placement[key] for key in ("x", "y", "width", "height"))
    edges = (x - grown, y - grown, x + width + grown, y + height + grown)
    page = page_image(placement["file"], placement["page"], dpi)
    card = page.crop([round(edge * dpi / INCH) for edge in edges])
    return card.rotate(placement["rotation"], expand=True)


def codes_in(image):
    return zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)


def file_of(report, role):
    (path,) = [each["path"] for each in report["files"] if each["role"] == role]
    return Path(path)


def sides(report, side="front"):
    return [each for each in report["placements"] if each["side"] == side]


def ink_used(path, pages):
    """Pages' worth of cyan, magenta, yellow and black, with black replacing the grey they share."""
    total = 0
    for number in range(1, pages + 1):
        inks = 1 - np.asarray(page_image(path, number, 50)) / 255
        total += (inks.sum(axis=2) - 2 * inks.min(axis=2)).mean()
    return total


def difference(a, b):
    """The mean difference of two pictures, from 0 to 255, ignoring fine detail."""
    small = [np.asarray(each.resize((40, 40), Image.Resampling.BOX), float) for each in (a, b)]
    return np.abs(small[0] - small[1]).mean()
