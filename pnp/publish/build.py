"""One build, from a deck to files that replace the earlier ones together or not at all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from pnp.base import cache
from pnp.base.errors import Problems
from pnp.base.files import staged
from pnp.publish.boxes import box_pages
from pnp.publish.card_sheets import CardFiles, card_outputs, order_of
from pnp.publish.changes import Printed
from pnp.publish.pages import board_pages, page_outputs, rules_pages
from pnp.publish.report import Output, Report, Role, path_of
from pnp.publish.selection import Copy, Selection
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

    @property
    def faces(self) -> tuple[Face, ...]:
        return ("front",) if self.setup.backs == "none" else BOTH_FACES


def file_name(text: str) -> str:
    """`text` as a name that every file system takes."""
    return re.sub(r"[^\w+.-]+", "-", text).strip("-.")[:60] or "deck"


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
            f"There is no earlier build of this deck in {job.out}, so every card counts as "
            "changed.",
            kind="no-earlier-build",
        )
    wanted = [(copy, face) for copy in copies for face in job.faces]
    sides = renderer.sides(order_of(copy, face, job.setup) for copy, face in wanted)
    for (copy, face), side in zip(wanted, sides, strict=True):
        printed.note(copy, face, side)
    return [copy for copy in copies if printed.differs(copy, job.faces)]


def make(selection: Selection, job: Job, problems: Problems, progress: Progress) -> Report:
    """The files of a build, in memory."""
    deck = selection.deck
    stem = job.out / stem_of(selection, job.translated, job.changed)
    printed = Printed(deck, job.out)
    outputs: list[Output] = []
    done = 0

    def drawn(copy: Copy, face: Face, side: Side) -> None:
        nonlocal done
        done += 1
        printed.note(copy, face, side)
        progress(done, len(copies) * len(job.faces))

    with open_renderer(deck, job.look, problems) as renderer:
        copies = (
            _changed(selection.copies, renderer, job, printed) if job.changed else selection.copies
        )
        if copies:
            files = CardFiles(stem, job.split, job.reverse_backs)
            outputs += card_outputs(copies, renderer, job.setup, files, drawn)
        if not job.changed:
            outputs += page_outputs(
                board_pages(selection, renderer, job.setup), deck, stem, "boards"
            )
            outputs += page_outputs(
                rules_pages(selection, renderer, job.setup), deck, stem, "rules"
            )
        if job.box_thickness:
            boxes = box_pages(selection, renderer, job.setup, job.box_thickness)
            outputs += page_outputs(boxes, deck, stem, "box")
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
