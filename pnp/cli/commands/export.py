"""pnp export: a deck as images, for Tabletop Simulator, or as a small site."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack, cast

import typer

from pnp.base.errors import Problems
from pnp.base.phrases import counted
from pnp.base.terminal import printable
from pnp.cli.flags import DECK_FLAGS, with_flags
from pnp.cli.options import DeckArgument, Json
from pnp.cli.output import show_json, show_notes, show_warnings, worded
from pnp.library.options import PartOptions

if TYPE_CHECKING:
    from pnp.deck.model import Deck
    from pnp.library.exporting import Exported, ExportOptions
    from pnp.publish.build import Progress

    Exporter = Callable[[Deck, ExportOptions, Problems, Progress], Exported]

commands = typer.Typer(no_args_is_help=True)
app = typer.Typer()
app.add_typer(commands, name="export", help="Make images, a Tabletop Simulator table or a site.")

_PART_FLAGS = (*DECK_FLAGS, "only", "edition", "players", "qr_base", "no_qr")
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the files go. Default: a folder in output."),
]


@contextmanager
def _tidy_when_ended() -> Iterator[None]:
    """Take a closed terminal or a kill as Ctrl-C, so that hundreds of drafts are not left."""
    endings = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    fatal = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, signal.default_int_handler)
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


def _exported(export: "Exporter", deck: str, problems: Problems, **given: object) -> "Exported":
    from pnp.cli.progress import progress_bar
    from pnp.library.reading import read_deck

    options = cast("ExportOptions", given)
    with _tidy_when_ended(), progress_bar("Drawing the cards") as progress:
        exported = export(read_deck(deck, options, problems), options, problems, progress)
    show_warnings(problems.warnings)
    return exported


def _images_as_json(exported: "Exported", problems: Problems) -> dict[str, object]:
    files = [
        {"path": str(path), "id": copy.card.id, "set": copy.card.set, "side": face, "count": count}
        for path, copy, face, count in exported.images
    ]
    warnings, notes = list(map(worded, problems.warnings)), list(map(worded, problems.notes))
    return {"files": files, "warnings": warnings, "notes": notes}


def _images_in_words(exported: "Exported", by_set: bool) -> Iterator[str]:
    from pnp.publish.png_export import COUNTS

    folder, paths = exported.folder, {image.path for image in exported.images}
    yield f"Wrote {counted(len(paths), 'image')} to {folder}."
    patterns = ("*/*/back.png", "*/*/fronts/*.png", "*/*/backs/*.png") if by_set else ("*.png",)
    if older := sum(1 for pattern in patterns for _ in folder.glob(pattern)) - len(paths):
        yield f"That folder also holds {counted(older, 'older image')}, not part of this export."
    fronts = [image for image in exported.images if image.face == "front"]
    if by_set:
        yield "Each of these folders is one deck to order:"
        for deck, images in groupby(fronts, lambda image: image.path.parents[1]):
            cards = counted(sum(image.needed for image in images), "card")
            yield f"  {deck.relative_to(folder)}: {cards}"
        yield f"{COUNTS} gives each front's back, and how many of it you need."
    elif several := [image for image in fronts if image.needed != 1]:
        yield "These cards are needed more than once:"
        yield from (f"  {image.needed} x {image.path}" for image in several)


@commands.command()
@with_flags(*_PART_FLAGS, "ink")
def png(
    deck: DeckArgument = "faces",
    out: Out = None,
    dpi: Annotated[
        int | None, typer.Option(min=10, max=2400, metavar="N", help="Default: 300.")
    ] = None,
    bleed: Annotated[str | None, typer.Option(metavar="LENGTH", help="Ink past the cut.")] = None,
    preset: Annotated[
        Literal["game-crafter", "mpc", "mpc-inch"] | None,
        typer.Option(help="The Game Crafter, or MakePlayingCards' 63x88 mm or 2.5x3.5 in cards."),
    ] = None,
    layout: Annotated[
        Literal["flat", "shop"],
        typer.Option(help="shop: a folder for each size and set, with a shared back once."),
    ] = "flat",
    as_json: Json = False,
    **options: Unpack[PartOptions],
) -> None:
    """One image for each side of each card."""
    from pnp.library.exporting import export_images

    problems = Problems()
    own = {"dpi": dpi, "bleed": bleed, "preset": preset, "layout": layout}
    exported = _exported(export_images, deck, problems, out=out, **own, **options)
    if as_json:
        show_json(_images_as_json(exported, problems))
    else:
        print(printable("\n".join(_images_in_words(exported, layout == "shop"))))
        show_notes(problems.notes)


@commands.command()
@with_flags(*_PART_FLAGS, "track")
def tts(
    deck: DeckArgument = "faces",
    out: Out = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where you will put the sheets online."),
    ] = None,
    **options: Unpack[PartOptions],
) -> None:
    """A table that is ready to play in Tabletop Simulator."""
    from pnp.library.exporting import export_table

    problems = Problems()
    exported = _exported(export_table, deck, problems, out=out, url=url, **options)
    print(printable(f"Wrote {exported.start} and its sheets."))
    print("Copy that file into Tabletop Simulator's Saves folder, and load it as a saved game.")
    print("To add the pieces to a table of your own, copy it into Saves/Saved Objects.")
    if url:
        print(printable(f"Put the sheets online at {url}."))
    else:
        print("Leave the sheets where they are. For other players to see them, use --url.")
    show_notes(problems.notes)


@commands.command()
@with_flags(*DECK_FLAGS, "only", "qr_base")
def site(
    deck: DeckArgument = "faces",
    out: Out = None,
    **options: Unpack[PartOptions],
) -> None:
    """A page for each card, to put online behind --qr-base."""
    from pnp.library.exporting import export_pages

    problems = Problems()
    exported = _exported(export_pages, deck, problems, out=out, **options)
    print(printable(f"Wrote {exported.start} and a page for each card."))
    address = options.get("qr_base") or "ITS-ADDRESS"
    print(
        printable(f"Put the folder online, then print with: pnp build {deck} --qr-base {address}")
    )
    show_notes(problems.notes)
