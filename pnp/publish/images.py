"""Sides as pixels. They are painted into a PDF first, so that every output shows the same."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice

import pypdfium2
from PIL.Image import Image

from pnp.art.pdfium import LOCK
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH, Box, Size
from pnp.publish.document import Document
from pnp.render import paths
from pnp.render.side import Side

_BATCH = 40
_MOST_PIXELS = 100_000_000


def pixels(size: Size, dpi: float, bleed: float = 0) -> tuple[int, int]:
    width, height = (max(round((side + 2 * bleed) * dpi / INCH), 1) for side in size)
    if width * height > _MOST_PIXELS:
        raise PnpError(f"At {dpi:g} dpi a card of {size} is too large an image. Lower --dpi.")
    return width, height


def _painted(sides: list[Side], dpi: float, bleed: float) -> bytes:
    document = Document("", "en")
    for side in sides:
        # A hair under whole pixels, since pdfium rounds a page's size up.
        page = Size(*((count - 0.01) * INCH / dpi for count in pixels(side.size, dpi, bleed)))
        document.new_page(page)
        # The card is stretched by under a pixel, so that no bare row shows at an edge.
        reach = Box(0, 0, *side.size).grown(bleed)
        across, down = page.width / reach.width, page.height / reach.height
        document.paint(side, f"{across:.6f} 0 0 {down:.6f} 0 0 cm {paths.moved(bleed, bleed)}")
    return document.finish()


def images_of(sides: Iterable[Side], dpi: float, bleed: float = 0) -> Iterator[Image]:
    waiting = iter(sides)
    while batch := list(islice(waiting, _BATCH)):
        data = _painted(batch, dpi, bleed)
        with LOCK:
            pdf = pypdfium2.PdfDocument(data)
        try:
            for index in range(len(batch)):
                with LOCK:
                    page = pdf[index]
                    bitmap = page.render(scale=dpi / 72)
                    image = bitmap.to_pil().convert("RGB")
                    bitmap.close()
                    page.close()
                yield image
        finally:
            with LOCK:
                pdf.close()


def png(image: Image, dpi: float, effort: int = 6) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", dpi=(dpi, dpi), compress_level=effort)
    return buffer.getvalue()
