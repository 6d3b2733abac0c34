"""`pnp crop`: frame each photo on the faces in it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pnp.base.errors import Advice, Option, PnpError, Problems
from pnp.base.files import place_of, staged
from pnp.base.phrases import counted
from pnp.base.terminal import printable
from pnp.cli.options import Encoding
from pnp.cli.output import show_warnings
from pnp.cli.progress import progress_bar

if TYPE_CHECKING:
    from pnp.deck.model import Deck
    from pnp.library.face_crops import Photo

app = typer.Typer()


@app.command()
def crop(
    deck: Annotated[
        str, typer.Argument(metavar="DECK", help="Your deck, table or folder of photos.")
    ],
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The YuNet model, if you have it already.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Download the model without asking.")] = False,
    encoding: Encoding = None,
) -> None:
    """Find the faces in a deck's photos, and frame each one.

    Your photos are not changed, and never leave this computer.
    """
    from pnp.art.face_finder import require_extra, saved_model
    from pnp.deck.load import load_deck
    from pnp.library.face_crops import own_photos

    require_extra()
    problems, loaded = Problems(), load_deck(deck, encoding=encoding)
    if photos := own_photos(loaded, problems):
        crop_photos(loaded, photos, model or saved_model() or _downloaded(yes), problems, encoding)
    elif not problems.errors:
        print(printable(f"{loaded.title} has no photos of its own to frame."))
    problems.raise_errors()


def _downloaded(agreed: bool) -> Path:
    from pnp.art.face_finder import MODEL_URL, download_model

    if not agreed:
        print(f"Finding faces needs the YuNet model (0.2 MB), once:\n  {MODEL_URL}")
        print("Nothing of yours is sent. Download it now? [y/N] ", end="", flush=True)
        agreed = sys.stdin.readline().strip().lower() in ("y", "yes")
        print(end="" if sys.stdin.isatty() else "\n")
    if not agreed:
        advice = Advice(
            "Nothing was downloaded. To agree, add ", Option("yes"), ". If you have the model, "
            "name its file with ", Option("model"), ".",
        )  # fmt: skip
        raise PnpError(advice, kind="missing-model")
    return download_model()


def crop_photos(
    deck: "Deck",
    photos: Sequence["Photo"],
    model: Path,
    problems: Problems,
    encoding: str | None = None,
) -> None:
    from pnp.art.face_finder import FaceFinder
    from pnp.library.face_crops import find_crops

    finder = FaceFinder(model)
    with progress_bar("Finding faces") as progress:
        found = find_crops(deck, photos, finder.crops, problems, progress, encoding)
    with staged(deck.folders[0]) as staging:
        for path, data in found.files.items():
            staging.write(path, data)
    tables = ", ".join(str(place_of(path)) for path in found.files)
    lines = [f"Framed {counted(found.cropped, 'face')}{f', in {tables}' if tables else ''}."]
    if found.kept:
        lines.append(f"Kept the framing that {counted(found.kept, 'card')} had already.")
    if found.groups:
        lines.append("Each person in these got a row, from left to right. Name them under title:")
        lines += [f"  {place_of(path)} ({count})" for path, count in found.groups.items()]
    if found.nobody:
        lines.append("Found nobody in these, so they stay as they were:")
        lines += [f"  {place_of(path)}" for path in found.nobody]
    print(printable("\n".join(lines)))
    show_warnings(problems.warnings)
