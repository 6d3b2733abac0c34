"""The Print screen: the sheets as they will be, the PDFs, calibration and the exports."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import cast

from msgspec import Struct, structs

from pnp.base.errors import PnpError, Problem, Problems
from pnp.base.files import check_writable
from pnp.base.lengths import PAPER_SIZES
from pnp.deck.locales import Locales
from pnp.deck.model import Card
from pnp.library.exporting import ExportOptions, export_images, export_pages, export_table
from pnp.library.jobs import read_job, read_paper
from pnp.library.options import BuildOptions, PartOptions
from pnp.library.reading import read_deck, select_part
from pnp.publish.build import make, save, stem_of
from pnp.publish.calibration import calibration_pdf, save_calibration
from pnp.publish.images import png
from pnp.publish.printers import printer_names
from pnp.publish.report import Report
from pnp.publish.shops import SHOPS
from pnp.sheets.paper import usual_paper
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.jobs import Progress, drawing
from pnp.studio.session import Studio
from pnp.studio.start import shelve
from pnp.studio.verbs import Answer, BadRequest, verb
from pnp.studio.wording import shown, worded

_KEPT_PREVIEWS = 3
_OWN_CHOICES = ("cards", "own", "without")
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
    reverse_backs: bool = False
    only_translated: bool = False
    cards: tuple[str, ...] = ()
    """The ids of the only cards that are wanted."""
    own: bool = False
    """Whether to leave out all that an edition inherits."""
    without: tuple[str, ...] = ()
    """The ids of cards that have errors, when the rest are wanted meanwhile."""

    def options(self, out: Path) -> BuildOptions:
        chosen = {
            name: value
            for name, value in structs.asdict(self).items()
            if value and name not in _OWN_CHOICES
        }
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
        "bundled": desk.bundled,
        "mixed": len({snapshot.is_own(card) for card in deck.cards()}) > 1,
        "editions": list(deck.editions),
        "usual_players": {"": deck.players or 1}
        | {name: each.players or deck.players or 1 for name, each in deck.editions.items()},
        "languages": [
            *{deck.language: 0, **dict.fromkeys(Locales(snapshot.original, Problems()).languages)}
        ],
        "players": list(range(2, most + 1)),
        "papers": list(PAPER_SIZES),
        "paper": usual_paper(),
        "sets": [(each.name, deck.set_title(each.name)) for each in deck.sets if each.cards],
        "printers": printer_names(),
    }


def _card_at(snapshot: Snapshot, problem: Problem) -> Card | None:
    if "places" not in snapshot.worked_out:
        places = {(card.place.file, card.place.row): card for card in snapshot.cards.values()}
        snapshot.worked_out["places"] = places
    cards = cast(dict[tuple[object, object], Card], snapshot.worked_out["places"])
    return cards.get((problem.file, problem.row))


def _described(snapshot: Snapshot, problem: Problem) -> Answer:
    """With its card, which its maker knows better than its row."""
    if (card := _card_at(snapshot, problem)) is None:
        return shown(problem)
    name, version = snapshot.deck.name_of(card)[:40], snapshot.proofs().version(card)
    return {**shown(problem), "card": {"id": card.id, "set": card.set, "name": name, "v": version}}


def _made(
    desk: Desk, options: Choices, out: Path, progress: Progress, problems: Problems
) -> Report:
    chosen, read, snapshot = options.options(out), Problems(), desk.now()
    deck, without = read_deck(desk.source, chosen, read), {*options.without}
    selection = select_part(deck, chosen, problems)
    if options.own or options.cards:
        wanted = {card.id for card in deck.cards() if snapshot.is_own(card) or not options.own}
        without |= {*snapshot.cards} - (wanted & {*options.cards} if options.cards else wanted)
        selection = replace(selection, boards=(), booklets=())
    for each in (*read.errors, *read.warnings):
        if not ((card := _card_at(snapshot, each)) and card.id in without):
            problems.add(each)
    if without:
        copies = tuple(each for each in selection.copies if each.card.id not in without)
        selection = replace(selection, copies=copies, partial=True)
    with drawing(progress) as step:
        return make(selection, read_job(chosen), problems, step)


@verb
def preview(studio: Studio, desk: Desk, options: Choices) -> Answer:
    """The very build that the button would save, kept in memory."""

    def work(progress: Progress) -> Answer:
        snapshot, paper = desk.now(), tuple(read_paper(options.paper))
        try:
            report = _made(desk, options, studio.out, progress, found := Problems())
        except PnpError as error:
            return {"problems": [_described(snapshot, each) for each in error.problems]}
        studio.previews[key := secrets.token_hex(6)] = report
        for old in list(studio.previews)[:-_KEPT_PREVIEWS]:
            studio.previews.pop(old, None)
        warnings = [_described(snapshot, each) for each in report.warnings[:20]]
        warnings[:0] = [{"severity": "note", "message": worded(each)} for each in found.notes]
        return {"proof": key, "files": _files(report), "paper": paper, "problems": warnings}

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
        # Fine patterns would shimmer if they were drawn straight at a thumbnail's size.
        finer = 3 if width < _WIDEST / 3 else 1
        scale = finer * min(max(width, 16), _WIDEST) / sheet.get_width()
        bitmap = sheet.render(scale=scale)
        image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        sheet.close()
    return png(image.reduce(finer), 72 * scale / finer, effort=1), True


@verb
def build(studio: Studio, desk: Desk, options: Choices) -> Answer:
    def work(progress: Progress) -> Answer:
        check_writable(studio.out)
        save(report := _made(desk, options, studio.out, progress, Problems()), studio.out)
        shelve(desk.now().deck)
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
