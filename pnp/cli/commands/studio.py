"""`pnp studio`: make and print a deck in the browser."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def studio(
    deck: Annotated[
        str | None,
        typer.Argument(metavar="[DECK]", help="A deck, table or folder of pictures to open."),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="Default: any that is free.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the PDFs go.")] = Path("output"),
    table_host: Annotated[
        str, typer.Option(metavar="H", help="Where the table listens, once you start it.")
    ] = "0.0.0.0",
    table_port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="Cards' QR codes need 8642.")
    ] = 8642,
) -> None:
    """Make and print a deck in your browser."""
    import sys
    import webbrowser
    from threading import Thread

    from pnp.cli.output import show_warnings
    from pnp.deck.manifests import find_deck
    from pnp.studio import server
    from pnp.studio.guard import LOOPBACK
    from pnp.studio.session import Studio
    from pnp.studio.start import first_screen
    from pnp.table.server import listen

    session = Studio(
        Path.cwd(), out.absolute(), table_host, table_port, lambda line: show_warnings([line])
    )
    screen = "" if deck is None else first_screen(session, find_deck(deck, Path()))
    with listen(LOOPBACK, port) as listener:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/{session.secret}/{screen}"
        print(f"The studio is open, on this computer alone:\n\n  {address}\n")
        print("Your changes are saved as you make them. Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        # A card being typed on must not queue behind a large deck that is being read again.
        sys.setswitchinterval(0.0005)
        server.run(session, listener)
