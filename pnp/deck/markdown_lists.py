"""A Markdown list: each item is a card, and the heading above it is its group."""

import re

from pnp.base.errors import Place
from pnp.deck.lines import Grid, Line

MARKDOWN = (".md", ".markdown")
_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)])(?: +(?:\[[ xX]\] +)?(.*))?")
_HEADING = re.compile(r"#{1,6} +(.*)")
_GROUP_CHARACTERS = 40


def markdown_grid(text: str, place: Place) -> Grid | None:
    """None if there is running text after the first item, since that might be cards too."""
    cards: list[tuple[int, str, list[str]]] = []
    group, others = "", 0
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.fullmatch(line.rstrip("# ")):
            group = heading[1] if len(heading[1]) <= _GROUP_CHARACTERS else ""
        elif item := _ITEM.fullmatch(line.rstrip()):
            cards.append((number, group, [item[1] or ""]))
        elif cards and line.startswith((" ", "\t")):
            cards[-1][2].append(line.strip())
        else:
            others += bool(cards and line.strip(" -"))
    if len(cards) < 3 or others:
        return None
    is_grouped = len({group for _, group, _ in cards}) > 1
    lines = (
        Line(number, {0: words} | ({1: group} if group and is_grouped else {}), 2)
        for number, group, parts in cards
        if (words := "\n".join(parts).strip())
    )
    return Grid(place, lines, header=["text", "group"][: 1 + is_grouped], is_export=True)
