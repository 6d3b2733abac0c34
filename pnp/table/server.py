"""Listening on a port, and running until Ctrl-C."""

import asyncio
import errno
import os
import socket
from contextlib import suppress

import uvicorn

from pnp.base.errors import PnpError
from pnp.table.house import House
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
        if code in _BUSY:
            raise PnpError(
                f"Port {port} is in use, perhaps by another pnp serve. Stop that, or choose "
                "another with --port. Cards' QR codes open only on port 8642."
            ) from None
        if code == errno.EACCES:
            raise PnpError(f"You may not use port {port}. Choose another with --port.") from None
        why = f" ({os.strerror(code)})" if code and code > 0 else ""
        raise PnpError(
            f'Cannot listen on "{host}"{why}. Give one of this computer\'s addresses, or leave '
            "out --host."
        ) from None
    # asyncio does this only for sockets of its own, and small replies would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, house: House) -> None:
        self._live = Live(house.records)
        config = uvicorn.Config(
            make_app(house, self._live),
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


def run(house: House, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        _Server(house).run([listener])
