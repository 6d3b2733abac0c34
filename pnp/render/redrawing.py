"""Drawing a deck again after an edit, keeping the sides of the cards that it did not touch."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path

from pnp.base.errors import Problems
from pnp.base.pictures import PICTURE_SUFFIXES
from pnp.deck.roles import NO_ROLES
from pnp.render.fields import reads_other_cards
from pnp.render.renderer import Order, Renderer
from pnp.render.side import Side
from pnp.render.templates import Template
from pnp.typeset.fonts import FILE_SUFFIXES, WEB_SUFFIXES, FontFile, fonts_in, users_font_folder

_ART = (*PICTURE_SUFFIXES, *FILE_SUFFIXES, *WEB_SUFFIXES)


def _design(template: Template | None) -> object:
    """Equal for templates that draw a card alike. None if the card alone does not decide."""
    if not template or template.carries_on or reads_other_cards(template):
        return None
    return template.layers, template.values, template.mirror, template.readings


def _plain(order: Order) -> object:
    """Equal for orders that ask for the same. Roles themselves are equal only if they are one."""
    card = order.card
    roles = [getattr(card.roles, each.name) for each in fields(card.roles)]
    return order._replace(card=replace(card, roles=NO_ROLES)), roles


def _count(problems: Problems) -> int:
    return len(problems.errors) + len(problems.warnings) + len(problems.notes)


class Redrawer:
    def __init__(self) -> None:
        self._drawn: dict[tuple[str, str], tuple[object, Template | None, Side]] = {}
        self._setting: object = None
        self._files: set[FontFile] = set()

    def saved(self, paths: Iterable[Path]) -> None:
        """Hear of changed files. A new picture, icon or font may take the place of another."""
        if any(path.suffix.lower() in _ART for path in paths):
            self._drawn = {}

    def _kept(self, renderer: Renderer, orders: Sequence[Order]) -> dict[int, Side]:
        deck, supplies = renderer.deck, renderer.supplies
        empty = replace(deck, sets=tuple(replace(each, cards=()) for each in deck.sets))
        fonts = [
            FontFile.as_now(each) for each in (*supplies.fonts, *fonts_in(users_font_folder()))
        ]
        before, self._setting = self._setting, (empty, supplies.look, fonts)
        touched = any(FontFile.as_now(each.path) != each for each in self._files)
        if before != self._setting or touched or deck.each_side or renderer.carries_on:
            self._drawn = {}
        alike: dict[tuple[Template | None, Template | None], bool] = {}
        kept = {}
        for index, order in enumerate(orders):
            if (drawn := self._drawn.get((order.card.id, order.face))) and drawn[0] == _plain(
                order
            ):
                if (pair := (drawn[1], renderer.template_of(order.card, order.face))) not in alike:
                    old, new = map(_design, pair)
                    alike[pair] = new is not None and old == new
                # A back's fields depend on what its front reads.
                if alike[pair] and (order.face == "front" or index - 1 in kept):
                    kept[index] = drawn[2]
        return kept

    def sides(self, renderer: Renderer, orders: Sequence[Order]) -> list[Side]:
        """Each order's side. A back follows its front."""
        supplies = renderer.supplies
        kept, said = self._kept(renderer, orders), _count(supplies.problems)
        self._drawn = {}
        fresh = renderer.sides(order for index, order in enumerate(orders) if index not in kept)
        sides = [kept.get(index) or next(fresh) for index in range(len(orders))]
        self._files = {*(self._files if kept else ()), *map(FontFile.as_now, supplies.files)}
        # Whatever there was to say about these cards has to be found, and said, again.
        if _count(supplies.problems) == said and not supplies.problems.errors:
            self._drawn = {
                (order.card.id, order.face): (_plain(order), renderer.template_of(*order[:2]), side)
                for order, side in zip(orders, sides, strict=True)
            }
        return sides
