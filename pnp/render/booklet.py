"""Rules and other running text, flowed in two columns under a heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pnp.base.colours import Colour
from pnp.base.errors import PnpError, did_you_mean
from pnp.base.lengths import POINT, Box, Size
from pnp.deck.model import Booklet, Wording
from pnp.render import paths
from pnp.render.renderer import Renderer
from pnp.render.side import Side
from pnp.render.sketch import Sketch, paint
from pnp.render.words import put_block
from pnp.typeset.fit import Block, fit_text
from pnp.typeset.languages import is_right_to_left, size_factor
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle

HEADING_TEMPLATE = "chapter-heading"
_HEADING_HEIGHT, _UNDER_HEADING = 30.0, 7.0
_MARGIN, _GUTTER, _INDENT = 15.0, 8.0, 5.5
_TWO_COLUMNS_FROM = 150.0
_BODY = TextStyle(weight=400, leading=1.3, align="start", balance=False)
_SIZES = (11.5, 10.5, 9.5)
_TEXT_COLOUR: Colour = (0.12, 0.12, 0.12)
_LINE = re.compile(r"(#+|-|\d{1,2}[.)])\s+(.*)")


@dataclass(frozen=True, slots=True)
class Paragraph:
    block: Block
    marker: Block | None
    is_heading: bool
    rightward: bool
    space_before: float


def _paragraph(line: str, language: str, style: TextStyle, width: float) -> Paragraph:
    match = _LINE.fullmatch(line)
    mark, text = match.groups() if match else ("", line)
    em, marker, is_heading = style.size * POINT, None, mark.startswith("#")
    if is_heading:
        style = replace(style, size=style.size * 1.3, weight=700, leading=1.15)
    elif mark:
        marker = fit_text("•" if mark == "-" else mark, language, replace(style, weight=700), width)
    block = fit_text(parse_markup(text), language, style, width - (_INDENT if marker else 0))
    space = em * (1.5 if is_heading else 0.65 if marker else 0.8)
    return Paragraph(block, marker, is_heading, not is_right_to_left(language), space)


def _paragraphs(
    sections: dict[str, Wording], style: TextStyle, width: float, renderer: Renderer
) -> list[Paragraph]:
    paragraphs = []
    for key, wording in sections.items():
        for line in renderer.scope().get(f"texts.{key}").splitlines():
            try:
                if line.strip():
                    paragraphs.append(_paragraph(line.strip(), wording.language, style, width))
            except PnpError as error:
                renderer.supplies.note_unset(error, key, wording.place)
    return paragraphs


Column = list[tuple[float, Paragraph]]


def _flow(paragraphs: list[Paragraph], first: float, later: float, per_page: int) -> list[Column]:
    """Columns of paragraphs with their depths. A heading stays with what follows it."""
    columns: list[Column] = [[]]
    y = 0.0
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        needed = paragraph.block.height
        if paragraph.is_heading and following:
            needed += following.space_before + following.block.height
        if columns[-1]:
            y += paragraph.space_before
            if y + needed > (first if len(columns) <= per_page else later):
                columns.append([])
                y = 0
        columns[-1].append((y, paragraph))
        y += paragraph.block.height
    return columns


def _balanced(paragraphs: list[Paragraph], height: float, per_page: int) -> list[Column]:
    """As few pages as will do, with the last page's columns about level."""
    first = height - _HEADING_HEIGHT - _UNDER_HEADING
    columns = _flow(paragraphs, first, height, per_page)
    full = (len(columns) - 1) // per_page * per_page
    rest = [paragraph for column in columns[full:] for _, paragraph in column]
    for depth in range(10, int(height if full else first), 2):
        if len(level := _flow(rest, depth, depth, per_page)) <= per_page:
            return columns[:full] + level
    return columns


def _put_column(
    column: Column, box: Box, accent: Colour, renderer: Renderer, sketch: Sketch
) -> None:
    scope = renderer.scope()
    for y, paragraph in column:
        if paragraph.block.height > box.height:
            raise PnpError("a paragraph is longer than a column. Split it, or use larger paper.")
        x = box.x + (_INDENT if paragraph.marker and paragraph.rightward else 0)
        colour = accent if paragraph.is_heading else _TEXT_COLOUR
        put_block(paragraph.block, (x, box.y + y), colour, scope, sketch)
        if marker := paragraph.marker:
            drop = paragraph.block.lines[0].baseline - marker.lines[0].baseline
            put_block(marker, (box.x, box.y + y + drop), accent, scope, sketch)


def _area(paper: Size, margin: float) -> Box:
    return Box(0, 0, *paper).grown(-max(margin, _MARGIN))


def has_room(paper: Size, margin: float) -> bool:
    """Whether a heading and running text can be set on this paper at their usual size."""
    area = _area(paper, margin)
    return area.width >= 110 and area.height >= 150


def _chapter(
    name: str, booklet: Booklet, paper: Size, margin: float, renderer: Renderer
) -> Iterator[Sketch]:
    deck = renderer.deck
    sections = {key: text for key, text in deck.texts.items() if key.startswith(f"{name}.")}
    if not sections:
        hint = did_you_mean(name, {key.partition(".")[0]: None for key in deck.texts})
        raise PnpError(f'the deck\'s texts have no chapter "{name}". {hint}')
    title = sections.pop(f"{name}.title", None)
    if not (template := renderer.template(HEADING_TEMPLATE, booklet.place)):
        return
    area = _area(paper, margin)
    per_page = 2 if area.width >= _TWO_COLUMNS_FROM else 1
    width = (area.width - _GUTTER * (per_page - 1)) / per_page

    layouts = []
    for size in _SIZES:
        style = replace(
            _BODY, size=size * size_factor(deck.language), own_fonts=renderer.supplies.fonts
        )
        paragraphs = _paragraphs(sections, style, width, renderer)
        layouts.append(_balanced(paragraphs, area.height, per_page))
        if len(layouts[-1]) <= per_page:
            break
    columns = min(layouts, key=lambda layout: (len(layout) - 1) // per_page)

    scope = renderer.scope(template).with_fields({"title": title.text if title else ""})
    accent = paint("{colour}", scope) or _TEXT_COLOUR
    heading = renderer.sketch(template, Size(area.width, _HEADING_HEIGHT), scope)
    for start in range(0, len(columns), per_page):
        page, top = Sketch(paper, renderer.supplies), area.y
        if not start:
            page.marks += [f"q {paths.moved(area.x, area.y)}", *heading.marks, "Q"]
            top += _HEADING_HEIGHT + _UNDER_HEADING
        for index, column in enumerate(columns[start : start + per_page]):
            index = per_page - 1 - index if is_right_to_left(deck.language) else index
            box = Box(area.x + index * (width + _GUTTER), top, width, area.bottom - top)
            _put_column(column, box, accent, renderer, page)
        yield page


def booklet_pages(
    booklet: Booklet, paper: Size, margin: float, renderer: Renderer
) -> list[tuple[str, Side]]:
    """Each page, with the title of its chapter."""
    pages = []
    for name in booklet.chapters:
        title = renderer.scope().get(f"texts.{name}.title") or name
        with renderer.supplies.problems.gathering(booklet.place):
            pages += [
                (title, page.finish()) for page in _chapter(name, booklet, paper, margin, renderer)
            ]
    return pages
