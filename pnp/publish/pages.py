"""The files that are not cards: boards and booklets, a page at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pnp.base.lengths import Size
from pnp.deck.model import Deck
from pnp.publish.document import Document
from pnp.publish.report import Output, Role, path_of
from pnp.publish.selection import Selection
from pnp.render import paths
from pnp.render.booklet import booklet_pages, has_room
from pnp.render.renderer import Renderer
from pnp.render.side import Side
from pnp.sheets.setup import SheetSetup

TitledPages = Iterable[tuple[str, Side]]
_A5 = Size(148, 210)


def on_paper(board: Side, grow: bool, setup: SheetSetup) -> tuple[Side, float]:
    """The board centred on the paper, turned its way, and the scale at which it fits."""
    paper = Size(*sorted(setup.paper, reverse=board.size.width > board.size.height))
    scales = (
        (room - 2 * setup.margin) / need for room, need in zip(paper, board.size, strict=True)
    )
    scale = max(min(*scales, float("inf") if grow else 1), 0.01)
    x, y = ((room - need * scale) / 2 for room, need in zip(paper, board.size, strict=True))
    return Side(paper, (f"q {paths.moved(x, y, scale)}", *board.marks, "Q"), board.ink), scale


def _warn_if_shrunk(kind: str, name: str, scale: float, renderer: Renderer) -> None:
    if scale < 0.995:
        renderer.supplies.problems.warn(
            f'The {kind} "{name}" is shrunk to {scale:.0%} to fit. For its full size, '
            f"print --only {name} on larger paper or with a smaller margin."
        )


def board_pages(
    selection: Selection, renderer: Renderer, setup: SheetSetup
) -> Iterator[tuple[str, Side]]:
    for board in selection.boards:
        if template := renderer.template(board.template, board.place):
            scope = renderer.scope(template)
            drawn = renderer.sketch(template, template.size, scope).finish()
            page, scale = on_paper(drawn, template.grow, setup)
            if not template.grow:
                _warn_if_shrunk("board", board.name, scale, renderer)
            title = scope.get(f"texts.{board.name.lower()}.title") or board.name
            yield from [(title, page)] * (selection.owners if board.per_player else 1)


def rules_pages(
    selection: Selection, renderer: Renderer, setup: SheetSetup
) -> Iterator[tuple[str, Side]]:
    paper = Size(*sorted(setup.paper))
    for booklet in selection.booklets:
        if has_room(paper, setup.margin):
            yield from booklet_pages(booklet, paper, setup.margin, renderer)
            continue
        for title, drawn in booklet_pages(booklet, _A5, 0, renderer):
            page, scale = on_paper(drawn, False, setup)
            _warn_if_shrunk("booklet", booklet.name, scale, renderer)
            yield title, page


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
