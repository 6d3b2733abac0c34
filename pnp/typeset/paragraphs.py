"""Text to paragraphs of shaped words, cut wherever a line may end."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec import Struct

from pnp.typeset import bidi
from pnp.typeset.errors import MissingGlyphs
from pnp.typeset.languages import Writing, ties_single_letters, writing_of
from pnp.typeset.markup import Span, Text
from pnp.typeset.runs import Run
from pnp.typeset.shaping import shape
from pnp.typeset.style import TextStyle
from pnp.typeset.typecase import Typecase, cjk_installed, typecase_for

SOFT_HYPHEN = "\u00ad"
ICON_SIDE = 950
_ICON_WIDTH = 1050
_ICON = "\ufffc"
_PLAIN = Span("")
# Bounds the cache in bytes as well as in words.
_LONGEST_KEPT = 60

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufff9-\ufffc]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPARE_SPACE = re.compile(r"\A[ \n]+|(?<![ \n])[ \n]+\Z|(?<=[ \n]) +| +(?=\n)")
# Text that Unicode's rules would break at its spaces, at hyphens before letters, and nowhere else.
_SIMPLE = re.compile(
    r"(?:[0-9A-Za-zÀ-ÖØ-öø-ɏΑ-ώЁ-џ]++(?:-[0-9A-Za-z]++)*+(?:['’][a-z]++)?[.,:;!?]?(?: |\Z))*+"
)
_OPTION = re.compile(r"(?<![!-~])--[a-z][a-z-]*")
_SINGLE_LETTER = re.compile("[(„]?(?:[aikosuvwz]|[AIOUVWZ]) ")
_SIMPLE_UNIT = re.compile("[^ -]++(?:-[0-9][^ -]*+)*+[ -]?")
# Japanese and Korean read best when lines end between phrases.
_PHRASE_RULES = {"Jpan": "ja@lb=strict;lw=phrase", "Kore": "ko@lw=phrase"}
_LETTER_RULES = {"Jpan": "ja@lb=strict", "Kore": "ko@lb=strict"}


class Word(Struct, frozen=True):
    """What lies between two places where a line may end, in thousandths of the size.

    A line that goes on takes `runs` and `width`, which include the space that follows.
    A line that ends here takes the `last_` ones, which include the hyphen if one is due.
    """

    text: str
    runs: tuple[Run, ...]
    width: int
    last_text: str
    last_runs: tuple[Run, ...]
    last_width: int
    rise: int
    fall: int
    hyphenated: bool


class Paragraph(Struct, frozen=True):
    words: list[Word]
    case: Typecase
    reorders: bool


class Breaks(Struct, frozen=True):
    """Where lines may end, besides between words."""

    at_soft_hyphens: bool = False
    within_phrases: bool = False


# Characters in one manner: their text, their bidi level, and the span that they come from.
_Stretch = tuple[str, int, Span]


def paragraphs_of(text: Text, language: str, style: TextStyle, breaks: Breaks) -> list[Paragraph]:
    paragraphs = []
    missing = ""
    for characters, spans in _split(text, breaks):
        case = typecase_for(style, writing_of(characters, language), characters)
        reorders = case.writing.right_to_left or not bidi.is_all_left_to_right(characters)
        # Running Japanese text fills its lines, as in a book. Only short texts keep phrases whole.
        running = case.writing.script == "Jpan" and not style.balance
        units = _units(characters, case.writing, breaks.within_phrases or running)
        if ties_single_letters(language):
            units = _tied(units)
        cut = _stretches(units, spans, case.writing) if spans or reorders else units
        word_for = _known_word if max(map(len, units), default=0) <= _LONGEST_KEPT else _word
        words = []
        for unit in cut:
            try:
                words.append(word_for(unit, case))
            except MissingGlyphs as error:
                missing += error.characters
        paragraphs.append(Paragraph(words, case, reorders))
    if missing:
        raise MissingGlyphs(missing, cjk_installed())
    return paragraphs


def may_break_phrases(paragraphs: list[Paragraph]) -> bool:
    return any(paragraph.case.writing.script in _PHRASE_RULES for paragraph in paragraphs)


def _clean(text: str, breaks: Breaks) -> str:
    if text.isascii() and text.isprintable():
        return text
    if broken := _SURROGATE.findall(text):
        raise MissingGlyphs(broken, cjk_installed())
    text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)).replace("\t", " ")
    # Cutting a word of a right-to-left script would undo the joins between its letters.
    if not breaks.at_soft_hyphens or not bidi.is_all_left_to_right(text):
        text = text.replace(SOFT_HYPHEN, "")
    return unicodedata.normalize("NFC", text)


def _split(text: Text, breaks: Breaks) -> Iterator[tuple[str, list[Span]]]:
    """Each paragraph's characters, and the span of each character if there is any markup."""
    if not isinstance(text, str) and all(span == Span(span.text) for span in text):
        text = "".join(span.text for span in text)
    spans: list[Span] = []
    if isinstance(text, str):
        characters = _clean(text, breaks)
    else:
        characters = ""
        for span in text:
            part = _ICON if span.icon else _clean(span.text, breaks)
            characters += part
            spans += [span if span.icon else replace(span, text="")] * len(part)
        for spare in reversed(list(_SPARE_SPACE.finditer(characters))):
            del spans[spare.start() : spare.end()]
    if "  " in characters or "\n" in characters:
        characters = _SPARE_SPACE.sub("", characters)
    characters = characters.strip(" ")
    start = 0
    for paragraph in characters.split("\n") if characters else ():
        yield paragraph, spans[start : start + len(paragraph)]
        start += len(paragraph) + 1


