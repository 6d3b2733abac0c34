"""A browser's cookies: its seat's token, the host's secret, and the language it chose."""

import re
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from pnp.records.seats import new_secret
from pnp.table.companion import Companion
from pnp.table.languages import choose_language, wanted_languages
from pnp.table.snapshot import Visitor

_SEAT, _HOST, _LANGUAGE = "pnp-seat", "pnp-host", "pnp-language"
_YEAR = 365 * 24 * 60 * 60
_TOKEN = re.compile(r"[\w-]{24}", re.ASCII)


def _token(request: Request) -> str:
    token = request.cookies.get(_SEAT, "")
    return token if _TOKEN.fullmatch(token) else ""


def visitor(request: Request, companion: Companion) -> Visitor:
    chosen = request.query_params.get("lang") or request.cookies.get(_LANGUAGE, "")
    wanted = wanted_languages(f"{chosen},{request.headers.get('accept-language', '')}")
    return Visitor(
        token=_token(request),
        secret=request.cookies.get(_HOST, ""),
        language=choose_language(wanted, companion.catalogs),
        card_language=choose_language(wanted, [*companion.catalogs, *companion.shelf.languages]),
    )


def _set(request: Request, response: Response, companion: Companion, name: str, value: str) -> None:
    public = urlsplit(companion.addresses.public or "")
    secure = public.scheme == "https" and request.url.hostname == public.hostname
    # Lax, or a page opened from the camera app would not know its host.
    response.set_cookie(name, value, _YEAR, secure=secure, httponly=True, samesite="lax")


def pair(request: Request, response: Response, companion: Companion, secret: str) -> None:
    _set(request, response, companion, _HOST, secret)


def remember(request: Request, response: Response, companion: Companion) -> None:
    """The token comes before the seat, so that a lost reply or a double tap cannot lose it."""
    if not _token(request):
        _set(request, response, companion, _SEAT, new_secret())
    if (chosen := request.query_params.get("lang")) in companion.catalogs:
        _set(request, response, companion, _LANGUAGE, str(chosen))
