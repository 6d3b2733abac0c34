"""Text that is too long for one box: as much as fits, and the rest for the next."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from pnp.typeset.errors import DoesNotFit
from pnp.typeset.fit import fit_text
from pnp.typeset.markup import Span, Text, joined, spans_of
from pnp.typeset.style import TextStyle

_SENTENCE_END = re.compile(r"(?:[.!?…؟।][\"'”’»)]*\s|[。！？][」』）]*|\n)\s*\Z")
# A box is left this much emptier for the sake of ending with a sentence.
_LEAST_KEPT = 0.75


def split_to_fit(
    text: Text, language: str, style: TextStyle, width: float, height: float
) -> tuple[Text, Text]:
    """The start of `text`, which `fit_text` can set in this box, and the rest.

    The rest is empty if all fits, at `style.min_size` or above. Otherwise the start is what fits
    at the full size. Raises `DoesNotFit` if not even the first word does.
    """

    def fits(part: Text, style: TextStyle) -> bool:
        try:
            fit_text(part, language, style, width, height)
        except DoesNotFit:
            return False
        return True

    if fits(text, style):
        return text, text[:0]

    from icu4py.breakers import LineBreaker

    characters = "".join("x" if span.icon else span.text for span in spans_of(text))
    ends = accumulate(map(len, LineBreaker(characters, "und")))
    cuts = [end for end in ends if characters[end - 1] != "\u00ad" and characters[:end].strip()]
    for each in (replace(style, min_size=None), style):
        if count := bisect_left(cuts, True, key=lambda at: not fits(_cut(text, at)[0], each)):
            most = cuts[count - 1]
            stops = (at for at in reversed(cuts[:count]) if at >= _LEAST_KEPT * most)
            at = next((at for at in stops if _SENTENCE_END.search(characters[:at][-8:])), most)
            return _cut(text, at)
    start, rest = _cut(text, cuts[0] if cuts else len(characters))
    fit_text(start, language, style, width, height)
    return start, rest


def _cut(text: Text, at: int) -> tuple[Text, Text]:
    """`at` counts an icon as one character."""
    if isinstance(text, str):
        return text[:at], text[at:]
    start: list[Span] = []
    rest: list[Span] = []
    for span in text:
        if span.icon:
            (start if at > 0 else rest).append(span)
        else:
            start.append(replace(span, text=span.text[: max(at, 0)]))
            rest.append(replace(span, text=span.text[max(at, 0) :]))
        at -= 1 if span.icon else len(span.text)
    return joined(start), joined(rest)
