"""pnp check: find every problem in a deck without printing it."""

from dataclasses import replace
from typing import Unpack

import typer

from pnp.base.errors import Problem, Problems
from pnp.base.phrases import counted
from pnp.base.terminal import printable
from pnp.cli.flags import with_flags
from pnp.cli.options import DeckArgument, Json, Strict
from pnp.cli.output import as_flag, show_json, show_notes, show_warnings
from pnp.library.options import CheckOptions

app = typer.Typer()


def _document(problem: Problem) -> dict[str, object]:
    return {
        "kind": problem.kind,
        "severity": problem.severity,
        "file": problem.file,
        "row": problem.row,
        "column": problem.column,
        "place": ": ".join(place.worded(as_flag) for place in problem.places) or None,
        "message": problem.advice.worded(as_flag),
    }


def _show_as_json(problems: Problems, strict: bool) -> None:
    found = [*problems.errors, *problems.warnings]
    found = [replace(each, severity="error") for each in found] if strict else found
    show_json({"problems": list(map(_document, found))})
    raise typer.Exit(any(each.severity == "error" for each in found))


@app.command()
@with_flags(*CheckOptions.__annotations__)
def check(
    deck: DeckArgument = "faces",
    strict: Strict = False,
    as_json: Json = False,
    **options: Unpack[CheckOptions],
) -> None:
    """Find every problem in a deck, without writing anything."""
    from pnp.library.checking import check_deck
    from pnp.library.reading import read_deck

    problems, lines = Problems(), []
    with problems.gathering():
        read = read_deck(deck, options, problems)
        cards = counted(sum(card.count for card in read.cards()), "card")
        lines = [f"{read.title} is ready to print: {cards}.", *check_deck(read, options, problems)]
    if as_json:
        _show_as_json(problems, strict)
    show_warnings(() if strict else problems.warnings)
    problems.raise_errors(strict)
    print(printable("\n".join(lines)))
    show_notes(problems.notes)
