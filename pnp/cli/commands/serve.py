"""`pnp serve`: the table companion, for a TV and the players' phones."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="H", help="Listen on this address alone.")
    ] = "0.0.0.0",
    port: Annotated[
        int,
        typer.Option("--port", metavar="N", min=0, max=65535, help="Cards' QR codes need 8642."),
    ] = 8642,
    no_mdns: Annotated[bool, typer.Option("--no-mdns", help="Do not announce pnp.local.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option("--public-url", metavar="URL", help="Your own tunnel, for a video call."),
    ] = None,
    new_host_link: Annotated[
        bool, typer.Option("--new-host-link", help="Shut out everyone who has the old link.")
    ] = False,
) -> None:
    """Run the game from phones, with the board on a TV."""
    from contextlib import suppress

    from pnp.cli.invitation import invite
    from pnp.cli.output import show_warnings
    from pnp.games import all_games
    from pnp.table.server import serving

    def warn(message: str) -> None:
        show_warnings([message])

    with (
        serving(all_games(), host, port, not no_mdns, warn, public_url, new_host_link) as table,
        suppress(KeyboardInterrupt),
    ):
        invite(table.addresses, table.secret, table.named)
        # On Windows, Ctrl-C does not end a wait that has no limit.
        while table.thread.is_alive():
            table.thread.join(0.2)
