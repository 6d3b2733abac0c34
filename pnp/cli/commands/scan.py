"""`pnp scan`: look up cards by code, address or photo."""

from typing import Annotated

import typer

from pnp.cli.options import Json, Language

app = typer.Typer()


@app.command()
def scan(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="CODE|URL|PHOTO...",
            help="The code beside a card's QR, the address in the QR, or a photo of some cards.",
        ),
    ],
    deck: Annotated[
        str | None,
        typer.Option("--deck", metavar="DECK", help="A deck that was not built on this computer."),
    ] = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Show what each card is, and its record in your games."""
    from pnp.cli.card_records import look_up, show_scan

    show_scan(look_up(sources, deck, language), as_json)
