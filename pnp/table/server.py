"""Listening on a port, and serving in the background until told to stop."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import uvicorn

from pnp.base import cache
from pnp.base.errors import Advice, Option, PnpError
from pnp.records.game import Games
from pnp.records.seats import Seats
from pnp.records.store import Records
from pnp.table.addresses import Addresses, is_loopback, parse_public_url
from pnp.table.companion import Companion
from pnp.table.languages import read_catalogs
from pnp.table.live import Live
from pnp.table.routes import make_app

_BUSY = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


def listen(host: str, port: int) -> socket.socket:
    """Bound before anything is printed, so that no link is shown that would not work."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        why = f" ({os.strerror(code)})" if code and code > 0 else ""
        advice = Advice(
            f'Cannot listen on "{host}"{why}. Give an address of this computer, or leave out ',
            Option("host"),
            ".",
        )
        if code in _BUSY:
            advice = Advice(
                f"Port {port} is in use, perhaps by another pnp. Stop that, or choose one with ",
                Option("port"),
                ". Cards' QR codes open only on port 8642.",
            )
        elif code == errno.EACCES:
            advice = Advice(
                f"You may not use port {port}. Choose another with ", Option("port"), "."
            )
        raise PnpError(advice, kind="port-in-use" if code in _BUSY else "bad-address") from None
    # asyncio does this only for sockets of its own, and small replies would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, companion: Companion) -> None:
        self._live = Live(companion.records)
        config = uvicorn.Config(
            make_app(companion, self._live),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            # An access log would show the host's secret.
            access_log=False,
            log_level="error",
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Wait for no phone: whatever was acknowledged is on the disk already."""
        self._live.close()
        await asyncio.sleep(0.05)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Serving(NamedTuple):
    addresses: Addresses
    secret: str
    named: bool
    """Whether pnp.local is being announced."""
    thread: threading.Thread

    @property
    def players_link(self) -> str:
        return f"{self.addresses.urls()[0]}/"

    @property
    def host_link(self) -> str:
        return f"{self.players_link}host/{self.secret}"


@contextmanager
def serving(
    games: Games,
    host: str,
    port: int,
    mdns: bool,
    warn: Callable[[str], None],
    public_url: str | None = None,
    new_host_link: bool = False,
) -> Iterator[Serving]:
    """The table companion, in a thread of its own until the block ends."""
    public = None if public_url is None else parse_public_url(public_url)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        addresses = Addresses(host, listener.getsockname()[1], public)
        secret = Seats(Records()).host_secret(renew=new_host_link)
        server = _Server(Companion(games, addresses, read_catalogs(warn)))
        if mdns := mdns and not is_loopback(host):
            from pnp.table.announcing import announced

            stack.enter_context(announced(addresses, warn))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Serving(addresses, secret, mdns and not is_loopback(addresses.names()[0]), thread)
        finally:
            server.should_exit = True
            thread.join()
            cache.trim()
