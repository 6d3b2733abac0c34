r"""Opt-in markup: bold, italic, colours, icons and new lines, with `\` to escape."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

_COLOUR = r"[^\[\]<>\n\"';]{1,60}"
_TAG = (
    r"(?i:<(?P<opens>b|strong|i|em)>|</(?P<closes>b|strong|i|em|colou?r|font|span)>"
    r"|\[(?P<forum_opens>[bi])\]|\[/(?P<forum_closes>[bi])\]"
    rf"|\[colou?r[:=](?P<colour>{_COLOUR})\]|(?P<uncolour>\[/colou?r\])"
    r"|<(?:colou?r=|font colou?r=|span style=[\"']colou?r:)"
    rf"[\"']?(?P<web_colour>{_COLOUR});?[\"']?>"
    r"|(?P<line></?br ?/?>)|(?P<block>(?:</?(?:p|div)>\n?)+))"
    r"|(?P<entity>&(?:[a-zA-Z]{2,8}|#[0-9]{1,6}|#x[0-9a-fA-F]{1,5});)"
)
_TOKEN = (
    r"\\(?P<escaped>[\\*\[\]]|<(?=/?[a-zA-Z])|&(?=#?\w{1,8};))"
    r"|\[(?i:icon):(?P<icon>[^\[\]\n]{1,200})\]"
    r"|(?P<stars>\*+)"
    r"|(?P<typed_line>(?:\\r)?\\n)"
    rf"|{_TAG}"
    r"|[^\\*\[<&]+|."
)
# Where \n starts a name: in a Windows path, or in a formula.
_NO_NEW_LINE = (
    r"(?<![^\W_])[A-Za-z]:\\(?!n(?![a-z]))\S*"
    r"|(?<!\S)\S*?\\(?!r\\n)[A-Za-mo-z]\S*"
    r"|\\n(?:e|eq|u|abla|eg|otin)\b"
)
_MANNERS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_ITALIC, _BOLD = 1, 2


@dataclass(frozen=True, slots=True)
class Span:
    """Text in one manner. For an icon, `text` is its name. `colour` is as it was written."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    colour: str = ""
    small: bool = False
    """Capitals that are to be set as small ones."""


Text = str | tuple[Span, ...]
"""A `str` is never markup."""


@dataclass(slots=True)
class _Stars:
    """A row of asterisks. Those that find no partner are `spare`, and are printed."""

    spare: int
    opens: list[int] = field(default_factory=list)
    closes: list[int] = field(default_factory=list)


@dataclass(slots=True)
class _Tag:
    """One that finds no partner is printed as it was `typed`."""

    typed: str
    manner: str
    opens: bool
    colour: str = ""
    paired: bool = False


def spans_of(text: Text) -> tuple[Span, ...]:
    return (Span(text),) if isinstance(text, str) else text


def plain(text: Text) -> str:
    """The characters alone, without manners or icons."""
    return text if isinstance(text, str) else "".join(s.text for s in text if not s.icon)


def reworded(text: Text, change: Callable[[str], str]) -> Text:
    if isinstance(text, str):
        return change(text)
    return tuple(span if span.icon else replace(span, text=change(span.text)) for span in text)


def parse_markup(text: str, short_forms: Mapping[str, str] | None = None) -> tuple[Span, ...]:
    """Never fails: whatever is not well-formed markup stays text."""
    spans = []
    depth = {"bold": 0, "italic": 0}
    colours = [""]

    def add(text: str, icon: bool = False) -> None:
        spans.append(Span(text, depth["bold"] > 0, depth["italic"] > 0, icon, colours[-1]))

    for token in _tokens(text, short_forms or {}):
        if isinstance(token, Span):
            add(token.text, token.icon)
        elif isinstance(token, _Stars):
            for stars in token.closes:
                depth["bold" if stars == _BOLD else "italic"] -= 1
            add("*" * token.spare)
            for stars in token.opens:
                depth["bold" if stars == _BOLD else "italic"] += 1
        elif not token.paired:
            add(token.typed)
        elif token.manner in depth:
            depth[token.manner] += 1 if token.opens else -1
        elif token.opens:
            colours.append(token.colour)
        else:
            colours.pop()
    return joined(spans)


def with_short_forms(text: str, short_forms: Mapping[str, str]) -> Text:
    """Text that is not markup, with an icon in place of each short form."""
    if not any(form in text for form in short_forms):
        return text
    parts = re.split(f"({_any_of(tuple(short_forms))})", text)
    return joined(
        Span(short_forms[part], icon=True) if index % 2 else Span(part)
        for index, part in enumerate(parts)
    )


