"""pnp export: a deck as images, for Tabletop Simulator, or as a small site."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

import typer

from pnp.base.errors import Problems
from pnp.cli.flags import DECK_FLAGS, with_flags
from pnp.cli.options import DeckArgument, Json
from pnp.cli.output import counted, printable, show_json, show_warnings, worded
from pnp.library.options import PartOptions, read_length

if TYPE_CHECKING:
    from pnp.publish.exporting import Export

commands = typer.Typer(no_args_is_help=True)
app = typer.Typer()
app.add_typer(commands, name="export", help="Make images, a Tabletop Simulator object or a site.")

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


@contextmanager
def _exporting(
    kind: str, deck: str, options: PartOptions, out: Path | None, dpi: int = 300
) -> Iterator["Export"]:
    from pnp.cli.progress import progress_bar
    from pnp.deck.shelf import remember
    from pnp.library.jobs import read_look
    from pnp.library.reading import is_translated, read_part
    from pnp.publish.build import stem_of
    from pnp.publish.exporting import exporting

    look, problems = read_look(options, dpi), Problems()
    selection = read_part(deck, options, problems)
    stem = stem_of(selection, is_translated(options))
    folder = out or Path("output", f"{stem}-{kind}")
    with (
        _tidy_when_ended(),
        progress_bar("Drawing the cards") as progress,
        exporting(selection, look, folder, problems, progress) as export,
    ):
        yield export
    remember(selection.deck, options.get("encoding"))
    show_warnings(problems.warnings)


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
    as_json: Json = False,
    **options: Unpack[PartOptions],
) -> None:
    """One image for each side of each card."""
    from pnp.publish.png_export import SHOPS, export_png

    if preset and bleed:
        raise typer.BadParameter("--preset sets the bleed itself. Leave out --bleed.")
    bleed_mm, dpi = read_length("bleed", bleed or "0", 0, 10), dpi or 300
    with _exporting("png", deck, options, out, max(dpi, 300)) as export:
        files = export_png(export, dpi, bleed_mm, SHOPS[preset] if preset else None)
    if as_json:
        warnings = export.renderer.supplies.problems.warnings
        show_json({"files": files, "warnings": list(map(worded, warnings))})
        return
    print(f"Wrote {counted(len(files), 'image')} to {export.folder}.")
    if older := sum(1 for _ in export.folder.glob("*.png")) - len(files):
        print(f"That folder also holds {counted(older, 'older image')}, not part of this export.")
    if several := [each for each in files if each["count"] != 1 and each["side"] == "front"]:
        print("These cards are needed more than once:")
        print(printable("\n".join(f"  {each['count']} x {each['path']}" for each in several)))


@commands.command()
@with_flags(*_PART_FLAGS)
def tts(
    deck: DeckArgument = "faces",
    out: Out = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Where you will put the sheets online."),
    ] = None,
    **options: Unpack[PartOptions],
) -> None:
    """Sheets and a saved object for Tabletop Simulator."""
    from pnp.library.jobs import read_site
    from pnp.publish.tts_export import export_tts

    if url:
        # A folder's name may have spaces, which an address writes as %20.
        url = read_site("url", url.strip().replace(" ", "%20"))
    with _exporting("tts", deck, options, out) as export:
        path = export_tts(export, url)
    print(f"Wrote {path} and its sheets.")
    print("Copy that file into Tabletop Simulator's Saves/Saved Objects folder.")
    if url:
        print(printable(f"Put the sheets online at {url}."))
    else:
        print("Leave the sheets where they are. For other players to see them, use --url.")


@commands.command()
@with_flags(*DECK_FLAGS, "only", "qr_base")
def site(
    deck: DeckArgument = "faces",
    out: Out = None,
    **options: Unpack[PartOptions],
) -> None:
    """A page for each card, to put online behind --qr-base."""
    from pnp.publish.site_export import export_site

    with _exporting("site", deck, options, out) as export:
        index = export_site(export)
    print(f"Wrote {index} and a page for each card.")
    address = options.get("qr_base") or "ITS-ADDRESS"
    print(
        printable(f"Put the folder online, then print with: pnp build {deck} --qr-base {address}")
    )
