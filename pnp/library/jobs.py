"""Options, read into the frozen values that say how a deck is printed."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from pnp.base import limits
from pnp.base.errors import Advice, Option, PnpError, blaming, in_option
from pnp.base.lengths import PAPER_SIZES, Size, parse_size
from pnp.deck.codes import QR_BASE
from pnp.games.faces import TRACK, TRACK_SPACES
from pnp.library.options import (
    BuildOptions,
    InkName,
    Length,
    PartOptions,
    contradiction,
    read_choice,
    read_length,
)
from pnp.library.reading import is_translated
from pnp.publish.build import Job
from pnp.publish.printers import Printer, saved_printer
from pnp.render.sketch import Look
from pnp.sheets.calibration import parse_offset
from pnp.sheets.paper import parse_margins, usual_margins, usual_paper
from pnp.sheets.setup import Backs, Margins, Marks, Offset, SheetSetup

MOST_BOXES = 99


def read_paper(text: str | None) -> Size:
    with blaming(in_option("paper")):
        return parse_size(text or usual_paper(), PAPER_SIZES)


def read_site(option: str, text: str) -> str:
    try:
        address = urlsplit(text)
        usable = address.scheme in ("http", "https") and address.hostname
    except ValueError:
        usable = False
    if not usable or any(mark in text for mark in "?# "):
        raise PnpError(
            f'"{text}" is not the address of a site. Write it like https://example.org/cards.',
            in_option(option),
            kind="bad-option",
        )
    return text


def read_look(options: PartOptions, dpi: int = 300) -> Look:
    qr_base, no_qr, track = options.get("qr_base"), options.get("no_qr"), options.get("track")
    if qr_base and no_qr:
        raise contradiction("qr_base", "no_qr", "contradict each other. Leave one out.")
    if track is None:
        track = TRACK
    if track not in range(1, TRACK_SPACES + 1):
        raise PnpError(
            f"a track has 1 to {TRACK_SPACES} spaces.",
            in_option("track", track),
            kind="bad-option",
        )
    ink = read_choice("ink", options.get("ink", "full"), get_args(InkName))
    base = None if no_qr else read_site("qr_base", qr_base) if qr_base else QR_BASE
    return Look("grey" if ink == "gray" else ink, base, {"track": track}, dpi)


def _no_back_pages(backs: Backs, *rest: str | Option) -> PnpError:
    advice = Advice("With ", Option("backs", backs), " there are no back pages to ", *rest)
    return PnpError(advice, kind="bad-option")


def _read_printer(options: BuildOptions, paper: Size) -> Printer | None:
    if not (name := options.get("printer")):
        return None
    if options.get("back_offset"):
        raise contradiction("printer", "back_offset", "both move the backs. Give one.")
    with blaming(in_option("printer")):
        printer = saved_printer(name)
    if paper.width > paper.height:
        advice = Advice(
            Option("printer"),
            " was measured on upright paper. Give ",
            Option("paper"),
            " its shorter side first: cards are turned wherever more fit that way.",
        )
        raise PnpError(advice, kind="bad-option")
    return printer


def _read_offset(printer: Printer | None, back_offset: str | None, backs: Backs) -> Offset:
    if printer:
        with blaming(in_option("printer")):
            return printer.offset(backs)
    if not back_offset:
        return Offset()
    if backs in ("fold", "none"):
        raise _no_back_pages(backs, "move. Leave out ", Option("back_offset"), ".")
    with blaming(in_option("back_offset")):
        return parse_offset(back_offset)


def _read_margins(given: Length | Sequence[Length] | None, usual: Margins) -> Margins:
    if given is None:
        return usual
    with blaming(in_option("margin")):
        lengths = [given] if isinstance(given, str | int | float) else given
        return parse_margins("; ".join(map(str, lengths)))


def _read_count(option: str, given: int | None, least: int, most: int) -> int:
    if given is not None and given not in range(least, most + 1):
        message = f"give a whole number from {least} to {most:,}."
        raise PnpError(message, in_option(option, given), kind="bad-option")
    return least if given is None else int(given)


def _read_setup(options: BuildOptions) -> SheetSetup:
    backs = read_choice("backs", options.get("backs", "long-edge"), get_args(Backs))
    bleed = read_length("bleed", options.get("bleed") or 0, 0, 10)
    outside = read_length("bleed_outside", options.get("bleed_outside") or 0, 0, 10)
    if bleed and outside:
        raise contradiction("bleed", "bleed_outside", "are two ways to bleed. Give one.")
    paper = read_paper(options.get("paper"))
    printer = _read_printer(options, paper)
    usual = printer.reach if printer and printer.reach else usual_margins(paper)
    marks = options.get("marks") or ("margin" if bleed else "lines")
    return SheetSetup(
        paper=paper,
        backs=backs,
        bleed=bleed,
        margins=_read_margins(options.get("margin"), usual),
        marks=read_choice("marks", marks, get_args(Marks)),
        offset=_read_offset(printer, options.get("back_offset"), backs),
        bleed_outside=outside,
        skip=_read_count("skip", options.get("skip"), 0, limits.CARDS_IN_BUILD),
    )


def read_job(options: BuildOptions) -> Job:
    setup = _read_setup(options)
    reverse_backs = options.get("reverse_backs", False)
    split = options.get("split", False) or reverse_backs
    if split and not setup.two_sided:
        raise _no_back_pages(setup.backs, "split off. Leave one out.")
    thickness = options.get("thickness")
    card_thickness = read_length("thickness", thickness or 0.3, 0.05, 3)
    return Job(
        out=Path(options.get("out", "output")),
        setup=setup,
        look=read_look(options),
        translated=is_translated(options),
        split=split,
        reverse_backs=reverse_backs,
        changed=options.get("changed", False),
        box_thickness=card_thickness if options.get("box") or thickness else None,
        strict=options.get("strict", False),
        boxes=_read_count("copies", options.get("copies"), 1, MOST_BOXES),
    )
