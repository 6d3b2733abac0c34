"""Where the paragraphs and pictures of a chapter lie: in columns, in bands, on pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from pnp.render.side import Mark
from pnp.render.sketch import Awaited

_BETWEEN_BANDS, _MOST_STRETCH = 6.0, 7.0
_UNEVEN = 20.0
"""How much deeper columns may run so that no section is split between them."""


class Slug(NamedTuple):
    """A paragraph or a picture, drawn at the origin, that is never split."""

    marks: Sequence[Mark | Awaited]
    height: float
    space_before: float = 0
    keep_with_next: bool = False
    is_heading: bool = False


@dataclass(slots=True)
class Band:
    """Columns across the page, perhaps with something of the page's width above and below."""

    body: list[Slug] = field(default_factory=list)
    above: list[Slug] = field(default_factory=list)
    below: list[Slug] = field(default_factory=list)
    new_page: bool = False


class Placed(NamedTuple):
    slug: Slug
    y: float
    column: int | None
    """None for the whole width."""
    band: int


Column = list[tuple[float, Slug]]


def _needed(slugs: Sequence[Slug], index: int) -> float:
    """The height of a slug with those that must follow it in its column."""
    height = slugs[index].height
    while slugs[index].keep_with_next and index + 1 < len(slugs):
        index += 1
        height += slugs[index].space_before + slugs[index].height
    return height


def _flow(slugs: Sequence[Slug], depth: float) -> list[Column]:
    columns: list[Column] = [[]]
    y = 0.0
    for index, slug in enumerate(slugs):
        if columns[-1]:
            y += slug.space_before
            if y + _needed(slugs, index) > depth:
                columns.append([])
                y = 0
        columns[-1].append((y, slug))
        y += slug.height
    return columns


def _depth(columns: Sequence[Column]) -> float:
    return max((y + slug.height for column in columns for y, slug in column), default=0)


def _between_sections(slugs: Sequence[Slug], most: float, across: int) -> list[Column] | None:
    """Two columns, the second of which starts with a heading, if that can be had."""
    starts = (at for at, slug in enumerate(slugs) if at and slug.is_heading and across == 2)
    splits = ([*_flow(slugs[:at], inf), *_flow(slugs[at:], inf)] for at in starts)
    best = min(splits, key=_depth, default=None)
    return best if best and _depth(best) <= most else None


def _level(slugs: Sequence[Slug], most: float, across: int) -> list[Column] | None:
    """The slugs in columns of about one depth, or None if they need more than `most`."""
    least = max((_needed(slugs, index) for index in range(len(slugs))), default=0)
    for depth in (*range(int(least) + 1, int(most), 2), most):
        columns = _flow(slugs, depth)
        if len(columns) <= across and _depth(columns) <= most:
            return _between_sections(slugs, min(most, depth + _UNEVEN), across) or columns
    return None


class _Pages:
    def __init__(self, height: float, across: int) -> None:
        self.height, self.across = height, across
        self.pages: list[list[Placed]] = [[]]
        self.y, self.band = 0.0, 0

    def turn(self) -> None:
        if self.pages[-1]:
            self.pages.append([])
        self.y = 0

    def span(self, slugs: Sequence[Slug]) -> None:
        for index, slug in enumerate(slugs):
            if self.y + slug.space_before + _needed(slugs, index) > self.height:
                self.turn()
            starts_band = not self.pages[-1] or self.pages[-1][-1].band != self.band
            self.y += 0 if starts_band else slug.space_before
            self.pages[-1].append(Placed(slug, self.y, None, self.band))
            self.y += slug.height

    def pour(self, slugs: Sequence[Slug]) -> None:
        while slugs:
            if self.pages[-1] and self.pages[-1][-1].band == self.band:
                self.y += slugs[0].space_before
            if self.y + _needed(slugs, 0) > self.height:
                self.turn()
            room = self.height - self.y
            columns = _level(slugs, room, self.across) or _flow(slugs, room)[: self.across]
            if self.y and _depth(columns) > room:
                columns = [each for each in columns[:1] if _depth([each]) <= room]
            for number, column in enumerate(columns):
                self.pages[-1] += [Placed(s, self.y + y, number, self.band) for y, s in column]
            self.y += _depth(columns)
            if slugs := slugs[sum(map(len, columns)) :]:
                self.turn()

    def add(self, band: Band) -> None:
        self.band += 1
        self.y += _BETWEEN_BANDS if self.pages[-1] else 0
        whole = 0.0
        if band.above and (level := _level(band.body, self.height, self.across)) is not None:
            spaced = (*band.above[1:], *band.body[:1], *band.below)
            whole = _depth(level) + sum(each.height for each in (*band.above, *band.below))
            whole += sum(each.space_before for each in spaced)
        if band.new_page or self.height - self.y < whole <= self.height:
            self.turn()
        self.span(band.above)
        self.pour(band.body)
        self.span(band.below)


def _stretched(page: list[Placed], height: float) -> list[Placed]:
    """The page with some of its spare room shared out between its bands."""
    bands = list(dict.fromkeys(each.band for each in page))
    spare = height - max((each.y + each.slug.height for each in page), default=0)
    step = min(max(spare, 0) / max(len(bands) - 1, 1), _MOST_STRETCH)
    return [each._replace(y=each.y + step * bands.index(each.band)) for each in page]


def paginate(bands: Sequence[Band], height: float, across: int) -> list[list[Placed]]:
    pages = _Pages(height, across)
    for band in bands:
        pages.add(band)
    return [_stretched(page, height) for page in pages.pages if page]
