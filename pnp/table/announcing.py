"""Announcing pnp.local, the name in every card's QR, for as long as the server runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import zeroconf

from pnp.table.addresses import NAME

_GOODBYE_SECONDS = 0.5


@contextmanager
def announced(address: str, port: int, warn: Callable[[str], None]) -> Iterator[None]:
    """Best effort, and in the background: a network that forbids it must not delay the game."""
    stop = threading.Event()

    def announce() -> None:
        try:
            service = zeroconf.ServiceInfo(
                "_http._tcp.local.",
                "pnp._http._tcp.local.",
                port=port,
                parsed_addresses=[address],
                server=f"{NAME}.",
            )
            with zeroconf.Zeroconf(interfaces=[address]) as responder:
                responder.register_service(service)
                stop.wait()
        except (OSError, ValueError, RuntimeError, zeroconf.Error) as error:
            warn(
                f"{NAME} could not be announced ({str(error) or type(error).__name__}), so a "
                "card's QR may not open. Everything else works."
            )

    thread = threading.Thread(target=announce, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_GOODBYE_SECONDS)
