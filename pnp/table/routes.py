"""The server's addresses. They are a promise: docs/table.md lists every one."""

import json
from functools import partial
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pnp.base.errors import PnpError
from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.base.phrases import Phrase, Refusal
from pnp.records import exports
from pnp.records.database import UnusableRecords
from pnp.records.seats import same_secret
from pnp.records.store import NoSuchGame, Stale
from pnp.table import lookups, visitors
from pnp.table.addresses import NAME
from pnp.table.gate import Gate, TooLarge
from pnp.table.house import HOST_PAGES, LIVE_PAGES, STATIC, House
from pnp.table.live import Live
from pnp.table.lookups import NotFound
from pnp.table.moves import carry_out, only_host
from pnp.table.pictures import card_png
from pnp.table.slips import NotAllowed, Slip, incomplete, read_slip

_FONT = files("fontpkg_vollkorn") / "files" / "Vollkorn[wght].ttf"
_KEEP = {"Cache-Control": "max-age=86400"}
_STATUS: dict[type, int] = {NotAllowed: 403, NotFound: 404, NoSuchGame: 404, Stale: 409}


def _reasons(error: PnpError) -> tuple[object, ...]:
    return (error.reason,) if isinstance(error, Refusal) else error.messages


class _Static(StaticFiles):
    """Pages ask for these by release, so a phone may keep them."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_KEEP)
        return response


class Routes:
    def __init__(self, house: House, live: Live) -> None:
        self.house = house
        self.live = live

    def _html(self, request: Request, page: str, status: int = 200, **extra: Any) -> Response:
        visitor, scene = visitors.visitor(request, self.house), self.house.scene()
        if page in HOST_PAGES and not scene.is_host(visitor):
            status = 403
        response = HTMLResponse(self.house.render(page, visitor, scene, **extra), status)
        visitors.remember(request, response, self.house)
        return response

    def _show(self, request: Request, page: str, status: int = 200, **extra: Any) -> Response:
        if page == "card":
            visitor = visitors.visitor(request, self.house)
            page, found = lookups.card_page(self.house, visitor, request.path_params["code"])
            # A card's QR opens under the name, where a phone's cookies may not be.
            by_name = request.url.hostname == NAME
            extra |= found | {"elsewhere": by_name and self.house.addresses.urls()[0]}
        elif page == "games":
            extra |= lookups.games_page(self.house)
        elif page == "new":
            self.house.shelf.refresh()
        return self._html(request, page, status, **extra)

    async def page(self, page: str, request: Request) -> Response:
        """A form is posted to the page that it is on, and the answer is that page afresh."""
        if request.method != "POST":
            return await run_in_threadpool(self._show, request, page)
        try:
            slip = await self._slip(request)
            return await run_in_threadpool(self._act, request, page, slip)
        except UnusableRecords:
            raise
        except PnpError as error:
            status, reasons = _STATUS.get(type(error), 400), _reasons(error)
        except TooLarge:
            limit = UPLOAD_BYTES // MB
            status = 413
            reasons = (Phrase("That photo is too large. The limit is {n} MB.", n=limit),)
        show = partial(self._show, request, page, status, notice=reasons, refused=True)
        return await run_in_threadpool(show)

    async def _slip(self, request: Request) -> Slip:
        if request.headers.get("content-type", "").startswith("multipart/"):
            # A stranger's upload is not worth reading.
            scene = await run_in_threadpool(self.house.scene)
            visitor = visitors.visitor(request, self.house)
            if not (scene.is_host(visitor) or scene.seat_of(visitor)):
                raise only_host()
        try:
            return await read_slip(request)
        except (HTTPException, ClientDisconnect, ValueError):
            raise incomplete() from None

    def _act(self, request: Request, page: str, slip: Slip) -> Response:
        house, visitor = self.house, visitors.visitor(request, self.house)
        receipt, reading, said = carry_out(house.records, house.shelf, house.scene(), visitor, slip)
        if slip.get("do") in ("start", "resume"):
            return RedirectResponse("/host", 303)
        # A live page shows what came of an entry by itself.
        tell = receipt and (receipt.repeated or page not in LIVE_PAGES)
        notice = house.told(receipt, visitor) if receipt and tell else said
        return self._show(request, page, notice=notice, reading=reading)

    def pair(self, request: Request) -> Response:
        """The host's link. The redirect takes the secret out of the address bar."""
        secret, offered = self.house.scene().host_secret, request.path_params["secret"]
        response = RedirectResponse("/host", 303)
        if same_secret(secret, offered):
            visitors.pair(request, response, self.house, secret)
        return response

    def pair_again(self, request: Request) -> Response:
        """Cookies do not carry from the address to the name, so the host is sent across."""
        scene, addresses = self.house.scene(), self.house.addresses
        there = request.query_params.get("at")
        ours = there in (addresses.url(NAME), *addresses.urls())
        if not (ours and scene.is_host(visitors.visitor(request, self.house))):
            return RedirectResponse("/host", 303)
        return RedirectResponse(f"{there}/host/{scene.host_secret}", 303)

    def events(self, request: Request) -> Response:
        if (page := request.query_params.get("page", "board")) not in LIVE_PAGES:
            raise HTTPException(404)
        render = partial(self.house.streamed, page, visitors.visitor(request, self.house))
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(self.live.stream(render), 200, headers, "text/event-stream")

    def find(self, request: Request) -> Response:
        code = lookups.read_code(request.query_params.get("code", ""))
        return RedirectResponse(f"/C/{code}", 303)

    def picture(self, request: Request) -> Response:
        language = visitors.visitor(request, self.house).card_language
        code, portrait = (
            lookups.read_code(request.path_params["code"]),
            "portrait" in request.query_params,
        )
        # Without the fonts for one language, the card may still be drawn in its own.
        for found in filter(None, (self.house.shelf.find(code, each) for each in (language, None))):
            try:
                return Response(
                    card_png(*found, portrait), 200, {"Cache-Control": "max-age=600"}, "image/png"
                )
            except PnpError:
                continue
        return FileResponse(STATIC / "no-picture.svg")

    def icon(self, request: Request) -> Response:
        if not (path := self.house.shelf.icon(request.path_params["name"])):
            raise HTTPException(404)
        return FileResponse(
            path, headers=_KEEP | {"Content-Security-Policy": "sandbox; default-src 'none'"}
        )

    def log(self, request: Request) -> Response:
        visitor = visitors.visitor(request, self.house)
        found = lookups.log_page(self.house, visitor, request.path_params["game"])
        return self._html(request, "log", **found)

    def export(self, request: Request) -> Response:
        game, form = (
            lookups.stored_game(self.house, request.path_params["game"]),
            request.path_params["form"],
        )
        headers = {"Content-Disposition": f'attachment; filename="game-{game.id}.{form}"'}
        if form == "csv":
            return Response(exports.csv_table([game]).encode("utf-8-sig"), 200, headers, "text/csv")
        if form == "json":
            document = json.dumps(exports.game_document(game), ensure_ascii=False, indent=2)
            return Response(document, 200, headers, "application/json")
        raise HTTPException(404)

    def missing(self, request: Request, error: Exception) -> Response:
        if isinstance(error, NotFound):
            return self._html(request, "missing", 404, reason=error.reason)
        return self._html(request, "missing", 404, reason=Phrase("There is no such page."))


def _unusable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 503)


def make_app(house: House, live: Live) -> Starlette:
    routes = Routes(house, live)

    def page(path: str, name: str) -> Route:
        return Route(path, partial(routes.page, name), methods=["GET", "POST"])

    return Starlette(
        routes=[
            page("/", "seat"),
            page("/board", "board"),
            page("/host", "host"),
            page("/new", "new"),
            Route("/host/{secret}", routes.pair),
            Route("/pair", routes.pair_again),
            page("/games", "games"),
            Route("/games/{game}.{form}", routes.export),
            Route("/games/{game}", routes.log),
            Route("/C", routes.find),
            Route("/C/{code}.png", routes.picture),
            page("/C/{code:path}", "card"),
            page("/c/{code:path}", "card"),
            Route("/events", routes.events),
            Route("/static/icons/{name}.svg", routes.icon),
            Route("/static/vollkorn.ttf", lambda _: FileResponse(str(_FONT), headers=_KEEP)),
            Mount("/static", _Static(directory=STATIC)),
        ],
        middleware=[Middleware(Gate, house.addresses)],
        exception_handlers={
            404: routes.missing,
            NotFound: routes.missing,
            NoSuchGame: routes.missing,
            UnusableRecords: _unusable,
        },
    )
