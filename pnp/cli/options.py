"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DeckArgument = Annotated[
    str,
    typer.Argument(
        metavar="[DECK]",
        help="faces, face-crime, a deck folder, a manifest, a table or a folder of pictures.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="A language such as es or pt-BR; en+es for both."),
]
Translations = Annotated[
    Path | None,
    typer.Option("--translations", metavar="FILE", help="A translated table to use as it is."),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The encoding of an old CSV, such as cp1251."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Treat every warning as an error.")]
