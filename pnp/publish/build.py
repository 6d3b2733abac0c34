"""One build, from a deck to files that replace the earlier ones together or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from pnp.base import cache
from pnp.base.errors import Problems
from pnp.base.files import staged
from pnp.publish.card_sheets import CardFiles, card_outputs, order_of, sheets_for
from pnp.publish.changes import Printed
from pnp.publish.further import with_further_cards
from pnp.publish.pages import board_page, drawn_boards, page_outputs
from pnp.publish.report import Output, Report, Role, path_of
from pnp.publish.rules import PRINTING_CHAPTER, rules_pages
from pnp.publish.selection import Copy, Selection, in_boxes
from pnp.render.many_sides import many_sides
from pnp.render.renderer import BOTH_FACES, Face, Renderer, open_renderer
from pnp.render.side import Side
from pnp.render.sketch import Look
from pnp.sheets.setup import SheetSetup

Progress = Callable[[int, int], None]
"""Hears how many sides are done, of how many."""


@dataclass(frozen=True, slots=True)
class Job:
    out: Path
    setup: SheetSetup
    look: Look
    translated: bool = False
    split: bool = False
    reverse_backs: bool = False
    changed: bool = False
    box_thickness: float | None = None
    """The thickness of one card, when tuck boxes are wanted."""
    strict: bool = False
    boxes: int = 1
    """How many of everything."""

    @property
    def faces(self) -> tuple[Face, ...]:
        return ("front",) if self.setup.backs == "none" else BOTH_FACES


def file_name(text: str) -> str:
    """`text` as a name that every file system takes."""
    name = re.sub(r"[^\w+.-]+", "-", text).strip("-.")[:60].rstrip(".") or "deck"
    # Windows keeps these for devices, with any ending.
    return re.sub(r"(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", r"\1_", name)


def stem_of(selection: Selection, translated: bool, changed: bool = False) -> str:
    """How the names of files begin. A part of the box never takes the name of the whole."""
    deck = selection.deck
    language = "+".join(deck.languages) if translated else None
    part = "changed" if changed else "part" if selection.partial else None
    return "-".join(file_name(w) for w in (deck.id, language, selection.edition, part) if w)


def _leftovers(stem: Path, outputs: Sequence[Output]) -> tuple[Path, ...]:
    written = {output.role for output in outputs}
    others = (path_of(stem, role) for role in get_args(Role) if role not in written)
    return tuple(path for path in others if path.is_file())


def _changed(copies: Sequence[Copy], renderer: Renderer, job: Job, printed: Printed) -> list[Copy]:
    if not printed.before:
        renderer.supplies.problems.warn(
            f"There is no earlier build of this deck in {job.out}, so everything counts as "
            "changed.",
            kind="no-earlier-build",
        )
    wanted = [(copy, face) for copy in copies for face in job.faces]
    with many_sides(renderer, (order_of(*each, job.setup) for each in wanted)) as sides:
        for (copy, face), side in zip(wanted, sides, strict=True):
            printed.note(copy, face, side)
    return [copy for copy in copies if printed.differs(copy, job.faces)]


def _boards(
    selection: Selection, renderer: Renderer, job: Job, printed: Printed
) -> Iterator[tuple[str, Side]]:
    for drawn in drawn_boards(selection, renderer):
        look = drawn.side.fingerprint()
        if printed.page_differs("board", drawn.number, drawn.board.name, look) or not job.changed:
            yield board_page(drawn, renderer, job.setup)


def _look_of(pages: Sequence[tuple[str, Side]], renderer: Renderer) -> str:
    """The page on printing counts by its wording alone: its figures differ with every build."""
    texts = renderer.deck.texts
    wording = [each.text for key, each in texts.items() if key.startswith(f"{PRINTING_CHAPTER}.")]
    heading = renderer.scope().get(f"texts.{PRINTING_CHAPTER}.title") or PRINTING_CHAPTER
    return cache.digest(*wording, *(side.fingerprint() for at, side in pages if at != heading))


def _rules(
    selection: Selection, renderer: Renderer, job: Job, printed: Printed, sheets: int
) -> Iterator[tuple[str, Side]]:
    count = 0
    for booklet in selection.booklets:
        alone = replace(selection, booklets=(booklet,))
        pages = list(rules_pages(alone, renderer, job.setup, sheets, job.split))
        look = _look_of(pages, renderer)
        for box in range(1, selection.boxes + 1):
            if printed.page_differs("rules", box, booklet.name, look) or not job.changed:
                if count % 2 and selection.boxes > 1:
                    # Printed two-sided, no copy may start on the back of another.
                    yield pages[0][0], Side(pages[0][1].size, ())
                count = len(pages)
                yield from pages


def make(selection: Selection, job: Job, problems: Problems, progress: Progress) -> Report:
    """The files of a build, in memory."""
    one_box, selection, deck = selection, in_boxes(selection, job.boxes), selection.deck
    stem = job.out / stem_of(selection, job.translated, job.changed)
    printed = Printed(deck, job.out)
    outputs: list[Output] = []
    done, faces = 0, len(job.faces)

    def drawn(copy: Copy, face: Face, side: Side) -> None:
        nonlocal done
        done += 1
        printed.note(copy, face, side)
        progress(done, len(copies) * faces)

    with open_renderer(deck, job.look, problems) as renderer:
        one_box, selection = (
            with_further_cards(each, renderer, "back" in job.faces) for each in (one_box, selection)
        )
        copies = (
            _changed(selection.copies, renderer, job, printed) if job.changed else selection.copies
        )
        if copies:
            files = CardFiles(stem, job.split, job.reverse_backs)
            outputs += card_outputs(copies, renderer, job.setup, files, drawn)
        sheets = sum(output.sheets for output in outputs)
        if job.changed:
            sheets = len(sheets_for(selection.copies, job.setup))
        outputs += page_outputs(_boards(selection, renderer, job, printed), deck, stem, "boards")
        rules = _rules(selection, renderer, job, printed, sheets)
        outputs += page_outputs(rules, deck, stem, "rules")
        if job.box_thickness:
            from pnp.publish.boxes import box_pages

            boxes = list(box_pages(one_box, renderer, job.setup, job.box_thickness))
            outputs += page_outputs(boxes * job.boxes, deck, stem, "box")
    if not (outputs or job.changed or problems.errors):
        problems.error(
            f"{deck.title} has no cards to print. Add rows with a count above 0.", kind="no-cards"
        )
    problems.raise_errors(job.strict)
    lone = (
        selection.owners == 1
        and not selection.partial
        and any(each.per_player for each in deck.sets)
    )
    leftovers = _leftovers(stem, outputs)
    return Report(
        deck.title, tuple(outputs), len(copies), lone, leftovers, problems.warnings, printed
    )


def save(report: Report, folder: Path) -> None:
    with staged(folder) as staging:
        for output in report.outputs:
            staging.write(output.path, output.data)
        staging.write(report.printed.path, report.printed.encoded())
    cache.trim()
