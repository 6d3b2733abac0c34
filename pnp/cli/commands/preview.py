"""pnp preview: see the cards without printing them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Unpack

import typer

from pnp.base.errors import PnpError, Problems
from pnp.base.files import write_whole
from pnp.base.phrases import counted
from pnp.cli.flags import DECK_FLAGS, with_flags
from pnp.cli.options import DeckArgument
from pnp.cli.output import show_errors, show_notes, show_warnings
from pnp.library.options import PartOptions

app = typer.Typer()


def _watch(deck: str, options: PartOptions, out: Path, draw: Callable[[list[Path]], None]) -> None:
    from pnp.cli.watching import live_page, saves
    from pnp.deck.manifests import find_deck
    from pnp.library.reading import read_deck

    source = find_deck(deck, Path())
    folders = [source if source.is_dir() else source.parent]
    if translations := options.get("translations"):
        folders.append(Path(translations).parent)
    with suppress(PnpError):
        folders += read_deck(deck, options, Problems()).folders
    page = out.with_suffix(".html")
    write_whole(page, live_page(out))
    print(f"Open {page} in a browser to see each save. Ctrl-C stops.", flush=True)
    with suppress(KeyboardInterrupt):
        for saved in saves(folders, [out, page]):
            try:
                draw(saved)
            except PnpError as error:
                show_errors(error.problems)
                print("The picture stays as it was. Mend that and save again.", flush=True)


@app.command()
@with_flags(*DECK_FLAGS, "only", "edition", "ink", "no_qr")
def preview(
    deck: DeckArgument = "faces",
    out: Annotated[
        Path, typer.Option(metavar="FILE.png", help="The picture, or its folder.")
    ] = Path("output", "preview.png"),
    card: Annotated[str | None, typer.Option(metavar="ID", help="One card, large.")] = None,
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
    **options: Unpack[PartOptions],
) -> None:
    """Draw a deck's cards, or one card, as a picture."""
    from pnp.base import cache
    from pnp.library.jobs import read_look
    from pnp.library.reading import read_part
    from pnp.publish.preview import Previewer

    if out.suffix.lower() != ".png":
        out /= "preview.png"
    options["only"] = [*(options.get("only") or ()), *([card] if card else ())]
    look = read_look(options)
    previewer = Previewer(look, ("front", "back") if backs else ("front",), guides, dpi)

    def draw(saved: list[Path]) -> None:
        previewer.redrawer.saved(saved)
        problems = Problems()
        picture, cards = previewer.picture(read_part(deck, options, problems), problems)
        write_whole(out, picture)
        show_warnings(problems.warnings)
        show_notes(problems.notes)
        print(f"Drew {counted(cards, 'card')} in {out}", flush=True)

    if watch:
        _watch(deck, options, out, draw)
    else:
        draw([])
    cache.trim()