def _units(paragraph: str, writing: Writing, within_phrases: bool) -> list[str]:
    """The paragraph, cut after each place where a line may end."""
    if _SIMPLE.fullmatch(paragraph):
        return _SIMPLE_UNIT.findall(paragraph)

    from icu4py.breakers import LineBreaker

    rules = (_LETTER_RULES if within_phrases else _PHRASE_RULES).get(writing.script, "und")
    # An icon that touches a number or a sign, as in "+2[icon:coin]", stays with it.
    stand_in = re.sub(f"(?<=[!-~]){_ICON}|{_ICON}(?=[!-~])", "x", paragraph)
    # So do the hyphens of an option that is to be typed, such as "--back-offset".
    stand_in = _OPTION.sub(lambda option: "x" * len(option[0]), stand_in)
    # Thai's sign for a repeated word follows a space, but may not start a line.
    stand_in = stand_in.replace(" ๆ", "\u00a0ๆ")
    units, start = [], 0
    for unit in LineBreaker(stand_in, rules):
        units.append(paragraph[start : start + len(unit)])
        start += len(unit)
    return units


def _tied(units: list[str]) -> list[str]:
    """The units, with each word of one letter joined to what follows it."""
    tied = units[:1]
    for before, unit in pairwise(units):
        if _SINGLE_LETTER.fullmatch(before):
            tied[-1] += unit
        else:
            tied.append(unit)
    return tied


def _stretches(units: list[str], spans: list[Span], writing: Writing) -> list[tuple[_Stretch, ...]]:
    """Each unit, cut further wherever the direction or the manner changes."""
    paragraph = "".join(units)
    if writing.right_to_left or not bidi.is_all_left_to_right(paragraph):
        levels = bidi.embedding_levels(paragraph, int(writing.right_to_left))
    else:
        levels = [0] * len(paragraph)
    manners = list(zip(levels, spans or [_PLAIN] * len(paragraph), strict=True))
    cut, start = [], 0
    for unit in units:
        stretches = []
        for (level, span), alike in groupby(manners[start : start + len(unit)]):
            end = start + len(list(alike))
            stretches.append((paragraph[start:end], level, span))
            start = end
        cut.append(tuple(stretches))
    return cut


def _word(unit: str | tuple[_Stretch, ...], case: Typecase) -> Word:
    stretches = ((unit, 0, _PLAIN),) if isinstance(unit, str) else unit
    text = unit if isinstance(unit, str) else "".join(characters for characters, _, _ in unit)
    last: tuple[Run, ...] = ()
    space: tuple[Run, ...] = ()
    start, ink_ends = 0, len(text.rstrip(" "))
    for characters, level, span in stretches:
        end = start + len(characters)
        inked, blank = text[start : min(end, ink_ends)], text[max(start, ink_ends) : end]
        if span.icon:
            last += (_icon(span, level, case),) * len(inked)
        elif inked:
            last += shape(inked, level, span, case, text[:start], text[end:])
        if blank:
            space += _joint(blank, level, span, case)
        start = end
    runs = last + space
    text = text.replace(_ICON, "")
    if hyphenated := text.endswith(SOFT_HYPHEN):
        last += _joint("-", level, span, case)
    text = text.replace(SOFT_HYPHEN, "")
    last_text = text + "-" if hyphenated else text.rstrip(" ")
    width = sum([run.width for run in runs])
    last_width = rise = fall = 0
    for run in last:
        last_width += run.width
        rise, fall = max(rise, run.rise), max(fall, run.fall)
    return Word(text, runs, width, last_text, last, last_width, rise, fall, hyphenated)


def _icon(span: Span, level: int, case: Typecase) -> Run:
    """Centred on the capitals, like a large letter."""
    middle = case.first().cap_height // 2
    rise, fall = ICON_SIDE // 2 + middle, ICON_SIDE // 2 - middle
    return Run(span.text, None, level, (), _ICON_WIDTH, rise, fall, span.colour)


_known_word = lru_cache(maxsize=8192)(_word)
_joint = lru_cache(maxsize=256)(shape)
