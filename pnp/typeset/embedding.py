"""The PDF objects for the glyphs that one document has used.

TrueType fonts are embedded as subsets. Other outlines, and imitated bold or italic, become
Type 3 fonts, whose glyphs are drawings that can still be searched.
"""

import re
import struct
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFZCompress

from pnp.base.cache import digest
from pnp.typeset.fonts import EM, Font, damaged

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"MATH", b"COLR", b"CPAL", b"sbix")
_SYMBOLIC = 4


class Code(NamedTuple):
    """The PDF font that holds a glyph, the string that shows it, and how far that advances."""

    font: str
    string: str
    width: int


class EmbeddedFont:
    """Gives a glyph one code for each thing that it stands for, so that ToUnicode is exact."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._codes: dict[tuple[int, str], Code] = {}

    def code(self, glyph: int, characters: str) -> Code:
        return self._codes.get((glyph, characters)) or self._add(glyph, characters)

    def _add(self, glyph: int, characters: str) -> Code:
        digits = 4 if self._font.embeddable else 2
        # Code 0 is left for the missing glyph.
        part, index = divmod(len(self._codes), 16**digits - 1)
        width = self._font.hb.get_glyph_h_advance(glyph)
        code = Code(f"T{self._font.identity}.{part}", f"<{index + 1:0{digits}x}>", width)
        self._codes[glyph, characters] = code
        return code

    def objects(self, document: Any) -> Iterator[tuple[str, Any]]:
        """Each PDF font that the codes need, by name."""
        describe = _true_type if self._font.embeddable else _type_3
        for name, group in groupby(self._codes.items(), lambda entry: entry[1].font):
            used = list(group)
            entries = describe(document, self._font, [glyph for (glyph, _), _ in used])
            meanings = {code.string: characters for (_, characters), code in used}
            entries["Type"] = "/Font"
            entries["ToUnicode"] = _stream(document, _to_unicode(self._font, meanings))
            yield name, document.Reference(PDFDictionary(entries))


def _stream(document: Any, content: str | bytes, **entries: object) -> Any:
    return document.Reference(PDFStream(PDFDictionary(entries), content, [PDFZCompress]))


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    """A font file of these glyphs alone, and the number that each has in it."""
    request = hb.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update([int.from_bytes(tag) for tag in _UNUSED_TABLES])
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.SET_OVERLAPS_FLAG
    if font.face.axes:
        request.pin_all_axes_to_default(font.face.hb)
    if "wght" in font.face.axes:
        request.pin_axis_location(font.face.hb, "wght", font.weight)
    try:
        plan = hb.SubsetPlan(font.face.hb, request)
        return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())
    except (RuntimeError, MemoryError):
        raise damaged(font.face.path) from None


def _true_type(document: Any, font: Font, glyphs: list[int]) -> dict[str, object]:
    data, numbers = _subset(font, glyphs)
    tag = "".join(chr(ord("A") + int(digit, 16)) for digit in digest(data)[:6])
    name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', font.face.postscript_name)[:60]}"
    extents = font.hb.get_font_extents("ltr")
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC,
        "FontBBox": _array(_bounds(font, glyphs)),
        "ItalicAngle": -12 if font.face.italic else 0,
        "Ascent": extents.ascender,
        "Descent": extents.descender,
        "CapHeight": font.cap_height,
        "StemV": round(font.weight / 5),
        "FontFile2": _stream(document, data, Length1=len(data)),
    }
    table = [0, *(numbers.get(glyph, 0) for glyph in glyphs)]
    descendant = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "FontDescriptor": document.Reference(PDFDictionary(descriptor)),
        "W": f"[1 {_widths(font, glyphs)}]",
        "CIDToGIDMap": _stream(document, struct.pack(f">{len(table)}H", *table)),
    }
    return {
        "Subtype": "/Type0",
        "BaseFont": name,
        "Encoding": "/Identity-H",
        "DescendantFonts": PDFArray([document.Reference(PDFDictionary(descendant))]),
    }


def _type_3(document: Any, font: Font, glyphs: list[int]) -> dict[str, object]:
    drawings = {}
    for code, glyph in enumerate(glyphs, start=1):
        box = " ".join(map(str, _bounds(font, [glyph])))
        path = font.outline(glyph)
        drawing = f"{font.hb.get_glyph_h_advance(glyph)} 0 {box} d1 {path and path + ' f'}"
        drawings[f"g{code}"] = _stream(document, drawing)
    differences = _array([1, *(f"/{name}" for name in drawings)])
    return {
        "Subtype": "/Type3",
        "FontBBox": _array(_bounds(font, glyphs)),
        "FontMatrix": _array([1 / EM, 0, 0, 1 / EM, 0, 0]),
        "CharProcs": PDFDictionary(drawings),
        "Encoding": f"<< /Type /Encoding /Differences {differences} >>",
        "FirstChar": 1,
        "LastChar": len(glyphs),
        "Widths": _widths(font, glyphs),
        "Resources": "<< >>",
    }


def _array(items: list[Any]) -> str:
    return f"[{' '.join(map(str, items))}]"


def _widths(font: Font, glyphs: list[int]) -> str:
    return _array([font.hb.get_glyph_h_advance(glyph) for glyph in glyphs])


def _bounds(font: Font, glyphs: list[int]) -> list[int]:
    inks = [ink for ink in map(font.hb.get_glyph_extents, glyphs) if ink]
    xs = [x for ink in inks for x in (ink.x_bearing, ink.x_bearing + ink.width)] or [0]
    ys = [y for ink in inks for y in (ink.y_bearing, ink.y_bearing + ink.height)] or [0]
    # Viewers clip a drawn glyph to its box, and imitated bold is measured only roughly.
    margin = EM // 50
    return [min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin]


def _to_unicode(font: Font, meanings: dict[str, str]) -> str:
    pairs = [f"{code} <{text.encode('utf-16-be').hex()}>" for code, text in meanings.items()]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange",
        "<0000> <ffff>" if font.embeddable else "<00> <ff>",
        "endcodespacerange",
    ]
    for start in range(0, len(pairs), 100):  # The format allows 100 to a section.
        section = pairs[start : start + 100]
        lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines)
