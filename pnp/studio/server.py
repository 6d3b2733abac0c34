"""Running the studio on this computer alone, until Ctrl-C."""

import socket
from contextlib import suppress

import uvicorn

from pnp.studio.guard import Guard
from pnp.studio.routes import make_app
from pnp.studio.session import Studio


def configured(studio: Studio, listener: socket.socket) -> uvicorn.Config:
    return uvicorn.Config(
        Guard(make_app(studio), studio.secret, listener.getsockname()[1]),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        # An access log would show the secret.
        access_log=False,
        log_level="error",
        timeout_graceful_shutdown=3,
    )


def run(studio: Studio, listener: socket.socket) -> None:
    with studio.running, suppress(KeyboardInterrupt):
        uvicorn.Server(configured(studio, listener)).run([listener])
