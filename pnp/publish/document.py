"""A PDF being written: pages of drawn sides, each font, drawing and picture stored once."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from reportlab.pdfbase.pdfdoc import (
    BasicFonts,
    PDFArray,
    PDFDictionary,
    PDFName,
    PDFObject,
    PDFObjectReference,
    PDFStream,
)
from reportlab.pdfgen.canvas import Canvas

from pnp.art.drawings import Part, Raster, Vector
from pnp.base.lengths import POINT, Box, Size
from pnp.render import paths
from pnp.render.ink import ART_LIGHTENED, Ink, recoloured
from pnp.render.side import Mark, Shade, Sheer, Side, identity
from pnp.typeset.pdf import TextWriter

DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
# The first version with the Duplex preference.
_VERSION = (1, 7)
# zlib's usual 6 takes twice as long, to save a fifth of the smallest files and less of the rest.
_EFFORT = 3


def _dictionary(**entries: object) -> Any:
    """A text is a name, and a tuple is an array."""

    def written(value: object) -> object:
        if isinstance(value, tuple):
            return PDFArray(list(value))
        return PDFName(value) if isinstance(value, str) else value

    return PDFDictionary({key: written(value) for key, value in entries.items()})


def _colour_space(channels: int) -> str:
    return "DeviceRGB" if channels == 3 else "DeviceGray"


def _image(raster: Raster, data: bytes, channels: int, jpeg: bool, **entries: object) -> Any:
    described = _dictionary(
        Type="XObject",
        Subtype="Image",
        Filter="DCTDecode" if jpeg else "FlateDecode",
        Width=raster.width,
        Height=raster.height,
        BitsPerComponent=8,
        ColorSpace=_colour_space(channels),
        **entries,
    )
    return PDFStream(described, data)


def _compressed(operators: str, **entries: object) -> Any:
    data = zlib.compress(operators.encode(), _EFFORT)
    return PDFStream(_dictionary(Filter="FlateDecode", **entries), data)


class _PlainForm(PDFObject):  # type: ignore[misc]
    """A drawing that names no resources. A box has a thousand, and reportlab is slow with each."""

    def __init__(self, operators: str, reach: int) -> None:
        data = zlib.compress(operators.encode(), _EFFORT)
        head = (
            f"<< /Type /XObject /Subtype /Form /BBox [{-reach} {-reach} {reach} {reach}] "
            f"/Resources << >> /Filter /FlateDecode /Length {len(data)} >>"
        )
        self._written = head.encode() + b"\nstream\n" + data + b"\nendstream\n"

    def format(self, document: object) -> bytes:
        return self._written


def _shading(shade: Shade) -> Any:
    stops = [(0.0, shade.stops[0][1]), *shade.stops, (1.0, shade.stops[-1][1])]
    spans = [(start, end) for start, end in pairwise(stops) if end[0] - start[0] > 1e-4]
    blend = _dictionary(
        FunctionType=3,
        Domain=(0, 1),
        Functions=tuple(
            _dictionary(FunctionType=2, Domain=(0, 1), N=1, C0=start[1], C1=end[1])
            for start, end in spans
        ),
        Bounds=tuple(start[0] for start, _ in spans[1:]),
        Encode=(0, 1) * len(spans),
    )
    return _dictionary(
        ShadingType=3 if shade.radial else 2,
        ColorSpace=_colour_space(len(stops[0][1])),
        Coords=(0, 0, 0, 0, 0, 1) if shade.radial else shade.axis,
        Function=blend,
        Extend=("true", "true"),
    )


@dataclass(slots=True)
class _Content:
    """The operators of a page or a form, and by kind, the resources that they name."""

    operators: list[str] = field(default_factory=list)
    named: dict[str, dict[str, Any]] = field(default_factory=dict)

    def name(self, kind: str, reference: Any) -> str:
        self.named.setdefault(kind, {})[reference.name] = reference
        return f"/{reference.name}"

    def resources(self) -> Any:
        kinds = {kind: PDFDictionary(named) for kind, named in self.named.items()}
        return _dictionary(Font=PDFObjectReference(BasicFonts), **kinds)


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        # reportlab would name Helvetica on every page, and so ship a font that is not embedded.
        self._preamble = ""


class Document:
    """The same calls give the same bytes. Inside a page, lengths are mm and y runs down."""

    def __init__(self, title: str, language: str, duplex: str | None = None) -> None:
        self._canvas = _Canvas(None, invariant=1, lang=language, pdfVersion=_VERSION)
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
        self._stored: dict[object, Any] = {}
        self._bookmarked: set[str] = set()
        self._page = _Content()
        self.pages = 0

    def _end_page(self) -> None:
        # Our own stream, since reportlab's would follow its global choice of encoding.
        self._canvas.showPage()
        page = self._pdf.Pages.pages[-1]
        page.Contents = _compressed("\n".join(self._page.operators) + "\n")
        page.Resources = self._page.resources()

    def new_page(self, size: Size) -> None:
        if self.pages:
            self._end_page()
        self.pages += 1
        self._canvas.setPageSize((size.width / POINT, size.height / POINT))
        scale = 1 / POINT
        self._page = _Content([f"{scale:.7f} 0 0 {-scale:.7f} 0 {size.height * scale:.4f} cm"])

    def bookmark(self, title: str) -> None:
        """Point a bookmark at this page, unless the title already has one."""
        if title not in self._bookmarked:
            self._bookmarked.add(title)
            key = f"b{len(self._bookmarked)}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(title, key)

    def _store(self, key: object, thing: Any) -> Any:
        self._stored[key] = self._pdf.Reference(thing, f"x{len(self._stored)}")
        return self._stored[key]

    def _part(self, part: Part, drawing: Vector, ink: Ink) -> Any:
        if stored := self._stored.get((part.key, ink)):
            return stored
        reach = round(2 * max(drawing.width, drawing.height)) + 1
        return self._store((part.key, ink), _PlainForm(recoloured(part.operators, ink), reach))

    def _raster(self, raster: Raster, ink: Ink) -> Any:
        if stored := self._stored.get((raster.key, ink)):
            return stored
        entries: dict[str, object] = {}
        if raster.alpha:
            entries["SMask"] = self._pdf.Reference(_image(raster, raster.alpha, 1, False))
        if ink == "low":
            entries["Decode"] = (ART_LIGHTENED / 2, 1) * raster.channels
        image = _image(raster, raster.data, raster.channels, raster.encoding == "jpeg", **entries)
        return self._store((raster.key, ink), image)

    def _group(self, marks: Iterable[Mark], reach: Box, ink: Ink, **entries: object) -> Any:
        key = (identity(marks), reach, ink, *entries)
        if stored := self._stored.get(key):
            return stored
        content = _Content()
        self._write(marks, ink, content)
        form = _compressed(
            "\n".join(content.operators),
            Type="XObject",
            Subtype="Form",
            BBox=(reach.x, reach.y, reach.right, reach.bottom),
            Group=_dictionary(S="Transparency", **entries),
            Resources=content.resources(),
        )
        return self._store(key, form)

    def _sheer(self, sheer: Sheer, ink: Ink) -> tuple[Any, Any]:
        """Its graphics state and its form."""
        if (sheer.key, ink) not in self._stored:
            entries: dict[str, object] = {"ca": sheer.opacity, "CA": sheer.opacity}
            if sheer.mask:
                mask = self._group(sheer.mask, sheer.reach, ink, CS="DeviceGray")
                entries["SMask"] = _dictionary(S="Alpha" if sheer.stencil else "Luminosity", G=mask)
            form = self._group(sheer.marks, sheer.reach, ink)
            self._stored[sheer.key, ink] = (
                self._store(sheer.key + ink, _dictionary(**entries)),
                form,
            )
        state, form = self._stored[sheer.key, ink]
        return state, form

    def _write(self, marks: Iterable[Mark], ink: Ink, content: _Content) -> None:
        write = content.operators.append
        for mark in marks:
            if isinstance(mark, str):
                write(mark)
            elif isinstance(mark, Vector):
                for part in mark.parts:
                    write(f"{content.name('XObject', self._part(part, mark, ink))} Do")
            elif isinstance(mark, Raster):
                write(f"{content.name('XObject', self._raster(mark, ink))} Do")
            elif isinstance(mark, Sheer) and mark.loose:
                fading = _dictionary(ca=mark.opacity, CA=mark.opacity)
                state = self._stored.get(mark.opacity) or self._store(mark.opacity, fading)
                self._write(
                    (f"q {content.name('ExtGState', state)} gs", *mark.marks, "Q"), ink, content
                )
            elif isinstance(mark, Sheer):
                state, form = self._sheer(mark, ink)
                write(
                    f"q {content.name('ExtGState', state)} gs {content.name('XObject', form)} Do Q"
                )
            elif isinstance(mark, Shade):
                shading = self._stored.get(mark) or self._store(mark, _shading(mark))
                x, y, across, down = mark.axis if mark.radial else (0, 0, 1, 1)
                stretch = paths.numbers(across, 0, 0, down, x, y)
                write(f"q {stretch} cm {content.name('Shading', shading)} sh Q")
            else:
                write(self._text.operators(mark))

    def paint(self, side: Side, setting: str = "") -> None:
        """Paint a side at the page's origin, after the operators in `setting`."""
        self._write((f"q {setting}", *side.marks, "Q"), side.ink, self._page)

    def finish(self) -> bytes:
        self._end_page()
        if self._bookmarked:
            self._canvas.showOutline()
        data: bytes = self._canvas.getpdfdata()
        return data
