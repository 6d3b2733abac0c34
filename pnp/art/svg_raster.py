"""SVGs with gradients, opacity, text or embedded pictures, turned into pixels."""

import base64
import io
import logging
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

import pypdfium2
from PIL import Image
from reportlab.graphics import renderPDF
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from pnp.art.cropping import Window
from pnp.art.drawings import Raster
from pnp.art.pdfium import LOCK
from pnp.art.photos import whole_photo
from pnp.art.rasters import encode
from pnp.art.svg import NAMESPACE, Svg, cannot_draw, reporting_damage
from pnp.art.svg_vector import DEFINITIONS, EFFECTS, NO_EFFECT, SHAPES, read_opacity
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH
from pnp.base.pictures import picture_kind

_MOST_PIXELS = 25_000_000
_EMBEDDED_SIDE = 4000
_TEXT = {"text", "tspan", "textPath"}
_DRAWN = {*SHAPES, *_TEXT, "svg", "g", "a", "use", "image", "switch", "symbol", "clipPath"}


def to_raster(svg: Svg, window: Window, grey: bool) -> Raster:
    """At twice the window's dpi, since type and thin lines show their pixels before photos do."""
    with reporting_damage():
        _prepare(svg, svg.root, set())
    # Any size much larger than the window's gives the crop's shape without rounding.
    large = 1e7 / min(svg.view.size)
    crop = window.crop(svg.view.width * large, svg.view.height * large)
    left, top, right, bottom = crop.shares
    inches = [side * large / crop.dpi for side in svg.view.size]
    inches = [inches[0] * (right - left), inches[1] * (bottom - top)]
    dpi = min(2 * window.dpi, math.sqrt(_MOST_PIXELS / math.prod(inches)))
    pixels = max(1, round(inches[0] * dpi)), max(1, round(inches[1] * dpi))
    with LOCK:
        pdf = _to_pdf(svg, crop.shares, pixels)
        with closing(pypdfium2.PdfDocument(pdf)) as document, closing(document[0]) as page:
            bitmap = page.render(fill_color=(255, 255, 255, 0))
            image = bitmap.to_pil().convert("RGBA")
            bitmap.close()
    return encode(image, dpi, grey=grey, exact=True, fine=True)


def _prepare(svg: Svg, element: Element, seen: set[Element]) -> None:
    """Refuse what svglib would leave out without a word, and keep it from looking for files."""
    if element in seen or element.get("display") == "none":
        return
    seen.add(element)
    if element.tag not in _DRAWN:
        raise cannot_draw(f"<{element.tag}>")
    for key, value in element.items():
        if key in EFFECTS and value not in NO_EFFECT:
            raise cannot_draw(EFFECTS[key])
    if element.tag == "image":
        _embed(element)
    inside = [child for child in element if child.tag not in DEFINITIONS]
    if element.tag == "use":
        inside = [svg.target(element.get("href", ""))]
    for child in inside:
        _prepare(svg, child, seen)


def _embed(image: Element) -> None:
    """Replace the picture by one that has passed our limits and is upright and in sRGB."""
    header, _, text = image.get("href", "").partition(",")
    data = unquote_to_bytes(text)
    data = base64.b64decode(data) if header.endswith("base64") else data
    kind = picture_kind(data)
    if kind in (None, "SVG"):
        raise cannot_draw("an embedded file that is not a photo")
    photo = whole_photo(io.BytesIO(data), str(kind))
    if "width" in image.attrib and "height" in image.attrib:
        photo.thumbnail((_EMBEDDED_SIDE, _EMBEDDED_SIDE))
    buffer = io.BytesIO()
    photo.save(buffer, "PNG", compress_level=1)
    image.set("href", f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}")


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise cannot_draw(f"something unusual ({record.getMessage()[:80]})")


@contextmanager
def _refusing_complaints() -> Iterator[None]:
    """svglib logs what it skips and carries on; a card must not."""
    logger, handler = logging.getLogger("svglib"), _Complaints(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    except PnpError:
        raise
    except Exception as error:  # svglib and reportlab have no error of their own for bad input.
        raise cannot_draw(f"something unusual ({str(error)[:80]})") from None
    finally:
        logger.removeHandler(handler)


def _to_pdf(svg: Svg, shares: tuple[float, ...], pixels: tuple[int, int]) -> bytes:
    """One page, of a point to each pixel."""
    view = svg.view
    svg.root.attrib |= {
        "xmlns": NAMESPACE,
        "viewBox": " ".join(map(str, view)),
        "width": str(view.width),
        "height": str(view.height),
    }
    left, top, right, bottom = shares
    width, height = pixels[0] / (right - left), pixels[1] / (bottom - top)
    buffer = io.BytesIO()
    with _refusing_complaints():
        drawing = svg2rlg(io.BytesIO(tostring(svg.root)))
        canvas = Canvas(buffer, pagesize=pixels, pageCompression=0)
        canvas.translate(-left * width, (bottom - 1) * height)
        canvas.scale(width / drawing.width, height / drawing.height)
        renderPDF.draw(drawing, canvas, 0, 0)
        canvas.showPage()
        canvas.save()
    return buffer.getvalue()
