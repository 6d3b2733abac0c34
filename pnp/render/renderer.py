"""Draws the cards and boards of one deck, noting every problem on the way."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import Literal, NamedTuple

from pnp.base.errors import Place, Problems
from pnp.base.lengths import Box, Size
from pnp.deck.bilingual import card_in, deck_in
from pnp.deck.model import Card, CardSet, Deck
from pnp.render.blame import place_of_card
from pnp.render.column_checks import check_columns
from pnp.render.draw import draw_layers
from pnp.render.fields import check_values, names_in_set, names_read, usable_part
from pnp.render.notation import field_name
from pnp.render.roles import dressed
from pnp.render.scope import Scope
from pnp.render.side import Side
from pnp.render.sketch import Laid, Look, Miniatures, Overloaded, Sketch, Supplies
from pnp.render.templates import BOARD_SIZE, Template, load_template
from pnp.typeset.fonts import fonts_in
from pnp.typeset.languages import is_right_to_left

Face = Literal["front", "back"]
BOTH_FACES: tuple[Face, ...] = ("front", "back")

_WORKERS = min(os.cpu_count() or 1, 4)
_LOOKAHEAD = 6 * _WORKERS
_REMEMBERED = 128
_WIDE = 1.15


class Order(NamedTuple):
    """One side of one card to be drawn."""

    card: Card
    face: Face = "front"
    owner: int | None = None
    """Whose copy it is, where each player has their own."""
    bleed: float = 0


class Renderer:
    def __init__(self, deck: Deck, supplies: Supplies) -> None:
        self.deck = deck
        self.supplies = supplies
        self._sets = {card_set.name: card_set for card_set in deck.sets}
        self._templates: dict[tuple[str, str | None], Template | None] = {}
        self._faulty: set[Template] = set()
        self._overloaded: set[Template] = set()
        self._sketches: dict[object, Sketch] = {}
        look = supplies.look
        self._shared = {
            "deck.id": deck.id,
            "deck.title": deck.title,
            "deck.language": deck.language,
            "print.ink": look.ink,
            "print.qr": "yes" if look.qr_base else "",
        }
        counts = {name: str(count) for name, count in look.all_counts().items()}
        self._shared |= {f"print.{name}": count for name, count in counts.items()}
        for key, wording in deck.texts.items():
            text = wording.text
            for name, count in counts.items():
                text = text.replace(f"{{{name}}}", count)
            self._shared[field_name(f"texts.{key}")] = text
        for card_set in deck.sets:
            self._check_set(card_set)

    @cached_property
    def in_each_language(self) -> "list[Renderer]":
        """For each of the deck's languages, a renderer that speaks it alone."""
        if not self.deck.second_texts:
            return [self]
        return [Renderer(deck_in(self.deck, index), self.supplies) for index in (0, 1)]

    def _check_set(self, card_set: CardSet) -> None:
        names = (card_set.template, card_set.back)
        templates = [self.template(name, card_set.place, card_set) for name in names]
        for template in filter(None, templates):
            if template.size not in (BOARD_SIZE, card_set.size):
                self.supplies.problems.warn(
                    "a template's size is only for boards. Give the cards' size in deck.toml, or "
                    "with --size.",
                    template.place,
                )
        sound = [each for each in templates if each and each not in self._faulty]
        if len(sound) == len(names):
            has_manifest = self.deck.source.suffix.lower() == ".toml"
            check_columns(card_set, names_in_set(sound), has_manifest, self.supplies.problems)

    def template(self, name: str, place: Place, card_set: CardSet | None = None) -> Template | None:
        """As much of the template as can be used, after noting what is wrong with the rest."""
        key = (name, card_set.name if card_set else None)
        if key not in self._templates:
            self._templates[key] = None
            faults = Problems()
            with faults.gathering():
                whole = load_template(name, self.deck.folders, place, faults)
                template = usable_part(whole, card_set, self.deck, self._shared, faults)
                self._templates[key] = template
                if faults.errors:
                    self._faulty.add(template)
                else:
                    check_values(template, self.supplies.problems)
            self.supplies.problems.add(*faults.errors)
        return self._templates[key]

    def scope(self, template: Template | None = None) -> Scope:
        if template:
            return Scope(
                self.deck, self._shared, template.values, template.place, readings=template.readings
            )
        return Scope(self.deck, self._shared, {}, Place(self.deck.source.name))

    def sketch(
        self,
        template: Template,
        size: Size,
        scope: Scope,
        bleed: float = 0,
        miniatures: Miniatures | None = None,
        laid: list[Laid] | None = None,
    ) -> Sketch:
        mirrored = template.mirror and is_right_to_left(self.deck.language)
        shape = scope.card_set.shape if scope.card_set else "rect"
        sketch = Sketch(
            size, self.supplies, bleed, mirrored, laid=laid, shape=shape, miniatures=miniatures
        )
        facts = {
            "card.width": f"{size.width:g}",
            "card.height": f"{size.height:g}",
            "card.shape": "wide" if size.width > _WIDE * size.height else "tall",
            "card.cut": shape,
        }
        try:
            if template not in self._overloaded:
                draw_layers(template.layers, Box(0, 0, *size), scope.with_fields(facts), sketch)
        except Overloaded as limit:
            self.supplies.problems.error(str(limit), template.place)
            self._overloaded.add(template)
        return sketch

    def _sketch_card(
        self, order: Order, size: Size | None, laid: list[Laid] | None = None
    ) -> Sketch:
        if self.deck.each_side and order.card.wordings:
            index = BOTH_FACES.index(order.face)
            alone = order._replace(card=card_in(order.card, index), face="front")
            return self.in_each_language[index]._sketch_card(alone, size, laid)
        card_set = self._sets[order.card.set]
        name = card_set.template if order.face == "front" else card_set.back
        size = size or card_set.size
        if not (template := self.template(name, card_set.place, card_set)):
            return Sketch(size, self.supplies)
        front = self.template(card_set.template, card_set.place, card_set) or template
        card = dressed(order.card, card_set, names_read(front), names_read(template))
        scope = self.scope(template).with_card(card, card_set)
        if order.owner:
            scope = scope.with_fields({"card.owner": str(order.owner)})
        # Backs, and copies of a card, read the same values: draw them once.
        read = [scope.own.get(name) for name in names_read(template)]
        for column, wordings in card.wordings.items():
            if field_name(column) in names_read(template):
                read += [f"{each.language} {each.text}" for each in wordings]
        key = (template, size, order.bleed, order.card.folder, *read)
        if key in self._sketches and laid is None:
            return self._sketches[key]
        sketch = self.sketch(template, size, scope, order.bleed, laid=laid)
        faulty = not sketch.sound or template in self._faulty or template in self._overloaded
        if order.face == "front" and not (sketch.marks or faulty):
            self._warn_of_blank(template, scope)
        elif sketch.sound:
            if len(self._sketches) >= _REMEMBERED:
                self._sketches.clear()
            self._sketches[key] = sketch
        return sketch

    def _warn_of_blank(self, template: Template, scope: Scope) -> None:
        if template.layers:
            message = "its template draws nothing for this card. Fill in its row, or remove it."
            self.supplies.problems.warn(message, place_of_card(scope))
        else:
            message = "the cards will be blank. Add a [[layers]] section."
            self.supplies.problems.warn(message, template.place)

    def layout(self, order: Order, size: Size | None = None) -> list[Laid]:
        """Each layer that the side draws, from the bottom up. A repeated one comes once a cell."""
        laid: list[Laid] = []
        self._sketch_card(order, size, laid)
        return laid

    def sides(self, orders: Iterable[Order], size: Size | None = None) -> Iterator[Side]:
        """Each order's side in turn, at its set's size unless another is given."""
        waiting: deque[Sketch] = deque()
        for order in orders:
            waiting.append(self._sketch_card(order, size))
            if len(waiting) > _LOOKAHEAD:
                yield waiting.popleft().finish()
        while waiting:
            yield waiting.popleft().finish()


@contextmanager
def open_renderer(deck: Deck, look: Look, problems: Problems) -> Iterator[Renderer]:
    fonts = tuple(path for folder in deck.folders for path in fonts_in(folder / "fonts"))
    pool = ThreadPoolExecutor(_WORKERS)
    try:
        yield Renderer(deck, Supplies(look, fonts, pool, problems))
    finally:
        pool.shutdown(cancel_futures=True)
