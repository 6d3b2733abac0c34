"""Announcing pnp.local, the name in every card's QR, for as long as the server runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import zeroconf

from pnp.table.addresses import NAME, Addresses, is_loopback

_GOODBYE_SECONDS = 0.5
_LOOK_SECONDS = 5


@contextmanager
def announced(addresses: Addresses, warn: Callable[[str], None]) -> Iterator[None]:
    """Best effort, and in the background: a network that forbids it must not delay the game."""
    stop = threading.Event()

    def wait_for_another(address: str) -> None:
        while not stop.wait(_LOOK_SECONDS) and addresses.names()[0] == address:
            pass

    def announce() -> None:
        while not stop.is_set():
            if is_loopback(address := addresses.names()[0]):
                wait_for_another(address)
                continue
            try:
                service = zeroconf.ServiceInfo(
                    "_http._tcp.local.",
                    "pnp._http._tcp.local.",
                    port=addresses.port,
                    parsed_addresses=[address],
                    server=f"{NAME}.",
                )
                with zeroconf.Zeroconf(interfaces=[address]) as responder:
                    responder.register_service(service)
                    wait_for_another(address)
            except (OSError, ValueError, RuntimeError, zeroconf.Error) as error:
                warn(
                    f"{NAME} could not be announced ({str(error) or type(error).__name__}), so a "
                    "card's QR may not open. Everything else works."
                )
                wait_for_another(address)

    thread = threading.Thread(target=announce, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_GOODBYE_SECONDS)
