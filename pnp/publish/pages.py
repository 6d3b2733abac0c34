"""The files that are not cards, a page at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pnp.base.errors import Advice, Option
from pnp.base.lengths import Size
from pnp.deck.model import Board, Deck
from pnp.publish.document import Document
from pnp.publish.report import Output, Role, path_of
from pnp.publish.selection import Selection
from pnp.render import paths
from pnp.render.renderer import Renderer
from pnp.render.side import Side
from pnp.sheets.paper import usual_margins
from pnp.sheets.setup import NARROW, SheetSetup

TitledPages = Iterable[tuple[str, Side]]
_UNSEEN_SHRINKING = 0.995


class DrawnBoard(NamedTuple):
    board: Board
    title: str
    side: Side
    grow: bool
    """Whether its size does not matter, so that it may fill the page."""
    number: int
    """Which copy it is, from 1."""


def on_paper(board: Side, grow: bool, setup: SheetSetup) -> tuple[Side, float]:
    """The board centred on the paper, turned its way, and the scale at which it fits."""
    paper = Size(*sorted(setup.paper, reverse=board.size.width > board.size.height))
    area, (width, height) = setup.printable(paper), board.size
    scale = max(min(area.width / width, area.height / height, float("inf") if grow else 1), 0.01)
    x, y = area.centre[0] - width * scale / 2, area.centre[1] - height * scale / 2
    return Side(paper, (f"q {paths.moved(x, y, scale)}", *board.marks, "Q"), board.ink), scale


def warn_if_shrunk(kind: str, name: str, scale: float, renderer: Renderer) -> None:
    if scale < _UNSEEN_SHRINKING:
        advice = Advice(
            f'The {kind} "{name}" is shrunk to {scale:.0%} to fit. For its full size, print ',
            Option("only", name),
            " on larger paper or with a smaller margin.",
        )
        renderer.supplies.problems.warn(advice, kind="shrunk")


def drawn_boards(selection: Selection, renderer: Renderer) -> Iterator[DrawnBoard]:
    for board in selection.boards:
        if template := renderer.template(board.template, board.place):
            scope = renderer.scope(template)
            side = renderer.sketch(template, template.size, scope).finish()
            title = scope.get(f"texts.{board.name.lower()}.title") or board.name
            for index in range(selection.boxes * (selection.owners if board.per_player else 1)):
                yield DrawnBoard(board, title, side, template.grow, index + 1)


def board_page(drawn: DrawnBoard, renderer: Renderer, setup: SheetSetup) -> tuple[str, Side]:
    page, scale = on_paper(drawn.side, drawn.grow, setup)
    if not drawn.grow and scale < _UNSEEN_SHRINKING:
        _, with_narrow_margins = on_paper(drawn.side, False, SheetSetup(setup.paper))
        if setup.margins == usual_margins(setup.paper) and with_narrow_margins == 1:
            # Our own caution shrank it, and the deck is not at fault.
            start = f'The board "{drawn.board.name}" is shrunk to {scale:.0%}. For its full size, '
            margin = Option("margin", f"{NARROW.top:g}mm")
            renderer.supplies.problems.note(Advice(start, "use ", margin, "."))
        else:
            warn_if_shrunk("board", drawn.board.name, scale, renderer)
    return drawn.title, page


def board_pages(
    selection: Selection, renderer: Renderer, setup: SheetSetup
) -> Iterator[tuple[str, Side]]:
    return (board_page(drawn, renderer, setup) for drawn in drawn_boards(selection, renderer))


def page_outputs(pages: TitledPages, deck: Deck, stem: Path, role: Role) -> list[Output]:
    """One file of these pages, or none if there are no pages."""
    document = Document(deck.title, deck.language, None if role == "rules" else "Simplex")
    for title, side in pages:
        document.new_page(side.size)
        document.bookmark(title)
        document.paint(side)
    if not document.pages:
        return []
    return [Output(path_of(stem, role), role, document.pages, document.pages, document.finish())]
