r"""Opt-in markup: `**bold**`, `*italic*` and `[icon:name]`, with `\` to escape."""

import re
from dataclasses import dataclass, field
from itertools import groupby

_TOKEN = re.compile(
    r"\\(?P<escaped>[\\*\[\]])"
    r"|\[(?i:icon):(?P<icon>[^\[\]\n]{1,200})\]"
    r"|(?P<stars>\*+)"
    r"|[^\\*\[]+|.",
    re.DOTALL,
)
_ITALIC, _BOLD = 1, 2


@dataclass(frozen=True, slots=True)
class Span:
    """Text in one manner. For an icon, `text` is its name."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


@dataclass(slots=True)
class _Stars:
    """A row of asterisks. Those that find no partner are `spare`, and are printed."""

    spare: int
    opens: list[int] = field(default_factory=list)
    closes: list[int] = field(default_factory=list)


def parse_markup(text: str) -> tuple[Span, ...]:
    """Never fails: whatever is not well-formed markup stays text."""
    spans = []
    depth = {_ITALIC: 0, _BOLD: 0}
    for token in _tokens(text):
        if isinstance(token, Span):
            spans.append(Span(token.text, depth[_BOLD] > 0, depth[_ITALIC] > 0, token.icon))
            continue
        for manner in token.closes:
            depth[manner] -= 1
        if token.spare:
            spans.append(Span("*" * token.spare, depth[_BOLD] > 0, depth[_ITALIC] > 0))
        for manner in token.opens:
            depth[manner] += 1
    return _joined(spans)


def _tokens(text: str) -> list[Span | _Stars]:
    tokens: list[Span | _Stars] = []
    waiting: list[_Stars] = []
    for match in _TOKEN.finditer(text):
        if name := (match["icon"] or "").strip():
            tokens.append(Span(name, icon=True))
        elif match["stars"]:
            stars = _Stars(len(match[0]))
            tokens.append(stars)
            before = text[match.start() - 1 : match.start()].strip()
            after = text[match.end() : match.end() + 1].strip()
            if stars.spare == 1 and before.isdigit() and after.isdigit():
                continue  # 2*3*4 is a sum.
            if before:
                _close(stars, waiting)
            if after and stars.spare:
                waiting.append(stars)
        else:
            tokens.append(Span(match["escaped"] or match[0]))
    return tokens


def _close(stars: _Stars, waiting: list[_Stars]) -> None:
    while stars.spare and waiting:
        opener = waiting[-1]
        if {opener.spare, stars.spare} == {_ITALIC, _BOLD} and not stars.closes:
            return  # As in **un*believ*able**: this row opens the other manner.
        manner = min(opener.spare, stars.spare, _BOLD)
        opener.opens.append(manner)
        stars.closes.append(manner)
        opener.spare -= manner
        stars.spare -= manner
        if not opener.spare:
            waiting.pop()


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for (bold, italic, icon), alike in groupby(spans, lambda s: (s.bold, s.italic, s.icon)):
        if icon:
            joined.extend(alike)
        else:
            joined.append(Span("".join(span.text for span in alike), bold, italic))
    return tuple(joined)
