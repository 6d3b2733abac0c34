"""A deck's own cards and boards, drawn small for the pictures in its booklets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from pnp.base.errors import PnpError, Problems
from pnp.base.lengths import Box, Size
from pnp.deck.model import Board, Card, Deck
from pnp.render import paths
from pnp.render.layers.card import Miniature
from pnp.render.lettering import put_block
from pnp.render.renderer import Face, Order, Renderer
from pnp.render.scope import Misread, Scope
from pnp.render.side import Mark, Side
from pnp.render.sketch import Sketch
from pnp.typeset.fit import fit_text
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.style import TextStyle

FACE_SETS = "face_sets"
_CORNER, _BOARD_RIM = 3.0, 5.0
_GAP, _NARROWEST, _ROW_HEIGHT, _PILE_HEIGHT = 3.0, 19.0, 46.0, 22.0
_CAPTION = TextStyle(font="sans", weight=600, size=8.5, min_size=5, leading=1.15)
_CAPTION_HEIGHT = 9.0


class Exhibit(NamedTuple):
    """One thing in a row of pictures: a card, a board, or a set as its back and its first card."""

    sides: tuple[Side, ...]
    caption: str


def _parse_face(text: str) -> Face:
    if text.strip().lower() in ("front", "back"):
        return "back" if text.strip().lower() == "back" else "front"
    raise PnpError(f'there is no side "{text}". Write "front" or "back".', kind="bad-value")


def _placed(side: Side, box: Box, sketch: Sketch) -> list[Mark]:
    """The side as large as fits in the middle of the box, with an edge and a shadow."""
    scale = min(box.width / side.size.width, box.height / side.size.height)
    width, height = side.size.width * scale, side.size.height * scale
    frame = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    outline = paths.rectangle(frame, _CORNER * scale)
    shadow = paths.rectangle(frame._replace(x=frame.x + 0.4, y=frame.y + 0.5), _CORNER * scale)
    return [
        "" if sketch.ink == "low" else f"q 0.68 g {shadow} f Q",
        f"q 1 g {outline} f {outline} W n {paths.moved(frame.x, frame.y, scale)}",
        *side.marks,
        f"Q q 0.4 G 0.18 w {outline} S Q",
    ]


class Miniatures:
    def __init__(self, renderer: Renderer, whole: Deck) -> None:
        """`whole` is the deck before it was cut down to this box."""
        self._main, self._whole = renderer, whole
        self._faults = Problems()
        self._sides: dict[object, Side] = {}

    @cached_property
    def _renderer(self) -> Renderer:
        # With no QR codes, a booklet left on the table is never taken for the cards in play.
        supplies = self._main.supplies
        look = replace(supplies.look, qr_base=None)
        quiet = replace(supplies, look=look, problems=self._faults, unset={})
        return Renderer(self._main.deck, quiet)

    def _card(self, card: Card, face: Face = "front") -> Side:
        if (card.id, face) not in self._sides:
            self._sides[card.id, face] = next(self._renderer.sides([Order(card, face)]))
            # The card's other faults are reported where it is printed.
            lost = (each for each in self._faults.errors if each.kind == "missing-picture")
            self._main.supplies.problems.add(*lost)
        return self._sides[card.id, face]

    def _board(self, board: Board) -> Side | None:
        if board.name not in self._sides:
            if not (template := self._renderer.template(board.template, board.place)):
                return None
            scope = self._renderer.scope(template)
            drawn = self._renderer.sketch(template, template.size, scope).finish()
            marks = (f"q {paths.moved(_BOARD_RIM, _BOARD_RIM)}", *drawn.marks, "Q")
            size = Box(0, 0, *drawn.size).grown(_BOARD_RIM).size
            self._sides[board.name] = Side(size, marks, drawn.ink)
        return self._sides[board.name]

    def _numbered(self, name: str, number: int) -> Card | None:
        """A set's card by its place, starting again past the end. Face sets take turns."""
        deck = self._main.deck
        if name == FACE_SETS and (sets := [each for each in deck.face_sets if deck.cards_of(each)]):
            number, turn = divmod(number - 1, len(sets))
            name, number = sets[turn], number + 1
        cards, uncut = deck.cards_of(name), self._whole.cards_of(name)
        cards = uncut if len(cards) < number <= len(uncut) else cards
        return cards[(number - 1) % len(cards)] if cards else None

    def _named(self, name: str, number: int, face: Face) -> Side | None:
        cards = (card for card in self._whole.cards() if card.id == name)
        if card := self._numbered(name, number) or next(cards, None):
            return self._card(card, face)
        boards = (self._board(each) for each in self._whole.boards if each.name == name)
        return next(boards, None)

    def draw(self, layer: Miniature, box: Box, scope: Scope, sketch: Sketch) -> None:
        """The `card` layer. What an edition has dropped is left out."""
        face = scope.read(layer.side, _parse_face)
        if layer.of:
            number = scope.count(layer.number, 1, 1000)
            side = self._named(scope.fill(layer.of).strip(), number, face)
        elif scope.card:
            side = self._card(scope.card, face)
        else:
            raise Misread('say which card with "of".', kind="missing-key")
        sketch.marks += _placed(side, box, sketch) if side else []

    def _exhibits(self, names: Sequence[str], counted: bool) -> Iterator[Exhibit]:
        deck, scope = self._main.deck, self._main.scope()
        for name in names:
            if cards := [card for card in deck.cards_of(name) if card.count]:
                sides = self._card(cards[0], "back"), self._card(cards[0])
                yield Exhibit(sides, f"{sum(c.count for c in cards)} ×\n{deck.set_title(name)}")
            elif card := next((each for each in deck.cards() if each.id == name), None):
                title = card.fields.get("title")
                twins = [c for c in deck.cards_of(card.set) if c.fields.get("title") == title]
                count = sum(each.count for each in twins) if title else card.count
                yield Exhibit((self._card(card),), f"{count} ×" if counted else "")
            elif side := self._named(name, 1, "front") if name in self._boards else None:
                yield Exhibit((side,), scope.get(f"texts.{name.lower()}.title") or name)

    @property
    def _boards(self) -> list[str]:
        return [each.name for each in self._main.deck.boards]

    def row(self, names: str | Sequence[str], counted: bool, width: float) -> Sketch:
        """Cards, sets and boards side by side, in as many rows as they need."""
        deck, supplies = self._main.deck, self._main.supplies
        if isinstance(names, str):
            sets = dict.fromkeys((*deck.face_sets, *(each.name for each in deck.sets)))
            names = [*sets, *(self._boards if names == "all" else ())]
        exhibits = list(self._exhibits(names, counted))
        sketch = Sketch(Size(width, 0), supplies)
        if not exhibits:
            return sketch
        rows = math.ceil(len(exhibits) / max((width + _GAP) // (_NARROWEST + _GAP), 1))
        across = math.ceil(len(exhibits) / rows)
        step, y = (width + _GAP) / across, 0.0
        piles = any(len(each.sides) > 1 for each in exhibits)
        tallest = max(side.size.height / side.size.width for e in exhibits for side in e.sides)
        height = min((step - _GAP) * tallest, _PILE_HEIGHT + step / 5 if piles else _ROW_HEIGHT)
        step = step if piles else min(step, height / tallest + 2 * _GAP)
        for row in zip_longest(*[iter(exhibits)] * across):
            shown = list(filter(None, row))
            x, below = (width + _GAP - step * len(shown)) / 2, 0.0
            for exhibit in reversed(shown) if is_right_to_left(deck.language) else shown:
                below = max(below, self._put(exhibit, Box(x, y, step - _GAP, height), sketch))
                x += step
            y += height + below + _GAP
        sketch.size = Size(width, y - _GAP)
        return sketch

    def _put(self, exhibit: Exhibit, box: Box, sketch: Sketch) -> float:
        """Draw it, and give the depth of its caption."""
        if len(exhibit.sides) == 1:
            sketch.marks += _placed(exhibit.sides[0], box, sketch)
        else:
            inner = Box(0, 0, box.width * 0.72, box.height * 0.86)
            for side, way in zip(exhibit.sides, (-1, 1), strict=True):
                to = (box.centre[0] + way * min(box.size) * 0.11, box.centre[1] + way * 0.8)
                turn = paths.turned(way * 6, inner.centre, to)
                sketch.marks += [f"q {turn}", *_placed(side, inner, sketch), "Q"]
        if not exhibit.caption:
            return 0
        style = replace(_CAPTION, own_fonts=sketch.supplies.fonts)
        width, language = box.width + _GAP - 1, self._main.deck.language
        try:
            block = fit_text(exhibit.caption, language, style, width, 2 * _CAPTION_HEIGHT)
        except PnpError:
            # The picture shows the name too, so a caption that cannot be set is no reason to fail.
            return 0
        at = (box.centre[0] - width / 2, box.bottom + 2)
        put_block(block, at, (0.2, 0.2, 0.2), self._main.scope(), sketch)
        return block.height + 2
