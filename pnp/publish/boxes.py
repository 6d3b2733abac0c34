"""Tuck boxes: which cards share one, and its page."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from pnp.base.errors import Place, PnpError
from pnp.base.lengths import Box, Size
from pnp.publish.pages import on_paper
from pnp.publish.selection import Copy, Selection
from pnp.render import paths
from pnp.render.renderer import Renderer
from pnp.render.side import Mark, Side
from pnp.sheets.setup import SheetSetup
from pnp.sheets.tuck_box import Net, capacity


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
            raise PnpError(f"No box for cards of {size} fits this paper. Use a larger --paper.")
        yield from _shared_out(pile, most)


def _panel(
    name: str, box: Box, turn: int, fields: dict[str, str], renderer: Renderer
) -> list[Mark]:
    if not (template := renderer.template(name, Place(renderer.deck.source.name))):
        return []
    size = box.size.turned() if turn % 180 else box.size
    drawn = renderer.sketch(template, size, renderer.scope(template).with_fields(fields)).finish()
    return [f"q {paths.turned(turn, Box(0, 0, *size).centre, box.centre)}", *drawn.marks, "Q"]


def _drawn(net: Net, fields: dict[str, str], renderer: Renderer) -> Side:
    side, front, other_side, back = net.walls
    top, bottom = net.lids
    panels = (
        ("box-front", front, 0), ("box-front", back, 0),
        ("box-side", side, 270), ("box-side", other_side, 90),
        ("box-side", top, 180), ("box-side", bottom, 180),
    )  # fmt: skip
    marks = [mark for panel in panels for mark in _panel(*panel, fields, renderer)]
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


def box_pages(
    selection: Selection, renderer: Renderer, setup: SheetSetup, thickness: float
) -> Iterator[tuple[str, Side]]:
    deck, room = renderer.deck, Box(0, 0, *setup.paper).grown(-setup.margin - 0.2).size
    for number, cards in enumerate(_boxfuls(selection.copies, room, thickness), 1):
        sets = dict.fromkeys(copy.card.set for copy in cards)
        names = [deck.set_title(name) for name in sets if f"sets.{name}" in deck.texts]
        fields = {
            "contents": " · ".join(names),
            "cards": str(len(cards)),
            "card.owner": str(cards[0].owner or ""),
        }
        box = _drawn(Net.around(cards[0].size, len(cards), thickness), fields, renderer)
        yield f"{number}. {fields['contents'] or deck.title}", on_paper(box, False, setup)[0]
