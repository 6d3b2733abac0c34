"""pnp build: print a deck."""

from typing import Unpack

import typer

from pnp.base.errors import Problems
from pnp.base.terminal import printable
from pnp.cli.flags import with_flags
from pnp.cli.options import DeckArgument, Json
from pnp.cli.output import show_json, show_notes, show_warnings, worded
from pnp.library.options import BuildOptions

app = typer.Typer()


@app.command()
@with_flags(*BuildOptions.__annotations__)
def build(
    deck: DeckArgument = "faces", as_json: Json = False, **options: Unpack[BuildOptions]
) -> None:
    """Make the PDFs of a deck: its cards, boards and rules."""
    from pnp.cli.progress import progress_bar
    from pnp.cli.summary import summary
    from pnp.library.building import build_deck
    from pnp.library.jobs import read_job
    from pnp.library.reading import read_deck

    job, problems = read_job(options), Problems()
    with progress_bar("Drawing the cards") as progress:
        report = build_deck(read_deck(deck, options, problems), options, job, problems, progress)
    show_warnings(report.warnings)
    if as_json:
        show_json({**report.as_json(worded), "notes": list(map(worded, problems.notes))})
    else:
        print(printable("\n".join(summary(report, job))))
        show_notes(problems.notes)
