"""Sentences in every script, small fonts made for the tests, and PDFs to read back."""

import io
import unicodedata

import pypdfium2
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

from pnp.base.lengths import POINT
from pnp.typeset.pdf import TextWriter

SENTENCES = {
    "en": "Files the office’s (fluffy) waffles",
    "pl": "Chowa żółte źdźbła w łóżku",
    "tr": "Bisküvileri ılık dolapta gizler",
    "vi": unicodedata.normalize("NFC", "Người giấu bánh ở dưới gầm giường"),
    "el": "Κρύβει τα μπισκότα στο ψυγείο",
    "ru": "Прячет печенье и всё отрицает",
    "ar": "يُخفي البسكويت تحت السرير دائمًا ولا يعترف",
    "he": "מחביא עוגיות ואומר שָׁלוֹם לכולם",
    "hi": "बिस्कुट छिपाकर कुर्सी के नीचे रखता है",
    "th": "คนที่ซ่อนคุกกี้ไว้ใต้เตียง",
    "ja": "ビスケットをこっそり隠す人",
    "zh": "把饼干藏起来的那个人",
    "ko": "과자를 몰래 숨겨 놓는 사람",
}
PAGE = (160, 60)
MARGIN = 10


def new_canvas():
    file = io.BytesIO()
    return Canvas(file, pagesize=[side / POINT for side in PAGE], invariant=1), file


def draw(canvas, writer, block):
    """One page with the block `MARGIN` from its top left."""
    canvas.transform(1 / POINT, 0, 0, -1 / POINT, MARGIN / POINT, (PAGE[1] - MARGIN) / POINT)
    canvas.addLiteral(writer.operators(block))
    canvas.showPage()


def pdf_of(*blocks):
    canvas, file = new_canvas()
    writer = TextWriter(canvas)
    for block in blocks:
        draw(canvas, writer, block)
    canvas.save()
    return file.getvalue()


def ink_of(block, dots_per_mm=10):
    """The printed block, white on black."""
    with pypdfium2.PdfDocument(pdf_of(block)) as document:
        page = document[0].render(scale=dots_per_mm * POINT)
        return ImageOps.invert(page.to_pil().convert("L"))


def ink_box(block):
    """Left, top, right and bottom of the printed ink, in mm from the block's origin."""
    return [dots / 10 - MARGIN for dots in ink_of(block).getbbox()]


def make_font(path, characters, *, family="Bars", weight=400, italic=False, bar=200, cff=False):
    """A font that draws each character as a bar, `bar` thousandths wide and 700 high."""
    names = {ord(character): f"u{ord(character):04X}" for character in characters + " "}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    glyphs = {}
    for name in order:
        pen = T2CharStringPen(600, None) if cff else TTGlyphPen(None)
        if name != "u0020":
            pen.moveTo((50, 0))
            for point in ((50, 700), (50 + bar, 700), (50 + bar, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    if cff:
        builder.setupCFF(family, {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(order, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.updateHead(macStyle=2 * italic)
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.setupPost()
    builder.save(path)
    return path


def make_colour_font(path, kind):
    """Draws "a" as a red bar, in one of the ways that fonts have of holding colour."""
    font = TTFont(make_font(path, "abc", family="Paint", bar=400))
    red = (1, 0, 0, 1)
    if kind in ("layers", "paint"):
        solid = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
        painted = {"Format": 10, "Glyph": "u0062", "Paint": solid}
        glyphs = {"u0061": painted if kind == "paint" else [("u0062", 0)]}
        font["COLR"] = buildCOLR(glyphs, version=int(kind == "paint"))
        font["CPAL"] = buildCPAL([[red]])
    elif kind == "svg":
        font["SVG "] = newTable("SVG ")
        bar = '<rect id="glyph1" x="50" y="-700" width="400" height="700" fill="red"/>'
        font["SVG "].docList = [(f'<svg xmlns="http://www.w3.org/2000/svg">{bar}</svg>', 1, 1)]
    else:
        png = io.BytesIO()
        Image.new("RGB", (40, 70), "red").save(png, "PNG")
        strike = Strike(ppem=100)
        strike.glyphs["u0061"] = Glyph(
            "u0061", originOffsetX=5, graphicType="png ", imageData=png.getvalue()
        )
        font["sbix"] = newTable("sbix")
        font["sbix"].strikes = {100: strike}
    font.save(path)
    return path
