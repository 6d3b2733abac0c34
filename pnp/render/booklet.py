"""Rules and other running text: a cover, chapters in two columns, pictures and cut-outs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.base.colours import WHITE, Colour, mix
from pnp.base.errors import Place, PnpError, did_you_mean
from pnp.base.lengths import POINT, Box, Size
from pnp.deck.model import Booklet, Deck, Wording
from pnp.render import paths
from pnp.render.booklet_layout import Dress, read_layout
from pnp.render.columns import Band, Placed, Slug, paginate
from pnp.render.ink import both_colours, fill_colour
from pnp.render.lettering import put_block
from pnp.render.miniatures import Miniatures
from pnp.render.renderer import Renderer
from pnp.render.side import Side
from pnp.render.sketch import Sketch, paint
from pnp.typeset.fit import fit_text
from pnp.typeset.languages import is_right_to_left, size_factor
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle

HEADING_TEMPLATE = "chapter-heading"
_HEADING_HEIGHT, _FOOT = 30.0, 7.0
_GUTTER, _INDENT, _PADDING, _ABOVE_PICTURE = 8.0, 5.5, 4.0, 4.0
_TWO_COLUMNS_FROM = 150.0
_BODY = TextStyle(weight=400, leading=1.3, align="start", balance=False)
_FOLIO = TextStyle(font="sans", weight=600, size=8, min_size=5)
# Type in points, and the scale of pictures that goes with it.
_SIZES = ((11.5, 1.0), (10.5, 1.0), (10.0, 0.93), (9.5, 0.85), (9.0, 0.76))
_TEXT_COLOUR: Colour = (0.12, 0.12, 0.12)
_LINE = re.compile(r"(#+|-|\d{1,2}[.)])\s+(.*)")
_LAST_ICON = re.compile(r" (?=\[icon:[^\]]*\]$)")
_FILLED_IN = re.compile(r"\{(paper|sheets|boards)\}")


def is_roomy(area: Box) -> bool:
    """Whether a heading and running text can be set in this area at their usual size."""
    return area.width >= 110 and area.height >= 150


def _stacked(slugs: Sequence[Slug], x: float, y: float) -> Slug:
    """Several slugs as one, moved."""
    marks = []
    for index, slug in enumerate(slugs):
        y += slug.space_before if index else 0
        marks += [f"q {paths.moved(x, y)}", *slug.marks, "Q"]
        y += slug.height
    return Slug(marks, y)


class BookletPress:
    """Sets a deck's booklets in one area of one paper."""

    def __init__(
        self, renderer: Renderer, whole: Deck, paper: Size, area: Box, facts: Mapping[str, str]
    ) -> None:
        """`facts` describe this build, as `print.backs`; `whole` is the deck before editions."""
        self._renderer, self._deck, self._supplies = renderer, renderer.deck, renderer.supplies
        self._paper, self._area, self._facts = paper, area, facts
        self._scope = renderer.scope().with_fields(facts)
        self._layout = read_layout(whole, self._supplies.problems)
        self._miniatures = Miniatures(renderer, whole)
        self._across = 2 if area.width >= _TWO_COLUMNS_FROM else 1
        self._width = (area.width - _GUTTER * (self._across - 1)) / self._across
        self._depth = area.height - _FOOT
        self._mirrored = is_right_to_left(self._deck.language)
        self._accent = _TEXT_COLOUR
        self._pictures: dict[str, list[Sketch]] = {}

    def _drawn(self, name: str, place: Place, size: Size | None = None, **fields: str) -> Sketch:
        if not (template := self._renderer.template(name, place)):
            return Sketch(Size(1, 0), self._supplies)
        sets = self._deck.face_sets
        fields |= {"face_sets": str(len(sets)), "first_set": sets[0] if sets else ""}
        scope = self._renderer.scope(template).with_fields(fields)
        return self._renderer.sketch(
            template, size or template.size, scope, miniatures=self._miniatures.draw
        )

    def _paragraph(self, line: str, language: str, style: TextStyle, width: float) -> Slug:
        match = _LINE.fullmatch(line)
        mark, text = match.groups() if match else ("", line)
        text = _LAST_ICON.sub("\N{NO-BREAK SPACE}", text)
        em, is_heading = style.size * POINT, mark.startswith("#")
        indent = _INDENT if mark and not is_heading else 0
        if is_heading:
            style = replace(style, size=style.size * 1.35, weight=700, leading=1.15)
        block = fit_text(parse_markup(text), language, style, width - indent)
        if block.height > self._depth:
            raise PnpError(
                "a paragraph is longer than a column. Split it, or use larger paper.",
                kind="text-too-long",
            )
        sketch, x = Sketch(self._paper, self._supplies), 0 if is_right_to_left(language) else indent
        put_block(block, (x, 0), self._accent if is_heading else _TEXT_COLOUR, self._scope, sketch)
        if indent and block.lines:
            bold = replace(style, weight=700)
            marker = fit_text("•" if mark == "-" else mark, language, bold, width)
            drop = block.lines[0].baseline - marker.lines[0].baseline
            put_block(marker, (0, drop), self._accent, self._scope, sketch)
        space = em * (1.6 if is_heading else 0.65 if indent else 0.8)
        return Slug(sketch.marks, block.height, space, is_heading, is_heading)

    def _lines(self, key: str) -> list[str]:
        text = self._scope.get(f"texts.{key}")
        text = _FILLED_IN.sub(lambda name: self._scope.get(f"print.{name[1]}") or "0", text)
        return [line.strip() for line in text.splitlines() if line.strip()]

    def _paragraphs(
        self, lines: Sequence[str], key: str, style: TextStyle, width: float
    ) -> list[Slug]:
        wording, slugs = self._deck.texts[key], []
        for line in lines:
            try:
                slugs.append(self._paragraph(line, wording.language, style, width))
            except PnpError as error:
                self._supplies.note_unset(error, key, wording.place)
        return slugs

    def _boxed(self, key: str, style: TextStyle, width: float) -> list[Slug]:
        inside = self._paragraphs(self._lines(key), key, style, width - 2 * _PADDING)
        words = _stacked(inside, _PADDING, _PADDING)
        if not inside or words.height + _PADDING > self._depth:
            return self._paragraphs(self._lines(key), key, style, width)
        box, ink = Box(0, 0, width, words.height + _PADDING), self._supplies.look.ink
        fill = fill_colour(WHITE if ink == "low" else mix(self._accent, WHITE, 0.92), ink, "kept")
        edge = both_colours(mix(self._accent, WHITE, 0.5), ink, "kept")
        panel = f"q {edge} {fill} 0.3 w {paths.rectangle(box, 3)} B Q"
        return [Slug([panel, *words.marks], box.height, 5)]

    def _illustrations(self, key: str, dress: Dress, place: Place, scale: float) -> list[Slug]:
        width = self._area.width if dress.wide else self._width
        if key not in self._pictures:
            row = self._miniatures.row(dress.cards, dress.counted, width)
            drawn = [self._drawn(dress.picture, place)] if dress.picture else []
            self._pictures[key] = [each for each in (row, *drawn) if each.size.height]
        slugs = []
        for picture in self._pictures[key]:
            by = min(scale * width / picture.size.width, 0.85 * self._depth / picture.size.height)
            start = f"q {paths.moved((width - picture.size.width * by) / 2, 0, by)}"
            height = picture.size.height * by
            slugs.append(Slug([start, *picture.marks, "Q"], height, _ABOVE_PICTURE))
        return slugs

    def _bands(self, keys: Sequence[str], size: float, scale: float) -> list[Band]:
        size *= size_factor(self._deck.language)
        style, bands = replace(_BODY, size=size, own_fonts=self._supplies.fonts), [Band()]
        for key in keys:
            (dress, place), lines = self._dress(key), self._lines(key)
            pictures = self._illustrations(key, dress, place, scale)
            if dress.wide or dress.new_page:
                # Pages planned for two columns would leave those of one half empty.
                bands.append(Band(new_page=dress.new_page and self._across > 1))
            band, wide = bands[-1], self._area.width
            if dress.wide and dress.boxed:
                band.above = self._boxed(key, style, wide)
            elif dress.wide:
                # One paragraph cannot be shared between columns, so it runs across the page.
                cut = len(lines) if len(lines) < 3 else int(lines[0].startswith("#"))
                band.above = self._paragraphs(lines[:cut], key, style, wide)
                band.body = self._paragraphs(lines[cut:], key, style, self._width)
            elif dress.boxed:
                band.body += self._boxed(key, style, self._width)
            else:
                band.body += self._paragraphs(lines, key, style, self._width)
            if dress.wide:
                band.below = pictures
                bands.append(Band())
            elif pictures:
                if band.body and band.body[-1].height + pictures[0].height < self._depth / 2:
                    band.body[-1] = band.body[-1]._replace(keep_with_next=True)
                band.body += pictures
        return [band for band in bands if band.above or band.body or band.below]

    def _dress(self, key: str) -> tuple[Dress, Place]:
        return self._layout.texts.get(key) or (Dress(), self._deck.texts[key].place)

    def _page(self, placed: Sequence[Placed], number: int) -> Sketch:
        page, area = Sketch(self._paper, self._supplies), self._area
        for each in placed:
            column = each.column or 0
            if self._mirrored and each.column is not None:
                column = self._across - 1 - column
            x = area.x + column * (self._width + _GUTTER)
            page.marks += [f"q {paths.moved(x, area.y + each.y)}", *each.slug.marks, "Q"]
        style = replace(_FOLIO, own_fonts=self._supplies.fonts)
        for folio in (f"{self._deck.title}  ·  {number}", str(number)):
            try:
                block = fit_text(folio, self._deck.language, style, area.width, _FOOT - 3)
            except PnpError:
                continue
            at = (area.x, area.bottom - block.height - 0.8)
            put_block(block, at, self._accent, self._scope, page)
            break
        return page

    def _running(self, keys: Sequence[str], title: str, place: Place) -> list[list[Placed]]:
        """The chapter on as few pages as will do, in the largest type that allows it."""
        if not (template := self._renderer.template(HEADING_TEMPLATE, place)):
            return []
        self._accent = paint("{colour}", self._renderer.scope(template)) or _TEXT_COLOUR
        size = Size(self._area.width, _HEADING_HEIGHT)
        heading = self._drawn(HEADING_TEMPLATE, place, size, title=title)
        banner = Band(above=[Slug(heading.marks, _HEADING_HEIGHT)])
        fewest = 1 + sum(self._dress(key)[0].new_page for key in keys[1:])
        layouts = []
        for points, scale in _SIZES:
            bands = self._bands(keys, points, scale)
            if bands:
                bands[0].new_page = False
            layouts.append(paginate([banner, *bands], self._depth, self._across))
            if len(layouts[-1]) <= fewest:
                break
        return min(layouts, key=len)

    def _cover(self, name: str, place: Place) -> Sketch:
        page = Sketch(self._paper, self._supplies)
        drawn = self._drawn(name, place, self._area.size)
        page.marks += [f"q {paths.moved(self._area.x, self._area.y)}", *drawn.marks, "Q"]
        return page

    def _cut_outs(self, name: str, place: Place) -> Iterator[Sketch]:
        """A copy for each player, or a page of them if the players were not counted."""
        area, first = self._area, self._drawn(name, place, seat="1")
        if not first.size.height:
            return
        scale = min(1, area.width / first.size.width, area.height / first.size.height)
        width, height = (each * scale for each in first.size)
        across, down = int(area.width / width + 1e-6), int(area.height / height + 1e-6)
        players = int(self._facts["print.players"] or across * down)
        for start in range(0, players, across * down):
            page = Sketch(self._paper, self._supplies)
            for index in range(min(across * down, players - start)):
                row, column = divmod(index, across)
                x, y = area.centre[0] + (column - across / 2) * width, area.y + row * height
                drawn = self._drawn(name, place, seat=str(start + index + 1))
                cut = paths.rectangle(Box(x, y, width, height).grown(-0.05))
                page.marks += [f"q {paths.moved(x, y, scale)}", *drawn.marks, "Q"]
                page.marks.append(f"q 0.6 G {paths.pen(0.1)} {cut} S Q")
            yield page

    def _is_printed(self, key: str) -> bool:
        dress, place = self._dress(key)
        with self._supplies.problems.gathering(place):
            return self._scope.holds(dress.when)
        return False

    def _chapter(self, name: str, place: Place, before: int) -> Iterator[Sketch]:
        texts: dict[str, Wording] = {
            key: text for key, text in self._deck.texts.items() if key.startswith(f"{name}.")
        }
        if not texts:
            hint = did_you_mean(name, {key.partition(".")[0]: None for key in self._deck.texts})
            raise PnpError(
                f'the deck\'s texts have no chapter "{name}". {hint}', kind="unknown-chapter"
            )
        title = texts.pop(f"{name}.title", None)
        keys = [key for key in texts if self._is_printed(key)]
        cut_outs = [self._dress(key) for key in keys if self._dress(key)[0].cut_out]
        keys = [key for key in keys if not self._dress(key)[0].cut_out]
        if (cover := self._layout.covers.get(name)) and cover[0]:
            before += 1
            yield self._cover(*cover)
        if keys or not cut_outs:
            pages = self._running(keys, title.text if title else "", place)
            yield from (self._page(page, number) for number, page in enumerate(pages, before + 1))
        for dress, named_at in cut_outs:
            yield from self._cut_outs(dress.cut_out, named_at)

    def pages(self, booklet: Booklet) -> list[tuple[str, Side]]:
        """Each page, with the title of its chapter."""
        pages: list[tuple[str, Side]] = []
        for name in booklet.chapters:
            title = self._scope.get(f"texts.{name}.title") or name
            with self._supplies.problems.gathering(booklet.place):
                chapter = self._chapter(name, booklet.place, len(pages))
                pages += [(title, page.finish()) for page in chapter]
        return pages
