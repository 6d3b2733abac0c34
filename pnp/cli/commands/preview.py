"""pnp preview: see the cards without printing them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from pnp.base.errors import PnpError, Problems
from pnp.base.files import write_whole
from pnp.cli import options, printing
from pnp.cli.output import counted, show_errors, show_warnings

app = typer.Typer()


def _watch(wanted: printing.Wanted, out: Path, draw: Callable[[], None]) -> None:
    from pnp.cli.watching import live_page, saves
    from pnp.deck.manifests import find_deck

    source = find_deck(wanted.deck, Path())
    folders = [source if source.is_dir() else source.parent]
    folders += [wanted.translations.parent] if wanted.translations else []
    with suppress(PnpError):
        folders += wanted.select(Problems()).deck.folders
    page = out.with_suffix(".html")
    write_whole(page, live_page(out))
    print(f"Open {page} in a browser to see each save. Ctrl-C stops.", flush=True)
    with suppress(KeyboardInterrupt):
        for _ in saves(folders, [out, page]):
            try:
                draw()
            except PnpError as error:
                show_errors(error.problems)
                print("The picture stays as it was. Mend that and save again.", flush=True)


@app.command()
def preview(
    deck: options.DeckArgument = "faces",
    out: Annotated[
        Path, typer.Option(metavar="FILE.png", help="The picture, or its folder.")
    ] = Path("output", "preview.png"),
    card: Annotated[str | None, typer.Option(metavar="ID", help="One card, large.")] = None,
    only: printing.Only = None,
    backs: Annotated[
        bool, typer.Option("--backs", help="Show each back beside its front.")
    ] = False,
    guides: Annotated[
        bool, typer.Option("--guides", help="Show the cut (red) and the safe area (blue).")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Redraw whenever you save.")] = False,
    dpi: Annotated[
        int | None, typer.Option(min=10, max=1200, metavar="N", help="Default: to suit a screen.")
    ] = None,
    edition: printing.EditionName = None,
    template: printing.TemplateName = None,
    size: printing.CardSize = None,
    language: options.Language = None,
    translations: options.Translations = None,
    encoding: options.Encoding = None,
    ink: printing.InkMode = "full",
    no_qr: printing.NoQr = False,
) -> None:
    """Draw a deck's cards, or one card, as a picture."""
    from pnp.base import cache
    from pnp.publish.preview import Previewer

    if out.suffix.lower() != ".png":
        out /= "preview.png"
    names = [*(only or ()), *([card] if card else ())]
    wanted = printing.Wanted(
        deck, language, translations, edition, None, names, encoding, template, size
    )
    look = printing.read_look(ink, None, no_qr)
    previewer = Previewer(look, ("front", "back") if backs else ("front",), guides, dpi)

    def draw() -> None:
        problems = Problems()
        picture, cards = previewer.picture(wanted.select(problems), problems)
        write_whole(out, picture)
        show_warnings(problems.warnings)
        print(f"Drew {counted(cards, 'card')} in {out}", flush=True)

    if watch:
        _watch(wanted, out, draw)
    else:
        draw()
    cache.trim()
