"""Characters to glyphs: a font for each grapheme, then HarfBuzz for each run."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

import uharfbuzz as hb
from msgspec import Struct
from msgspec.structs import replace

from pnp.typeset import emoji
from pnp.typeset.errors import MissingGlyphs
from pnp.typeset.fonts import Font
from pnp.typeset.markup import Span
from pnp.typeset.pictured import emoji_run, in_colour
from pnp.typeset.runs import Glyph, Run
from pnp.typeset.typecase import Typecase, cjk_installed

_FEATURES = {"lnum": True}
_SPACED = {"liga": False, "clig": False}
_SMALL = {"c2sc": True}
# Letter spacing would break the line that joins their letters.
_JOINED_SCRIPTS = {"Arab", "Syrc", "Nkoo", "Mong", "Adlm", "Mand", "Rohg", "Deva", "Beng", "Guru"}
_ACCENTED_GREEK = frozenset("ΆΈΉΊΌΎΏ")
_FLAGS = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
_SHAPED_AS = {"Jpan": "Hani", "Hans": "Hani", "Hant": "Hani", "Kore": "Hang"}
_CONTEXT = 5  # As many neighbours as HarfBuzz looks at.
_ID = attrgetter("id")


class _Excerpt(Struct, frozen=True):
    """Text to shape, and its neighbours in the word, which Arabic letters must join up with."""

    text: str
    before: str = ""
    after: str = ""


def shape(
    text: str, level: int, span: Span, case: Typecase, before: str = "", after: str = ""
) -> tuple[Run, ...]:
    """The runs of a word, or of a part of one in the manner of `span`, in reading order."""
    bold, italic = span.bold, span.italic
    first = case.first(bold, italic)
    if text.isascii() and not level and case.writing.script == "Latn" and not first.in_colour:
        run = _styled(_Excerpt(text), first, level, None, span, case)
        if all(map(_ID, run.glyphs)):
            return (run,)

    from icu4py.breakers import CharacterBreaker

    graphemes: list[tuple[Font | None, str | None, str]] = []
    missing = ""
    font = first
    script = next(filter(None, map(_script, text)), None)
    if script is None and (level % 2 == case.writing.right_to_left or text[0].isdigit()):
        # Spaces, brackets and figures take the form that the font has for the paragraph's script.
        script = _SHAPED_AS.get(case.writing.script, case.writing.script)
    for grapheme in CharacterBreaker(text, "und"):
        own_script = _script(grapheme[0])
        script = own_script or script
        if emoji.wants_colour(grapheme):
            own = _font_for(grapheme, bold, italic, case, shipped=False)
            if own or emoji.drawings_of(grapheme):
                graphemes.append((own, script, grapheme))
                continue
        # Punctuation that the first font lacks stays in the font of the letters before it.
        if own_script or _covers(first, grapheme) or not _covers(font, grapheme):
            found = _font_for(grapheme, bold, italic, case)
            if found is None and emoji.drawings_of(grapheme):
                graphemes.append((None, script, grapheme))
                continue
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
    for (chosen, script), alike in groupby(graphemes, lambda each: each[:2]):
        stretch = [grapheme for *_, grapheme in alike]
        end = start + sum(map(len, stretch))
        if chosen:
            earlier, later = (before + text[:start])[-_CONTEXT:], (text[end:] + after)[:_CONTEXT]
            excerpt = _Excerpt(text[start:end], earlier, later)
            runs.append(_styled(excerpt, chosen, level, script, span, case))
        else:
            runs += [emoji_run(each, level, first.cap_height) for each in stretch]
        start = end
    return tuple(runs)


def _styled(
    excerpt: _Excerpt, font: Font, level: int, script: str | None, span: Span, case: Typecase
) -> Run:
    language = case.writing.language
    tracking = 0 if script in _JOINED_SCRIPTS else case.tracking
    features = _FEATURES | _SPACED if tracking else _FEATURES
    run = _run(excerpt, font, level, language, script, features)
    if span.small:
        small = _run(excerpt, font, level, language, script, features | _SMALL)
        # A font may have small capitals for some of its letters only, or for none.
        unchanged = {*map(_ID, run.glyphs)} & {g.id for g in small.glyphs if g.advance}
        run = (
            _run(excerpt, font.smaller(), level, language, script, features) if unchanged else small
        )
    if excerpt.text[0] in _ACCENTED_GREEK and not excerpt.before:
        run = _clear_of_the_space(run)
    if tracking:
        run = _tracked(run, tracking)
    if span.colour:
        run = replace(run, colour=span.colour)
    return in_colour(run) if font.in_colour else run


def _clear_of_the_space(run: Run) -> Run:
    """A Greek capital's accent hangs to its left, where it would hide the space before the word."""
    first, *others = run.glyphs
    ink = run.font.hb.get_glyph_extents(first.id) if run.font else None
    if not ink or (room := -ink.x_bearing) <= 0:
        return run
    first = replace(first, advance=first.advance + room, right=first.right + room)
    return replace(run, glyphs=(first, *others), width=run.width + room)


def _tracked(run: Run, tracking: int) -> Run:
    """The room goes after each letter's last glyph, so that its accents stay over it."""
    glyphs: list[Glyph] = []
    for _, cluster in groupby(run.glyphs, attrgetter("cluster")):
        *others, last = cluster
        glyphs += [*others, replace(last, advance=max(last.advance + tracking, 0))]
    width = sum(glyph.advance for glyph in glyphs)
    return replace(run, glyphs=tuple(glyphs), width=width, tracking=tracking if glyphs else 0)


def _shaped(
    excerpt: _Excerpt,
    font: Font,
    right_to_left: bool,
    language: str,
    script: str | None,
    features: dict[str, bool],
) -> hb.Buffer:
    text, before, after = excerpt.text, excerpt.before, excerpt.after
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
    buffer.flags = _FLAGS
    buffer.direction = "rtl" if right_to_left else "ltr"
    # Always set, or HarfBuzz would take the language from the machine's locale.
    buffer.language = language or "und"
    if script:
        buffer.script = script
    buffer.guess_segment_properties()
    hb.shape(font.hb, buffer, features)
    return buffer


def _run(
    excerpt: _Excerpt,
    font: Font,
    level: int,
    language: str,
    script: str | None,
    features: dict[str, bool],
) -> Run:
    buffer = _shaped(excerpt, font, level % 2 == 1, language, script, features)
    first = len(excerpt.before)
    glyphs = []
    width = rise = fall = 0
    reach = font.reach
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyph_id, advance, up = info.codepoint, position.x_advance, position.y_offset
        glyphs.append(Glyph(glyph_id, advance, position.x_offset, up, info.cluster - first))
        width += advance
        above, below = reach(glyph_id)
        if above + up > rise:
            rise = above + up
        if below - up > fall:
            fall = below - up
    return Run(excerpt.text, font, level, tuple(glyphs), width, rise, fall)


@lru_cache(maxsize=8192)
def _font_for(
    grapheme: str, bold: bool, italic: bool, case: Typecase, shipped: bool = True
) -> Font | None:
    fonts = case.fonts(bold, italic, shipped)
    return next((font for font in fonts if _covers(font, grapheme)), None)


@lru_cache(maxsize=8192)
def _covers(font: Font, grapheme: str) -> bool:
    """Asked by shaping, since HarfBuzz can build accented letters and spaces that a font lacks."""
    glyphs = _shaped(_Excerpt(grapheme), font, False, "und", None, _FEATURES).glyph_infos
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
