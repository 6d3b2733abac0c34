"""SVGs with gradients, opacity, text or embedded pictures, turned into pixels."""

import io
import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import tostring

import pypdfium2
from PIL import Image
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import DirectDraw, Drawing, Group
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import LinearGradientShape, RadialGradientShape, svg2rlg

from pnp.art.cropping import Window
from pnp.art.drawings import Raster
from pnp.art.pdfium import LOCK
from pnp.art.rasters import encode
from pnp.art.svg import NAMESPACE, Svg, cannot_draw, reporting_damage
from pnp.art.svg_support import adapt
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH

_MOST_PIXELS = 25_000_000
_MOST_LAYERS = 200


def to_raster(svg: Svg, window: Window, grey: bool) -> Raster:
    """At twice the window's dpi, since type and thin lines show their pixels before photos do."""
    with reporting_damage():
        faded = adapt(svg)
    view = svg.view
    svg.root.attrib |= {
        "xmlns": NAMESPACE,
        "viewBox": " ".join(map(str, view)),
        "width": str(view.width),
        "height": str(view.height),
    }
    dpi = min(2 * window.dpi, INCH * math.sqrt(_MOST_PIXELS / math.prod(window.size)))
    # A drawing is a picture with more pixels than any box needs.
    endless = 1e7 / min(view.size)
    crop = replace(window, dpi=round(dpi)).crop(view.width * endless, view.height * endless)
    left, top, right, bottom = crop.shares
    width, height = crop.pixels[0] / (right - left), crop.pixels[1] / (bottom - top)
    with LOCK, _refusing_complaints():
        drawing = svg2rlg(io.BytesIO(tostring(svg.root)))
        if _mend(drawing, faded, crop.pixels) > _MOST_LAYERS:
            raise cannot_draw(f"more than {_MOST_LAYERS} see-through groups")
        scale = width / drawing.width, 0, 0, height / drawing.height
        image = _render(drawing, (*scale, -left * width, (bottom - 1) * height), crop.pixels)
    return encode(image, dpi, grey=grey, exact=True, fine=True)


def _render(drawing: Any, matrix: Sequence[float], pixels: tuple[int, int]) -> Image.Image:
    """Through a page that has a point for each pixel."""
    canvas = _Page(io.BytesIO(), pagesize=pixels, pageCompression=0)
    canvas.transform(*matrix)
    renderPDF.draw(drawing, canvas, 0, 0)
    canvas.showPage()
    with (
        closing(pypdfium2.PdfDocument(canvas.getpdfdata())) as document,
        closing(document[0]) as page,
        closing(page.render(fill_color=(255, 255, 255, 0))) as bitmap,
    ):
        image: Image.Image = bitmap.to_pil().convert("RGBA")
    return image


class _Page(Canvas):  # type: ignore[misc]
    def drawInlineImage(self, image: Any, *box: float) -> None:
        """reportlab draws a drawing's pictures inline, which loses their transparency."""
        self.drawImage(ImageReader(image), *box, mask="auto")


class _Gradient(DirectDraw):  # type: ignore[misc]
    """svglib's gradient, inside its shape by that shape's own fill rule."""

    def __init__(self, shape: Any) -> None:
        self._shape = shape

    def drawDirectly(self, renderer: Any) -> None:
        canvas = renderer._canvas
        usual = canvas._fillMode
        canvas._fillMode = getattr(self._shape._clip_shape, "fillMode", usual)
        self._shape.drawDirectly(renderer)
        canvas._fillMode = usual


class _Faded(DirectDraw):  # type: ignore[misc]
    """A group drawn by itself, then laid on the page with one opacity."""

    def __init__(self, group: Any, opacity: float, pixels: tuple[int, int]) -> None:
        self._group, self._opacity, self._pixels = group, opacity, pixels

    def drawDirectly(self, renderer: Any) -> None:
        canvas = renderer._canvas
        layer = _render(Drawing(1, 1, self._group), canvas._currentMatrix, self._pixels)
        if box := layer.getbbox():
            layer = layer.crop(box)
            layer.putalpha(layer.getchannel("A").point(lambda value: round(value * self._opacity)))
            canvas.saveState()
            canvas.resetTransforms()
            canvas.setFillAlpha(1)
            canvas.drawImage(ImageReader(layer), box[0], self._pixels[1] - box[3], mask="auto")
            canvas.restoreState()


def _mend(group: Any, faded: Mapping[str, float], pixels: tuple[int, int]) -> int:
    """Swap what svglib would draw wrongly for our own version. Counts the layers that takes."""
    layers = 0
    for index, child in enumerate(group.contents):
        opacity = 1.0
        if isinstance(child, LinearGradientShape | RadialGradientShape):
            # pdfium darkens a see-through gradient on a clear page.
            opacity, child._alpha = child._alpha, 1
            child = _Gradient(child)
        elif isinstance(child, Group):
            layers += _mend(child, faded, pixels)
            opacity = faded.get(getattr(child, "svgid", ""), 1)
        group.contents[index] = _Faded(child, opacity, pixels) if opacity < 1 else child
        layers += opacity < 1
    return layers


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
