"""A PDF being written: pages of drawn sides, each font, drawing and picture stored once."""

import zlib
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

from pnp.art.drawings import Part, Raster, Vector
from pnp.base.lengths import POINT, Box, Size
from pnp.render import paths
from pnp.render.ink import ART_LIGHTENED, Ink, recoloured
from pnp.render.side import Side
from pnp.sheets.imposition import Spot
from pnp.typeset.pdf import TextWriter

rl_config.useA85 = 0

DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        # reportlab would name Helvetica on every page, and so ship a font that is not embedded.
        self._preamble = ""


def _stream(content: bytes, compression: str, **entries: object) -> Any:
    return PDFStream(
        PDFDictionary({"Type": PDFName("XObject"), "Filter": PDFName(compression), **entries}),
        content,
    )


def _image(raster: Raster, data: bytes, channels: int, jpeg: bool, **entries: object) -> Any:
    return _stream(
        data,
        "DCTDecode" if jpeg else "FlateDecode",
        Subtype=PDFName("Image"),
        Width=raster.width,
        Height=raster.height,
        BitsPerComponent=8,
        ColorSpace=PDFName("DeviceRGB" if channels == 3 else "DeviceGray"),
        **entries,
    )


class Document:
    """The same calls give the same bytes. Inside a page, lengths are mm and y runs down."""

    def __init__(self, title: str, language: str, duplex: str | None = None) -> None:
        self._canvas = _Canvas(None, invariant=1, pageCompression=1, lang=language)
        self._canvas.setTitle(title)
        self._canvas.setCreator("pnp")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._pdf = self._canvas._doc
        if duplex:
            # reportlab's setter does not know this key.
            self._pdf.Catalog.ViewerPreferences.dict["Duplex"] = PDFName(duplex)
        self._text = TextWriter(self._canvas)
        self._stored: dict[tuple[str, Ink], str] = {}
        self._bookmarked: set[str] = set()
        self.pages = 0

    def new_page(self, size: Size) -> None:
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self._canvas.setPageSize((size.width / POINT, size.height / POINT))
        scale = 1 / POINT
        self._canvas.addLiteral(f"{scale:.7f} 0 0 {-scale:.7f} 0 {size.height * scale:.4f} cm")

    def bookmark(self, title: str) -> None:
        """Point a bookmark at this page, unless the title already has one."""
        if title not in self._bookmarked:
            self._bookmarked.add(title)
            key = f"b{len(self._bookmarked)}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(title, key)

    def _store(self, key: str, ink: Ink, stream: Any) -> None:
        name = self._stored[key, ink] = f"x{len(self._stored)}"
        self._pdf.Reference(stream, self._pdf.getXObjectName(name))

    def _part(self, part: Part, drawing: Vector, ink: Ink) -> str:
        if (part.key, ink) not in self._stored:
            reach = round(2 * max(drawing.width, drawing.height)) + 1
            form = _stream(
                zlib.compress(recoloured(part.operators, ink).encode("ascii")),
                "FlateDecode",
                Subtype=PDFName("Form"),
                BBox=PDFArray([-reach, -reach, reach, reach]),
                Resources=PDFDictionary({}),
            )
            self._store(part.key, ink, form)
        return self._stored[part.key, ink]

    def _raster(self, raster: Raster, ink: Ink) -> str:
        if (raster.key, ink) not in self._stored:
            entries = {}
            if raster.alpha:
                entries["SMask"] = self._pdf.Reference(_image(raster, raster.alpha, 1, False))
            if ink == "low":
                entries["Decode"] = PDFArray([ART_LIGHTENED / 2, 1] * raster.channels)
            jpeg = raster.encoding == "jpeg"
            self._store(
                raster.key, ink, _image(raster, raster.data, raster.channels, jpeg, **entries)
            )
        return self._stored[raster.key, ink]

    def paint(self, side: Side, setting: str = "") -> None:
        """Paint a side at the page's origin, after the operators in `setting`."""
        canvas = self._canvas
        canvas.addLiteral(f"q {setting}")
        for mark in side.marks:
            if isinstance(mark, str):
                canvas.addLiteral(mark)
            elif isinstance(mark, Vector):
                for part in mark.parts:
                    canvas.doForm(self._part(part, mark, side.ink))
            elif isinstance(mark, Raster):
                canvas.doForm(self._raster(mark, side.ink))
            else:
                canvas.addLiteral(self._text.operators(mark))
        canvas.addLiteral("Q")

    def put(self, side: Side, spot: Spot) -> None:
        """Paint a card's side in its spot, cropped to the spot's reach."""
        centre = spot.box.centre
        skew = (spot.rotation + 45) % 90 - 45
        middle = Box(0, 0, *side.size).centre
        crop = f"{paths.rectangle(spot.reach)} W n"
        turn = paths.turned(spot.rotation - skew, middle, centre)
        self.paint(side, f"{paths.turned(skew, centre, centre) if skew else ''} {crop} {turn}")

    def finish(self) -> bytes:
        if self._bookmarked:
            self._canvas.showOutline()
        data: bytes = self._canvas.getpdfdata()
        return data
