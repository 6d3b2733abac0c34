"""Characters to glyphs: a font for each grapheme, then HarfBuzz for each run."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz as hb

from pnp.typeset.errors import MissingGlyphs
from pnp.typeset.fonts import Font
from pnp.typeset.markup import Span
from pnp.typeset.typecase import Typecase, cjk_installed

_FEATURES = {"lnum": True}
_FLAGS = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
_SHAPED_AS = {"Jpan": "Hani", "Hans": "Hani", "Hant": "Hani", "Kore": "Hang"}
_CONTEXT = 5  # As many neighbours as HarfBuzz looks at.
_ID = attrgetter("id")


class Glyph(NamedTuple):
    """Lengths are in thousandths of the size. `cluster` is where its characters start."""

    id: int
    advance: int
    right: int
    up: int
    cluster: int


@dataclass(frozen=True, eq=False)
class Run:
    """Glyphs of one font from left to right, with how far their ink rises and falls.

    An icon is a run with no font, whose `text` is its name.
    """

    text: str
    font: Font | None
    level: int
    glyphs: tuple[Glyph, ...]
    width: int
    rise: int
    fall: int

    @cached_property
    def look(self) -> str:
        """All that shows of the run, and nothing that does not."""
        if self.font is None:
            return self.text
        return f"{self.font.identity} {[glyph[:4] for glyph in self.glyphs]}"


class _Excerpt(NamedTuple):
    """Text to shape, and its neighbours in the word, which Arabic letters must join up with."""

    text: str
    before: str = ""
    after: str = ""


def shape(
    text: str, level: int, span: Span, case: Typecase, before: str = "", after: str = ""
) -> tuple[Run, ...]:
    """The runs of a word, or of a part of one in the manner of `span`, in reading order."""
    bold, italic = span.bold, span.italic
    language = case.writing.language
    first = case.first(bold, italic)
    if text.isascii() and not level and case.writing.script == "Latn" and not first.in_colour:
        run = _run(_Excerpt(text), first, level, language, None)
        if all(map(_ID, run.glyphs)):
            return (run,)

    from icu4py.breakers import CharacterBreaker

    graphemes: list[tuple[Font, str | None, str]] = []
    missing = ""
    font = first
    script = next(filter(None, map(_script, text)), None)
    if script is None and (level % 2 == case.writing.right_to_left or text[0].isdigit()):
        # Spaces, brackets and figures take the form that the font has for the paragraph's script.
        script = _SHAPED_AS.get(case.writing.script, case.writing.script)
    for grapheme in CharacterBreaker(text, "und"):
        own_script = _script(grapheme[0])
        script = own_script or script
        # Punctuation that the first font lacks stays in the font of the letters before it.
        if own_script or _covers(first, grapheme) or not _covers(font, grapheme):
            found = _font_for(grapheme, bold, italic, case)
            if found is None:
                lacking = (c for c in grapheme if not _font_for(c, bold, italic, case))
                missing += "".join(lacking) or grapheme
                continue
            font = found
        graphemes.append((font, script, grapheme))
    if missing:
        raise MissingGlyphs(missing, cjk_installed())
    runs = []
    start = 0
    for (font, script), alike in groupby(graphemes, lambda each: each[:2]):
        end = start + sum(len(grapheme) for *_, grapheme in alike)
        earlier, later = (before + text[:start])[-_CONTEXT:], (text[end:] + after)[:_CONTEXT]
        excerpt = _Excerpt(text[start:end], earlier, later)
        runs.append(_run(excerpt, font, level, language, script))
        start = end
    return tuple(runs)


def _shaped(
    excerpt: _Excerpt, font: Font, right_to_left: bool, language: str, script: str | None
) -> hb.Buffer:
    text, before, after = excerpt
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
    buffer.flags = _FLAGS
    buffer.direction = "rtl" if right_to_left else "ltr"
    # Always set, or HarfBuzz would take the language from the machine's locale.
    buffer.language = language or "und"
    if script:
        buffer.script = script
    buffer.guess_segment_properties()
    hb.shape(font.hb, buffer, _FEATURES)
    return buffer


def _run(excerpt: _Excerpt, font: Font, level: int, language: str, script: str | None) -> Run:
    buffer = _shaped(excerpt, font, level % 2 == 1, language, script)
    first = len(excerpt.before)
    glyphs = []
    width = rise = fall = 0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyph_id, advance, up = info.codepoint, position.x_advance, position.y_offset
        glyphs.append(Glyph(glyph_id, advance, position.x_offset, up, info.cluster - first))
        width += advance
        above, below = font.reach(glyph_id)
        if above + up > rise:
            rise = above + up
        if below - up > fall:
            fall = below - up
    return Run(excerpt.text, font, level, tuple(glyphs), width, rise, fall)


@lru_cache(maxsize=8192)
def _font_for(grapheme: str, bold: bool, italic: bool, case: Typecase) -> Font | None:
    return next((font for font in case.fonts(bold, italic) if _covers(font, grapheme)), None)


@lru_cache(maxsize=8192)
def _covers(font: Font, grapheme: str) -> bool:
    """Asked by shaping, since HarfBuzz can build accented letters and spaces that a font lacks."""
    glyphs = _shaped(_Excerpt(grapheme), font, False, "und", None).glyph_infos
    blank = unicodedata.category(grapheme[0]) == "Zs"
    return all(info.codepoint if blank else font.draws(info.codepoint) for info in glyphs)


@lru_cache(maxsize=8192)
def _script(character: str) -> str | None:
    """None for digits, punctuation and marks, which belong to the letters around them."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
