"""What every request passes first: our own address, the secret, our own pages, a size limit."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.table.headers import adding_headers

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; style-src 'self' "
    "'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # The address holds the secret.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TOO_LARGE = f"The limit for a file is {UPLOAD_BYTES // MB} MB."


class Guard:
    """The secret is in the path, since a cookie would also go to every other port."""

    def __init__(self, app: ASGIApp, secret: str, port: int) -> None:
        self._app = app
        self._secret = secret.encode()
        suffixes = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + suffix for name in (LOOPBACK, "localhost") for suffix in suffixes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(scope) or self._app)(scope, receive, adding_headers(send, _HEADERS))

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("This is not the studio's address.", 400)
        given = scope["path"].lstrip("/").partition("/")[0].encode(errors="replace")
        if not secrets.compare_digest(given, self._secret):
            return PlainTextResponse("Open the whole address that pnp studio printed.", 403)
        # A link to the whole address may be followed from anywhere. Nothing else may.
        followed = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed
        if foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This came from another site, so nothing was done.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("Say how long the request is.", 411)
        if int(headers.get("content-length", 0)) > UPLOAD_BYTES:
            return PlainTextResponse(_TOO_LARGE, 413)
        return None
