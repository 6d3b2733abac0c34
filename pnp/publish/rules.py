"""A build's booklets, which are told what the build is so that they can say how to print it."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.base.lengths import Box, Size
from pnp.deck.bilingual import deck_in
from pnp.publish.pages import on_paper, warn_if_shrunk
from pnp.publish.selection import Selection
from pnp.render.renderer import Renderer
from pnp.render.side import Side
from pnp.sheets.paper import paper_name
from pnp.sheets.setup import Margins, SheetSetup

PRINTING_CHAPTER = "printing"
_A5 = Size(148, 210)
_LEAST = Margins(13.5, 15, 13.5, 15)


def _facts(selection: Selection, setup: SheetSetup, sheets: int, split: bool) -> dict[str, str]:
    split = split and setup.two_sided
    boards = sum(selection.owners if each.per_player else 1 for each in selection.boards)
    return {
        "print.paper": paper_name(setup.paper),
        "print.backs": "split" if split else setup.backs,
        "print.duplex": "yes" if setup.two_sided and not split else "",
        "print.bleed": "yes" if setup.bleed else "",
        "print.sheets": str(sheets or ""),
        "print.boards": str(boards * selection.boxes or ""),
        "print.players": str(selection.owners if selection.owners > 1 else ""),
    }


def _type_area(paper: Size, printable: Box) -> Box:
    usual = _LEAST.inside(paper)
    x, y = max(usual.x, printable.x), max(usual.y, printable.y)
    return Box(x, y, min(usual.right, printable.right) - x, min(usual.bottom, printable.bottom) - y)


def rules_pages(
    selection: Selection,
    renderer: Renderer,
    setup: SheetSetup,
    sheets: int = 0,
    split: bool = False,
) -> Iterator[tuple[str, Side]]:
    """Each page with its chapter's title. `sheets` counts the sheets of cards."""
    if not selection.booklets:
        return
    from pnp.render.booklet import BookletPress, is_roomy

    paper = Size(*sorted(setup.paper))
    area = _type_area(paper, setup.printable(paper))
    if shrunk := not is_roomy(area):
        paper, area = _A5, _LEAST.inside(_A5)
    whole = selection.whole
    count, title = 0, ""
    for index, speaker in enumerate(renderer.in_each_language):
        if count % 2:
            # Printed two-sided, the second language must not start on the back of the first.
            yield title, Side(Size(*sorted(setup.paper)), ())
        uncut = deck_in(whole, index) if whole.second_texts else whole
        press = BookletPress(speaker, uncut, paper, area, _facts(selection, setup, sheets, split))
        left_out = PRINTING_CHAPTER if index else ""
        for booklet in selection.booklets:
            chapters = tuple(each for each in booklet.chapters if each != left_out)
            for title, page in press.pages(replace(booklet, chapters=chapters)):
                if shrunk:
                    page, scale = on_paper(page, False, setup)
                    warn_if_shrunk("booklet", booklet.name, scale, renderer)
                count += 1
                yield title, page
