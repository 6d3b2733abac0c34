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
    from contextlib import ExitStack

    from pnp.cli.invitation import invite
    from pnp.cli.output import show_warnings
    from pnp.records.seats import Seats
    from pnp.records.store import Records
    from pnp.table import announcing, server
    from pnp.table.addresses import Addresses, is_loopback, parse_public_url
    from pnp.table.house import House
    from pnp.table.languages import read_catalogs

    def warn(message: str) -> None:
        show_warnings([message])

    public = None if public_url is None else parse_public_url(public_url)
    with ExitStack() as stack:
        listener = stack.enter_context(server.listen(host, port))
        addresses = Addresses(host, listener.getsockname()[1], public)
        secret = Seats(Records()).host_secret(renew=new_host_link)
        house = House(addresses, read_catalogs(warn))
        best = addresses.names()[0]
        if named := not (no_mdns or is_loopback(best)):
            stack.enter_context(announcing.announced(best, addresses.port, warn))
        invite(addresses, secret, named)
        server.run(house, listener)
