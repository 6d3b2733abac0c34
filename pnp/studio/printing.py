"""The Print screen: the sheets as they will be, the PDFs, calibration and the exports."""

import secrets
from pathlib import Path
from typing import cast

from msgspec import Struct, structs

from pnp.base.errors import Problems
from pnp.base.lengths import PAPER_SIZES
from pnp.deck.locales import Locales
from pnp.library.building import build_deck
from pnp.library.exporting import ExportOptions, export_images, export_pages, export_table
from pnp.library.jobs import read_job, read_paper
from pnp.library.options import BuildOptions, PartOptions
from pnp.library.reading import read_deck, select_part
from pnp.publish.build import make, stem_of
from pnp.publish.calibration import calibration_pdf, save_calibration
from pnp.publish.images import png
from pnp.publish.printers import printer_names
from pnp.publish.report import Report
from pnp.publish.shops import SHOPS
from pnp.sheets.paper import usual_paper
from pnp.studio.desk import Desk
from pnp.studio.jobs import Progress, drawing
from pnp.studio.session import Studio
from pnp.studio.verbs import Answer, BadRequest, verb
from pnp.studio.wording import shown

_KEPT_PREVIEWS = 3
_WIDEST = 2_400
_PLAYERS_OFFERED = 12
_EXPORTS = {"png": export_images, "tts": export_table, "site": export_pages}


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """The options of a build that a page may set. Where the files go is not one of them."""

    edition: str | None = None
    lang: str | None = None
    players: int | None = None
    paper: str | None = None
    backs: str | None = None
    split: bool = False
    ink: str | None = None
    only: str | None = None
    printer: str | None = None
    changed: bool = False
    box: bool = False
    bleed: str | None = None
    no_qr: bool = False

    def options(self, out: Path) -> BuildOptions:
        chosen = {name: value for name, value in structs.asdict(self).items() if value}
        return cast(BuildOptions, {**chosen, "out": out})


@verb
def print_choices(desk: Desk) -> Answer:
    snapshot = desk.now()
    deck = snapshot.deck
    seats = [card.fields.get("player", "") for card in deck.cards()]
    most = max((int(seat) for seat in seats if seat.isdecimal() and len(seat) < 3), default=0)
    if any(each.per_player for each in deck.sets) or any(each.per_player for each in deck.boards):
        most = _PLAYERS_OFFERED
    return {
        "editions": list(deck.editions),
        "languages": [
            *{deck.language: 0, **dict.fromkeys(Locales(snapshot.original, Problems()).languages)}
        ],
        "players": list(range(1, most + 1)),
        "papers": list(PAPER_SIZES),
        "paper": usual_paper(),
        "sets": [(each.name, deck.set_title(each.name)) for each in deck.sets if each.cards],
        "printers": printer_names(),
    }


@verb
def preview(studio: Studio, desk: Desk, options: Choices) -> Answer:
    """The very build that the button would save, kept in memory."""
    chosen = options.options(studio.out)

    def work(progress: Progress) -> Answer:
        problems, job = Problems(), read_job(chosen)
        deck = read_deck(desk.source, chosen, problems)
        with drawing(progress) as step:
            report = make(select_part(deck, chosen, problems), job, problems, step)
        studio.previews[key := secrets.token_hex(6)] = report
        for old in list(studio.previews)[:-_KEPT_PREVIEWS]:
            studio.previews.pop(old, None)
        files = [{**each, "size": tuple(job.setup.paper)} for each in _files(report)]
        return {"proof": key, "files": files, "problems": [shown(w) for w in report.warnings[:20]]}

    return studio.jobs.start(work, str(desk.opened))


def _files(report: Report) -> list[Answer]:
    return [
        {"role": each.role, "name": each.path.name, "pages": each.pages, "sheets": each.sheets}
        for each in report.outputs
    ]


def sheet_picture(
    studio: Studio, proof: str, role: str, page: int, width: int
) -> tuple[bytes, bool]:
    import pypdfium2

    from pnp.art.pdfium import LOCK

    outputs = studio.previews[proof].outputs if proof in studio.previews else ()
    output = next((each for each in outputs if each.role == role), None)
    if output is None or page not in range(output.pages):
        raise BadRequest("there is no such sheet")
    with LOCK, pypdfium2.PdfDocument(output.data) as pdf:
        sheet = pdf[page]
        scale = min(max(width, 16), _WIDEST) / sheet.get_width()
        bitmap = sheet.render(scale=scale)
        image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        sheet.close()
    return png(image, 72 * scale, effort=1), True


@verb
def build(studio: Studio, desk: Desk, options: Choices) -> Answer:
    chosen = options.options(studio.out)

    def work(progress: Progress) -> Answer:
        problems = Problems()
        deck = read_deck(desk.source, chosen, problems)
        with drawing(progress) as step:
            report = build_deck(deck, chosen, read_job(chosen), problems, step)
        studio.built |= {each.path.name: each.path for each in report.outputs}
        return {"files": _files(report), "folder": studio.out}

    studio.jobs.cancel(str(desk.opened))
    return studio.jobs.start(work)


def built_pdf(studio: Studio, name: str) -> bytes:
    if name not in studio.built:
        raise BadRequest("the studio has made no such file")
    return studio.built[name].read_bytes()


def test_sheet(paper: str) -> bytes:
    return calibration_pdf(read_paper(paper), "long-edge")


@verb
def calibrate(printer: str, readings: list[float], reach: list[float] | None = None) -> Answer:
    save_calibration(printer, "long-edge", readings, reach)
    name = printer.strip().casefold()
    return {"printer": next(each for each in printer_names() if each.casefold() == name)}


@verb
def export(studio: Studio, desk: Desk, kind: str, options: Choices) -> Answer:
    """`kind` is png, tts, site or the name of a shop."""
    if kind not in (*_EXPORTS, *SHOPS):
        raise BadRequest(f"there is no export {kind}")
    chosen = {
        k: v for k, v in options.options(studio.out).items() if k in PartOptions.__annotations__
    }
    shop = {"preset": kind, "layout": "shop"} if kind in SHOPS else {}

    def work(progress: Progress) -> Answer:
        problems = Problems()
        deck = read_deck(desk.source, cast(PartOptions, chosen), problems)
        stem = stem_of(select_part(deck, cast(PartOptions, chosen), Problems()), bool(options.lang))
        wanted = cast(ExportOptions, chosen | shop | {"out": studio.out / f"{stem}-{kind}"})
        with drawing(progress) as step:
            exported = _EXPORTS.get(kind, export_images)(deck, wanted, problems, step)
        return {"folder": exported.folder}

    return studio.jobs.start(work)
