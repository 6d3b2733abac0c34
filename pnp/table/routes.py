"""The server's addresses. They are a promise: docs/table.md lists every one."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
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
from starlette.routing import Route

from pnp.base.errors import PnpError
from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.base.phrases import Phrase, Refusal
from pnp.records import exports
from pnp.records.database import UnusableRecords
from pnp.records.seats import same_secret
from pnp.records.store import NoSuchGame, Stale
from pnp.scan.codes import Sighting, read_codes
from pnp.table import lookups, visitors
from pnp.table.addresses import NAME
from pnp.table.companion import HOST_PAGES, LIVE_PAGES, STATIC, Companion
from pnp.table.forms import Form, NotAllowed, incomplete
from pnp.table.gate import Gate, TooLarge
from pnp.table.live import Live
from pnp.table.lookups import NotFound
from pnp.table.moves import carry_out, only_host
from pnp.table.pictures import card_png

_FONT = files("fontpkg_vollkorn") / "files" / "Vollkorn[wght].ttf"
_KEEP = {"Cache-Control": "max-age=86400"}
# Not left to mimetypes: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_STATUS: dict[type, int] = {NotAllowed: 403, NotFound: 404, NoSuchGame: 404, Stale: 409}


def _reasons(error: PnpError) -> tuple[object, ...]:
    return (error.reason,) if isinstance(error, Refusal) else error.messages


def _file(path: Path | None, **headers: str) -> Response:
    """Pages ask for these by release, so a phone may keep them."""
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, headers=_KEEP | headers, media_type=_TYPES.get(path.suffix))


def _codes_in(upload: UploadFile) -> list[Sighting]:
    return read_codes(upload.file.read())


class Routes:
    def __init__(self, companion: Companion, live: Live) -> None:
        self.companion = companion
        self.live = live
        # One thread, so that photos queue and each reuses the memory of the last.
        self._photo_reader = ThreadPoolExecutor(1)

    def _html(self, request: Request, page: str, status: int = 200, **extra: Any) -> Response:
        visitor, now = visitors.visitor(request, self.companion), self.companion.snapshot()
        if page in HOST_PAGES and not now.is_host(visitor):
            status = 403
        response = HTMLResponse(self.companion.render(page, visitor, now, **extra), status)
        visitors.remember(request, response, self.companion)
        return response

    def _show(self, request: Request, page: str, status: int = 200, **extra: Any) -> Response:
        visitor = visitors.visitor(request, self.companion)
        extra["chosen"] = request.query_params.get("deck")
        if page == "card":
            page, found = lookups.card_page(self.companion, visitor, request.path_params["code"])
            # A card's QR opens under the name, where a phone's cookies may not be.
            by_name = request.url.hostname == NAME
            extra |= found | {"elsewhere": by_name and self.companion.addresses.urls()[0]}
        elif page == "games":
            extra |= lookups.games_page(self.companion, request.query_params.get("before", ""))
        elif page in ("rules", "cards"):
            extra |= lookups.box_page(self.companion, visitor, extra["chosen"])
        elif page == "new":
            self.companion.shelf.refresh()
        return self._html(request, page, status, **extra)

    async def page(self, page: str, request: Request) -> Response:
        """A form is posted to the page that it is on, and the answer is that page afresh."""
        if request.method != "POST":
            return await run_in_threadpool(self._show, request, page)
        try:
            form = await self._form(request)
            return await run_in_threadpool(self._act, request, page, form)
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

    async def _form(self, request: Request) -> Form:
        if request.headers.get("content-type", "").startswith("multipart/"):
            # A stranger's upload is not worth reading.
            now = await run_in_threadpool(self.companion.snapshot)
            visitor = visitors.visitor(request, self.companion)
            if not (now.is_host(visitor) or now.seat_of(visitor)):
                raise only_host()
        fields: dict[str, tuple[str, ...]] = {}
        sightings = None
        try:
            async with request.form(max_files=1, max_fields=200) as posted:
                for name, value in posted.multi_items():
                    if not isinstance(value, UploadFile):
                        fields[name] = (*fields.get(name, ()), value)
                        continue
                    # Those that wait are on the disk, and hold no thread.
                    reading = self._photo_reader.submit(_codes_in, value)
                    sightings = await asyncio.wrap_future(reading)
        except (HTTPException, ClientDisconnect, ValueError):
            raise incomplete() from None
        except PnpError:
            # Whatever is wrong with the file, a guest needs only to know to take another.
            raise Refusal(Phrase("That is not a photo that pnp can open. Take another.")) from None
        return Form(fields, sightings)

    def _act(self, request: Request, page: str, form: Form) -> Response:
        visitor = visitors.visitor(request, self.companion)
        receipt, reading = carry_out(self.companion, visitor, form)
        if form.get("do") in ("start", "resume"):
            return RedirectResponse("/host", 303)
        notice: tuple[Phrase, ...] = ()
        if receipt:
            # A live page shows what came of a turn, but the tools are far below that.
            verb = receipt.play.game.verbs.get(form.get("do"))
            unseen = page not in LIVE_PAGES or receipt.line.action == "aside"
            if receipt.repeated or unseen or (verb and verb.button):
                notice = self.companion.told(receipt, visitor)
        return self._show(request, page, notice=notice, reading=reading)

    def pair(self, request: Request) -> Response:
        """The host's link. The redirect takes the secret out of the address bar."""
        secret, offered = self.companion.snapshot().host_secret, request.path_params["secret"]
        deck = request.query_params.get("deck", "")
        response = RedirectResponse(f"/new?deck={deck}" if deck.isalnum() else "/host", 303)
        if secret and same_secret(secret, offered):
            visitors.pair(request, response, self.companion, secret)
        return response

    def pair_again(self, request: Request) -> Response:
        """Cookies do not carry from the address to the name, so the host is sent across."""
        now, addresses = self.companion.snapshot(), self.companion.addresses
        there = request.query_params.get("at")
        ours = there in (addresses.url(NAME), *addresses.urls())
        if not (ours and now.is_host(visitors.visitor(request, self.companion))):
            return RedirectResponse("/host", 303)
        return RedirectResponse(f"{there}/host/{now.host_secret}", 303)

    def events(self, request: Request) -> Response:
        if (page := request.query_params.get("page", "board")) not in LIVE_PAGES:
            raise HTTPException(404)
        render = partial(self.companion.streamed, page, visitors.visitor(request, self.companion))
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(self.live.stream(render), 200, headers, "text/event-stream")

    def find(self, request: Request) -> Response:
        code = lookups.read_code(request.query_params.get("code", ""))
        return RedirectResponse(f"/C/{code}", 303)

    def picture(self, request: Request) -> Response:
        language = visitors.visitor(request, self.companion).card_language
        code = lookups.read_code(request.path_params["code"])
        portrait = "portrait" in request.query_params
        # Without the fonts for one language, the card may still be drawn in its own.
        shelf, deck = self.companion.shelf, lookups.deck_on_table(self.companion)
        for found in filter(None, (shelf.find(code, each, deck) for each in (language, None))):
            try:
                return Response(
                    card_png(*found, portrait), 200, {"Cache-Control": "max-age=600"}, "image/png"
                )
            except PnpError:
                continue
        return FileResponse(STATIC / "no-picture.svg", media_type=_TYPES[".svg"])

    def icon(self, request: Request) -> Response:
        path = self.companion.shelf.icon(request.path_params["name"])
        policy = {"Content-Security-Policy": "sandbox; default-src 'none'"}
        # A drawing shown as a picture inherits no colour from the page.
        if path and re.fullmatch("#[0-9a-f]{6}", colour := request.query_params.get("colour", "")):
            drawing = path.read_bytes().replace(b"currentColor", colour.encode())
            return Response(drawing, 200, _KEEP | policy, _TYPES[".svg"])
        return _file(path, **policy)

    def static(self, request: Request) -> Response:
        return _file(self.companion.static.get(request.path_params["name"]))

    def log(self, request: Request) -> Response:
        visitor = visitors.visitor(request, self.companion)
        found = lookups.log_page(self.companion, visitor, request.path_params["game"])
        return self._html(request, "log", **found)

    def export(self, request: Request) -> Response:
        form, visitor = request.path_params["form"], visitors.visitor(request, self.companion)
        reader = visitor if form == "xlsx" else None
        play = lookups.stored_play(self.companion, request.path_params["game"], reader)
        headers = {"Content-Disposition": f'attachment; filename="game-{play.id}.{form}"'}
        if form == "xlsx":
            words = self.companion.translator(visitor, play.deck)
            book = exports.workbook(
                [play], lambda it: words.say(it).striptags(), words.direction == "rtl"
            )
            return Response(book, 200, headers, _XLSX)
        if form == "csv":
            return Response(exports.csv_table([play]).encode("utf-8-sig"), 200, headers, "text/csv")
        if form == "json":
            document = json.dumps(exports.game_document(play), ensure_ascii=False, indent=2)
            return Response(document, 200, headers, "application/json")
        raise HTTPException(404)

    def missing(self, request: Request, error: Exception) -> Response:
        if isinstance(error, NotFound):
            return self._html(request, "missing", 404, reason=error.reason)
        return self._html(request, "missing", 404, reason=Phrase("There is no such page."))


def _unusable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 503)


def make_app(companion: Companion, live: Live) -> Starlette:
    routes = Routes(companion, live)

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
            page("/rules", "rules"),
            page("/cards", "cards"),
            page("/games", "games"),
            Route("/games/{game}.{form}", routes.export),
            Route("/games/{game}", routes.log),
            Route("/C", routes.find),
            Route("/C/{code}.png", routes.picture),
            page("/C/{code:path}", "card"),
            page("/c/{code:path}", "card"),
            Route("/events", routes.events),
            Route("/static/icons/{name}.svg", routes.icon),
            Route("/static/vollkorn.ttf", lambda _: _file(Path(str(_FONT)))),
            Route("/static/{name}", routes.static),
        ],
        middleware=[Middleware(Gate, companion.addresses)],
        exception_handlers={
            404: routes.missing,
            NotFound: routes.missing,
            NoSuchGame: routes.missing,
            PnpError: _unusable,
        },
    )
