"""The files of cards: fronts, backs and marks, sheet by sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pnp.base.shapes import overhang
from pnp.publish.document import DUPLEX, Document
from pnp.publish.report import Output, Placement, Role, path_of
from pnp.publish.selection import Copy
from pnp.publish.sheet_marks import back_marks, box_badge, front_marks, setting_for
from pnp.render.many_sides import many_sides
from pnp.render.renderer import Face, Order, Renderer
from pnp.render.side import Side
from pnp.sheets.imposition import BACK_OVERRUN, Sheet, impose, shifted
from pnp.sheets.setup import SheetSetup


class Page(NamedTuple):
    sheet: Sheet
    number: int
    """The sheet's, from 1."""
    faces: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class CardFiles:
    """Where the cards go. `stem` is the path before `-cards.pdf`."""

    stem: Path
    split: bool = False
    reverse_backs: bool = False


def order_of(copy: Copy, face: Face, setup: SheetSetup) -> Order:
    bleed = max(setup.outer_bleed, 0 if face == "front" else BACK_OVERRUN)
    if copy.shape != "rect":
        bleed = overhang(copy.shape, copy.size, bleed)
    return Order(copy.card, face, copy.owner, bleed)


def sheets_for(copies: Sequence[Copy], setup: SheetSetup) -> list[Sheet]:
    return impose([copy.size for copy in copies], setup, [copy.shape for copy in copies])


def _pages(sheets: Sequence[Sheet], setup: SheetSetup, files: CardFiles) -> dict[Role, list[Page]]:
    def pages(*faces: Face) -> list[Page]:
        return [Page(sheet, number, faces) for number, sheet in enumerate(sheets, 1)]

    if not setup.two_sided:
        return {"cards": pages("front", "back") if setup.backs == "fold" else pages("front")}
    fronts, backs = pages("front"), pages("back")
    if files.split:
        return {"fronts": fronts, "backs": backs[::-1] if files.reverse_backs else backs}
    return {"cards": [page for pair in zip(fronts, backs, strict=True) for page in pair]}


def card_outputs(
    copies: Sequence[Copy],
    renderer: Renderer,
    setup: SheetSetup,
    files: CardFiles,
    drawn: Callable[[Copy, Face, Side], None],
) -> Iterator[Output]:
    """The files for these copies. `drawn` hears of each side as it is painted."""
    deck = renderer.deck
    sheets = sheets_for(copies, setup)
    for role, pages in _pages(sheets, setup, files).items():
        duplex = DUPLEX.get(setup.backs) if role == "cards" else None
        document = Document(deck.title, deck.language, duplex or "Simplex")
        orders = (
            order_of(copies[slot.card], face, setup)
            for page in pages
            for face in page.faces
            for slot in page.sheet.slots
        )
        placements = []
        with many_sides(renderer, orders) as sides:
            for page in pages:
                document.new_page(setup.paper)
                for face in page.faces:
                    for slot in page.sheet.slots:
                        copy, side = copies[slot.card], next(sides)
                        spot = (
                            slot.front
                            if face == "front"
                            else shifted(slot.back, setup.offset, setup.paper)
                        )
                        owner = f" {copy.owner}" if copy.owner else ""
                        document.bookmark(deck.set_title(copy.card.set) + owner)
                        setting = setting_for(spot, side.size)
                        document.paint(side, setting)
                        if copy.box and face == "front":
                            document.paint(box_badge(copy.box, side.size, copy.shape), setting)
                        placements.append(Placement(copy, face, document.pages, spot))
                        drawn(copy, face, side)
                number = f"{page.number}/{len(sheets)}"
                marks = front_marks if "front" in page.faces else back_marks
                document.paint(marks(page.sheet, (f"{deck.title} · {number}", number), setup))
        path = path_of(files.stem, role)
        used = 0 if role == "backs" else len(sheets)
        yield Output(path, role, len(pages), used, document.finish(), tuple(placements))
