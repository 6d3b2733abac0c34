"""What a build made and how to print it, in words."""

from collections.abc import Iterator

from pnp.base.phrases import counted
from pnp.publish.build import Job
from pnp.publish.report import Output, Report
from pnp.sheets.paper import INKJET_END, paper_name, usual_margins
from pnp.sheets.setup import NARROW, Offset

_CARDS = {
    "long-edge": "two-sided, flip on the long edge",
    "short-edge": "two-sided, flip on the short edge",
    "fold": "one-sided; fold on the dashed line and glue before you cut",
    "none": "one-sided",
}


def moved(offset: Offset) -> str:
    """Such as "moved 1.5 mm left, 0.2 degrees clockwise"."""
    ways = (
        (offset.x, "mm right", "mm left"),
        (offset.y, "mm down", "mm up"),
        (offset.degrees, "degrees clockwise", "degrees anticlockwise"),
    )
    moves = [f"{abs(by):g} {ahead if by > 0 else back}" for by, ahead, back in ways if by]
    return f"moved {', '.join(moves)}" if moves else "left where they are"


def _how(output: Output, job: Job) -> str:
    if output.role == "rules":
        return f"{counted(output.pages, 'page')}, one- or two-sided"
    if output.role == "backs":
        edge = job.setup.backs.replace("-", " ")
        order = "last sheet first" if job.reverse_backs else "first sheet first"
        return f"on the same sheets, turned over their {edge}, {order}"
    sides = _CARDS[job.setup.backs] if output.role == "cards" else "one-sided"
    return f"{counted(output.sheets, 'sheet')}, {sides}"


def _headline(report: Report, job: Job) -> str:
    if report.cards:
        cards = counted(report.cards, "changed card" if job.changed else "card")
        return f"{report.title}: {cards}."
    if job.changed and any(output.role in ("boards", "rules") for output in report.outputs):
        return f"{report.title}: the cards are the same, and these pages changed."
    if job.changed:
        return f"Nothing changed since the last build into {job.out}."
    return f"{report.title}:"


def _instructions(report: Report, job: Job) -> Iterator[str]:
    yield ""
    for output in report.outputs:
        yield f"  {output.path}"
        yield f"      {_how(output, job)}"
    yield ""
    yield f'Print on {paper_name(job.setup.paper)} paper at actual size (100%), not "fit to page".'
    if job.setup.margins == usual_margins(job.setup.paper) != NARROW:
        yield (
            f"Each end of a sheet is clear for {INKJET_END:g} mm, as many inkjets need. If yours "
            f"prints closer, --margin {NARROW.top:g}mm can save paper."
        )
    if report.cards and job.setup.skip:
        yield f"Put the part-used sheet in first: it keeps {counted(job.setup.skip, 'slot')} empty."
    if report.cards and job.boxes > 1:
        yield f"These are {job.boxes} boxes. Each card has its box's number at its foot."
    if report.cards and job.setup.two_sided:
        offset = job.setup.offset
        if offset == Offset():
            yield "Try one sheet first. If the backs miss their fronts, run: pnp calibrate"
        else:
            yield (
                f"The backs are {moved(offset)} to suit one printer: "
                "do not send these files to a print shop."
            )
    if report.lone_deck:
        yield "These are one player's cards. Each player needs their own: add --players N."


def summary(report: Report, job: Job) -> Iterator[str]:
    yield _headline(report, job)
    if report.outputs:
        yield from _instructions(report, job)
    if report.leftovers:
        names = ", ".join(path.name for path in report.leftovers)
        yield f"Left from an earlier build, and not updated: {names}"
