"""The PDF objects for the glyphs that a document has used.

A glyph's code is its number in the original font, so operators never depend on what came before.
TrueType fonts are embedded as subsets. Other outlines, and imitated bold or italic, become
Type 3 fonts of up to 256 glyphs each, which are drawings that can still be searched.
"""

import re
import struct
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFZCompress

from pnp.base.cache import digest
from pnp.typeset.fonts import EM, Font, damaged

# The characters that each glyph stands for, by glyph number.
Meanings = dict[int, str]

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"MATH", b"COLR", b"CPAL", b"sbix")
_SYMBOLIC = 4


def address(font: Font, glyph: int) -> tuple[str, str]:
    """The name of the PDF font that holds a glyph, and its code there in hexadecimal."""
    if font.embeddable:
        return f"T{font.identity}", f"{glyph:04x}"
    return f"T{font.identity}.{glyph >> 8}", f"{glyph & 0xFF:02x}"


def font_objects(document: Any, font: Font, meanings: Meanings) -> Iterator[tuple[str, Any]]:
    """Each PDF font that `font` needs, by name."""
    for name, group in groupby(sorted(meanings), lambda glyph: address(font, glyph)[0]):
        glyphs = list(group)
        entries = (_true_type if font.embeddable else _type_3)(document, font, glyphs)
        entries["Type"] = "/Font"
        entries["ToUnicode"] = _stream(document, _to_unicode(font, glyphs, meanings))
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
    table = [numbers.get(glyph, 0) for glyph in range(glyphs[-1] + 1)]
    descendant = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "FontDescriptor": document.Reference(PDFDictionary(descriptor)),
        "W": _array([f"{glyph} [{font.hb.get_glyph_h_advance(glyph)}]" for glyph in glyphs]),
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
    for glyph in glyphs:
        box = " ".join(map(str, _bounds(font, [glyph])))
        path = font.outline(glyph)
        drawing = f"{font.hb.get_glyph_h_advance(glyph)} 0 {box} d1 {path and path + ' f'}"
        drawings[f"g{glyph}"] = _stream(document, drawing)
    differences = _array([f"{glyph & 0xFF} /g{glyph}" for glyph in glyphs])
    every_glyph = range(glyphs[0], glyphs[-1] + 1)
    return {
        "Subtype": "/Type3",
        "FontBBox": _array(_bounds(font, glyphs)),
        "FontMatrix": _array([1 / EM, 0, 0, 1 / EM, 0, 0]),
        "CharProcs": PDFDictionary(drawings),
        "Encoding": f"<< /Type /Encoding /Differences {differences} >>",
        "FirstChar": glyphs[0] & 0xFF,
        "LastChar": glyphs[-1] & 0xFF,
        "Widths": _array([font.hb.get_glyph_h_advance(glyph) for glyph in every_glyph]),
        "Resources": "<< >>",
    }


def _array(items: list[Any]) -> str:
    return f"[{' '.join(map(str, items))}]"


def _bounds(font: Font, glyphs: list[int]) -> list[int]:
    inks = [ink for ink in map(font.hb.get_glyph_extents, glyphs) if ink]
    xs = [x for ink in inks for x in (ink.x_bearing, ink.x_bearing + ink.width)] or [0]
    ys = [y for ink in inks for y in (ink.y_bearing, ink.y_bearing + ink.height)] or [0]
    # Viewers clip a drawn glyph to its box, and imitated bold is measured only roughly.
    margin = EM // 50
    return [min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin]


def _to_unicode(font: Font, glyphs: list[int], meanings: Meanings) -> str:
    pairs = [
        f"<{address(font, glyph)[1]}> <{meanings[glyph].encode('utf-16-be').hex()}>"
        for glyph in glyphs
        if meanings[glyph]
    ]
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
