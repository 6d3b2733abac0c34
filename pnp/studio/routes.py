"""The studio's addresses: its screens, its pictures, and the verbs that its pages call."""

import os
import traceback
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route

import pnp.table
from pnp.base.errors import PnpError
from pnp.base.folders import bundled, data_folder
from pnp.base.phrases import Refusal
from pnp.deck.locales import locale_files
from pnp.studio import (
    cards,
    layout,
    looks,
    pasting,
    photos,
    play,
    printing,
    pulse,
    sets,
    start,
    translating,
)
from pnp.studio.desk import Desk
from pnp.studio.history import Conflict
from pnp.studio.session import Studio
from pnp.studio.verbs import BadRequest, call, called
from pnp.studio.wording import line_of
from pnp.table.languages import (
    ENGLISH,
    LOCALES,
    Translator,
    choose_language,
    read_catalogs,
    wanted_languages,
)

# Importing a screen's module is what makes its verbs known.
__all__ = ["cards", "layout", "make_app", "pasting", "sets", "start"]

SCREENS = ("cards", "photos", "layout", "translate", "print", "play")
_HERE = Path(__file__).parent
_TABLE = Path(pnp.table.__file__).parent / "static"
_SHEETS = ("table/page.css", "table/forms.css", "static/studio.css", "static/screens.css")
_LANGUAGE_COOKIE = "pnp-studio-language"
_KEEP = {"Cache-Control": "private, max-age=86400, immutable"}
# Windows' registry may call a script plain text, which a browser then refuses.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def _assets() -> dict[str, Path]:
    folders = {"static": _HERE / "static", "table": _TABLE, "icons": bundled("templates") / "icons"}
    found = {f"{name}/{path.name}": path for name, at in folders.items() for path in at.iterdir()}
    font = files("fontpkg_vollkorn") / "files" / "Vollkorn[wght].ttf"
    return found | {"fonts/vollkorn.ttf": Path(str(font))}


def _languages() -> list[str]:
    files = locale_files([LOCALES, data_folder() / "table"])
    return sorted({ENGLISH, *files})


def _json(answer: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer, enc_hook=str), status, None, "application/json")


