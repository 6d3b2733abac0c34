"""Tuck boxes: which cards share one, and its page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from pnp.base.errors import Advice, Option, Place, PnpError
from pnp.base.lengths import Box, Size
from pnp.deck.model import Card, Deck
from pnp.publish.pages import on_paper
from pnp.publish.selection import Copy, Selection
from pnp.render import paths
from pnp.render.renderer import Renderer
from pnp.render.side import Mark, Side
from pnp.sheets.setup import SheetSetup
from pnp.sheets.tuck_box import Net, capacity

_NOT_A_LOOK = ("title", "text", "colour", "link")


def _shared_out(copies: list[Copy], most: int) -> list[list[Copy]]:
    """The fewest boxes: with every set whole if that takes no more, else evenly filled."""
    needed = math.ceil(len(copies) / most)
    boxes: list[list[Copy]] = [[]]
    for _, cards in groupby(copies, lambda copy: copy.card.set):
        whole_set = list(cards)
        if len(boxes[-1]) + len(whole_set) > most:
            boxes.append([])
        boxes[-1] += whole_set
    if len(boxes) == needed and all(0 < len(box) <= most for box in boxes):
        return boxes
    return [
        copies[len(copies) * n // needed : len(copies) * (n + 1) // needed] for n in range(needed)
    ]


def _boxfuls(copies: Sequence[Copy], room: Size, thickness: float) -> Iterator[list[Copy]]:
    piles: dict[tuple[Size, int | None], list[Copy]] = {}
    for copy in copies:
        piles.setdefault((Size(*sorted(copy.size)), copy.owner), []).append(copy)
    for (size, _), pile in piles.items():
        if not (most := capacity(size, thickness, room, len(pile))):
            raise PnpError(
                Advice(
                    f"No box for cards of {size} fits this paper. Use a larger ",
                    Option("paper"),
                    ".",
                ),
                kind="paper-too-small",
            )
        yield from _shared_out(pile, most)


def _cover(deck: Deck, cards: Sequence[Copy]) -> Card | None:
    """The face for a box with no picture: one of the owner's photos, from inside it if it can."""
    faces = [card for name in deck.face_sets for card in deck.cards_of(name)]
    inside = (copy.card for copy in cards if copy.card.set in deck.face_sets)
    own = (card for card in chain(inside, faces) if card.from_folder)
    bundled = (card for card in faces if card.set == faces[-1].set)
    card = next(chain(own, bundled), None)
    # Its title and its colour are the card's, not the box's.
    return card and replace(
        card, fields={name: text for name, text in card.fields.items() if name not in _NOT_A_LOOK}
    )


def _panel(
    name: str, box: Box, turn: int, fields: dict[str, str], cover: Card | None, renderer: Renderer
) -> list[Mark]:
    if not (template := renderer.template(name, Place(renderer.deck.source.name))):
        return []
    size, scope = box.size.turned() if turn % 180 else box.size, renderer.scope(template)
    if cover:
        card_set = next(each for each in renderer.deck.sets if each.name == cover.set)
        scope = scope.with_card(cover, replace(card_set, defaults={}))
    drawn = renderer.sketch(template, size, scope.with_fields(fields)).finish()
    return [f"q {paths.turned(turn, Box(0, 0, *size).centre, box.centre)}", *drawn.marks, "Q"]


def _drawn(net: Net, fields: dict[str, str], cover: Card | None, renderer: Renderer) -> Side:
    side, front, other_side, back = net.walls
    top, bottom = net.lids
    dedicated = {**fields, "dedication": renderer.deck.dedication}
    panels = (
        ("box-front", front, 0, fields, cover), ("box-front", back, 0, dedicated, cover),
        ("box-side", side, 270, fields, None), ("box-side", other_side, 90, fields, None),
        ("box-side", top, 180, fields, None), ("box-side", bottom, 180, fields, None),
    )  # fmt: skip
    marks = [mark for panel in panels for mark in _panel(*panel, renderer)]
    first, *rest = net.outline()
    cut = " ".join([f"{paths.numbers(*first)} m", *(f"{paths.numbers(*at)} l" for at in rest)])
    # The thumb notch, in the front's top edge.
    x, y, radius = front.centre[0], front.y, min(8, front.width / 6)
    notch = paths.ellipse(Box(x - radius, y - radius, 2 * radius, 2 * radius))
    creases = paths.segments(net.creases())
    marks += [
        f"q 0.85 g {paths.rectangle(Box(1, side.y + 5, net.tab - 2, side.height - 10))} f Q",
        # White beneath the dashes, or beside a dark panel a crease would pass for a cut.
        f"q 1 G {paths.pen(0.5)} {creases} S 0.2 G {paths.pen(0.25, dashed=True)} {creases} S Q",
        f"q {paths.pen(0.25)} {cut} s {paths.rectangle(front.grown(0.2))} W n 1 g {notch} B Q",
    ]
    return Side(net.size, tuple(marks), renderer.supplies.look.ink)


def _named_from_deck(deck: Deck) -> str:
    """A full path to a shared drive would be taken for an address on the network."""
    path, folder = deck.box_picture, deck.folders[0]
    return str(path.relative_to(folder) if path and path.is_relative_to(folder) else path or "")


def box_pages(
    selection: Selection, renderer: Renderer, setup: SheetSetup, thickness: float
) -> Iterator[tuple[str, Side]]:
    deck, room = renderer.deck, setup.printable(setup.paper).grown(-0.2).size
    for number, cards in enumerate(_boxfuls(selection.copies, room, thickness), 1):
        sets = dict.fromkeys(copy.card.set for copy in cards)
        titled = (name for name in sets if f"sets.{name}" in deck.texts or name in deck.face_sets)
        fields = {
            "contents": " · ".join(map(deck.set_title, titled)),
            "box_picture": _named_from_deck(deck),
            "cards": str(len(cards)),
            "card.owner": str(cards[0].owner or ""),
        }
        net = Net.around(cards[0].size, len(cards), thickness)
        box = _drawn(net, fields, _cover(deck, cards), renderer)
        yield f"{number}. {fields['contents'] or deck.title}", on_paper(box, False, setup)[0]
