"""The files of cards: fronts, backs and marks, sheet by sheet."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pnp.base.errors import PnpError
from pnp.publish.document import DUPLEX, Document
from pnp.publish.report import Output, Placement, Role, path_of
from pnp.publish.selection import Copy
from pnp.render import paths
from pnp.render.renderer import Face, Order, Renderer
from pnp.render.side import Mark, Side
from pnp.sheets.imposition import BACK_OVERRUN, Sheet, impose, shifted
from pnp.sheets.marks import cut_marks, label_box
from pnp.sheets.setup import SheetSetup
from pnp.typeset.fit import fit_text
from pnp.typeset.style import TextStyle

_LABEL = TextStyle(font="sans", weight=400, size=6.5, min_size=4)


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
    bleed = setup.bleed if face == "front" else max(setup.bleed, BACK_OVERRUN)
    return Order(copy.card, face, copy.owner, bleed)


def _pages(sheets: Sequence[Sheet], setup: SheetSetup, files: CardFiles) -> dict[Role, list[Page]]:
    def pages(*faces: Face) -> list[Page]:
        return [Page(sheet, number, faces) for number, sheet in enumerate(sheets, 1)]

    if not setup.two_sided:
        return {"cards": pages("front", "back") if setup.backs == "fold" else pages("front")}
    fronts, backs = pages("front"), pages("back")
    if files.split:
        return {"fronts": fronts, "backs": backs[::-1] if files.reverse_backs else backs}
    return {"cards": [page for pair in zip(fronts, backs, strict=True) for page in pair]}


def _margins(sheet: Sheet, label: str, setup: SheetSetup) -> Side:
    cuts = cut_marks(sheet, setup)
    pens = (
        (cuts.guides, "0.78 G 0.1 w"),
        (cuts.ticks, "0 G 0.15 w"),
        (cuts.crease, f"0.3 G {paths.pen(0.2, dashed=True)}"),
    )
    marks: list[Mark] = [f"q {pen} {paths.segments(lines)} S Q" for lines, pen in pens if lines]
    if setup.marks != "none" and (box := label_box(sheet, setup)):
        # The label is a courtesy: a title that will not fit there is no reason to fail.
        with suppress(PnpError):
            block = fit_text(label, "en", _LABEL, max(box.size), min(box.size))
            middle = (max(box.size) / 2, block.height / 2)
            turn = paths.turned(0 if box.width > box.height else -90, middle, box.centre)
            marks += [f"q 0.45 g {turn}", block, "Q"]
    return Side(setup.paper, tuple(marks))


def card_outputs(
    copies: Sequence[Copy],
    renderer: Renderer,
    setup: SheetSetup,
    files: CardFiles,
    drawn: Callable[[Copy, Face, Side], None],
) -> Iterator[Output]:
    """The files for these copies. `drawn` hears of each side as it is painted."""
    deck = renderer.deck
    sheets = impose([copy.size for copy in copies], setup)
    for role, pages in _pages(sheets, setup, files).items():
        duplex = DUPLEX.get(setup.backs) if role == "cards" else None
        document = Document(deck.title, deck.language, duplex or "Simplex")
        sides = renderer.sides(
            order_of(copies[slot.card], face, setup)
            for page in pages
            for face in page.faces
            for slot in page.sheet.slots
        )
        placements = []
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
                    document.put(side, spot)
                    placements.append(Placement(copy, face, document.pages, spot))
                    drawn(copy, face, side)
            if "front" in page.faces:
                label = f"{deck.title} · {page.number}/{len(sheets)}"
                document.paint(_margins(page.sheet, label, setup))
        path = path_of(files.stem, role)
        used = 0 if role == "backs" else len(sheets)
        yield Output(path, role, len(pages), used, document.finish(), tuple(placements))
