"""Text to paragraphs of shaped words, cut wherever a line may end."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pnp.typeset import bidi
from pnp.typeset.errors import MissingGlyphs
from pnp.typeset.languages import Writing, writing_of
from pnp.typeset.markup import Span
from pnp.typeset.shaping import Run, shape
from pnp.typeset.style import TextStyle
from pnp.typeset.typecase import Typecase, cjk_installed, typecase_for

SOFT_HYPHEN = "\u00ad"
ICON_SIDE = 950
_ICON_WIDTH = 1050
_ICON = "\ufffc"
_PLAIN = Span("")

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufff9-\ufffc]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPARE_SPACE = re.compile(r"\A[ \n]+|(?<![ \n])[ \n]+\Z|(?<=[ \n]) +| +(?=\n)")
# Text that Unicode's rules would break at its spaces and nowhere else.
_SIMPLE = re.compile(r"(?:[0-9A-Za-zÀ-ÖØ-öø-ɏΑ-ώЁ-џ]++(?:['’][a-z]++)?[.,:;!?]?(?: |\Z))*+")
# Japanese and Korean read best when lines end between phrases.
_PHRASE_RULES = {"Jpan": "ja@lb=strict;lw=phrase", "Kore": "ko@lw=phrase"}
_LETTER_RULES = {"Jpan": "ja@lb=strict", "Kore": "ko@lb=strict"}


class Word(NamedTuple):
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


class Paragraph(NamedTuple):
    words: list[Word]
    case: Typecase
    reorders: bool


class Breaks(NamedTuple):
    """Where lines may end, besides between words."""

    at_soft_hyphens: bool = False
    within_phrases: bool = False


# Characters in one manner: their text, their bidi level, and the span that they come from.
_Stretch = tuple[str, int, Span]


def paragraphs_of(
    text: str | tuple[Span, ...], language: str, style: TextStyle, breaks: Breaks
) -> list[Paragraph]:
    paragraphs = []
    missing = ""
    for characters, spans in _split(text, breaks):
        case = typecase_for(style, writing_of(characters, language))
        reorders = case.writing.right_to_left or not bidi.is_all_left_to_right(characters)
        units = _units(characters, case.writing, breaks)
        cut = _stretches(units, spans, case.writing) if spans or reorders else units
        words = []
        for unit in cut:
            try:
                words.append(_word(unit, case))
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


def _split(text: str | tuple[Span, ...], breaks: Breaks) -> Iterator[tuple[str, list[Span]]]:
    """Each paragraph's characters, and the span of each character if there is any markup."""
    if not isinstance(text, str) and not any(s.bold or s.italic or s.icon for s in text):
        text = "".join(span.text for span in text)
    spans: list[Span] = []
    if isinstance(text, str):
        characters = _clean(text, breaks)
    else:
        characters = ""
        for span in text:
            part = _ICON if span.icon else _clean(span.text, breaks)
            characters += part
            spans += [span if span.icon else Span("", span.bold, span.italic)] * len(part)
        for spare in reversed(list(_SPARE_SPACE.finditer(characters))):
            del spans[spare.start() : spare.end()]
    characters = _SPARE_SPACE.sub("", characters)
    start = 0
    for paragraph in characters.split("\n") if characters else ():
        yield paragraph, spans[start : start + len(paragraph)]
        start += len(paragraph) + 1


def _units(paragraph: str, writing: Writing, breaks: Breaks) -> list[str]:
    """The paragraph, cut after each place where a line may end."""
    if _SIMPLE.fullmatch(paragraph):
        return re.findall("[^ ]+ ?", paragraph)

    from icu4py.breakers import LineBreaker

    rules = (_LETTER_RULES if breaks.within_phrases else _PHRASE_RULES).get(writing.script, "und")
    # An icon that touches a number or a sign, as in "+2[icon:coin]", stays with it.
    stand_in = re.sub(f"(?<=[!-~]){_ICON}|{_ICON}(?=[!-~])", "x", paragraph)
    units, start = [], 0
    for unit in LineBreaker(stand_in, rules):
        units.append(paragraph[start : start + len(unit)])
        start += len(unit)
    return units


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


@lru_cache(maxsize=4096)
def _word(unit: str | tuple[_Stretch, ...], case: Typecase) -> Word:
    stretches = ((unit, 0, _PLAIN),) if isinstance(unit, str) else unit
    text = "".join(characters for characters, _, _ in stretches)
    body: list[Run] = []
    space: list[Run] = []
    left = len(text.rstrip(" "))
    for characters, level, span in stretches:
        inked, blank = characters[:left], characters[left:]
        left -= len(inked)
        if span.icon:
            middle = case.first().cap_height // 2
            rise, fall = ICON_SIDE // 2 + middle, ICON_SIDE // 2 - middle
            body += [Run(span.text, None, level, (), _ICON_WIDTH, rise, fall)] * len(inked)
        elif inked:
            body += shape(inked, level, span.bold, span.italic, case)
        if blank:
            space += shape(blank, level, span.bold, span.italic, case)
    hyphenated = text.endswith(SOFT_HYPHEN)
    last = [*body, *shape("-", level, span.bold, span.italic, case)] if hyphenated else body
    text = text.replace(SOFT_HYPHEN, "").replace(_ICON, "")
    return Word(
        text=text,
        runs=(*body, *space),
        width=sum(run.width for run in body + space),
        last_text=text + "-" if hyphenated else text.rstrip(" "),
        last_runs=tuple(last),
        last_width=sum(run.width for run in last),
        rise=max((run.rise for run in body), default=0),
        fall=max((run.fall for run in body), default=0),
        hyphenated=hyphenated,
    )
