"""`pnp new`: start a deck of your own."""

from pathlib import Path
from typing import Annotated

import typer

from pnp.base.errors import Problems
from pnp.cli.options import Encoding
from pnp.cli.output import printable, show_warnings

app = typer.Typer()


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="DECK",
            help="faces or face-crime for your own edition; or a table or folder of pictures.",
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Start a deck, or your own edition of a game."""
    from pnp.deck.decoding import Reading
    from pnp.deck.starters import start_deck

    problems = Problems()
    names = start_deck(folder, source, Reading(problems, encoding=encoding))
    show_warnings(problems.warnings)
    print(printable(f"Made {folder}, with {', '.join(names)}."))
    print("deck.toml says what to edit. Then print it with:")
    print(printable(f'  pnp build "{folder}"'))