def first_mark(text: str) -> str | None:
    """The first thing in `text` that was plainly meant as markup. A lone pair of * is not."""
    if not any(sign in text for sign in "<[*\\&"):
        return None
    for token in _tokens(text, {}):
        if isinstance(token, _Stars) and _BOLD in token.opens:
            return "**"
        if isinstance(token, _Tag) and token.paired:
            return token.typed
        if isinstance(token, _Spelt) and token.typed:
            return token.typed
        if isinstance(token, Span) and token.icon:
            return f"[icon:{token.text}]"
    return None


def escape_markup(text: str) -> str:
    """What `parse_markup` reads as `text`, just as it was typed."""
    return re.sub(r"[\\*\[]|<(?=/?[a-zA-Z])|&(?=#?\w{1,8};)", r"\\\g<0>", text)


def write_markup(text: Text) -> str:
    """What `parse_markup` reads as `text`."""
    written = []
    for span in spans_of(text):
        part = f"[icon:{span.text}]" if span.icon else escape_markup(span.text)
        part = f"<b>{part}</b>" if span.bold else part
        part = f"<i>{part}</i>" if span.italic else part
        written.append(f"[colour:{span.colour}]{part}[/colour]" if span.colour else part)
    return "".join(written)


@dataclass(frozen=True, slots=True)
class _Spelt(Span):
    """A character that was written as a mark."""

    typed: str = ""


@lru_cache(maxsize=16)
def _any_of(forms: tuple[str, ...]) -> str:
    """A pattern for these short forms. One made of letters is never part of a longer word."""
    patterns = [
        (r"(?<![^\W\d_])" if form[0].isalpha() else "")
        + re.escape(form)
        + (r"(?![^\W\d_])" if form[-1].isalpha() else "")
        for form in sorted(filter(None, forms), key=len, reverse=True)
    ]
    return "|".join(patterns) or "(?!)"


def _tokens(text: str, short_forms: Mapping[str, str]) -> list[Span | _Stars | _Tag]:
    tokens: list[Span | _Stars | _Tag] = []
    waiting: list[_Stars] = []
    open_tags: dict[str, list[_Tag]] = {"bold": [], "italic": [], "colour": []}
    names = re.finditer(_NO_NEW_LINE, text) if "\\n" in text else ()
    in_name = {at for name in names for at in range(*name.span())}
    pattern = _TOKEN
    if short_forms:
        forms = _any_of(tuple(short_forms))
        # Plain text is then taken a character at a time, since a short form may start anywhere.
        pattern = rf"(?P<short>{forms})|\\(?!n)(?P<long>{forms})|" + _TOKEN.replace("&]+|", "&]|")
    for match in re.finditer(pattern, text, re.DOTALL):
        kind = match.lastgroup
        found = match[kind or 0]
        kind = kind and kind.removeprefix("forum_")
        if kind == "short":
            tokens.append(Span(short_forms[found], icon=True))
        elif kind == "icon" and found.strip():
            tokens.append(Span(found.strip(), icon=True))
        elif kind in ("escaped", "long"):
            tokens.append(Span(found))
        elif kind == "stars":
            tokens.append(_stars(match, waiting))
        elif kind in ("line", "block") or (kind == "typed_line" and match.start() not in in_name):
            tokens.append(_Spelt("\n", typed=found.strip()))
        elif kind == "entity":
            from html import unescape

            is_one = len(letter := unescape(found)) <= 1
            tokens.append(_Spelt(letter, typed=found) if is_one else Span(found))
        elif kind in ("opens", "closes", "colour", "web_colour", "uncolour"):
            manner = _MANNERS.get(found.lower(), "colour") if kind[-1] == "s" else "colour"
            tag = _Tag(match[0], manner, kind not in ("closes", "uncolour"), found.strip())
            tokens.append(tag)
            if tag.opens:
                open_tags[manner].append(tag)
            elif open_tags[manner]:
                tag.paired = open_tags[manner].pop().paired = True
        else:
            tokens.append(Span(match[0]))
    return tokens


def _stars(match: re.Match[str], waiting: list[_Stars]) -> _Stars:
    stars = _Stars(len(match[0]))
    before = match.string[match.start() - 1 : match.start()].strip()
    after = match.string[match.end() : match.end() + 1].strip()
    if stars.spare == 1 and before.isdigit() and after.isdigit():
        return stars  # 2*3*4 is a sum.
    if before:
        _close(stars, waiting)
    if after and stars.spare:
        waiting.append(stars)
    return stars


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


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Without empty spans, and with neighbours in one manner made one."""
    result: list[Span] = []
    for manner, alike in groupby(
        (span for span in spans if span.text),
        lambda span: (span.bold, span.italic, span.icon, span.colour, span.small),
    ):
        if manner[2]:
            result.extend(alike)
        else:
            result.append(Span("".join(span.text for span in alike), *manner))
    return tuple(result)