class Routes:
    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        # Reading all twenty catalogs would be most of the wait for the first page.
        self._catalog = cache(
            lambda language: read_catalogs(studio.warn, language).get(language, {})
        )
        self._languages = _languages()
        self._assets = _assets()
        self._pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "pages"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def _translator(self, request: Request) -> Translator:
        chosen = request.query_params.get("lang") or request.cookies.get(_LANGUAGE_COOKIE, "")
        wanted = wanted_languages(f"{chosen},{request.headers.get('accept-language', '')}")
        language = choose_language(wanted, self._languages)
        return Translator(language, self._catalog(language))

    def _desk(self, request: Request) -> Desk | None:
        if (key := request.path_params.get("deck")) and key not in self.studio.desks:
            raise HTTPException(404)
        return self.studio.desks.get(key or "")

    def page(self, request: Request) -> Response:
        desk, translator = self._desk(request), self._translator(request)
        screen = request.path_params.get("screen", "start")
        if desk and screen not in SCREENS:
            raise HTTPException(404)
        if desk:
            # The page itself says what is wrong with a deck that cannot be read.
            with suppress(PnpError):
                desk.now()
        page = self._pages.get_template(f"{screen}.html").render(
            t=translator.text,
            language=translator.language,
            direction=translator.direction,
            catalog=translator.catalog,
            languages=self._languages,
            root=f"/{self.studio.secret}",
            sheets=_SHEETS,
            screen=screen,
            desk=desk,
        )
        response = HTMLResponse(page.encode(errors="replace"))
        if "lang" in request.query_params:
            year = 365 * 86400
            response.set_cookie(_LANGUAGE_COOKIE, translator.language, year, samesite="strict")
        return response

    def asset(self, request: Request) -> Response:
        path = self._assets.get("{folder}/{name}".format_map(request.path_params))
        if path is None or path.suffix not in _TYPES:
            raise HTTPException(404)
        kept = _KEEP if path.suffix in (".ttf", ".svg") else None
        return FileResponse(path, media_type=_TYPES[path.suffix], headers=kept)

    async def _answer(
        self, request: Request, work: Callable[[Mapping[str, Any], Mapping[str, Any]], Response]
    ) -> Response:
        """`work` gets what the page sent, and what it is given besides."""
        given: dict[str, object] = {"studio": self.studio}
        if desk := self._desk(request):
            given["desk"] = desk
        sent: dict[str, Any] = {**request.query_params, **request.path_params}
        try:
            if request.method == "POST":
                sent = msgspec.json.decode(await request.body(), type=dict[str, Any])
            elif request.method == "PUT":
                given["data"] = await request.body()
            return await run_in_threadpool(work, sent, given)
        except (BadRequest, msgspec.DecodeError, ClientDisconnect) as error:
            return _json({"lines": [str(error)]}, 400)
        except Refusal as error:
            catalog = self._translator(request).catalog
            lines = [error.reason.say(lambda english: catalog.get(english, english))]
            if isinstance(error, Conflict):
                return _json({"lines": lines, "theirs": error.theirs}, 409)
            return _json({"lines": lines}, 422)
        except PnpError as error:
            return _json({"lines": [line_of(each) for each in error.problems[:50]]}, 422)
        except OSError as error:
            return _json({"lines": [f"{error.filename or 'pnp'}: {error.strerror}."]}, 422)
        except Exception as error:
            if os.environ.get("PNP_DEBUG"):
                traceback.print_exc()
            return _json({"lines": [f"This is a fault in pnp ({error!r})."]}, 500)

    async def verb(self, request: Request) -> Response:
        name = request.path_params["verb"]
        return await self._answer(request, lambda sent, given: _json(call(name, sent, given)))

    def serving(
        self, function: Callable[..., object], media_type: str
    ) -> Callable[[Request], Awaitable[Response]]:
        """`function` gives bytes, alone or with whether a browser may keep them."""

        def work(sent: Mapping[str, Any], given: Mapping[str, Any]) -> Response:
            made = called(function, sent, given)
            data, lasting = made if isinstance(made, tuple) else (made, False)
            return Response(data, 200, _KEEP if lasting else None, media_type)

        async def route(request: Request) -> Response:
            return await self._answer(request, work)

        return route


def make_app(studio: Studio) -> Starlette:
    routes, deck = Routes(studio), "/deck/{deck}"
    png, pdf = "image/png", "application/pdf"
    inside = [
        Route("/", routes.page),
        Route("/do/{verb}", routes.verb, methods=["POST", "PUT"]),
        Route("/look/{look}", routes.serving(looks.sample_picture, png)),
        Route(f"{deck}/look/{{look}}", routes.serving(looks.card_in_look, png)),
        Route(f"{deck}/do/{{verb}}", routes.verb, methods=["POST", "PUT"]),
        Route(f"{deck}/card", routes.serving(pulse.card_picture, png), methods=["GET", "POST"]),
        Route(f"{deck}/photo", routes.serving(photos.whole_picture, "image/jpeg")),
        Route(f"{deck}/sheet", routes.serving(printing.sheet_picture, png)),
        Route(f"{deck}/calibration.pdf", routes.serving(printing.test_sheet, pdf)),
        Route(f"{deck}/output/{{name}}", routes.serving(printing.built_pdf, pdf)),
        Route(f"{deck}/words", routes.serving(translating.words_file, "application/octet-stream")),
        Route(f"{deck}/invitation.svg", routes.serving(play.invitation, "image/svg+xml")),
        Route(f"{deck}/{{screen}}", routes.page),
        Route("/{folder}/{name}", routes.asset),
    ]
    return Starlette(routes=[Mount(f"/{studio.secret}", routes=inside)])
