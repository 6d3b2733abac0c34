"""What every request passes first: our own name, our own pages, and a size limit."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.table.addresses import Addresses
from pnp.table.headers import adding_headers

# Room for the form's other fields beside a photo that is just within the limit.
_FORM_BYTES = MB // 10
_HEADERS = {
    # Inline styles carry only numbers and colours that the server has parsed.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class TooLarge(Exception):
    """Raised to whoever is reading a request's body, once it is known to be over the limit."""


def _split(url: str) -> tuple[str, str]:
    """The name in an address, and the name with its port."""
    try:
        parts = urlsplit(url)
        return ("", "") if "@" in parts.netloc else (parts.hostname or "", parts.netloc.lower())
    except ValueError:
        return "", ""


class Gate:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self.app = app
        self.addresses = addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        app = self._refusal(scope["method"], headers) or self.app
        await app(scope, _limited(receive, headers), adding_headers(send, _HEADERS))

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        name, here = _split(f"//{headers.get('host', '')}")
        if not self.addresses.is_ours(name):
            return PlainTextResponse(
                "This is not one of pnp's addresses. Use one that `pnp serve` printed. Behind a "
                "tunnel, start it with --public-url.",
                400,
            )
        if method not in ("GET", "HEAD") and not self._from_our_page(headers, here):
            return PlainTextResponse("This came from another site, so nothing was changed.", 403)
        return None

    def _from_our_page(self, headers: Headers, here: str) -> bool:
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return False
        source = headers.get("origin") or headers.get("referer")
        # Browsers always say where a post is from. A tunnel may have rewritten the Host.
        return source is None or _split(source)[1] in (
            here,
            _split(self.addresses.public or f"//{here}")[1],
        )


def _limited(receive: Receive, headers: Headers) -> Receive:
    photo = headers.get("content-type", "").startswith("multipart/")
    limit = _FORM_BYTES + (UPLOAD_BYTES if photo else 0)
    announced, received = int(headers.get("content-length", 0)), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        if announced > limit:
            raise TooLarge
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise TooLarge
        return message

    return receive_within_limit
